// Questions of an experiment as it stands: odds, best play, what other rules would change, and which would meet its goals.

import { comparePlans } from '../analysis/compare.js';
import { oddsOf } from '../analysis/odds.js';
import type { Sensitivity } from '../analysis/sensitivity.js';
import { sensitivityOf } from '../analysis/sensitivity.js';
import type { Solution } from '../analysis/solve.js';
import { solveResults } from '../analysis/solve.js';
import type { Tuning } from '../analysis/tune.js';
import { budgetFor, DEFAULT_BUDGET, planToTuneOf, tunePlan } from '../analysis/tune.js';
import type { Tree } from '../engine/fields.js';
import { either } from '../engine/suggest.js';
import { nodeOf } from '../experiment/input/node.js';
import { InputError, Problems } from '../experiment/input/problems.js';
import { Reader } from '../experiment/input/reader.js';
import { valueAt } from '../experiment/input/tree.js';
import { remade } from '../experiment/plan/cells.js';
import { isStrategy } from '../experiment/plan/expectations.js';
import { planGoals } from '../experiment/plan/goals.js';
import type { Rulebook } from '../experiment/plan/house-rules.js';
import { changesOfRules } from '../experiment/plan/house-rules.js';
import { METRIC, roundsNamed } from '../experiment/plan/metric-names.js';
import type { SetOption } from '../experiment/plan/outline.js';
import type { Plan } from '../experiment/plan/plan.js';
import { isSamePath, varies } from '../experiment/plan/scenario.js';
import { standsForSeveral } from '../experiment/plan/use-names.js';
import { withBestPlay } from '../sim/play/best-play.js';
import { withSimplePlay } from '../sim/play/lists.js';
import { awaitsSearch } from '../sim/play/related.js';
import type { Results } from '../sim/results.js';
import { simulate } from '../sim/simulate.js';
import type { Experiment, RunOptions } from './experiment.js';
import { inputOf, loadPlan, plannerOf, refuse, requireWhole, runPlan, withRunContext } from './experiment.js';
import { readRulebook } from './house-rules.js';

export async function odds(experiment: Experiment, options: RunOptions = {}): Promise<Results> {
  const plan = await loadPlan(experiment, options);
  return withRunContext(options, undefined, (context) => oddsOf(plan, context));
}

export async function solve(
  experiment: Experiment,
  options: RunOptions = {},
): Promise<Solution & { readonly results: Results }> {
  const plan = await loadPlan(experiment, options);
  if (!plan.scenarios.some(({ axes }) => axes.some(({ path }) => isStrategy(path))))
    refuse(
      experiment,
      'has no choices to make: put a path that begins with `a.` or `b.` under `vary`, such as `a.attack: all`',
    );
  const results = await runPlan(plan, options);
  return { ...(await solveResults(results, options.signal)), results };
}

export async function compare(
  experiment: Experiment,
  other: string,
  options: RunOptions = {},
): Promise<Results> {
  const planner = await plannerOf(experiment, options);
  const { rulebook: rules } = await readRulebook(other);
  const plan = await planner({ beside: [rules.ruleset] });
  if (plan.cells.some(({ axes }) => 'ruleset' in axes))
    throw new InputError('`ruleset` is an axis of this experiment, so it has no one ruleset to replace.');
  const beside = plan.scenarios.map(({ rulebook }) => rulebook.ruleset);
  const theirs = await planner({
    settings: [{ path: 'ruleset', value: other, source: other }, ...overruling(plan, rules, options, other)],
    beside,
    cellsOnly: true,
  });
  const warnings = [...theirs.warnings, ...overruledWarning(theirs, other)];
  return withRunContext(options, plan.cells, (context) =>
    comparePlans(plan, { ...theirs, warnings }, context),
  );
}

