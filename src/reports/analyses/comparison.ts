import { realShifts } from '../../analysis/compare.js';
import { counted } from '../../engine/words.js';
import type { Estimate } from '../../sim/intervals.js';
import type { CellResult, Results } from '../../sim/results.js';
import { plotOf } from '../charts/choose.js';
import type { Chart, Finding, Report, ReportPart, Section, Table } from '../document.js';
import { aside, charts, findings, text } from '../document.js';
import type { Metric } from '../metrics.js';
import { titleOf } from '../metrics.js';
import { change, figure, measuredChange, widestInterval } from '../numbers.js';
import type { Panel } from '../panel.js';
import { markOf, rulebookName } from '../panel.js';
import { panelsOf } from '../panels.js';
import { changeBlocks, rulebookBlocks, rulesSection } from '../rules-in-force.js';
import { chartOf, sampleOf } from '../source.js';
import { viewsOf } from '../study/figures.js';
import { deadlinesOf, shownMetrics } from '../study/metric-choice.js';
import { MOST_PANELS, messagesOf } from '../study/report.js';
import { averaged } from '../study/stacked.js';
import { capital, lower } from '../words.js';

interface Shift {
  readonly panel: Panel;
  readonly cell: CellResult;
  readonly metric: Metric;
  readonly estimate: Estimate;
}

const POINTS = 'Changes in a share are in percentage points';

function sharesOf(panel: Panel): string[] {
  return [
    ...deadlinesOf(panel)
      .slice(-1)
      .map((round) => `winA@${round}`),
    'winA',
    'winB',
    'draw',
  ];
}

/** A change in one metric over a panel's axes, on a scale that runs both ways from 0. */
export function changeCharts(whole: Panel, id: string, against: string): Chart[] {
  const metric = whole.metric(id);
  return whole.byUnit(metric).flatMap(([unit, panel]) => {
    if (panel.mean(id) === null) return [];
    return viewsOf(panel).flatMap((axes) => {
      const grid = panel.grid(metric, axes);
      const points = grid.points.map((point) => ({
        ...point,
        label: change(point.estimate, metric.quantity) + (point.label.endsWith('*') ? '*' : ''),
        detail: measuredChange(point.estimate, metric.quantity),
      }));
      const plot = plotOf({ ...grid, points, hue: 'change' });
      const notes = [
        `The change under ${against}${metric.quantity === 'share' ? ', in percentage points' : ''}: blue is more and orange less.`,
        averaged(panel, axes),
        widestInterval(
          points.map(({ estimate }) => estimate),
          metric.quantity,
        ).replace('95%', 'Paired 95%'),
      ];
      return plot
        ? [
            chartOf(
              panel,
              `Change: ${lower(titleOf(metric, unit))}${axes === panel.axes ? '' : `, by ${axes[0]?.label}`}`,
              plot,
              notes,
            ),
          ]
        : [];
    });
  });
}

const whereOf = ({ panel, cell }: Shift): string =>
  [panel.heading.title, panel.nameOf(cell)].filter(Boolean).join(': ');

function beforeAndAfter({ cell, metric, estimate }: Shift): [string, string] {
  const before = cell.before?.[metric.id];
  const move = (bound: number): number => bound + estimate.value;
  const after = before && {
    value: Math.max(0, move(before.value)),
    low: move(before.low),
    high: move(before.high),
  };
  return [figure(before, metric.quantity), figure(after, metric.quantity)];
}

function shiftsTable(shifts: readonly Shift[], most: number): Table {
  return {
    kind: 'table',
    title: 'The largest real shifts',
    keys: 2,
    columns: ['Where', 'What', 'Change', 'Before', 'After'],
    rows: shifts
      .slice(0, most)
      .map((shift) => [
        whereOf(shift) + markOf([shift.cell]),
        capital(shift.metric.label),
        measuredChange(shift.estimate, shift.metric.quantity),
        ...beforeAndAfter(shift),
      ]),
    note: `${POINTS}, and ± gives paired 95% intervals.${shifts.length > most ? ` These are ${most} of ${shifts.length}.` : ''}`,
  };
}

