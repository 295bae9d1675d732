import { groupBy } from '../../experiment/lists.js';
import type { CellResult } from '../../sim/results.js';
import type { Part } from '../charts/stacks.js';
import { stackedBars } from '../charts/stacks.js';
import type { Chart } from '../document.js';
import { widestInterval } from '../numbers.js';
import type { Axis, Panel } from '../panel.js';
import { markOf } from '../panel.js';
import { chartOf } from '../source.js';
import { capital } from '../words.js';

const MOST_STACKS = 40;

export const averaged = (panel: Panel, axes: readonly Axis[]): string =>
  panel.averagedOver(...axes).replace(/^, (.*)/s, (_, words: string) => `${capital(words)}.`);

/** Metrics that are parts of one whole: a bar for each cell, or if those are too many, for each value of one axis. */
export function stackedChart(
  panel: Panel,
  title: string,
  parts: readonly (Part & { readonly id: string })[],
): Chart {
  const axes =
    panel.cells.length <= MOST_STACKS
      ? panel.axes
      : panel.axes.filter(({ labels }) => labels.length <= MOST_STACKS).slice(0, 1);
  const groups = groupBy(panel.cells, (cell) => axes.map((axis) => axis.positionOf(cell)).join());
  const stacks = [...groups.values()].map((cells) => ({
    at: axes.map((axis) => axis.positionOf(cells[0] as CellResult)),
    shares: parts.map(({ id }) => panel.mean(id, cells)),
    mark: markOf(cells),
  }));
  const notes = [
    averaged(panel, axes),
    widestInterval(
      stacks.flatMap(({ shares }) => shares),
      'share',
    ),
  ];
  return chartOf(panel, title, stackedBars(axes, parts, stacks), notes);
}