/** What the other rules change is what is being compared, so it wins over the experiment's own `rules`, unless that varies it. */
function overruling(
  { scenarios }: Plan,
  other: Rulebook,
  { set = {} }: RunOptions,
  source: string,
): SetOption[] {
  return other.changes.flatMap(({ path, to }) => {
    const [field, value] = [`rules.${path}`, JSON.stringify(to)];
    const [own, ...more] = new Set(
      scenarios.map(({ ownRules }) => JSON.stringify(ownRules.find((each) => each.path === path)?.to)),
    );
    const isVaried =
      more.length > 0 ||
      Object.keys(set).some((typed) => isSamePath(typed, field.split('.'))) ||
      scenarios.some((scenario) => varies(scenario, field));
    const isNew = scenarios.some(
      ({ base }) => JSON.stringify(valueAt(base.tables, path.split('.'))) !== value,
    );
    return path !== 'procedure' && isNew && !isVaried && own !== undefined && own !== value
      ? [{ path: field, value, source }]
      : [];
  });
}

/** A case or `--set` that has a number of its own keeps it under both sets of rules. */
function overruledWarning({ scenarios }: Plan, other: string): string[] {
  const paths = scenarios.flatMap(({ base, rulebook }) =>
    changesOfRules(base.ruleset, base.tables, rulebook.tables)
      .map(({ path }) => path)
      .filter((path) => path !== 'procedure' && base.changes.some((change) => change.path === path)),
  );
  if (paths.length === 0) return [];
  return [
    `The experiment’s own \`rules\` win over ${other} at ${either([...new Set(paths)], 'and')}, so that is not compared.`,
  ];
}

const SAME_TACTICS =
  'Open choices follow short lists, as with `play: simple`, and those are kept as each number moves.';

export interface SensitivityOptions extends RunOptions {
  /** By default the first of the experiment's `show`, or else `winA`. */
  readonly metric?: string;
}

export async function sensitivity(
  experiment: Experiment,
  options: SensitivityOptions = {},
): Promise<Sensitivity & { readonly results: Results }> {
  const typed = await loadPlan(experiment, options);
  const problems = new Problems();
  const shown = typed.cells[0]?.settings.show?.find((each) => !standsForSeveral(each));
  const named = nodeOf(options.metric ?? shown ?? 'winA', {
    source: '--metric',
  });
  const metric = String(new Reader({ rules: {}, problems, words: typed.words }).read(named, METRIC, ''));
  problems.throwIfAny();
  const plan = metric.includes('@')
    ? { ...typed, cells: await remade(typed.cells, { byRound: roundsNamed([metric]) }, options.signal) }
    : typed;
  return withRunContext(options, undefined, async (context) => {
    const cells = await withBestPlay(plan.cells.map(withSimplePlay), context);
    const { warnings, ...found } = await sensitivityOf({ ...plan, cells }, metric, context);
    const notes = plan.cells.some(awaitsSearch) ? [...plan.notes, SAME_TACTICS] : plan.notes;
    const warned = { ...plan, cells, notes, warnings: [...plan.warnings, ...warnings] };
    return { ...found, results: await simulate(warned, { ...context, onProgress: undefined }) };
  });
}

export interface TuneOptions extends RunOptions {
  /** The most candidate rules to try. */
  readonly budget?: number;
}

/** Apart from the search, so that a command can check where it writes between the two. */
export async function planToTune(experiment: Experiment, options: TuneOptions): Promise<Plan> {
  requireWhole('budget', options.budget ?? DEFAULT_BUDGET, 1e9);
  const input = await inputOf(experiment, options);
  const plan = planToTuneOf(await planGoals(input.root, input.options));
  if (plan.expect.length === 0) refuse(experiment, 'has no `expect`, so there is nothing to tune toward');
  if (plan.knobs.length === 0)
    refuse(
      experiment,
      'has no `tune`, which says what may change, such as `rules.attacks.*.cost: { from: 1, to: 12 }`',
    );
  if (plan.expectFaults.length > 0) throw new InputError(plan.expectFaults);
  return plan;
}

/** `onBest` hears of the best rules so far, each time that they change. */
export function runTuning(plan: Plan, options: TuneOptions, onBest?: (rules: Tree) => void): Promise<Tuning> {
  return withRunContext(options, undefined, (context) =>
    tunePlan(plan, options.budget ?? budgetFor(plan), context, ({ rules }) => onBest?.(rules)),
  );
}
