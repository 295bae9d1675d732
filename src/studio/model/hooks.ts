import { useLayoutEffect, useMemo, useReducer, useState } from 'preact/hooks';
import { InputError } from '../../experiment/input/problems.js';
import type { Progress } from '../../sim/schedule.js';
import type { InputOf, JobName, ToldOf } from '../jobs/jobs.js';
import type { Live, Wanted } from '../jobs/live.js';
import type { Draft } from './drafts.js';
import { studiesBack, studyIn } from './drafts.js';
import type { Fault } from './faults.js';
import { faultsOf } from './faults.js';
import { ask } from './planners.js';
import type { Scope } from './scope.js';
import { scopeOf } from './scope.js';
import type { Session } from './session.js';
import type { Study } from './study.js';
import type { View } from './view.js';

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

export interface Job<Name extends JobName> {
  /** The last that was told, and the input that it was told of. That may be an earlier one. */
  readonly told?: ToldOf<Name>;
  readonly of?: InputOf<Name>;
  readonly progress?: Progress;
  readonly error?: unknown;
  readonly busy: boolean;
  retry(): void;
}

/** Does a job for each new input, once that has stood for `waitMs`. `undefined` stops it, and keeps what it told. */
export function useJob<Name extends JobName>(
  name: Name,
  input: InputOf<Name> | undefined,
  waitMs = 0,
): Job<Name> {
  const [tries, retry] = useReducer((count: number, _: undefined) => count + 1, 0);
  const run = useMemo(() => ({}), [input, tries]);
  const [last, setLast] = useState<Pick<Job<Name>, 'told' | 'of'>>();
  const [state, setState] = useState<
    Pick<Job<Name>, 'progress' | 'error'> & { run: object; isOver?: boolean }
  >();
  useLayoutEffect(() => {
    if (input === undefined) return;
    const controller = new AbortController();
    const { signal } = controller;
    const start = (): unknown =>
      ask(name, input, {
        signal,
        onTold: (told) => setLast({ told, of: input }),
        onProgress: (progress) => setState({ run, progress }),
      }).then(
        () => setState({ run, isOver: true }),
        (error: unknown) => signal.aborted || setState({ run, isOver: true, error }),
      );
    const timer = setTimeout(start, waitMs);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [run]);
  const { progress, error, isOver } = state?.run === run ? state : ({} as NonNullable<typeof state>);
  return { ...last, progress, error, busy: input !== undefined && !isOver, retry: () => retry(undefined) };
}

/** Results, with what they are of. */
export interface LiveOf extends Live, Pick<Wanted, 'study' | 'against' | 'exact'> {}

export interface Status {
  /** With a mistake in the study, it is of the last step that had none. */
  readonly live?: LiveOf;
  readonly faults: readonly Fault[];
  /** What went wrong that is no mistake of the user's. */
  readonly failure?: unknown;
  readonly busy: boolean;
  readonly search?: Progress;
}

/** So that each is tried only once, however many edits follow it. */
const faulty = new WeakSet<Study>();

/** `searches` are the cells whose play the user has asked to have worked out. A new set tries again. */
export function useLive(session: Session, searches: Wanted['searches']): Status {
  const { draft } = session;
  const [status, setStatus] = useState<Status & { checked?: Study }>({ faults: [], busy: true });
  const study = studyIn(draft);
  const { against, exact }: Partial<View> = draft.view.tab === 'charts' ? draft.view : {};
  useLayoutEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const update = (patch: Partial<typeof status>): void => {
      if (!signal.aborted) setStatus((last) => ({ ...last, search: undefined, ...patch }));
    };
    const play = (each: Study, patch: Partial<typeof status>): Promise<void> =>
      ask(
        'live',
        {
          study: each,
          opened: draft.opened,
          against,
          exact,
          searches: each === study ? searches : undefined,
        },
        {
          signal,
          onProgress: (search) => search.searching && update({ search }),
          onTold: (live) => {
            if (session.shown?.study !== each) session.shown = { study: each, since: Date.now() };
            update({ ...patch, live: { ...live, study: each, against, exact }, busy: !live.done });
          },
        },
      );
    const fallBack = async (error: unknown): Promise<void> => {
      if (!(error instanceof InputError)) throw error;
      update({ faults: faultsOf(study, error), checked: study });
      for (const each of studiesBack(draft.steps.slice(0, draft.now + 1)).slice(1)) {
        if (faulty.has(each)) continue;
        try {
          return await play(each, {});
        } catch (next) {
          if (!(next instanceof InputError)) throw next;
          faulty.add(each);
        }
      }
      update({ live: undefined, busy: false });
    };
    update({ busy: true, failure: undefined });
    play(study, { faults: [], checked: study })
      .catch(fallBack)
      .catch((failure: unknown) => update({ failure, faults: [], checked: study, busy: false }));
    return () => controller.abort();
  }, [study, against, exact, searches]);
  const { live, checked, failure } = status;
  const isOther = live !== undefined && (live.against !== against || live.exact !== exact);
  return { ...status, busy: status.busy || checked !== study || (isOther && failure === undefined) };
}
