// Gives each die its address, so that it shows the same faces for as long as the rules say that it should.
import { DICE_PER_DRAW, hashOf } from '../../dice/hash.js';
import { slot } from '../../dice/slots.js';
import { LIMITS } from '../../limits.js';
import type { Node, NodeOf } from '../node.js';
import { BY_CELL, BY_DUEL, entriesOf, LARGEST_TABLE } from '../node.js';
import { bind, combatant, idOf, seatOf } from './combatants.js';
import type { Pass, Scope } from './pass.js';

/** What each part of a new die's address is multiplied by. Changing one changes every house rule's duels. */
const STEPS = Array.from({ length: 7 }, (_, part) => hashOf(`part ${part}`) | 1);

function addressOf(
  { graph }: Pass,
  base: number,
  parts: readonly Node[],
  steps: readonly number[],
  own: boolean,
): Node {
  const isFixed = (part: Node): boolean => part.op === 'constant';
  const fixed = parts.reduce(
    (sum, part, at) => (isFixed(part) ? (sum + Math.imul(part.detail as number, steps[at]!)) | 0 : sum),
    base,
  );
  const detail = { base: fixed, steps: steps.filter((_, at) => parts[at] && !isFixed(parts[at])), own };
  return graph.make(
    'address',
    detail,
    parts.filter((part) => !isFixed(part)),
    'data',
  );
}

/** An address of the released dice, as `slot` has it. */
export function releasedAddress(pass: Pass, actorSeat: Node, targetSeat: Node, purpose: Node): Node {
  return addressOf(pass, 0, [actorSeat, targetSeat, purpose], [slot(0, 1, 0, 0), slot(0, 0, 1, 0), 1], false);
}

export interface Die {
  /** Among the dice of its definition. */
  readonly position: number;
  /** For `(n)d6`: another number of dice is another throw. */
  readonly count?: Node;
  /** For `die`: which of several it is. */
  readonly nth?: number;
}

/** What `read` gives at the die's address. */
export function atAddress(
  pass: Pass,
  scope: Scope,
  die: Die,
  read: (address: Node, place?: number) => Node,
): Node {
  const { graph, builder } = pass;
  const { zero } = graph;
  const { turn, dice } = scope;
  pass.diceRead++;
  const seat = (who = zero): Node => graph.select(graph.is(who, 0), zero, graph.plus(seatOf(pass, who), 1));
  const row = rowOf(pass, scope);
  const count = die.count ?? zero;
  const { nth = 0 } = die;
  const name = `${dice.name} ${die.position + nth}${scope.again?.name ?? ''}${scope.part === 0 ? '' : ` in part ${scope.part}`}`;
  const isUnderWay = scope.shipped ? graph.not(graph.is(turn.number, 0)) : graph.above(turn.number);
  const inAttack = dice.inStep || scope.starting !== undefined ? graph.no : isUnderWay;

  /** The released address where the ruleset has one, and else the new one. */
  const either = (isFirst: Node, base: string, parts: readonly Node[]): Node => {
    const own = (): Node => read(addressOf(pass, hashOf(base), parts, STEPS, true));
    const mayKeep =
      die.position === 0 && !scope.again && count.op === 'constant'
        ? graph.and(isFirst, builder.flag(graph.is(row, 0)))
        : graph.no;
    const released = mayKeep === graph.no ? [] : pass.program.addressesOf(dice.name);
    const from = (index: number): Node => {
      const definition = released[index];
      if (definition === undefined) return own();
      const inner = bind(pass, { ...scope, locals: new Map(), shown: undefined }, definition.parameters, [
        combatant(dice.owner ?? zero),
      ]);
      const holds = graph.and(
        mayKeep,
        definition.where ? pass.plain(definition.where, inner).node : graph.yes,
      );
      if (holds === graph.no) return from(index + 1);
      const address = pass.plain(definition.value, inner);
      const { node } = address as { node: NodeOf<'address'> };
      const moved = graph.make(
        'address',
        { ...node.detail, base: node.detail.base + nth },
        node.args,
        'data',
      );
      const kept = read(moved, address.kind === 'address' ? address.place : undefined);
      return holds === graph.yes ? kept : graph.select(holds, kept, from(index + 1));
    };
    return from(0);
  };

  const ofAttack = (): Node =>
    either(graph.yes, name, [
      row,
      count,
      seat(dice.owner),
      seat(turn.owner),
      turn.number,
      seat(turn.attacker),
      seat(turn.target),
    ]);

  const afresh = (): Node => {
    const who = dice.owner ?? turn.attacker ?? zero;
    const counted = scope.line && pass.timesOf(name, who, scope);
    const key = `${name} ${who.id}`;
    if (counted) {
      const when = graph.or(
        scope.line!.rolled.get(key)?.when ?? graph.no,
        graph.and(scope.when, graph.not(inAttack)),
      );
      scope.line!.rolled.set(key, { times: counted.times, who, when });
    }
    const sofar = counted?.sofar ?? zero;
    const isCounted = scope.line !== undefined || scope.starting !== undefined;
    const isFirst = isCounted && turn.number === zero ? graph.is(sofar, 0) : graph.no;
    return either(isFirst, `${name} ${scope.starting?.name ?? (scope.line ? 'afresh' : 'aside')}`, [
      row,
      count,
      seat(who),
      sofar,
      seat(scope.starting?.who),
    ]);
  };

  if (inAttack.op === 'constant') return inAttack === graph.yes ? ofAttack() : afresh();
  return graph.select(inAttack, ofAttack(), afresh());
}

