import { counted } from '../../engine/words.js';
import type { Table } from '../document.js';
import { unitOf } from '../metrics.js';
import { measured } from '../numbers.js';
import type { Panel } from '../panel.js';
import { markOf, UNATTESTED_NOTE } from '../panel.js';
import { capital } from '../words.js';
import { leadingMetrics, shownMetrics } from './metric-choice.js';

export const INTERVAL_NOTE = '±, < and > give 95% intervals.';

/** A row for each cell, up to `most`. */
export function tableOf(panel: Panel, most: number): Table {
  const leading = shownMetrics(panel) ?? leadingMetrics(panel);
  const outcomes = [
    ...leading.filter((id) => id.startsWith('winA')),
    'winA',
    'draw',
    ...(panel.has('winB') ? ['winB'] : []),
    'rounds',
  ];
  const ids = [...new Set(panel.heading.show ? [...leading, ...outcomes] : [...outcomes, ...leading])];
  const metrics = ids.map((id) => panel.metric(id));
  const dealt = metrics.filter(({ dealer }) => dealer !== undefined);
  const units = new Set(dealt.flatMap((metric) => panel.cells.map((cell) => unitOf(metric, cell))));
  const cells = panel.cells.slice(0, most);
  const notes = [
    panel.cells.some(({ engine }) => engine !== 'exact') && INTERVAL_NOTE,
    units.size === 1 && `Damage is in ${[...units][0] ?? 'several units, added up'}.`,
    markOf(cells) && UNATTESTED_NOTE,
    cells.length < panel.cells.length &&
      `These are the first ${most} of ${counted(panel.cells.length, 'cell')}; results.csv has them all.`,
  ];
  return {
    kind: 'table',
    keys: panel.axes.length,
    columns: [...panel.axes, ...metrics].map(({ label }) => capital(label)),
    rows: cells.map((cell) => [
      ...panel.axes.map((axis) => axis.labels[axis.positionOf(cell)] ?? ''),
      ...metrics.map((metric, column) => {
        const estimate = cell.metrics[metric.id];
        const unit = units.size > 1 && estimate ? unitOf(metric, cell) : undefined;
        return (
          measured(estimate, metric.quantity) +
          (unit ? ` ${unit}` : '') +
          (column === 0 ? markOf([cell]) : '')
        );
      }),
    ]),
    note: notes.filter(Boolean).join(' ') || undefined,
  };
}
