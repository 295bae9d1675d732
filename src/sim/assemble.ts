import { A, B } from '../engine/endings.js';
import { grouped } from '../engine/names.js';
import { VERSION } from '../version.js';
import { mapPaced } from './pause.js';
import { axisLabel } from './plan/axes.js';
import type { Rulebook } from './plan/house-rules.js';
import type { Plan } from './plan/plan.js';
import { unattestedReads } from './plan/reads.js';
import { CellWarnings } from './plan/warnings.js';
import type { CellResult, Measures, Results, RulebookResult, ScenarioResult } from './results.js';
import { RESULTS_FORMAT } from './results.js';

/** What an engine found of one cell. */
export interface Played extends Pick<CellResult, 'engine' | 'duels'> {
  readonly measures: Measures;
  readonly imprecise: boolean;
}

const TIMEOUTS_WORTH_A_WARNING = 0.01;

export async function resultsOf(
  plan: Plan,
  played: readonly Played[],
  signal?: AbortSignal,
): Promise<Results> {
  const warnings = new CellWarnings();
  const positions = new Map(plan.scenarios.map((scenario, index) => [scenario, index]));
  const cells = await mapPaced(plan.cells, signal, (cell, index): CellResult => {
    const { engine, duels, measures, imprecise } = played[index] as Played;
    const { seed, maxRounds, distance, surprise, precision } = cell.settings;
    if (imprecise)
      warnings.add(`The precision of ±${precision} was not reached in ${grouped(duels)} duels`, cell.axes);
    const limitChosen = 'maxRounds' in cell.scenario.values || 'maxRounds' in cell.axes;
    if (!limitChosen && (measures.metrics.timeout?.value ?? 0) > TIMEOUTS_WORTH_A_WARNING) {
      warnings.add(
        `More than 1% of duels were cut off at ${maxRounds} rounds; set maxRounds to let them finish`,
        cell.axes,
      );
    }
    return {
      axes: cell.axes,
      engine,
      duels,
      ...measures,
      scenario: positions.get(cell.scenario) ?? 0,
      seed,
      maxRounds,
      distance,
      surprise,
      a: { fields: cell.sides[A], ...cell.profiles[A] },
      b: { fields: cell.sides[B], ...cell.profiles[B] },
      unattested: unattestedReads(cell),
    };
  });
  return {
    format: RESULTS_FORMAT,
    version: VERSION,
    name: plan.name,
    description: plan.description,
    seed: cells[0]?.seed ?? 1,
    ...describeScenarios(plan),
    warnings: [...plan.warnings, ...warnings.list(cells.length)],
    notes: plan.notes,
    cells,
  };
}

function describeScenarios(plan: Plan): Pick<Results, 'scenarios' | 'rulebooks'> {
  const rulebooks: RulebookResult[] = [];
  const positions = new Map<string, number>();
  const hasCases = plan.cells.some(({ axes }) => 'case' in axes);
  const scenarios = plan.scenarios.map(({ part, rulebook, values, axes }): ScenarioResult => {
    const { ruleset, name, changes } = rulebook;
    const key = JSON.stringify([ruleset.facts.id, name, changes]);
    const position = positions.get(key) ?? rulebooks.push(rulebookResult(rulebook)) - 1;
    positions.set(key, position);
    return {
      ...(hasCases && { case: part.name, description: part.description }),
      rulebook: position,
      experiment: values,
      axes: axes.map((axis) => ({
        path: axis.path,
        label: axisLabel(axis, values),
        kind: axis.field.kind,
        values: axis.values,
      })),
    };
  });
  return { scenarios, rulebooks };
}

export function rulebookResult({ ruleset, name, tables, provenance, changes }: Rulebook): RulebookResult {
  return { ruleset: ruleset.facts, name, tables, provenance, changes };
}
