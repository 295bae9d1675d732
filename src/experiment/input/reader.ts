import type { Field, FieldOf, Notation, TableKeys, Tree } from '../../engine/fields.js';
import { LIMITS } from '../../engine/limits.js';
import { findName, fold, toId } from '../../engine/names.js';
import { either, nearest, quote, unknownName } from '../../engine/suggest.js';
import { renamedTo } from '../../engine/tactics/options.js';
import { grouped } from '../../engine/words.js';
import { bandKey } from './bands.js';
import { listDoubt, numberDoubt, rangeDoubt, weightsDoubt } from './doubts.js';
import type { Files } from './files.js';
import type { Leaf } from './leaves.js';
import { readWord, validatorOf } from './leaves.js';
import type { Entry, Node } from './node.js';
import { describeNode } from './node.js';
import { readFeet } from './numbers.js';
import type { Place, Problems } from './problems.js';
import { readRate } from './rates.js';
import { nameMeant, readFormula, readProcedure, Texts, undeclared } from './rule-text.js';
import { headingAdvice } from './stat-block.js';
import { readTactic } from './tactic.js';
import { childField, isIndex, joinPath, own, treeAt } from './tree.js';

export interface ReaderOptions {
  /** The rules that mode names and table keys are looked up in. */
  rules: Tree;
  readonly problems: Problems;
  readonly files?: Files;
  readonly texts?: Texts;
  /** The names by which a formula is told from a typo. */
  names?: () => readonly string[];
  /** What house rules have added to a notation's words, which is `unknown` after a mistake in one. */
  words?: ReadonlyMap<Notation<unknown>, readonly string[] | 'unknown'>;
  /** Says of an unknown key why it is unknown, or gives true if it is to be passed over. */
  explainKey?: (path: string, entry: Pick<Entry, 'key' | 'place'>) => string | true | undefined;
}

/** The keys that a table must have under these rules. */
export function keysOf({ from = [], extra = [] }: TableKeys, rules: Tree): string[] {
  const rows = from.flatMap((table) => Object.entries(treeAt(rules, table)));
  return [...rows.filter(([, row]) => row !== null).map(([key]) => key), ...extra];
}

export function tooManyCombatants(count: number): string {
  return `has ${count} combatants; the limit is ${LIMITS.combatants} a side`;
}

export function isRequired(field: Field): boolean {
  return !field.optional && field.default === undefined;
}

/**
 * Turns nodes into values as their fields describe them. What is wrong is reported and left out, so that
 * one pass finds every mistake. Nothing is required and no default is filled in: the result is a patch.
 */
export class Reader {
  /** Where each path that was read had been typed. */
  readonly places = new Map<string, Place>();
  readonly texts: Texts;

  constructor(readonly options: ReaderOptions) {
    this.texts = options.texts ?? new Texts();
  }

  /** `inherited` is the value that the patch will be laid over. */
  read(node: Node, field: Field, path: string, inherited?: unknown): unknown {
    this.places.set(path, node.place);
    if (node.kind === 'null' && field.optional && (node.written || field.kind === 'text')) return null;
    if (node.kind === 'scalar' && node.text === '' && field.optional && field.kind === 'text') return null;
    switch (field.kind) {
      case 'group':
        return field.many && node.kind === 'list'
          ? this.readMany(node, field, path)
          : this.readMap(node, field, path, inherited);
      case 'table':
        return this.readMap(node, field, path, inherited);
      case 'list':
        return this.readList(node, field, path);
      case 'tactic':
        return readTactic(this, node, field, path);
      case 'position':
        return this.readPosition(node, path);
      case 'procedure':
        return readProcedure(this, node, path);
      default:
        return this.readLeaf(node, field, path);
    }
  }

  /** Where a path was typed, or else the nearest thing that was. */
  placeOf(path: string): Place | undefined {
    for (let keys = path.split('.'); keys.length > 0; keys = keys.slice(0, -1)) {
      const shared =
        keys.length > 1 && keys[0] !== 'rules'
          ? ['both', ...keys.slice(1).filter((key) => !isIndex(key))]
          : keys;
      const place = this.places.get(keys.join('.')) ?? this.places.get(shared.join('.'));
      if (place !== undefined) return place;
    }
    return undefined;
  }

  complain(place: Place, path: string, message: string): undefined {
    this.options.problems.add({ place, field: path, message });
  }

  expected(node: Node, path: string, what: string): undefined {
    this.complain(node.place, path, `expected ${what}, but found ${describeNode(node)}`);
  }

  /** A map's entries. One that was left empty has none. */
  entriesOf(node: Node, path: string): readonly Entry[] {
    if (node.kind === 'map') return node.entries;
    if (node.kind !== 'null') {
      const hint = node.kind === 'scalar' && /\w:\S/.test(node.text) ? ', with a space after each colon' : '';
      this.expected(node, path, `a map of \`key: value\`${hint}`);
    }
    return [];
  }

