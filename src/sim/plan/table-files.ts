// A house rule's table that is kept in a CSV file.
import type { Field, Tree } from '../../engine/fields.js';
import { choice, text } from '../../engine/fields.js';
import { findName, fold } from '../../engine/names.js';
import { readCsv } from '../input/csv.js';
import { sheetOf } from '../input/csv-table.js';
import { textOf } from '../input/decode.js';
import { gathering } from '../input/files.js';
import type { Node } from '../input/node.js';
import { readNumber } from '../input/numbers.js';
import type { Reader } from '../input/reader.js';
import { quote } from '../input/suggest.js';
import { leavesOf, own, valueAt } from '../input/tree.js';
import type { Context } from './context.js';

const FAVOURS = choice('Whom a higher entry of this chart favours', ['attacker', 'defender']);
const FILE = text('The path of a CSV file');

/** A table as it would be typed in place, with the ruleset's own sign. `undefined` if it could not be read. */
export async function tableNode(
  node: Node,
  key: string,
  field: Field,
  reader: Reader,
  { files }: Context,
): Promise<Node | undefined> {
  const path = `rules.${key}`;
  const ours = field.kind === 'table' ? field.higherFavours : undefined;
  const entries = node.kind === 'map' ? node.entries : [];
  const named = entries.find((entry) => fold(entry.key) === 'file' && entry.value.kind === 'scalar');
  const stated = ours && entries.find((entry) => findName(entry.key, ['higherFavours', 'higherFavors']));
  const rest = entries.filter((entry) => entry !== named && entry !== stated);
  let favours = stated && reader.read(stated.value, FAVOURS, `${path}.higherFavours`);
  let table: Node | undefined = node.kind === 'map' ? { ...node, entries: rest } : node;

  const link = named?.value ?? node;
  if (link.kind === 'scalar') {
    for (const entry of rest)
      reader.complain(
        entry.place,
        path,
        `${quote(entry.key)} cannot stand beside \`file\`; put it in the file, or in a house rule that extends this one`,
      );
    const { rules, problems } = reader.options;
    const sheet = await gathering(problems, async () => {
      const opened = files.open(String(reader.read(link, FILE, path)), link.place);
      if (opened === undefined)
        return reader.complain(
          link.place,
          path,
          `expected a map or a CSV file, but there is no file ${quote(link.text)}`,
        );
      return sheetOf(
        readCsv(textOf(opened.bytes, opened.source), opened.source),
        opened.source,
        field,
        own(rules, key),
        rules,
      );
    });
    table = sheet?.node;
    const [, end, side] = /(higher|lower) favou?rs the (attacker|defender)/i.exec(sheet?.title ?? '') ?? [];
    if (ours && side)
      favours ??=
        (end?.toLowerCase() === 'higher') === (side.toLowerCase() === 'attacker') ? 'attacker' : 'defender';
  }
  return table && favours && favours !== ours ? negated(table) : table;
}

function negated(node: Node): Node {
  if (node.kind === 'map')
    return { ...node, entries: node.entries.map((entry) => ({ ...entry, value: negated(entry.value) })) };
  const number = node.kind === 'scalar' ? readNumber(node.text) : undefined;
  return number === undefined ? node : { kind: 'scalar', place: node.place, text: String(0 - number) };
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
  const other = field.higherFavours === 'attacker' ? 'defender' : 'attacker';
  return `The new ${key} runs against the one that it replaces, in which higher favours the ${field.higherFavours}. If yours has the other sign, say \`higherFavours: ${other}\`.`;
}
