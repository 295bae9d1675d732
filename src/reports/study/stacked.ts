import type { Part } from '../charts/stacks.js';
import type { Chart } from '../document.js';
import type { Axis, Panel } from '../panel.js';
import { chartOf } from '../source.js';
import { capital } from '../words.js';
import { drawParts, spreadOf } from './spread.js';

const MOST_STACKS = 40;

export const averaged = (panel: Panel, axes: readonly Axis[]): string =>
  panel.averagedOver(...axes).replace(/^, (.*)/s, (_, words: string) => `${capital(words)}.`);

/** A bar for each cell, or if those are too many, for each value of one axis. */
export function stackedAxes({ cells, axes }: Panel): readonly Axis[] {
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
  return chartOf(panel, title, plot, [averaged(panel, axes), ...notes]);
}
