import { counted } from '../../engine/words.js';
import { groupBy } from '../../experiment/lists.js';
import type { CellResult } from '../../sim/results.js';
import { estimateOf } from '../claims/figures.js';
import type { Table } from '../document.js';
import type { Metric } from '../metrics.js';
import { titleOf } from '../metrics.js';
import { commonDecimals, measured } from '../numbers.js';
import type { Axis, Panel } from '../panel.js';
import { markOf, roughMarkOf, tableNotes } from '../panel.js';
import { capital } from '../words.js';
import { absenceNotes } from './absences.js';
import { leadingMetrics, shownMetrics } from './metric-choice.js';

const NO_FIGURE = '–';

interface Column {
  readonly metric: Metric;
  readonly unit: string | undefined;
  of(cell: CellResult): string;
}

/** A column for each unit, rounded as its chart is. */
function columnsOf(panel: Panel, id: string): Column[] {
  const metric = panel.metric(id);
  const parts = panel.byUnit(metric);
  if (parts.length === 0) return [{ metric, unit: undefined, of: () => NO_FIGURE }];
  return parts.map(([unit, { cells }]) => {
    const decimals = commonDecimals(
      cells.map((cell) => estimateOf(cell, id)),
      metric.quantity,
    );
    const own = new Set(cells);
    return {
      metric,
      unit,
      of: (cell) =>
        own.has(cell)
          ? measured(estimateOf(cell, id), metric.quantity, decimals) + roughMarkOf([cell], id)
          : NO_FIGURE,
    };
  });
}

/** A row for each cell, up to `most`. `brief` leaves out damage, unless the experiment asks to see it. */
export function tableOf(panel: Panel, most: number, brief = false): Table {
  const leading =
    shownMetrics(panel) ?? leadingMetrics(panel).filter((id) => !brief || !id.startsWith('damage'));
  // With many draws, the mean of all duels is mostly the time that they take to run out.
  const hasWins = panel.has('draw') && panel.mean('roundsToWin') !== null;
  const outcomes = [
    ...leading.filter((id) => id.startsWith('winA')),
    'winA',
    'draw',
    ...(panel.has('winB') ? ['winB'] : []),
    hasWins ? 'roundsToWin' : 'rounds',
  ];
  const ids = [...new Set(panel.heading.show ? [...leading, ...outcomes] : [...outcomes, ...leading])];
  const columns = ids.flatMap((id) => columnsOf(panel, id));
  const cells = panel.cells.slice(0, most);
  const rows = cells.map((cell) => {
    const figures = columns.map((column) => column.of(cell));
    const first = figures.findIndex((figure) => figure !== NO_FIGURE);
    return [
      ...panel.axes.map((axis) => axis.labels[axis.positionOf(cell)] ?? ''),
      ...figures.map((figure, index) => figure + (index === first ? markOf([cell]) : '')),
    ];
  });
  const [unit, another] = new Set(columns.flatMap((column) => column.unit ?? []));
  const headings = columns.map((column) => titleOf(column.metric, another && column.unit));
  const notes = [
    unit && !another && `Damage is in ${unit}.`,
    ...new Set(columns.flatMap(({ metric }) => absenceNotes(metric, cells))),
    ...tableNotes(cells, rows),
  ];
  const cut = `These are the first ${most} of ${counted(panel.cells.length, 'match-up')}; results.csv has them all.`;
  return {
    kind: 'table',
    keys: panel.axes.length,
    columns: [...panel.axes.map(({ label }) => capital(label)), ...headings],
    rows,
    note: [...notes, cells.length < panel.cells.length && cut].filter(Boolean).join(' ') || undefined,
  };
}

const MOST_ROWS = 12;
const MOST_ACROSS = 6;

/** For a terminal: the whole table if it is short, or else the leading metric across two axes, if that is. */
export function shortTable(panel: Panel): Table | undefined {
  if (panel.cells.length <= MOST_ROWS) return tableOf(panel, MOST_ROWS, true);
  const [id = 'winA'] = leadingMetrics(panel);
  const [column, another] = columnsOf(panel, id);
  const fitsAcross = (axis: Axis): boolean => axis.labels.length <= MOST_ACROSS;
  const across = panel.axes.findLast(fitsAcross);
  const [down, more] = panel.axes.filter((axis) => axis !== across);
  if (!column || another || !across || !down || more || down.labels.length > MOST_ROWS) return undefined;
  const rows = panel.along(down).map((cells, row) => {
    const byColumn = groupBy(cells, (cell) => across.positionOf(cell));
    const entries = across.labels.map((_, position) => {
      const [cell] = byColumn.get(position) ?? [];
      const figure = cell ? column.of(cell) : NO_FIGURE;
      return cell && figure !== NO_FIGURE ? figure + markOf([cell]) : figure;
    });
    return [down.labels[row] ?? '', ...entries];
  });
  return {
    kind: 'table',
    title: `${titleOf(column.metric, column.unit)}, by ${across.label}`,
    keys: 1,
    columns: [capital(down.label), ...across.labels],
    rows,
    note:
      [...absenceNotes(column.metric, panel.cells), ...tableNotes(panel.cells, rows)].join(' ') || undefined,
  };
}
