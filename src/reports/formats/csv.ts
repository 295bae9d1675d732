import { stringify } from 'csv-stringify/sync';
import type { Results } from '../../sim/results.js';
import { metricOf, unitOf } from '../metrics.js';
import { printable } from '../words.js';

export type CsvRow = readonly (string | number | boolean | null | undefined)[];

/** Text that a spreadsheet would take for a formula gets an apostrophe, and numbers stay numbers. */
export function csvLines(rows: readonly CsvRow[], { first }: { readonly first: boolean }): string {
  return stringify(rows as unknown[][], {
    bom: first,
    escape_formulas: true,
    cast: { boolean: String, string: printable },
  });
}

function cellValue(value: unknown): CsvRow[number] {
  return typeof value === 'object' && value !== null ? JSON.stringify(value) : (value as CsvRow[number]);
}

/** Tidy: a row for each cell and metric. It comes in pieces, so that a large one is never whole in memory. */
export function* resultsCsv({ cells, scenarios, rulebooks }: Results): Generator<string> {
  const paths = new Set<string>();
  for (const { axes } of cells) for (const path of Object.keys(axes)) paths.add(path);
  const own = paths.has('ruleset') ? [] : ['ruleset'];
  yield csvLines(
    [[...paths, ...own, 'metric', 'value', 'low', 'high', 'unit', 'sampled', 'engine', 'unattested']],
    { first: true },
  );

  // A cell has some fifty rows that differ only in a metric and its numbers, so the rest is quoted once.
  const known = new Map<string, string>();
  const quoted = (text = ''): string => {
    const field = known.get(text) ?? csvLines([[text]], { first: false }).slice(0, -1);
    known.set(text, field);
    return field;
  };
  for (const cell of cells) {
    const facts = rulebooks[scenarios[cell.scenario]?.rulebook ?? 0]?.ruleset;
    const where = [...[...paths].map((path) => cellValue(cell.axes[path])), ...own.map(() => facts?.id)];
    const before = csvLines([where], { first: false }).slice(0, -1);
    const after = csvLines([[cell.duels, cell.engine, cell.unattested.length > 0]], { first: false });
    const standing = (cell.standing ?? []).map(
      ({ side, name, share }) => [`standing${side.toUpperCase()}:${name}`, share] as const,
    );
    yield [...Object.entries({ ...cell.metrics, ...cell.endings }), ...standing]
      .map(([id, estimate]) => {
        const unit = facts && id.startsWith('damage') ? unitOf(metricOf(id, facts), cell) : undefined;
        return [
          before,
          quoted(id),
          estimate?.value,
          estimate?.low,
          estimate?.high,
          quoted(unit),
          after,
        ].join();
      })
      .join('');
  }
}
