// One game's best play, in words and figures.

import type { OptionResult } from '../../analysis/solve.js';
import { VIABLE } from '../../experiment/plan/expectations.js';
import type { Estimate } from '../../sim/intervals.js';
import { certain } from '../../sim/intervals.js';
import type { Choice, Side, Solved } from '../claims/best-play.js';
import {
  axesOf,
  byShare,
  choicesOn,
  isTooClose,
  isUndecided,
  positionOn,
  sidesOf,
  usedOf,
} from '../claims/best-play.js';
import { isUnusable } from '../claims/usable.js';
import type { Finding, Table } from '../document.js';
import { commonDecimals, figure, fixed, measured, rounded } from '../numbers.js';
import type { Axis, Panel } from '../panel.js';
import { settingOf } from '../panel.js';
import { capital, someOf } from '../words.js';

/** Without whose it is, since a side's options are all its own. */
export const ownLabel = ({ label }: Axis): string => label.replace(/^.*’s /, '');

export const ownSetting = (axis: Axis, position: number): string =>
  axis.numbers
    ? `${ownLabel(axis)} ${axis.labels[position]}`
    : settingOf({ ...axis, label: ownLabel(axis) }, position);

export const sideInWords = (panel: Panel, side: Side): string =>
  panel.isMirrored() ? 'either side' : panel.names[side === 'a' ? 0 : 1];

/** With `asPlayed`, a mode that cannot be used is called what it comes to. */
function optionName(panel: Panel, side: Side, option: Pick<OptionResult, 'axes'>, asPlayed = false): string {
  const words = axesOf(panel, side).map((axis, index) => {
    const joint = index === 0 ? '' : axis.path.endsWith('.defense') ? ' behind ' : ', ';
    const position = positionOn(axis, option);
    const isNone =
      asPlayed && panel.along(axis)[position]?.every((cell) => isUnusable(panel, cell, axis.path));
    return joint + (isNone ? `no ${axis.path.slice(2)}` : ownSetting(axis, position));
  });
  return words.join('') || 'its one option';
}

/** As a goal states it: three decimals, or as many as its margin supports. */
export function payoff(value: number, margin: number): string {
  const decimals = margin === 0 ? 3 : Math.max(1, Math.min(3, -Math.floor(Math.log10(margin))));
  const shown = value > 0 && value < 0.5 / 10 ** decimals && margin === 0 ? '<0.001' : fixed(value, decimals);
  return margin === 0
    ? shown
    : `${shown}\u00a0±${fixed(Math.ceil(margin * 10 ** decimals) / 10 ** decimals, decimals)}`;
}

/** How far an option falls short of the best mix, in 100 duels. */
export const shortfallOf = ({ loss, margin }: OptionResult): Estimate => {
  const value = loss < 1e-9 ? 0 : 100 * loss;
  return { value, low: Math.max(0, value - 100 * margin), high: value + 100 * margin };
};

/** A best option falls short by 0, which `<10` would hide. */
export function shortfallInWords(option: OptionResult, decimals: number): string {
  const estimate = shortfallOf(option);
  const shown = measured(estimate, 'amount', decimals);
  return shown.startsWith('<') && option.margin > 0 ? `0\u00a0±${shown.slice(1)}` : shown;
}

/** One decimal is all that a reader has use for. */
export const shortfallDecimals = (options: readonly OptionResult[]): number =>
  Math.min(1, commonDecimals(options.map(shortfallOf), 'amount'));

export const SHORTFALL_NOTE =
  'Falling short by 10 means 10 fewer wins, or 10 more defeats, in 100 duels against the foe’s best mix.';

export function mixInWords({ panel, game }: Solved, side: Side): string {
  const used = usedOf(game[side]);
  const share = (option: OptionResult): string =>
    used.length === 1 ? '' : ` (${figure(certain(option.share), 'share', 0)})`;
  return someOf(used.map((option) => optionName(panel, side, option, true) + share(option)));
}

export function gameFindings(solved: Solved): Finding[] {
  const { panel, game } = solved;
  const sides = sidesOf(panel);
  const modes = sides.flatMap((side) =>
    axesOf(panel, side).flatMap((axis) => modeFinding(solved, side, axis) ?? []),
  );
  if (isUndecided(game)) return [outcomeFinding(solved), ...modes];
  return [...sides.map((side) => mixFinding(solved, side)), outcomeFinding(solved), ...modes];
}

function outcomeFinding({ panel, game }: Solved): Finding {
  const { draw, winA, winB } = game.metrics;
  const [a, b] = panel.names;
  const ahead =
    Math.abs(game.value) > game.margin + 1e-9 && !panel.isMirrored()
      ? `${game.value > 0 ? a : b} is ahead`
      : game.margin > 0 && !panel.isMirrored()
        ? 'neither side is clearly ahead'
        : 'the sides are even';
  return {
    claim: isUndecided(game)
      ? 'When both sides choose well, hardly any duel is won, so no option can be called best.'
      : `When both sides choose well, ${ahead}${draw.value > 0.5 ? ', and most duels are drawn' : ''}.`,
    evidence: `${a} wins ${rounded(winA, 'share')} of duels and ${b} ${rounded(winB, 'share')}, and ${rounded(draw, 'share')} are drawn.`,
  };
}

