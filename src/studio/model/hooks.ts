import { useEffect, useLayoutEffect, useReducer, useState } from 'preact/hooks';
import type { Progress } from '../../sim/schedule.js';
import type { Runner } from '../../sim/task.js';
import type { Draft } from './drafts.js';
import { studiesBack, studyIn } from './drafts.js';
import type { Fault } from './faults.js';
import { faultsOf } from './faults.js';
import type { Live, Wanted } from './live.js';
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
export function useScope(study: Study, part: number, variant: number | undefined): Scope | undefined | null {
  const [read, setRead] = useState<{ key: string; scope: Scope | undefined }>();
  const key = `${part} ${variant}`;
  useLayoutEffect(() => {
    let isCurrent = true;
    scopeOf(study, part, variant)
      .catch(() => undefined)
      .then((scope) => isCurrent && setRead({ key, scope }));
    return () => {
      isCurrent = false;
    };
  }, [study, key]);
  return read?.key === key ? read.scope : null;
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

/** So that each is tried only once, however many edits follow it. */
const faulty = new WeakSet<Study>();

/** `searches` are the cells whose play the user has asked to have worked out. */
export function useLive(session: Session, runner: Runner, searches: Wanted['searches']): Status {
  const { draft } = session;
  const [status, setStatus] = useState<Status>({ faults: [], busy: true });
  const study = studyIn(draft);
  const against = draft.view.tab === 'charts' ? draft.view.against : undefined;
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
      const wanted = {
        study: each,
        opened: draft.opened,
        against,
        searches: each === study ? searches : undefined,
      };
      for await (const live of liveResults(wanted, { runner, signal, onProgress })) {
        if (!signal.aborted && session.shown?.study !== each)
          session.shown = { study: each, since: Date.now() };
        update({ ...patch, live, busy: !live.done, search: undefined });
      }
    };
    const fallBack = async (error: unknown): Promise<void> => {
      if (signal.aborted) return;
      update({ faults: faultsOf(study, error), checked: study, search: undefined });
      for (const each of studiesBack(draft.steps.slice(0, draft.now + 1)).slice(1)) {
        if (faulty.has(each)) continue;
        try {
          return await play(each, {});
        } catch {
          if (signal.aborted) return;
          faulty.add(each);
        }
      }
      update({ live: undefined, busy: false });
    };
    update({ busy: true, search: undefined });
    play(study, { faults: [], checked: study }).catch(fallBack);
    return () => controller.abort();
  }, [study, against, searches, runner]);
  const isStale = status.checked !== study || (status.live !== undefined && status.live.against !== against);
  return { ...status, busy: status.busy || isStale };
}
