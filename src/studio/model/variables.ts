// What can be varied or tuned, and the values that each is first given.

import { stepsAround } from '../../analysis/steps.js';
import type { Field } from '../../engine/fields.js';
import { keyInWords } from '../../engine/words.js';
import { childField, fieldAt, isIndex, treeAt } from '../../experiment/input/tree.js';
import { groupBy } from '../../experiment/lists.js';
import { axisLabel } from '../../experiment/plan/axes.js';
import { cellFields } from '../../experiment/plan/file-fields.js';
import { capital } from '../../reports/words.js';
import type { Scope } from './scope.js';
import type { Study } from './study.js';
import { inside, partsOf, topOf, valueIn } from './study.js';
import type { Path } from './values.js';
import { isSameKey, read } from './values.js';

export interface Variable {
  readonly path: string;
  readonly field: Field;
  readonly name: string;
  readonly firstValues: () => unknown;
}

interface Leaf {
  readonly keys: Path;
  readonly field: Field;
}

const NOT_AXES = ['seed', 'duels', 'precision', 'searchEffort'];
export const isNumeric = ({ kind }: Field): boolean =>
  kind === 'integer' || kind === 'decimal' || kind === 'distance';

/** Every field that can be an axis. `given` is the study's value there: a table's rows, or a list of combatants. */
function* leaves(field: Field, keys: Path, given: unknown): Generator<Leaf> {
  if (field.kind === 'group' || field.kind === 'table') {
    const members = Array.isArray(given) ? Object.keys(given) : [];
    for (const key of [...Object.keys(field.kind === 'group' ? field.fields : (given ?? {})), ...members]) {
      const child = childField(field, key);
      if (child) yield* leaves(child, [...keys, key], read(given, [key]));
    }
  } else if (
    !['text', 'list', 'position', 'procedure'].includes(field.kind) &&
    !NOT_AXES.includes(keys.join())
  )
    yield { keys, field };
}

/** Some values around the one that it has now. */
function firstValues({ keys, field }: Leaf, layers: readonly unknown[]): unknown {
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

export function axesOffered(study: Study, scope: Scope): Variable[] {
  const layers = [{ rules: scope.tables }, valueIn(study, scope.part), valueIn(study, topOf(study))];
  const listOf = (key: string): unknown => layers.map((each) => read(each, [key])).find(Array.isArray);
  const lists = { a: listOf('a'), b: listOf('b'), fights: listOf('fights') };
  return [...leaves(cellFields(scope.ruleset), [], { ...lists, rules: scope.tables })]
    .filter(({ keys }) => keys[0] !== 'fights' || lists.fights !== undefined)
    .map((leaf) => ({
      path: leaf.keys.join('.'),
      field: leaf.field,
      name: capital(axisLabel(leaf, lists)) + (leaf.keys[0] === 'both' ? ' of both' : ''),
      firstValues: () => firstValues(leaf, layers),
    }));
}

const KNOB_STEPS = 3;

/** A few steps beyond what some rules have now. */
function valuesAround(field: Field, now: readonly unknown[]): unknown {
  const all = [...new Set(now.flatMap((value) => stepsAround(field, value, KNOB_STEPS)))];
  const isWhole = all.every((value): value is number => Number.isInteger(value)) && field.kind === 'integer';
  return isWhole ? { from: Math.min(...all), to: Math.max(...all) } : all;
}

const canStep = (field: Field, value: unknown): boolean => stepsAround(field, value, 1).length > 1;

/** `undefined` for a rule that is no number or dice. */
export function knobAt(
  { ruleset, tables }: Scope,
  rule: Path,
): Pick<Variable, 'path' | 'firstValues'> | undefined {
  const [field, now] = [fieldAt(ruleset.ruleFields, rule.join('.')), read(tables, rule)];
  return field && canStep(field, now)
    ? { path: ['rules', ...rule].join('.'), firstValues: () => valuesAround(field, [now]) }
    : undefined;
}

/** The rules' numbers and dice, one by one, and a whole column of a table at once. */
export function knobsOffered({ ruleset, tables }: Scope): Variable[] {
  const rules = { rules: tables };
  const own = [...leaves(ruleset.ruleFields, ['rules'], tables)].filter(({ keys, field }) =>
    canStep(field, read(rules, keys)),
  );
  const columns = groupBy(
    own.filter(
      ({ keys }) => keys.length === 4 && fieldAt(ruleset.ruleFields, keys[1] ?? '')?.kind === 'table',
    ),
    ({ keys }) => keys.with(2, '*').join('.'),
  );
  const whole = [...columns].filter(
    ([path, { length }]) => length === Object.keys(treeAt(tables, path.split('.')[1] ?? '')).length,
  );
  return [...whole, ...own.map((leaf) => [leaf.keys.join('.'), [leaf]] as const)].map(([path, members]) => {
    const [{ keys, field }] = members as readonly [Leaf];
    const name = path.includes('*')
      ? `Every ${keyInWords(keys[3] ?? '')} entry of ${keyInWords(keys[1] ?? '')}`
      : axisLabel({ keys, field }, {});
    return {
      path,
      field,
      name: capital(name),
      firstValues: () =>
        valuesAround(
          field,
          members.map((each) => read(rules, each.keys)),
        ),
    };
  });
}

/** Whether `tune` lets a search change a rule. */
export const isKnob = (study: Study, rule: Path): boolean =>
  Object.keys(valueIn(study, inside(topOf(study), 'tune')) ?? {}).some((pattern) => {
    const keys = pattern.split('.').slice(1);
    return (
      keys.length === rule.length && keys.every((key, at) => key === '*' || isSameKey(key, rule[at] ?? ''))
    );
  });

/** The paths of the axes that any part of a study has, which goals and charts can name. */
export function axesIn(study: Study): string[] {
  const parts = partsOf(study);
  const paths = parts.flatMap((part) => Object.keys(valueIn(study, inside(part, 'vary')) ?? {}));
  return [...new Set([...(parts.length > 1 ? ['case'] : []), ...paths])];
}
