import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../engine/words.js';
import { deleteDraft, loadDrafts, nameOf, newId, storeDraft } from '../model/drafts.js';
import type { Session } from '../model/session.js';
import { Button, Dialog } from './inputs.js';

/** The drafts that this browser keeps. */
export function Drafts({
  session,
  onClose,
}: {
  readonly session: Session;
  readonly onClose: () => void;
}): JSX.Element {
  const { draft } = session;
  const [others] = useState(() => loadDrafts().filter(({ id }) => id !== draft.id));
  const [deleted, setDeleted] = useState<readonly string[]>([]);
  const [name, setName] = useState(nameOf(draft));
  const copy = (): void => {
    session.open({ ...draft, id: newId(), storedAt: undefined });
    session.rename(`${nameOf(draft)} (copy)`);
    onClose();
  };
  return (
    <Dialog title="Drafts" onClose={onClose}>
      <div class="drafts">
        <div class="line">
          <input
            aria-label="The name of this draft"
            value={name}
            onInput={({ currentTarget }) => {
              setName(currentTarget.value);
              session.rename(currentTarget.value);
            }}
          />
          <Button onClick={copy}>Go on in a copy</Button>
        </div>
        <ul class="choices">
          {others.map((other) => {
            const isDeleted = deleted.includes(other.id);
            const toggle = (): void => {
              if (isDeleted) storeDraft(other);
              else deleteDraft(other.id);
              setDeleted(isDeleted ? deleted.filter((id) => id !== other.id) : [...deleted, other.id]);
            };
            return (
              <li class="line" key={other.id}>
                <Button
                  disabled={isDeleted}
                  onClick={() => {
                    session.open(other);
                    onClose();
                  }}
                >
                  {nameOf(other)}{' '}
                  <small>
                    {counted(other.now, 'edit')},{' '}
                    {new Date(other.storedAt ?? 0).toLocaleString([], {
                      dateStyle: 'medium',
                      timeStyle: 'short',
                    })}
                  </small>
                </Button>
                <Button
                  look="quiet"
                  label={`${isDeleted ? 'Restore' : 'Delete'} ${nameOf(other)}`}
                  onClick={toggle}
                >
                  {isDeleted ? 'Restore' : 'Delete'}
                </Button>
              </li>
            );
          })}
        </ul>
        <p class="hint">
          A study becomes a draft with its first edit, and is kept in this browser with its steps to undo.
        </p>
      </div>
    </Dialog>
  );
}
