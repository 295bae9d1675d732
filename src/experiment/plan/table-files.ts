// A house rule's table that is kept in a file, and the sign of a chart.

import type { Field, Tree } from '../../engine/fields.js';
import { choice } from '../../engine/fields.js';
import { findName } from '../../engine/names.js';
import { quote } from '../../engine/suggest.js';
import type { Opened } from '../input/files.js';
import { gathering } from '../input/files.js';
import type { Entry, Node, Scalar } from '../input/node.js';
import { readNumber } from '../input/numbers.js';
import type { Reader } from '../input/reader.js';
import { wordsIn } from '../input/rule-text.js';
import type { Favoured } from '../input/tables/sign.js';
import type { Table, Wanted } from '../input/tables/table.js';
import { leavesOf, own, treeAt, valueAt } from '../input/tree.js';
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
  if (link.kind !== 'scalar')
    return withOurSign(node.kind === 'map' ? { ...node, entries: rest } : node, favours);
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
  if (ours && !favours && !sign)
    context.notes.add(
      `${source} does not state its sign, so higher is taken to favour the ${ours}. If it has the other, give it the title “Higher favours the ${otherThan(ours)}”, or put \`higherFavours: ${otherThan(ours)}\` beside \`file\`.`,
    );
  if (favours && sign && sign.higherFavours !== favours)
    context.warnings.add(
      `${source} says ${quote(sign.line.text)}, but is read by \`higherFavours: ${favours}\`. Correct one of them.`,
    );
  return withOurSign(table.node, favours ?? sign?.higherFavours);
}

/** What a house rule has under `tables`, with each that is in a file as it would be typed in place. */
export async function ownTablesNode(node: Node, reader: Reader, context: Context): Promise<Node> {
  if (node.kind !== 'map') return node;
  const inherited = treeAt(reader.options.rules, 'tables');
  const entries: Entry[] = [];
  for (const entry of node.entries) {
    const link = optionOf(entry.value, 'file')?.value ?? entry.value;
    if (link.kind !== 'scalar') {
      entries.push(entry);
      continue;
    }
    const key = `tables.${entry.key}`;
    const sketch =
      own(inherited, findName(entry.key, Object.keys(inherited)) ?? '') ??
      (await gathering(context.problems, async () => {
        const file = fileOf(link, key, reader, context);
        const { sketchOfTable } = await import('../input/tables/sketch.js');
        return (
          file && sketchOfTable(file, entry.key, optionOf(entry.value, 'sheet')?.value as Scalar | undefined)
        );
      }));
    if (sketch === undefined) continue;
    const field = ownTableOf(sketch, entry.key);
    const value = await tableNode(entry.value, key, field, reader, context, {
      [key]: sketch,
    });
    if (value) entries.push({ ...entry, value });
  }
  return { ...node, entries };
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

/** A warning, if a new chart is more like the old one's negative than like the old one. */
export function signWarning(key: string, field: Field, old: unknown, patch: Tree): string | undefined {
  if (field.kind !== 'table' || field.higherFavours === undefined) return undefined;
  const pairs = [...leavesOf(field, own(patch, key))]
    .map(([path, value]) => [valueAt(old, path.split('.')), value])
    .filter((pair): pair is [number, number] => pair.every((each) => typeof each === 'number'));
  const dot = (left: 0 | 1, right: 0 | 1): number =>
    pairs.reduce((sum, pair) => sum + pair[left] * pair[right], 0);
  if (pairs.length < FEWEST_TO_TELL || !(dot(0, 1) / Math.sqrt(dot(0, 0) * dot(1, 1)) < OPPOSED))
    return undefined;
  return `The new ${key} runs against the one that it replaces, in which higher favours the ${field.higherFavours}. If yours has the other sign, say \`higherFavours: ${otherThan(field.higherFavours)}\`.`;
}
