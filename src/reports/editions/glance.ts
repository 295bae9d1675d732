// The editions in one table.
import type { Estimate } from '../../sim/intervals.js';
import { isMostlyDrawn } from '../claims/editions.js';
import type { ReportPart, Table } from '../document.js';
import { warning } from '../document.js';
import type { Quantity } from '../numbers.js';
import { commonDecimals, measured } from '../numbers.js';
import { averagedNote, markOf, tableNotes } from '../panel.js';
import { capital } from '../words.js';
import type { Edition, Editions } from './editions.js';
import { conditionOf, edgeValues, evenNote, inSeconds, nobodyBeaten } from './editions.js';

/** How long it takes to win, unless hardly anyone does. */
export const lengthOf = ({ even }: Edition): Estimate | null =>
  isMostlyDrawn(even) ? null : even.mean('roundsToWin');

export const FEW_WINS_NOTE = 'There is no length where hardly any duel is won.';

type Column = readonly [heading: string, ...entries: string[]];

/** None, if it would be empty. */
function columnOf(
  heading: string,
  estimates: readonly (Estimate | null | undefined)[],
  quantity: Quantity = 'share',
): Column[] {
  const decimals = commonDecimals(estimates, quantity);
  return estimates.some(Boolean)
    ? [[heading, ...estimates.map((each) => measured(each, quantity, decimals))]]
    : [];
}

function tableOf(
  { all }: Editions,
  title: string,
  columns: readonly Column[],
  remarks: readonly string[],
): Table {
  const notes = [
    ...remarks,
    ...tableNotes(
      all.flatMap(({ panel }) => panel.cells),
      [],
    ),
  ];
  return {
    kind: 'table',
    title,
    keys: 1,
    columns: ['Edition', ...columns.map(([heading]) => heading)],
    rows: all.map(({ name, panel }, row) => [
      name + markOf(panel.cells),
      ...columns.map((entries) => entries[row + 1] ?? ''),
    ]),
    note: notes.filter(Boolean).join(' ') || undefined,
  };
}

export function glanceTable(editions: Editions): Table {
  const { all, names } = editions;
  const means = (id: string): (Estimate | null)[] => all.map(({ even }) => even.mean(id));
  const columns = [
    ...columnOf(`${names[0]} wins`, means('winA')),
    ...columnOf(`${names[1]} wins`, means('winB')),
    ...columnOf(
      'Nobody beaten',
      all.map(({ even }) => nobodyBeaten(even)),
    ),
    ...(all.some(({ even }) => even.has('mutual')) ? columnOf('Both beaten', means('mutual')) : []),
    ...columnOf('Rounds to a win', all.map(lengthOf), 'amount'),
    ...columnOf(
      'Seconds to a win',
      all.map((edition) => inSeconds(edition, lengthOf(edition))),
      'amount',
    ),
  ];
  return tableOf(editions, 'At a glance', columns, [
    evenNote(editions),
    all.every(lengthOf) ? '' : FEW_WINS_NOTE,
  ]);
}

const MOST_EDGES = 8;

/** What each edge is worth, beside the duel without one. */
export function edgeTables(editions: Editions): Table[] {
  const { all, axes, names } = editions;
  const edges = axes
    .filter(({ kind }) => kind !== 'tactic')
    .flatMap((axis) =>
      edgeValues(axis).flatMap((position) =>
        columnOf(
          capital(conditionOf(axis, position, editions)),
          axis.panels.map((panels) => panels[position]?.mean('winA')),
        ),
      ),
    );
  if (edges.length === 0 || edges.length > MOST_EDGES) return [];
  const even = columnOf(
    'With no edge',
    all.map((edition) => edition.even.mean('winA')),
  );
  const note = averagedNote(all.map((edition) => edition.even));
  return [tableOf(editions, `How often ${names[0]} wins`, [...even, ...edges], [note])];
}

export function caveatsOf({ all }: Editions): ReportPart[] {
  const rulesets = all.map(({ panel }) => panel.rulebook.ruleset);
  return [...new Set(rulesets.flatMap(({ name, caveat }) => (caveat ? [`${name}: ${caveat}`] : [])))].map(
    warning,
  );
}
