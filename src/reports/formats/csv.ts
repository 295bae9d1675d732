import { stringify } from 'csv-stringify/sync';
import { Memo, onceEach } from '../../engine/memo.js';
import type { RulesetFacts } from '../../engine/ruleset.js';
import type { Estimate } from '../../sim/intervals.js';
import type { Results } from '../../sim/results.js';
import type { Metric } from '../metrics.js';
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
  const metricsOf = onceEach((_: RulesetFacts) => new Memo<string, Metric>());
  const values = new Memo<unknown, string>();
  const field = (value: unknown): string =>
    values.of(value, () => csvLines([[cellValue(value)]], { first: false }).slice(0, -1));
  for (const cell of cells) {
    const facts = rulebooks[scenarios[cell.scenario]?.rulebook ?? 0]?.ruleset;
    const where = [...[...paths].map((path) => cell.axes[path]), ...own.map(() => facts?.id)];
    const before = where.map(field).join();
    const after = [cell.duels, cell.engine, cell.unattested.length > 0].map(field).join();
    const { metrics, endings, standing = [] } = cell;
    const ids = Object.keys(metrics);
    const estimates = Object.values(metrics);
    for (const [id, estimate] of Object.entries(endings)) {
      const at = ids.indexOf(id);
      estimates[at < 0 ? ids.push(id) - 1 : at] = estimate;
    }
    for (const { side, name, share } of standing) {
      ids.push(`standing${side.toUpperCase()}:${name}`);
      estimates.push(share);
    }
    const figures = figuresOf(estimates);
    let rows = '';
    for (const [at, id] of ids.entries()) {
      const metric = facts && id.startsWith('damage') && metricsOf(facts).of(id, () => metricOf(id, facts));
      rows += `${before},${field(id)},${figures[at]},${field(metric ? unitOf(metric, cell) : undefined)},${after}\n`;
    }
    yield rows;
  }
}

/** The three fields of each. `String` would keep the text of every number among Node's long-lived objects, and JSON does not. */
function figuresOf(estimates: readonly (Estimate | null)[]): string[] {
  const numbers = estimates.map((each) => (each ? [each.value, each.low, each.high] : []));
  return JSON.stringify(numbers)
    .slice(2, -2)
    .split('],[')
    .map((text, at) => (text === '' ? ',,' : text.includes('null') ? String(numbers[at]) : text));
}
