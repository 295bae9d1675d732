import type { Check } from '../../analysis/check.js';
import type { Drift } from '../../analysis/drift.js';
import { counted } from '../../engine/words.js';
import { nameCell } from '../../experiment/plan/warnings.js';
import type { Report, ReportPart, Section, Table } from '../document.js';
import { aside, list, text, warning } from '../document.js';
import { measuredChange } from '../numbers.js';
import { changeBlocks } from '../rules-in-force.js';
import { sampleOf } from '../source.js';
import { amountOf, figureOf, outcomeOf, quantityOf, requestOf, subjectOf } from './verdicts.js';

export interface CheckedFile extends Check {
  /** Absent where a program ran the check. */
  readonly file?: string;
  /** The baseline that was written, under `--update`. */
  readonly updated?: string;
}

const MOST_ROWS = 30;

function cut(table: Table): Table {
  const more = table.rows.length - MOST_ROWS;
  return more > 0
    ? { ...table, rows: table.rows.slice(0, MOST_ROWS), note: `${table.note ?? ''} And ${more} more.`.trim() }
    : table;
}

export function cellChanges({ added, gone }: Drift): string[] {
  return [
    ...added.map((axes) => `New since the baseline: ${nameCell(axes) || 'the one cell'}`),
    ...gone.map((axes) => `Gone since the baseline: ${nameCell(axes) || 'the one cell'}`),
  ];
}

function driftBlocks(drift: Drift): ReportPart[] {
  const { moved, comparisons, changes, notes } = drift;
  const table: Table = {
    kind: 'table',
    keys: 1,
    columns: ['Moved', 'Change', 'Baseline', 'Now', 'Tolerance'],
    rows: moved.map(({ metric, axes, before, after, change, tolerance }) => [
      subjectOf({ subject: metric, axes }),
      measuredChange(change, quantityOf(metric)),
      figureOf(metric, before),
      figureOf(metric, after),
      amountOf(metric, tolerance),
    ]),
    note: 'Changes in a share are in percentage points, and ± gives 95% intervals.',
  };
  return [
    text(
      `${moved.length === 0 ? 'None' : moved.length} of ${counted(comparisons, 'figure')} moved from the baseline by more than the tolerance.`,
    ),
    ...(moved.length > 0 ? [cut(table)] : []),
    ...list(cellChanges(drift).slice(0, MOST_ROWS)),
    ...changeBlocks(changes, 'Rules that differ from the baseline’s', MOST_ROWS),
    ...notes.map(aside),
  ];
}

function sectionOf(
  { file, passed, verdicts, drift, results, updated }: CheckedFile,
  brief: boolean,
): Section {
  const met = verdicts.filter((verdict) => verdict.met).length;
  const notable = verdicts
    .filter((verdict) => !verdict.met || verdict.close || verdicts.length <= 10)
    .sort((left, right) => Number(left.met) - Number(right.met));
  const table: Table = {
    kind: 'table',
    keys: 1,
    columns: ['Expected', 'Verdict', 'Found', 'Goal'],
    rows: notable.map((verdict) => [
      subjectOf(verdict),
      outcomeOf(verdict),
      figureOf(verdict.metric, verdict.estimate),
      requestOf(verdict),
    ]),
  };
  const { name } = results;
  const title =
    file !== undefined && name !== undefined ? `${file} (${name})` : (file ?? name ?? 'the experiment');
  return {
    heading: `${passed ? 'Passed' : 'FAILED'}: ${title}`,
    blocks: [
      ...(verdicts.length > 0 ? [text(`Expectations met: ${met} of ${verdicts.length}.`)] : []),
      ...(notable.length > 0 ? [cut(table)] : []),
      ...(drift ? driftBlocks(drift) : []),
      ...(brief ? [] : results.warnings.map(warning)),
      aside(
        `${counted(results.cells.length, 'cell')}: ${sampleOf(results.cells)}.${updated ? ` Wrote the baseline ${updated}.` : ''}`,
      ),
    ],
  };
}

/** `brief` is for a terminal, where the warnings have been printed already. */
export function checkReport(files: readonly CheckedFile[], brief = false): Report {
  const failed = files.filter(({ passed }) => !passed).length;
  const title =
    failed === 0
      ? 'Balance check passed'
      : `Balance check failed${files.length > 1 ? ` in ${failed} of ${files.length} files` : ''}`;
  return { title, lead: [], sections: files.map((file) => sectionOf(file, brief)) };
}
