import type { InputHTMLAttributes, JSX, TargetedEvent } from 'preact';
import { useId, useState } from 'preact/hooks';
import type { Field, Fields } from '../../engine/fields.js';
import { inWords, keyInWords } from '../../engine/words.js';
import { own, treeAt } from '../../experiment/input/tree.js';
import { capital } from '../../reports/words.js';
import type { Path } from '../model/draft.js';
import { fromText, read, toText } from '../model/draft.js';
import type { Editor } from './editor.js';
import { problemAt } from './editor.js';

type Attributes =
  | 'id'
  | 'aria-label'
  | 'aria-invalid'
  | 'aria-describedby'
  | 'title'
  | 'style'
  | 'placeholder'
  | 'disabled'
  | 'onFocus'
  | 'onKeyDown'
  | 'onPaste';

interface TextProps extends Pick<InputHTMLAttributes<HTMLInputElement>, Attributes> {
  readonly value: unknown;
  readonly onText: (text: string) => void;
}

/** Shows the text as it was typed for as long as that is what the value came from, so that `[a,` can be finished. */
export function TextInput({ value, onText, ...rest }: TextProps): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const shown = typed !== undefined && toText(fromText(typed)) === toText(value) ? typed : toText(value);
  const onInput = ({ currentTarget }: TargetedEvent<HTMLInputElement>): void => {
    setTyped(currentTarget.value);
    onText(currentTarget.value);
  };
  return (
    <input
      type="text"
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      {...rest}
      value={shown}
      onInput={onInput}
    />
  );
}

export function Fault({
  id,
  message,
}: {
  readonly id: string;
  readonly message: string | undefined;
}): JSX.Element | null {
  return message === undefined ? null : (
    <small class="fault" id={id}>
      {capital(message)}
    </small>
  );
}

export const labelOf = (key: string, field: Field): string =>
  capital((field.kind !== 'flag' && field.label) || keyInWords(key));

const MIXED = 'a mix…';

function optionsOf(field: Field, { tables }: Editor): readonly string[] | undefined {
  if (field.kind === 'choice') return field.words;
  if (field.kind === 'flag') return ['true', 'false'];
  if (field.kind !== 'tactic') return undefined;
  const modes = Object.entries(treeAt(tables, field.table)).flatMap(([id, mode]) =>
    mode === null ? [] : [id],
  );
  return [...modes, ...(field.extra ?? []), 'counter', 'none'];
}

interface RowProps {
  readonly editor: Editor;
  readonly path: Path;
  readonly field: Field;
  /** What holds if this is left empty. */
  readonly inherited: unknown;
}

function Row({ editor, path, field, inherited }: RowProps): JSX.Element {
  const id = useId();
  const value = read(editor.experiment, path);
  const fault = problemAt(editor, path);
  const options = optionsOf(field, editor);
  const varied = own(editor.experiment.vary, path.join('.')) !== undefined;
  const set = (next: unknown): void => editor.set([path, next === '' ? undefined : next]);
  const mixed = field.kind === 'tactic' && value !== undefined && !options?.includes(toText(value));
  const words = (option: string): string =>
    option === 'true' ? 'yes' : option === 'false' ? 'no' : inWords(option);
  const shared = {
    'aria-invalid': fault !== undefined,
    'aria-describedby': fault && `${id}-fault`,
    disabled: varied,
    title: field.doc,
  };
  const label = labelOf(path.at(-1) ?? '', field);
  const text = (more: Partial<TextProps>): JSX.Element => (
    <TextInput
      {...shared}
      {...more}
      value={value}
      onText={(typed) => set(field.kind === 'text' ? typed : fromText(typed))}
    />
  );

  return (
    <div class={mixed ? 'row wide' : 'row'}>
      <label for={id}>{label}</label>
      {options === undefined ? (
        text({ id, placeholder: varied ? 'varied' : toText(inherited) })
      ) : (
        <select
          id={id}
          {...shared}
          class={value === undefined ? 'inherited' : ''}
          value={varied ? '' : mixed ? MIXED : toText(value)}
          onChange={({ currentTarget: { value: picked } }) =>
            set(
              picked === MIXED
                ? Object.fromEntries(options.slice(0, 2).map((mode) => [mode, 1]))
                : fromText(picked),
            )
          }
        >
          <option value="">
            {varied ? 'varied' : inherited === undefined ? '–' : `(${words(toText(inherited))})`}
          </option>
          {[...options, ...(field.kind === 'tactic' ? [MIXED] : [])].map((option) => (
            <option key={option} value={option}>
              {words(option)}
            </option>
          ))}
        </select>
      )}
      {mixed && text({ 'aria-label': `${label}, as weights or a list` })}
      <Fault id={`${id}-fault`} message={fault} />
    </div>
  );
}

interface FormProps {
  readonly editor: Editor;
  readonly path: Path;
  readonly fields: Fields;
  readonly inherited?: unknown;
}

/** A form for any fields, so that a new ruleset needs no code here. */
export function Form({ editor, path, fields, inherited }: FormProps): JSX.Element {
  const entries = Object.entries(fields);
  return (
    <>
      <div class="form">
        {entries.map(([key, field]) =>
          field.kind === 'group' ? null : (
            <Row
              key={[...path, key].join()}
              editor={editor}
              path={[...path, key]}
              field={field}
              inherited={own(inherited, key) ?? field.default}
            />
          ),
        )}
      </div>
      {entries.map(([key, field]) =>
        field.kind === 'group' ? (
          <fieldset key={[...path, key].join()}>
            <legend>{labelOf(key, field)}</legend>
            <Form
              editor={editor}
              path={[...path, key]}
              fields={field.fields}
              inherited={own(inherited, key)}
            />
            <Fault id="" message={problemAt(editor, [...path, key])} />
          </fieldset>
        ) : null,
      )}
    </>
  );
}

interface TabsProps<Key> {
  readonly label: string;
  readonly tabs: readonly (readonly [Key, string])[];
  readonly current: Key;
  readonly onPick: (key: Key) => void;
}

export function Tabs<Key extends string>({ label, tabs, current, onPick }: TabsProps<Key>): JSX.Element {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(([key, name]) => (
        <button type="button" key={key} aria-pressed={key === current} onClick={() => onPick(key)}>
          {name}
        </button>
      ))}
    </nav>
  );
}
