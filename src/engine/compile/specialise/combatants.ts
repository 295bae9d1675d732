// Combatants, their tactics, and the state that the engine keeps of them.
import type { ModeTable } from '../../fields.js';
import { PER_FOOT } from '../../groups/ground.js';
import { LIMITS } from '../../limits.js';
import { FARTHEST } from '../natives.js';
import type { Node } from '../node.js';
import { rangeOf } from '../node.js';
import { variablesOf } from '../prune.js';
import { ANYONE } from './builder.js';
import type { List, Pass, Plain, Scope, Turn } from './pass.js';
import type { Kept } from './variables.js';

export const combatant = (node: Node): Plain => ({ kind: 'combatant', node });

/** Something of `CombatantData`. */
export function dataOf({ graph }: Pick<Pass, 'graph'>, who: Node, ...keys: (string | number)[]): Node {
  return graph.get(graph.at(graph.get(graph.cell, 'everyone'), who, true), ...keys);
}

export const flagOf = (pass: Pass, who: Node, key: 'surprises' | 'unlimited' | 'waits' | 'passes'): Node =>
  pass.builder.flag(pass.graph.apply('flag', [dataOf(pass, who, key)], 'flag'));

export const idOf = ({ graph }: Pass, table: ModeTable, mode: Node): Node =>
  graph.at(graph.get(graph.cell, 'modes', table), mode, true);

/** The name of the table that has a mode's row. */
export function tableOf({ graph, builder }: Pass, { table, node }: Plain & { readonly kind: 'mode' }): Node {
  return table === 'attacks' && builder.hasPowers
    ? graph.at(graph.get(graph.cell, 'tables'), node, true)
    : graph.constant(table);
}

/** `ofTwo` gives it from A's position and B's, where they are alone. */
function numberOf(
  pass: Pass,
  who: Node,
  keys: (string | number)[],
  high: number,
  ofTwo: readonly [number, number],
): Node {
  const { graph, builder } = pass;
  if (builder.inGroups)
    return builder.number(dataOf(pass, who, ...keys), {
      low: keys.length > 1 ? Math.min(1, who.low) : 0,
      high,
    });
  if (who.op === 'constant') return graph.constant(ofTwo[who.low - 1] ?? 0);
  const [a, b] = ofTwo.map((value) => graph.constant(value)) as [Node, Node];
  return graph.select(graph.is(who, 0), graph.zero, graph.select(graph.is(who, 1), a, b));
}

export const sideOf = (pass: Pass, who: Node): Node => numberOf(pass, who, ['side'], 1, [0, 1]);
export const seatOf = (pass: Pass, who: Node): Node =>
  numberOf(pass, who, ['seat'], ANYONE.high, [0, LIMITS.combatants]);
export const placeOf = (pass: Pass, who: Node): Node =>
  numberOf(pass, who, ['place'], LIMITS.combatants, [0, 0]);

/** The first and last position of a combatant's side, or of the other. */
export function spanOf(pass: Pass, who: Node, side: 'allies' | 'foes'): readonly [Node, Node] {
  const end = (which: number): Node =>
    numberOf(pass, who, [side, which], ANYONE.high, side === 'allies' ? [1, 2] : [2, 1]);
  return [end(0), end(1)];
}

export function lastOf({ graph, builder }: Pick<Pass, 'graph' | 'builder'>): Node {
  return builder.inGroups ? builder.number(graph.get(graph.cell, 'size'), ANYONE) : graph.constant(2);
}

export const isSomeone = ({ graph }: Pass, who: Node): Node => graph.not(graph.is(who, 0));

/** State as it stands now, or while first values are being worked out, as it begins. */
export function current(pass: Pass, kept: Kept, { starting, seen }: Scope, who?: Node): Node {
  const { variables } = pass;
  if (starting !== undefined) return variables.first(kept, who);
  if (typeof seen === 'object') seen.set(kept.key, kept);
  return variables.get(seen === 'copy' ? copyOf(pass, kept) : kept, who);
}

/** Where state is copied for conditions to read. */
export function copyOf({ variables }: Pass, kept: Kept): Kept {
  return { ...kept, key: `seen ${kept.key}`, start: (who) => variables.first(kept, who) };
}

export function lastMode({ graph }: Pass, name: 'attack' | 'defense'): Kept {
  return { key: `last ${name}`, each: true, start: () => graph.zero };
}

/** One against one a defeat ends the duel, so only `at once` and `finish` need ask who stands. `finish` has a variable of its own. */
export function standing({ graph }: Pass, inFinish: boolean): Kept {
  return { key: inFinish ? 'stands at the end' : 'stands', each: true, start: () => graph.yes };
}

export function stands(pass: Pass, who: Node, scope: Scope): Node {
  const { inGroups } = pass.builder;
  const inFinish = pass.phase === 'finish';
  if (!inGroups && !inFinish && !scope.atOnce) return isSomeone(pass, who);
  return pass.graph.and(
    isSomeone(pass, who),
    current(pass, standing(pass, inFinish && !inGroups), scope, who),
  );
}

export function coordinate(pass: Pass, axis: 'x' | 'y'): Kept {
  const range = { low: -PER_FOOT * FARTHEST, high: PER_FOOT * FARTHEST };
  return {
    key: axis,
    each: true,
    range,
    start: (who) => pass.builder.number(dataOf(pass, who, axis), range),
  };
}

