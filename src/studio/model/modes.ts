// Adding and removing a mode, with all that goes with it: its entries in charts, and the tactics that name it.

import type { Field } from '../../engine/fields.js';
import { findName, toId } from '../../engine/names.js';
import { quote } from '../../engine/suggest.js';
import { POWERS } from '../../engine/tactics/options.js';
import { NONE, partsOf as partsOfLine } from '../../engine/tactics/tactic.js';
import { InputError } from '../../experiment/input/problems.js';
import { childField, isTree, own, treeAt } from '../../experiment/input/tree.js';
import type { Scope } from './scope.js';
import { ruleEdits } from './scope.js';
import type { Address, Edit, Study } from './study.js';
import { inside, partsOf, topOf, valueIn } from './study.js';
import type { Path } from './values.js';
import { isSameKey, read } from './values.js';

/** The maps of the rules that have a key for each of a table's modes. */
function* keyedBy(table: string, field: Field, value: unknown, path: Path = []): Generator<Path> {
  if (field.kind === 'table' && field.keys?.from?.includes(table)) yield path;
  else if (isTree(value))
    for (const [key, inner] of Object.entries(value)) {
      const child = childField(field, key);
      if (child) yield* keyedBy(table, child, inner, [...path, key]);
    }
}

/** It starts as a copy of `like`, so that it can be played at once. */
export function addMode(study: Study, scope: Scope, table: string, name: string, like: string): Edit[] {
  const { tables, below, ruleset } = scope;
  const id = toId(name);
  if (['', NONE, 'all', 'counter', 'weapon'].includes(id))
    throw new InputError(id === '' ? 'Give the new mode a name.' : `${quote(name)} cannot be a mode’s name.`);
  if (findName(id, Object.keys(treeAt(tables, table))))
    throw new InputError(`There is a mode called ${quote(name)} already.`);
  const removed = findName(id, Object.keys(treeAt(below, table)));
  if (removed) return ruleEdits(study, scope, [[[table, removed], undefined]]);
  const { name: _name, ...row } = treeAt(tables[table], like);
  const entries = [...keyedBy(table, ruleset.ruleFields, tables)].map(
    (path) => [[...path, id], read(tables, [...path, like])] as const,
  );
  return ruleEdits(study, scope, [[[table, id], { name: name.trim(), cost: 0, ...row }], ...entries]);
}

export function removeMode(study: Study, scope: Scope, table: string, id: string): Edit[] {
  const { tables, below, ruleset } = scope;
  const entries = [...keyedBy(table, ruleset.ruleFields, tables)].map(
    (path) => [[...path, id], undefined] as const,
  );
  const gone = own(below[table], id) === undefined ? undefined : null;
  const removal = ruleEdits(study, scope, [...entries, [[table, id], gone]]);
  if (scope.part.path.length > 0) {
    // What all cases share must be legal in each, so the others get their own copy of what named the mode.
    const shared = unnamed(study, [topOf(study)], table, [id]).filter(
      ([address, value]) => JSON.stringify(value) !== JSON.stringify(valueIn(study, address)),
    );
    const others = partsOf(study).filter(
      ({ path }) => path.length > 0 && path.join() !== scope.part.path.join(),
    );
    const copies = others
      .flatMap((part) =>
        shared.map(([address]): Edit => [inside(part, ...address.path), valueIn(study, address)]),
      )
      .filter(([address]) => valueIn(study, address) === undefined);
    return [...removal, ...unnamed(study, [scope.part], table, [id]), ...shared, ...copies];
  }
  const ofCases = partsOf(study)
    .slice(1)
    .flatMap((part) =>
      [...entries.map(([path]) => path), [table, id]].map(
        (path): Edit => [inside(part, 'rules', ...path), undefined],
      ),
    );
  return [...removal, ...ofCases, ...unnamed(study, partsOf(study), table, [id])];
}

/** A tactic, or an axis of them, without some modes. `undefined` if nothing is left. */
function without(tactic: unknown, ids: readonly string[]): unknown {
  const isGone = (line: string): boolean => ids.some((id) => isSameKey(partsOfLine(line)[0], id));
  if (typeof tactic === 'string') return isGone(tactic) ? undefined : tactic;
  if (typeof tactic !== 'object' || tactic === null) return tactic;
  const left = Object.entries(tactic)
    .map(([key, inner]) => [key, isGone(key) ? undefined : without(inner, ids)] as const)
    .filter(([, inner]) => inner !== undefined);
  if (left.every(([key]) => key === 'if')) return undefined;
  return Array.isArray(tactic) ? left.map(([, inner]) => inner) : Object.fromEntries(left);
}

/** Takes modes out of the tactics and axes of these parts. */
export function unnamed(
  study: Study,
  parts: readonly Address[],
  table: string,
  ids: readonly string[],
): Edit[] {
  const choice = table === POWERS ? 'attack' : table.slice(0, -1);
  const visit = (address: Address, isAxis: boolean): Edit[] => {
    const value = valueIn(study, address);
    const keys = address.path.at(-1)?.split('.') ?? [];
    if (isAxis && keys[0] === 'rules' && keys.some((key) => ids.some((id) => isSameKey(key, id))))
      return [[address, undefined]];
    if (table === POWERS && isSameKey(keys.at(-1) ?? '', POWERS)) return [[address, without(value, ids)]];
    if (isSameKey(keys.at(-1) ?? '', choice))
      return [[address, without(value, ids) ?? (isAxis ? undefined : NONE)]];
    if (typeof value !== 'object' || value === null) return [];
    return Object.keys(value).flatMap((key) => visit(inside(address, key), keys[0] === 'vary'));
  };
  return parts.flatMap((part) =>
    ['both', 'a', 'b', 'fights', 'vary'].flatMap((key) => visit(inside(part, key), false)),
  );
}
