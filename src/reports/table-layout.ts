// A table of the rules in rows and columns, as it is both printed and exported.

import { bandsOf } from '../engine/bands.js';
import type { Field, Tree } from '../engine/fields.js';
import type { Level } from '../experiment/input/tables/headings.js';
import { levelsOf } from '../experiment/input/tables/headings.js';
import { valueAt } from '../experiment/input/tree.js';

type Path = readonly string[];

export interface TableLayout {
  /** The levels whose keys begin each row. */
  readonly down: readonly Level[];
  /** The level whose keys head the columns. Where rows differ in those, each entry has a row of its own. */
  readonly across?: { readonly level: Level; readonly keys: readonly string[] };
  /** `repeats` counts the first keys that are those of the row above, since a band is printed once for its block. */
  readonly rows: readonly {
    readonly keys: Path;
    readonly repeats: number;
    readonly entries: readonly Path[];
  }[];
}

/** A column is left out if none of its entries `isShown`. */
export function tableLayout(
  field: Field,
  value: Tree,
  rules: Tree,
  isShown?: (entry: Path) => boolean,
): TableLayout {
  const levels = levelsOf(field, value, rules);
  const keysAt = (path: readonly string[]): string[] => {
    const tree = valueAt(value, path) as Tree;
    return levels[path.length]?.banded ? bandsOf(tree) : Object.keys(tree);
  };
  const pathsTo = (depth: number): string[][] =>
    depth === 0 ? [[]] : pathsTo(depth - 1).flatMap((path) => keysAt(path).map((key) => [...path, key]));

  const level = levels.at(-1) as Level;
  const rows = pathsTo(levels.length - 1);
  const isGroup = level.field.kind === 'group';
  const keys = isGroup ? level.known : rows[0] ? keysAt(rows[0]) : [];
  const ragged =
    levels.length === 1 || (!isGroup && rows.some((path) => keysAt(path).join() !== keys.join()));
  const columns = keys.filter((key) => !isShown || rows.some((row) => isShown([...row, key])));
  return {
    down: ragged ? levels : levels.slice(0, -1),
    across: ragged ? undefined : { level, keys: columns },
    rows: (ragged ? pathsTo(levels.length) : rows).map((row, index, all) => ({
      keys: row,
      repeats: row.findIndex((key, depth) => key !== all[index - 1]?.[depth]),
      entries: ragged ? [row] : columns.map((column) => [...row, column]),
    })),
  };
}
