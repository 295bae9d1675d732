// A ruleset, a house rule or an experiment, to its review.

import { nodeOf } from '../experiment/input/node.js';
import { InputError, Problems } from '../experiment/input/problems.js';
import { Reader } from '../experiment/input/reader.js';
import type { ReviewPlan } from '../experiment/plan/review.js';
import { planReview } from '../experiment/plan/review.js';
import { LEVELS } from '../experiment/plan/review-checks.js';
import { parentOf } from '../experiment/plan/review-parent.js';
import type { Review } from '../reports/review/report.js';
import type { LevelListener } from '../reports/review/reviewed.js';
import { reviewed } from '../reports/review/reviewed.js';
import type { Experiment, RunOptions } from './experiment.js';
import { inputOf, withRunContext } from './experiment.js';
import { isExperiment } from './house-rules.js';

export interface ReviewOptions extends RunOptions {
  /** By default 1, 5, 10 and 20. */
  readonly levels?: readonly (number | string)[];
  /** False leaves out the review of the rules that a house rule changes, which takes as long again. */
  readonly parent?: boolean;
  /** False leaves out each failure's experiment, its duel, and the numbers that move it. */
  readonly evidence?: boolean;
}

function readLevels(typed: NonNullable<ReviewOptions['levels']>): number[] {
  const problems = new Problems();
  const levels = new Reader({ rules: {}, problems }).read(nodeOf(typed, { source: '--levels' }), LEVELS, '');
  problems.throwIfAny();
  if ((levels as number[]).length === 0) throw new InputError('--levels: needs at least one level');
  return levels as number[];
}

export interface PreparedReview {
  readonly plan: ReviewPlan;
  run(options: RunOptions, onLevel?: LevelListener): Promise<Review>;
}

/** Reads and checks all of the input. `rules` may also be a ruleset's id, a game's folder or a house-rule file. */
export async function prepareReview(rules: Experiment, options: ReviewOptions): Promise<PreparedReview> {
  const isBare = typeof rules === 'string' && !(await isExperiment(rules));
  const input = await inputOf(isBare ? {} : rules, options);
  const root = isBare ? nodeOf({ ruleset: rules }, { source: '' }) : input.root;
  const levels = options.levels && readLevels(options.levels);
  const plan = await planReview(root, { ...input.options, levels, cellsOnly: true });
  const parent = options.parent === false ? undefined : await parentOf(root, plan, input.options);

  return {
    plan,
    run: (running, onLevel) =>
      withRunContext(running, undefined, (context) =>
        reviewed(plan, parent, { ...context, isBrief: options.evidence === false, onLevel }),
      ),
  };
}
