// Plays a review, and that of its parent, and gives each answer its sentence.
import type { Answers } from '../../analysis/review/review.js';
import { reviewOf } from '../../analysis/review/review.js';
import type { ReviewPlan } from '../../experiment/plan/review.js';
import type { Scenario } from '../../experiment/plan/scenario.js';
import type { Results } from '../../sim/results.js';
import type { RunContext } from '../../sim/simulate.js';
import type { Review } from './report.js';
import { sentenceOf } from './words.js';

/** Hears each level's answers as they come. `name` is that of the rules. */
export type LevelListener = (name: string, level: number | undefined, answers: Answers) => void;

interface Context extends RunContext {
  /** Leaves out each failure's experiment, its duel, and the numbers that move it. */
  readonly isBrief?: boolean;
  readonly onLevel?: LevelListener;
  /** Hears the review while it still lacks that evidence, or its parent. */
  readonly onPart?: (review: Review) => void;
}

function nameOf({ typed }: ReviewPlan): string {
  const { base, ownRules, rulebook } = typed[0] as Scenario;
  const name = rulebook.name ?? base.ruleset.facts.name;
  return rulebook.name === base.name && ownRules.length > 0 ? `${name}, as changed` : name;
}

function worded(plan: ReviewPlan, answers: Answers, results: Results): Review {
  const { levels, builds } = plan;
  const checks = Object.entries(answers).map(([check, { ok, ...rest }]) => [
    check,
    { ok, sentence: sentenceOf({ ok, ...rest }, Object.keys(builds).length > 1), ...rest },
  ]);
  return { name: nameOf(plan), levels, builds, checks: Object.fromEntries(checks), results };
}

export async function reviewed(
  plan: ReviewPlan,
  parent: ReviewPlan | undefined,
  context: Context,
): Promise<Review> {
  const { onLevel, onPart } = context;
  const found = await reviewOf(plan, {
    ...context,
    onLevel: (...said) => onLevel?.(nameOf(plan), ...said),
    onAnswers: (...bare) => onPart?.(worded(plan, ...bare)),
  });
  const review = worded(plan, found.answers, found.results);
  if (parent === undefined) return review;
  onPart?.(review);
  const { name, checks } = await reviewed(parent, undefined, {
    ...context,
    isBrief: true,
    onPart: undefined,
  });
  const { results, ...rest } = review;
  return { ...rest, parent: { name, checks }, results };
}
