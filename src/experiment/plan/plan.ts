import type { Tree } from '../../engine/fields.js';
import { LIMITS } from '../../engine/limits.js';
import type { Ruleset } from '../../engine/ruleset.js';
import type { Files } from '../input/files.js';
import { filesIn } from '../input/files.js';
import type { Node } from '../input/node.js';
import type { Problem } from '../input/problems.js';
import { describeProblem } from '../input/problems.js';
import { merge, nest } from '../input/tree.js';
import { Pacer } from '../pause.js';
import { tooManyCells } from './axes.js';
import type { Watch } from './baseline.js';
import { readWatch } from './baseline.js';
import type { Cell } from './cells.js';
import { CellMaker } from './cells.js';
import { draftCharts } from './charts.js';
import type { Context } from './context.js';
import { contextOf } from './context.js';
import type { Expectation } from './expectations.js';
import { boundFaults, draftExpectations, expectationOf } from './expectations.js';
import { cellFields, ruleFieldsOf } from './file-fields.js';
import type { Rulebook } from './house-rules.js';
import type { Knob } from './knobs.js';
import { readKnobs } from './knobs.js';
import { metricWords } from './metric-names.js';
import type { Outline, Part, SetOption } from './outline.js';
import { outlineOf } from './outline.js';
import { checkOverridden } from './overridden.js';
import type { Presentation } from './presentation.js';
import { presentationOf, unshownWarnings } from './presentation.js';
import type { Named } from './rulesets.js';
import { rulesetsOf } from './rulesets.js';
import type { Scenario, ScenarioRules } from './scenario.js';
import { readRules, readScenario } from './scenario.js';
import { CellWarnings } from './warnings.js';

/** An experiment that has been read and found sound, as the cells that it asks for. */
export interface Plan {
  readonly name: string | undefined;
  readonly description: string | undefined;
  readonly scenarios: readonly Scenario[];
  /** Those that the file itself has, without the ones that a review adds. */
  readonly typed: readonly Scenario[];
  /** In the order of the axes, the last one changing fastest. */
  readonly cells: readonly Cell[];
  readonly warnings: readonly string[];
  /** Those of them that are about no cell. */
  readonly warningsOfRules: readonly string[];
  readonly notes: readonly string[];
  readonly expect: readonly Expectation[];
  /** Mistakes in `expect` that stop `check` and `tune`. Other commands do not read it, and still run. */
  readonly expectFaults: readonly Problem[];
  readonly watch: Watch;
  readonly knobs: readonly Knob[];
  readonly presentation: Presentation;
  /** For reading the name of a metric, which a house rule may have defined. */
  readonly words: Context['words'];
}

export interface PlanOptions {
  readonly settings?: readonly SetOption[];
  readonly signal?: AbortSignal;
  readonly files?: Files;
  /** Rulesets whose fields are to be skipped, as if some case used them. */
  readonly beside?: readonly Ruleset[];
  /** Leaves out `expect`, `baseline`, `tune`, `charts` and `labels`, which may name what only the experiment's own rules have. */
  readonly cellsOnly?: boolean;
  /** Hears how many cells there will be before any is made, and may throw. */
  readonly onSize?: (cells: number) => void;
}

interface Played extends Named {
  readonly scenario: Scenario;
}

