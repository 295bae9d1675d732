// A ruleset with a user's changes laid over it.

import type { Field, Tree } from '../../engine/fields.js';
import { optional, text } from '../../engine/fields.js';
import { findName, fold } from '../../engine/names.js';
import type { Origin, Provenance } from '../../engine/provenance.js';
import type { Ruleset } from '../../engine/ruleset.js';
import { either } from '../../engine/suggest.js';
import { bandFault } from '../input/bands.js';
import { CHECK_KINDS, readChecks } from '../input/checks.js';
import type { Entry, Node } from '../input/node.js';
import type { Reader } from '../input/reader.js';
import { keysOf } from '../input/reader.js';
import { Texts } from '../input/rule-text.js';
import { childField, isTree, joinPath, leavesOf, merge, own, valueAt } from '../input/tree.js';
import type { Context } from './context.js';
import { declarationsIn, namesIn } from './declarations.js';
import { declaredFields, HOUSE_KEYS, rulesetFor } from './declared.js';
import { ownTablesNode, tableNode } from './table-files.js';

/** A number or ruling that differs from the ruleset's own. `null` stands for one that is absent. */
export interface Change {
  readonly path: string;
  readonly from?: unknown;
  readonly to?: unknown;
}

export interface Rulebook {
  /** With the fields that its house rules declare, and their procedure. */
  readonly ruleset: Ruleset;
  /** What its house rules are called, if they have a name. */
  readonly name?: string;
  /** The house-rule files that it was read from, the outermost first. */
  readonly files?: readonly string[];
  /** By path, the numbers of an experiment's own `rules` that `tune` replaced in those files. */
  readonly tunedFrom?: ReadonlyMap<string, string>;
  readonly tables: Tree;
  readonly changes: readonly Change[];
  readonly provenance: Provenance;
  readonly texts: Texts;
}

const HOUSE: Origin = { status: 'house', source: 'house rule' };
const NAME = optional(text('What the house rules are called'));

export function rulebookOf(
  base: Ruleset,
  tables: Tree = base.rules,
  name?: string,
  texts = new Texts(),
): Rulebook {
  const ruleset = rulesetFor(base, tables, texts);
  const changes = [...changesBetween(ruleset.ruleFields, ruleset.rules, tables, '')];
  const provenance = {
    ...ruleset.provenance,
    ...Object.fromEntries(changes.map(({ path }) => [path, HOUSE])),
  };
  return { ruleset, name, tables, changes, provenance, texts };
}

function* changesBetween(field: Field, from: unknown, to: unknown, path: string): Generator<Change> {
  if (from === to) return;
  if (field.kind === 'procedure') {
    yield* procedureChange((from ?? []) as string[], (to ?? []) as string[], path);
  } else if (isTree(from) && (isTree(to) || holdsDeclarations(path))) {
    for (const key of new Set([...Object.keys(from), ...Object.keys(to ?? {})])) {
      const child = childField(field, key);
      if (child !== undefined)
        yield* changesBetween(child, own(from, key), own(to, key), joinPath(path, key));
    }
  } else if (to === undefined) {
    yield { path, from, to: null };
  } else {
    for (const [leaf, value] of leavesOf(field, to, path)) {
      const isFilled =
        from === undefined && value === (field.kind === 'table' ? fillerOf(field.row) : undefined);
      if (!isFilled && JSON.stringify(from) !== JSON.stringify(value))
        yield { path: leaf, from: from ?? null, to: value };
    }
  }
}

const holdsDeclarations = (path: string): boolean => /^(numbers|tables|sheet|columns(\.[^.]+)?)$/.test(path);

/** Between two sets of rules for one ruleset, either of which may declare what the other does not. */
export function changesOfRules(
  ruleset: Pick<Ruleset, 'ruleFields' | 'combatantFields' | 'base'>,
  from: Tree,
  to: Tree,
): Change[] {
  const both = merge(declaredFields(ruleset, {}).ruleFields, from, to) as Tree;
  return [...changesBetween(declaredFields(ruleset, both).ruleFields, from, to, '')];
}

/** Procedures stack, so only the texts after those that both have are a change. */
function* procedureChange(from: readonly string[], to: readonly string[], path: string): Generator<Change> {
  const shared = [...from, undefined].findIndex((text, index) => text === undefined || text !== to[index]);
  const rest = (texts: readonly string[]): string[] | null =>
    texts.length > shared ? texts.slice(shared) : null;
  if (rest(from) || rest(to)) yield { path, from: rest(from), to: rest(to) };
}

export interface HouseRule {
  readonly name?: string;
  readonly patch: Tree;
}

