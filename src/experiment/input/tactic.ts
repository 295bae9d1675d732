import type { Field, FieldOf, ModeTable, Tree } from '../../engine/fields.js';
import { decimal } from '../../engine/fields.js';
import { LIMITS } from '../../engine/limits.js';
import { findName, fold } from '../../engine/names.js';
import { quote, unknownName } from '../../engine/suggest.js';
import type { Tactic } from '../../engine/tactics/tactic.js';
import { ALL, NONE } from '../../engine/tactics/tactic.js';
import { weightsDoubt } from './doubts.js';
import type { MapNode, Node, Scalar } from './node.js';
import type { Place } from './problems.js';
import type { TextReader } from './rule-text.js';
import { readCondition } from './rule-text.js';
import { modesListed } from './stat-block.js';
import { own, treeAt } from './tree.js';

/** What a tactic needs of `Reader`. */
interface FieldReader extends TextReader {
  readonly options: TextReader['options'] & { readonly rules: Tree };
  read(node: Node, field: Field, path: string): unknown;
}

const IF = /\s+if(?=[\s(]|$)/i;

/** How stat blocks say `none`. */
const NIL = /^(nil|[-–—])$/i;

const WEIGHT = decimal('How often a mode is drawn, against the others');

export const MODE_NOUNS: Readonly<Record<ModeTable, string>> = {
  attacks: 'an attack mode',
  defenses: 'a defense mode',
};

export function readTactic(
  reader: FieldReader,
  node: Node,
  { table, extra = [], letters = {} }: FieldOf<'tactic'>,
  path: string,
): Tactic | undefined {
  const known = [...Object.keys(treeAt(reader.options.rules, table)), ...extra];
  const seen = new Set<string>();

  const modeOf = (typed: string, others: readonly string[] = []): string | undefined =>
    findName(typed, [...known, ...others]) ??
    findName(String(own(letters, typed.toUpperCase()) ?? ''), known);

  const mode = (typed: string, place: Place, others = [NONE]): string | undefined => {
    const id = modeOf(typed, others);
    if (id !== undefined) return id;
    const misplaced = {
      all: '`all` is a whole tactic, and cannot be mixed with others',
      none: '`counter` weighs only modes, so `none` cannot be among them',
      counter: '`counter` is a whole tactic, and cannot be mixed with others',
      best: 'to have its tactics found for it, write `play: best`',
    }[fold(typed)];
    const several = modesListed(typed, modeOf);
    if (several)
      return reader.complain(
        place,
        path,
        `${quote(typed)} is several modes. To pick among them at random, write \`{ ${several.join(': 1, ')}: 1 }\`; to use the first that can be used, \`[${several.join(', ')}]\``,
      );
    const advice = IF.test(typed)
      ? 'a condition goes in a list, as in `[ego-whip if me.points > 10, mind-thrust]`'
      : typeof misplaced === 'string'
        ? misplaced
        : unknownName(typed, MODE_NOUNS[table], [...known, ALL, 'counter', NONE]);
    return reader.complain(place, path, advice);
  };

  const once = (entry: string | undefined, place: Place): string | undefined => {
    if (entry !== undefined && seen.has(entry)) return reader.complain(place, path, `names ${entry} twice`);
    if (entry !== undefined) seen.add(entry);
    return entry;
  };

  /** A mode, or `mode if condition`. A mode's own name may have `if` in it. */
  const line = (node: Scalar): string | undefined => {
    const { text, place } = node;
    const cuts = findName(text, known) ? [] : [...text.matchAll(new RegExp(IF, 'gi'))];
    const cut = cuts.findLast(({ index }) => findName(text.slice(0, index), [...known, NONE])) ?? cuts[0];
    if (cut === undefined) return once(mode(text, place), place);
    const id = mode(text.slice(0, cut.index), place);
    const condition = readCondition(reader, node, cut.index + cut[0].length, path);
    if (id !== undefined && seen.has(id) && id !== NONE)
      return reader.complain(
        place,
        path,
        `has ${id} with no condition already, so this line is never reached`,
      );
    return id && condition && once(`${id} if ${condition}`, place);
  };

  const byWeight = ({ entries }: MapNode): Tactic | undefined => {
    const pairs = entries.map((entry) => [
      once(mode(entry.key, entry.place), entry.place),
      reader.read(entry.value, WEIGHT, path),
    ]);
    if (pairs.flat().includes(undefined)) return undefined;
    const doubt = weightsDoubt(
      entries.map(({ value }) => value),
      'another mode, or to `none`',
    );
    if (doubt) return reader.complain(node.place, path, doubt);
    // In the table's order, since a map has none of its own and a formatter may sort its keys.
    const order = [...known, NONE];
    pairs.sort(([left], [right]) => order.indexOf(String(left)) - order.indexOf(String(right)));
    if (pairs.some(([, weight]) => weight !== 0)) return Object.fromEntries(pairs);
    return reader.complain(
      node.place,
      path,
      'needs a weight above 0; write `none` for a side that does nothing',
    );
  };

  const inOrder = (list: Node, expects: string, read = line): string[] | undefined => {
    if (list.kind !== 'list' || list.items.length === 0) return reader.expected(list, path, expects);
    const modes = list.items.map((item) =>
      item.kind === 'scalar' ? read(item) : reader.expected(item, path, MODE_NOUNS[table]),
    );
    if (modes.length > LIMITS.linesInTactic && modes.some((each) => each?.includes(' if ')))
      return reader.complain(list.place, path, `has more than the limit of ${LIMITS.linesInTactic} lines`);
    return modes.every((id) => id !== undefined) ? modes : undefined;
  };

  if (node.kind === 'scalar')
    return (
      findName(node.text, [NONE, ALL, 'counter']) ??
      (NIL.test(node.text) && !modeOf(node.text) ? NONE : line(node))
    );
  if (node.kind !== 'map')
    return inOrder(node, 'a mode, a list of modes, a map of weights, all, counter, or none');
  const [first] = node.entries;
  if (first === undefined || node.entries.length > 1 || fold(first.key) !== 'counter') return byWeight(node);
  const counter = inOrder(first.value, 'a list of the modes to counter with', ({ text, place }) =>
    once(mode(text, place, []), place),
  );
  return counter && { counter };
}
