// Changes to the rules, in sentences: "Ego whip costs 1, not 3."

import type { Tree } from '../../engine/fields.js';
import { isModeTable } from '../../engine/fields.js';
import type { RulesetFacts } from '../../engine/ruleset.js';
import { fieldsOf } from '../../engine/rulesets/index.js';
import { grouped, keyInWords } from '../../engine/words.js';
import { fieldAt, isTree, isWithin, treeAt, valueAt } from '../../experiment/input/tree.js';
import { groupBy } from '../../experiment/lists.js';
import { declaredFields } from '../../experiment/plan/declared.js';
import type { Change } from '../../experiment/plan/house-rules.js';
import type { RulebookResult } from '../../sim/results.js';
import { allOf, capital, lower } from '../words.js';
import { mechanicsIn } from './mechanics.js';
import type { DescribedRules } from './names.js';
import { bandName, entryInWords, keyName, tableTitle } from './names.js';

/** More changes than this to one chart are counted, since the chart itself shows them better. */
export const MOST_FOR_A_TABLE = 6;

export function described(facts: RulesetFacts, tables: Tree): DescribedRules {
  return { fields: declaredFields(fieldsOf(facts), tables).ruleFields, tables };
}

const isAbsent = (value: unknown): boolean => value === null || value === undefined;
const keysOf = ({ path }: Change): string[] => path.split('.');

/** The table that a rule is in. Those that a house rule declares lie one level down. */
export const tableOf = (path: string): string =>
  path
    .split('.')
    .slice(0, isWithin(path, 'tables') ? 2 : 1)
    .join('.');

/** The modes that the changes add, by path. Every mode has a cost, so a cost with no earlier value means a new mode. */
export function newModes(changes: readonly Change[]): string[] {
  return changes.flatMap((change) => {
    const [table = '', mode, column] = keysOf(change);
    return isModeTable(table) && column === 'cost' && isAbsent(change.from) ? [`${table}.${mode}`] : [];
  });
}

/** `rules` are those after the changes. A procedure's are left out. */
export function ruleChangesInWords(changes: readonly Change[], rules: DescribedRules): string[] {
  const removed = changes.filter((each) => isModeTable(tableOf(each.path)) && keysOf(each).length === 2);
  const added = newModes(changes);
  const comeOrGone = [...added, ...removed.map(({ path }) => path)].map((path) => path.split('.'));
  // A mode brings its entries of the charts with it, and takes them away.
  const followsMode = (change: Change): boolean =>
    (isAbsent(change.from) || isAbsent(change.to)) &&
    keysOf(change).some((key, depth, keys) => {
      const parent = fieldAt(rules.fields, keys.slice(0, depth).join('.'));
      const from = (parent?.kind === 'table' && parent.keys?.from) || [];
      return comeOrGone.some(([table = '', mode]) => mode === key && from.includes(table));
    });

  const byTable = groupBy(
    changes.filter((change) => change.path !== 'procedure' && !followsMode(change)),
    ({ path }) => tableOf(path),
  );
  const rank = (table: string): number => Number(!isModeTable(table));
  return [...byTable]
    .sort(([left], [right]) => rank(left) - rank(right))
    .flatMap(([table, own]) =>
      isModeTable(table)
        ? [...groupBy(own, (change) => `${table}.${keysOf(change)[1]}`)].flatMap(([mode, ofMode]) =>
            added.includes(mode)
              ? newMode(mode.split('.'), ofMode, rules)
              : ofMode.map((each) => modeChange(each, rules)),
          )
        : tableChanges(table, own, rules),
    );
}

const kindOf = (table: string | undefined): string => (table === 'attacks' ? 'attack' : 'defense');

function newMode(mode: readonly string[], changes: readonly Change[], rules: DescribedRules): string {
  const facts = changes.flatMap((change) => {
    const [keys, { to }] = [keysOf(change), change];
    if (keys[2] === 'name' || to === false) return [];
    return to === true ? keyName(rules, keys) : `${keyName(rules, keys)} ${entryInWords(rules, keys, to)}`;
  });
  return `${capital(keyName(rules, mode))} is a new ${kindOf(mode[0])}: ${facts.join(', ')}.`;
}

/** `1, not 3`, or the new value alone where there was none. */
function newAndOld(change: Change, rules: DescribedRules, unit = ''): string {
  const shown = (value: unknown): string => entryInWords(rules, keysOf(change), value);
  return `${shown(change.to)}${unit}${isAbsent(change.from) ? '' : `, not ${shown(change.from)}`}`;
}

function modeChange(change: Change, rules: DescribedRules): string {
  const keys = keysOf(change);
  const [table, id = '', column] = keys;
  const { from, to } = change;
  if (column === undefined)
    return `${capital(String(valueAt(from, ['name']) ?? keyInWords(id)))} is no longer among the ${kindOf(table)}s.`;
  const mode = capital(keyName(rules, keys.slice(0, 2)));
  if (column === 'name') return `${capital(String(from ?? keyInWords(id)))} is now called ${mode}.`;
  const heading = keyName(rules, keys);
  if (typeof (to ?? from) === 'boolean')
    return `${mode} is ${to ? 'now' : 'not'} marked “${capital(heading)}”.`;
  if (isAbsent(to)) return `${mode} no longer has an entry under “${capital(heading)}”.`;
  if (column === 'cost') return `${mode} costs ${newAndOld(change, rules)}.`;
  if (column === 'damage' && table === 'attacks')
    return `${mode} deals ${newAndOld(change, rules, ' damage')}.`;
  return isAbsent(from)
    ? `${mode} now has ${newAndOld(change, rules)} under “${capital(heading)}”.`
    : `${mode}’s ${heading} is ${newAndOld(change, rules)}.`;
}