/** Tells the entries of one column apart. That of the turn's own mode is 0, so that its options share their draws. */
function rowOf(pass: Pass, { dice: { entry }, turn }: Scope): Node {
  const { graph, builder } = pass;
  if (entry === undefined || entry.keys.length === 0) return graph.zero;
  const other = graph.apply('hash', entry.keys, { low: 1, high: 2 ** 14 });
  const { mode } = entry;
  const own = mode && (mode.table === 'attacks' ? turn.attack : turn.defense);
  if (mode === undefined || own === undefined) return other;
  const ids = [mode.node, own].map((node) => idOf(pass, mode.table, node));
  return graph.select(
    own === mode.node ? graph.yes : builder.flag(graph.apply('same', ids, 'flag')),
    graph.zero,
    other,
  );
}

/** The most that a number can be in this cell. */
export function mostOf(pass: Pass, node: Node): number {
  if (node.stage < BY_DUEL && entriesOf(node) <= LARGEST_TABLE)
    return Math.max(...(pass.builder.outcomes(node) as number[]));
  const kept = node.op === 'variable' ? pass.builder.keptIn.get(node.detail) : undefined;
  if (kept !== undefined) return mostOf(pass, kept);
  if (node.op === 'sum' && node.detail.factors.every((factor) => factor > 0))
    return node.args.reduce(
      (most, each, at) => most + node.detail.factors[at]! * mostOf(pass, each),
      node.detail.constant,
    );
  if (node.op !== 'min' && node.op !== 'max' && node.op !== 'select') return node.high;
  return Math[node.op === 'min' ? 'min' : 'max'](...node.args.slice(-2).map((each) => mostOf(pass, each)));
}

/** A number of sides, or one that the cell gives, with how many such dice share a draw. */
export type Sides = number | { readonly node: Node; readonly perDraw: number };

export function roll(pass: Pass, scope: Scope, die: Die, count: number | Node, sides: Sides): Node {
  const { graph, builder } = pass;
  const many =
    typeof count === 'number'
      ? graph.constant(count)
      : graph.extreme('max', builder.whole(count, scope.site), graph.zero);
  const most = mostOf(pass, many);
  if (most === 0) return graph.zero;
  const thrown = many.stage <= BY_CELL ? graph.constant(most) : many;
  const { node, perDraw } =
    typeof sides === 'number' ? { node: graph.constant(sides), perDraw: DICE_PER_DRAW[sides]! } : sides;
  if (pass.atMean) {
    pass.diceRead++;
    return graph.divide(graph.times(many, graph.plus(node, 1)), graph.constant(2));
  }
  const detail = { perDraw, most: Math.min(most, LIMITS.dice) };
  const range = { low: Math.min(thrown.low, detail.most), high: detail.most * node.high };
  const total = atAddress(
    pass,
    scope,
    { ...die, count: typeof count === 'number' ? undefined : thrown },
    (address, place) => graph.make('roll', { ...detail, place }, [address, thrown, node], 'number', range),
  );
  const tooMany = most > LIMITS.dice ? graph.above(many, graph.constant(LIMITS.dice)) : graph.no;
  return builder.unless(tooMany, scope.site, `this throws more than the limit of ${LIMITS.dice} dice`, total);
}

/** For a replay, the faces behind a throw's total. */
export function facesOf(pass: Pass, total: Node): Node {
  const { graph } = pass;
  const [first, second, third] = total.args as [Node, Node, Node];
  if (total.op === 'select') return graph.select(first, facesOf(pass, second), facesOf(pass, third));
  return total.op === 'roll' ? graph.make('faces', undefined, total.args, 'data') : graph.constant([]);
}
