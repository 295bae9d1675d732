// The search for a house rule, in two steps, so that a command can check where it writes between them.
import type { Tuning } from '../analysis/tune.js';
import { DEFAULT_BUDGET, tunePlan } from '../analysis/tune.js';
import type { Tree } from '../engine/fields.js';
import { InputError } from '../experiment/input/problems.js';
import type { Plan } from '../experiment/plan/plan.js';
import type { Experiment, RunOptions } from './experiment.js';
import { loadPlan, refuse, requireWhole, withRunContext } from './experiment.js';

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
  if (plan.expectFaults.length > 0) throw new InputError(plan.expectFaults);
  return plan;
}

/** `onBest` hears of the best rules so far, each time that they change. */
export function runTuning(plan: Plan, options: TuneOptions, onBest?: (rules: Tree) => void): Promise<Tuning> {
  return withRunContext(options, undefined, (context) =>
    tunePlan(plan, options.budget ?? DEFAULT_BUDGET, context, onBest),
  );
}