  /** The key of `field` that a typed one means. `value` is given where it may be that of a new row. */
  keyOf(
    typed: Pick<Entry, 'key' | 'place'>,
    field: Field,
    path: string,
    inherited: unknown,
    value?: Node,
  ): string | undefined {
    if (field.kind === 'group' && field.many && isIndex(typed.key)) return typed.key;
    const known = this.knownKeys(field, inherited);
    const banded = field.kind === 'table' && field.banded;
    const band = banded ? bandKey(typed.key, known) : undefined;
    if (band !== undefined && value !== undefined && value.kind !== 'null' && !known.includes(band))
      return this.newRowKey({ ...typed, key: band }, field as FieldOf<'table'>, path, known, value);
    if (banded && band === undefined)
      return this.complain(
        typed.place,
        path,
        `expected a band of numbers such as 1-25 or 126+, but found ${quote(typed.key)}`,
      );
    const key = banded ? known.find((each) => each === band) : findName(typed.key, known);
    if (key !== undefined) return key;
    if (field.kind === 'table' && field.keys === undefined && value !== undefined && value.kind !== 'null') {
      return this.newRowKey(typed, field, path, known, value);
    }
    const renamed = field.kind === 'table' ? renamedTo(this.options.rules, typed.key, known) : undefined;
    if (renamed !== undefined) return renamed;
    const verdict = this.options.explainKey?.(path, typed);
    if (verdict === true) return undefined;
    const advice =
      field.kind === 'group' && /^(fights\.\d+\.)?(a|b|both)\b/.test(path)
        ? headingAdvice(typed.key, field, value)
        : undefined;
    const noun = field.kind === 'table' ? 'in this table' : 'a field here';
    return this.complain(
      typed.place,
      path,
      verdict ?? undeclared(this, typed.key, path, known) ?? advice ?? unknownName(typed.key, noun, known),
    );
  }

  private knownKeys(field: Field, inherited: unknown): string[] {
    if (field.kind === 'group') return Object.keys(field.fields);
    if (field.kind !== 'table') return [];
    return field.keys ? keysOf(field.keys, this.options.rules) : Object.keys(inherited ?? {});
  }

  /** A row with some of its fields is far more often a misspelt old one than a new one. */
  private newRowKey(
    { key, place }: Pick<Entry, 'key' | 'place'>,
    { row }: FieldOf<'table'>,
    path: string,
    known: readonly string[],
    value: Node,
  ): string | undefined {
    const given = value.kind === 'map' ? value.entries.map((entry) => entry.key) : [];
    const needed =
      row.kind === 'group' ? Object.entries(row.fields).filter(([, field]) => isRequired(field)) : [];
    const missing = needed.map(([name]) => name).filter((name) => findName(name, given) === undefined);
    if (missing.length > 0 && known.length === 0)
      return this.complain(
        place,
        path,
        `${quote(key)} lacks ${either(missing, 'and')}, which every row needs`,
      );
    if (missing.length > 0) {
      const renamed = renamedTo(this.options.rules, key, known);
      if (renamed !== undefined) return renamed;
      const unknown = unknownName(key, 'in this table', known).replace(/\w$/, '$&.');
      return this.complain(place, path, `${unknown} To add it, also give ${missing.join(', ')}`);
    }
    const id = toId(key);
    return ['', 'none', 'all', 'counter', 'weapon'].includes(id)
      ? this.complain(place, path, `${quote(key)} cannot be a name`)
      : id;
  }

  private readMap(node: Node, field: FieldOf<'group' | 'table'>, path: string, inherited: unknown): Tree {
    const patch: Record<string, unknown> = {};
    const seen = new Map<string, Place>();
    for (const entry of this.entriesOf(node, path)) {
      const key = this.keyOf(entry, field, path, inherited, entry.value);
      const child = key === undefined ? undefined : childField(field, key);
      if (key === undefined || child === undefined) continue;
      const at = joinPath(path, key);
      if (this.isRepeated(seen, key, entry.place, at)) continue;
      const removed = field.kind === 'table' && entry.value.kind === 'null' && entry.value.written;
      const value = removed ? null : this.read(entry.value, child, at, own(inherited, key));
      this.places.set(at, entry.place);
      if (value === undefined) continue;
      // A new mode is shown under the name that it was typed with.
      const named =
        field.kind === 'table' &&
        own(inherited, key) === undefined &&
        key !== entry.key &&
        childField(child, 'name');
      patch[key] = named && value !== null ? { ...value, name: own(value, 'name') ?? entry.key } : value;
    }
    return patch;
  }

  /** Notes a key in `seen`, and complains if it was there. */
  isRepeated(seen: Map<string, Place>, key: string, place: Place, path: string): boolean {
    const first = seen.get(key);
    if (first === undefined) seen.set(key, place);
    else
      this.complain(
        place,
        path,
        `is given twice${first.line === undefined ? '' : `; the first is on line ${first.line}`}`,
      );
    return first !== undefined;
  }

