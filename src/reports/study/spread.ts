// Draws a metric, or the parts of a whole, over some dimensions. Each point has a panel, which may be of any case or edition.
import { groupBy } from '../../experiment/lists.js';
import type { ChartType } from '../../experiment/plan/charts.js';
import { idIn } from '../../experiment/plan/use-names.js';
import type { Estimate } from '../../sim/intervals.js';
import type { CellResult, Outcome } from '../../sim/results.js';
import { plotAlong } from '../charts/choose.js';
import type { Dimension, Grid, Plot } from '../charts/layout.js';
import type { Part } from '../charts/stacks.js';
import { stackedBars } from '../charts/stacks.js';
import { COLOURS } from '../charts/theme.js';
import type { Chart } from '../document.js';
import type { Metric, Names } from '../metrics.js';
import { change, chartLabel, commonDecimals, measured, measuredChange, widestInterval } from '../numbers.js';
import type { Axis, Panel } from '../panel.js';
import { averagedNote, markOf, placeOn, ROUGH_NOTE, roughMarkOf } from '../panel.js';
import { chartOf } from '../source.js';

export interface Spread {
  /** What the chart runs along comes last. */
  readonly dimensions: readonly Dimension[];
  readonly entries: readonly { readonly at: readonly number[]; readonly panel: Panel }[];
}

export interface Drawn {
  readonly plot: Plot;
  readonly notes: readonly string[];
}

export function spreadOf(panel: Panel, axes: readonly Axis[]): Spread {
  const groups = groupBy(panel.cells, (cell) => placeOn(axes, cell));
  const entries = [...groups.values()].map((cells) => ({
    at: axes.map((axis) => axis.positionOf(cells[0] as CellResult)),
    panel: panel.only(cells),
  }));
  return { dimensions: axes, entries };
}

export function swapped({ dimensions, entries }: Spread): Spread {
  return {
    dimensions: dimensions.toReversed(),
    entries: entries.map(({ at, panel }) => ({ at: at.toReversed(), panel })),
  };
}

/** A point of a chart, with the cells that it is of. */
export interface Reading {
  readonly at: readonly number[];
  readonly estimate: Estimate | null;
  readonly cells: readonly CellResult[];
  /** Its metric, where that is not the chart's. */
  readonly id?: string;
}

type Read = (panel: Panel, at: readonly number[]) => Estimate | null;

export function readingsOf({ entries }: Spread, read: Read): Reading[] {
  return entries.map(({ at, panel }) => ({ at, estimate: read(panel, at), cells: panel.cells }));
}

/** Every chart of a metric is labelled, marked and given its notes here. `isChange` is for paired differences. */
export function drawReadings(
  dimensions: readonly Dimension[],
  readings: readonly Reading[],
  { id, quantity, hue }: Pick<Metric, 'id' | 'quantity' | 'hue'>,
  draw: (grid: Grid) => Plot,
  isChange = false,
): Drawn {
  const estimates = readings.map(({ estimate }) => estimate);
  const decimals = commonDecimals(estimates, quantity);
  const roughMark = ({ estimate, cells, id: own = id }: Reading): string =>
    estimate && !isChange ? roughMarkOf(cells, own) : '';
  const marks = readings.map(roughMark);
  const points = readings.map(({ at, estimate, cells }, index) => {
    const label = (isChange ? change : chartLabel)(estimate, quantity, decimals);
    return {
      at,
      estimate,
      label: label + marks[index] + (estimate ? markOf(cells) : ''),
      detail: isChange ? measuredChange(estimate, quantity) : measured(estimate, quantity, decimals),
      cell: JSON.stringify(cells[0]?.axes),
    };
  });
  const interval = widestInterval(estimates, quantity);
  return {
    plot: draw({ dimensions, points, quantity, hue: isChange ? 'change' : hue }),
    notes: [marks.some(Boolean) ? ROUGH_NOTE : '', interval && isChange ? `Paired ${interval}` : interval],
  };
}

/** Along the spread's last dimension, as a chart of the given type or of the one that suits. */
export function drawMetric(
  spread: Spread,
  metric: Pick<Metric, 'id' | 'quantity' | 'hue'>,
  read: Read = (panel) => panel.mean(metric.id),
  type?: ChartType,
): Drawn {
  return drawReadings(spread.dimensions, readingsOf(spread, read), metric, (grid) => plotAlong(grid, type));
}

/** Metrics that are parts of one whole. */
export function drawParts(
  { dimensions, entries }: Spread,
  parts: readonly (Part & { readonly id: string })[],
): Drawn {
  const stacks = entries.map(({ at, panel }) => ({
    at,
    shares: parts.map(({ id }) => panel.mean(idIn(panel.cells[0]?.metrics ?? {}, id))),
    mark: markOf(panel.cells),
    cell: JSON.stringify(panel.cells[0]?.axes),
  }));
  const interval = widestInterval(
    stacks.flatMap(({ shares }) => shares),
    'share',
  );
  return { plot: stackedBars(dimensions, parts, stacks), notes: [interval] };
}

export interface OutcomePart extends Part {
  readonly id: string;
}

const drawnParts = ([a, b]: Names): OutcomePart[] => [
  { id: 'escapeA', label: `${a} escapes`, colour: '#9ecae9', pale: true },
  { id: 'stalemate', label: 'Stalemate', colour: '#c9cdd3', pale: true },
  { id: 'timeout', label: 'Timeout', colour: '#f0e442', pale: true },
  { id: 'mutual', label: 'Both beaten', colour: '#3d434c' },
  { id: 'escapeB', label: `${b} escapes`, colour: '#f5c396', pale: true },
];

export function outcomeParts([a, b]: Names): (OutcomePart & { readonly id: Outcome })[] {
  return [
    { id: 'winA', label: `${a} wins`, colour: COLOURS.a },
    { id: 'draw', label: 'Draw', colour: COLOURS.draw, pale: true },
    { id: 'winB', label: `${b} wins`, colour: COLOURS.b },
  ];
}

/** Wins at the two ends, and between them each kind of draw that occurs, since they mean different things. */
export function endingParts(names: Names, cells: readonly CellResult[]): OutcomePart[] {
  const draws = drawnParts(names).filter(({ id }) => cells.some(({ endings }) => endings[id]?.value));
  return outcomeParts(names).flatMap((part) => (part.id === 'draw' ? draws : [part]));
}

/** The share of duels that ended so in each round, with each cell weighted equally. */
export function pooledRounds(cells: readonly CellResult[], outcome: Outcome): number[] {
  const pooled: number[] = [];
  for (const { rounds } of cells) {
    rounds[outcome].forEach((share, round) => {
      pooled[round] = (pooled[round] ?? 0) + share / cells.length;
    });
  }
  return pooled;
}

const MOST_STACKS = 40;

/** A bar for each cell, or if those are too many, for each value of one axis. */
function stackedAxes({ cells, axes }: Panel): readonly Axis[] {
  return cells.length <= MOST_STACKS
    ? axes
    : axes.filter(({ labels }) => labels.length <= MOST_STACKS).slice(0, 1);
}

/** Metrics that are parts of one whole. */
export function stackedChart(
  panel: Panel,
  title: string,
  parts: readonly (Part & { readonly id: string })[],
): Chart {
  const axes = stackedAxes(panel);
  const { plot, notes } = drawParts(spreadOf(panel, axes), parts);
  return chartOf(panel, title, plot, [averagedNote([panel], axes), ...notes]);
}
