import type { Field, FieldOf, ModeTable, Tree } from '../../engine/fields.js';
import { decimal } from '../../engine/fields.js';
import { findName, fold } from '../../engine/names.js';
import { unknownName } from '../../engine/suggest.js';
import type { Tactic } from '../../engine/tactics/tactic.js';
import type { MapNode, Node } from './node.js';
import type { Place } from './problems.js';
import { treeAt } from './tree.js';

/** What a tactic needs of `Reader`. */
interface FieldReader {
  readonly options: { readonly rules: Tree };
  read(node: Node, field: Field, path: string): unknown;
  complain(place: Place, path: string, message: string): undefined;
  expected(node: Node, path: string, what: string): undefined;
}

const WEIGHT = decimal('How often a mode is drawn, against the others');

export const MODE_NOUNS: Readonly<Record<ModeTable, string>> = {
  attacks: 'an attack mode',
  defenses: 'a defense mode',
};

export function readTactic(
  reader: FieldReader,
  node: Node,
  { table, extra = [] }: FieldOf<'tactic'>,
  path: string,
): Tactic | undefined {
  const known = [...Object.keys(treeAt(reader.options.rules, table)), ...extra];
  const seen = new Set<string>();

  const mode = (typed: string, place: Place): string | undefined => {
    const id = findName(typed, known);
    if (id === undefined) {
      const advice =
        fold(typed) === 'all'
          ? '`all` works only under `vary`'
          : unknownName(typed, MODE_NOUNS[table], [...known, 'counter', 'none']);
      return reader.complain(place, path, advice);
    }
    if (seen.has(id)) return reader.complain(place, path, `names ${id} twice`);
    seen.add(id);
    return id;
  };

  const byWeight = ({ entries }: MapNode): Tactic | undefined => {
    const pairs = entries.map((entry) => [
      mode(entry.key, entry.place),
      reader.read(entry.value, WEIGHT, path),
    ]);
    if (pairs.flat().includes(undefined)) return undefined;
    // In the table's order, since a map has none of its own and a formatter may sort its keys.
    pairs.sort(([left], [right]) => known.indexOf(String(left)) - known.indexOf(String(right)));
    if (pairs.some(([, weight]) => weight !== 0)) return Object.fromEntries(pairs);
    return reader.complain(
      node.place,
      path,
      'needs a weight above 0; write `none` for a side that does nothing',
    );
  };

  const inOrder = (list: Node, expects: string): string[] | undefined => {
    if (list.kind !== 'list' || list.items.length === 0) return reader.expected(list, path, expects);
    const modes = list.items.map((item) =>
      item.kind === 'scalar' ? mode(item.text, item.place) : reader.expected(item, path, MODE_NOUNS[table]),
    );
    return modes.every((id) => id !== undefined) ? modes : undefined;
  };

  if (node.kind === 'scalar') return findName(node.text, ['none', 'counter']) ?? mode(node.text, node.place);
  if (node.kind !== 'map')
    return inOrder(node, 'a mode, a list of modes, a map of weights, counter, or none');
  const [first] = node.entries;
  if (first === undefined || node.entries.length > 1 || fold(first.key) !== 'counter') return byWeight(node);
  const counter = inOrder(first.value, 'a list of the modes to counter with');
  return counter && { counter };
}
