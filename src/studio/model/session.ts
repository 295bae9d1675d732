// The draft that is open, kept in step with the browser's storage, its address bar and its Back button.
import { own } from '../../experiment/input/tree.js';
import type { Draft, Shown, Typing } from './drafts.js';
import {
  draftOf,
  isOutdated,
  loadDraft,
  nameOf,
  newId,
  stepped,
  storeDraft,
  studyIn,
  withStep,
} from './drafts.js';
import { writeEntry } from './history.js';
import { openLink, toLink } from './link.js';
import type { Study } from './study.js';
import type { View } from './view.js';
import { viewOf } from './view.js';

/** Safari throws after 100 changes of address in 30 s. */
export const ADDRESS_MS = 500;

export const linkTo = (draft: Draft): string | undefined => toLink({ ...draft, study: studyIn(draft) });

/** What the browser's present entry stands for: a draft of this browser, or else the link in its address. */
export async function draftAtAddress(): Promise<Draft | undefined> {
  const [id, view] = [own(history.state, 'draft'), own(history.state, 'view')];
  const draft = typeof id === 'string' ? loadDraft(id) : undefined;
  const hasLink = location.hash.length >= 2;
  // Storage lacks the last edits of a draft that it had no room for, and the link has them.
  if (draft && !(hasLink && own(history.state, 'isUnsaved'))) return { ...draft, view: viewOf(view) };
  if (!hasLink) return undefined;
  const linked = await openLink(location.hash);
  // The link is a moment behind the entry.
  return draftOf(
    view ? { ...linked, view: viewOf(view) } : linked,
    typeof id === 'string' && !draft ? id : undefined,
  );
}

export class Session {
  notice = '';
  /** The last edit could not be stored. */
  isUnsaved = false;
  shown: Shown | undefined;
  onChange = (): void => {};
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** Rises whenever another draft is opened, so that one that was slow to load can tell that it is too late. */
  turn = 0;

  constructor(public draft: Draft) {}

  tell(notice: string): void {
    this.notice = notice;
    this.onChange();
  }

  /** What was said before an edit is over, so what is to be said of it comes after. */
  edit(study: Study, typing?: Typing): void {
    if (study !== studyIn(this.draft)) this.notice = '';
    this.keep(withStep(this.draft, study, typing, this.shown));
  }

  /** What was said of an edit goes with it. */
  step(by: -1 | 1): void {
    this.notice = '';
    this.keep(stepped(this.draft, by));
  }

  rename(name: string): void {
    this.keep({ ...this.draft, name: name.trim() || undefined });
  }

  /** Back returns from a change of the results' tab. */
  show(patch: Partial<View>): void {
    const moves = patch.tab !== undefined && patch.tab !== this.draft.view.tab;
    if (moves) this.writeAddress('replaceState');
    this.draft = { ...this.draft, view: { ...this.draft.view, ...patch }, typing: undefined };
    if (moves) this.writeAddress('pushState');
    else this.writeAddressSoon();
    this.onChange();
  }

  /** The draft that was open stays as it is, under Drafts and behind Back. */
  open(draft: Draft, notice = ''): void {
    this.writeAddress('replaceState');
    this.arrive(draft, notice);
    this.writeAddress('pushState');
  }

  /** For when a file or a link takes the place of this draft, whose edits would seem to be gone. */
  get parting(): string {
    if (this.draft.steps.length === 1) return '';
    const where = this.isUnsaved ? 'behind the browser’s Back button' : 'under Drafts';
    return `This is another draft. Your edits to “${nameOf(this.draft)}” are ${where}.`;
  }

  /** For a draft that the address leads to already. */
  arrive(draft: Draft, notice = ''): void {
    this.turn++;
    this.draft = draft;
    this.isUnsaved = false;
    this.writeAddressSoon();
    this.tell(notice);
  }

  /** Back or Forward has been pressed, or a link pasted into the address bar. */
  async follow(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (own(history.state, 'draft') === this.draft.id) {
      this.draft = { ...this.draft, view: viewOf(own(history.state, 'view')) };
      this.writeAddressSoon();
      return this.onChange();
    }
    const isLink = history.state === null;
    const draft = await draftAtAddress();
    if (draft) this.arrive(draft, isLink ? this.parting : '');
  }

  /** Gives whether the address bar now has the link. */
  writeAddress(how: 'pushState' | 'replaceState'): boolean {
    const link = linkTo(this.draft);
    return this.writeEntry(how, link ?? location.pathname) && link !== undefined;
  }

  /** The page is about to be left or reloaded. A reload whose address changes now would lose the entry's draft. */
  leave(): void {
    this.writeEntry('replaceState', location.href);
  }

  private writeEntry(how: 'pushState' | 'replaceState', address: string): boolean {
    clearTimeout(this.timer);
    this.timer = undefined;
    const { id, view } = this.draft;
    return writeEntry(how, { draft: id, view, isUnsaved: this.isUnsaved }, address);
  }

  private writeAddressSoon(): void {
    this.timer ??= setTimeout(() => this.writeAddress('replaceState'), ADDRESS_MS);
  }

  private keep(changed: Draft): void {
    if (changed === this.draft) return;
    const forks = isOutdated(changed);
    const own = forks ? { id: newId(), name: `${nameOf(changed)} (copy)` } : {};
    const draft = { ...changed, ...own, storedAt: Date.now() };
    const wasUnsaved = this.isUnsaved;
    this.isUnsaved = !storeDraft(draft);
    this.draft = this.isUnsaved ? { ...draft, storedAt: changed.storedAt } : draft;
    if (forks) this.notice = 'Another tab has changed this draft, so this tab goes on with a copy.';
    // A reload must find the draft, and not the link that it began as. One that is not stored has only its link.
    const isUrgent = forks || wasUnsaved || this.isUnsaved || changed.storedAt === undefined;
    if (!(isUrgent && this.writeAddress('replaceState'))) this.writeAddressSoon();
    this.onChange();
  }
}
