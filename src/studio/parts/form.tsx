// A form for any fields, so that a new ruleset needs no code here.
import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import type { Field, Fields } from '../../engine/fields.js';
import { originOf } from '../../engine/provenance.js';
import { PLAY_WORDS } from '../../engine/tactics/words.js';
import { inWords } from '../../engine/words.js';
import { monsterOf } from '../../experiment/plan/monsters.js';
import { MARKS } from '../../reports/rulebook.js';
import { VARIED } from '../model/overrides.js';
import type { Scope } from '../model/scope.js';
import type { Address } from '../model/study.js';
import { inside, valueIn } from '../model/study.js';
import type { Path } from '../model/values.js';
import { fromListText, fromText, read, toListText, toText } from '../model/values.js';
import type { Editor } from './editor.js';
import { faultAt } from './editor.js';
import { Fault, labelOf, TextInput, Unused } from './inputs.js';
import { TacticInput } from './tactic.js';

/** How a rule stands to the book's. */
export function markOf(
  { ruleset }: Scope,
  path: Path,
  value: unknown,
): { changed: boolean; mark: string; title: string } {
  const book = read(ruleset.rules, path);
  if (toText(value) !== toText(book))
    return { changed: true, mark: MARKS.house, title: `Changed from ${toText(book) || 'nothing'}` };
  const { status, source } = originOf(ruleset.provenance, path.join('.'));
  return { changed: false, mark: book === undefined ? '' : MARKS[status], title: `${status}: ${source}` };
}

interface FormProps {
  readonly editor: Editor;
  /** As an axis would name these fields: from `rules`, `a` or the top. */
  readonly path: Path;
  readonly fields: Fields;
  /** What holds where a field is left empty, the nearest first. */
  readonly inherited?: readonly unknown[];
}

const addressOf = ({ scope }: Editor, path: Path): Address =>
  path[0] === 'rules' ? inside(scope.rules, ...path.slice(1)) : inside(scope.part, ...path);

function optionsOf(field: Field, value: unknown): readonly string[] | undefined {
  if (field.kind === 'choice') return field.isOpen ? undefined : field.words;
  if (field.kind === 'flag') return ['true', 'false'];
  return field.kind === 'list' && field.instead && !Array.isArray(value) ? field.instead : undefined;
}

const OPTION_WORDS = new Map([['true', 'yes'], ['false', 'no'], ...Object.entries(PLAY_WORDS)]);

interface RowProps extends Pick<FormProps, 'editor' | 'path'> {
  readonly field: Field;
  readonly inherited: unknown;
}

function Row({ editor, path, field, inherited }: RowProps): JSX.Element {
  const { study, scope } = editor;
  const id = useId();
  const address = addressOf(editor, path);
  const value = valueIn(study, address);
  const fault = faultAt(editor, address);
  const options = optionsOf(field, value);
  const why = editor.whyUnused(path);
  const varied = why === VARIED && value === undefined;
  const origin = path[0] === 'rules' ? markOf(scope, path.slice(1), value ?? inherited) : undefined;
  const words = (option: string): string =>
    OPTION_WORDS.get(option) ??
    (path.at(-1) === 'monster' ? monsterOf(scope.ruleset, option)?.name : undefined) ??
    inWords(option);
  const shared = {
    id,
    'aria-invalid': fault !== undefined,
    'aria-describedby': fault ? `${id}-fault` : why && `${id}-unused`,
    disabled: varied,
    title: [field.doc, origin?.title].filter(Boolean).join('. '),
  };
  const label = labelOf(path.at(-1) ?? '', field);
  const isList = field.kind === 'list' || field.kind === 'position';
  const [show, understand] = isList ? [toListText, fromListText] : [toText, fromText];
  const placeholder = varied
    ? 'varied'
    : inherited === undefined
      ? ''
      : toListText(inherited).replace('[]', '');
  const isWide =
    field.kind === 'tactic' || (path.length === 1 && field.kind === 'text') || toText(value).length > 24;

  const control = (): JSX.Element => {
    if (field.kind === 'tactic')
      return <TacticInput {...{ editor, address, field, label }} shared={{ ...shared, placeholder }} />;
    if (options === undefined)
      return (
        <TextInput
          {...shared}
          desk={editor}
          placeholder={placeholder}
          text={show(value)}
          editsOf={(text) => [
            [
              address,
              text.trim() === '' ? undefined : field.kind === 'text' ? text.trim() : understand(text),
            ],
          ]}
        />
      );
    const typed = toText(value);
    return (
      <select
        {...shared}
        class={value === undefined ? 'inherited' : ''}
        value={typed}
        onChange={({ currentTarget: { value: picked } }) =>
          editor.edit([[address, picked === '' ? undefined : fromText(picked)]])
        }
      >
        <option value="">{varied ? 'varied' : placeholder === '' ? '–' : `(${words(placeholder)})`}</option>
        {[...new Set([...options, typed])].filter(Boolean).map((option) => (
          <option key={option} value={option}>
            {words(option)}
          </option>
        ))}
      </select>
    );
  };

  return (
    <div class={`row${isWide ? ' wide' : ''}${origin?.changed ? ' changed' : ''}`}>
      <label for={id} data-mark={origin?.mark}>
        {label}
      </label>
      {control()}
      <Fault id={`${id}-fault`} message={fault} />
      {!varied && <Unused id={`${id}-unused`} why={why} />}
    </div>
  );
}

export function Form({ editor, path, fields, inherited = [] }: FormProps): JSX.Element {
  const entries = Object.entries(fields);
  const under = (key: string): unknown[] => inherited.map((each) => read(each, [key]));
  return (
    <>
      <div class="form">
        {entries.map(
          ([key, field]) =>
            field.kind !== 'group' && (
              <Row
                key={[...path, key].join()}
                editor={editor}
                path={[...path, key]}
                field={field}
                inherited={under(key).find((each) => each !== undefined) ?? field.default}
              />
            ),
        )}
      </div>
      {entries.map(
        ([key, field]) =>
          field.kind === 'group' &&
          Object.keys(field.fields).length > 0 && (
            <fieldset key={[...path, key].join()}>
              <legend>{labelOf(key, field)}</legend>
              <Form editor={editor} path={[...path, key]} fields={field.fields} inherited={under(key)} />
            </fieldset>
          ),
      )}
    </>
  );
}
