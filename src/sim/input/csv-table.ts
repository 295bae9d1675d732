// From a spreadsheet's cells to the map that could have been typed in their place.

import type { Field, Tree } from '../../engine/fields.js';
import { findName, fold } from '../../engine/names.js';
import { maxBy } from '../group.js';
import { bandKey } from './bands.js';
import type { Entry, MapNode, Node, Scalar } from './node.js';
import { InputError } from './problems.js';
import { keysOf } from './reader.js';
import { either, quote } from './suggest.js';
import { isTree } from './tree.js';

/** The last column's heading where a table has a row for each of its entries. */
export const VALUE_COLUMN = 'value';

/** What people keep beside a table, in a row or a column of its own. */
const ASIDE = /^(notes?|remarks?|comments?|totals?|sum|average|mean):?$/i;

export interface Sheet {
  readonly node: MapNode;
  /** The text above the table. */
  readonly title: string;
}

interface Level {
  readonly field: Field;
  readonly known: readonly string[];
}

/** The maps that lie between a table and its entries, with the keys that each is known to have. */
export function levelsOf(field: Field, value: unknown, rules: Tree): Level[] {
  if (field.kind === 'group') return [{ field, known: Object.keys(field.fields) }];
  if (field.kind !== 'table') return [];
  const tree = isTree(value) ? value : {};
  return [
    { field, known: field.keys ? keysOf(field.keys, rules) : Object.keys(tree) },
    ...levelsOf(field.row, Object.values(tree)[0], rules),
  ];
}

/** The key that a heading means, as books print it: `Ego Whip (Dex)`, `Mind Blast†`, `Nonpsionic buffer`. */
function keyFor({ field, known }: Level, heading: string): string | undefined {
  if (field.kind === 'table' && field.banded) return bandKey(heading);
  const bare = heading.replace(/[*†‡:]+/g, '').trim();
  const printed = Object.entries(field.kind === 'table' ? (field.keys?.printed ?? {}) : {});
  for (const name of [heading, bare, bare.replace(/\([^()]*\)/, ''), bare.replace(/[()]/g, '')]) {
    const key = findName(name, known) ?? printed.find(([, words]) => fold(words) === fold(name))?.[0];
    if (key !== undefined) return key;
  }
  return undefined;
}

const hits = (level: Level, headings: readonly Scalar[]): number =>
  headings.filter(({ text }) => keyFor(level, text) !== undefined).length;

const filled = (row: readonly Scalar[]): Scalar[] => row.filter(({ text }) => text !== '');

export function sheetOf(
  cells: readonly Scalar[][],
  source: string,
  field: Field,
  inherited: unknown,
  rules: Tree,
): Sheet {
  const levels = levelsOf(field, inherited, rules);
  const [first, last] = [levels[0], levels.at(-1)] as [Level, Level];
  const isLong = (row: readonly Scalar[]): boolean => fold(filled(row).at(-1)?.text ?? '') === VALUE_COLUMN;
  const isHeader = (row: readonly Scalar[]): boolean =>
    isLong(row) ||
    (levels.length > 1 && hits(last, filled(row).length > 1 ? row : row.slice(1)) > 0) ||
    (levels.length === 2 &&
      first.field.kind === 'table' &&
      !first.field.banded &&
      hits(first, row.slice(1)) > 0);
  const top = cells.findIndex(isHeader);
  if (top < 0) {
    const wanted = levels.length === 1 ? `a key and ${quote(VALUE_COLUMN)}` : either(last.known, 'and');
    throw new InputError([
      { place: { source }, message: `has no row of headings; expected columns such as ${wanted}` },
    ]);
  }

  // A line of text alone is a note, unless it names a row, whose entries are then missing.
  const isNote = (row: readonly Scalar[]): boolean =>
    filled(row).length === 1 && hits(first, filled(row)) + hits(last, filled(row)) === 0;
  const texts = (row: readonly Scalar[]): string => row.map(({ text }) => text).join();
  const body = cells.slice(top + 1).filter((row) => !isNote(row) && texts(row) !== texts(cells[top] ?? []));
  const isAside = ([heading]: readonly Scalar[]): boolean =>
    heading !== undefined && ASIDE.test(heading.text) && hits(first, [heading]) + hits(last, [heading]) === 0;
  const columns = transposed([cells[top] ?? [], ...body.filter((row) => !isAside(row))]).filter(
    (column, position) => filled(column).length > 0 && !(position > 0 && isAside(column)),
  );
  const headings = columns.map(([heading]) => heading as Scalar);
  const long = isLong(headings);
  const turned =
    levels.length === 2 && !long && hits(first, headings.slice(1)) > hits(last, headings.slice(1));
  const table = turned
    ? keysFirst(columns, [last], first)
    : transposed(long ? columns : keysFirst(columns, levels.slice(0, -1), last));
  if (table.length < 2) throw new InputError([{ place: { source }, message: 'has headings and no rows' }]);
  return {
    node: nested(table, levels, long ? levels.length : levels.length - 1, source),
    title: cells
      .slice(0, top)
      .flatMap(filled)
      .map(({ text }) => text)
      .join(' '),
  };
}

