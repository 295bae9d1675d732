// Rules as the files that a designer edits.

import { Document, visit } from 'yaml';
import type { Field, Tree } from '../../engine/fields.js';
import type { Level } from '../../experiment/input/tables/headings.js';
import { VALUE_COLUMN } from '../../experiment/input/tables/headings.js';
import { isTree, isWithin, leavesOf, merge, nest, own, valueAt } from '../../experiment/input/tree.js';
import { procedureOf } from '../../experiment/plan/declared.js';
import { EXPERIMENT_FORMAT } from '../../experiment/plan/file-fields.js';
import type { Change, Rulebook } from '../../experiment/plan/house-rules.js';
import { tableLayout } from '../table-layout.js';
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
        !JSON.stringify(node.toJSON()).includes('\\n') &&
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
  const { down, rows, across } = tableLayout(field, value, rules);
  // A spreadsheet would take `1-25` for a date.
  const heading = (key: string, level?: Level): string => (level?.banded ? key.replace('-', ' to ') : key);
  return [
    [
      ...down.map(({ banded }, index) =>
        banded ? 'band' : !across && index === down.length - 1 ? 'column' : 'id',
      ),
      ...(across?.keys.map((key) => heading(key, across.level)) ?? [VALUE_COLUMN]),
    ],
    ...rows.map(({ keys, entries }) => [
      ...keys.map((key, index) => heading(key, down[index])),
      ...entries.map((each) => valueAt(value, each) as string),
    ]),
  ];
}

export const HOUSE_FILE = 'house.yaml';

/** A house rule that holds all of a rulebook, by file name. It loads back as the same rules. */
export function exportedRules(
  { ruleset, name, tables, changes, texts }: Rulebook,
  parent = ruleset.facts.id,
): Map<string, string> {
  const files = new Map<string, string>();
  const house: Record<string, unknown> = {
    format: EXPERIMENT_FORMAT,
    extends: parent,
    name: name ?? 'My house rules',
  };
  for (const [key, field] of Object.entries(ruleset.ruleFields.fields)) {
    const value = tables[key];
    if (
      value === undefined ||
      (isTree(value) && Object.keys(value).length === 0 && !changes.some(({ path }) => isWithin(path, key)))
    )
      continue;
    if (field.kind === 'procedure') {
      const named = procedureOf(tables).map(
        (text, index) => [`procedure${index > 0 ? `-${index + 1}` : ''}.rules`, text] as const,
      );
      for (const [file, text] of named) files.set(file, text);
      house[key] = named.length === 1 ? named[0]?.[0] : named.map(([file]) => file);
      continue;
    }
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
  for (const { kind, field, that, otherwise } of texts.checks) {
    const check = { field: field || undefined, that: that.text, else: otherwise.text.slice(1, -1) };
    house[kind] = [...((house[kind] ?? []) as Tree[]), check];
  }
  const comment = `${ruleset.facts.name}, to edit. Name this file as an experiment's \`ruleset\`.\nWhatever you delete is inherited, and a number that you leave keeps its provenance.`;
  return new Map([[HOUSE_FILE, toYaml(house, comment)], ...files]);
}
