// The small controls that every page uses.

import type { ComponentChildren, InputHTMLAttributes, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Field } from '../../engine/fields.js';
import { keyInWords } from '../../engine/words.js';
import { capital } from '../../reports/words.js';
import type { Typing } from '../model/drafts.js';
import { forPage } from '../model/messages.js';
import type { Edit, Study } from '../model/study.js';
import type { Desk } from './editor.js';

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

export interface TextProps extends Pick<InputHTMLAttributes<HTMLInputElement>, Attributes> {
  readonly desk: Desk;
  /** The id of a `datalist`. */
  readonly list?: string;
  readonly text: string;
  readonly editsOf: (text: string) => readonly Edit[];
}

/** The `2` of `2d6` is a value too, but nobody stops at it for this long. */
const PAUSE_MS = 2000;

/** Until it is left it shows what was typed, however the study has that, and its keys are one step to undo. */
export function TextInput({ desk, list, text, editsOf, ...rest }: TextProps): JSX.Element {
  const [typed, setTyped] = useState<{ text: string; made: Study; run: Typing }>();
  const current = typed?.made === desk.study ? typed : undefined;
  return (
    <input
      type="text"
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      list={list}
      {...rest}
      value={current?.text ?? text}
      onInput={({ currentTarget: { value } }) => {
        const run = current?.run ?? { meantAfterMs: PAUSE_MS };
        setTyped({ text: value, made: desk.edit(editsOf(value), run), run });
      }}
      onBlur={() => setTyped(undefined)}
      onKeyUp={({ key }) => key === 'Enter' && setTyped(undefined)}
    />
  );
}

/** A message, with what it has between backticks set as code. */
export function Said({ text }: { readonly text: string }): JSX.Element {
  const pieces = forPage(text).split(/`([^`\n]+)`/);
  return <>{pieces.map((piece, index) => (index % 2 === 1 ? <code key={index}>{piece}</code> : piece))}</>;
}

export function Fault({
  id,
  message,
}: {
  readonly id?: string;
  readonly message: string | undefined;
}): JSX.Element | null {
  return message === undefined ? null : (
    <small class="fault" id={id}>
      <Said text={capital(message)} />
    </small>
  );
}

/** `why` is the reason that a field changes no match-up. */
export function Unused({
  id,
  what = 'Not used',
  why,
}: {
  readonly id?: string;
  readonly what?: string;
  readonly why: string | undefined;
}): JSX.Element | null {
  return why === undefined ? null : (
    <small class="unused" id={id}>
      {what}, since {why}.
    </small>
  );
}

export const labelOf = (key: string, field: Field): string =>
  capital((field.kind !== 'flag' && field.label) || keyInWords(key));

interface ButtonProps {
  readonly children: ComponentChildren;
  readonly onClick: () => unknown;
  readonly label?: string;
  readonly look?: 'quiet' | 'primary';
  readonly disabled?: boolean;
  /** Whether a double click is two. Otherwise its second half would land on whatever had moved into its place. */
  readonly repeats?: boolean;
}

export function Button({ children, onClick, label, look, disabled, repeats }: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={look}
      aria-label={label}
      title={label}
      disabled={disabled}
      onClick={({ detail }) => (repeats || detail < 2) && onClick()}
    >
      {children}
    </button>
  );
}

interface PickerProps extends Omit<ButtonProps, 'onClick' | 'label'> {
  readonly label: string;
  readonly multiple?: boolean;
  readonly onPick: (files: File[]) => unknown;
}

export function FileButton({ label, multiple, onPick, ...button }: PickerProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        multiple={multiple}
        aria-label={label}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          currentTarget.value = '';
          if (files.length > 0) onPick(files);
        }}
      />
    </>
  );
}

interface PickProps<Key> {
  readonly label: string;
  readonly options: readonly (readonly [Key, string])[];
  readonly value: Key;
  readonly onPick: (key: Key) => void;
}

export function Select<Key extends string>({ label, options, value, onPick }: PickProps<Key>): JSX.Element {
  return (
    <label class="picker">
      <span>{label}</span>
      <select
        aria-label={label}
        value={value}
        onChange={({ currentTarget }) => onPick(currentTarget.value as Key)}
      >
        {options.map(([key, name]) => (
          <option key={key} value={key}>
            {name}
          </option>
        ))}
      </select>
    </label>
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

interface FoldProps {
  readonly title: string;
  readonly open?: boolean;
  readonly children: () => ComponentChildren;
}

/** Drawn only while it is open, since a matrix has hundreds of inputs. */
export function Fold({ title, open = false, children }: FoldProps): JSX.Element {
  const [shown, setShown] = useState(open);
  useLayoutEffect(() => {
    if (open) setShown(true);
  }, [open]);
  return (
    <details open={shown} onToggle={({ currentTarget }) => setShown(currentTarget.open)}>
      <summary>{title}</summary>
      {shown && children()}
    </details>
  );
}

interface DialogProps {
  readonly title: string;
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

export function Dialog({ title, onClose, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    // Only once the dialog is gone can anything outside it take the focus.
    return () => queueMicrotask(() => opener?.focus());
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <div class="controls spread">
        <h2>{title}</h2>
        <Button onClick={onClose}>Close</Button>
      </div>
      {children}
    </dialog>
  );
}
