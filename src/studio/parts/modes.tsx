import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isModeTable } from '../../engine/fields.js';
import { modeName } from '../../engine/words.js';
import { treeAt } from '../../experiment/input/tree.js';
import { tacticsChanged } from '../model/losses.js';
import { addMode, removeMode } from '../model/modes.js';
import { ruleEdits } from '../model/scope.js';
import type { Study } from '../model/study.js';
import type { Editor } from './editor.js';
import { messageOf } from './editor.js';
import { Button, Dialog, Fault, TextInput } from './inputs.js';

/** Adds, renames and removes the modes of one table, or the powers. */
export function Modes({ editor, table }: { readonly editor: Editor; readonly table: string }): JSX.Element {
  const { study, scope } = editor;
  const [isOpen, setOpen] = useState(false);
  const [{ name, like, fault }, setNew] = useState<{ name: string; like?: string; fault?: string }>({
    name: '',
  });
  const [removal, setRemoval] = useState<{ made: Study; word: string }>();
  const noun = isModeTable(table) ? 'mode' : 'power';
  const rows = treeAt(scope.tables, table);
  const ids = Object.keys(rows);
  const removed = Object.keys(treeAt(scope.below, table)).filter((id) => !ids.includes(id));
  const nameOf = (id: string): string => modeName(id, treeAt(rows, id));
  const model = ids.find((id) => id === like) ?? ids[0] ?? '';
  const add = (called: string): void => {
    try {
      editor.edit(addMode(study, scope, table, called, model));
      setNew({ name: '', like });
    } catch (error) {
      setNew({ name, like, fault: messageOf(error) });
    }
  };
  const remove = (id: string): void => {
    const made = editor.edit(removeMode(study, scope, table, id));
    setRemoval({ made, word: tacticsChanged(study, made) });
  };
  return (
    <>
      <Button look="quiet" onClick={() => setOpen(true)}>
        Add, rename or remove {table}…
      </Button>
      {isOpen && (
        <Dialog title={`The ${table}`} onClose={() => setOpen(false)}>
          {ids.map((id) => (
            <div class="line" key={id}>
              <TextInput
                aria-label={`Name of ${id}`}
                desk={editor}
                placeholder={modeName(id)}
                text={nameOf(id)}
                editsOf={(text) => ruleEdits(study, scope, [[[table, id, 'name'], text.trim() || undefined]])}
              />
              <Button
                label={`Remove ${nameOf(id)}`}
                disabled={ids.length === 1 && isModeTable(table)}
                onClick={() => remove(id)}
              >
                Remove
              </Button>
            </div>
          ))}
          {removal?.made === study && removal.word && (
            <p class="warning" role="alert">
              {removal.word}{' '}
              <Button look="quiet" onClick={() => editor.session.step(-1)}>
                Undo that
              </Button>
            </p>
          )}
          {removed.map((id) => (
            <Button look="quiet" key={id} onClick={() => add(id)}>
              Bring back {modeName(id)}
            </Button>
          ))}
          <form
            class="line"
            onSubmit={(event) => {
              event.preventDefault();
              add(name);
            }}
          >
            <input
              aria-label={`Name of the new ${noun}`}
              placeholder={`A new ${noun}`}
              value={name}
              onInput={({ currentTarget }) => setNew({ name: currentTarget.value, like })}
            />
            <select
              aria-label={`The ${noun} to copy`}
              hidden={ids.length === 0}
              value={model}
              onChange={({ currentTarget }) => setNew({ name, like: currentTarget.value })}
            >
              {ids.map((id) => (
                <option key={id} value={id}>
                  like {nameOf(id)}
                </option>
              ))}
            </select>
            <button type="submit">Add</button>
          </form>
          <Fault message={fault} />
          <p class="hint">
            A new {noun} starts as a copy, with any chart entries. One that is removed also leaves the tactics
            that named it.
          </p>
        </Dialog>
      )}
    </>
  );
}
