// Whether a study meets its goals, and the search for rules that do.
import { checkPlan } from '../../analysis/check.js';
import type { Verdict } from '../../analysis/judge.js';
import type { Tuning } from '../../analysis/tune.js';
import { budgetFor, planToTuneOf, tunePlan } from '../../analysis/tune.js';
import { InputError } from '../../experiment/input/problems.js';
import type { Goals } from '../../experiment/plan/goals.js';
import { planGoals, together } from '../../experiment/plan/goals.js';
import type { Change } from '../../experiment/plan/house-rules.js';
import type { Study } from '../model/study.js';
import { filesOf, rootOf } from '../model/study.js';
import type { JobContext } from './context.js';
import { lacksPlay } from './kept-play.js';
import { refuseTooMany } from './plans.js';

async function goalsOf(study: Study, signal?: AbortSignal): Promise<Goals> {
  const goals = await planGoals(rootOf(study), { files: filesOf(study), signal, onSize: refuseTooMany });
  const { expectFaults } = together(goals);
  if (expectFaults.length > 0) throw new InputError(expectFaults);
  return goals;
}

export interface Judged {
  /** Absent where play would have to be worked out first, and that was not asked for. */
  readonly verdicts?: readonly Verdict[];
  /** The numbers that a search may change. */
  readonly knobs: readonly string[];
}

export async function judge(
  { study, maySearch }: { readonly study: Study; readonly maySearch: boolean },
  context: JobContext<Judged>,
): Promise<void> {
  const goals = await goalsOf(study, context.signal);
  const { own, review, at } = goals;
  const { cells, knobs: all } = planToTuneOf(goals);
  const knobs = all.map(({ path }) => path);
  for (const cell of maySearch ? [] : cells) if (await lacksPlay(cell)) return context.tell({ knobs });
  const plan = own ?? together(goals);
  const rules = { watch: plan.watch, sharpen: false, review: own && review && { plan: review, at } };
  context.tell({ knobs, verdicts: (await checkPlan(plan, rules, context)).verdicts });
}

export interface Tuned {
  /** The best so far, and at the end what was confirmed. */
  readonly changes: readonly Change[];
  /** What those gave on the search's own dice. */
  readonly verdicts?: readonly Verdict[];
  readonly tuning?: Tuning;
}

export async function tune({ study }: { readonly study: Study }, context: JobContext<Tuned>): Promise<void> {
  const plan = planToTuneOf(await goalsOf(study, context.signal));
  const tuning = await tunePlan(plan, budgetFor(plan), context, ({ changes, verdicts }) =>
    context.tell({ changes, verdicts }),
  );
  context.tell({ changes: tuning.changes, tuning });
}
