// The scorecard, which follows the edits, and what lies behind each check.
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Answer, Answers } from '../../analysis/review/review.js';
import { worstOf } from '../../analysis/review/review.js';
import type { Tree } from '../../engine/fields.js';
import type { CheckId } from '../../experiment/plan/review-checks.js';
import { CHECK_IDS, QUESTIONS } from '../../experiment/plan/review-checks.js';
import { findings, text } from '../../reports/document.js';
import { toYaml } from '../../reports/formats/house-rule.js';
import type { Review } from '../../reports/review/report.js';
import { atLevel, checkSection, method, summary } from '../../reports/review/report.js';
import { boundOf, shownOf, verdictOf } from '../../reports/review/words.js';
import type { Reviewing } from '../jobs/review.js';
import { draftOf } from '../model/drafts.js';
import type { Job } from '../model/hooks.js';
import { useJob } from '../model/hooks.js';
import type { Session } from '../model/session.js';
import type { Study } from '../model/study.js';
import { namedFiles, studyOf, withFiles } from '../model/study.js';
import { viewOf } from '../model/view.js';
import { Blocks } from './blocks.js';
import { Finality } from './download.js';
import { Button, Fold } from './inputs.js';
import { Failure, Working } from './work.js';

/** A review is too much work to begin at every key. */
const WAIT_MS = 600;

export interface Reviewer {
  readonly job: Job<'review'>;
  readonly isOn: boolean;
  /** What has been found of the rules on screen. */
  readonly fresh?: Reviewing;
  /** The last whole review, which may be of earlier rules. */
  readonly last?: Reviewing;
  turn(isOn: boolean): void;
}

/** It goes on while another tab is on show. */
export function useReviewer(study: Study, part: number, variant: number | undefined): Reviewer {
  const [isOn, turn] = useState(false);
  const wanted = useMemo(() => ({ study, part, variant }), [study, part, variant]);
  const last = useRef<Reviewing>(undefined);
  const job = useJob('review', isOn ? wanted : undefined, last.current ? WAIT_MS : 0);
  if (job.told?.review) last.current = job.told;
  return { job, isOn, turn, fresh: job.of === wanted ? job.told : undefined, last: last.current };
}

const classOf = (verdict: Pick<Answer, 'ok' | 'close'> | undefined, isStale: boolean): string =>
  `${verdict?.ok == null ? '' : verdict.close ? 'close' : verdict.ok ? 'passes' : 'fails'}${isStale ? ' stale' : ''}`;

interface CardProps extends Pick<Reviewer, 'fresh' | 'last'> {
  readonly picked?: CheckId;
  readonly onPick: (check: CheckId) => void;
}

