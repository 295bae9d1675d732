// The tables of the rules, their headings and their entries, as a rulebook would print them.
import { ABILITIES } from '../../engine/abilities.js';
import type { Field, Tree } from '../../engine/fields.js';
import { keyInWords, modeName, signed } from '../../engine/words.js';
import { childField, fieldAt, valueAt } from '../../experiment/input/tree.js';
import { DECLARED } from '../../experiment/plan/declared-fields.js';
import { capital, lower, valueInWords } from '../words.js';

/** Some rules, with the fields that describe them. */
export interface DescribedRules {
  readonly fields: Field;
  readonly tables: Tree;
  /** Fuller words for a formula, where the rules' text is at hand to say what its names mean. */
  readonly formulaInWords?: (formula: string) => string;
  /** What the words for that text call a column that a house rule declares. */
  readonly termOf?: (name: string) => string;
}

export function tableTitle({ fields }: DescribedRules, table: string): string {
  const name = table.replace(/^tables\./, '');
  const label = fieldAt(fields, table)?.label ?? name;
  return label === name ? capital(keyInWords(name)) : label;
}

/** The last key of a path into the rules, as it stands in a sentence. */
export function keyName(
  { fields, tables, termOf = keyInWords }: DescribedRules,
  path: readonly string[],
): string {
  const key = path.at(-1) ?? '';
  const parent = fieldAt(fields, path.slice(0, -1).join('.'));
  if (parent?.kind !== 'table') {
    const field = parent && childField(parent, key);
    return field?.label ?? (field?.doc === DECLARED ? termOf : keyInWords)(key);
  }
  if (parent.banded) return key.replace('-', '–');
  const printed = valueAt(parent.keys?.printed, [key]) as string | undefined;
  if (printed !== undefined) return lower(printed);
  const mode = (parent.keys?.from ?? path.slice(0, 1))
    .map((table) => valueAt(tables, [table, key]))
    .find(Boolean);
  return modeName(key, mode as { name?: string } | undefined);
}

/** What a table's bands are of, where its description says: `strength`, for rows that are each "A band of strength". */
export function bandName(table: Field | undefined): string | undefined {
  if (table?.kind !== 'table' || !table.banded) return undefined;
  return (/^A band of (\w+)$/.exec(table.row.doc) ?? /\b[Bb]y (level)$/.exec(table.doc))?.[1];
}

/** Plain dice, ranges and a field's own words are printed as they were typed. */
export const isFormula = (field: Field | undefined, value: unknown): value is string =>
  typeof value === 'string' &&
  field?.formula !== undefined &&
  !/^[\dd+\- ]+$/.test(value) &&
  !('words' in field && field.words.includes(value));

/** `1d4 + attacker.level / 4` is `1d4 + attacker’s level / 4`. */
function formulaInWords(formula: string): string {
  return formula
    .replace(/\bme\./g, 'its ')
    .replace(/(?<=\p{L})\.(?=\p{L})/gu, '’s ')
    .replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/ ?\* ?/g, ' × ')
    .replaceAll(' - ', ' − ');
}

export function entryInWords(rules: DescribedRules, path: readonly string[], value: unknown): string {
  const field = fieldAt(rules.fields, path.join('.'));
  if (typeof value === 'number') {
    if (field?.kind === 'distance') return `${valueInWords(value)}\u00a0ft`;
    return path[0] === 'chart' && value !== 0 ? signed(value) : valueInWords(value);
  }
  if (typeof value !== 'string' || field?.kind === 'text') return valueInWords(value);
  if (field?.kind !== 'choice')
    return ((isFormula(field, value) && rules.formulaInWords) || formulaInWords)(value);
  return (ABILITIES as readonly string[]).includes(value) ? capital(value) : keyInWords(value);
}
