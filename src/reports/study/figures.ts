// Which charts a panel gets.

import { groupBy } from '../../experiment/lists.js';
import { meanOf } from '../../sim/intervals.js';
import type { CellResult } from '../../sim/results.js';
import { isDrawable, plotOf } from '../charts/choose.js';
import { roundsHistogram } from '../charts/histogram.js';
import { lines } from '../charts/lines.js';
import type { Chart } from '../document.js';
import { titleOf } from '../metrics.js';
import { figure, measured, widestInterval } from '../numbers.js';
import type { Axis, Panel } from '../panel.js';
import { markOf } from '../panel.js';
import { ROUGH_NOTE, roughMarkOf } from '../rough.js';
import { chartOf } from '../source.js';
import { deadlinesOf, leadingMetrics } from './metric-choice.js';
import { endingParts, outcomeParts, pooledRounds } from './outcomes.js';
import { averaged, stackedChart } from './stacked.js';
import { useCharts } from './uses.js';

const MOST_HISTOGRAMS = 8;
const MOST_SUMMARISED_AXES = 4;

export function chartsOf(panel: Panel): Chart[] {
  const metrics =
    panel.axes.length === 0 ? [] : leadingMetrics(panel).flatMap((id) => metricCharts(panel, id));
  return [
    ...metrics,
    ...useCharts(panel),
    ...outcomesChart(panel),
    ...standingChart(panel),
    roundsChart(panel),
    ...(panel.axes.length === 0 ? damageCharts(panel) : []),
  ];
}

/** Whether it has too many cells to draw each. */
export function isSummarised(panel: Panel): boolean {
  return !isDrawable(panel.axes);
}

/** The axes of each chart of a metric: all of them, or if that is too much to draw, each alone. */
export function viewsOf(panel: Panel): (readonly Axis[])[] {
  return isSummarised(panel) ? panel.axes.slice(0, MOST_SUMMARISED_AXES).map((axis) => [axis]) : [panel.axes];
}

export function metricCharts(whole: Panel, id: string): Chart[] {
  const metric = whole.metric(id);
  const ever = /^win[AB]$/.test(id) && deadlinesOf(whole).length > 0 ? ' in the end' : '';
  return whole.byUnit(metric).flatMap(([unit, panel]) => {
    if (panel.mean(id) === null) return [];
    const views = viewsOf(panel);
    return views.flatMap((axes) => {
      const grid = panel.grid(metric, axes);
      const plot = plotOf(grid);
      const by = views.length > 1 ? `, by ${axes[0]?.label}` : '';
      const notes = [
        averaged(panel, axes),
        roughMarkOf(panel.cells, id) && ROUGH_NOTE,
        widestInterval(
          grid.points.map(({ estimate }) => estimate),
          metric.quantity,
        ),
      ];
      if (plot === undefined) return [];
      const chart = chartOf(panel, titleOf(metric, unit) + ever + by, plot, notes);
      // A file needs the unit in its name only to tell it from another.
      return [panel === whole ? { ...chart, name: chart.name.replace(`, in ${unit}`, '') } : chart];
    });
  });
}

export function outcomesChart(panel: Panel): Chart[] {
  const title = 'Wins, draws and losses';
  const [first] = panel.axes;
  if (first?.numbers && panel.axes.length === 1 && panel.cells.length > 12)
    return isSummarised(panel) ? [] : [outcomeLines(panel, first, title)];
  return [stackedChart(panel, title, endingParts(panel.names, panel.cells))];
}

function outcomeLines(panel: Panel, axis: Axis, title: string): Chart {
  const parts = outcomeParts(panel.names);
  const points = parts.flatMap(({ id }, series) =>
    panel.grid(panel.metric(id)).points.map((point) => ({ ...point, at: [series, ...point.at] })),
  );
  const outcome = { label: 'outcome', labels: parts.map(({ label }) => label), standalone: true };
  const plot = lines(
    { dimensions: [outcome, axis], points, quantity: 'share', hue: 'a' },
    parts.map(({ colour }) => colour),
  );
  return chartOf(panel, title, plot, [
    widestInterval(
      points.map(({ estimate }) => estimate),
      'share',
    ),
  ]);
}

/** Each combatant against the first axis, where there are groups. */
function standingChart(whole: Panel): Chart[] {
  const panel = whole.only(whole.cells.filter(({ standing }) => standing !== undefined));
  const axes = panel.axes.slice(0, 1);
  const everyone = panel.cells.flatMap((cell) => (cell.standing ?? []).map((each) => ({ ...each, cell })));
  // Copies of one entry are drawn as one, since how many there are may be an axis.
  const byName = [
    ...groupBy(
      everyone,
      ({ side, name }) =>
        `${side.toUpperCase()}: ${panel.axes.length > 0 ? name.replace(/ ?\d+$/, '') : name}`,
    ),
  ];
  const points = byName.flatMap(([, own], row) =>
    [...groupBy(own, ({ cell }) => axes[0]?.positionOf(cell))].map(([column, group]) => {
      const estimate = meanOf(group.map(({ share }) => share));
      const label = figure(estimate, 'share') + markOf(group.map(({ cell }) => cell));
      return {
        at: column === undefined ? [row] : [row, column],
        estimate,
        label,
        detail: measured(estimate, 'share'),
      };
    }),
  );
  const who = {
    label: '',
    labels: byName.map(([name]) => name.replace(/^([AB]): \1/, '$1')),
    standalone: true,
  };
  const plot =
    points.length > 0 && plotOf({ dimensions: [who, ...axes], points, quantity: 'share', hue: 'amount' });
  const notes = [
    averaged(panel, axes),
    widestInterval(
      points.map(({ estimate }) => estimate),
      'share',
    ),
  ];
  return plot ? [chartOf(panel, 'How often each is left standing', plot, notes)] : [];
}

function roundsChart(panel: Panel): Chart {
  const axes = panel.axes.filter(({ labels }) => labels.length <= MOST_HISTOGRAMS).slice(0, 1);
  const parts = outcomeParts(panel.names);
  const groups = axes[0] ? panel.along(axes[0]) : [panel.cells];
  const shares = groups.map((cells) => parts.map(({ id }) => pooledRounds(cells, id)));
  const notes = ['Bars are shares of all duels.', averaged(panel, axes)];
  return chartOf(panel, 'How long duels last', roundsHistogram(axes, parts, shares), notes);
}

/** With no axis to draw along, the two sides stand in for one. */
function damageCharts(panel: Panel): Chart[] {
  const [cell] = panel.cells as [CellResult];
  const dealers = (['a', 'b'] as const).flatMap((key, side) => {
    const metric = panel.metric(`damagePerAttack${key.toUpperCase()}`);
    return cell.metrics[metric.id] && cell[key].damageUnit
      ? [{ metric, name: panel.names[side] ?? '', unit: cell[key].damageUnit }]
      : [];
  });
  return [...groupBy(dealers, ({ unit }) => unit)].flatMap(([unit, sides]) => {
    const points = sides.flatMap(({ metric }, row) =>
      panel.grid(metric).points.map((point) => ({ ...point, at: [row] })),
    );
    const dimensions = [{ label: '', labels: sides.map(({ name }) => name) }];
    const plot = plotOf({ dimensions, points, quantity: 'amount', hue: 'amount' });
    const interval = widestInterval(
      points.map(({ estimate }) => estimate),
      'amount',
    );
    return plot ? [chartOf(panel, `Damage per attack, in ${unit}`, plot, [interval])] : [];
  });
}
