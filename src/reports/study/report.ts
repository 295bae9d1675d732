import { counted } from '../../engine/words.js';
import type { Results } from '../../sim/results.js';
import type { Finding, Report, ReportPart, Section } from '../document.js';
import { aside, charts, findings, subheading, text, warning } from '../document.js';
import { editionCharts } from '../editions/charts.js';
import { editionsOf } from '../editions/editions.js';
import { caveatsOf, editionFindings, glanceTable } from '../editions/findings.js';
import type { Panel } from '../panel.js';
import { rulebookName } from '../panel.js';
import { panelsOf } from '../panels.js';
import { rulesSection } from '../rules-in-force.js';
import { sampleOf } from '../source.js';
import { allOf } from '../words.js';
import { chartsOf, isSummarised } from './figures.js';
import { findingsOf } from './findings.js';
import { INTERVAL_NOTE, tableOf } from './table.js';
import { tacticsSections } from './tactics.js';

export const MOST_PANELS = 12;
const LEADING_FINDINGS = 3;
const ROWS_ON_A_PAGE = 400;
const ROWS_IN_A_TERMINAL = 40;

/** The title and the lines under it, for any report on these results. */
export function headOf(results: Results, fallback = 'Psionic duels'): Pick<Report, 'title' | 'lead'> {
  const rules = allOf([...new Set(results.rulebooks.map(rulebookName))]);
  const facts = `${rules}: ${counted(results.cells.length, 'cell')}, ${sampleOf(results.cells)}.`;
  return { title: results.name ?? fallback, lead: [results.description ?? '', facts].filter(Boolean) };
}

export function messagesOf({ warnings, notes }: Results): ReportPart[] {
  return [...warnings.map(warning), ...notes.map(aside)];
}

function shownPanels(results: Results): { panels: Panel[]; leftOut: ReportPart[] } {
  const all = panelsOf(results);
  const hidden = `Only the first ${MOST_PANELS} of ${all.length} cases are shown; results.csv has them all.`;
  return { panels: all.slice(0, MOST_PANELS), leftOut: all.length > MOST_PANELS ? [warning(hidden)] : [] };
}

/** What `run` and `report` write. */
export function studyReport(results: Results): Report {
  const { panels, leftOut } = shownPanels(results);
  // With several cases, each gives its first findings here and the rest in its own section.
  const editions = editionsOf(panels);
  const leading = editions ? 0 : panels.length > 1 ? LEADING_FINDINGS : Number.POSITIVE_INFINITY;
  const all = panels.map((panel) => ({ panel, found: findingsOf(panel) }));
  const found = editions
    ? [glanceTable(editions), ...findings(editionFindings(editions)), ...caveatsOf(editions)]
    : all.flatMap(({ panel, found }) => [
        ...(panel.heading.title === undefined ? [] : [subheading(panel.heading.title)]),
        ...findings(found.slice(0, leading)),
      ]);
  const sampled = results.cells.some(({ engine }) => engine !== 'exact');
  return {
    ...headOf(results),
    sections: [
      {
        heading: 'What was found',
        blocks: [...found, ...(sampled ? [aside(INTERVAL_NOTE)] : []), ...leftOut, ...messagesOf(results)],
      },
      ...tacticsSections(panels),
      ...(editions ? [{ heading: 'Side by side', blocks: charts(editionCharts(editions)) }] : []),
      ...all.map(({ panel, found }) => panelSection(panel, found.slice(leading))),
      rulesSection(results),
    ],
  };
}

function panelSection(panel: Panel, found: readonly Finding[]): Section {
  const { title = 'Results', description } = panel.heading;
  const summary = `${counted(panel.cells.length, 'cell')} are too many to draw, so the charts summarise them; results.csv has every cell.`;
  return {
    heading: title,
    blocks: [
      ...(description === undefined ? [] : [text(description)]),
      ...findings(found),
      ...(isSummarised(panel) ? [warning(summary)] : []),
      ...charts(chartsOf(panel)),
      { ...tableOf(panel, ROWS_ON_A_PAGE), title: 'The figures', folded: panel.cells.length > 8 },
    ],
  };
}

/** What `run` prints. */
export function studySummary(results: Results): Report {
  const { panels, leftOut } = shownPanels(results);
  const editions = editionsOf(panels);
  if (editions) {
    const blocks = [
      glanceTable(editions),
      ...findings(editionFindings(editions)),
      ...caveatsOf(editions),
      ...leftOut,
    ];
    return { ...headOf(results), sections: [{ heading: '', blocks }] };
  }
  const sections = panels.map((panel) => ({
    heading: panel.heading.title ?? '',
    blocks: [tableOf(panel, ROWS_IN_A_TERMINAL), ...findings(findingsOf(panel).slice(0, LEADING_FINDINGS))],
  }));
  return {
    ...headOf(results),
    sections: [...sections, ...tacticsSections(panels, true), { heading: '', blocks: leftOut }],
  };
}