  private readMany(
    node: Node & { readonly kind: 'list' },
    field: FieldOf<'group'>,
    path: string,
  ): unknown[] | undefined {
    const { length } = node.items;
    const isDay = field.many === 'fights';
    if (length === 0)
      return this.expected(node, path, isDay ? 'a list of fights' : 'a combatant, or a list of them');
    if (length > LIMITS[isDay ? 'fights' : 'combatants'])
      return this.complain(
        node.place,
        path,
        isDay ? `has ${length} fights; the limit is ${LIMITS.fights} in a day` : tooManyCombatants(length),
      );
    return node.items.map((item, index) =>
      this.read(item, { ...field, many: undefined }, `${path}.${index}`),
    );
  }

  private readPosition(node: Node, path: string): number[] | undefined {
    const feet =
      node.kind === 'list'
        ? node.items.map((item) => (item.kind === 'scalar' ? readFeet(item.text) : undefined))
        : [];
    const valid = feet
      .filter((each) => each !== undefined)
      .filter((each) => Math.abs(each) <= LIMITS.gameNumber);
    return feet.length === 2 && valid.length === 2
      ? valid
      : this.expected(node, path, `[x, y] in feet, within ±${grouped(LIMITS.gameNumber)}`);
  }

  private readList(node: Node, { item, instead, weight }: FieldOf<'list'>, path: string): unknown {
    const word = instead && node.kind === 'scalar' && findName(node.text, instead);
    if (word) return word;
    if (weight && instead && node.kind !== 'map' && (node.kind !== 'list' || node.items.length === 0))
      return this.expected(node, path, `${instead.join(', ')}, or a list`);
    const nodes = node.kind === 'list' ? node.items : [node];
    const weightOf = (each: Node): Node | undefined =>
      each.kind === 'map' ? each.entries.find(({ key }) => fold(key) === weight)?.value : undefined;
    const doubt = weight ? weightsDoubt(nodes.map(weightOf), 'another tactic') : listDoubt(node, item);
    if (doubt) return this.complain(node.place, path, doubt);
    const items = nodes.map((each) => this.read(each, item, path));
    return items.includes(undefined) ? undefined : items;
  }

  private readLeaf(node: Node, given: Leaf, path: string): unknown {
    const field =
      given.kind === 'choice' && given.from
        ? { ...given, words: keysOf({ from: [given.from] }, this.options.rules) }
        : given;
    if (field.kind === 'choice' && field.from && field.words.length === 0)
      return this.complain(node.place, path, `these rules have no ${field.from}`);
    const { read, expects } = validatorOf(field);
    if (node.kind !== 'scalar') {
      return this.expected(
        node,
        path,
        field.kind === 'text' && node.kind !== 'null' ? 'text (put it in quotes)' : expects,
      );
    }
    const doubt = numberDoubt(node.text, field);
    if (doubt) return this.complain(node.place, path, doubt);
    const [prefix] = (field.kind === 'notation' && field.notation.prefix?.exec(node.text)) || [];
    if (prefix) {
      const rest = this.readLeaf(
        { kind: 'scalar', place: node.place, text: node.text.slice(prefix.length) },
        field,
        path,
      );
      return rest && `${fold(prefix)}.${rest}`;
    }
    const added = (field.kind === 'notation' && this.options.words?.get(field.notation)) || [];
    const value =
      (node.quoted === undefined ? undefined : read(node.quoted)) ??
      read(node.text) ??
      (added === 'unknown' ? node.text : findName(node.text, added));
    if (value !== undefined) return value;
    const renamed =
      field.kind === 'choice' && field.from && renamedTo(this.options.rules, node.text, field.words);
    if (renamed) return renamed;
    if (field.kind === 'choice' && field.refusal)
      return this.complain(node.place, path, field.refusal(node.text));
    const range = field.kind === 'integer' && rangeDoubt(node.text, field);
    if (range) return this.complain(node.place, path, range);
    const rate =
      field.kind === 'integer' || field.kind === 'dice'
        ? readRate(node.text, field, () => this.options.names?.() ?? [])
        : undefined;
    if (rate?.fault !== undefined) return this.complain(node.place, path, rate.fault);
    if (rate) return this.readLeaf({ kind: 'scalar', place: node.place, text: rate.amount }, field, path);
    const formula = readFormula(this, node, field, path);
    if (formula !== false) return formula;
    const known = field.kind === 'notation' ? field.notation.known : 'words' in field ? field.words : [];
    const guess =
      nearest(node.text, [...(known ?? []), ...added]) ?? (field.formula && nameMeant(this, node.text));
    const isOwnWord = path.startsWith('rules.tables.') && readWord(node.text) !== undefined;
    const mixed = isOwnWord ? '; or else a column holds only words, with `none` for nothing' : '';
    const advice = guess === undefined ? mixed : `; did you mean ${quote(guess)}?`;
    return this.complain(node.place, path, `expected ${expects}, but found ${describeNode(node)}${advice}`);
  }
}
