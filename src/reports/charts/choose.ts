import { bars } from './bars.js';
import { heatMap } from './heat.js';
import { lines } from './lines.js';
import type { Dimension, Grid, Plot } from './plot.js';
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

/** The chart that suits a grid's dimensions: bars or a line for one, a heat map for two, facets for more. */
export function plotOf(grid: Grid): Plot | undefined {
  const arrangement = arrange(grid.dimensions);
  if (arrangement === undefined) return undefined;
  const from = arrangement.order.map((dimension) => grid.dimensions.indexOf(dimension));
  return arrangement.draw({
    ...grid,
    dimensions: arrangement.order,
    points: grid.points.map((point) => ({ ...point, at: from.map((index) => point.at[index] ?? 0) })),
  });
}
