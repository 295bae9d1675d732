// The library's questions of an experiment, beyond running it.
import type { Check } from '../analysis/check.js';
import { checkPlan } from '../analysis/check.js';
import { comparePlans } from '../analysis/compare.js';
import { oddsOf } from '../analysis/odds.js';
import type { Sensitivity } from '../analysis/sensitivity.js';
import { sensitivityOf } from '../analysis/sensitivity.js';
import type { Solution } from '../analysis/solve.js';
import { solveResults } from '../analysis/solve.js';
import type { Tuning } from '../analysis/tune.js';
import { DEFAULT_BUDGET, tunePlan } from '../analysis/tune.js';
import { nodeOf } from '../sim/input/node.js';
import { InputError, Problems } from '../sim/input/problems.js';
import { Reader } from '../sim/input/reader.js';
import type { Watch } from '../sim/plan/baseline.js';
import { readTolerances } from '../sim/plan/baseline.js';
import { remade } from '../sim/plan/cells.js';
import { isStrategy } from '../sim/plan/expectations.js';
import { METRIC, roundsNamed } from '../sim/plan/metric-names.js';
import type { Plan } from '../sim/plan/plan.js';
import type { Results } from '../sim/results.js';
import { simulate } from '../sim/simulate.js';
import type { Experiment, RunOptions } from './experiment.js';
import { loadPlan, plannerOf, requireWhole, runPlan, withLab } from './experiment.js';
import { readRulebook } from './house-rules.js';
import { readResults } from './results-file.js';

const sourceOf = (experiment: Experiment): string =>
  typeof experiment === 'string' ? experiment : 'experiment';

function refuse(experiment: Experiment, message: string): never {
  throw new InputError([{ place: { source: sourceOf(experiment) }, message }]);
}

/** One attack, exactly, for every attack against every defense. See `hitRateA`, `damagePerAttackA` and `damagePerPointA`. */
export async function odds(experiment: Experiment, options: RunOptions = {}): Promise<Results> {
  const plan = await loadPlan(experiment, options);
  return withLab(options, undefined, (lab) => oddsOf(plan, lab));
}

/** Best play, where A picks among the `a.*` axes and B among the `b.*` axes, with the results that it rests on. */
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

/** What changes when `other`, a ruleset's id or a house-rule file, takes the place of the experiment's `ruleset`. */
export async function compare(
  experiment: Experiment,
  other: string,
  options: RunOptions = {},
): Promise<Results> {
  const planner = await plannerOf(experiment, options);
  const { ruleset } = readRulebook(other).rulebook;
  const plan = await planner({ beside: [ruleset] });
  const beside = plan.scenarios.map(({ rulebook }) => rulebook.ruleset);
  const theirs = await planner({ settings: [{ path: 'ruleset', value: other, source: other }], beside });
  return withLab(options, plan.cells, (lab) => comparePlans(plan, theirs, lab));
}

export interface SensitivityOptions extends RunOptions {
  /** By default the first of the experiment's `show`, or else `winA`. */
  readonly metric?: string;
}

/** What each number of the rules does to a metric when it is moved one step either way. */
export async function sensitivity(
  experiment: Experiment,
  options: SensitivityOptions = {},
): Promise<Sensitivity & { readonly results: Results }> {
  const typed = await loadPlan(experiment, options);
  const problems = new Problems();
  const named = nodeOf(options.metric ?? typed.cells[0]?.settings.show?.[0] ?? 'winA', {
    source: '--metric',
  });
  const metric = String(new Reader({ rules: {}, problems }).read(named, METRIC, ''));
  problems.throwIfAny();
  const plan = metric.includes('@')
    ? { ...typed, cells: await remade(typed.cells, { byRound: roundsNamed([metric]) }, options.signal) }
    : typed;
  return withLab(options, undefined, async (lab) => ({
    ...(await sensitivityOf(plan, metric, lab)),
    results: await simulate(plan, { ...lab, onProgress: undefined }),
  }));
}

export interface TuneOptions extends RunOptions {
  /** The most candidate rules to try. */
  readonly budget?: number;
}

