import type { Field, Tree } from '../../engine/fields.js';
import { decimal } from '../../engine/fields.js';
import { LIMITS } from '../../engine/limits.js';
import { findName, fold } from '../../engine/names.js';
import { quote, unknownName } from '../../engine/suggest.js';
import { counted, grouped, keyInWords } from '../../engine/words.js';
import { listDoubt } from '../input/doubts.js';
import type { Entry, MapNode, Node } from '../input/node.js';
import { nodeOf } from '../input/node.js';
import type { Place } from '../input/problems.js';
import { InputError } from '../input/problems.js';
import type { Reader } from '../input/reader.js';
import { readRange } from '../input/stat-block.js';
import { childField, isIndex, own, treeAt } from '../input/tree.js';

export interface Axis {
  /** As in results: `a.attack`. */
  readonly path: string;
  readonly keys: readonly string[];
  readonly field: Field;
  readonly place: Place;
  readonly values: readonly unknown[];
  /** It was typed as `all`. */
  readonly isAll?: boolean;
  /** Where its values are house rules, what results call each in its place, if anything. */
  readonly names?: readonly (string | undefined)[];
}

export function tooManyCells(cells: number, place: Place): InputError {
  const message = `makes ${cells > 1e12 ? 'over a trillion cells' : counted(cells, 'cell')}; the limit is ${grouped(LIMITS.cells)}`;
  return new InputError([{ place, field: 'vary', message }]);
}

/** Reads one line of `vary`, as a path into `root`. */
export function readAxis(entry: Entry, root: Field, reader: Reader, owner = 'vary'): Axis | undefined {
  const keys: string[] = [];
  let field = root;
  let inherited: unknown = { rules: reader.options.rules };
  for (const typed of entry.key.split('.')) {
    if (field.kind !== 'group' && field.kind !== 'table') {
      return reader.complain(
        entry.place,
        owner,
        `${quote(entry.key)} is not a path: ${keys.join('.')} has no parts`,
      );
    }
    const key = reader.keyOf({ key: typed, place: entry.place }, field, keys.join('.'), inherited);
    const child: Field | undefined = key === undefined ? undefined : childField(field, key);
    if (key === undefined || child === undefined) return undefined;
    keys.push(key);
    field = child;
    inherited = own(inherited, key);
  }

  const path = keys.join('.');
  const doubt = listDoubt(entry.value, field);
  if (doubt) return reader.complain(entry.value.place, path, doubt);
  const seen = new Map<string, Place>();
  const values = valueNodes(entry.value, field, path, reader).flatMap((node) => {
    const value = reader.read(node, field, path, inherited);
    const shown = JSON.stringify(value);
    return value === undefined || reader.isRepeated(seen, shown, node.place, `${path} = ${shown}`)
      ? []
      : [value];
  });
  const isAll = entry.value.kind === 'scalar' && fold(entry.value.text) === 'all';
  return values.length === 0 ? undefined : { path, keys, field, place: entry.place, values, isAll };
}

const RANGE_KEYS = ['from', 'to', 'step'];

function valueNodes(node: Node, field: Field, path: string, reader: Reader): readonly Node[] {
  if (node.kind === 'list' && node.items.length > 0) return node.items;
  if (node.kind === 'map' && node.entries.some(({ key }) => findName(key, RANGE_KEYS))) {
    return rangeOf(node, field, path, reader).map((value) => nodeOf(value, node.place));
  }
  if (node.kind !== 'scalar')
    return reader.expected(node, path, 'a list of values, `all`, or { from, to, step }') ?? [];
  const [from, to] = (field.kind === 'integer' && readRange(node.text)) || [];
  if (from !== undefined) {
    const rolled =
      field.kind === 'integer' && field.ranged ? `, or \`[${node.text}]\` to roll one for each duel` : '';
    return (
      reader.complain(
        node.place,
        path,
        `write \`{ from: ${from}, to: ${to} }\` to try each number${rolled}`,
      ) ?? []
    );
  }
  if (fold(node.text) !== 'all') return [node];
  const all = everyValue(field, reader.options.rules);
  if (all.length === 0)
    reader.complain(node.place, path, '`all` is for modes and choices; give a list or { from, to, step }');
  return all.map((value) => nodeOf(value, node.place));
}

