import type { Side } from '../engine/endings.js';
import { A, B, SIDE_KEYS } from '../engine/endings.js';
import type { Tree } from '../engine/fields.js';
import { Memo } from '../engine/memo.js';
import type { Description, RulesetFacts } from '../engine/ruleset.js';
import { grouped } from '../engine/words.js';
import { merge, nest, own, valueAt } from '../experiment/input/tree.js';
import { groupBy } from '../experiment/lists.js';
import { mapPaced } from '../experiment/pause.js';
import type { Axis } from '../experiment/plan/axes.js';
import { axisLabel } from '../experiment/plan/axes.js';
import type { Cell } from '../experiment/plan/cells.js';
import { ruleFieldsOf } from '../experiment/plan/file-fields.js';
import type { Rulebook } from '../experiment/plan/house-rules.js';
import { changesOfRules } from '../experiment/plan/house-rules.js';
import { monsterOf } from '../experiment/plan/monsters.js';
import type { Plan } from '../experiment/plan/plan.js';
import { unattestedReads } from '../experiment/plan/reads.js';
import { sideModes, useMetricsOf, useOf, useOfPowers } from '../experiment/plan/use-names.js';
import { CellWarnings } from '../experiment/plan/warnings.js';
import { VERSION } from '../version.js';
import { certain } from './intervals.js';
import { RecordMaker } from './record-maker.js';
import type {
  AxisResult,
  CellResult,
  Measures,
  Results,
  RulebookResult,
  ScenarioResult,
  SideResult,
} from './results.js';
import { RESULTS_FORMAT } from './results.js';

/** What an engine found of one cell. */
export interface Played extends Pick<CellResult, 'engine' | 'duels'> {
  readonly measures: Measures;
  readonly imprecise: boolean;
  readonly best?: Cell['best'];
}

const TIMEOUTS_WORTH_A_WARNING = 0.01;

export async function resultsOf(
  plan: Plan,
  played: readonly Played[],
  signal?: AbortSignal,
): Promise<Results> {
  const warnings = new CellWarnings();
  const positions = new Map(plan.scenarios.map((scenario, index) => [scenario, index]));
  const actions = actionsIn(plan.cells);
  const sideOf = sideSharer();
  const cells = await mapPaced(plan.cells, signal, (cell, index): CellResult => {
    const { engine, duels, measures, imprecise, best } = played[index] as Played;
    const { seed, maxRounds, distance, surprise, precision } = cell.settings;
    if (imprecise)
      warnings.add(`The precision of ±${precision} was not reached in ${grouped(duels)} duels`, cell.axes);
    if (
      measures.metrics.rounds?.value === 0 &&
      measures.metrics.stalemate?.value === 1 &&
      !cell.descriptions.every(({ idle }) => idle)
    )
      warnings.add(
        'The duel is a stalemate before round 1: nobody can attack, or pay for an attack',
        cell.axes,
      );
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
      ...(actions.size > 0 && { metrics: withUnused(measures.metrics, actions, cell) }),
      scenario: positions.get(cell.scenario) ?? 0,
      seed,
      maxRounds,
      distance,
      surprise,
      a: sideOf(cell, A),
      b: sideOf(cell, B),
      ...best,
      unattested: unattestedReads(cell),
    };
  });
  return {
    format: RESULTS_FORMAT,
    version: VERSION,
    name: plan.name,
    description: plan.description,
    seed: cells[0]?.seed ?? 1,
    ...plan.presentation,
    ...describeScenarios(plan, cells),
    warnings: [...plan.warnings, ...warnings.list(cells.length)],
    notes: plan.notes,
    cells,
  };
}

/** By metric, the side, for the powers and other actions that any of the cells has. Unlike modes, the rest get no figure. */
function actionsIn(cells: readonly Cell[]): Map<string, Side> {
  const actions = new Map<string, Side>();
  for (const { rulebook, compiled } of cells) {
    const { attacks } = rulebook.tables;
    for (const { side, table, modes, powers } of compiled.uses) {
      if (powers.length > 0) actions.set(useOfPowers(side), side);
      for (const mode of table === 'attacks' ? modes : [])
        if (own(attacks, mode) === undefined) actions.set(useOf(side, mode), side);
    }
  }
  return actions;
}

const WITH_UNUSED = new RecordMaker();

/** A cell that lacks an action used it never, or else a mean over the cells would leave that one out. */
function withUnused(
  metrics: Measures['metrics'],
  actions: ReadonlyMap<string, Side>,
  { rulebook }: Cell,
): Measures['metrics'] {
  const known = useMetricsOf(rulebook);
  const hasAttacked = (side: Side): boolean =>
    [...known.values()].some((use) => use.side === side && use.table === 'attacks' && metrics[use.id]);
  const lacking = [...actions].filter(
    ([id, side]) => !(id in metrics) && (known.has(id) || id === useOfPowers(side)),
  );
  if (lacking.length === 0) return metrics;
  return WITH_UNUSED.make(
    [...Object.keys(metrics), ...lacking.map(([id]) => id)],
    [...Object.values(metrics), ...lacking.map(([, side]) => (hasAttacked(side) ? certain(0) : null))],
  );
}

