// The figures behind a check's summary, by the names that an experiment uses.
import type { Drift } from '../../analysis/drift.js';
import type { Verdict } from '../../analysis/judge.js';
import type { Results } from '../../sim/results.js';
import { amountOf, figureOf, outcomeOf, quantityOf, requestOf, subjectOf } from '../analyses/verdicts.js';
import { firstRows } from '../changes/brief.js';
import { MatchUps } from '../changes/match-ups.js';
import type { ReportPart, Table } from '../document.js';
import { measuredChange } from '../numbers.js';
import { changeBlocks } from '../rules-in-force.js';
import { addedCells } from './effects.js';

const MOST_ROWS = 12;
const MOST_RULES = 30;

const unlessEmpty = (table: Table): Table[] => (table.rows.length > 0 ? [firstRows(table, MOST_ROWS)] : []);

export function verdictTables(verdicts: readonly Verdict[]): ReportPart[] {
  const notable = verdicts
    .filter((verdict) => !verdict.met || verdict.close)
    .sort((left, right) => Number(left.met) - Number(right.met));
  return unlessEmpty({
    kind: 'table',
    keys: 1,
    columns: ['Expected', 'Verdict', 'Found', 'Goal'],
    rows: notable.map((verdict) => [
      subjectOf(verdict),
      outcomeOf(verdict),
      figureOf(verdict.metric, verdict.estimate),
      requestOf(verdict),
    ]),
  });
}

export function driftTables(drift: Drift, results: Results, since: string): ReportPart[] {
  return [
    ...unlessEmpty({
      kind: 'table',
      title: `What moved from ${since}`,
      keys: 1,
      columns: ['Figure', 'Change', 'Was', 'Is', 'Tolerance'],
      rows: drift.moved.map(({ metric, axes, before, after, change, tolerance }) => [
        subjectOf({ subject: metric, axes }),
        measuredChange(change, quantityOf(metric)),
        figureOf(metric, before),
        figureOf(metric, after),
        amountOf(metric, Number(tolerance.toPrecision(3))),
      ]),
      note: 'Changes in a share are in percentage points, and ± gives 95% intervals.',
    }),
    ...unlessEmpty(new MatchUps(results).table(`Match-ups that ${since} lacks`, addedCells(drift, results))),
    ...changeBlocks(drift.changes, `Rules that differ from ${since}`, MOST_RULES),
  ];
}
