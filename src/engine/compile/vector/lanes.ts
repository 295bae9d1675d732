// Nodes for eight duels in lockstep, where a choice is arithmetic on masks.

import type { Graph, Term } from '../graph.js';
import { outcomesOf } from '../graph.js';
import type { Node, NodeOf, Range } from '../node.js';
import { BY_CELL, rangeOf, union } from '../node.js';

/** The vector back end cannot take this shape. Without a `reason` for the user, it is only too large. */
export class Unfit extends Error {
  constructor(readonly reason?: string) {
    super(reason);
  }
}

export const MOVES_BY_FRACTIONS = 'a distance that changes has a fraction of a foot';

/** Past this many steps, compiling would take longer than it saves. */
export const MOST_WORK = 20_000;

export const COUNT: Range = { low: 0, high: Infinity };

/**
 * `keep` is a number where a mask holds and 0 elsewhere. `subtractToZero` subtracts down to 0, of numbers that are not
 * negative. `opaque` keeps a sum from being spread into others, and `boundedSum` does so for one whose greatest value is known.
 * `digits` and `share` scale a draw, to a die's outcomes and to a sum of weights. `table` looks up a position.
 * `either` is a sum that is known to come to one of two values.
 * A group's list is one value: `filled` with a first entry for all, or another list `withEntry` changed. `entry` reads it.
 */
export type LaneOp =
  | 'keep'
  | 'subtractToZero'
  | 'opaque'
  | 'either'
  | 'boundedSum'
  | 'digits'
  | 'share'
  | 'filled'
  | 'withEntry'
  | 'entry'
  | `cursor ${Cursor}`
  | `carried ${number}`
  | `phi ${number}`
  | `table ${number}`;

/** Which round an address is in: none, or the one that A's turn or B's has reached. */
export type Cursor = 'start' | 'A' | 'B';

export const laneOp = (node: Node): LaneOp | undefined =>
  node.op === 'lanes' ? (node.detail as LaneOp) : undefined;

export const MOST_DICE_BY_LANE = 30;

export class Lanes {
  constructor(readonly graph: Graph) {}

  make(op: LaneOp, args: readonly Node[], range: Range, type: Node['type'] = 'number'): Node {
    return this.graph.make('lanes', op, args, type, range);
  }

  keep(mask: Node, value: Node): Node {
    const { graph } = this;
    if (mask.op === 'constant' || value === graph.zero || (mask.stage <= BY_CELL && value.stage <= BY_CELL))
      return graph.select(mask, value, graph.zero);
    const isKept = laneOp(value) === 'keep' || (value.op === 'select' && value.args[2] === graph.zero);
    if (isKept) return this.keep(graph.and(mask, value.args[0]!), value.args[1]!);
    if (value.op === 'select' && value.args[1] === graph.zero)
      return this.keep(graph.and(mask, graph.not(value.args[0]!)), value.args[2]!);
    return this.make('keep', [mask, value], { ...union(value, graph.zero), values: undefined });
  }

  subtractToZero(from: Node, amount: Node): Node {
    return amount === this.graph.zero
      ? from
      : this.make('subtractToZero', [from, amount], { low: 0, high: from.high });
  }

  opaque(node: Node): Node {
    return node.op === 'sum' && node.stage > BY_CELL ? this.make('opaque', [node], node) : node;
  }

  filled(value: Node): Node {
    return this.make('filled', [value], value, value.type);
  }

  /** The lanes' value of a list's index, with what the rules know of its range. */
  index(who: Node, range: Range): Node {
    return who.op === 'constant' ? who : this.make('opaque', [who], range);
  }

  withEntry(list: Node, who: Node, mask: Node, value: Node): Node {
    return this.make('withEntry', [mask, this.opaque(value), list, who], union(list, value), list.type);
  }

  /** What has just been put there need not be looked for. */
  entry(list: Node, who: Node, range: Range): Node {
    const [mask, value, before, whose] = list.args as [Node, Node, Node, Node];
    if (laneOp(list) === 'filled') return list.args[0]!;
    if (laneOp(list) === 'withEntry') {
      if (whose === who) return this.choose(mask, value, this.entry(before, who, range));
      if (whose.op === 'constant' && who.op === 'constant') return this.entry(before, who, range);
    }
    return this.make('entry', [list, who], range, list.type);
  }

