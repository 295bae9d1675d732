import type { Node } from '../input/node.js';
import { describeProblem, Problems } from '../input/problems.js';
import type { Cell } from './cells.js';
import type { ChartDraft, ChartRequest } from './charts.js';
import { chartRequestOf } from './charts.js';
import type { Context } from './context.js';
import type { Labels } from './labels.js';
import { readLabels } from './labels.js';
import { lackOf, metricsIn } from './metric-names.js';
import type { Outline } from './outline.js';
import { pathNamed } from './where.js';

/** What the experiment asks of its report. It changes no figure. */
export interface Presentation {
  readonly charts?: readonly ChartRequest[];
  readonly labels?: Labels;
}

/** `--set` can take away an axis or a value that a chart or a label names. That part is then left out, with a warning. */
export function presentationOf(
  drafts: readonly ChartDraft[],
  labelsNode: Node | undefined,
  cells: readonly Cell[],
  { overrides }: Outline,
  context: Context,
): Presentation {
  const isNarrowed = overrides.some(({ path }) => /^(vary|ruleset)\b/i.test(path) || pathNamed(cells, path));
  const problems = isNarrowed ? new Problems() : context.problems;
  const charts = drafts.flatMap((draft) => {
    const before = problems.count;
    const request = chartRequestOf(draft, cells, problems);
    return problems.count > before ? [] : [request];
  });
  const labels = labelsNode && readLabels(labelsNode, cells, { ...context, problems });
  if (isNarrowed)
    for (const problem of problems.list())
      context.warnings.add(`${describeProblem(problem)}. It is left out of this run.`);
  return { ...(charts.length > 0 && { charts }), ...(labels && { labels }) };
}

/** A warning for each metric under `show` that none of its cells has. Release 0.1.0 ran such a file, so it is no error. */
export function unshownWarnings(cells: readonly Cell[]): string[] {
  const found = new Set<string>();
  const lacking = new Map<string, Cell>();
  for (const cell of cells) {
    for (const metric of cell.settings.show ?? []) {
      if (found.has(metric) || metricsIn(cell, metric).length > 0) found.add(metric);
      else if (!lacking.has(metric)) lacking.set(metric, cell);
    }
  }
  return [...lacking]
    .filter(([metric]) => !found.has(metric))
    .map(([metric, { scenario }]) => {
      const problem = { place: scenario.placeOf('show'), field: 'show', message: lackOf([metric]) };
      return `${describeProblem(problem)}. The report leaves it out.`;
    });
}
