import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { studyIn } from '../model/drafts.js';
import { useLive, useSession } from '../model/hooks.js';
import type { Shelf } from '../model/library.js';
import { firstPart } from '../model/scope.js';
import type { Session } from '../model/session.js';
import { partsOf, withEdits } from '../model/study.js';
import type { Desk } from './editor.js';
import { messageOf } from './editor.js';
import { Button, Said } from './inputs.js';
import { Pages } from './pages.js';
import { ResultsPane } from './results.js';
import { Toolbar } from './toolbar.js';

interface Props {
  readonly session: Session;
}

/** On a phone the results have little room, and an edit should be seen to move a chart. */
function showChart({ currentTarget, target }: FocusEvent): void {
  const pane = (currentTarget as HTMLElement).querySelector('.results');
  const isEdit = (target as HTMLElement).matches('.page :is(input, select, [contenteditable])');
  if (!isEdit || !pane || !matchMedia('(max-width: 62rem)').matches) return;
  const { top } = pane.getBoundingClientRect();
  const offsets = [...pane.querySelectorAll('figure')].map(
    (figure) => figure.getBoundingClientRect().top - top,
  );
  const [nearest = 0] = offsets.sort((left, right) => Math.abs(left) - Math.abs(right));
  pane.scrollBy(0, nearest);
}

/** Made anew for each draft that is opened, so that nothing of one is ever shown under another's name. */
function Workbench({ session, part }: Props & { readonly part: number }): JSX.Element {
  const { draft } = session;
  const [searches, setSearches] = useState<ReadonlySet<string>>();
  const status = useLive(session, searches);
  const study = studyIn(draft);
  // On a phone the forms are folded away until one is asked for, so that the results have the room.
  const [isEditing, setEditing] = useState(false);
  useLayoutEffect(() => setEditing(false), [draft.view.tab]);
  const desk: Desk = {
    study,
    session,
    faults: status.faults,
    showForm: (place) => {
      setEditing(true);
      session.show(place);
    },
    edit: (edits, typing) => {
      try {
        session.edit(withEdits(studyIn(session.draft), edits), typing);
      } catch (error) {
        session.tell(messageOf(error));
      }
      return studyIn(session.draft);
    },
  };
  return (
    <main class={isEditing ? '' : 'folded'} onFocusIn={showChart}>
      <Pages
        desk={desk}
        view={draft.view}
        part={part}
        onPick={(page) => setEditing(!isEditing || page !== draft.view.page)}
      />
      <ResultsPane
        desk={desk}
        part={part}
        status={status}
        onSearch={(starts) => setSearches(new Set(starts ? status.live?.waiting.map(({ key }) => key) : []))}
      />
    </main>
  );
}

export function App({ session, shelves }: Props & { readonly shelves: readonly Shelf[] }): JSX.Element {
  const draft = useSession(session);
  const study = studyIn(draft);
  const part = Math.min(draft.view.part ?? firstPart(draft.opened), partsOf(study).length - 1);

  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      const isOwnText = (event.target as HTMLElement).matches('form input, [type=search], .drafts input');
      if (!(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y') || isOwnText) return;
      event.preventDefault();
      session.step(key === 'y' || event.shiftKey ? 1 : -1);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [session]);

  return (
    <>
      <Toolbar session={session} shelves={shelves} part={part} />
      {session.isUnsaved && (
        <p class="notice" role="alert">
          This browser’s storage is full or switched off, so the draft is not kept. Save it, or delete other
          drafts.
        </p>
      )}
      <p class="notice" role="alert" hidden={session.notice === ''}>
        <Said text={session.notice} />{' '}
        <Button look="quiet" onClick={() => session.tell('')}>
          Dismiss
        </Button>
      </p>
      <Workbench key={session.turn} session={session} part={part} />
    </>
  );
}
