import type { Field, FieldOf, ModeTable, Tree } from '../../engine/fields.js';
import { decimal } from '../../engine/fields.js';
import { LIMITS } from '../../engine/limits.js';
import { findName, fold } from '../../engine/names.js';
import { quote, unknownName } from '../../engine/suggest.js';
import { optionsOf, renamedTo } from '../../engine/tactics/options.js';
import type { Tactic, TypedLine, TypedMap } from '../../engine/tactics/tactic.js';
import { ALL, COUNTER, mayPass, NONE } from '../../engine/tactics/tactic.js';
import { weightsDoubt } from './doubts.js';
import type { Entry, MapNode, Node, Scalar } from './node.js';
import type { Place } from './problems.js';
import type { TextReader } from './rule-text.js';
import { readCondition } from './rule-text.js';
import { modesListed } from './stat-block.js';
import { own } from './tree.js';

/** What a tactic needs of `Reader`. */
interface FieldReader extends TextReader {
  readonly options: TextReader['options'] & { readonly rules: Tree };
  read(node: Node, field: Field, path: string): unknown;
}

const IF = /\s+if(?=[\s(]|$)/i;

/** How stat blocks say `none`. */
const NIL = /^(nil|[-–—])$/i;

/** What a line may have in the place of a mode. */
const WORDS = [NONE, ALL, COUNTER];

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
  const known = optionsOf({ table, extra }, reader.options.rules);
  /** The lines so far that are text. */
  const earlier = new Set<string>();

  const modeOf = (typed: string, others: readonly string[] = []): string | undefined =>
    findName(typed, [...known, ...others]) ??
    renamedTo(reader.options.rules, typed, known) ??
    findName(String(own(letters, typed.toUpperCase()) ?? ''), known);

  const mode = (typed: string, place: Place, others = [NONE]): string | undefined => {
    const id = modeOf(typed, others);
    if (id !== undefined) return id;
    const misplaced = {
      all: '`all` is a line by itself, and cannot be among other modes',
      none: '`counter` weighs only modes, so `none` cannot be among them',
      counter: '`counter` is a line by itself, and cannot be among other modes',
      best: 'to have its tactics found for it, write `play: best`',
    }[fold(typed)];
    const listed = modesListed(typed, modeOf);
    if (listed)
      return reader.complain(
        place,
        path,
        `${quote(typed)} is several modes. To pick among them at random, write \`{ ${listed.join(': 1, ')}: 1 }\`; to use the first that can be used, \`[${listed.join(', ')}]\``,
      );
    const advice = IF.test(typed)
      ? 'a condition goes in a list, as in `[ego-whip if me.points > 10, mind-thrust]`, or holds for all of these modes, as in `{ ego-whip: 3, mind-thrust: 1, if: me.points > 10 }`'
      : typeof misplaced === 'string'
        ? misplaced
        : unknownName(typed, MODE_NOUNS[table], [...known, ALL, COUNTER, NONE]);
    return reader.complain(place, path, advice);
  };

  const once = (entry: string | undefined, place: Place, seen: Set<string>): string | undefined => {
    if (entry !== undefined && seen.has(entry)) return reader.complain(place, path, `names ${entry} twice`);
    if (entry !== undefined) seen.add(entry);
    return entry;
  };

  /** A mode, or `mode if condition`. A mode's own name may have `if` in it. */
  const oneMode = (node: Scalar): string | undefined => {
    const { text, place } = node;
    const cuts = modeOf(text) ? [] : [...text.matchAll(new RegExp(IF, 'gi'))];
    const cut = cuts.findLast(({ index }) => modeOf(text.slice(0, index), WORDS)) ?? cuts[0];
    if (cut === undefined) return once(mode(text, place, WORDS), place, earlier);
    const id = mode(text.slice(0, cut.index), place, WORDS);
    const condition = readCondition(reader, node, cut.index + cut[0].length, path);
    if (id !== undefined && earlier.has(id) && id !== NONE)
      return reader.complain(
        place,
        path,
        `has ${id} with no condition already, so this line is never reached`,
      );
    return id && condition && once(`${id} if ${condition}`, place, earlier);
  };

  const byWeight = (entries: readonly Entry[], place: Place): TypedMap | undefined => {
    const seen = new Set<string>();
    const pairs = entries.map((entry) => [
      once(mode(entry.key, entry.place), entry.place, seen),
      reader.read(entry.value, WEIGHT, path),
    ]);
    if (pairs.flat().includes(undefined)) return undefined;
    const doubt = weightsDoubt(
      entries.map(({ value }) => value),
      'another mode, or to `none`',
    );
    if (doubt) return reader.complain(place, path, doubt);
    // In the table's order, since a map has none of its own and a formatter may sort its keys.
    const order = [...known, NONE];
    pairs.sort(([left], [right]) => order.indexOf(String(left)) - order.indexOf(String(right)));
    if (pairs.some(([, weight]) => weight !== 0)) return Object.fromEntries(pairs);
    return reader.complain(place, path, 'needs a weight above 0; write `none` for a side that does nothing');
  };

  const byMerit = (list: Node): TypedMap | undefined => {
    if (list.kind !== 'list' || list.items.length === 0)
      return reader.expected(list, path, 'a list of the modes to counter with');
    const seen = new Set<string>();
    const counter = list.items.map((item) =>
      item.kind === 'scalar'
        ? once(mode(item.text, item.place, []), item.place, seen)
        : reader.expected(item, path, MODE_NOUNS[table]),
    );
    return counter.every((id) => id !== undefined) ? { counter } : undefined;
  };

  /** Weights or `counter`, with any condition under `if`. That is a weight where the rules have a mode called `if`. */
  const several = ({ entries: all, place }: MapNode): TypedMap | undefined => {
    const when = known.includes('if') ? undefined : all.find(({ key }) => fold(key) === 'if');
    const entries = all.filter((each) => each !== when);
    const [first] = entries;
    const isCounter = first !== undefined && entries.length === 1 && fold(first.key) === COUNTER;
    const picks = isCounter ? byMerit(first.value) : byWeight(entries, place);
    if (when === undefined) return picks;
    if (when.value.kind !== 'scalar') return reader.expected(when.value, path, 'a condition after `if`');
    const condition = readCondition(reader, when.value, 0, path);
    return picks && condition !== undefined ? { ...picks, if: condition } : undefined;
  };

  const line = (item: Node): TypedLine | undefined =>
    item.kind === 'scalar'
      ? oneMode(item)
      : item.kind === 'map'
        ? several(item)
        : reader.expected(item, path, `${MODE_NOUNS[table]}, or a map of weights`);

  if (node.kind === 'scalar' && NIL.test(node.text) && !modeOf(node.text)) return NONE;
  if (node.kind === 'scalar' || node.kind === 'map') return line(node);
  if (node.kind !== 'list' || node.items.length === 0)
    return reader.expected(node, path, 'a mode, a list of modes, a map of weights, all, counter, or none');
  const lines = node.items.map(line);
  if (!lines.every((each) => each !== undefined)) return undefined;
  const isOfModesAlone = lines.every((each) => typeof each === 'string') && !mayPass(lines);
  return lines.length > LIMITS.linesInTactic && !isOfModesAlone
    ? reader.complain(node.place, path, `has more than the limit of ${LIMITS.linesInTactic} lines`)
    : lines;
}
