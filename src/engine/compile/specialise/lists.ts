// Questions asked of a list: `any(… for who in everyone)` and its like.
import { isModeTable } from '../../fields.js';
import type { ExpressionOf, Loop } from '../../language/syntax.js';
import { RuleError } from '../../language/syntax.js';
import { LIMITS } from '../../limits.js';
import type { Fold, Node, Range } from '../node.js';
import { BY_DUEL, union } from '../node.js';
import { ANYONE } from './builder.js';
import { bind, combatant } from './combatants.js';
import { lookUp, read, wordAt } from './data.js';
import { comparable } from './fractions.js';
import { equal, operate } from './operators.js';
import type { Data, List, Pass, Plain, Scope, Value } from './pass.js';
import { again } from './pass.js';
import { listed, show } from './replay.js';
import { listOfModes } from './tactics.js';
import { compared } from './unlimited.js';

export function asList(pass: Pass, value: Value, scope: Scope): List {
  const { graph, builder } = pass;
  const { site } = scope;
  if (value.kind === 'list') return value;
  if (value.kind === 'data' && isModeTable(value.name)) {
    const positions = builder.decide(graph.get(graph.cell, 'listed', value.name)) as string | undefined;
    if (positions === undefined)
      throw new RuleError(
        site,
        `only a procedure can go through \`${value.name}\`; define a formula there, and use that`,
      );
    return listOfModes(
      pass,
      positions
        .split(',')
        .filter(Boolean)
        .map((at) => graph.constant(Number(at))),
      value.name,
    );
  }
  if (value.kind === 'data' && value.field.kind === 'table') return wordsIn(pass, value, scope);
  if (value.kind !== 'data' || value.field.kind !== 'list') throw new RuleError(site, 'this is not a list');
  if (value.field.item.kind === 'choice') {
    const members = value.field.item.words.map((word): Plain => ({ kind: 'word', node: wordAt(pass, word) }));
    const holds = ({ low }: Node): Node =>
      builder.flag(graph.apply('includes', [value.node, graph.constant(builder.shared.words[low])], 'flag'));
    return { kind: 'list', members, holds };
  }
  const length = builder.decide(graph.apply('lengthOf', [value.node], { low: 0, high: Infinity })) as number;
  const range = { low: -LIMITS.gameNumber, high: LIMITS.gameNumber };
  const members = Array.from(
    { length },
    (_, at): Plain => ({ kind: 'number', node: builder.number(graph.get(value.node, at), range) }),
  );
  return { kind: 'list', members, holds: () => graph.yes, none: { kind: 'number', node: graph.zero } };
}

/** The entries of a table of words. */
function wordsIn(pass: Pass, table: Data, scope: Scope): List {
  const { graph, builder } = pass;
  const layouts = builder.outcomes(graph.apply('keysOf', [table.node], 'data')) as string[];
  const keys = new Set(layouts.flatMap((layout) => JSON.parse(layout) as string[]));
  const members = [...keys].map((key) => read(pass, lookUp(pass, table, graph.constant(key)), scope));
  const none: Plain = { kind: 'word', node: wordAt(pass, undefined) };
  return { kind: 'list', members, holds: (word) => graph.not(graph.equal(word, none.node)), none };
}

/** Lists whose lengths differ by less than this share their code. */
const STRIDE = 5;

export function upTo({ graph, builder }: Pass, last: Node, { site }: Scope): List {
  if (last.stage === BY_DUEL)
    throw new RuleError(
      site,
      '`upTo` takes a number that no duel changes or rolls, such as a level that is given without dice',
    );
  const strides = builder.outcomes(graph.divide(graph.plus(last, STRIDE - 1), graph.constant(STRIDE)));
  builder.spend(site, STRIDE * Math.max(0, ...(strides as number[])));
  const members = Array.from(
    { length: STRIDE * Math.max(0, ...(strides as number[])) },
    (_, at): Plain => ({ kind: 'number', node: graph.constant(at + 1) }),
  );
  return { kind: 'list', members, holds: (member) => graph.not(graph.above(member, last)), rollsEach: true };
}

export function isIn(pass: Pass, item: Plain, value: Value, scope: Scope): Node {
  const { graph, builder } = pass;
  const { members, holds } = asList(pass, value, scope);
  if (!('from' in members))
    return members.reduce(
      (found, member) => graph.or(found, graph.and(holds(member.node), equal(pass, item, member, scope))),
      graph.no,
    );
  const outside = graph.or(graph.above(members.from, item.node), graph.above(item.node, members.to));
  return graph.and(graph.not(builder.flag(outside)), holds(item.node));
}

/** What one member gives, and whether it counts. */
interface Found {
  readonly value: Node;
  readonly when: Node;
}

type Kind = Exclude<Fold, 'least' | 'nth'>;