/** On a line, this takes the place of the coordinates. */
export function feetApart(pass: Pass): Kept {
  const { graph, variables } = pass;
  const first = (axis: 'x' | 'y', who: number): Node =>
    variables.first(coordinate(pass, axis), graph.constant(who));
  const start = (): Node =>
    graph.apply(
      'distance',
      [1, 2].flatMap((who) => [first('x', who), first('y', who)]),
      { low: 0, high: 3 * FARTHEST },
    );
  return { key: 'feet apart', each: false, amount: true, start };
}

export function between(
  pass: Pass,
  measure: 'distance' | 'squareDistance',
  pair: readonly [Node, Node],
  scope: Scope,
): Node {
  const { graph } = pass;
  if (pass.ground.kind === 'line')
    return graph.select(graph.is(graph.plus(...pair), 3), current(pass, feetApart(pass), scope), graph.zero);
  const spots = pair.flatMap((who) =>
    (['x', 'y'] as const).map((axis) => current(pass, coordinate(pass, axis), scope, who)),
  );
  return graph.apply(measure, spots, {
    low: 0,
    high: measure === 'distance' ? 3 * FARTHEST : Infinity,
    fraction: true,
  });
}

/** Whether two are within reach after a move of so many feet. */
export function isNear(pass: Pass, away: Node, reach: Node, feet: Node): Node {
  const { graph, builder } = pass;
  const isWhole = !away.fraction && !reach.fraction && !feet.fraction;
  return builder.flag(
    isWhole
      ? graph.not(graph.above(away, graph.plus(reach, feet)))
      : graph.apply('near', [away, reach, feet], 'flag'),
  );
}

/** One against one, whether A goes first. In groups, who has each turn. */
export function turnOrder({ graph, builder }: Pass): Kept {
  if (!builder.inGroups) return { key: 'A first', each: false, start: () => graph.yes };
  const start = (position: Node): Node =>
    builder.number(graph.at(graph.constant([...Array(ANYONE.high + 1).keys()]), position), ANYONE);
  return { key: 'order', each: true, range: ANYONE, start };
}

/** Once the duel is over, the beaten are listed too. */
export function listOf(
  pass: Pass,
  which: 'everyone' | 'order' | 'allies' | 'foes',
  scope: Scope,
  of = pass.graph.one,
): List {
  const { graph, builder } = pass;
  const holds = (who: Node): Node =>
    pass.phase === 'finish' ? isSomeone(pass, who) : stands(pass, who, scope);
  const isOrder = which === 'order';
  const [from, to] = which === 'everyone' || isOrder ? [graph.one, lastOf(pass)] : spanOf(pass, of, which);
  if (builder.inGroups) {
    const at = (position: Node): Node =>
      isOrder ? current(pass, turnOrder(pass), scope, position) : position;
    return { kind: 'list', members: { from: graph.extreme('max', from, graph.one), to, at }, holds, isOrder };
  }
  const aFirst = isOrder ? current(pass, turnOrder(pass), scope) : graph.yes;
  const members = from === to ? [from] : [graph.select(aFirst, from, to), graph.select(aFirst, to, from)];
  return { kind: 'list', members: members.map(combatant), holds, isOrder };
}

/** The first foe that stands, or else the first of all. */
export function firstFoe(pass: Pass, who: Node, scope: Scope): Node {
  const { graph, builder } = pass;
  const [from, to] = spanOf(pass, who, 'foes');
  if (!builder.inGroups) return from;
  const variable = builder.fresh();
  const foe = graph.read(variable, ANYONE);
  const args = [from, to, stands(pass, foe, scope), foe, from];
  return graph.make('fold', { kind: 'first', variable }, args, 'number', {
    low: from.low,
    high: ANYONE.high,
  });
}

/** A scope with more names. A new attacker starts a turn of its own, and a new target has raised nothing. */
export function bind(
  pass: Pass,
  outer: Scope,
  names: readonly string[],
  values: readonly Plain[],
  keep = (node: Node) => node,
): Scope {
  const { zero } = pass.graph;
  const given = new Map(names.map((name, index) => [name, values[index]!]));
  const turn: Turn = { ...outer.turn };
  const attacker = given.get('attacker')?.node;
  if (attacker !== undefined) {
    const target = given.has('target') ? undefined : keep(firstFoe(pass, attacker, outer));
    Object.assign(turn, { attacker, target, attack: zero, defense: zero });
  }
  if (turn.attacker !== undefined && given.has('target')) turn.defense = zero;
  const locals = new Map(outer.locals);
  let isOwnTurn = false;
  for (const [name, value] of given) {
    const ofTurn = turn.attacker !== undefined && ['attacker', 'target', 'attack', 'defense'].includes(name);
    if (ofTurn) turn[name as 'attack'] = value.node;
    else locals.set(name, value);
    isOwnTurn ||= ofTurn;
  }
  return { ...outer, locals, turn: isOwnTurn ? turn : outer.turn };
}

/** The turn where a condition holds: after `if attack != none`, the attack is one of the others. */
export function narrowed({ graph }: Pass, turn: Turn, condition: Node): Turn {
  const inner = { ...turn };
  for (const name of ['attack', 'defense'] as const) {
    const mode = turn[name];
    if (mode?.op !== 'variable' || !variablesOf(condition).includes(mode.detail)) continue;
    const values = mode.values!.filter(
      (value) => graph.replace(condition, mode, graph.constant(value)) !== graph.no,
    );
    if (values.length > 0)
      inner[name] =
        values.length === 1
          ? graph.constant(values[0])
          : graph.read(mode.detail, { ...rangeOf(values), type: 'number' });
  }
  return inner;
}
