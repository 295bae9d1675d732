// Named drafts, each with its steps to undo, and their place in the browser's storage.
import type { Linked } from './link.js';
import { checkedStudy } from './link.js';
import type { Content, Study } from './study.js';
import { namedFiles, titleOf, withFiles } from './study.js';
import type { View } from './view.js';
import { viewOf } from './view.js';

export interface Step {
  readonly study: Study;
  /** The last study without mistakes that was typed on the way to that one, for its results to fall back on. */
  readonly sound?: Study;
  /** The page and the case that it was made on, which undoing it goes back to. */
  readonly at?: Pick<View, 'page' | 'part' | 'variant'>;
}

/** One run of typing, whose keys make one step. */
export interface Typing {
  /** How long a result must have been on show for what gave it to count as meant, and not as half typed. */
  readonly meantAfterMs: number;
}

/** The study whose results are on show, and since when. */
export interface Shown {
  readonly study: Study;
  readonly since: number;
}

export interface Draft {
  readonly id: string;
  /** One that the user gave it. Otherwise it goes by its study's title. */
  readonly name?: string;
  readonly opened: Study;
  readonly steps: readonly Step[];
  readonly now: number;
  readonly view: View;
  /** When it was last stored. One that has only been looked at never was. */
  readonly storedAt?: number;
  /** The run of typing that the last step belongs to, while it goes on. */
  readonly typing?: Typing;
}

const STEPS_KEPT = 200;
const PREFIX = 'psiduel draft ';
const OLD_KEY = 'psiduel';

export const newId = (): string => Date.now().toString(36) + Math.random().toString(36).slice(2, 8);

export function draftOf({ study, opened, view }: Linked, id = newId()): Draft {
  return { id, opened, steps: [{ study }], now: 0, view };
}

export const studyIn = ({ steps, now }: Draft): Study => (steps[now] as Step).study;
export const nameOf = (draft: Draft): string => draft.name ?? titleOf(studyIn(draft));

/** A file that joins a study later counts as opened in the state that it came in. */
function withLateFiles(opened: Study, study: Study): Study {
  const had = namedFiles(opened);
  const late = Object.entries(namedFiles(study)).filter(([name]) => !Object.hasOwn(had, name));
  return late.length === 0 ? opened : withFiles(opened, Object.fromEntries(late));
}

/** The keys of one run of `typing` make one step, and none if they end where they began. */
export function withStep(draft: Draft, study: Study, typing?: Typing, shown?: Shown): Draft {
  const goesOn = typing !== undefined && typing === draft.typing;
  if (study === studyIn(draft)) return draft;
  const earlier = draft.steps.slice(0, goesOn ? draft.now : draft.now + 1);
  const before = earlier.slice(-STEPS_KEPT);
  if (shown && studiesBack(earlier.slice(0, -STEPS_KEPT)).includes(shown.study))
    before[0] = { sound: shown.study, ...(before[0] as Step) };
  if (JSON.stringify(before.at(-1)?.study) === JSON.stringify(study))
    return { ...draft, steps: before, now: before.length - 1, typing: undefined };
  const isMeant =
    goesOn && shown?.study === studyIn(draft) && Date.now() - shown.since >= typing.meantAfterMs;
  const sound = isMeant ? shown.study : goesOn && draft.steps[draft.now]?.sound;
  const { page, part, variant } = draft.view;
  const steps = [...before, { study, at: { page, part, variant }, ...(sound && { sound }) }];
  return { ...draft, opened: withLateFiles(draft.opened, study), steps, now: before.length, typing };
}

/** All that some steps have been, the latest first. */
export const studiesBack = (steps: readonly Step[]): Study[] =>
  steps.toReversed().flatMap(({ study, sound }) => (sound ? [study, sound] : [study]));

/** By −1 to undo, and by 1 to redo. */
export function stepped(draft: Draft, by: -1 | 1): Draft {
  const now = draft.now + by;
  if (draft.steps[now] === undefined) return draft;
  const view = { ...draft.view, ...draft.steps[Math.max(now, draft.now)]?.at };
  return { ...draft, now, view, typing: undefined };
}

/** Steps share most of their files, so each content is stored once and the steps have its number. */
function packed({ typing: _typing, ...draft }: Draft): string {
  const contents = new Map<Content, number>();
  const numbered = ({ main, files }: Study): unknown => ({
    main,
    files: Object.entries(files).map(([name, content]) => {
      if (!contents.has(content)) contents.set(content, contents.size);
      return [name, contents.get(content)];
    }),
  });
  const steps = draft.steps.map(({ study, sound, at }) => ({
    study: numbered(study),
    sound: sound && numbered(sound),
    at,
  }));
  return JSON.stringify({ ...draft, steps, opened: numbered(draft.opened), contents: [...contents.keys()] });
}

interface Numbered {
  readonly main: string;
  readonly files: readonly (readonly [string, number])[];
}

/** `undefined` if there is none, if it is damaged, or if storage is switched off. */
export function loadDraft(id: string): Draft | undefined {
  try {
    const { contents, ...draft } = JSON.parse(localStorage.getItem(PREFIX + id) ?? '');
    const filled = ({ main, files }: Numbered): Study =>
      checkedStudy({ main, files: Object.fromEntries(files.map(([name, at]) => [name, contents[at]])) });
    const steps: Step[] = draft.steps.map(
      ({ study, sound, at }: { study: Numbered; sound?: Numbered; at: Step['at'] }) => ({
        study: filled(study),
        at,
        ...(sound && { sound: filled(sound) }),
      }),
    );
    const opened = steps.map(({ study }) => study).reduce(withLateFiles, filled(draft.opened));
    return steps[draft.now] && { ...draft, id, steps, opened, view: viewOf(draft.view) };
  } catch {
    return undefined;
  }
}

/** The last edited first. */
export function loadDrafts(): Draft[] {
  try {
    return Object.keys(localStorage)
      .flatMap((key) => (key.startsWith(PREFIX) && loadDraft(key.slice(PREFIX.length))) || [])
      .sort((left, right) => (right.storedAt ?? 0) - (left.storedAt ?? 0));
  } catch {
    return [];
  }
}

/** Whether another tab has stored this draft since this one last did. */
export function isOutdated({ id, storedAt }: Draft): boolean {
  try {
    const time = /"storedAt":(\d+)/.exec(localStorage.getItem(PREFIX + id) ?? '')?.[1];
    return time !== undefined && Number(time) !== storedAt;
  } catch {
    return false;
  }
}

/** Where room is short it stores fewer steps. Gives false if not even the present one could be stored. */
export function storeDraft(draft: Draft): boolean {
  for (const reach of [STEPS_KEPT, 20, 0]) {
    const first = Math.max(0, draft.now - reach);
    const steps = draft.steps.slice(first, draft.now + reach + 1);
    try {
      localStorage.setItem(PREFIX + draft.id, packed({ ...draft, steps, now: draft.now - first }));
      return true;
    } catch {
      // Storage is full, or switched off.
    }
  }
  return false;
}

export function deleteDraft(id: string): void {
  localStorage.removeItem(PREFIX + id);
}

/** The one draft that release 0.1.0 kept, as a link. */
export function oldDraft(): string | undefined {
  try {
    return localStorage.getItem(OLD_KEY) ?? undefined;
  } catch {
    return undefined;
  }
}

export const deleteOldDraft = (): void => localStorage.removeItem(OLD_KEY);
