// A form for any fields, so that a new ruleset needs no code here.

import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import type { Field, Fields } from '../../engine/fields.js';
import { originOf } from '../../engine/provenance.js';
import { PLAY_WORDS } from '../../engine/tactics/words.js';
import { inWords } from '../../engine/words.js';
import { treeAt } from '../../experiment/input/tree.js';
import { METRIC } from '../../experiment/plan/metric-names.js';
import { monsterOf } from '../../experiment/plan/monsters.js';
import { MARKS } from '../../reports/rulebook.js';
import { metricsOffered } from '../model/metrics.js';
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
import { Ticks } from './ticks.js';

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
  /** An option's name, where its id will not do. */
  readonly nameOf?: (option: string) => string | undefined;
}

const addressOf = ({ scope }: Editor, path: Path): Address =>
  path[0] === 'rules' ? inside(scope.rules, ...path.slice(1)) : inside(scope.part, ...path);

function optionsOf(field: Field, value: unknown, { tables }: Scope): readonly string[] | undefined {
  if (field.kind === 'choice')
    return field.isOpen ? undefined : field.from ? Object.keys(treeAt(tables, field.from)) : field.words;
  if (field.kind === 'flag') return ['true', 'false'];
  return field.kind === 'list' && field.instead && !Array.isArray(value) ? field.instead : undefined;
}

/** The option that drops what a field would inherit. */
const NOTHING = '~';

const OPTION_WORDS = new Map([
  ['true', 'yes'],
  ['false', 'no'],
  [NOTHING, 'none'],
  ...Object.entries(PLAY_WORDS),
]);

interface RowProps extends Pick<FormProps, 'editor' | 'path' | 'nameOf'> {
  readonly field: Field;
  readonly inherited: unknown;
}

function Row({ editor, path, field, inherited, nameOf }: RowProps): JSX.Element {
  const { study, scope } = editor;
  const id = useId();
  const address = addressOf(editor, path);
  const value = valueIn(study, address);
  const fault = faultAt(editor, address);
  const options = optionsOf(field, value, scope);
  const ticked = field.kind === 'list' && field.item.kind === 'choice' && optionsOf(field.item, value, scope);
  const isMetric = field.kind === 'notation' && field.doc === METRIC.doc;
  const why = editor.whyUnused(path);
  const varied = why === VARIED && value === undefined;
  const origin = path[0] === 'rules' ? markOf(scope, path.slice(1), value ?? inherited) : undefined;
  const words = (option: string): string =>
    OPTION_WORDS.get(option) ??
    nameOf?.(option) ??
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
    field.kind === 'tactic' ||
    ticked ||
    isMetric ||
    (path.length === 1 && field.kind === 'text') ||
    toText(value).length > 24;

  const control = (): JSX.Element => {
    if (field.kind === 'tactic')
      return <TacticInput {...{ editor, address, field, label }} shared={{ ...shared, placeholder }} />;
    if (ticked)
      return (
        <Ticks
          {...{ label, words }}
          options={ticked}
          value={value === undefined ? inherited : value}
          all={field.kind === 'list' ? field.instead?.[0] : undefined}
          onPick={(picked) =>
            editor.edit([
              [address, picked.length > 0 || toListText(inherited).replace('[]', '') ? picked : undefined],
            ])
          }
        />
      );
    // A choice that a tactic makes may be a formula.
    if (options === undefined || field.formula === 'choice') {
      const offered = isMetric ? metricsOffered(scope) : options?.map((option) => [option, words(option)]);
      return (
        <>
          <TextInput
            {...shared}
            list={offered && `${id}-list`}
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
          {offered && (
            <datalist id={`${id}-list`}>
              {offered.map(([option, name]) => (
                <option key={option} value={option}>
                  {name}
                </option>
              ))}
            </datalist>
          )}
          {isMetric && <small class="hint">{offered?.find(([option]) => option === value)?.[1]}</small>}
        </>
      );
    }
    const typed = value === null ? NOTHING : toText(value);
    const canDrop = field.optional && inherited !== undefined && inherited !== null;
    return (
      <select
        {...shared}
        class={value === undefined ? 'inherited' : ''}
        value={typed}
        onChange={({ currentTarget: { value: picked } }) =>
          editor.edit([[address, picked === '' ? undefined : picked === NOTHING ? null : fromText(picked)]])
        }
      >
        <option value="">{varied ? 'varied' : placeholder === '' ? '–' : `(${words(placeholder)})`}</option>
        {[...new Set([...options, canDrop ? NOTHING : '', typed])].filter(Boolean).map((option) => (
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

export function Form({ editor, path, fields, inherited = [], nameOf }: FormProps): JSX.Element {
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
                nameOf={nameOf}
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
