// What a tactic can name. Beside its modes, an attack can be a power, or one of the ruleset's own actions.

import type { FieldOf, Fields, ModeTable, Tree } from '../fields.js';
import { MODE_TABLES } from '../fields.js';
import { fold } from '../names.js';

export const POWERS = 'powers';

/** The actions that are no attack on anyone. */
export const MOVES = ['flee', 'close-in'];

const rowsOf = (rules: Tree, table: string): Tree => (rules[table] ?? {}) as Tree;

/** A mode of the same name hides a power. */
export const isPower = (rules: Tree, id: string): boolean =>
  Object.hasOwn(rowsOf(rules, POWERS), id) && !Object.hasOwn(rowsOf(rules, 'attacks'), id);

export const powersIn = (rules: Tree): string[] =>
  Object.keys(rowsOf(rules, POWERS)).filter((id) => isPower(rules, id));

export function optionsOf(
  { table, extra = [] }: Pick<FieldOf<'tactic'>, 'table' | 'extra'>,
  rules: Tree,
): string[] {
  return [
    ...new Set([
      ...Object.keys(rowsOf(rules, table)),
      ...extra,
      ...(table === 'attacks' ? powersIn(rules) : []),
    ]),
  ];
}

/** The table of the rules that has a mode's row. */
export const tableWith = (rules: Tree, table: ModeTable, id: string): string =>
  table === 'attacks' && isPower(rules, id) ? POWERS : table;

/** The row of a mode or a power, if it has one. */
export function rowFor(rules: Tree, table: ModeTable, id: string): { readonly name?: string } | undefined {
  const rows = rowsOf(rules, tableWith(rules, table, id));
  return Object.hasOwn(rows, id) ? (rows[id] as { name?: string }) : undefined;
}

/** What a sheet's `powers` lets `play` pick. OD&D, and some house rules, have that name for something else. */
export const powersListed = (fields: Fields, sheet: Tree): readonly string[] | 'all' =>
  (fields.powers?.inner && (sheet.powers as string[] | 'all' | undefined)) || [];

/** Whether the rules let a class know only some of the modes. */
export const limitsModes = (rules: Tree): boolean => rowsOf(rules, 'rulings').modesKnown === 'by-level';

/** The mode or power among `ids` that a house rule has given this name. */
export function renamedTo(rules: Tree, typed: string, ids: readonly string[]): string | undefined {
  const name = fold(typed);
  const hasIt = (row: { readonly name?: string } | undefined): boolean =>
    typeof row?.name === 'string' && fold(row.name) === name;
  return ids.find((id) => MODE_TABLES.some((table) => hasIt(rowFor(rules, table, id))));
}
