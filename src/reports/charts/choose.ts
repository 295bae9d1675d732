import type { ChartType } from '../../experiment/plan/charts.js';
import { bars, groupedBars } from './bars.js';
import { heatMap } from './heat.js';
import type { Dimension, Grid, Plot } from './layout.js';
import { lines } from './lines.js';
import { SERIES } from './theme.js';

const MOST_ROWS = 40;
const MOST_FACETS = 12;
const MOST_ON_A_LINE = 500;
/** Past this many columns a heat map has no room for its labels, and lines read better. */
const MOST_LABELLED = 8;

const sizeOf = (dimensions: readonly Dimension[]): number =>
  dimensions.reduce((size, { labels }) => size * labels.length, 1);

interface Arrangement {
  readonly draw: (grid: Grid) => Plot;
  /** The dimensions in the order that `draw` takes them: facets first, and what runs across last. */
  readonly order: readonly Dimension[];
}

function arrange(dimensions: readonly Dimension[]): Arrangement | undefined {
  const bySize = dimensions.toSorted((left, right) => left.labels.length - right.labels.length);
  const longest = bySize.at(-1);
  const onALine = (least: number): boolean =>
    longest?.numbers !== undefined &&
    longest.labels.length >= least &&
    longest.labels.length <= MOST_ON_A_LINE;
  if (dimensions.length < 2) {
    if (onALine(3)) return { draw: lines, order: dimensions };
    return sizeOf(dimensions) <= MOST_ROWS ? { draw: bars, order: dimensions } : undefined;
  }
  // Modes against modes is the map that players know, so other axes become the facets where they can.
  const modes = dimensions.filter(({ standalone }) => standalone);
  const mapped = modes.length === 2 && !onALine(MOST_LABELLED + 1) ? modes : bySize.slice(-2);
  const facets = dimensions.filter((each) => !mapped.includes(each));
  if (sizeOf(facets) > MOST_FACETS) return undefined;
  if (onALine(MOST_LABELLED + 1) && sizeOf(mapped.slice(0, 1)) <= SERIES.length)
    return { draw: lines, order: [...facets, ...mapped] };
  if (mapped.some(({ labels }) => labels.length > MOST_ROWS)) return undefined;
  const inOrder = dimensions.filter((each) => mapped.includes(each));
  return {
    draw: heatMap,
    order: [...facets, ...(sizeOf(inOrder.slice(1)) > MOST_LABELLED ? mapped.toReversed() : inOrder)],
  };
}

export function isDrawable(dimensions: readonly Dimension[]): boolean {
  return arrange(dimensions) !== undefined;
}

function drawArranged(grid: Grid, { draw, order }: Arrangement): Plot {
  const from = order.map((dimension) => grid.dimensions.indexOf(dimension));
  const points = grid.points.map((point) => ({ ...point, at: from.map((index) => point.at[index] ?? 0) }));
  return draw({ ...grid, dimensions: order, points });
}

/** For dimensions that are drawable, in any order: bars or a line for one, a heat map for two, facets for more. */
export function plotOf(grid: Grid): Plot {
  return drawArranged(grid, arrange(grid.dimensions) as Arrangement);
}

const MOST_IN_A_GROUP = 3;

function typeFor(dimensions: readonly Dimension[]): ChartType {
  const [across, series] = dimensions.toReversed();
  const lineCount = series?.labels.length ?? 1;
  if ((across?.numbers?.length ?? 0) > 2 && lineCount <= SERIES.length) return 'lines';
  return lineCount <= MOST_IN_A_GROUP ? 'bars' : 'heat-map';
}

/** For one or two dimensions, of which the last is what the chart runs along. */
export function plotAlong(grid: Grid, type = typeFor(grid.dimensions)): Plot {
  const { dimensions } = grid;
  const [first = 0, second] = dimensions.map(({ labels }) => labels.length);
  if (type === 'lines' && dimensions.at(-1)?.numbers) return lines(grid);
  if (second === undefined) return bars(grid);
  if (type !== 'heat-map') return first <= SERIES.length ? groupedBars(grid) : bars(grid);
  // A long list of names reads better down than across.
  const order = second > Math.max(first, MOST_LABELLED) ? dimensions.toReversed() : dimensions;
  return drawArranged(grid, { draw: heatMap, order });
}
