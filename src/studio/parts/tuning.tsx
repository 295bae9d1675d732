// Whether the goals are met, and the search for numbers that meet them.
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Verdict } from '../../analysis/judge.js';
import { counted } from '../../engine/words.js';
import { tuningReport } from '../../reports/analyses/tuning.js';
import { figureOf, outcomeOf, requestOf, subjectOf } from '../../reports/analyses/verdicts.js';
import type { ReportPart } from '../../reports/document.js';
import { changeBlocks } from '../../reports/rules-in-force.js';
import type { Job } from '../model/hooks.js';
import { useJob } from '../model/hooks.js';
import type { Study } from '../model/study.js';
import { inside, topOf, valueIn } from '../model/study.js';
import { withChanges } from '../model/tuned.js';
import { Blocks } from './blocks.js';
import { Finality } from './download.js';
import type { Desk } from './editor.js';
import { messageOf } from './editor.js';
import { Button } from './inputs.js';
import { Failure, Working } from './work.js';

export interface Tuner {
  readonly job: Job<'tune'>;
  /** The search that is on show, which may have been stopped. */
  readonly asked?: { readonly study: Study };
  start(study: Study): void;
  stop(): void;
  dismiss(): void;
}

/** It goes on while another tab is on show, and through edits. */
export function useTuner(): Tuner {
  const [{ asked, isOn }, set] = useState<Pick<Tuner, 'asked'> & { isOn?: boolean }>({});
  return {
    job: useJob('tune', isOn ? asked : undefined),
    asked,
    start: (study) => set({ asked: { study }, isOn: true }),
    stop: () => set({ asked }),
    dismiss: () => set({}),
  };
}

const MOST_ROWS = 30;

const countOf = (verdicts: readonly Verdict[]): string =>
  `${verdicts.filter(({ met }) => met).length} of ${counted(verdicts.length, 'goal')}`;

/** Those that are not met come first. */
const tableOf = (verdicts: readonly Verdict[]): ReportPart => ({
  kind: 'table',
  keys: 1,
  columns: ['Goal', 'Verdict', 'Figure', 'Wanted'],
  rows: verdicts
    .toSorted((left, right) => Number(left.met) - Number(right.met))
    .slice(0, MOST_ROWS)
    .map((each) => [subjectOf(each), outcomeOf(each), figureOf(each.metric, each.estimate), requestOf(each)]),
  note: verdicts.length > MOST_ROWS ? `These are ${MOST_ROWS} of ${verdicts.length}.` : undefined,
});

interface Props {
  readonly desk: Desk;
  readonly tuner: Tuner;
}

function Search({ desk: { study, session }, tuner: { job, asked, stop, dismiss } }: Props): JSX.Element {
  const { changes = [], verdicts, tuning } = (job.of === asked && job.told) || {};
  const blocks = useMemo(
    () =>
      tuning
        ? tuningReport(tuning, true).sections.flatMap((section) => section.blocks)
        : [...changeBlocks(changes, 'The best so far'), ...(verdicts ? [tableOf(verdicts)] : [])],
    [job.told, asked],
  );
  const accept = async (): Promise<void> => {
    session.edit(await withChanges(study, changes));
    session.tell(`Changed ${counted(changes.length, 'number')}. One Undo takes that back.`);
    dismiss();
  };
  return (
    <Finality.Provider value={{ of: tuning, isFinal: true }}>
      {job.busy && (
        <Working progress={job.progress} onStop={stop}>
          Tried {counted(job.progress?.done ?? 0, 'candidate')}
          {verdicts && `. The best meets ${countOf(verdicts)}`}
        </Working>
      )}
      <Failure {...job} />
      {!job.busy && (
        <div class="callout">
          {!tuning &&
            (changes.length > 0
              ? 'The search was stopped, so these numbers have not been confirmed on fresh dice. '
              : 'The search had found nothing better yet. ')}
          {asked?.study !== study && 'It began before your last edit. '}
          {changes.length > 0 && (
            <Button
              look="primary"
              onClick={() => accept().catch((error: unknown) => session.tell(messageOf(error)))}
            >
              Accept the change
            </Button>
          )}
          <Button onClick={dismiss}>{changes.length > 0 ? 'Discard it' : 'Back to the goals'}</Button>
        </div>
      )}
      <Blocks blocks={blocks} />
    </Finality.Provider>
  );
}

function Verdicts({ desk: { study, showForm }, tuner }: Props): JSX.Element {
  const [maySearch, allow] = useState(false);
  const wanted = useMemo(() => ({ study, maySearch }), [study, maySearch]);
  const job = useJob('judge', wanted, maySearch ? 600 : 0);
  const { verdicts, knobs = [] } = job.told ?? {};
  const isFresh = job.of === wanted;
  return (
    <div class="goals" aria-busy={job.busy}>
      <Failure {...job} />
      {job.busy && maySearch && (
        <Working progress={job.progress} onStop={() => allow(false)}>
          Checking the goals
        </Working>
      )}
      {job.told && !(job.busy && maySearch) && job.error === undefined && (
        <div class="callout">
          {verdicts ? (
            <strong>The rules meet {countOf(verdicts)}.</strong>
          ) : (
            'These goals rest on best play, which can take minutes to work out.'
          )}
          {!verdicts && <Button onClick={() => allow(true)}>Check the goals</Button>}
          {knobs.length > 0 ? (
            <>
              A search may change {counted(knobs.length, 'number')}.
              <Button look="primary" disabled={!isFresh} onClick={() => tuner.start(study)}>
                Search for a mend
              </Button>
            </>
          ) : (
            <Button onClick={() => showForm({ page: 'goals' })}>Mark the numbers that may change</Button>
          )}
        </div>
      )}
      <div class={isFresh ? '' : 'stale'}>{verdicts && <Blocks blocks={[tableOf(verdicts)]} />}</div>
    </div>
  );
}

export function TuningView(props: Props): JSX.Element {
  const { study, showForm } = props.desk;
  if (props.tuner.asked) return <Search {...props} />;
  if ([valueIn(study, inside(topOf(study), 'expect')) ?? []].flat().length > 0)
    return <Verdicts {...props} />;
  return (
    <div class="callout">
      Say what you mean by balanced, and psiduel checks it after each edit, and searches for numbers that meet
      it.
      <Button look="primary" onClick={() => showForm({ page: 'goals' })}>
        Set a goal
      </Button>
    </div>
  );
}
