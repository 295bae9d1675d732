import { wayInWords } from '../../engine/endings.js';
import { maxBy } from '../../experiment/lists.js';
import type { Estimate } from '../../sim/intervals.js';
import { overlap } from '../../sim/intervals.js';
import type { Finding, ReportPart, Table } from '../document.js';
import { warning } from '../document.js';
import { measured } from '../numbers.js';
import type { Panel } from '../panel.js';
import { markOf, UNATTESTED_NOTE } from '../panel.js';
import { highestFirst, levelWithFirst, namesOf } from '../study/axis-findings.js';
import { INTERVAL_NOTE } from '../study/table.js';
import { allOf, capital } from '../words.js';
import type { Edition, Editions, SharedAxis } from './editions.js';
import { edgeValues, nobodyBeaten, secondsOf } from './editions.js';

const share = (estimate: Estimate | null | undefined): string => measured(estimate, 'share');

/** `A has surprise`, `A’s points scale is 2`. */
function condition({ path, label, labels }: SharedAxis, position: number): string {
  if (path === 'surprise') return `${labels[position]} has surprise`;
  return path.endsWith('.psionic')
    ? `${path.charAt(0).toUpperCase()} is ${labels[position]}`
    : `${label} is ${labels[position]}`;
}

function ranked(
  all: readonly Edition[],
  read: (edition: Edition, position: number) => Estimate | null | undefined,
): ReturnType<typeof highestFirst> {
  return highestFirst(
    all.flatMap((edition, position) => {
      const estimate = read(edition, position);
      return estimate ? [{ label: edition.name, position, estimate }] : [];
    }),
  );
}

/** `longest in X and shortest in Y`, or that they are all within noise. */
function extremes(order: ReturnType<typeof ranked>, most: string, least: string): string {
  const leaders = levelWithFirst(order);
  const trailers = levelWithFirst(order.toReversed()).filter((each) => !leaders.includes(each));
  return trailers.length === 0
    ? 'alike in all, within noise'
    : `${most} in ${namesOf(leaders)}, and ${least} in ${namesOf(trailers)}`;
}

export function editionFindings({ all, axes }: Editions): Finding[] {
  const edges = axes.filter((axis) => axis.kind !== 'tactic' && axis.even !== undefined);
  return [
    length(all),
    unbeaten(all),
    ...edges.map((axis) => (axis.path.endsWith('.psionic') ? nonPsionic(all, axis) : worth(all, axis))),
    ...diceless(all),
  ];
}

function length(all: readonly Edition[]): Finding {
  const rounds = ranked(all, ({ even }) => even.mean('rounds'));
  const seconds = ranked(all, secondsOf);
  const untimed = all.filter((edition) => secondsOf(edition) === null).map(({ name }) => name);
  const listed = (order: typeof rounds): string =>
    allOf(order.map(({ label, estimate }) => `${measured(estimate, 'amount')} in ${label}`));
  return {
    claim: `Counted in rounds, a duel is ${extremes(rounds, 'longest', 'shortest')}.`,
    evidence: [
      `The mean is ${listed(rounds)}.`,
      seconds.length > 0 && `Rounds differ in length: in seconds of game time it is ${listed(seconds)}.`,
      untimed.length > 0 && `No length of a round is given for ${allOf(untimed)}.`,
    ]
      .filter(Boolean)
      .join(' '),
  };
}

function unbeaten(all: readonly Edition[]): Finding {
  const order = ranked(all, ({ even }) => nobodyBeaten(even));
  const mutual = all
    .filter(({ even }) => even.has('mutual'))
    .map(({ name, even }) => `${share(even.mean('mutual'))} in ${name}`);
  return {
    claim: `The chance that nobody is beaten is ${extremes(order, 'highest', 'lowest')}.`,
    evidence:
      `It is ${allOf(order.map(({ label, estimate }) => `${share(estimate)} in ${label}`))}. Such a duel runs out of attacks or of rounds; ` +
      `it is no mutual defeat${mutual.length > 0 ? `, which is a further ${allOf(mutual)}` : ''}.`,
  };
}

function worth(all: readonly Edition[], axis: SharedAxis): Finding {
  const position = edgeValues(axis).at(-1) ?? 0;
  const rates = all.map((_, edition) =>
    [axis.even ?? 0, position].map((value) => axis.panels[edition]?.[value]?.mean('winA')),
  );
  const order = ranked(all, (_, edition) => {
    const [from, to] = rates[edition] ?? [];
    return from && to
      ? { value: to.value - from.value, low: to.low - from.high, high: to.high - from.low }
      : null;
  });
  const moves = order.map(({ label, position: edition }) => {
    const [from, to] = rates[edition] as [Estimate, Estimate];
    return overlap(from, to)
      ? `stays within noise of ${share(from)} in ${label}`
      : `goes from ${share(from)} to ${share(to)} in ${label}`;
  });
  const losses = order.every(({ estimate }) => estimate.value <= 0);
  return {
    claim: `When ${condition(axis, position)}, A’s ${losses ? 'loss' : 'gain'} is ${extremes(losses ? order.toReversed() : order, 'largest', 'smallest')}.`,
    evidence: `Its win rate ${allOf(moves)}.`,
  };
}

