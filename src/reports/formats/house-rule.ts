// Rules as the files that a designer edits.

import { Document, visit } from 'yaml';
import type { Field, Tree } from '../../engine/fields.js';
import { bandsOf } from '../../engine/grid.js';
import { levelsOf, VALUE_COLUMN } from '../../sim/input/csv-table.js';
import { isTree, isWithin, leavesOf, merge, nest, own } from '../../sim/input/tree.js';
import { EXPERIMENT_FORMAT } from '../../sim/plan/file-fields.js';
import type { Change, Rulebook } from '../../sim/plan/house-rules.js';
import type { CsvRow } from './csv.js';
import { csvLines } from './csv.js';

/** Maps and lists of single values go on one line, as a person would type them. */
export function toYaml(value: unknown, comment?: string): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  document.commentBefore = comment?.replace(/^/gm, ' ') ?? null;
  visit(document, {
    Collection: (_, node, parents) => {
      node.flow =
        parents.length > 1 &&
        !/[[{]/.test(
          JSON.stringify(node.toJSON())
            .replace(/"(?:[^"\\]|\\.)*"/g, '')
            .slice(1),
        ) &&
        JSON.stringify(node.toJSON()).length < 120;
    },
  });
  return document.toString({ lineWidth: 0 });
}

/** Changes in the form of a house rule. */
export function patchOf(fields: Field, changes: readonly Change[]): Tree {
  return changes.reduce<Tree>(
    (rules, { path, to }) => merge(fields, rules, nest(path.split('.'), to)) as Tree,
    {},
  );
}

function rowsOf(field: Field, value: Tree, rules: Tree): CsvRow[] {
  const levels = levelsOf(field, value, rules);
  // A spreadsheet would take `1-25` for a date.
  const heading = (key: string, level: number): string => {
    const table = levels[level]?.field;
    return table?.kind === 'table' && table.banded ? key.replace('-', ' to ') : key;
  };
  const inOrder = (tree: unknown, level: number): string[] => {
    const table = levels[level]?.field;
    return table?.kind === 'table' && table.banded ? bandsOf(tree as Tree) : Object.keys(tree as Tree);
  };
  const down = (tree: unknown, level: number, depth: number): { keys: string[]; row: unknown }[] =>
    level === depth
      ? [{ keys: [], row: tree }]
      : inOrder(tree, level).flatMap((key) =>
          down(own(tree, key), level + 1, depth).map(({ keys, row }) => ({
            keys: [heading(key, level), ...keys],
            row,
          })),
        );

  const last = levels.length - 1;
  const wide = down(value, 0, last);
  const inner = levels[last]?.field;
  const columns = inner?.kind === 'group' ? Object.keys(inner.fields) : inOrder(wide[0]?.row, last);
  const ragged =
    last === 0 ||
    (inner?.kind === 'table' && wide.some(({ row }) => inOrder(row, last).join() !== columns.join()));
  const names = levels.map(({ field: level }, index) =>
    level.kind === 'table' && level.banded ? 'band' : index === last ? 'column' : 'id',
  );
  if (ragged)
    return [
      [...names, VALUE_COLUMN],
      ...down(value, 0, levels.length).map(({ keys, row }) => [...keys, row as string]),
    ];
  return [
    [...names.slice(0, -1), ...columns.map((key) => heading(key, last))],
    ...wide.map(({ keys, row }) => [...keys, ...columns.map((key) => own(row, key) as string)]),
  ];
}

export const HOUSE_FILE = 'house.yaml';

/** A house rule that holds all of a rulebook, by file name. It loads back as the same rules. */
export function exportedRules({ ruleset, name, tables, changes }: Rulebook): Map<string, string> {
  const files = new Map<string, string>();
  const house: Record<string, unknown> = {
    format: EXPERIMENT_FORMAT,
    extends: ruleset.facts.id,
    name: name ?? 'My house rules',
  };
  for (const [key, field] of Object.entries(ruleset.ruleFields.fields)) {
    const value = tables[key];
    const removed = changes.filter(({ path, to }) => to === null && isWithin(path, key));
    if (
      field.kind !== 'table' ||
      !isTree(value) ||
      (removed.length > 0 && field.keys === undefined && !field.banded)
    ) {
      // A spreadsheet has no way to say that a mode is gone.
      house[key] = own(
        patchOf(ruleset.ruleFields, [
          ...[...leavesOf(field, value, key)].map(([path, to]) => ({ path, from: null, to })),
          ...removed,
        ]),
        key,
      );
      continue;
    }
    const { higherFavours } = field;
    const title = higherFavours ? [[`Higher favours the ${higherFavours}`]] : [];
    files.set(`${key}.csv`, csvLines([...title, ...rowsOf(field, value, tables)], { first: true }));
    house[key] = higherFavours ? { file: `${key}.csv`, higherFavours } : `${key}.csv`;
  }
  const comment = `${ruleset.facts.name}, to edit. Name this file as an experiment's \`ruleset\`.\nWhatever you delete is inherited, and a number that you leave keeps its provenance.`;
  return new Map([[HOUSE_FILE, toYaml(house, comment)], ...files]);
}
