// `charts`: what a report draws, in place of its own choice.
import { choice, group, optional, text } from '../../engine/fields.js';
import { fold } from '../../engine/names.js';
import type { Entry, Node } from '../input/node.js';
import type { Place, Problems } from '../input/problems.js';
import { Reader } from '../input/reader.js';
import type { Cell } from './cells.js';
import type { Context } from './context.js';
import { lackOf, METRIC, metricsIn } from './metric-names.js';
import { standsForSeveral } from './use-names.js';
import { axisNamed, cellsWhere, pathNamed } from './where.js';

/** In a metric's place: wins, draws and defeats as parts of one bar. */
export const OUTCOMES = 'outcomes';

export const CHART_TYPES = ['bars', 'lines', 'heat-map'] as const;
export type ChartType = (typeof CHART_TYPES)[number];

export interface ChartRequest {
  readonly metric: string;
  /** The paths of axes. */
  readonly x?: string;
  readonly by?: string;
  readonly type?: ChartType;
  readonly title?: string;
  readonly caption?: string;
  /** For each axis that it narrows, the values that are kept. */
  readonly where?: Readonly<Record<string, readonly unknown[]>>;
}

/** Beside `metric` and `where`. */
export const CHART = group('A chart to draw', {
  x: optional(text('The axis that the chart runs along')),
  by: optional(text('A second axis, with a line or a row for each of its values')),
  type: optional(choice('Its form, where the automatic one will not do', CHART_TYPES)),
  title: optional(text('Its title, which also names its files')),
  caption: optional(text('A line under the title')),
});

const WHOLE_CHART = group(CHART.doc, {
  metric: optional(METRIC),
  ...CHART.fields,
  where: optional(text('')),
});

export const isCaseAxis = (path: string | undefined): boolean => path === 'case' || path === 'ruleset';

/** A chart as far as it can be read before there are cells. */
export interface ChartDraft {
  readonly place: Place;
  readonly fields: Omit<ChartRequest, 'where'>;
  readonly entries: readonly Entry[];
  readonly where: readonly Entry[];
}

const entryFor = (entries: readonly Entry[], key: string): Entry | undefined =>
  entries.find((entry) => fold(entry.key) === key);

export function draftCharts(node: Node | undefined, { problems, words }: Context): ChartDraft[] {
  const reader = new Reader({ rules: {}, problems, words });
  const items = node === undefined || node.kind === 'null' ? [] : node.kind === 'list' ? node.items : [node];
  return items.flatMap((item) => {
    const before = problems.count;
    const entries = reader.entriesOf(item, 'charts');
    const [metric, where] = [entryFor(entries, 'metric'), entryFor(entries, 'where')];
    const isOutcomes = metric?.value.kind === 'scalar' && fold(metric.value.text) === OUTCOMES;
    const rest = entries.filter((entry) => entry !== where && !(isOutcomes && entry === metric));
    const typed = reader.read(
      { kind: 'map', place: item.place, entries: rest },
      WHOLE_CHART,
      'charts',
    ) as object;
    const fields = Object.fromEntries(Object.entries(typed).filter(([, value]) => value !== null));
    if (isOutcomes) fields.metric = OUTCOMES;
    if (problems.count === before && fields.metric === undefined)
      reader.complain(item.place, 'charts', `needs a \`metric\`, such as winA, netA or ${OUTCOMES}`);
    const conditions = where ? reader.entriesOf(where.value, 'charts.where') : [];
    return problems.count > before
      ? []
      : [{ place: item.place, fields: fields as ChartDraft['fields'], entries, where: conditions }];
  });
}

const MOST_VALUES = 40;
const MOST_ON_A_LINE = 500;
const MOST_LINES = 8;

function valuesOn(cells: readonly Cell[], path: string): unknown[] {
  const values = cells.flatMap(({ axes }) => (path in axes ? [axes[path]] : []));
  return [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];
}

export function chartRequestOf(draft: ChartDraft, all: readonly Cell[], problems: Problems): ChartRequest {
  const { place, fields, entries } = draft;
  const before = problems.count;
  const matching = cellsWhere(all, draft.where, 'charts.where', problems);
  const [x, by] = (['x', 'by'] as const).map((key) => {
    const typed = { key: fields[key] ?? '', place: entryFor(entries, key)?.value.place ?? place };
    return fields[key] === undefined ? undefined : axisNamed(matching, typed, `charts.${key}`, problems);
  });
  const narrowed = draft.where.flatMap(({ key }) => pathNamed(all, key) ?? []);
  const where = Object.fromEntries(narrowed.map((path) => [path, valuesOn(matching, path)]));
  const request = { ...fields, ...(x && { x }), ...(by && { by }), ...(narrowed.length > 0 && { where }) };
  const cells = matching.filter(({ axes }) => [x, by].every((path) => path === undefined || path in axes));
  const message = problems.count > before ? undefined : faultOf(request, cells);
  if (message !== undefined) problems.add({ place, field: 'charts', message });
  return request;
}

function faultOf({ metric, x, by, type }: ChartRequest, cells: readonly Cell[]): string | undefined {
  if (x === undefined && by !== undefined) return '`by` is a second axis, so it needs an `x`';
  if (x !== undefined && (x === by || (isCaseAxis(x) && isCaseAxis(by))))
    return '`x` and `by` must be two different axes';
  if (cells.length === 0) return `no case varies both ${x} and ${by}`;
  if (metric !== OUTCOMES && cells.every((cell) => metricsIn(cell, metric).length === 0))
    return lackOf([metric]);
  const isStacked = metric === OUTCOMES || standsForSeveral(metric);
  if (isStacked && (type ?? 'bars') !== 'bars')
    return `${metric} is drawn as divided bars, so it takes no other \`type\``;
  const [across = [], series = []] = [x, by].map((path) => (path === undefined ? [] : valuesOn(cells, path)));
  const isNumeric = x !== 'seed' && across.length > 1 && across.every((value) => typeof value === 'number');
  if (type === 'lines' && !isNumeric) return 'lines need an `x` with two numbers or more; try `type: bars`';
  if (type === 'lines' && series.length > MOST_LINES)
    return `${by} has ${series.length} values, and a chart has room for ${MOST_LINES} lines; narrow it with \`where\``;
  if (type === 'heat-map' && by === undefined) return 'a heat map needs both `x` and `by`';
  const onALine = isNumeric && !isStacked && (type ?? 'lines') === 'lines' && series.length <= MOST_LINES;
  const [path, count, most] =
    series.length > MOST_VALUES
      ? [by, series.length, MOST_VALUES]
      : [x, across.length, onALine ? MOST_ON_A_LINE : MOST_VALUES];
  return count > most
    ? `${path} has ${count} values, and this chart has room for ${most}; narrow it with \`where\``
    : undefined;
}