function nonPsionic(all: readonly Edition[], axis: SharedAxis): Finding {
  const [position = 0] = edgeValues(axis);
  const wins = axis.path.startsWith('b.') ? 'winA' : 'winB';
  const panelOf = (edition: number): Panel => axis.panels[edition]?.[position] as Panel;
  const order = ranked(all, (_, edition) => panelOf(edition)?.mean(wins));
  const results = order.map(({ label, estimate, position: edition }) => {
    const { cells, rulebook } = panelOf(edition);
    const endings = [...new Set(cells.flatMap((cell) => Object.keys(cell.endings)))].filter((id) =>
      id.startsWith(`${wins}:`),
    );
    const commonest = maxBy(endings, (id) =>
      cells.reduce((sum, cell) => sum + (cell.endings[id]?.value ?? 0), 0),
    );
    const how =
      commonest &&
      `, ${endings.length > 1 ? 'most often ' : ''}by being ${wayInWords(rulebook.ruleset, commonest.slice(wins.length + 1))}`;
    const spared = cells.reduce((sum, { rounds }) => sum + (rounds.draw[0] ?? 0), 0) / cells.length;
    const safe =
      spared > 0.5 ? `, and in ${spared === 1 ? 'all' : 'most'} duels it cannot be attacked at all` : '';
    return `In ${label} it is beaten in ${share(estimate)} of duels${how ?? ''}${safe}.`;
  });
  return {
    claim: `A non-psionic’s danger is ${extremes(order, 'greatest', 'least')}.`,
    evidence: results.join(' '),
  };
}

/** A rate of 0% or 100% that comes of rolling no dice would be taken for a finding about balance. */
function diceless(all: readonly Edition[]): Finding[] {
  const fixed = ({ engine, metrics }: Panel['cells'][number]): boolean =>
    engine !== 'exact' && metrics.winA?.low === metrics.winA?.high && (metrics.attacksA?.value ?? 0) > 0;
  const names = all.filter(({ even }) => even.cells.some(fixed)).map(({ name }) => name);
  if (names.length === 0) return [];
  const evidence =
    'Every such duel is the same one, and tells only of these very combatants. Roll their strengths, or mix their modes, to see a rate.';
  return [{ claim: `In ${allOf(names)}, no die decides some of these duels.`, evidence }];
}

export function glanceTable({ all, axes }: Editions): Table {
  const edges = axes
    .filter(({ kind }) => kind !== 'tactic')
    .flatMap((axis) => edgeValues(axis).map((position) => ({ axis, position })));
  const mutual = all.some(({ even }) => even.has('mutual'));
  const marked = markOf(all.flatMap(({ panel }) => panel.cells));
  return {
    kind: 'table',
    title: 'At a glance',
    keys: 1,
    columns: [
      '',
      'Rounds',
      'Seconds',
      'Nobody beaten',
      ...(mutual ? ['Both beaten'] : []),
      'A wins',
      ...edges.map(({ axis, position }) => `A wins if ${condition(axis, position)}`),
    ],
    rows: all.map((edition, index) => [
      edition.name + markOf(edition.panel.cells),
      measured(edition.even.mean('rounds'), 'amount'),
      measured(secondsOf(edition), 'amount'),
      share(nobodyBeaten(edition.even)),
      ...(mutual ? [share(edition.even.mean('mutual'))] : []),
      share(edition.even.mean('winA')),
      ...edges.map(({ axis, position }) => share(axis.panels[index]?.[position]?.mean('winA'))),
    ]),
    note: [evenNote({ all, axes }), INTERVAL_NOTE, marked && UNATTESTED_NOTE].filter(Boolean).join(' '),
  };
}

/** Which cells a figure is of. `shown` is the axis that a chart runs along. */
export function evenNote({ all, axes }: Editions, shown?: SharedAxis): string {
  const held = axes.flatMap((axis) =>
    axis === shown || axis.even === undefined ? [] : [condition(axis, axis.even)],
  );
  const averaged = [
    ...new Set(
      all.flatMap(({ even }) =>
        even.axes.filter(({ path }) => path !== shown?.path).map(({ label }) => label),
      ),
    ),
  ];
  return [
    held.length > 0 && `Unless stated, ${allOf(held)}.`,
    averaged.length > 0 && capital(`averaged over ${allOf(averaged)}.`),
  ]
    .filter(Boolean)
    .join(' ');
}

export function caveatsOf({ all }: Editions): ReportPart[] {
  const caveats = all.flatMap(
    ({
      panel: {
        rulebook: { ruleset },
      },
    }) => (ruleset.caveat ? [`${ruleset.name}: ${ruleset.caveat}`] : []),
  );
  return [...new Set(caveats)].map(warning);
}
