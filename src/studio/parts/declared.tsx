import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { findName, isName } from '../../engine/names.js';
import { keyInWords } from '../../engine/words.js';
import { fieldAt } from '../../experiment/input/tree.js';
import { ruleEdits } from '../model/scope.js';
import type { Path } from '../model/values.js';
import { fromListText, read } from '../model/values.js';
import type { Editor } from './editor.js';
import { Button, Dialog, Fault } from './inputs.js';

interface Props {
  readonly editor: Editor;
  /** Where a house rule declares them: `numbers`, `sheet`, or a table under `columns`. */
  readonly path: Path;
  readonly noun: string;
  /** What comes before such a name in rule text. */
  readonly owner?: string;
}

/** `mind armor` is `mindArmor` in rule text. */
const keyOf = (name: string): string =>
  name
    .trim()
    .replace(/[\s-]+(.)/g, (_, letter: string) => letter.toUpperCase())
    .replace(/^./, (letter) => letter.toLowerCase());

/** Adds and removes a house rule's own columns, numbers or fields of a sheet. */
export function Declared({ editor, path, noun, owner }: Props): JSX.Element {
  const { study, scope } = editor;
  const [isOpen, setOpen] = useState(false);
  const [{ name, value, fault }, setNew] = useState<{ name: string; value: string; fault?: string }>({
    name: '',
    value: '',
  });
  const [, table] = path;
  const rows = table === undefined ? [] : Object.keys(read(scope.tables, [table]) ?? {});
  const add = (): void => {
    const key = keyOf(name);
    const holder = fieldAt(scope.ruleset.ruleFields, (table ? [table, rows[0] ?? ''] : path).join('.'));
    const isTaken = holder?.kind === 'group' && findName(key, Object.keys(holder.fields)) !== undefined;
    if (!isName(key) || isTaken) {
      setNew({
        name,
        value,
        fault: isTaken
          ? `There is such a ${noun} already.`
          : 'A name is made of letters and digits, and begins with a letter.',
      });
      return;
    }
    editor.edit(ruleEdits(study, scope, [[[...path, key], fromListText(value.trim() || '0')]]));
    setNew({ name: '', value: '' });
  };
  const remove = (key: string): unknown =>
    editor.edit(
      ruleEdits(
        study,
        scope,
        [...rows.map((row) => [table ?? '', row, key]), [...path, key]].map((each) => [each, undefined]),
      ),
    );
  return (
    <>
      <Button look="quiet" label={table && `Add a ${noun} to ${table}`} onClick={() => setOpen(true)}>
        Add a {noun}…
      </Button>
      {isOpen && (
        <Dialog title={`Your own ${noun}s${table ? ` of ${table}` : ''}`} onClose={() => setOpen(false)}>
          {Object.keys(read(scope.patch, path) ?? {}).map((key) => (
            <div class="controls spread" key={key}>
              <span>
                Rules read {keyInWords(key)} as <code>{owner ? `${owner}.${key}` : key}</code>
              </span>
              <Button label={`Remove ${keyInWords(key)}`} onClick={() => remove(key)}>
                Remove
              </Button>
            </div>
          ))}
          <form
            class="line"
            onSubmit={(event) => {
              event.preventDefault();
              add();
            }}
          >
            <input
              aria-label={`Name of the new ${noun}`}
              placeholder="Its name"
              value={name}
              onInput={({ currentTarget }) => setNew({ name: currentTarget.value, value })}
            />
            <input
              aria-label="Its value"
              placeholder="0"
              value={value}
              onInput={({ currentTarget }) => setNew({ name, value: currentTarget.value })}
            />
            <button type="submit">Add</button>
          </form>
          <Fault message={fault} />
          <p class="hint">
            {owner && (
              <>
                Its first value says what it holds: <code>0</code> or <code>1d4</code>, <code>false</code>, or
                words such as <code>fire, ice</code>.{' '}
              </>
            )}
            It does nothing until a rule under Procedure reads it.
          </p>
        </Dialog>
      )}
    </>
  );
}
