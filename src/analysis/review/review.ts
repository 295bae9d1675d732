// Plays a review's duels a level at a time, and answers its checks.
import { groupBy, maxBy } from '../../experiment/lists.js';
import type { ReviewPlan } from '../../experiment/plan/review.js';
import type { CheckId } from '../../experiment/plan/review-checks.js';
import { CHECK_IDS, MEASURES } from '../../experiment/plan/review-checks.js';
import type { Played } from '../../sim/assemble.js';
import { resultsOf } from '../../sim/assemble.js';
import type { Results } from '../../sim/results.js';
import type { RunContext } from '../../sim/simulate.js';
import { playCells } from '../../sim/simulate.js';
import { outcomeOf } from '../judge.js';
import type { Evidence } from './evidence.js';
import { evidenceFor } from './evidence.js';
import type { ReviewFigure } from './figures.js';
import { reviewFigures } from './figures.js';

export interface JudgedFigure extends ReviewFigure {
  /** By the estimate. */
  readonly met: boolean;
  /** Another seed could put it on the other side of its bound. */
  readonly close: boolean;
}

export interface Answer extends Partial<Evidence> {
  /** `null` where the check does not apply. */
  readonly ok: boolean | null;
  /** Another seed could give the other verdict. */
  readonly close: boolean;
  /** At some level, one build clearly passes and another clearly fails. */
  readonly dependsOnBuild: boolean;
  /** Why it does not apply. */
  readonly reason?: string;
  readonly figures: readonly JudgedFigure[];
}

export type Answers = Readonly<Partial<Record<CheckId, Answer>>>;

/** The figure that is furthest beyond its bound, or nearest to it. A clear failure comes before a close one. */
export const worstOf = (figures: readonly JudgedFigure[]): JudgedFigure | undefined =>
  maxBy(figures, ({ measure, estimate: { value }, min, max, met, close }) => {
    const beyond =
      (max === undefined ? min! - value : value - max) / (MEASURES[measure].unit === 'rounds' ? 20 : 1);
    return beyond + (met ? 0 : 8) + (met === close ? 4 : 0);
  });

function answerOf(figures: readonly JudgedFigure[], reason: string | undefined): Answer {
  if (figures.length === 0)
    return {
      ok: null,
      close: false,
      dependsOnBuild: false,
      reason: reason ?? 'Too few duels are won to say.',
      figures,
    };
  const byLevel = groupBy(
    figures.filter(({ measure }) => measure !== 'leastUse'),
    ({ measure, level }) => `${measure} ${level}`,
  );
  const dependsOnBuild = [...byLevel.values()].some((own) => {
    const worst = [...groupBy(own, ({ build }) => build).values()].map((each) => worstOf(each)!);
    return new Set(worst.filter(({ close }) => !close).map(({ met }) => met)).size > 1;
  });
  const { met, close } = worstOf(figures)!;
  return { ok: met, close, dependsOnBuild, figures };
}

function answersOf(
  { expect: [reviewed], skipped }: ReviewPlan,
  played: readonly (Played | undefined)[],
): Answers {
  const figures = reviewFigures(
    reviewed,
    played.map((each) => each?.measures),
  ).map((figure) => ({ ...figure, ...outcomeOf({ ...figure, metric: MEASURES[figure.measure].unit }) }));
  return Object.fromEntries(
    CHECK_IDS.filter((check) => reviewed.review.includes(check) || check in skipped).map((check) => [
      check,
      answerOf(
        figures.filter(({ measure }) => MEASURES[measure].check === check),
        skipped[check],
      ),
    ]),
  );
}

export interface ReviewContext extends RunContext {
  /** Hears what the duels of each level alone say, as soon as they are played. */
  readonly onLevel?: (level: number | undefined, answers: Answers) => void;
  /** Hears all the answers, before the failures have their evidence. */
  readonly onAnswers?: (answers: Answers, results: Results) => void;
  /** Leaves out each failure's duel, and the numbers that move it. */
  readonly isBrief?: boolean;
}

export async function reviewOf(
  plan: ReviewPlan,
  context: ReviewContext,
): Promise<{ answers: Answers; results: Results }> {
  const [{ matchUps }] = plan.expect;
  const played = Array<Played | undefined>(plan.cells.length).fill(undefined);
  const byLevel = [...groupBy(matchUps, ({ level }) => level)];
  for (const [done, [level, own]] of byLevel.entries()) {
    const found = await playCells(
      own.map(({ position }) => plan.cells[position]!),
      {
        ...context,
        onProgress: ({ done: part, total, searching }) =>
          context.onProgress?.({
            done: done + (searching ? part / total : 1),
            total: byLevel.length,
            searching: true,
          }),
      },
    );
    for (const [at, { position }] of own.entries()) played[position] = found[at];
    const alone = played.map((each, position) => (matchUps[position]!.level === level ? each : undefined));
    context.onLevel?.(level, answersOf(plan, alone));
  }
  const [bare, results] = [
    answersOf(plan, played),
    await resultsOf(plan, played as Played[], context.signal),
  ];
  context.onAnswers?.(bare, results);
  const answers = Object.entries(bare).map(async ([check, answer]) => {
    if (answer.ok !== false || context.isBrief) return [check, answer];
    return [
      check,
      {
        ...answer,
        ...(await evidenceFor(plan, worstOf(answer.figures)!, { ...context, onProgress: undefined })),
      },
    ];
  });
  return { answers: Object.fromEntries(await Promise.all(answers)), results };
}