function transposed(rows: readonly Scalar[][]): Scalar[][] {
  return (rows[0] ?? []).map((_, column) => rows.map((row) => row[column] as Scalar));
}

/** Moves the columns that hold the rows' `keys` to the front, where they are the ones that no value is headed by. */
function keysFirst(columns: readonly Scalar[][], keys: readonly Level[], values: Level): Scalar[][] {
  let spare = columns.filter((column) => hits(values, column.slice(0, 1)) === 0);
  if (spare.length !== keys.length) return [...columns];
  const front: Scalar[][] = [];
  for (const level of keys) {
    const column = maxBy(spare, (each) => hits(level, each.slice(1))) as Scalar[];
    if (hits(level, column.slice(1)) === 0) return [...columns];
    front.push(column);
    spare = spare.filter((each) => each !== column);
  }
  return [...front, ...columns.filter((column) => !front.includes(column))];
}

function nested(
  [header = [], ...rows]: readonly Scalar[][],
  levels: readonly Level[],
  keyColumns: number,
  source: string,
): MapNode {
  type Growing = MapNode & { readonly entries: Entry[] };
  const root: Growing = { kind: 'map', place: { source }, entries: [] };
  const maps = new Map<string, Growing>();
  const entryOf = (level: number, { text, place }: Scalar, value: Node): Entry => ({
    key: keyFor(levels[level] as Level, text) ?? text,
    place,
    value,
  });
  const above: Scalar[] = [];

  for (const row of rows) {
    // Merged cells leave a key blank on every row but the first.
    const keys = row
      .slice(0, keyColumns)
      .map((cell, level) => (cell.text === '' && level < keyColumns - 1 ? (above[level] ?? cell) : cell));
    above.splice(0, keyColumns, ...keys);
    let parent = root;
    for (const [level, cell] of keys.slice(0, -1).entries()) {
      const path = keys
        .slice(0, level + 1)
        .map(({ text }) => text)
        .join('\n');
      const map = maps.get(path) ?? { kind: 'map', place: cell.place, entries: [] };
      if (!maps.has(path)) parent.entries.push(entryOf(level, cell, map));
      maps.set(path, map);
      parent = map;
    }
    const key = keys.at(-1) as Scalar;
    const entries = header.slice(keyColumns).map((heading, column) => {
      const cell = row[keyColumns + column] as Scalar;
      // An optional field that is left empty is not there. Any other is a mistake, which the reader names.
      return {
        ...entryOf(
          levels.length - 1,
          heading,
          cell.text === ''
            ? { kind: 'null', place: cell.place, written: levels.at(-1)?.field.kind === 'group' }
            : cell,
        ),
        place: cell.place,
      };
    });
    const value: Node =
      keyColumns === levels.length
        ? (entries.at(-1)?.value ?? key)
        : { kind: 'map', place: key.place, entries };
    parent.entries.push(entryOf(keyColumns - 1, key, value));
  }
  return root;
}