function Scorecard({ fresh, last, picked, onPick }: CardProps): JSX.Element {
  const review = last?.review;
  const isStale = fresh?.review === undefined;
  const { levels = [] } = fresh ?? last ?? {};
  const figureCell = (check: CheckId, level: number | undefined): JSX.Element => {
    const played: Answers | undefined = isStale ? new Map(fresh?.byLevel).get(level) : undefined;
    const { figures = [] } = (played ?? review?.checks)?.[check] ?? {};
    // A row has one measure, so that its figures can be compared.
    const { measure } = worstOf(figures) ?? {};
    const figure = atLevel({ figures: figures.filter((each) => each.measure === measure) }, level);
    return (
      <td key={level} class={classOf(figure && { ok: figure.met, close: figure.close }, isStale && !played)}>
        {figure ? shownOf(figure) : ''}
      </td>
    );
  };
  const columns = levels.length > 0 ? levels : [undefined];
  return (
    <div class="scroll">
      <table class="figures scorecard" aria-label="Scorecard">
        <thead>
          <tr>
            <th scope="col">Check</th>
            <th scope="col">Verdict</th>
            {columns.map((level) => (
              <th scope="col" key={level}>
                {level === undefined ? 'Figure' : `Level ${level}`}
              </th>
            ))}
            <th scope="col">Wanted</th>
            {review?.parent && <th scope="col">{review.parent.name}</th>}
          </tr>
        </thead>
        <tbody>
          {CHECK_IDS.map((check) => {
            const [answer, before] = [review?.checks[check], review?.parent?.checks[check]];
            const worst = worstOf(answer?.figures ?? []);
            return (
              <tr key={check}>
                <th scope="row">
                  <button
                    type="button"
                    disabled={!answer}
                    aria-pressed={check === picked}
                    onClick={() => onPick(check)}
                  >
                    {QUESTIONS[check]}
                  </button>
                </th>
                <td class={classOf(answer, isStale)}>{answer ? verdictOf(answer) : '…'}</td>
                {columns.map((level) => figureCell(check, level))}
                <td>{worst && boundOf(worst)}</td>
                {review?.parent && <td class={classOf(before, isStale)}>{before && verdictOf(before)}</td>}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

interface CheckProps {
  readonly review: Review;
  readonly study: Study;
  readonly check: CheckId;
  readonly session: Session;
}

function Check({ review, study, check, session }: CheckProps): JSX.Element {
  const answer = review.checks[check] as NonNullable<Review['checks'][CheckId]>;
  const { experiment, duel } = answer;
  const blocks = useMemo(
    () =>
      answer.figures.length === 0
        ? [text(answer.sentence)]
        : checkSection(review, check, { ...answer, experiment: undefined }).blocks,
    [answer],
  );
  const open = (): void => {
    const own = withFiles(
      studyOf(toYaml({ name: QUESTIONS[check], ...(experiment as Tree) })),
      namedFiles(study),
    );
    const { parting } = session;
    session.open(
      draftOf({ study: own, opened: own, view: viewOf({ tab: 'duel', duel: duel?.duel }) }),
      parting,
    );
  };
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.scrollIntoView({ block: 'nearest' }), []);
  return (
    <div class="check" ref={box}>
      <Blocks blocks={blocks} />
      {experiment && <Button onClick={open}>Open this match-up as a study</Button>}
    </div>
  );
}

export function ReviewView({
  reviewer,
  session,
}: {
  readonly reviewer: Reviewer;
  readonly session: Session;
}): JSX.Element {
  const { job, isOn, fresh, last, turn } = reviewer;
  const [picked, pick] = useState<CheckId>();
  const review = last?.review;
  const isStale = fresh?.review === undefined;
  return (
    <div class="review" aria-busy={job.busy}>
      {!isOn && (
        <div class="callout">
          A review plays these rules well, and answers {CHECK_IDS.length} questions about them. A level can
          take a minute. After that it follows your edits. Its levels and bounds are under Goals.
          <Button look="primary" onClick={() => turn(true)}>
            Review the rules
          </Button>
        </div>
      )}
      {job.busy && (
        <Working progress={job.progress} onStop={() => turn(false)}>
          {isStale ? 'Reviewing' : 'Looking for causes, and at the rules that these change'}
        </Working>
      )}
      <Failure {...job} />
      {review && isStale && <p class="hint">What is dimmed is from before your last edit.</p>}
      <div class={isStale ? 'stale' : ''}>
        {review && <Blocks blocks={findings(summary(review).slice(0, review.parent ? 2 : 1))} />}
      </div>
      {(fresh || last) && <Scorecard fresh={fresh} last={last} picked={picked} onPick={pick} />}
      {review && last && (
        <Finality.Provider value={{ of: isStale ? undefined : fresh?.study, isFinal: true }}>
          <div class={isStale ? 'stale' : ''}>
            {picked && review.checks[picked] ? (
              <Check key={picked} review={review} study={last.study} check={picked} session={session} />
            ) : (
              <p class="hint">
                Press a check for its chart. One that fails also has a duel, and the numbers that move it.
              </p>
            )}
            <Fold title="All the answers">{() => <Blocks blocks={method(review).blocks} />}</Fold>
          </div>
        </Finality.Provider>
      )}
    </div>
  );
}