export function over(pass: Pass, expression: ExpressionOf<'over'>, outer: Scope): Plain {
  const { graph } = pass;
  const { name, value, loops, where, by } = expression;
  const counts = (scope: Scope): Node => (where ? pass.plain(where, scope).node : graph.yes);
  const valueIn = (scope: Scope): Plain => pass.plain(value, scope);
  if (by === undefined) return folded(pass, name, loops, counts, valueIn, outer);
  // The best is the first that no other beats. Comparing them in pairs serves for fractions too.
  const isUnbeaten = (own: Scope): Node => {
    const isBetter = (other: Scope): Plain => {
      const [theirs, ours] = comparable(pass, pass.unrounded(by, other), pass.unrounded(by, own), own);
      return compared(pass, '>', theirs, ours, operate(pass, '>', theirs.node, ours.node, own));
    };
    return graph.and(counts(own), graph.not(folded(pass, 'any', loops, counts, isBetter, outer).node));
  };
  return folded(pass, 'first', loops, isUnbeaten, valueIn, outer);
}

/** With no member that counts, each gives 0, no, none or nothing. */
function folded(
  pass: Pass,
  name: string,
  loops: readonly Loop[],
  counts: (scope: Scope) => Node,
  valueIn: (scope: Scope) => Plain,
  outer: Scope,
): Plain {
  const { graph, builder } = pass;
  const kind = (name === 'all' ? 'any' : name) as Kind;
  let like: Plain = {
    kind: kind === 'any' ? 'flag' : kind === 'list' ? 'text' : kind === 'first' ? 'none' : 'number',
    node: graph.zero,
  };
  const nothing = (): Node =>
    like.kind === 'flag' ? graph.no : like.kind === 'text' ? graph.constant('') : graph.zero;

  const from = (depth: number, scope: Scope, holds: Node): Found => {
    const loop = loops[depth];
    if (loop === undefined) {
      const when = holds === graph.no ? holds : graph.and(holds, counts(scope));
      // `first` is as its value is, which must be known even of an empty list.
      if (when === graph.no && kind !== 'first') return { value: nothing(), when };
      const found = valueIn(scope);
      if (kind === 'first') like = found;
      return {
        value: kind === 'list' ? show(pass, found) : name === 'all' ? graph.not(found.node) : found.node,
        when,
      };
    }
    const given = asList(pass, pass.evaluate(loop.list, scope), scope);
    const list = (kind !== 'first' && kind !== 'list' && given.unordered) || given;
    const within = 'from' in list.members ? { ...scope, onlyLooks: true } : scope;
    const inner = (member: Plain): Found =>
      from(
        depth + 1,
        bind(
          pass,
          list.rollsEach ? again(within, `number ${member.node.low}`) : within,
          [loop.name],
          [member],
        ),
        list.holds(member.node),
      );
    const { members } = list;
    if (!('from' in members)) {
      if (members.length === 0 && kind === 'first')
        from(depth + 1, bind(pass, scope, [loop.name], [list.none ?? combatant(graph.zero)]), graph.no);
      const found = members
        .map(inner)
        .reduce((left, right) => combine(pass, kind, left, right), { value: nothing(), when: graph.no });
      return { ...found, when: graph.and(holds, found.when) };
    }
    const variable = builder.fresh();
    const { value: each, when } = inner(combatant(members.at(graph.read(variable, ANYONE))));
    if (when === graph.no || (kind === 'any' && each === graph.no))
      return { value: nothing(), when: graph.no };
    const fold = (how: Kind, of: Node, none: Node, range?: Range): Node =>
      graph.make('fold', { kind: how, variable }, [members.from, members.to, when, of, none], of.type, range);
    const times = kind === 'total' ? 2 * LIMITS.combatants : 1;
    const range =
      each.type === 'number'
        ? { ...union(each, graph.zero), ...(times > 1 && { values: undefined }) }
        : undefined;
    const all = fold(
      kind,
      each,
      nothing(),
      range && { ...range, low: times * range.low, high: times * range.high },
    );
    const isEmptyAlike = kind === 'any' || kind === 'total' || kind === 'list' || depth === 0;
    return { value: all, when: isEmptyAlike ? holds : graph.and(holds, fold('any', graph.yes, graph.no)) };
  };

  const found = from(
    0,
    { ...outer, shown: undefined, line: outer.line && { ...outer.line, notes: [] } },
    graph.yes,
  );
  const node = graph.select(found.when, found.value, nothing());
  return { ...like, node: name === 'all' ? graph.not(node) : node };
}

function combine(pass: Pass, kind: Kind, left: Found, right: Found): Found {
  const { graph } = pass;
  if (left.when === graph.no || right.when === graph.no) return left.when === graph.no ? right : left;
  const counted = (nothing: Node): [Node, Node] => [
    graph.select(left.when, left.value, nothing),
    graph.select(right.when, right.value, nothing),
  ];
  if (kind === 'any') return { value: graph.or(...counted(graph.no)), when: graph.yes };
  if (kind === 'total') return { value: graph.plus(...counted(graph.zero)), when: graph.yes };
  if (kind === 'list') return { value: listed(pass, counted(graph.constant(''))), when: graph.yes };
  const both =
    kind === 'first'
      ? left.value
      : graph.select(right.when, graph.extreme(kind, left.value, right.value), left.value);
  return { value: graph.select(left.when, both, right.value), when: graph.or(left.when, right.when) };
}