export async function planToTune(experiment: Experiment, options: TuneOptions): Promise<Plan> {
  requireWhole('budget', options.budget ?? DEFAULT_BUDGET, 1e9);
  const plan = await loadPlan(experiment, options);
  if (plan.expect.length === 0) refuse(experiment, 'has no `expect`, so there is nothing to tune toward');
  if (plan.knobs.length === 0)
    refuse(
      experiment,
      'has no `tune`, which says what may change, such as `rules.attacks.*.cost: { from: 1, to: 12 }`',
    );
  return plan;
}

export function runTuning(plan: Plan, options: TuneOptions): Promise<Tuning> {
  return withLab(options, undefined, (lab) => tunePlan(plan, options.budget ?? DEFAULT_BUDGET, lab));
}

/** Searches the experiment's `tune` ranges for a small change that meets its `expect`. */
export async function tune(experiment: Experiment, options: TuneOptions = {}): Promise<Tuning> {
  return runTuning(await planToTune(experiment, options), options);
}

export interface CheckOptions extends RunOptions {
  /** Results, or their path, in place of the experiment's own `baseline`. */
  readonly baseline?: string | Results;
  /** One tolerance for all, or one for each metric: `{ winA: 0.01, rounds: '2%' }`. */
  readonly tolerance?: number | string | Readonly<Record<string, number | string>>;
  /** Fail what is too close to call. */
  readonly strict?: boolean;
  /** Compare with no baseline, and sample enough for `results` to be the new one. It writes nothing itself. */
  readonly update?: boolean;
}

export interface PreparedCheck {
  readonly plan: Plan;
  /** The path of its baseline, if it has one. */
  readonly baseline: string | undefined;
  run(options: RunOptions): Promise<Check>;
}

/** Reads and checks all of the input, so that several files can be found sound before any is run. */
export async function prepareCheck(experiment: Experiment, options: CheckOptions): Promise<PreparedCheck> {
  const plan = await loadPlan(experiment, options);
  const { baseline: given = plan.watch.file, tolerance, strict, update } = options;
  if (given === undefined && update)
    refuse(
      experiment,
      'has no baseline to update: add `baseline: { file: balance.json }`, or give --baseline',
    );
  if (given === undefined && plan.expect.length === 0)
    refuse(experiment, 'has nothing to check: add `expect` or `baseline`, or give --baseline');

  const problems = new Problems();
  const typed = readTolerances(
    tolerance === undefined ? undefined : nodeOf(tolerance, { source: '--tolerance' }),
    '',
    new Reader({ rules: {}, problems }),
  );
  problems.throwIfAny();
  const own = plan.watch.tolerances;
  const watch: Watch = {
    ...plan.watch,
    tolerances:
      typed.general === undefined
        ? { ...own, byMetric: new Map([...own.byMetric, ...typed.byMetric]) }
        : typed,
  };
  const baseline = update ? undefined : typeof given === 'string' ? await readBaseline(given) : given;
  if (baseline?.kind !== undefined)
    refuse(
      experiment,
      `its baseline is the result of \`${baseline.kind === 'odds' ? 'odds' : 'compare'}\`, not of a run`,
    );
  // Whoever names a sample gets that sample, except for a new baseline.
  const sharpen =
    update === true ||
    (given !== undefined && options.duels === undefined && options.precision === undefined);
  return {
    plan,
    baseline: typeof given === 'string' ? given : undefined,
    run: (running) =>
      withLab(running, undefined, (lab) => checkPlan(plan, { watch, baseline, sharpen, strict }, lab)),
  };
}

async function readBaseline(path: string): Promise<Results> {
  try {
    return await readResults(path);
  } catch (error) {
    if (error instanceof InputError && error.message.includes('no such file'))
      throw new InputError(`${error.message}. \`psiduel check --update\` writes a baseline.`);
    throw error;
  }
}

/** Tests the experiment's `expect`, and its drift from a baseline. */
export async function check(experiment: Experiment, options: CheckOptions = {}): Promise<Check> {
  return (await prepareCheck(experiment, options)).run(options);
}
