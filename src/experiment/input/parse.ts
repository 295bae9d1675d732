import type { Alias, Pair, ParsedNode, YAMLError, YAMLMap, Scalar as YAMLScalar, YAMLSeq } from 'yaml';
import { isAlias, isMap, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { LIMITS } from '../../engine/limits.js';
import { fold, synonyms } from '../../engine/names.js';
import { quote } from '../../engine/suggest.js';
import { bandKey } from './bands.js';
import type { Entry, Node, Scalar } from './node.js';
import { MAX_DEPTH, unquoted } from './node.js';
import type { Place } from './problems.js';
import { InputError } from './problems.js';

export const TOO_BIG = 'is larger than the limit of 1 MB';

/** Parses YAML, and so JSON. A flag's value has no lines to point at. */
export function parseText(text: string, source: string, { lines = true } = {}): Node {
  if (text.length > LIMITS.fileBytes) throw new InputError([{ place: { source }, message: TOO_BIG }]);
  const plain = tidy(text);
  const lineCounter = new LineCounter();
  const placeAt = (offset: number): Place => {
    if (!lines) return { source };
    const { line, col } = lineCounter.linePos(offset);
    return { source, line: Math.max(1, line), column: Math.max(1, col) };
  };
  // Repeated keys are found when the fields are read, where `maxRounds` also repeats `max_rounds`.
  const document = parseDocument(plain, { lineCounter, uniqueKeys: false, prettyErrors: false });
  if (document.errors.length > 0) {
    const tab = /^\s*[[{]/.test(plain) ? -1 : plain.search(/^ *\t+[^\s#]/m);
    if (tab >= 0)
      throw new InputError([{ place: placeAt(tab), message: 'YAML is indented with spaces, not tabs' }]);
    const [offset, message] = ruleTextSlip(plain, document.errors[0]?.pos[0] ?? 0) ?? [];
    if (offset !== undefined && message) throw new InputError([{ place: placeAt(offset), message }]);
    // After a syntax error the parser is lost, and says the same of the lines that follow.
    const errors = document.errors.filter(
      (error, index, all) => index < 3 && error.code !== all[index - 1]?.code,
    );
    throw new InputError(errors.map((error) => ({ place: placeAt(error.pos[0]), message: explain(error) })));
  }
  return new Converter(plain, placeAt).convert(document.contents, 0, 0);
}

/**
 * Undoes what copying from a web page does, and drops the comments that editors allow in JSON. No line moves.
 * `inPlaceOf` gives what stands for a line that is dropped.
 */
export function tidy(text: string, inPlaceOf: (line: string) => string = () => ''): string {
  const plain = text
    .replace(/^[ \u00a0]+|:\u00a0/gm, (spaces) => spaces.replaceAll('\u00a0', ' '))
    .replace(/^(?:```|~~~)\w* *$/gm, inPlaceOf);
  return /^\s*(?:\{|\/\/)/.test(plain) ? plain.replace(/^[ \t]*\/\/.*/gm, inPlaceOf) : plain;
}

/** Where rule text has been written as if YAML knew it, given the first place that YAML could not read. */
function ruleTextSlip(text: string, offset: number): [number, string] | undefined {
  if (/^\w\[$/.test(text.slice(offset - 1, offset + 1)))
    return [offset, 'YAML takes this bracket for a list; put the whole formula in quotes'];
  const bare = /^( *)procedure: *(?![ |>["']|\s*- )[^\n]*(?:\n(?:\1 [^\n]*)?)*/m.exec(text);
  return bare && offset >= bare.index && offset < bare.index + bare[0].length
    ? [
        bare.index + (bare[1]?.length ?? 0),
        'write `procedure: |`, and the rule text indented on the lines below',
      ]
    : undefined;
}

function explain(error: YAMLError): string {
  if (error.code === 'MULTIPLE_DOCS') return 'a file holds one document; remove this `---`, or use `cases`';
  if (error.code === 'RESOURCE_EXHAUSTION') return `is nested more than ${MAX_DEPTH} deep`;
  const hint =
    error.code === 'BLOCK_AS_IMPLICIT_KEY' ? ' (check the indent, and put text with a colon in quotes)' : '';
  return `not valid YAML or JSON: ${error.message}${hint}`;
}

/** The same for every spelling of a key. */
function meaningOf({ key }: Entry): string {
  return bandKey(key) ?? fold(synonyms(key)[0] ?? key);
}

function decimalCommas(list: string): string[] | undefined {
  const items = /^\[(.*)\]$/.exec(list)?.[1]?.trim().split(', ') ?? [];
  const isDoubtful =
    items.length > 1 && items.every((item) => /^-?\d+(,\d\d?)?$/.test(item)) && items.join('').includes(',');
  return isDoubtful ? items.map((item) => item.replace(',', '.')) : undefined;
}

/** YAML tags that change nothing, such as `!!int` on a number. */
const PLAIN_TAG = /^tag:yaml\.org,2002:(str|int|float|bool|null|map|seq)$/;

type Parsed = ParsedNode | null;

class Converter {
  private readonly anchors = new Map<string, { node: Node; size: number }>();
  /** Counted with aliases expanded. They share their anchor's node, so they take no memory. */
  private size: number;

  constructor(
    private readonly text: string,
    private readonly placeAt: (offset: number) => Place,
  ) {
    this.size = text.length;
  }

  convert(parsed: Parsed, offset: number, depth: number): Node {
    const start = parsed?.range[0] ?? offset;
    const place = this.placeAt(start);
    if (depth > MAX_DEPTH) this.fail(place, `is nested more than ${MAX_DEPTH} deep`);
    if (parsed === null) return { kind: 'null', place, written: false };
    if (isAlias(parsed)) return this.follow(parsed, place);
    if (parsed.tag && !PLAIN_TAG.test(parsed.tag))
      this.fail(
        place,
        `YAML takes ${quote(parsed.tag.replace('tag:yaml.org,2002:', '!!'))} for a tag, which has no meaning here; take it out, or put the text in quotes`,
      );

    const sizeBefore = this.size;
    let node: Node;
    if (isMap(parsed)) node = { kind: 'map', place, entries: this.entries(parsed, depth) };
    else if (isSeq(parsed))
      node = {
        kind: 'list',
        place,
        items: this.items(parsed, depth),
        withDecimalCommas: decimalCommas(this.text.slice(start, parsed.range[1])),
      };
    else if (parsed.value === null) node = { kind: 'null', place, written: parsed.source !== '' };
    else {
      const typed = typeof parsed.value === 'string' ? parsed.value : parsed.source;
      const text = parsed.type === 'PLAIN' ? unquoted(typed) : typed;
      node = {
        kind: 'scalar',
        place,
        text,
        ...(text !== typed && { quoted: typed }),
        ...this.layoutOf(parsed, text),
      };
    }
    if (parsed.anchor)
      this.anchors.set(parsed.anchor, { node, size: this.size - sizeBefore + parsed.range[1] - start });
    return node;
  }

  private layoutOf({ type, range }: YAMLScalar.Parsed, text: string): Pick<Scalar, 'start' | 'folded'> {
    const typed = this.text.slice(range[0], range[1]);
    const isBlock = type === 'BLOCK_LITERAL';
    if (!isBlock && typed.includes('\n')) return { folded: true };
    const body = isBlock ? typed.indexOf('\n') + 1 : 0;
    const { line, column = 1 } = this.placeAt(range[0] + body);
    const indentOf = (lines: string): number => /^( *)\S/m.exec(lines)?.[1]?.length ?? 0;
    const shift = isBlock ? indentOf(typed.slice(body)) - indentOf(text) : typed.indexOf(text);
    return line === undefined || shift < 0 ? {} : { start: { line, column: column + shift } };
  }

  /** To YAML, `{ cost: max(1, x) }` is `max(1` and then a key `x)`. */
  private refuseSplit(parsed: Parsed): void {
    if (!isScalar(parsed) || parsed.type !== 'PLAIN' || this.text[parsed.range[1]] !== ',') return;
    const { source } = parsed;
    if (/\w\(/.test(source) && source.split('(').length > source.split(')').length)
      this.fail(
        this.placeAt(parsed.range[0]),
        `YAML ends ${quote(source)} at its comma; put the whole formula in quotes`,
      );
  }

  private follow({ source }: Alias, place: Place): Node {
    const anchor = this.anchors.get(source);
    if (anchor === undefined)
      this.fail(place, `no anchor ${quote(`&${source}`)} is complete before this alias`);
    this.size += anchor.size;
    if (this.size > LIMITS.fileBytes) this.fail(place, `with its aliases expanded, the file ${TOO_BIG}`);
    return anchor.node;
  }

  private entries(map: YAMLMap.Parsed, depth: number): Entry[] {
    const own: Entry[] = [];
    const merged: Entry[] = [];
    for (const pair of map.items) {
      const key = this.convert(pair.key, map.range[0], depth + 1);
      if (key.kind === 'null' && key.written)
        this.fail(key.place, 'YAML reads this key as nothing; put it in quotes: "null"');
      if (key.kind !== 'scalar') this.fail(key.place, 'a key must be a name');
      if (map.flow && this.joinDigits(own, pair)) continue;
      if (map.flow) this.refuseSplit(pair.value);
      const value = this.convert(pair.value, pair.key.range[0], depth + 1);
      if (key.text !== '<<') own.push({ key: key.text, place: key.place, value });
      else
        for (const from of value.kind === 'list' ? value.items : [value]) {
          if (from.kind !== 'map') this.fail(key.place, '`<<` merges maps only');
          merged.push(...from.entries);
        }
    }
    if (merged.length === 0) return own;
    const keys = new Set(own.map(meaningOf));
    return [...merged.filter((entry) => !keys.has(meaningOf(entry)) && keys.add(meaningOf(entry))), ...own];
  }

  /** To YAML, `{ duels: 1,000 }` is a 1 and then a key `000`. */
  private joinDigits(entries: Entry[], { key, value }: Pair<ParsedNode, Parsed>): boolean {
    const last = entries.at(-1);
    const group = this.digitGroup(key);
    if (value !== null || group === undefined || last?.value.kind !== 'scalar') return false;
    entries[entries.length - 1] = { ...last, value: { ...last.value, text: `${last.value.text},${group}` } };
    return true;
  }

  /** `[100,200]` is two numbers, but `[1,000, 2,500]` is two as well. */
  private items(list: YAMLSeq.Parsed, depth: number): Node[] {
    const groups = list.items.map((item) => (list.flow ? this.digitGroup(item) : undefined));
    const tight = list.items.every((item, index) => index === 0 || this.text[item.range[0] - 1] === ',');
    const thousands = groups.some((digits) => digits?.startsWith('0'));
    const items: Node[] = [];
    list.items.forEach((item, index) => {
      if (list.flow) this.refuseSplit(item);
      const node = this.convert(item, list.range[0], depth + 1);
      const last = items.at(-1);
      const group = groups[index];
      if (group === undefined || last?.kind !== 'scalar' || (tight && !thousands)) items.push(node);
      else if (thousands) items[items.length - 1] = { ...last, text: `${last.text},${group}` };
      else
        this.fail(
          node.place,
          `is ${quote(`${last.text},${group}`)} one number or two? Drop the comma, or put a space after it`,
        );
    });
    return items;
  }

  /** Three digits that follow a digit and a comma, with no space between. */
  private digitGroup(parsed: ParsedNode): string | undefined {
    if (!isScalar(parsed)) return undefined;
    return /^\d,(\d{3})$/.exec(this.text.slice(Math.max(0, parsed.range[0] - 2), parsed.range[1]))?.[1];
  }

  private fail(place: Place, message: string): never {
    throw new InputError([{ place, message }]);
  }
}