function mixFinding(solved: Solved, side: Side): Finding {
  const { panel, game } = solved;
  const options = game[side];
  const used = usedOf(options);
  const near = options
    .filter(({ share, loss, margin }) => share <= 1e-6 && loss <= margin + 1e-9)
    .map((option) => optionName(panel, side, option, true));
  const names = [...new Set(near)];
  const sampled = options.some(({ margin }) => margin > 0);
  const rest =
    near.length > 0
      ? `${capital(someOf(names))} ${names.length > 1 ? 'do' : 'does'} as well${sampled ? ', as far as this many duels can tell' : ''}.`
      : 'Every other option does worse against the foe’s best mix.';
  const mix = mixInWords(solved, side);
  return {
    claim: `Of the options tried, the best for ${sideInWords(panel, side)} is ${used.length === 1 ? `${mix} alone` : `a mix of ${mix}`}.`,
    evidence: [
      used.length < options.length && rest,
      sampled && used.length > 1 && 'The shares are estimates, and move with the sample.',
    ]
      .filter(Boolean)
      .join(' '),
  };
}

const MOST_MEASURED = 4;

function modeFinding(solved: Solved, side: Side, axis: Axis): Finding | undefined {
  const choices = choicesOn(solved, side, axis);
  const [alive, dead, unusable] = (['worthIt', 'fallsShort', 'unusable'] as const).map((verdict) =>
    choices.filter((choice) => choice.verdict === verdict),
  ) as [Choice[], Choice[], Choice[]];
  const names = (group: readonly Choice[]): string =>
    someOf(group.map(({ position }) => ownSetting(axis, position)));
  const are = (group: readonly Choice[]): string => `${names(group)} ${group.length > 1 ? 'are' : 'is'}`;
  const unsure = [...alive, ...dead].filter(isTooClose);
  const perhaps = dead.filter(isTooClose);
  const surelyDead = dead.filter((choice) => !isTooClose(choice));
  const gaps = dead.slice(0, MOST_MEASURED).map(({ position, best }, index) => {
    const gap = measured(shortfallOf(best), 'amount', 0);
    return index === 0
      ? `${ownSetting(axis, position)} falls short by ${gap}`
      : `${ownSetting(axis, position)} by ${gap}`;
  });
  const cannot =
    unusable.length > 0 &&
    `${capital(names(unusable))} cannot be used at all, for want of points or of range.`;
  const label = solved.panel.isMirrored() ? ownLabel(axis) : axis.label;
  const claim =
    alive.length === choices.length
      ? `Every choice of ${label} is worth using for a whole duel.`
      : alive.length > 0
        ? `For ${label}, only ${are(alive)} worth using for a whole duel${perhaps.length > 0 ? `, and perhaps ${names(perhaps)}` : ''}.`
        : surelyDead.length > 0
          ? `For ${label}, ${are(surelyDead)} not worth using for a whole duel.`
          : cannot;
  const evidence = [
    gaps.length > 0 && `In wins less defeats over 100 duels, ${someOf(gaps)}.`,
    alive.length === choices.length &&
      `None falls short of the best mix by more than ${100 * VIABLE} duels in 100.`,
    unsure.length > 0 && `${capital(are(unsure))} too close to call.`,
    claim !== cannot && cannot,
  ];
  return claim ? { claim, evidence: evidence.filter(Boolean).join(' ') } : undefined;
}

export function optionsTable({ panel, game }: Solved, side: Side, most: number): Table {
  const ranked = game[side].toSorted(
    (left, right) => byShare(left, right) || Math.round(1e9 * (left.loss - right.loss)),
  );
  const decimals = shortfallDecimals(ranked);
  const dominance = ({ dominatedBy, dominatedWithinNoise }: OptionResult): string =>
    dominatedBy
      ? optionName(panel, side, { axes: dominatedBy }) + (dominatedWithinNoise ? ' (probably)' : '')
      : '';
  return {
    kind: 'table',
    title: `${capital(sideInWords(panel, side))}’s options`,
    keys: 1,
    columns: ['Option', 'Share', 'Falls short by', 'Never better than'],
    rows: ranked
      .slice(0, most)
      .map((option) => [
        optionName(panel, side, option),
        figure(certain(option.share > 1e-6 ? option.share : 0), 'share', 0),
        shortfallInWords(option, decimals),
        dominance(option),
      ]),
    note: `${SHORTFALL_NOTE}${ranked.length > most ? ` These are the best ${most} of ${ranked.length}.` : ''}`,
  };
}
