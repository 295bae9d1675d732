// The tables that a player needs, laid out as a rulebook's.

import { DECLARED } from '../../engine/declared-fields.js';
import type { Field, FieldOf } from '../../engine/fields.js';
import { isModeTable, MODE_TABLES } from '../../engine/fields.js';
import type { Provenance } from '../../engine/provenance.js';
import { isUnattested, originOf } from '../../engine/provenance.js';
import { fieldAt, isTree, isWithin, leavesOf, treeAt, valueAt } from '../../experiment/input/tree.js';
import type { Change } from '../../experiment/plan/house-rules.js';
import type { DescribedRules } from '../changes/names.js';
import { bandName, entryInWords, keyName, tableTitle } from '../changes/names.js';
import { newModes, tableOf } from '../changes/rules.js';
import { tableLayout } from '../table-layout.js';
import { capital, lower } from '../words.js';

export const CHANGED_MARK = '†';
export const UNSOURCED_MARK = '*';

export interface Entry {
  readonly text: string;
  readonly changed?: boolean;
  readonly unsourced?: boolean;
}

export interface HandoutTable {
  readonly title: string;
  readonly note?: string;
  readonly columns: readonly string[];
  /** How many columns name the row. */
  readonly keys: number;
  readonly rows: readonly (readonly Entry[])[];
}

export function marked({ text, changed, unsourced }: Entry): string {
  return text + (changed ? CHANGED_MARK : unsourced ? UNSOURCED_MARK : '');
}

const namesModes = (field: Field): boolean =>
  field.kind === 'table' && (field.keys?.from !== undefined || namesModes(field.row));

/** Those of the modes, those that have changed, and a house rule's own. Rules without modes show all of theirs. */
function tablesToShow({ fields, tables }: DescribedRules, changes: readonly Change[]): string[] {
  const changed = new Set(changes.map(({ path }) => tableOf(path)));
  const hasModes = MODE_TABLES.some((key) => key in tables);
  const own = [...Object.keys(treeAt(tables, 'tables')).map((name) => `tables.${name}`), 'numbers', 'sheet'];
  const shipped = Object.entries((fields as FieldOf<'group'>).fields).filter(
    ([key, field]) =>
      !['procedure', 'columns', 'tables', 'rulings', ...own].includes(key) &&
      (!hasModes || isModeTable(key) || namesModes(field) || changed.has(key)),
  );
  return [...shipped.map(([key]) => key), ...own];
}

const TITLES: Readonly<Record<string, string>> = { sheet: 'On a combatant’s sheet' };
const FIRST_HEADINGS: Readonly<Record<string, string>> = { attacks: 'Attack', defenses: 'Defense' };

export function handoutTables(
  rules: DescribedRules,
  changes: readonly Change[],
  provenance: Provenance,
): HandoutTable[] {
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

  const listOf = (table: string, field: Field): Omit<HandoutTable, 'title'> => {
    const leaves = [...leavesOf(field, valueAt(rules.tables, table.split('.')) ?? {}, table)];
    const rows = leaves.map(([path]) => {
      const keys = path.split('.');
      const doc = fieldAt(rules.fields, path)?.doc ?? DECLARED;
      const { text } = headingAt(keys);
      return [
        { text: doc === DECLARED || isWithin(path, 'sheet') ? text : `${text} (${lower(doc)})` },
        entryAt(keys),
      ];
    });
    return { columns: ['Name', table === 'sheet' ? 'Unless given' : 'Value'], keys: 1, rows };
  };

  const gridOf = (table: string, field: Field): Omit<HandoutTable, 'title'> => {
    const top = table.split('.');
    const value = valueAt(rules.tables, top);
    const { down, rows, across } = tableLayout(field, isTree(value) ? value : {}, rules.tables);
    const at = (row: readonly string[], column: string): string[] => [...top, ...row, column];
    const columns = across?.keys.filter(
      (column) =>
        !(column === 'name' && isModeTable(table)) &&
        rows.some((row) => entryAt(at(row, column)).text !== '—' || isChanged(at(row, column))),
    );
    const firstHeading = ({ field: level, banded }: (typeof down)[number]): string =>
      banded
        ? capital(bandName(level) ?? '')
        : (FIRST_HEADINGS[(level.kind === 'table' && level.keys?.from?.[0]) || table] ?? '');
    return {
      columns: [
        ...down.map(firstHeading),
        ...(columns?.map((column) => headingAt(at(rows[0] ?? [], column)).text) ?? ['Value']),
      ],
      keys: down.length,
      rows: rows.map((row, index) => [
        // A band is printed once for its block of rows.
        ...row.map((key, level) =>
          level < row.length - 1 && key === rows[index - 1]?.[level]
            ? { text: '' }
            : headingAt([...top, ...row.slice(0, level + 1)]),
        ),
        ...(columns?.map((column) => at(row, column)) ?? [[...top, ...row]]).map(entryAt),
      ]),
    };
  };

  return tablesToShow(rules, changes).flatMap((table) => {
    const field = fieldAt(rules.fields, table) as Field;
    const laid = field.kind === 'table' ? gridOf(table, field) : listOf(table, field);
    const isEmpty = laid.rows.every((row) =>
      row.slice(laid.keys).every(({ text }) => table === 'chart' && text === '0'),
    );
    // What a ruleset says of its modes may no longer hold under a house rule's procedure.
    const isInDoubt = isModeTable(table) && 'procedure' in rules.tables;
    const hasNote =
      ![DECLARED, 'By level'].includes(field.doc) && !['numbers', 'sheet'].includes(table) && !isInDoubt;
    if (laid.rows.length === 0 || (isEmpty && !changes.some(({ path }) => isWithin(path, table)))) return [];
    return [
      {
        title: TITLES[table] ?? tableTitle(rules, table),
        note: hasNote ? `${field.doc}.` : undefined,
        ...laid,
      },
    ];
  });
}
