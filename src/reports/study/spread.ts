// A metric over one or two dimensions, where each point has a panel of its own: of one case, or of one edition.
import { groupBy } from '../../experiment/lists.js';
import type { ChartType } from '../../experiment/plan/charts.js';
import { idIn } from '../../experiment/plan/use-names.js';
import type { Estimate } from '../../sim/intervals.js';
import { bars, groupedBars } from '../charts/bars.js';
import { heatMap } from '../charts/heat.js';
import { lines } from '../charts/lines.js';
import type { Dimension, Grid, Plot } from '../charts/plot.js';
import type { Part } from '../charts/stacks.js';
import { stackedBars } from '../charts/stacks.js';
import { SERIES } from '../charts/theme.js';
import type { Metric } from '../metrics.js';
import { chartLabel, commonDecimals, measured, widestInterval } from '../numbers.js';
import type { Axis, Panel } from '../panel.js';
import { markOf } from '../panel.js';
import { ROUGH_NOTE, roughMarkOf } from '../rough.js';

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
  const groups = groupBy(panel.cells, (cell) => axes.map((axis) => axis.positionOf(cell)).join());
  const entries = [...groups].map(([at, cells]) => ({
    at: at.split(',').map(Number),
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

const MOST_IN_A_GROUP = 3;
const MOST_COLUMNS = 8;

function typeFor(dimensions: readonly Dimension[]): ChartType {
  const [across, series] = dimensions.toReversed();
  const lineCount = series?.labels.length ?? 1;
  if ((across?.numbers?.length ?? 0) > 2 && lineCount <= SERIES.length) return 'lines';
  return lineCount <= MOST_IN_A_GROUP ? 'bars' : 'heat-map';
}

export function drawMetric(
  given: Spread,
  { id, quantity, hue }: Pick<Metric, 'id' | 'quantity' | 'hue'>,
  read: (panel: Panel) => Estimate | null = (panel) => panel.mean(id),
  type = typeFor(given.dimensions),
): Drawn {
  const [first, second] = given.dimensions.map(({ labels }) => labels.length) as [number, number?];
  // A long list of names reads better down than across.
  const isTurned = type === 'heat-map' && second !== undefined && second > Math.max(first, MOST_COLUMNS);
  const { dimensions, entries } = isTurned ? swapped(given) : given;
  const estimates = entries.map(({ panel }) => read(panel));
  const decimals = commonDecimals(estimates, quantity);
  const points = entries.map(({ at, panel: { cells } }, index) => {
    const estimate = estimates[index] ?? null;
    const marks = estimate ? roughMarkOf(cells, id) + markOf(cells) : '';
    return {
      at,
      estimate,
      label: chartLabel(estimate, quantity, decimals) + marks,
      detail: measured(estimate, quantity, decimals),
    };
  });
  const grid: Grid = { dimensions, points, quantity, hue };
  const isGrouped = second !== undefined && first <= SERIES.length;
  const draw =
    type === 'lines' && dimensions.at(-1)?.numbers
      ? lines
      : type === 'heat-map' && second
        ? heatMap
        : isGrouped
          ? groupedBars
          : bars;
  const isRough = entries.some(({ panel }, index) => estimates[index] && roughMarkOf(panel.cells, id));
  return { plot: draw(grid), notes: [isRough ? ROUGH_NOTE : '', widestInterval(estimates, quantity)] };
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
  }));
  const interval = widestInterval(
    stacks.flatMap(({ shares }) => shares),
    'share',
  );
  return { plot: stackedBars(dimensions, parts, stacks), notes: [interval] };
}
