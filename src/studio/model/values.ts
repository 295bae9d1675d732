// Values of a document as plain data, and as the text of a form's box.
import { stringify } from 'yaml';
import { fold, synonyms } from '../../engine/names.js';
import { bandKey } from '../../experiment/input/bands.js';
import type { Node } from '../../experiment/input/node.js';
import { parseText } from '../../experiment/input/parse.js';
import { isTree } from '../../experiment/input/tree.js';

/** Keys, and positions in lists. */
export type Path = readonly string[];

const meaningOf = (key: string): string =>
  (/^\D?\d/.test(key) && bandKey(key)) || fold(synonyms(key)[0] ?? key);

/** As the experiment's reader has it, for which `max_rounds` is `maxRounds`. */
export const isSameKey = (left: string, right: string): boolean =>
  left === right || meaningOf(left) === meaningOf(right);

export const startsWith = (path: Path, outer: Path): boolean =>
  outer.length <= path.length && outer.every((key, index) => isSameKey(key, path[index] ?? ''));

function keyIn(tree: object, key: string): string | undefined {
  return Object.hasOwn(tree, key) ? key : Object.keys(tree).find((each) => isSameKey(each, key));
}

export function read(value: unknown, path: Path): unknown {
  return path.reduce((inner, key) => {
    if (Array.isArray(inner)) return inner[Number(key)];
    const found = isTree(inner) ? keyIn(inner, key) : undefined;
    return found === undefined ? undefined : (inner as Record<string, unknown>)[found];
  }, value);
}

/** A copy with one value set, or with `undefined` taken out. */
export function written(tree: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const inner = written(read(tree, [key]), rest, value);
  if (Array.isArray(tree)) return tree.toSpliced(Number(key), 1, ...(inner === undefined ? [] : [inner]));
  const map = isTree(tree) ? tree : {};
  return Object.fromEntries(
    Object.entries({ ...map, [keyIn(map, key) ?? key]: inner }).filter(([, each]) => each !== undefined),
  );
}

/** Where two values differ, whatever the order of their keys. */
export function differingPaths(left: unknown, right: unknown): Path[] {
  const isOpen = (value: unknown): boolean =>
    value === undefined || (typeof value === 'object' && value !== null);
  if (!isOpen(left) || !isOpen(right)) return left === right ? [] : [[]];
  const [ours, theirs] = [left, right].map((each) => new Map(Object.entries(each ?? {})));
  return [...new Set([...(ours?.keys() ?? []), ...(theirs?.keys() ?? [])])].flatMap((key) =>
    differingPaths(ours?.get(key), theirs?.get(key)).map((rest) => [key, ...rest]),
  );
}

/** A number only where it would be written back as the same text. */
function scalarOf(text: string): unknown {
  if (String(Number(text)) === text && Number.isFinite(Number(text))) return Number(text);
  return text === 'true' || text === 'false' ? text === 'true' : text;
}

export function plainOf(node: Node): unknown {
  if (node.kind === 'scalar') return scalarOf(node.quoted ?? node.text);
  if (node.kind === 'null') return node.written ? null : undefined;
  if (node.kind === 'list') return node.items.map(plainOf);
  return Object.fromEntries(node.entries.map(({ key, value }) => [key, plainOf(value)]));
}

/** As a value would be typed on one line of the file. */
export function toText(value: unknown): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'object'
    ? stringify(value, { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0 }).trim()
    : String(value);
}

export function fromText(text: string): unknown {
  const typed = text.trim();
  try {
    return /^[[{]/.test(typed) ? plainOf(parseText(typed, '')) : scalarOf(typed);
  } catch {
    // Half typed. The experiment's reader will say so at the field.
    return typed;
  }
}

/**
 * At the commas that stand outside brackets, and not within a number. If some commas have a space after them, one
 * between digits is within a number, as in `800, 1,500`. Otherwise it must look like it: `1,500`, but not `50,100,150`.
 */
function itemsOf(text: string): string[] {
  const pieces = /, /.test(text)
    ? /,(?<=\d,)\d|./gs
    : /,(?<=\d,)0\d\d\b|,(?<=\b[1-9],)\d{3}\b|,(?<=^\d\d,)\d{3}$|./gs;
  const items = [''];
  let depth = 0;
  for (const piece of text.match(pieces) ?? []) {
    depth += Number('([{'.includes(piece)) - Number(')]}'.includes(piece));
    if (piece === ',' && depth === 0) items.push('');
    else items[items.length - 1] += piece;
  }
  return items.map((item) => item.trim()).filter(Boolean);
}

/** A list or a map of weights needs no brackets here: `3, 6, 9` or `ego-whip: 3, none: 1`. */
export function fromListText(text: string): unknown {
  const items = itemsOf(text);
  if (items.length > 0 && items.every((item) => /^[^[{:]+:/.test(item)))
    return fromText(`{${text.replace(/:(?! )/g, ': ')}}`);
  return items.length > 1 ? items.map(fromText) : fromText(items[0] ?? '');
}

export function toListText(value: unknown): string {
  if (Array.isArray(value) && value.length > 1) return value.map(toText).join(', ');
  return isTree(value) && Object.keys(value).length > 0 ? toText(value).slice(1, -1) : toText(value);
}

const NUMBER = String.raw`([+\-−]?\d+(?:,\d{3})*(?:\.\d+)?)`;
const RANGE = new RegExp(
  String.raw`^(?:from )?${NUMBER} ?(?:-|–|\.\.|to) ?${NUMBER}(?:,? (?:by|step) ${NUMBER})?$`,
  'i',
);

/** Where the field holds numbers, `3-15` and `3 to 15 by 3` are ranges. Elsewhere `2-8` may be dice. */
export function fromAxisText(text: string, isNumeric: boolean): unknown {
  const [, from, to, step] = (isNumeric && RANGE.exec(text.trim())) || [];
  if (from === undefined || to === undefined) return fromListText(text);
  const numberOf = (typed: string): unknown => fromText(typed.replaceAll(',', ''));
  return { from: numberOf(from), to: numberOf(to), ...(step && { step: numberOf(step) }) };
}

export function toAxisText(value: unknown): string {
  const [from, to, step] = ['from', 'to', 'step'].map((key) => read(value, [key]));
  if (!isTree(value) || typeof from !== 'number' || typeof to !== 'number') return toListText(value);
  return `${from} to ${to}${step === undefined ? '' : ` by ${step}`}`;
}