  /** Adding a masked difference takes two instructions, where selecting takes three. */
  choose(mask: Node, yes: Node, no: Node): Node {
    const { graph } = this;
    const plain = graph.select(mask, yes, no);
    // A mode or a word stays a choice among constants, so that asking which it is costs nothing.
    if (plain.op !== 'select' || plain.type === 'flag' || plain.stage <= BY_CELL || plain.values)
      return plain;
    if (no === graph.zero) return this.keep(mask, yes);
    if (yes === graph.zero) return this.keep(graph.not(mask), no);
    if (laneOp(yes) === 'subtractToZero' && yes.args[0] === no)
      return this.subtractToZero(no, this.keep(mask, yes.args[1]!));
    const played = (node: Node): number =>
      graph.termsOf(node).terms.filter(([term]) => term.stage > BY_CELL).length;
    const step = graph.minus(yes, no);
    if (played(step) > 0 && played(step) >= played(yes) + played(no)) return plain;
    const isLoss = graph.termsOf(step).terms.every(([, factor]) => factor < 0) && played(step) > 0;
    const sum = isLoss
      ? graph.minus(no, this.keep(mask, graph.minus(no, yes)))
      : graph.plus(no, this.keep(mask, step));
    return played(step) === 0 ? sum : this.make('either', [sum, yes, no], plain);
  }

  /** A sum as what is added and what is taken away, with the cell's part of it on whichever side has nothing else. */
  sidesOf(node: Node): readonly [Node, Node] {
    const { graph } = this;
    const { terms, constant } = graph.termsOf(node);
    const played = (sign: number): Term[] =>
      terms.flatMap(([term, factor]) =>
        term.stage > BY_CELL && sign * factor > 0 ? [[term, sign * factor]] : [],
      );
    const [added, taken] = [graph.sum(played(1)), graph.sum(played(-1))];
    const fixed = graph.sum(
      terms.filter(([term]) => term.stage <= BY_CELL),
      constant,
    );
    return added === graph.zero ? [fixed, taken] : [added, graph.minus(taken, fixed)];
  }

  /** `lower` gives the lanes' value of a node. */
  roll({ detail: { perDraw, most }, args }: NodeOf<'roll'>, lower: (node: Node) => Node): Node {
    const { graph } = this;
    const [, count, sides] = args.map(lower) as [Node, Node, Node];
    if (sides === graph.one) return count;
    if (count.op !== 'constant' && most > MOST_DICE_BY_LANE) throw new Unfit();
    const dice = count.op === 'constant' ? count.low : most;
    const faces = this.facesFromZero(args, dice, perDraw, lower).map(
      (each, die): Term => [this.keep(graph.above(count, graph.constant(die)), each), 1],
    );
    const highest = graph.sum([[sides, dice]], -dice);
    return graph.plus(
      this.make('boundedSum', [graph.sum(faces), highest], { low: 0, high: highest.high }),
      count,
    );
  }

  /** The faces of a throw's first dice, each less 1. `args` are those of its node. */
  facesFromZero(args: readonly Node[], dice: number, perDraw: number, lower: (node: Node) => Node): Node[] {
    const { graph } = this;
    const [address, , sides] = args.map(lower) as [Node, Node, Node];
    const digits = (draw: number, length: number): Node => {
      const outcomes = lower(outcomesOf(graph, args[2]!, length));
      return this.make('digits', [address, graph.constant(draw), outcomes], {
        low: 0,
        high: outcomes.high - 1,
      });
    };
    /** The dice of a draw are its digits. This is the number that its first few make. */
    const leading = (draw: number, length: number): Node => {
      const all = Math.min(perDraw, dice - draw * perDraw);
      if (length === 0) return graph.zero;
      return sides.op === 'constant'
        ? graph.divide(digits(draw, all), outcomesOf(graph, sides, all - length))
        : digits(draw, length);
    };
    return Array.from({ length: dice }, (_, die) => {
      const [draw, digit] = [Math.floor(die / perDraw), die % perDraw];
      return graph.minus(leading(draw, digit + 1), graph.times(leading(draw, digit), sides));
    });
  }

  /** With whole weights, a draw lies below an option's threshold just when its share lies below the weights so far. */
  pick(address: Node, weights: readonly Node[], total: number): Node {
    const { graph } = this;
    let sofar = graph.zero;
    const sums = weights.map((weight) => {
      sofar = this.opaque(graph.plus(sofar, weight));
      return sofar;
    });
    const share = this.make('share', [address, sofar], { low: 0, high: total });
    const position = (option: number): Node =>
      option === weights.length
        ? graph.constant(option)
        : graph.select(graph.above(sums[option]!, share), graph.constant(option), position(option + 1));
    return position(0);
  }

  /** A mode or a word, less the choices that its reader knows it is not. */
  among(node: Node, { values }: Range): Node {
    if (values === undefined || node.op !== 'select' || !node.values) return node;
    const [mask, yes, no] = node.args as [Node, Node, Node];
    const open = [yes, no]
      .filter((each) => each.values!.some((value) => values.includes(value)))
      .map((each) => this.among(each, rangeOf(values)));
    return open.length === 2 ? this.graph.select(mask, open[0]!, open[1]!) : (open[0] ?? node);
  }
}