/** One result for all the cells in which a side is the same. */
function sideSharer(): (cell: Cell, side: Side) => SideResult {
  const known = new Memo<Description, SideResult>();
  return (cell, side) => {
    const last = known.get(cell.descriptions[side]);
    const isSame = last?.fields === cell.sides[side] && last.modes === sideModes(cell.compiled.modes, side);
    return isSame ? last : known.set(cell.descriptions[side], sideResult(cell, side));
  };
}

function sideResult({ sides, descriptions, rulebook, compiled }: Cell, side: Side): SideResult {
  const fields = sides[side];
  const monsters = ((fields.members ?? [fields]) as Tree[]).flatMap(({ monster: id }) => {
    const monster = monsterOf(rulebook.ruleset, id);
    return monster ? [[id, { name: monster.name, sources: monster.sources, note: monster.note }]] : [];
  });
  return {
    fields,
    ...descriptions[side],
    modes: sideModes(compiled.modes, side),
    ...(monsters.length > 0 && { monsters: Object.fromEntries(monsters) }),
  };
}

function describeScenarios(
  plan: Plan,
  cells: readonly CellResult[],
): Pick<Results, 'scenarios' | 'rulebooks'> {
  const rulebooks: RulebookResult[] = [];
  const positions = new Map<string, number>();
  const hasCases = plan.cells.some(({ axes }) => 'case' in axes);
  const cellsOf = groupBy(plan.cells, ({ scenario }) => scenario);
  const scenarios = plan.scenarios.map((scenario): ScenarioResult => {
    const { part, rulebook, values, axes } = scenario;
    const ruleset = factsOf(rulebook, cellsOf.get(scenario) ?? []);
    const key = JSON.stringify([ruleset, rulebook.name, rulebook.changes]);
    const position = positions.get(key) ?? rulebooks.push({ ...rulebookResult(rulebook), ruleset }) - 1;
    positions.set(key, position);
    return {
      ...(hasCases && { case: part.name, description: part.description }),
      rulebook: position,
      experiment: values,
      axes: axes.map((axis) => ({
        path: axis.path,
        label: axisLabel(axis, values),
        kind: axis.field.kind,
        ...valuesOf(axis, rulebook),
      })),
    };
  });
  return { scenarios: withSidesReached(scenarios, cells), rulebooks };
}

/** Names each axis under `both` that changes only one side for that side, as the cells show it. */
export function withSidesReached(
  scenarios: readonly ScenarioResult[],
  cells: readonly CellResult[],
): ScenarioResult[] {
  const cellsOf = groupBy(cells, ({ scenario }) => scenario);
  return scenarios.map((scenario, position) => ({
    ...scenario,
    axes: scenario.axes.map((axis) => {
      const [owner, ...keys] = axis.path.split('.');
      if (owner !== 'both' || axis.reaches) return axis;
      const [side, other] = SIDE_KEYS.filter((key) => movesWith(axis.path, key, cellsOf.get(position) ?? []));
      if (side === undefined || other) return axis;
      const label = side.toUpperCase() + (keys.length > 0 ? `’s ${axis.label}` : '');
      return { ...axis, reaches: [side, ...keys].join('.'), label };
    }),
  }));
}

/** Whether a side's field differs between two cells that differ only on the axis at `path`. */
function movesWith(path: string, side: 'a' | 'b', cells: readonly CellResult[]): boolean {
  const keys = path.split('.').slice(1);
  const seen = new Map<string, string>();
  return cells.some(({ axes, [side]: { fields } }) => {
    const others = JSON.stringify({ ...axes, [path]: null });
    const value = JSON.stringify([fields.members ?? fields].flat().map((member) => valueAt(member, keys)));
    if (!seen.has(others)) seen.set(others, value);
    return seen.get(others) !== value;
  });
}

/** With the metrics and ways to win that the house rules on an axis add. */
function factsOf({ ruleset }: Rulebook, cells: readonly Cell[]): RulesetFacts {
  const all = [...new Set([ruleset, ...cells.map(({ rulebook }) => rulebook.ruleset)])].map(
    ({ facts }) => facts,
  );
  const day = cells.find(({ fights }) => fights);
  if (day) all.push({ ...ruleset.facts, counts: day.compiled.counts });
  if (all.length === 1) return ruleset.facts;
  return {
    ...ruleset.facts,
    counts: [...new Map(all.flatMap(({ counts }) => counts.map((count) => [count.id, count]))).values()],
    ways: [...new Set(all.flatMap(({ ways }) => ways))],
    waysInWords: Object.fromEntries(all.flatMap(({ waysInWords = {} }) => Object.entries(waysInWords))),
  };
}

function valuesOf(
  { keys, values, names = [] }: Axis,
  { ruleset, tables }: Rulebook,
): Pick<AxisResult, 'values' | 'houseRules'> {
  const houseRules = names.flatMap((name, index) => {
    const rules = merge(ruleFieldsOf(ruleset), tables, nest(keys.slice(1), values[index])) as Tree;
    return name === undefined ? [] : [{ name, changes: changesOfRules(ruleset, tables, rules) }];
  });
  return {
    values: values.map((value, index) => names[index] ?? value),
    ...(houseRules.length > 0 && { houseRules }),
  };
}

export function rulebookResult({ ruleset, name, tables, provenance, changes }: Rulebook): RulebookResult {
  return { ruleset: ruleset.facts, name, tables, provenance, changes };
}