/** What moved, with the largest real shifts first. */
export function shiftBlocks(results: Results, most: number): ReportPart[] {
  const all = panelsOf(results).flatMap((panel) =>
    [...sharesOf(panel), 'rounds'].flatMap((id) => {
      const metric = panel.metric(id);
      return panel.cells.flatMap((cell) =>
        cell.metrics[id] ? [{ panel, cell, metric, estimate: cell.metrics[id] }] : [],
      );
    }),
  );
  const real = realShifts(all, ({ estimate }) => estimate);
  const [shares, lengths] = [
    real.filter(({ metric }) => metric.quantity === 'share'),
    real.filter(({ metric }) => metric.quantity !== 'share'),
  ];
  const untouched = results.cells.filter(({ metrics }) =>
    Object.values(metrics).every((each) => !each || (each.low === 0 && each.high === 0)),
  ).length;
  const moved = new Set(real.map(({ cell }) => cell)).size;
  const told = (shift: Shift): Finding => {
    const [before, after] = beforeAndAfter(shift);
    const where = whereOf(shift);
    return {
      claim: `${capital(shift.metric.noun)} ${shift.estimate.value > 0 ? 'rises' : 'falls'} from ${before} to ${after}${where && ` (${where})`}.`,
      evidence: `That is the largest shift in ${shift.metric.quantity === 'share' ? 'an outcome' : 'length'}: ${measuredChange(shift.estimate, shift.metric.quantity)}${shift.metric.quantity === 'share' ? ' percentage points' : ' rounds'}.`,
    };
  };
  const overall = {
    claim:
      untouched === results.cells.length
        ? 'Nothing changes.'
        : moved === 0
          ? 'No shift in outcomes or length is more than noise.'
          : `${moved} of ${counted(results.cells.length, 'cell')} ${moved === 1 ? 'moves' : 'move'} by more than noise.`,
    evidence: [
      moved > 0 && `That allows for the ${counted(all.length, 'figure')} looked at.`,
      untouched > 0 &&
        `${counted(untouched, 'cell')} ${untouched === 1 ? 'differs' : 'differ'} by exactly 0.`,
    ]
      .filter(Boolean)
      .join(' '),
  };
  return [
    ...findings([overall, ...[shares[0], lengths[0]].flatMap((shift) => (shift ? [told(shift)] : []))]),
    ...(real.length > 0 ? [shiftsTable([...shares, ...lengths], most)] : []),
  ];
}

export function changeSections(results: Results): Section[] {
  const against = results.other ? rulebookName(results.other.rulebook) : '';
  return panelsOf(results)
    .slice(0, MOST_PANELS)
    .map((panel) => {
      const ids =
        shownMetrics(panel) ??
        [...sharesOf(panel), 'rounds', 'damagePerAttackA'].filter((id) => id === 'winA' || panel.has(id));
      return {
        heading: panel.heading.title ?? 'The changes, cell by cell',
        blocks: charts(ids.flatMap((id) => changeCharts(panel, id, against))),
      };
    });
}

/** `brief` is for a terminal. */
export function comparisonReport(results: Results, brief = false): Report {
  const { other, rulebooks, cells, name } = results;
  const names = [...new Set(rulebooks.map(rulebookName))].join(' and ');
  const changes = changeBlocks(other?.changes ?? [], 'What differs in the rules', brief ? 40 : undefined);
  const same = other?.rulebook.ruleset.id === rulebooks[0]?.ruleset.id;
  const rules = rulesSection(results);
  const found = [
    ...shiftBlocks(results, brief ? 12 : 40),
    ...(changes.length > 0 ? changes : [same ? text('No rule differs.') : aside(UNLIKE)]),
  ];
  return {
    title: `From ${names} to ${other ? rulebookName(other.rulebook) : ''}`,
    lead: [
      name ?? '',
      `${counted(cells.length, 'cell')} under both, on the same dice: ${sampleOf(cells)}.`,
    ].filter(Boolean),
    sections: brief
      ? [{ heading: '', blocks: found }]
      : [
          { heading: 'What was found', blocks: [...found, ...messagesOf(results)] },
          ...changeSections(results),
          {
            ...rules,
            blocks: [
              ...(other && !same ? rulebookBlocks(other.rulebook, []).slice(0, 3) : []),
              ...rules.blocks,
              text(PAIRED),
            ],
          },
        ],
  };
}

const UNLIKE =
  'The two are different rulesets, so their dice mean different things, and pairing gains little.';
const PAIRED =
  'Differences are paired, with Tango’s score interval for shares. A shift is real if it stands out under Holm’s method among all that were looked at.';