/** Throws an `InputError` with every mistake that it finds. */
export async function planExperiment(
  root: Node,
  { settings = [], signal, files = filesIn(new Map()), beside = [], cellsOnly, onSize }: PlanOptions = {},
): Promise<Plan> {
  const context = contextOf(files, signal);
  const { problems } = context;
  const pacer = new Pacer(signal);
  const outline = outlineOf(root, settings, problems);
  const goals: Partial<Outline> = cellsOnly ? {} : outline;

  // One at a time, since a reader tells its own mistakes by the count of all.
  const beforeRules = problems.count;
  const cases: { part: Part; named: Named[] }[] = [];
  for (const part of outline.cases.length > 0 ? outline.cases : [outline.top])
    cases.push({ part, named: await rulesetsOf(outline, part, context) });
  const rulesets = [
    ...new Set(cases.flatMap(({ named }) => named.map(({ rulebook }) => rulebook.ruleset))),
    ...beside,
  ];
  const ruled: (Named & { rules: ScenarioRules })[][] = [];
  for (const { part, named } of cases) {
    const own = [];
    for (const each of named)
      own.push({ ...each, rules: await readRules(outline, part, each.rulebook, rulesets, context) });
    ruled.push(own);
    if (pacer.due()) await pacer.pause();
  }
  const rulebooks = ruled.flat().map(({ rules }) => rules.rulebook);
  const extended = [...new Set([...rulesets, ...rulebooks.map(({ ruleset }) => ruleset)])];
  const metrics = [
    ...rulebooks.flatMap(({ texts }) => [...texts.metrics]),
    ...beside.flatMap(({ facts }) => facts.counts.map(({ id }) => id)),
  ];
  context.words = metricWords(problems.count > beforeRules ? 'unknown' : metrics, [
    ...ruled.flat().flatMap(({ rules }) => everyRulesOf(rules)),
    ...beside.map((ruleset) => ({ ruleset, tables: ruleset.rules })),
  ]);
  const played: Played[][] = [];
  let size = 0;
  for (const [index, { part }] of cases.entries()) {
    const scenarios = (ruled[index] ?? []).map(({ rules, ...named }) => ({
      ...named,
      scenario: readScenario(outline, rules, extended, context),
    }));
    played.push(scenarios);
    for (const { scenario } of scenarios)
      size += scenario.axes.reduce((cells, { values }) => cells * values.length, 1);
    if (size > LIMITS.cells) throw tooManyCells(size, (part.vary[0] ?? outline.top.vary[0] ?? part).place);
    if (pacer.due()) await pacer.pause();
  }

  onSize?.(size);

  const drafts = draftExpectations(goals.expect, context);
  const watch = readWatch(goals.baseline, context);
  const charts = draftCharts(goals.charts, context);
  const named = [
    ...[...drafts, ...charts].map(({ fields }) => fields.metric ?? ''),
    ...(watch.metrics ?? []),
    ...watch.tolerances.byMetric.keys(),
  ];
  const scenarios = played.flat().map(({ scenario }) => scenario);
  for (const scenario of scenarios) checkOverridden(outline, scenario, context);
  const knobs = readKnobs(goals.tune, scenarios, problems);
  const warnings = new CellWarnings();
  const cells: Cell[] = [];
  for (const scenarios of played) {
    for (const cell of cellsOf(scenarios, outline, context, warnings, named)) {
      if (cell !== undefined) cells.push(cell);
      if (pacer.due()) await pacer.pause();
    }
  }
  // With cells missing, a `where` would seem to match nothing.
  const whole = cells.length === size && cases.every(({ named }) => named.length > 0);
  const expect = whole ? drafts.map((draft) => expectationOf(draft, cells, problems)) : [];
  const presentation = whole ? presentationOf(charts, goals.labels, cells, outline, context) : {};
  const expectFaults = drafts.flatMap(boundFaults);
  if (problems.count > 0) for (const fault of expectFaults) problems.add(fault);
  problems.throwIfAny();

  const heading = (key: 'name' | 'description'): string | undefined =>
    [outline.top, ...outline.overrides].findLast((part: Part) => part[key] !== undefined)?.[key];
  return {
    name: heading('name'),
    description: heading('description'),
    scenarios,
    typed: scenarios,
    cells,
    warnings: [
      ...context.warnings,
      ...expectFaults.map(describeProblem),
      ...(cellsOnly ? [] : unshownWarnings(cells)),
      ...warnings.list(cells.length),
    ],
    warningsOfRules: [...context.warnings],
    notes: [...context.notes],
    expect,
    expectFaults,
    watch,
    knobs,
    presentation,
    words: context.words,
  };
}

/** A scenario's rules, and those that the house rules on its axes make of them. */
function everyRulesOf({ rulebook, axes }: ScenarioRules): Pick<Rulebook, 'ruleset' | 'tables'>[] {
  const { ruleset, tables } = rulebook;
  const patches = [...axes.values()].flatMap(({ path, values }) => (path === 'rules' ? values : []));
  return [
    rulebook,
    ...patches.map((patch) => ({ ruleset, tables: merge(ruleFieldsOf(ruleset), tables, patch) as Tree })),
  ];
}

/** One case's cells. Where `ruleset` is not its first axis, the rulesets take turns. */
function* cellsOf(
  scenarios: readonly Played[],
  { top }: Outline,
  context: Context,
  warnings: CellWarnings,
  named: readonly string[],
): Generator<Cell | undefined> {
  const runs = scenarios
    .filter(({ scenario }) => scenario.sound)
    .map(({ scenario, axis }) => {
      let axes: Record<string, unknown> = {};
      const maker = new CellMaker(
        scenario,
        context.problems,
        (message) => warnings.add(message, axes),
        named,
        (message) => context.warnings.add(message),
        (message) => context.notes.add(message),
      );
      const fields = cellFields(scenario.rulebook.ruleset);
      const sizes = scenario.axes.map(({ values }) => values.length);
      const product = (from: number): number => sizes.slice(from).reduce((cells, size) => cells * size, 1);
      const strides = sizes.map((_, index) => product(index + 1));
      const make = (index: number): Cell | undefined => {
        const positions = sizes.map((size, at) => Math.floor(index / (strides[at] ?? 1)) % size);
        const chosen = scenario.axes.map(({ values }, at) => values[positions[at] ?? 0]);
        const entries = scenario.axes.map(({ path, names }, at): [string, unknown] => [
          path,
          names?.[positions[at] ?? 0] ?? chosen[at],
        ]);
        if (axis !== undefined) entries.splice(axis.position, 0, ['ruleset', axis.value]);
        if (scenario.part !== top) entries.unshift(['case', scenario.part.name]);
        axes = Object.fromEntries(entries);
        const varied = scenario.axes.reduce<Tree>(
          (merged, { keys }, at) => merge(fields, merged, nest(keys, chosen[at])) as Tree,
          {},
        );
        return maker.make(varied, axes);
      };
      return { make, size: product(0), stretch: product(axis?.position ?? 0) };
    });
  for (let turn = 0; runs.some(({ size, stretch }) => turn * stretch < size); turn++) {
    for (const { make, size, stretch } of runs) {
      for (let index = turn * stretch; index < Math.min(size, (turn + 1) * stretch); index++)
        yield make(index);
    }
  }
}
