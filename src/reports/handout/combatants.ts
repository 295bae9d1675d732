// What a combatant has on its sheet, and the monsters.
import type { Field, Tree } from '../../engine/fields.js';
import { MODE_TABLES } from '../../engine/fields.js';
import type { State } from '../../engine/language/program.js';
import type { Monster, Ruleset } from '../../engine/ruleset.js';
import { either } from '../../engine/suggest.js';
import { fieldAt, isTree, treeAt, valueAt } from '../../experiment/input/tree.js';
import { DECLARED } from '../../experiment/plan/declared-fields.js';
import type { DescribedRules } from '../changes/names.js';
import { entryInWords } from '../changes/names.js';
import type { ReportPart, Table } from '../document.js';
import { modesInWords } from '../monsters.js';
import { allOf, capital, lower } from '../words.js';
import { docInWords, termOf } from './wording/terms.js';

/** These tell psiduel how to play a combatant, and are no part of a game. */
const FOR_TACTICS = ['reserve', 'pointsScale', 'target'];

export interface SheetField {
  readonly path: readonly string[];
  readonly field: Field;
}

/** The fields that house rules declare, and those of the game that are `read`. */
export function sheetFields({ combatantFields }: Ruleset, tables: Tree, read: Iterable<State>): SheetField[] {
  const paths = new Set([...read].map(({ sheet }) => sheet?.path.slice(1).join('.')));
  const declared = treeAt(tables, 'sheet');
  const leaves = (field: Field, path: readonly string[]): SheetField[] =>
    field.kind === 'group'
      ? Object.entries(field.fields).flatMap(([key, inner]) => leaves(inner, [...path, key]))
      : [{ path, field }];
  return leaves(combatantFields, []).filter(
    ({ path, path: [top = ''] }) =>
      Object.hasOwn(declared, top) ||
      ((paths.has(path.join('.')) || paths.has(top)) && !FOR_TACTICS.includes(top)),
  );
}

/** The label of a yes or no heads a chart's axis, and does not say what holds. */
const nameOf = (path: readonly string[], field: Field | undefined): string =>
  (field?.kind !== 'flag' && path.length === 1 && field?.label) ||
  path
    .filter((key) => key !== 'abilities')
    .map(termOf)
    .join(' ');

function choicesOf(field: Field): string {
  if (field.kind === 'integer') return `${field.min} to ${field.max}`;
  return field.kind === 'choice' ? either(field.words.map(termOf)) : 'yes or no';
}

/** `sheets` describes the fields of a combatant. What all of `everyone` are given takes the place of a default. */
export function sheetTable(
  fields: readonly SheetField[],
  sheets: DescribedRules,
  hasDocs: boolean,
  everyone: readonly Tree[] = [],
): Table[] {
  const rows = fields.map(({ path, field }) => {
    const doc =
      hasDocs && ![DECLARED, path.at(-1)].includes(field.doc) && !field.doc.includes('`') ? field.doc : '';
    const [shared, ...others] = new Set(everyone.map((sheet) => valueAt(sheet, path)));
    const usual = typeof shared === 'number' && others.length === 0 ? shared : field.default;
    const value =
      field.formula === 'choice'
        ? `its choice for each attack: ${choicesOf(field)}`
        : usual === undefined
          ? '—'
          : entryInWords(sheets, path, usual);
    return [`${capital(nameOf(path, field))}${doc && ` (${lower(docInWords(doc))})`}`, value];
  });
  const columns = ['Name', 'Unless given'];
  return rows.length === 0
    ? []
    : [{ kind: 'table', title: 'On a combatant’s sheet', columns, keys: 1, rows }];
}

export function monsterParts(monsters: readonly Monster[], sheets: DescribedRules): ReportPart[] {
  const factsOf = (value: unknown, path: readonly string[]): string[] => {
    if (isTree(value)) return Object.entries(value).flatMap(([key, inner]) => factsOf(inner, [...path, key]));
    const name = nameOf(path, fieldAt(sheets.fields, path.join('.')));
    const term = path.length === 1 ? lower(name) : name;
    if (value === null || `${value}` === '' || path[0] === 'name') return [];
    if (typeof value === 'boolean') return [value ? term : `not ${term}`];
    const entry = Array.isArray(value)
      ? allOf(value.map((each) => termOf(String(each))))
      : entryInWords(sheets, path, value);
    return [`${term} ${entry}`];
  };
  return monsters.map((monster) => {
    const modes = MODE_TABLES.flatMap((table) => {
      const rows = treeAt(sheets.tables, table);
      return Object.keys(rows).length === 0 ? [] : `${table}: ${modesInWords(monster[table], rows)}`;
    });
    const sentences = [factsOf(monster.fields, []).join('; '), ...modes].filter(Boolean);
    const text = sentences.map((each) => `${each.charAt(0).toUpperCase()}${each.slice(1)}.`);
    return {
      kind: 'text',
      opening: `${monster.name}.`,
      text: [...text, monster.note ?? ''].join(' ').trim(),
    };
  });
}
