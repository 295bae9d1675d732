// A house rule's table that is kept in a file, and the sign of a chart.

import { readBand } from '../../engine/bands.js';
import type { Field } from '../../engine/fields.js';
import { choice } from '../../engine/fields.js';
import { findName } from '../../engine/names.js';
import type { Ruleset } from '../../engine/ruleset.js';
import { quote } from '../../engine/suggest.js';
import type { Opened } from '../input/files.js';
import { gathering } from '../input/files.js';
import type { Entry, Node, Scalar } from '../input/node.js';
import { readNumber } from '../input/numbers.js';
import type { Reader } from '../input/reader.js';
import { wordsIn } from '../input/rule-text.js';
import type { Favoured } from '../input/tables/sign.js';
import type { Table, Wanted } from '../input/tables/table.js';
import { own, treeAt } from '../input/tree.js';
import type { Context } from './context.js';
import { ownTableOf } from './declared.js';

const FAVOURS = choice('Whom a higher entry of this chart favours', ['attacker', 'defender']);

const otherThan = (side: Favoured): Favoured => (side === 'attacker' ? 'defender' : 'attacker');

/** A table as it would be typed in place, with the ruleset's own sign. `undefined` if it could not be read. */
export async function tableNode(
  node: Node,
  key: string,
  field: Field,
  reader: Reader,
  context: Context,
  rules = reader.options.rules,
): Promise<Node | undefined> {
  const path = `rules.${key}`;
  const ours = field.kind === 'table' ? field.higherFavours : undefined;
  const entries = node.kind === 'map' ? node.entries : [];
  const file = optionOf(node, 'file');
  const sheet = file && optionOf(node, 'sheet');
  const stated = ours && entries.find((entry) => findName(entry.key, ['higherFavours', 'higherFavors']));
  const rest = entries.filter((entry) => ![file, sheet, stated].includes(entry));
  const favours =
    stated && (reader.read(stated.value, FAVOURS, `${path}.higherFavours`) as Favoured | undefined);
  const withOurSign = (table: Node, theirs = ours): Node => (theirs === ours ? table : negated(table));

  const link = file?.value ?? node;
  const doubtOf = (table: Node): string | undefined =>
    ours && runsAgainst(table, own(rules, key))
      ? `runs against the one that it replaces, in which higher favours the ${ours}`
      : undefined;
  if (link.kind !== 'scalar') {
    // Typed in place, it is by the ruleset's sign, as the studio and `tune` write it.
    const doubt = !stated && doubtOf(node);
    if (ours && doubt)
      context.warnings.add(
        `The new ${key} ${doubt}. If yours has the other sign, say \`higherFavours: ${otherThan(ours)}\`.`,
      );
    return withOurSign(node.kind === 'map' ? { ...node, entries: rest } : node, favours);
  }
  for (const entry of rest)
    reader.complain(
      entry.place,
      path,
      `${quote(entry.key)} cannot stand beside \`file\`; put it in the file, or in a house rule that extends this one`,
    );
  const wanted = { key, field, rules, sheet: sheet?.value as Scalar | undefined };
  const table = await gathering(context.problems, () => tableIn(link, wanted, reader, context));
  if (table === undefined) return undefined;

  const { sign } = table;
  const { source } = table.node.place;
  const doubt = !stated && !sign && doubtOf(table.node);
  if (ours && doubt)
    return reader.complain(
      table.node.place,
      path,
      `it does not state its sign, and ${doubt}. Give it the title “Higher favours the ${otherThan(ours)}” or “Higher favours the ${ours}”, or put \`higherFavours\` beside \`file\``,
    );
  if (ours && !favours && !sign)
    context.notes.add(
      `${source} does not state its sign, so higher is taken to favour the ${ours}. If it has the other, give it the title “Higher favours the ${otherThan(ours)}”, or put \`higherFavours: ${otherThan(ours)}\` beside \`file\`.`,
    );
  if (favours && sign && sign.higherFavours !== favours)
    return reader.complain(
      sign.line.place,
      path,
      `${quote(sign.line.text)} has higher favour the ${sign.higherFavours}, but the house rule says \`higherFavours: ${favours}\`; keep one of them`,
    );
  return withOurSign(table.node, favours ?? sign?.higherFavours);
}

