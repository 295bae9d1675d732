import { useEffect, useState } from 'preact/hooks';
import type { Problem } from '../../experiment/input/problems.js';
import { InputError } from '../../experiment/input/problems.js';
import type { Runner } from '../../sim/task.js';
import type { Draft } from './draft.js';
import { toLink } from './link.js';
import type { Live } from './live.js';
import { liveResults } from './live.js';

export function problemsOf(error: unknown): readonly Problem[] {
  return error instanceof InputError
    ? error.problems
    : [{ message: error instanceof Error ? error.message : String(error) }];
}

export interface History {
  readonly draft: Draft;
  /** Changes under one `key` in a row, such as the letters of a word, are undone together. A change under `null` adds no step to undo. */
  change(update: (draft: Draft) => Draft, key?: string | null): void;
  readonly undo?: () => void;
  readonly redo?: () => void;
}

const STEPS_KEPT = 200;

export function useHistory(first: Draft): History {
  const [{ steps, now }, set] = useState<{ steps: Draft[]; now: number; key?: string }>({
    steps: [first],
    now: 0,
  });
  const go = (by: number) => (): void =>
    set((state) => ({
      steps: state.steps,
      now: Math.max(0, Math.min(state.steps.length - 1, state.now + by)),
    }));
  return {
    draft: steps[now] as Draft,
    change: (update, key) =>
      set((state) => {
        const draft = update(state.steps[state.now] as Draft);
        if (key === null) return { ...state, steps: state.steps.with(state.now, draft) };
        const before = state.steps
          .slice(0, key !== undefined && key === state.key ? state.now : state.now + 1)
          .slice(-STEPS_KEPT);
        return { steps: [...before, draft], now: before.length, key };
      }),
    undo: now > 0 ? go(-1) : undefined,
    redo: now < steps.length - 1 ? go(1) : undefined,
  };
}

export interface Status {
  /** The last good result, which stays while the draft has a mistake. */
  readonly live?: Live;
  readonly problems: readonly Problem[];
  readonly busy: boolean;
}

export function useLive(draft: Draft, runner: Runner): Status {
  const [status, setStatus] = useState<Status>({ problems: [], busy: true });
  const { experiment, unedited } = draft;
  const comparing = draft.difference && draft.tab === 'charts';
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    setStatus((last) => ({ ...last, busy: true }));
    const follow = async (): Promise<void> => {
      for await (const live of liveResults(draft, { runner, signal })) {
        signal.throwIfAborted();
        setStatus({ live, problems: [], busy: !live.done });
      }
    };
    follow().catch((error: unknown) => {
      if (!signal.aborted) setStatus(({ live }) => ({ live, problems: problemsOf(error), busy: false }));
    });
    return () => controller.abort();
  }, [experiment, unedited, comparing, runner]);
  return status;
}

const STORAGE_KEY = 'psiduel';

/** Storage can be switched off, and the link in the address bar then serves alone. */
export function stored(link?: string): string | undefined {
  try {
    if (link !== undefined) localStorage.setItem(STORAGE_KEY, link);
    return localStorage.getItem(STORAGE_KEY) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Keeps each edit in the address bar and in storage. A page that was only opened overwrites neither. */
export function useKeeping(draft: Draft, first: Draft): void {
  const [touched, setTouched] = useState(false);
  useEffect(() => {
    if (draft === first && !touched) return;
    setTouched(true);
    let current = true;
    toLink(draft).then((link) => {
      if (!current) return;
      stored(link);
      history.replaceState(null, '', link);
    });
    return () => {
      current = false;
    };
  }, [draft, first, touched]);
}
