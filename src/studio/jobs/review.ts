import type { Answers } from '../../analysis/review/review.js';
import type { ReviewPlan } from '../../experiment/plan/review.js';
import { planReview } from '../../experiment/plan/review.js';
import { parentOf } from '../../experiment/plan/review-parent.js';
import type { Review } from '../../reports/review/report.js';
import { reviewed } from '../../reports/review/reviewed.js';
import type { Rules } from '../model/scope.js';
import type { Study } from '../model/study.js';
import { filesOf, rootOf } from '../model/study.js';
import type { JobContext } from './context.js';
import { reviewedStudy } from './reviewed.js';

export interface Reviewing {
  /** What it plays. */
  readonly study: Study;
  readonly levels: ReviewPlan['levels'];
  /** What each level's duels say, in the order that they are played. */
  readonly byLevel: readonly (readonly [number | undefined, Answers])[];
  /** Once all are. Its evidence and its parent come later still. */
  readonly review?: Review;
}

export async function review(wanted: Rules, context: JobContext<Reviewing>): Promise<void> {
  const study = await reviewedStudy(wanted.study, wanted.part, wanted.variant);
  const [root, options] = [rootOf(study), { files: filesOf(study), signal: context.signal }];
  const plan = await planReview(root, { ...options, cellsOnly: true });
  let found: Reviewing = { study, levels: plan.levels, byLevel: [] };
  const tell = (more: Partial<Reviewing>): void => {
    found = { ...found, ...more };
    context.tell(found);
  };
  tell({});
  const whole = await reviewed(plan, await parentOf(root, plan, options), {
    ...context,
    onLevel: (_, level, answers) => found.review ?? tell({ byLevel: [...found.byLevel, [level, answers]] }),
    onPart: (part) => tell({ review: part }),
  });
  tell({ review: whole });
}
