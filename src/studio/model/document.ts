// Changes one value in a YAML or JSON text, and leaves every other character as its author typed it.
import type { Pair, ParsedNode, YAMLMap, YAMLSeq } from 'yaml';
import { isAlias, isCollection, isMap, isPair, isScalar, isSeq, parseDocument, stringify } from 'yaml';
import type { Node } from '../../experiment/input/node.js';
import { parseText, tidy } from '../../experiment/input/parse.js';
import { InputError } from '../../experiment/input/problems.js';
import { isTree } from '../../experiment/input/tree.js';
import { toYaml } from '../../reports/formats/house-rule.js';
import type { Path } from './values.js';
import { differingPaths, isSameKey, plainOf, read, startsWith, written } from './values.js';

type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;
type Item = ParsedNode | Pair<ParsedNode, ParsedNode | null>;

export interface Parsed {
  readonly root: Node;
  readonly value: unknown;
}

const TEXTS_KEPT = 40;
const known = new Map<string, Parsed | undefined>();

/** By the command line's own parser. `undefined` for a text that it refuses. */
export function parsed(text: string): Parsed | undefined {
  if (known.has(text)) return known.get(text);
  if (known.size === TEXTS_KEPT) known.clear();
  try {
    const root = parseText(text, '');
    known.set(text, { root, value: plainOf(root) });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    known.set(text, undefined);
  }
  return known.get(text);
}

/** With spaces for what that parser passes over, so that no character moves. */
const blanked = (text: string): string => tidy(text, (line) => ' '.repeat(line.length));

const keyOf = (item: Item): string => (isPair(item) && isScalar(item.key) ? item.key.source : '');
const startOf = (item: Item): number => (isPair(item) ? item.key : item).range[0];
const MERGE = '<<';
const hasLines = (value: unknown): boolean => JSON.stringify(value ?? null).includes('\\n');

/** Every item of a collection, however deep, in the order of the text. What `<<` merges has its map's path. */
function* itemsIn(
  parent: ParsedNode | null,
  path: Path = [],
): Generator<{ parent: Collection; item: Item; path: Path }> {
  if (!isCollection(parent)) return;
  const items: readonly Item[] = parent.items;
  for (const [index, item] of items.entries()) {
    const own = keyOf(item) === MERGE ? path : [...path, isPair(item) ? keyOf(item) : String(index)];
    yield { parent, item, path: own };
    if (keyOf(item) !== MERGE) yield* itemsIn(isPair(item) ? item.value : item, own);
  }
}

class Splicer {
  private readonly plain: string;
  private readonly isJson: boolean;

