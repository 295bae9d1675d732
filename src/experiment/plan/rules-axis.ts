// An axis whose values are whole house rules, or procedures.
import type { Field, Tree } from '../../engine/fields.js';
import { fold } from '../../engine/names.js';
import type { Ruleset } from '../../engine/ruleset.js';
import type { Entry, Node } from '../input/node.js';
import type { Place } from '../input/problems.js';
import type { Reader } from '../input/reader.js';
import { namesFile } from '../input/rule-text.js';
import { fieldAt, own, treeAt } from '../input/tree.js';
import type { Axis } from './axes.js';
import type { Context } from './context.js';
import { declaredFields, procedureOf } from './declared.js';
import { cellFields } from './file-fields.js';
import type { Rulebook } from './house-rules.js';
import { applyHouseRule } from './house-rules.js';

const PATHS = ['rules', 'rules.procedure'];
const LONGEST_NAME = 60;

/** Gives `undefined` for any other axis. Each value is laid over the reader's rules. */
export async function readRulesAxis(
  { key, place, value }: Entry,
  { ruleset }: Rulebook,
  reader: Reader,
  context: Context,
): Promise<Axis | undefined> {
  const path = PATHS.find((each) => fold(each) === fold(key));
  const field = path && fieldAt(cellFields(ruleset), path);
  if (!field || value.kind !== 'list' || value.items.length === 0) return undefined;
  const isWhole = path === 'rules';
  const { rules } = reader.options;
  const seen = new Map<string, Place>();
  const values: unknown[] = [];
  const names: (string | undefined)[] = [];
  for (const [index, item] of value.items.entries()) {
    const node: Node = isWhole
      ? item
      : { kind: 'map', place: item.place, entries: [{ key: 'procedure', place: item.place, value: item }] };
    const checks = reader.texts.checks.length;
    const { name: given, patch } = await applyHouseRule(node, ruleset, reader, context);
    if (reader.texts.checks.splice(checks).length > 0)
      reader.complain(item.place, path, '`require` and `warn` cannot be varied; put them under `rules`');
    reader.options.rules = rules;
    const name = given ?? (isWhole && !('procedure' in patch) ? undefined : nameOf(item, patch, index));
    const shown = name ?? JSON.stringify(patch);
    if (reader.isRepeated(seen, shown, item.place, `${path} = ${shown}`)) continue;
    values.push(isWhole ? { ...(given && { name }), ...patch } : procedureOf(patch));
    names.push(name);
  }
  return { path, keys: path.split('.'), field, place, values, names };
}

/** The ruleset, with the fields that the house rules of an axis add to a combatant, where they agree on what each holds. */
export function withAxisFields({ ruleset, tables }: Rulebook, axes: Iterable<Axis>): Ruleset {
  const sheets = [...axes].flatMap(({ values }) => values.map((rules) => treeAt(rules, 'sheet')));
  const fieldsWith = (sheet: Tree): Ruleset['combatantFields'] =>
    declaredFields(ruleset, { sheet: { ...sheet, ...treeAt(tables, 'sheet') } }).combatantFields;
  const kindOf = (key: string, value: unknown): string =>
    JSON.stringify(fieldsWith({ [key]: value }).fields[key], (name, part) =>
      name === 'default' ? undefined : part,
    );
  const added = sheets
    .flatMap(Object.entries)
    .filter(([key, value]) => value !== null && !own(ruleset.combatantFields.fields, key));
  const agreed = added.filter(([key, value]) =>
    added.every(([other, its]) => other !== key || kindOf(key, its) === kindOf(key, value)),
  );
  if (agreed.length === 0) return ruleset;
  const { combatantFields } = ruleset;
  const all = fieldsWith(Object.fromEntries(agreed)).fields;
  const fields = {
    ...combatantFields.fields,
    ...Object.fromEntries(agreed.map(([key]) => [key, all[key] as Field])),
  };
  return { ...ruleset, combatantFields: { ...combatantFields, fields } };
}

/** A procedure is too long to stand on a chart, unless it is one short line. */
function nameOf(node: Node, patch: Tree, index: number): string {
  if (node.kind === 'scalar' && namesFile(node.text)) return node.text.trim().replace(/\.\w+$/, '');
  const text = procedureOf(patch).join('').trim();
  const isShort = Object.keys(patch).length <= 1 && text.length <= LONGEST_NAME && !text.includes('\n');
  return isShort ? text || 'as usual' : `variant ${index + 1}`;
}