/** What a house rule has under `tables`, with each that is in a file as it would be typed in place. */
export async function ownTablesNode(
  node: Node,
  ruleset: Ruleset,
  reader: Reader,
  context: Context,
): Promise<Node> {
  if (node.kind !== 'map') return node;
  const inherited = treeAt(reader.options.rules, 'tables');
  const entries: Entry[] = [];
  for (const entry of node.entries) {
    const link = optionOf(entry.value, 'file')?.value ?? entry.value;
    const before = own(inherited, findName(entry.key, Object.keys(inherited)) ?? '');
    if (link.kind !== 'scalar') {
      entries.push(
        link.kind === 'list' && link.items.length > 0 ? { ...entry, value: byPosition(link, before) } : entry,
      );
      continue;
    }
    const key = `tables.${entry.key}`;
    const sketch =
      before ??
      (await gathering(context.problems, async () => {
        const file = fileOf(link, key, reader, context);
        const { sketchOfTable } = await import('../input/tables/sketch.js');
        return (
          file &&
          sketchOfTable(
            file,
            entry.key,
            optionOf(entry.value, 'sheet')?.value as Scalar | undefined,
            context.signal,
          )
        );
      }));
    if (sketch === undefined) continue;
    const field = ownTableOf(sketch, entry.key, ruleset, reader.options.rules);
    const value = await tableNode(entry.value, key, field, reader, context, {
      [key]: sketch,
    });
    if (value) entries.push({ ...entry, value });
  }
  return { ...node, entries };
}

/** A list is a table of bands from 1, which takes the place of all that is `inherited`. */
function byPosition({ items, place }: Node & { readonly kind: 'list' }, inherited: unknown): Node {
  const given = items.map((value, at) => ({ key: String(at + 1), place: value.place, value }));
  const removed = Object.keys(inherited ?? {})
    .filter((key) => (readBand(key)?.[0] ?? 0) > items.length)
    .map((key): Entry => ({ key, place, value: { kind: 'null', place, written: true } }));
  return { kind: 'map', place, entries: [...given, ...removed] };
}

function optionOf(node: Node, name: string): Entry | undefined {
  const entries = node.kind === 'map' ? node.entries : [];
  return entries.find(({ key, value }) => findName(key, [name]) && value.kind === 'scalar');
}

function fileOf(
  { text, place }: Scalar,
  key: string,
  reader: Reader,
  { files }: Context,
): Opened | undefined {
  return (
    (text.trim() === '' ? undefined : files.open(text.trim(), place)) ??
    reader.complain(
      place,
      `rules.${key}`,
      `expected a map or a file with a table, but there is no file ${quote(text)}`,
    )
  );
}

async function tableIn(
  link: Scalar,
  wanted: Wanted,
  reader: Reader,
  context: Context,
): Promise<Table | undefined> {
  const file = fileOf(link, wanted.key, reader, context);
  if (file === undefined) return undefined;
  const { readTable } = await import('../input/tables/table.js');
  return readTable(file, wanted, context);
}

function negated(node: Node): Node {
  if (node.kind === 'map')
    return { ...node, entries: node.entries.map((entry) => ({ ...entry, value: negated(entry.value) })) };
  if (node.kind !== 'scalar') return node;
  const number = readNumber(node.text);
  if (number !== undefined) return { kind: 'scalar', place: node.place, text: String(0 - number) };
  const mayBeFormula = wordsIn(node.text).length > 0 || /\dd[\d%]/i.test(node.text);
  return mayBeFormula ? { kind: 'scalar', place: node.place, text: `-(${node.text.trim()})` } : node;
}

const FEWEST_TO_TELL = 4;
const OPPOSED = -0.5;

/** Each number of a chart, with the one that it replaces. */
function pairsIn(node: Node, old: unknown): (readonly [number, number])[] {
  if (node.kind === 'map')
    return node.entries.flatMap(({ key, value }) =>
      pairsIn(value, own(old, findName(key, Object.keys(old ?? {})) ?? '')),
    );
  const number = node.kind === 'scalar' ? readNumber(node.text) : undefined;
  return number !== undefined && typeof old === 'number' ? [[old, number]] : [];
}

/** Whether a new chart is more like the old one's negative than like the old one. */
function runsAgainst(chart: Node, old: unknown): boolean {
  const pairs = pairsIn(chart, old);
  const dot = (left: 0 | 1, right: 0 | 1): number =>
    pairs.reduce((sum, pair) => sum + pair[left] * pair[right], 0);
  return pairs.length >= FEWEST_TO_TELL && dot(0, 1) / Math.sqrt(dot(0, 0) * dot(1, 1)) < OPPOSED;
}
