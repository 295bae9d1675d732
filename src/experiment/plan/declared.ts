// The fields that house rules declare, and the ruleset that has them and their procedure.
// All of it follows from the rules as they are stored.
import type { Field, FieldOf, Fields, Tree } from '../../engine/fields.js';
import { bands, choice, flag, group, integer, list, notation, optional, table } from '../../engine/fields.js';
import { parseProcedure } from '../../engine/language/parse.js';
import { toId } from '../../engine/names.js';
import type { Ruleset } from '../../engine/ruleset.js';
import { rulesetById } from '../../engine/rulesets/index.js';
import { bandKey } from '../input/bands.js';
import type { Texts } from '../input/rule-text.js';
import { isName, PROCEDURE_PATH } from '../input/rule-text.js';
import { isTree, treeAt } from '../input/tree.js';

/** In the order that they are read, which is before the ruleset's own tables. */
export const HOUSE_KEYS = ['procedure', 'numbers', 'tables', 'sheet', 'columns'];

export const procedureOf = (rules: Tree): readonly string[] =>
  (rules.procedure as string[] | undefined) ?? [];

type Declared = Pick<Ruleset, 'ruleFields' | 'combatantFields'>;

const DOC = 'Declared by a house rule';
const PROCEDURE: Field = {
  kind: 'procedure',
  doc: 'Rule text, the path of a .rules file, or a list of those',
};
const AMOUNT: Field = { ...integer(DOC), formula: 'any' };
const WORDS = list(
  'Its choices, of which the first is the default',
  notation('A choice', { expects: 'a word', read: (text) => (/\p{L}/u.test(text) ? toId(text) : undefined) }),
);

const mapped = (tree: Tree, make: (value: unknown, key: string) => Field): Fields =>
  Object.fromEntries(Object.entries(tree).map(([key, value]) => [key, make(value, key)]));

/** The field that holds a declaration. */
function declarationOf(value: unknown): Field {
  return Array.isArray(value) ? WORDS : typeof value === 'boolean' ? flag(DOC) : AMOUNT;
}

/** The field that it declares. */
function fieldOf(value: unknown): Field {
  return Array.isArray(value)
    ? choice(DOC, value, { default: value[0] })
    : { ...declarationOf(value), default: value };
}

/** One field for all of `values`, which are a table, or the rows of one. */
export function tableOf(values: readonly unknown[], label?: string): Field {
  const trees = values.filter(isTree);
  if (trees.length === 0 && label === undefined) return AMOUNT;
  const keys = [...new Set(trees.flatMap(Object.keys))];
  if (label === undefined && keys.length > 0 && keys.every(isName))
    return group(DOC, Object.fromEntries(keys.map((key) => [key, AMOUNT])));
  const banded = keys.some((key) => bandKey(key) !== undefined);
  return (banded ? bands : table)(DOC, tableOf(trees.flatMap(Object.values)), { label });
}

/** The tables that can take new columns, with the fields that their rows have. */
export function rowFieldsOf({ ruleFields }: Declared): Map<string, Fields> {
  return new Map(
    Object.entries(ruleFields.fields).flatMap(([key, field]) =>
      field.kind === 'table' && field.row.kind === 'group' ? [[key, field.row.fields] as const] : [],
    ),
  );
}

export const shippedOf = ({ facts }: Ruleset): Ruleset => rulesetById(facts.id);

/** A ruleset's fields, with the keys that any house rule has and with what `rules` declare. */
export function declaredFields(ruleset: Ruleset, rules: Tree): Declared {
  const shipped = shippedOf(ruleset);
  const { ruleFields, combatantFields } = shipped;
  const rows = rowFieldsOf(shipped);
  const columnsOf = (key: string): Tree => treeAt(rules.columns, key);
  const own = mapped(ruleFields.fields, (field, key) => {
    if (!rows.has(key)) return field as Field;
    const added = mapped(columnsOf(key), (value) => optional(fieldOf(value)));
    const { row } = field as FieldOf<'table'>;
    return { ...(field as Field), row: { ...row, fields: { ...rows.get(key), ...added } } } as Field;
  });
  const house = {
    procedure: PROCEDURE,
    numbers: group(
      'Numbers that rule text reads by name',
      mapped(treeAt(rules, 'numbers'), () => integer(DOC)),
    ),
    tables: group(
      'Tables that rule text reads by name',
      mapped(treeAt(rules, 'tables'), (value, key) => tableOf([value], key)),
    ),
    sheet: group(
      'New fields of a combatant, with their defaults',
      mapped(treeAt(rules, 'sheet'), declarationOf),
    ),
    columns: group(
      'New columns of a table, with their defaults',
      mapped(Object.fromEntries(rows), (_, key) => group(DOC, mapped(columnsOf(key), declarationOf))),
    ),
  };
  return {
    ruleFields: group(ruleFields.doc, { ...house, ...own }),
    combatantFields: group(combatantFields.doc, {
      ...combatantFields.fields,
      ...mapped(treeAt(rules, 'sheet'), fieldOf),
    }),
  };
}

/** Each has a compiler, with all that it has compiled, so few are kept. */
const MOST_KEPT = 32;
const extended = new Map<string, Ruleset>();

/** The ruleset that plays these rules. Those that differ only in their numbers share one. */
export function rulesetFor(ruleset: Ruleset, rules: Tree, texts: Texts): Ruleset {
  const shipped = shippedOf(ruleset);
  if (!HOUSE_KEYS.some((key) => key in rules)) return shipped;
  const fields = declaredFields(shipped, rules);
  const sources = procedureOf(rules).map((text) => ({
    ...(texts.find(PROCEDURE_PATH, text) ?? { text, name: PROCEDURE_PATH, line: 1 }),
  }));
  const { numbers, tables } = fields.ruleFields.fields;
  const key = JSON.stringify([shipped.facts.id, sources, numbers, tables, rules.sheet, rules.columns]);
  const made =
    extended.get(key) ??
    shipped.text.extended(
      fields,
      sources.flatMap((source) => parseProcedure(source).definitions),
    );
  extended.delete(key);
  extended.set(key, made);
  if (extended.size > MOST_KEPT) extended.delete(extended.keys().next().value as string);
  return made;
}
