// `dice/pool.ts` again, for eight duels at once. Every die that might be rolled is, and masks say which count.
import { DICE_PER_DRAW } from '../../dice/hash.js';
import { laterHash, mostRolls } from '../../dice/pool.js';
import type { Node, NodeOf } from '../node.js';
import type { Lanes } from './lanes.js';
import { MOST_DICE_BY_LANE, Unfit } from './lanes.js';

/** `lower` gives the lanes' value of a node. */
export function poolIn(lanes: Lanes, { detail, args }: NodeOf<'pool'>, lower: (node: Node) => Node): Node {
  const { graph } = lanes;
  const { pool, question, most } = detail;
  const [address, count, sides, argument] = args.map(lower) as [Node, Node, Node, Node];
  if (most > MOST_DICE_BY_LANE) throw new Unfit();
  const range = { low: 0, high: pool.sides - 1 };
  const number = (value: number): Node => graph.constant(value);
  const sum = (parts: readonly Node[]): Node => graph.sum(parts.map((part) => [part, 1]));
  const oneIf = (...masks: Node[]): Node =>
    lanes.keep(
      masks.reduce((all, each) => graph.and(all, each)),
      graph.one,
    );
  const later = (die: number, nth: number): Node =>
    graph.plus(lanes.make('digits', [address, number(laterHash(die, nth)), sides], range), 1);

  const dice = lanes.facesFromZero(args, most, DICE_PER_DRAW[pool.sides]!, lower).map((faces, die) => {
    let face = graph.plus(lanes.make('boundedSum', [faces, number(range.high)], range), 1);
    if (pool.rerolls) face = graph.select(graph.above(face, number(pool.rerolls)), face, later(die, 0));
    const rolls = [{ face, isMade: graph.above(count, number(die)) }];
    for (let nth = 1; nth < mostRolls(pool); nth++) {
      const last = rolls.at(-1)!;
      rolls.push({ face: later(die, nth), isMade: graph.and(last.isMade, graph.is(last.face, pool.sides)) });
    }
    const value = lanes.opaque(sum(rolls.map((each) => lanes.keep(each.isMade, each.face))));
    return { rolls, value, isMade: rolls[0]!.isMade };
  });

  if (question === 'successes') {
    const reaches = (value: Node): Node => graph.not(graph.above(argument, value));
    const byRolls = sum(
      dice.flatMap(({ rolls }) => rolls.map(({ face, isMade }) => oneIf(isMade, reaches(face)))),
    );
    if (!pool.explodes) return lanes.opaque(byRolls);
    const bySums = sum(dice.map(({ value }) => oneIf(reaches(value))));
    return graph.select(graph.above(argument, sides), bySums, byRolls);
  }
  if (question === 'matches')
    return dice
      .map(({ value }, die) =>
        sum(dice.slice(die).map((other) => oneIf(other.isMade, graph.equal(value, other.value)))),
      )
      .reduce((best, each) => graph.extreme('max', best, each), graph.zero);

  // A sorting network, the highest first. A die that is not thrown is 0, and comes last.
  const values = dice.map(({ value }) => value);
  for (let next = 1; pool.cut && next < most; next++)
    for (let at = next; at > 0; at--) {
      const pair = [values[at - 1]!, values[at]!] as const;
      values.splice(at - 1, 2, graph.extreme('max', ...pair), graph.extreme('min', ...pair));
    }
  const isKept = (at: number): Node => {
    if (pool.cut === undefined) return graph.yes;
    const isBefore = graph.above(pool.cut[1] === 'h' ? argument : graph.minus(count, argument), number(at));
    return pool.cut === 'kh' || pool.cut === 'dl' ? isBefore : graph.not(isBefore);
  };
  return lanes.opaque(sum(values.map((value, at) => lanes.keep(isKept(at), value))));
}