  constructor(
    private readonly text: string,
    private readonly whole: unknown,
  ) {
    this.plain = blanked(text);
    this.isJson = /^\s*\{\s*"/.test(this.plain);
  }

  set(path: Path, value: unknown): string {
    const { contents } = parseDocument(this.plain, { uniqueKeys: false });
    if (isCollection(contents)) return this.within(contents, path, 0, value);
    return `${this.text.trimEnd()}\n${toYaml(written({}, path, value))}`.trimStart();
  }

  /** With the first alias or `<<` written out that ties another place to one of these. `undefined` if none does. */
  untied(isMeant: (path: Path) => boolean): string | undefined {
    const anchors = new Map<string, Path>();
    const isTied = (node: ParsedNode | null): boolean =>
      isAlias(node) ? isMeant(anchors.get(node.source) ?? []) : isSeq(node) && node.items.some(isTied);
    for (const { parent, item, path } of itemsIn(parseDocument(this.plain, { uniqueKeys: false }).contents)) {
      const node = isPair(item) ? item.value : item;
      if (keyOf(item) === MERGE && (isMeant(path) || isTied(node))) return this.unmerged(parent, item, path);
      if (isAlias(node) && isTied(node)) return this.replace(parent, item, read(this.whole, path));
      if (node?.anchor) anchors.set(node.anchor, path);
    }
    return undefined;
  }

  /** With the keys that `<<` gives in its place. */
  private unmerged(parent: Collection, merge: Item, path: Path): string {
    const items: readonly Item[] = parent.items;
    const given = Object.entries(read(this.whole, path) ?? {}).filter(
      ([key]) => !items.some((item) => isSameKey(keyOf(item), key)),
    );
    if (given.length === 0) return this.remove(parent, merge);
    const from = startOf(merge);
    const entries = given.map(([key, value]) => `${this.inBraces(key)}: ${this.inBraces(value)}`);
    const between = parent.flow ? ', ' : `\n${' '.repeat(from - this.lineStart(from))}`;
    return this.splice(from, this.endOf(merge), entries.join(between));
  }

  private within(parent: Collection, path: Path, depth: number, value: unknown): string {
    const key = path[depth] ?? '';
    const items: readonly Item[] = parent.items;
    const item = isMap(parent)
      ? (items.find((each) => keyOf(each) === key) ?? items.find((each) => isSameKey(keyOf(each), key)))
      : items[Number(key)];
    const child = isPair(item) ? item.value : item;
    const removesItem = value === undefined && depth === path.length - 2;
    if (depth < path.length - 1 && isCollection(child) && this.keeps(child, parent, value, removesItem))
      return this.within(child, path, depth + 1, value);
    // An alias, or a key that `<<` merged in, is written out with the change in it.
    const whole = written(read(this.whole, path.slice(0, depth + 1)), path.slice(depth + 1), value);
    if (whole === undefined) return item === undefined ? this.text : this.remove(parent, item);
    return item === undefined ? this.append(parent, key, whole) : this.replace(parent, item, whole);
  }

  /** Rule text is unreadable between braces, and a list with no items cannot be a block. */
  private keeps(child: Collection, parent: Collection, value: unknown, removesItem: boolean): boolean {
    if (!child.flow) return !removesItem || child.items.length > 1;
    return parent.flow || !hasLines(value) || this.plain.slice(child.range[0], child.range[1]).includes('#');
  }

  private endOf(item: Item): number {
    const node = isPair(item) ? (item.value ?? item.key) : item;
    const last = isCollection(node) && !node.flow ? node.items.at(-1) : undefined;
    if (last) return this.endOf(last);
    const end = this.plain.slice(0, node.range[1]).trimEnd().length;
    // Between braces, YAML takes `1,000` for two items.
    return end + (/^\d(,\d{3})+(?=\s*[,}])/.exec(this.plain.slice(end - 1, end + 20))?.[0].length ?? 1) - 1;
  }

  private lineStart(offset: number): number {
    return this.text.lastIndexOf('\n', offset - 1) + 1;
  }

  private lineEnd(offset: number): number {
    return `${this.text}\n`.indexOf('\n', offset);
  }

  private splice(from: number, to: number, text: string): string {
    return this.text.slice(0, from) + text + this.text.slice(to);
  }

