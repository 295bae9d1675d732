import { ODDS_METRICS } from '../../analysis/odds.js';
import { groupBy } from '../../experiment/lists.js';
import type { CellResult, Results } from '../../sim/results.js';
import { axisClaim } from '../claims/axis.js';
import type { Report, Section, Table } from '../document.js';
import { aside, charts, findings } from '../document.js';
import { commonDecimals, figure } from '../numbers.js';
import type { Panel } from '../panel.js';
import { markOf, UNATTESTED_NOTE } from '../panel.js';
import { scenarioPanels } from '../panels.js';
import { rulesSection } from '../rules-in-force.js';
import { axisFinding } from '../study/axis-findings.js';
import { metricCharts } from '../study/figures.js';
import { headOf, MOST_PANELS } from '../study/report.js';
import { capital } from '../words.js';

const TITLES: Readonly<Record<string, string>> = {
  hitRateA: 'Chance to hit',
  damagePerAttackA: 'Expected damage',
  damagePerPointA: 'Damage per point',
};
const MOST_ROWS = 200;

function matrixOf(panel: Panel, id: string): Table {
  const across = panel.axes.find(({ path }) => path === 'b.defense');
  const down = panel.axes.filter((axis) => axis !== across);
  const { quantity } = panel.metric(id);
  const rows = [...groupBy(panel.cells, (cell) => down.map((axis) => axis.positionOf(cell)).join()).values()];
  const units = groupBy(rows[0] ?? [], ({ a }) => a.damageUnit);
  const unit = [...units].map(([name, cells], index) =>
    index === 0 ? name : `${name} for ${cells.map(({ axes }) => axes['b.defense']).join(' and ')}`,
  );
  const decimals = new Map(
    panel.byUnit(panel.metric(id)).flatMap(([, { cells }]) => {
      const common = commonDecimals(
        cells.map(({ metrics }) => metrics[id]),
        quantity,
      );
      return cells.map((cell) => [cell, common] as const);
    }),
  );
  const notes = [
    quantity === 'amount' && `In ${unit.join(', and in ')}.`,
    panel.cells.some(({ metrics }) => metrics[id] === null) &&
      'A dash is an attack that cannot be made, or that costs nothing.',
    markOf(panel.cells) && UNATTESTED_NOTE,
    rows.length > MOST_ROWS && `These are the first ${MOST_ROWS} rows.`,
  ];
  return {
    kind: 'table',
    title: TITLES[id],
    keys: down.length,
    columns: [...down.map(({ label }) => label), ...(across?.labels ?? [''])].map(capital),
    rows: rows
      .slice(0, MOST_ROWS)
      .map((cells) => [
        ...down.map((axis) => axis.labels[axis.positionOf(cells[0] as CellResult)] ?? ''),
        ...cells.map(
          (cell) =>
            figure(cell.metrics[id], quantity, decimals.get(cell)) + (cell.metrics[id] ? markOf([cell]) : ''),
        ),
      ]),
    note: notes.filter(Boolean).join(' ') || undefined,
  };
}

function sectionOf(panel: Panel): Section {
  const found = ODDS_METRICS.flatMap((id) => {
    const metric = panel.metric(id);
    const [unit, part] = panel.byUnit(metric)[0] ?? [undefined, panel];
    const axis = part.axes.find(({ path }) => path === 'a.attack');
    const claim = axis && axisClaim({ panel: part, axis, id, unit });
    return claim ? [axisFinding(claim)] : [];
  });
  return {
    heading: panel.heading.title ?? 'One attack',
    blocks: [
      ...findings(found),
      ...charts(ODDS_METRICS.flatMap((id) => metricCharts(panel, id))),
      ...ODDS_METRICS.map((id) => matrixOf(panel, id)),
      aside('Each figure is exact, for one attack at the start of a duel on a target that is ready for it.'),
    ],
  };
}

export function oddsReport(results: Results): Report {
  const { lead } = headOf({ ...results, description: results.name });
  return {
    title: 'The odds of one attack',
    lead,
    sections: [...scenarioPanels(results).slice(0, MOST_PANELS).map(sectionOf), rulesSection(results)],
  };
}
