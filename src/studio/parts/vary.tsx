import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Field } from '../../engine/fields.js';
import { keyInWords } from '../../engine/words.js';
import { childField, isIndex, isTree, treeAt } from '../../experiment/input/tree.js';
import { groupBy } from '../../experiment/lists.js';
import { axisLabel } from '../../experiment/plan/axes.js';
import { cellFields } from '../../experiment/plan/file-fields.js';
import { capital } from '../../reports/words.js';
import { inside, topOf, valueIn } from '../model/study.js';
import type { Path } from '../model/values.js';
import { fromAxisText, isSameKey, read, toAxisText } from '../model/values.js';
import type { Editor } from './editor.js';
import { faultAt } from './editor.js';
import { Button, Fault, TextInput, Unused } from './inputs.js';

interface Variable {
  readonly keys: Path;
  readonly field: Field;
}

const NOT_AXES = ['seed', 'duels', 'precision', 'searchEffort'];
const isNumeric = ({ kind }: Field): boolean =>
  kind === 'integer' || kind === 'decimal' || kind === 'distance';

/** Every field that can be an axis. `given` is the study's value there: a table's rows, or a list of combatants. */
function* variables(field: Field, keys: Path, given: unknown): Generator<Variable> {
  if (field.kind === 'group' || field.kind === 'table') {
    const members = Array.isArray(given) ? Object.keys(given) : [];
    for (const key of [...Object.keys(field.kind === 'group' ? field.fields : (given ?? {})), ...members]) {
      const child = childField(field, key);
      if (child) yield* variables(child, [...keys, key], read(given, [key]));
    }
  } else if (
    !['text', 'list', 'position', 'procedure'].includes(field.kind) &&
    !NOT_AXES.includes(keys.join())
  )
    yield { keys, field };
}

/** Some values around the one that it has now. */
function firstValues({ keys, field }: Variable, layers: readonly unknown[]): unknown {
  if (['tactic', 'choice', 'flag'].includes(field.kind)) return 'all';
  const shared = ['both', ...keys.slice(1).filter((key) => !isIndex(key))];
  const now =
    [keys, shared]
      .flatMap((path) => layers.map((layer) => read(layer, path)))
      .find((each) => each !== undefined) ?? field.default;
  if (!isNumeric(field) || (typeof now === 'string' && keys[0] === 'rules')) return [now ?? ''];
  const [least, most] = 'min' in field ? [field.min, field.max] : [0, Number.POSITIVE_INFINITY];
  const middle = typeof now === 'number' ? now : Math.max(least, Math.min(most, 10));
  const step = field.kind === 'decimal' ? 0.25 : Math.max(1, Math.round(Math.abs(middle) / 4));
  return [0, 1, 2, 3, 4]
    .map((index) => Math.max(least, middle - 2 * step) + index * step)
    .filter((value) => value <= most);
}

const GROUPS: Readonly<Record<string, string>> = { a: 'A', b: 'B', both: 'Both sides' };
const groupOf = ({ keys: [first = '', table = ''] }: Variable): string =>
  first === 'rules' ? `Rules: ${keyInWords(table)}` : (GROUPS[first] ?? 'The duel');

export function Vary({ editor }: { readonly editor: Editor }): JSX.Element {
  const { study, scope } = editor;
  const [picked, setPicked] = useState('');
  const [part, top] = [valueIn(study, scope.part), valueIn(study, topOf(study))];
  const sideOf = (key: string): unknown => [part, top].map((each) => read(each, [key])).find(Array.isArray);
  const sides = { a: sideOf('a'), b: sideOf('b') };
  const known = useMemo(
    () =>
      new Map(
        [...variables(cellFields(scope.ruleset), [], { ...sides, rules: scope.tables })].map((each) => [
          each.keys.join('.'),
          each,
        ]),
      ),
    [scope],
  );
  const variableAt = (path: string): Variable | undefined =>
    known.get(path) ?? [...known].find(([each]) => isSameKey(each, path))?.[1];
  const nameOf = (path: string): string => {
    const axis = variableAt(path);
    return axis
      ? capital(axisLabel(axis, sides)) + (path.startsWith('both.') ? ' of both' : '')
      : capital(path);
  };
  const axesOf = (value: unknown): [string, unknown][] =>
    Object.entries(treeAt({ vary: read(value, ['vary']) }, 'vary'));
  const axes = axesOf(part);
  const shared = part === top ? [] : axesOf(top);
  const free = [...known.values()].filter(({ keys }) => !axes.some(([path]) => path === keys.join('.')));
  const add = (): void => {
    const axis = known.get(picked);
    if (axis)
      editor.edit([
        [inside(scope.part, 'vary', picked), firstValues(axis, [{ rules: scope.tables }, part, top])],
      ]);
    setPicked('');
  };

  return (
    <>
      <p class="hint">
        Every combination is a match-up. Give a list such as <code>3, 6, 9</code>, a range such as{' '}
        <code>3 to 15 by 3</code>, or <code>all</code>.
        {shared.length > 0 && ` Every case also varies: ${shared.map(([path]) => nameOf(path)).join(', ')}.`}
      </p>
      {axes.map(([path, values]) => {
        const address = inside(scope.part, 'vary', path);
        const fault = faultAt(editor, address);
        const field = variableAt(path)?.field;
        const isLong =
          Array.isArray(values) &&
          path.startsWith('rules') &&
          values.some((each) => isTree(each) || String(each).includes('\n'));
        return (
          <div class="axis" key={path}>
            <label for={`axis-${path}`}>{nameOf(path)}</label>
            <TextInput
              id={`axis-${path}`}
              desk={editor}
              disabled={isLong}
              text={
                isLong
                  ? `House rules, which are edited under ${path === 'rules' ? 'Rules' : 'File'}`
                  : toAxisText(values)
              }
              aria-invalid={fault !== undefined}
              editsOf={(text) => [[address, fromAxisText(text, field !== undefined && isNumeric(field))]]}
            />
            <Button
              label={`Stop varying ${nameOf(path)}`}
              onClick={() => editor.edit([[address, undefined]])}
            >
              Remove
            </Button>
            <Fault message={fault} />
            <Unused why={editor.whyUnused(['vary', path])} />
          </div>
        );
      })}
      <div class="axis">
        <select
          aria-label="Something to vary"
          value={picked}
          onChange={({ currentTarget }) => setPicked(currentTarget.value)}
        >
          <option value="">A field, a rule or a table’s entry…</option>
          {[...groupBy(free, groupOf)].map(([group, members]) => (
            <optgroup key={group} label={group}>
              {members
                .map(({ keys }) => keys.join('.'))
                .map((path) => (
                  <option key={path} value={path}>
                    {nameOf(path)}
                  </option>
                ))}
            </optgroup>
          ))}
        </select>
        <Button disabled={picked === ''} onClick={add}>
          Vary it
        </Button>
      </div>
    </>
  );
}
