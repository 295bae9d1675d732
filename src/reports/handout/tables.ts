// The tables that a player needs, laid out as a rulebook's.

import type { Field, FieldOf } from '../../engine/fields.js';
import { isModeTable, MODE_TABLES } from '../../engine/fields.js';
import type { Provenance } from '../../engine/provenance.js';
import { isUnattested, originOf } from '../../engine/provenance.js';
import { fieldAt, isTree, isWithin, leavesOf, treeAt, valueAt } from '../../experiment/input/tree.js';
import { HOUSE_KEYS } from '../../experiment/plan/declared.js';
import { DECLARED } from '../../experiment/plan/declared-fields.js';
import type { Change } from '../../experiment/plan/house-rules.js';
import type { DescribedRules } from '../changes/names.js';
import { bandName, entryInWords, keyName, tableTitle } from '../changes/names.js';
import { newModes, tableOf } from '../changes/rules.js';
import type { Table } from '../document.js';
import { tableLayout } from '../table-layout.js';
import { allOf, capital, lower } from '../words.js';
import { docInWords, quoted } from './wording/terms.js';

export const CHANGED_MARK = '†';
export const UNSOURCED_MARK = '*';

interface Entry {
  readonly text: string;
  readonly changed?: boolean;
  readonly unsourced?: boolean;
}

type Laid = Pick<Table, 'columns' | 'keys'> & { readonly rows: readonly (readonly Entry[])[] };

const namesModes = (field: Field): boolean =>
  field.kind === 'table' && (field.keys?.from !== undefined || namesModes(field.row));

/** Those of the modes, those that have changed or are read, and a house rule's own. Rules without modes show all of theirs. */
function tablesToShow(
  { fields, tables }: DescribedRules,
  changes: readonly Change[],
  read: readonly string[],
): string[] {
  const wanted = new Set([...read, ...changes.map(({ path }) => tableOf(path))]);
  const hasModes = MODE_TABLES.some((key) => key in tables);
  const shipped = Object.entries((fields as FieldOf<'group'>).fields).filter(
    ([key, field]) =>
      ![...HOUSE_KEYS, 'rulings'].includes(key) &&
      (!hasModes || isModeTable(key) || namesModes(field) || wanted.has(key)),
  );
  const own = Object.keys(treeAt(tables, 'tables')).map((name) => `tables.${name}`);
  return [...shipped.map(([key]) => key), ...own];
}

const FIRST_HEADINGS: Readonly<Record<string, string>> = {
  attacks: 'Attack',
  defenses: 'Defense',
  powers: 'Power',
};

export function handoutTables(
  rules: DescribedRules,
  changes: readonly Change[],
  provenance: Provenance,
  read: readonly string[],
): Table[] {
  const added = newModes(changes);
  const changed = new Set(changes.map(({ path }) => path));
  const isChanged = (path: readonly string[]): boolean =>
    path.some((_, depth) => changed.has(path.slice(0, depth + 1).join('.')));

  const entryAt = (path: readonly string[]): Entry => {
    const value = valueAt(rules.tables, path) ?? fieldAt(rules.fields, path.join('.'))?.default;
    const isBlank = value === undefined || (value === false && isModeTable(path[0] ?? ''));
    return {
      text: isBlank ? '—' : entryInWords(rules, path, value),
      changed: isChanged(path),
      unsourced: !isBlank && isUnattested(originOf(provenance, path.join('.'))),
    };
  };
  const headingAt = (path: readonly string[]): Entry => ({
    text: capital(keyName(rules, path)),
    changed: added.includes(path.join('.')) || changed.has([...path, 'name'].join('.')),
  });

  const listOf = (table: string, field: Field): Laid => {
    const leaves = [...leavesOf(field, valueAt(rules.tables, table.split('.')) ?? {}, table)];
    const rows = leaves.map(([path]) => {
      const keys = path.split('.');
      const doc = fieldAt(rules.fields, path)?.doc ?? DECLARED;
      const { text } = headingAt(keys);
      return [
        {
          text: [DECLARED, keys.at(-1)].includes(doc) ? text : `${text} (${lower(docInWords(doc))})`,
        },
        entryAt(keys),
      ];
    });
    return { columns: ['Name', 'Value'], keys: 1, rows };
  };

  const gridOf = (table: string, field: Field): Laid => {
    const top = table.split('.');
    const value = valueAt(rules.tables, top);
    const at = (path: readonly string[]): string[] => [...top, ...path];
    const isShown = (path: readonly string[]): boolean =>
      !(path.at(-1) === 'name' && isModeTable(table)) &&
      (entryAt(at(path)).text !== '—' || isChanged(at(path)));
    const { down, rows, across } = tableLayout(field, isTree(value) ? value : {}, rules.tables, isShown);
    const firstHeading = ({ field: level, banded }: (typeof down)[number]): string =>
      banded
        ? capital(bandName(level) ?? '')
        : (FIRST_HEADINGS[(level.kind === 'table' && level.keys?.from?.[0]) || table] ?? '');
    return {
      columns: [
        ...down.map(firstHeading),
        ...(across?.keys.map((column) => headingAt(at([...(rows[0]?.keys ?? []), column])).text) ?? [
          'Value',
        ]),
      ],
      keys: down.length,
      rows: rows.map(({ keys, repeats, entries }) => [
        ...keys.map((_, level) => (level < repeats ? { text: '' } : headingAt(at(keys.slice(0, level + 1))))),
        ...entries.map(at).map(entryAt),
      ]),
    };
  };

  const undefended = (): string[] => {
    const defaults = Object.entries(treeAt(rules.tables.columns, 'defenses')).map(([column, value]) => {
      const path = ['columns', 'defenses', column];
      return `${quoted(capital(keyName(rules, path)))} is ${entryInWords(rules, path, [value].flat()[0])}`;
    });
    return defaults.length === 0 ? [] : [`With no defense, ${allOf(defaults)}.`];
  };

  return tablesToShow(rules, changes, read).flatMap((table) => {
    const field = fieldAt(rules.fields, table) as Field;
    const laid = field.kind === 'table' ? gridOf(table, field) : listOf(table, field);
    const isEmpty = laid.rows.every((row) =>
      row.slice(laid.keys).every(({ text }) => table === 'chart' && text === '0'),
    );
    // What a ruleset says of its modes may no longer hold under a house rule's procedure.
    const isInDoubt = isModeTable(table) && 'procedure' in rules.tables;
    const hasNote =
      ![DECLARED, 'By level', table].includes(field.doc) && !/`|\btactic/.test(field.doc) && !isInDoubt;
    if (
      laid.rows.length === 0 ||
      (isEmpty && !read.includes(table) && !changes.some(({ path }) => isWithin(path, table)))
    )
      return [];
    return {
      kind: 'table',
      title: tableTitle(rules, table),
      note:
        [
          ...(hasNote ? [`${docInWords(field.doc)}.`] : []),
          ...(table === 'defenses' ? undefended() : []),
        ].join(' ') || undefined,
      ...laid,
      rows: laid.rows.map((row) =>
        row.map(
          ({ text, changed, unsourced }) => text + (changed ? CHANGED_MARK : unsourced ? UNSOURCED_MARK : ''),
        ),
      ),
      stressed: laid.rows.map((row) => row.map(({ changed = false }) => changed)),
    };
  });
}