  /** For an item that ends a line. Comments under it are outdented, or they would become part of its rule text. */
  private spliceLines(from: number, to: number, lines: string, column: number): string {
    const [comments = ''] = /^(?:\n *(?:#.*)?(?=\n|$))*/.exec(this.text.slice(to)) ?? [];
    const outdented = comments.replace(/^( *)#/gm, (_, spaces: string) => `${spaces.slice(0, column)}#`);
    return this.splice(
      from,
      to + comments.length,
      lines + (/ \|\S*( +#.*)?\n/.test(lines) ? outdented : comments),
    );
  }

  private inBraces(value: unknown): string {
    if (this.isJson || hasLines(value)) return JSON.stringify(value);
    const options = { collectionStyle: 'flow', lineWidth: 0, aliasDuplicateObjects: false } as const;
    return stringify([value], options).trim().slice(1, -1).trim();
  }

  /** An item of a block, whose lines after the first are indented to `offset`'s column. */
  private asBlock(key: string | undefined, value: unknown, offset: number): string {
    const lines =
      key !== undefined ? toYaml({ [key]: value }) : hasLines(value) ? toYaml(value) : this.inBraces(value);
    const indent = ' '.repeat(offset - this.lineStart(offset));
    return lines.trimEnd().replace(/\n(?=.)/g, `\n${indent}`);
  }

  private replace(parent: Collection, item: Item, value: unknown): string {
    const [from, to] = [startOf(item), this.endOf(item)];
    const key = isPair(item) ? keyOf(item) : undefined;
    const child = isPair(item) ? item.value : item;
    const anchor = child && 'anchor' in child && child.anchor ? `&${child.anchor} ` : '';
    const typedKey = isPair(item) ? `${this.text.slice(from, item.key.range[1])}: ${anchor}` : '';
    if (parent.flow || anchor) return this.splice(from, to, typedKey + this.inBraces(value));
    const [first, ...more] = this.asBlock(key, value, from).split('\n');
    const end = this.lineEnd(to);
    // A comment after the old value stays on the first line, where it cannot become part of rule text.
    const lines = [first + this.text.slice(to, end), ...more].join('\n');
    return this.spliceLines(from, end, lines, from - this.lineStart(from));
  }

  private append(parent: Collection, key: string, value: unknown): string {
    const items: readonly Item[] = parent.items;
    const last = items.findLast((item) => !parent.flow || !isPair(item) || item.value !== null);
    if (parent.flow || last === undefined) {
      const entry = (isMap(parent) ? `${this.inBraces(key)}: ` : '') + this.inBraces(value);
      if (last === undefined) return this.splice(parent.range[0] + 1, parent.range[0] + 1, ` ${entry} `);
      const before = this.text.slice(this.lineStart(startOf(last)), startOf(last));
      const end = this.endOf(last);
      return this.splice(end, end, `,${before.trim() === '' ? `\n${before}` : ' '}${entry}`);
    }
    const [start] = parent.range;
    const indent = ' '.repeat(start - this.lineStart(start));
    const entry = isMap(parent)
      ? this.asBlock(key, value, start)
      : `- ${this.asBlock(undefined, value, start + 2)}`;
    const lastLine = this.lineEnd(this.endOf(last));
    // Comments that are indented further belong to the last item.
    const [own = ''] = new RegExp(`^(?:\\n${indent} +#.*)*`).exec(this.text.slice(lastLine)) ?? [];
    const end = lastLine + own.length;
    return this.spliceLines(end, end, `\n${indent}${entry}`, indent.length);
  }

  private remove(parent: Collection, item: Item): string {
    const items: readonly Item[] = parent.items;
    const index = items.indexOf(item);
    const [from, to] = [startOf(item), this.endOf(item)];
    const [before, after] = [items[index - 1], items.slice(index + 1).find((each) => startOf(each) >= to)];
    if (parent.flow) {
      const comma = /^\s*,[ \t]*/.exec(this.plain.slice(to))?.[0] ?? '';
      if (after || !before) return this.splice(from, to + comma.length, '').replace(/\n[ \t]+\n/, '\n');
      const cut = this.plain.indexOf(',', this.endOf(before));
      return this.splice(cut, to, this.text.slice(cut + 1, from).trim() && this.text.slice(cut + 1, from));
    }
    const lead = isPair(item) ? from : this.plain.lastIndexOf('-', from - 1);
    const line = this.lineStart(lead);
    // The first key of a map in a list shares its line with the dash.
    if (this.plain.slice(line, lead).trim() !== '')
      return after ? this.splice(lead, startOf(after), '') : this.splice(lead, to, '{}');
    return this.splice(line, this.lineEnd(to) + 1, '');
  }
}

/**
 * `undefined` takes the value out, along with any map that this leaves empty and that lies deeper than `kept`.
 * Throws an `InputError` rather than give a text that cannot be read.
 */
export function edited(text: string, path: Path, value: unknown, kept = 0): string {
  const before = parsed(text);
  if (before === undefined) throw new InputError('This file has a mistake to mend first, under File.');
  if (JSON.stringify(read(before.value, path)) === JSON.stringify(value)) return text;
  const parent = read(before.value, path.slice(0, -1));
  const empties = value === undefined && isTree(parent) && Object.keys(parent).length === 1;
  if (empties && path.length > kept + 1) return edited(text, path.slice(0, -1), undefined, kept);
  const wanted = written(before.value, path, value);
  const isRight = (after: string): boolean => {
    const found = parsed(after);
    if (found === undefined || !/[&*]\S|<</.test(text)) return found !== undefined;
    // A value may come back in another form, as `'7'` does.
    return differingPaths(found.value ?? {}, wanted).every(
      (each) => value !== undefined && startsWith(each, path),
    );
  };
  // Aliases stay if they can. Those that would carry the change elsewhere are written out first.
  const isNear = (other: Path): boolean => startsWith(path, other) || startsWith(other, path);
  let source = text;
  for (const isMeant of [undefined, isNear, () => true]) {
    for (let next: string | undefined = source; isMeant && next !== undefined; ) {
      source = next;
      next = new Splicer(source, before.value).untied(isMeant);
    }
    const after = new Splicer(source, before.value).set(path, value);
    if (isRight(after)) return after;
  }
  throw new InputError('The form cannot make that change in this file. Make it under File.');
}