/** Reads a house rule and lays it over the reader's rules, which it replaces. */
export async function applyHouseRule(
  node: Node,
  ruleset: Ruleset,
  reader: Reader,
  context: Context,
): Promise<HouseRule> {
  const tables = Object.keys(declaredFields(ruleset, {}).ruleFields.fields);
  const all = reader.entriesOf(node, 'rules');
  const entries = all.filter(({ key }) => findName(key, CHECK_KINDS) === undefined);
  const order = ({ key }: Entry): number => tables.indexOf(findName(key, tables) ?? '');
  const named = entries.find(({ key }) => fold(key) === 'name');
  const whole: Record<string, unknown> = {};
  // Table by table in the ruleset's order, so that a chart can name the modes that were added with it.
  for (const table of [...new Set(entries.map(order))].sort((left, right) => left - right)) {
    const key = tables[table] ?? '';
    const { rules } = reader.options;
    let sketched = rules;
    const inline: Entry[] = [];
    for (const entry of entries.filter((each) => each !== named && order(each) === table)) {
      let value: Node | undefined = entry.value;
      if (!HOUSE_KEYS.includes(key)) {
        const field = declaredFields(ruleset, rules).ruleFields.fields[key];
        if (field) value = await tableNode(value, key, field, reader, context);
      } else if (key !== 'procedure') {
        if (key === 'tables') value = await ownTablesNode(value, ruleset, reader, context);
        const declared = declarationsIn(value, [key], ruleset, reader);
        [value, sketched] = [declared.node, { ...sketched, [key]: declared.sketch }];
      }
      if (value) inline.push({ ...entry, value });
    }
    const { ruleFields } = declaredFields(ruleset, sketched);
    reader.options.names = () => namesIn(ruleset, sketched);
    const patch = reader.read(
      { kind: 'map', place: node.place, entries: inline },
      ruleFields,
      'rules',
      rules,
    ) as Tree;
    reader.options.rules = merge(ruleFields, rules, patch) as Tree;
    Object.assign(whole, patch);
  }
  reader.options.names = () => namesIn(ruleset, reader.options.rules);
  for (const { key, value } of all) {
    const kind = CHECK_KINDS.find((each) => each === fold(key));
    if (kind === undefined) continue;
    const { fields } = declaredFields(ruleset, reader.options.rules).combatantFields;
    reader.texts.checks.push(...readChecks(reader, value, kind, fields));
  }
  const name = named && (reader.read(named.value, NAME, 'rules.name') as string | null | undefined);
  return { name: name ?? undefined, patch: whole };
}

/**
 * Clears away what was removed, with its chart entries, and reports the entries and bands that a table lacks.
 * A table that needed nothing comes back as the same object.
 */
export function completeTables(
  ruleset: Ruleset,
  rules: Tree,
  complain: (path: string, message: string) => void,
): Tree {
  if (rules === ruleset.rules) return rules;
  const mayBeEmpty = (path: readonly string[]): boolean =>
    holdsDeclarations(path.join('.')) || isEmpty(ruleset.rules[path[0] ?? '']);
  const tidy = (field: Field, value: unknown, path: readonly string[]): unknown => {
    if (!isTree(value) || (field.kind !== 'group' && field.kind !== 'table')) return value;
    const wanted = field.kind === 'table' && field.keys ? keysOf(field.keys, rules) : undefined;
    const present = (key: string): boolean => (own(value, key) ?? null) !== null;
    const filler = field.kind === 'table' ? fillerOf(field.row) : undefined;
    const absent = wanted?.filter((key) => !present(key) && filler === undefined) ?? [];
    if (absent.length > 0)
      complain(['rules', ...path].join('.'), `lacks an entry for ${either(absent, 'and')}`);
    const kept = (wanted ?? Object.keys(value))
      .filter((key) => present(key) || (wanted && filler !== undefined))
      .map((key) => {
        const child = childField(field, key);
        if (!present(key)) return [key, tidy(child as Field, filler, [...path, key])] as const;
        // What is still the ruleset's own needs no look unless its keys depend on other tables.
        const untouched = child?.kind !== 'table' || !(child.keys || child.row.kind === 'table');
        const same = untouched && value[key] === valueAt(ruleset.rules, [...path, key]);
        return [
          key,
          child === undefined || same ? value[key] : tidy(child, value[key], [...path, key]),
        ] as const;
      });
    // A chart is as empty as the tables that give its keys, as in a game with no defenses.
    const fault =
      kept.length === 0 && wanted === undefined && !mayBeEmpty(path)
        ? 'cannot be left empty'
        : field.kind === 'table' && field.banded
          ? bandFault(Object.fromEntries(kept))
          : undefined;
    if (fault !== undefined) complain(['rules', ...path].join('.'), fault);
    const unchanged =
      kept.length === Object.keys(value).length && kept.every(([key, inner]) => inner === value[key]);
    return unchanged ? value : Object.fromEntries(kept);
  };
  return tidy(declaredFields(ruleset, rules).ruleFields, rules, []) as Tree;
}

const isEmpty = (table: unknown): boolean => isTree(table) && Object.keys(table).length === 0;

/** What stands for an entry that is left out of a chart whose entries have a default. */
function fillerOf(row: Field): unknown {
  return row.kind === 'table' ? (fillerOf(row.row) === undefined ? undefined : {}) : row.default;
}
