// An experiment against its `expect` and its baseline.
import type { Check } from '../analysis/check.js';
import { checkPlan } from '../analysis/check.js';
import { nodeOf } from '../sim/input/node.js';
import { InputError, Problems } from '../sim/input/problems.js';
import { Reader } from '../sim/input/reader.js';
import type { Watch } from '../sim/plan/baseline.js';
import { readTolerances } from '../sim/plan/baseline.js';
import type { Results } from '../sim/results.js';
import type { Experiment, RunOptions } from './experiment.js';
import { loadPlan, refuse, withLab } from './experiment.js';
import { readResults } from './results-file.js';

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
