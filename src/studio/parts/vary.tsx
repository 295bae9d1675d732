import type { JSX, TargetedEvent } from 'preact';
import type { Field } from '../../engine/fields.js';
import { isIndex, treeAt } from '../../experiment/input/tree.js';
import { axisLabel } from '../../experiment/plan/axes.js';
import { cellFields } from '../../experiment/plan/file-fields.js';
import { capital } from '../../reports/words.js';
import { fromText, read } from '../model/draft.js';
import type { Editor } from './editor.js';
import { problemAt } from './editor.js';
import { Fault, TextInput } from './inputs.js';

const NOT_AXES = ['seed', 'duels', 'precision'];

/** Every field that can be an axis. `given` is the draft's value there, which may be a list of combatants. */
function* variable(
  field: Field,
  keys: readonly string[],
  given: unknown,
): Generator<{ keys: readonly string[]; field: Field }> {
  if (field.kind === 'group') {
    for (const [key, child] of Object.entries(field.fields))
      yield* variable(child, [...keys, key], read(given, [key]));
    if (Array.isArray(given))
      for (const index of given.keys()) yield* variable(field, [...keys, String(index)], undefined);
  } else if (
    !['table', 'text', 'list', 'position', 'dice'].includes(field.kind) &&
    !NOT_AXES.includes(keys.join())
  )
    yield { keys, field };
}

/** Some values around the one that it has now. */
function firstValues({ experiment, tables }: Editor, keys: readonly string[], field: Field): unknown {
  if (field.kind !== 'integer' && field.kind !== 'decimal' && field.kind !== 'distance') return 'all';
  const now = [
    read(experiment, keys),
    read(
      experiment.both,
      keys.slice(1).filter((key) => !isIndex(key)),
    ),
    read({ rules: tables }, keys),
    field.default,
  ].find((value) => typeof value === 'number');
  const [middle, least] = [Number(now ?? 20), field.kind === 'distance' ? 0 : field.min];
  const step = field.kind === 'decimal' ? 0.25 : Math.max(1, Math.round(Math.abs(middle) / 4));
  return [0, 1, 2, 3, 4].map((index) => Math.max(least, middle - 2 * step) + index * step);
}

export function Vary({ editor }: { readonly editor: Editor }): JSX.Element {
  const axes = treeAt(editor.experiment, 'vary');
  const known = new Map(
    [...variable(cellFields(editor.ruleset), [], editor.experiment)].map((each) => [
      each.keys.join('.'),
      each,
    ]),
  );
  const nameOf = (path: string): string => {
    const axis = known.get(path);
    return axis
      ? capital(axisLabel(axis, editor.experiment)) + (path.startsWith('both.') ? ' of both' : '')
      : path;
  };
  const add = ({ currentTarget }: TargetedEvent<HTMLSelectElement>): void => {
    const axis = known.get(currentTarget.value);
    if (axis) editor.set([['vary', currentTarget.value], firstValues(editor, axis.keys, axis.field)]);
    currentTarget.value = '';
  };
  return (
    <>
      <p class="hint">
        Every combination is a cell. Give a list, a range such as {'{from: 1, to: 9, step: 2}'}, or all.
      </p>
      {Object.entries(axes).map(([path, values]) => {
        const fault = problemAt(editor, [path]);
        return (
          <div class="axis" key={path}>
            <label for={`axis-${path}`}>{nameOf(path)}</label>
            <TextInput
              id={`axis-${path}`}
              value={values}
              aria-invalid={fault !== undefined}
              onText={(typed) => editor.set([['vary', path], fromText(typed)])}
            />
            <button
              type="button"
              aria-label={`Stop varying ${nameOf(path)}`}
              onClick={() => editor.set([['vary', path], undefined])}
            >
              Remove
            </button>
            <Fault id="" message={fault} />
          </div>
        );
      })}
      <select aria-label="Vary something" onChange={add}>
        <option value="">Vary something…</option>
        {[...known.keys()]
          .filter((path) => !(path in axes))
          .map((path) => (
            <option key={path} value={path}>
              {nameOf(path)}
            </option>
          ))}
      </select>
    </>
  );
}
