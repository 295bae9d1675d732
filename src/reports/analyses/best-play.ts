// One game's best play, in words and figures.

import type { GameResult, OptionResult } from '../../analysis/solve.js';
import { groupBy, maxBy } from '../../experiment/lists.js';
import { isStrategy, VIABLE } from '../../experiment/plan/expectations.js';
import type { Estimate } from '../../sim/intervals.js';
import { certain } from '../../sim/intervals.js';
import type { CellResult } from '../../sim/results.js';
import type { Finding, Table } from '../document.js';
import { figure, fixed, measured, measuredRounds } from '../numbers.js';
import type { Axis, Panel } from '../panel.js';
import { settingOf } from '../panel.js';
import { namesOf } from '../study/axis-findings.js';
import { allOf, capital } from '../words.js';

export type Side = 'a' | 'b';

export const axesOf = ({ axes }: Panel, side: Side): Axis[] =>
  axes.filter(({ path }) => path.startsWith(side) && isStrategy(path));

export const positionOn = (axis: Axis, { axes }: Pick<OptionResult, 'axes'>): number =>
  axis.positionOf({ axes } as CellResult);

/** Without whose it is, since a side's options are all its own. */
const ownSetting = (axis: Axis, position: number): string =>
  settingOf({ ...axis, label: axis.label.replace(/^.*’s /, '') }, position);

function optionName(panel: Panel, side: Side, option: Pick<OptionResult, 'axes'>): string {
  const words = axesOf(panel, side).map((axis, index) => {
    const joint = index === 0 ? '' : axis.path.endsWith('.defense') ? ' behind ' : ', ';
    return joint + ownSetting(axis, positionOn(axis, option));
  });
  return words.join('') || 'its one option';
}

/** Three decimals, or as many as its margin supports. */
export function payoff(value: number, margin: number, withMargin = true): string {
  const decimals = margin === 0 ? 3 : Math.max(1, Math.min(3, -Math.floor(Math.log10(margin))));
  const shown = value > 0 && value < 0.5 / 10 ** decimals && margin === 0 ? '<0.001' : fixed(value, decimals);
  return margin === 0 || !withMargin
    ? shown
    : `${shown}\u00a0±${fixed(Math.ceil(margin * 10 ** decimals) / 10 ** decimals, decimals)}`;
}

export const lossOf = ({ loss, margin }: OptionResult): Estimate => ({
  value: loss,
  low: Math.max(0, loss - margin),
  high: loss + margin,
});

/** For each value of an axis, its options and the best of them. */
export function byValue(
  axis: Axis,
  options: readonly OptionResult[],
): { label: string; position: number; options: OptionResult[]; best: OptionResult }[] {
  return [...groupBy(options, (option) => positionOn(axis, option))].map(([position, own]) => ({
    label: ownSetting(axis, position),
    position,
    options: own,
    best: maxBy(own, ({ loss }) => -loss) as OptionResult,
  }));
}

/** Shares that differ only by the solver's rounding keep their order. */
const byShare = (left: OptionResult, right: OptionResult): number =>
  Math.round(1e9 * right.share) - Math.round(1e9 * left.share);

const usedOf = (options: readonly OptionResult[]): OptionResult[] =>
  options.filter(({ share }) => share > 1e-6).sort(byShare);

export function mixInWords(panel: Panel, side: Side, options: readonly OptionResult[]): string {
  const used = usedOf(options);
  const share = (option: OptionResult): string =>
    used.length === 1 ? '' : ` (${fixed(100 * option.share)}%)`;
  return namesOf(used.map((option) => ({ label: optionName(panel, side, option) + share(option) })));
}

/** B's side need not be told where it is A's over again. */
export const sidesOf = (panel: Panel): Side[] =>
  panel.isMirrored() ? ['a'] : (['a', 'b'] as const).filter((side) => axesOf(panel, side).length > 0);

export function gameFindings(panel: Panel, game: GameResult): Finding[] {
  const { draw, rounds, winA, winB } = game.metrics;
  const [a, b] = panel.names;
  const drawn = draw.value > 0.5;
  const outcome = {
    claim: drawn
      ? `With these mixes ${draw.value > 0.99 ? 'nearly all' : 'most'} duels are drawn.`
      : Math.abs(game.value) <= game.margin + 1e-9
        ? 'With these mixes the sides are even.'
        : `With these mixes ${game.value > 0 ? a : b} is ahead.`,
    evidence:
      `Draws are ${measured(draw, 'share')}, ${a} wins ${measured(winA, 'share')} and ${b} ${measured(winB, 'share')}, in ${measuredRounds(rounds)} on average. ` +
      `The game’s value, ${a}’s wins less ${b}’s, is ${payoff(game.value, game.margin)}.`,
  };
  const [mixes, modes] = [
    sidesOf(panel).map((side) => mixFinding(panel, side, game[side])),
    sidesOf(panel).flatMap((side) => axesOf(panel, side).map((axis) => modeFinding(axis, game[side]))),
  ];
  return drawn ? [outcome, ...mixes, ...modes] : [...mixes, outcome, ...modes];
}