function everyValue(field: Field, rules: Tree): readonly unknown[] {
  if (field.kind === 'tactic') return Object.keys(treeAt(rules, field.table));
  if (field.kind === 'choice') return field.from ? Object.keys(treeAt(rules, field.from)) : field.words;
  if (field.kind === 'list' && !field.instead) return everyValue(field.item, rules);
  if (field.kind === 'notation' && field.notation.scale) return field.notation.known ?? [];
  return field.kind === 'flag' ? [false, true] : [];
}

const STEP = decimal('The step of a range', { min: -LIMITS.duels, max: LIMITS.duels });

function rangeOf(node: MapNode, field: Field, path: string, reader: Reader): unknown[] {
  const before = reader.options.problems.count;
  const given = new Map<string, unknown>();
  const seen = new Map<string, Place>();
  for (const entry of node.entries) {
    const key = findName(entry.key, RANGE_KEYS);
    if (key === undefined)
      reader.complain(entry.place, path, unknownName(entry.key, 'part of a range', RANGE_KEYS));
    else if (!reader.isRepeated(seen, key, entry.place, `${path} (${key})`)) {
      given.set(
        key,
        reader.read(
          entry.value,
          key === 'step' && field.kind !== 'distance' ? STEP : field,
          `${path} (${key})`,
        ),
      );
    }
  }
  if (reader.options.problems.count > before) return [];

  const fail = (message: string): number[] => reader.complain(node.place, path, message) ?? [];
  const scale =
    field.kind === 'notation' && typeof given.get('from') === 'string' ? field.notation.scale : undefined;
  const [from, to, step = 1] = RANGE_KEYS.map((key) => given.get(key)).map((value) =>
    scale && typeof value === 'string' ? scale.numberOf(value) : value,
  );
  if (typeof from !== 'number' || typeof to !== 'number' || typeof step !== 'number') {
    return fail('a range needs a number for both `from` and `to`');
  }
  if (step === 0) return fail('a range cannot have a step of 0');
  if ((field.kind === 'integer' || field.kind === 'notation') && !Number.isInteger(step))
    return fail('holds whole numbers, so its step must be one');
  // The slack and the rounding are for steps such as 0.1, which binary cannot hold.
  const count = Math.floor((to - from) / step + 1e-9) + 1;
  if (count < 1) return fail(`a step of ${step} never leads from ${from} to ${to}, so the axis is empty`);
  if (count > LIMITS.cells) throw tooManyCells(count, node.place);
  const numbers = Array.from({ length: count }, (_, index) => Number((from + index * step).toPrecision(12)));
  return scale ? numbers.map(scale.at) : numbers;
}

const OWNERS: Readonly<Record<string, string>> = { a: 'A’s ', b: 'B’s ' };

/** What a chart calls an axis: `A’s attack`, `points`, `ego whip cost`. */
export function axisLabel({ keys, field }: Pick<Axis, 'keys' | 'field'>, values: Tree): string {
  const [first = '', table = '', ...rest] = keys;
  if (keys.length === 1)
    return OWNERS[first]?.charAt(0) ?? (first === 'rules' ? first : (field.label ?? keyInWords(first)));
  if (first === 'fights') {
    const inner = isIndex(table) ? rest : [table, ...rest];
    const what =
      inner[0] === 'rest'
        ? (field.label ?? inner.at(-1))
        : inner.length > 0
          ? axisLabel({ keys: inner, field }, values)
          : '';
    const when = inner[0] === 'rest' ? 'before' : 'in';
    return isIndex(table)
      ? `${what && `${what} ${when} `}fight ${Number(table) + 1}`
      : `${what} ${when} each fight`;
  }
  const members = values[first];
  const member = own(Array.isArray(members) ? members[Number(table)] : undefined, 'name');
  if (first !== 'rules' && isIndex(table))
    return `${member ?? `${first.toUpperCase()}${Number(table) + 1}`}’s ${field.label ?? rest.map(keyInWords).join(' ')}`;
  if (first !== 'rules')
    return `${OWNERS[first] ?? ''}${field.label ?? keys.slice(1).map(keyInWords).join(' ')}`;
  if (table === 'sheet' || table === 'columns') return `default ${rest.map(keyInWords).join(' ')}`;
  if (table === 'chart' && rest.length === 2) return `chart: ${rest.map(keyInWords).join(' against ')}`;
  const plain = ['attacks', 'defenses', 'rulings', 'numbers', 'tables'].includes(table) && rest.length > 0;
  return (plain ? rest : [table, ...rest]).map(keyInWords).join(' ');
}
