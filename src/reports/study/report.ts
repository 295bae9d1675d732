import { counted } from '../../engine/words.js';
import type { Results } from '../../sim/results.js';
import type { Chart, Finding, Report, ReportPart, Section, Table } from '../document.js';
import { aside, charts, findings, fullTitle, text, warning } from '../document.js';
import { editionCharts } from '../editions/charts.js';
import type { Editions } from '../editions/editions.js';
import { editionsOf, splitEditions } from '../editions/editions.js';
import { editionFindings } from '../editions/findings.js';
import { caveatsOf, edgeTables, glanceTable } from '../editions/glance.js';
import type { Panel } from '../panel.js';
import { rulebookName } from '../panel.js';
import { panelsOf } from '../panels.js';
import { rulesSection } from '../rules-in-force.js';
import { sampleOf } from '../source.js';
import { allOf, headed } from '../words.js';
import { chartsOf, isSummarised } from './figures.js';
import { findingsOf } from './findings.js';
import { requestedCharts } from './requested.js';
import { shortTable, tableOf } from './table.js';
import { tacticsSections } from './tactics.js';

export const MOST_PANELS = 12;
export const LEADING_FINDINGS = 5;
/** Unless there are more cases, since their later findings are seldom the answer. */
const USUALLY_LEADING = 4;
const ROWS_ON_A_PAGE = 400;

/** The title and the lines under it, for any report on these results. */
export function headOf(results: Results, fallback = 'Psionic duels'): Pick<Report, 'title' | 'lead'> {
  const rules = allOf([...new Set(results.rulebooks.map(rulebookName))]);
  const facts = `${rules}: ${counted(results.cells.length, 'match-up')}, ${sampleOf(results.cells)}.`;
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

/** A finding that stands outside its case's section says which case it is of. */
function ofCase({ heading: { title } }: Panel, finding: Finding): Finding {
  return { ...finding, claim: headed(title, finding.claim) };
}

interface Findings {
  /** The answer, which a report opens with. */
  readonly leading: readonly Finding[];
  readonly ofEditions: readonly Finding[];
  /** By panel, those that the answer has no room for. */
  readonly rest: readonly (readonly Finding[])[];
}

/** Each list gives its first finding before any gives its second. */
const inTurns = (lists: readonly (readonly Finding[])[]): Finding[] =>
  lists
    .flatMap((found) => found.map((finding, turn) => ({ finding, turn })))
    .sort((left, right) => left.turn - right.turn)
    .map(({ finding }) => finding);

function editionTables(editions: Editions): Table[] {
  return splitEditions(editions).flatMap((split) =>
    [glanceTable(split.editions), ...edgeTables(split.editions)].map((table) => ({
      ...table,
      title: headed(split.name, table.title ?? ''),
    })),
  );
}

function sortFindings(panels: readonly Panel[], editions: Editions | undefined): Findings {
  const all = panels.map(findingsOf);
  const splits = editions ? splitEditions(editions) : [];
  const compared = inTurns(
    splits.map((split) =>
      editionFindings(split.editions).map((each) => ({ ...each, claim: headed(split.name, each.claim) })),
    ),
  );
  // If every axis gives a side an edge, the comparison of editions already covers what the axes do.
  const isTold =
    compared.length > 1 &&
    splits.every((split) => split.editions.all.every(({ even }) => even.axes.length === 0));
  const room = isTold
    ? 0
    : Math.max(
        0,
        (panels.length > USUALLY_LEADING || editions ? LEADING_FINDINGS : USUALLY_LEADING) - compared.length,
      );
  const taken = new Set(inTurns(all).slice(0, room));
  const ofCases = panels.flatMap((panel, index) =>
    (all[index] ?? []).filter((finding) => taken.has(finding)).map((finding) => ofCase(panel, finding)),
  );
  return {
    leading: [...ofCases, ...compared.slice(0, LEADING_FINDINGS)],
    ofEditions: compared.slice(LEADING_FINDINGS),
    rest: all.map((found) => found.filter((finding) => !taken.has(finding))),
  };
}

function chartsAskedFor(results: Results): { asked: Chart[]; undrawn: ReportPart[] } {
  const { charts: requests = [] } = results;
  const panels = requests.length > 0 ? panelsOf(results) : [];
  const drawn = requests.map((request) => requestedCharts(panels, request));
  const undrawn = requests.flatMap(({ metric }, index) =>
    drawn[index]?.length
      ? []
      : warning(`Chart ${index + 1} is not drawn, since none of its match-ups has a figure for ${metric}.`),
  );
  return { asked: drawn.flat().map(outsideItsCase), undrawn };
}

/** What `run` and `report` write. */
export function studyReport(results: Results): Report {
  const { panels, leftOut } = shownPanels(results);
  const editions = editionsOf(panels);
  const { leading, ofEditions, rest } = sortFindings(panels, editions);
  const { asked, undrawn } = chartsAskedFor(results);
  const isAutomatic = asked.length === 0;
  const sideBySide = editions && isAutomatic ? editionCharts(editions) : [];
  const own = panels.map((panel) => (isAutomatic ? chartsOf(panel) : []));
  const [first] = [...asked, ...sideBySide, ...own.flat()];
  const others = (drawn: readonly Chart[]): ReportPart[] => charts(drawn.filter((chart) => chart !== first));
  const sections = [
    {
      heading: 'What was found',
      blocks: [
        ...findings(leading),
        ...charts(first ? [outsideItsCase(first)] : []),
        ...leftOut,
        ...undrawn,
        ...results.warnings.map(warning),
      ],
    },
    ...tacticsSections(panels),
    { heading: 'More charts', blocks: others(asked) },
    {
      heading: 'Side by side',
      blocks: editions
        ? [...findings(ofEditions), ...editionTables(editions), ...others(sideBySide), ...caveatsOf(editions)]
        : [],
    },
    ...panels.map((panel, index) => panelSection(panel, rest[index] ?? [], others(own[index] ?? []))),
  ];
  const rules = rulesSection(results);
  return {
    ...headOf(results),
    sections: [
      ...sections.filter(({ blocks }) => blocks.length > 0),
      { ...rules, blocks: [...results.notes.map(aside), ...rules.blocks] },
    ],
  };
}

export const outsideItsCase = (chart: Chart): Chart => ({
  ...chart,
  title: fullTitle(chart),
  part: undefined,
});

function panelSection(panel: Panel, found: readonly Finding[], drawn: readonly ReportPart[]): Section {
  const { title = 'Results', description } = panel.heading;
  const summary = `${counted(panel.cells.length, 'match-up')} are too many to draw, so the charts summarise them; results.csv has them all.`;
  return {
    heading: title,
    blocks: [
      ...(description === undefined ? [] : [text(description)]),
      ...findings(found),
      ...(drawn.length > 0 && isSummarised(panel) ? [warning(summary)] : []),
      ...drawn,
      { ...tableOf(panel, ROWS_ON_A_PAGE), title: 'The figures', folded: panel.cells.length > 8 },
    ],
  };
}

/** What `run` prints: the answer, and a table if there is a short one. */
export function studySummary(results: Results): Report {
  const { panels, leftOut } = shownPanels(results);
  const editions = editionsOf(panels);
  const [only, another] = panels;
  const table = editions
    ? editionTables(editions).at(editions.axes.length === 1 ? -1 : 0)
    : only && !another
      ? shortTable(only)
      : undefined;
  const blocks = [...findings(sortFindings(panels, editions).leading), ...(table ? [table] : []), ...leftOut];
  return { ...headOf(results), sections: [{ heading: '', blocks }, ...tacticsSections(panels, true)] };
}