function mixFinding(panel: Panel, side: Side, options: readonly OptionResult[]): Finding {
  const who = panel.isMirrored() ? 'either side' : panel.names[side === 'a' ? 0 : 1];
  const near = options
    .filter(({ share, loss, margin }) => share <= 1e-6 && loss <= margin)
    .map((option) => ({ label: optionName(panel, side, option) }));
  const sampled = options.some(({ margin }) => margin > 0);
  const mix = mixInWords(panel, side, options);
  const rest =
    near.length > 0
      ? `${capital(namesOf(near))} ${near.length > 1 ? 'do' : 'does'} as well${sampled ? ', within noise' : ''}.`
      : `Every other option loses against it${sampled ? ', beyond noise' : ''}.`;
  return {
    claim: `Of the options tried, the best for ${who} is ${usedOf(options).length === 1 ? `${mix} alone` : `a mix of ${mix}`}.`,
    evidence:
      (usedOf(options).length === options.length ? '' : rest) +
      (sampled && usedOf(options).length > 1 ? ' The shares are estimates, and move with the sample.' : ''),
  };
}

function modeFinding(axis: Axis, options: readonly OptionResult[]): Finding {
  const values = byValue(axis, options).sort((left, right) => left.best.loss - right.best.loss);
  const dead = values.filter(({ best }) => best.loss > VIABLE);
  const alive = values.filter((value) => !dead.includes(value));
  const unsure = values.filter(({ best }) => Math.abs(best.loss - VIABLE) < best.margin);
  const beaten = values.filter(({ options: own, position }) =>
    own.every(({ dominatedBy }) => dominatedBy && positionOn(axis, { axes: dominatedBy }) !== position),
  );
  const noisy = beaten.some(({ options: own }) =>
    own.some(({ dominatedWithinNoise }) => dominatedWithinNoise),
  );
  const losses = values
    .filter(({ best }) => best.loss > 0)
    .slice(0, 8)
    .map(({ label, best }) => `${payoff(best.loss, best.margin)} for ${label}`);
  return {
    claim:
      dead.length === 0
        ? `Every choice of ${axis.label} is worth keeping to for a whole duel.`
        : `For ${axis.label}, only ${namesOf(alive)} ${alive.length > 1 ? 'are' : 'is'} worth keeping to for a whole duel.`,
    evidence: [
      losses.length > 0 &&
        `The least that each loses against the foe’s mix: ${allOf(losses)}. Up to ${VIABLE} counts as worth it.`,
      unsure.length > 0 && `For ${namesOf(unsure)} that lies within noise.`,
      beaten.length > 0 &&
        `${capital(namesOf(beaten))} ${beaten.length > 1 ? 'are' : 'is'} dominated${noisy ? ', though in part within noise' : ''}: another does at least as well against every option tried.`,
    ]
      .filter(Boolean)
      .join(' '),
  };
}

export function optionsTable(
  panel: Panel,
  side: Side,
  options: readonly OptionResult[],
  most: number,
): Table {
  const ranked = options.toSorted(
    (left, right) => byShare(left, right) || Math.round(1e9 * (left.loss - right.loss)),
  );
  const dominance = ({ dominatedBy, dominatedWithinNoise }: OptionResult): string =>
    dominatedBy
      ? optionName(panel, side, { axes: dominatedBy }) + (dominatedWithinNoise ? ' (within noise)' : '')
      : '';
  return {
    kind: 'table',
    title: `${panel.isMirrored() ? 'Either side' : panel.names[side === 'a' ? 0 : 1]}’s options`,
    keys: 1,
    columns: ['Option', 'Share', 'Loss', 'Dominated by'],
    rows: ranked
      .slice(0, most)
      .map((option) => [
        optionName(panel, side, option),
        figure(certain(option.share), 'share'),
        payoff(option.loss, option.margin),
        dominance(option),
      ]),
    note: `A loss is how far an option falls below the game’s value against the foe’s best mix.${ranked.length > most ? ` These are the best ${most} of ${ranked.length}.` : ''}`,
  };
}