function tableChanges(table: string, changes: readonly Change[], rules: DescribedRules): string[] {
  const title = `“${tableTitle(rules, table)}”`;
  const field = fieldAt(rules.fields, table);
  if (changes.some(({ path, to }) => path === table && isAbsent(to))) return [`The table ${title} is gone.`];
  if (table.startsWith('tables.') && isWhollyNew(table, changes, rules)) return [`${title} is a new table.`];
  if (field?.kind === 'table' && changes.length > MOST_FOR_A_TABLE)
    return [`${grouped(changes.length)} entries of the table ${title} have changed.`];
  return changes.map((change) => {
    const keys = keysOf(change);
    const names = keys
      .map((_, depth) => keyName(rules, keys.slice(0, depth + 1)))
      .slice(table.split('.').length);
    const is = isAbsent(change.to) ? 'is gone' : `is ${newAndOld(change, rules)}`;
    switch (table) {
      case 'ruleset':
        return `The ruleset is ${change.to}, not ${change.from}.`;
      case 'numbers':
        return `The number “${names.join(' ')}” ${is}.`;
      case 'sheet':
        return `${isAbsent(change.to) ? 'The' : 'Unless a sheet says otherwise, the'} field “${names.join(' ')}” ${is}.`;
      case 'columns':
        return columnChange(change, rules);
      case 'rulings':
        return rulingChange(change, rules);
      case 'chart':
        return `In the table ${title}, ${names.join(' against ')} ${is}.`;
      default:
        return `In the table ${title}, the entry for ${entryName(keys, rules)} ${is}.`;
    }
  });
}

/** `points at level 5`, or `ego whip, mind blank at strength 1–25`. */
function entryName(keys: readonly string[], rules: DescribedRules): string {
  const parts = keys.flatMap((_, depth) => {
    if (depth < tableOf(keys.join('.')).split('.').length) return [];
    const band = bandName(fieldAt(rules.fields, keys.slice(0, depth).join('.')));
    return { band, name: [band, keyName(rules, keys.slice(0, depth + 1))].filter(Boolean).join(' ') };
  });
  const [first, ...rest] = parts.map(({ name }) => name);
  return parts[0]?.band && rest.length > 0 ? `${rest.join(', ')} at ${first}` : [first, ...rest].join(', ');
}

function rulingChange(change: Change, rules: DescribedRules): string {
  const meaning = lower(fieldAt(rules.fields, change.path)?.doc ?? '');
  return typeof change.to === 'boolean' && meaning.startsWith('whether')
    ? `The ruling on ${meaning} is now “${change.to ? 'yes' : 'no'}”.`
    : `The ruling “${keyName(rules, keysOf(change))}” (${meaning}) is ${newAndOld(change, rules)}.`;
}

function isWhollyNew(table: string, changes: readonly Change[], { tables }: DescribedRules): boolean {
  const entries = (value: unknown): number =>
    isTree(value) ? Object.values(value).reduce((sum: number, inner) => sum + entries(inner), 0) : 1;
  return changes.filter(({ from }) => isAbsent(from)).length >= entries(valueAt(tables, table.split('.')));
}

function columnChange(change: Change, rules: DescribedRules): string {
  const [, table = '', ...column] = keysOf(change);
  const [title, heading] = [tableTitle(rules, table), capital(keyInWords(column.join(' ')))];
  if (isAbsent(change.to)) return `The table “${title}” no longer has the column “${heading}”.`;
  return isAbsent(change.from)
    ? `The table “${title}” has a new column, “${heading}”.`
    : `In the table “${title}”, the default under “${heading}” is ${newAndOld(change, rules)}.`;
}

/** Rules that differ, in a sentence each. `rulebook` is the one after the changes. */
export function changesInWords(changes: readonly Change[], { ruleset, tables }: RulebookResult): string[] {
  const procedures = changes.filter(({ path }) => path === 'procedure');
  return [
    ...procedures.flatMap((change) => procedureInWords(change, tables)),
    ...ruleChangesInWords(changes, described(ruleset, tables)),
  ];
}

function procedureInWords({ from, to }: Change, tables: RulebookResult['tables']): string[] {
  const [before = [], after = []] = [from, to].map((texts) =>
    mechanicsIn((texts ?? []) as string[], treeAt(tables, 'numbers')),
  );
  const oldNames = new Set(before.flatMap(({ names }) => names));
  const newNames = new Set(after.flatMap(({ names }) => names));
  const named = (names: readonly string[]): string => allOf(names.map((name) => `“${name}”`));
  const sentences = [
    ...after
      .filter(({ text }) => !before.some((old) => old.text === text))
      .map(({ names, comment }) => {
        const verb = names.some((name) => oldNames.has(name)) ? 'changes its rule' : 'has a new rule';
        return `The procedure ${verb} for ${named(names)}${comment ? `: ${comment}` : '.'}`;
      }),
    ...[...oldNames]
      .filter((name) => !newNames.has(name))
      .map((name) => `The procedure no longer has its own rule for ${named([name])}.`),
  ];
  return sentences.length > 0 ? sentences : ['The text of the procedure has changed.'];
}
