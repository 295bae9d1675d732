import { render } from 'preact';
import type { Draft } from './model/drafts.js';
import { deleteOldDraft, draftOf, loadDrafts, oldDraft, storeDraft } from './model/drafts.js';
import { problemsOf } from './model/faults.js';
import { recoverEntry } from './model/history.js';
import type { Example } from './model/library.js';
import { OPENING, shelvesOf } from './model/library.js';
import { openLink } from './model/link.js';
import { draftAtAddress, Session } from './model/session.js';
import { viewOf } from './model/view.js';
import { App } from './parts/app.js';

/** The files of `experiments/`, which the build puts here. */
declare const EXAMPLES: readonly Example[];

const messageOf = (error: unknown): string => problemsOf(error)[0]?.message ?? '';

/** The draft of release 0.1.0 becomes one of today's. It is given back only if that could not be stored. */
async function adoptOldDraft(): Promise<Draft | undefined> {
  const link = oldDraft();
  if (link === undefined) return undefined;
  const draft = draftOf(await openLink(link));
  if (!storeDraft({ ...draft, storedAt: Date.now() })) return draft;
  deleteOldDraft();
  return undefined;
}

/** The address's draft or link, or else what was last edited here, or else the opening study. */
async function start(): Promise<void> {
  let notice = '';
  recoverEntry();
  const old = await adoptOldDraft().catch(() => undefined);
  const linked = await draftAtAddress().catch((error: unknown) => {
    notice = messageOf(error);
    return undefined;
  });
  const session = new Session(
    linked ?? old ?? loadDrafts()[0] ?? draftOf({ study: OPENING, opened: OPENING, view: viewOf({}) }),
  );
  session.arrive(session.draft, notice);
  addEventListener('popstate', () =>
    session.follow().catch((error: unknown) => session.tell(messageOf(error))),
  );
  addEventListener('beforeunload', (event) => {
    session.leave();
    if (session.isUnsaved) event.preventDefault();
  });
  const root = document.getElementById('app') as HTMLElement;
  root.replaceChildren();
  render(<App session={session} shelves={shelvesOf(EXAMPLES)} />, root);
}

start();
