import { useEffect, useLayoutEffect, useReducer, useState } from 'preact/hooks';
import type { Progress } from '../../sim/schedule.js';
import type { Runner } from '../../sim/task.js';
import type { Draft } from './drafts.js';
import { studyIn } from './drafts.js';
import type { Fault } from './faults.js';
import { faultsOf } from './faults.js';
import type { Live } from './live.js';
import { liveResults } from './live.js';
import type { Scope } from './scope.js';
import { scopeOf } from './scope.js';
import type { Session } from './session.js';
import type { Study } from './study.js';

export function useSession(session: Session): Draft {
  const [, redraw] = useReducer((count: number, _: undefined) => count + 1, 0);
  session.onChange = () => redraw(undefined);
  return session.draft;
}

/**
 * `null` until this part has been read, so that no edit can go to the case that was shown before.
 * It is a moment behind the study, since a table may be in a workbook.
 */
export function useScope(study: Study, part: number): Scope | undefined | null {
  const [read, setRead] = useState<{ part: number; scope: Scope | undefined }>();
  useLayoutEffect(() => {
    let isCurrent = true;
    scopeOf(study, part)
      .catch(() => undefined)
      .then((scope) => isCurrent && setRead({ part, scope }));
    return () => {
      isCurrent = false;
    };
  }, [study, part]);
  return read?.part === part ? read.scope : null;
}

export interface Status {
  /** With a mistake in the study, it is of the last step that had none. */
  readonly live?: Live;
  readonly faults: readonly Fault[];
  /** The study that those were found in. */
  readonly checked?: Study;
  readonly busy: boolean;
  readonly search?: Progress;
}

/** How many steps back a study without mistakes is looked for. */
const STEPS_TRIED = 12;

/**
 * Keys that are typed into one box make one step, so the steps before this one hold no half-typed value.
 * `searchIn` is the study in which the user has asked for good play to be searched for.
 */
export function useLive(draft: Draft, runner: Runner, searchIn: Study | undefined): Status {
  const [status, setStatus] = useState<Status>({ faults: [], busy: true });
  const study = studyIn(draft);
  const against = draft.view.tab === 'charts' ? draft.view.against : undefined;
  const searches = searchIn === study;
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const update = (patch: Partial<Status>): void => {
      if (!signal.aborted) setStatus((last) => ({ ...last, ...patch }));
    };
    const onProgress = (progress: Progress): void => {
      if (progress.searching) update({ search: progress });
    };
    const play = async (each: Study, patch: Partial<Status>): Promise<void> => {
      const wanted = { study: each, opened: draft.opened, against, searches: searches && each === study };
      for await (const live of liveResults(wanted, { runner, signal, onProgress }))
        update({ ...patch, live, busy: !live.done, search: undefined });
    };
    const fallBack = async (error: unknown): Promise<void> => {
      update({ faults: faultsOf(study, error), checked: study, search: undefined });
      for (const step of draft.steps.slice(0, draft.now).slice(-STEPS_TRIED).reverse()) {
        if (signal.aborted) return;
        if (
          await play(step.study, {}).then(
            () => true,
            () => false,
          )
        )
          return;
      }
      update({ live: undefined, busy: false });
    };
    update({ busy: true, search: undefined });
    play(study, { faults: [], checked: study }).catch(fallBack);
    return () => controller.abort();
  }, [study, against, searches, runner]);
  return { ...status, busy: status.busy || status.checked !== study };
}
