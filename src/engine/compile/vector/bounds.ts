// Lanes wrap in silence, so a cell is played in them only for as many rounds as its numbers are shown to fit.

import type { Node } from '../node.js';
import { BY_CELL, product, quotient } from '../node.js';
import type { Reading } from '../reading.js';
import { laneOp } from './lanes.js';
import type { Lockstep, Phi } from './lockstep.js';
import { LANE_MAX } from './memory.js';

/** With fewer safe rounds, so many duels would outlast the lanes and be played again that they would save nothing. */
export const ROUNDS_WORTH_TRYING = 20;

/** Bounds that reach no fixed point in so many passes are taken to be unlimited. */
const MOST_PASSES = 20;
/** A variable that is sometimes reset may reach a fixed point without widening, which waits so many passes for that. */
const WIDENING_DELAY = 5;

/** The operations through which a variable's next value may follow from its last by a bounded step. */
const CARRYING = ['sum', 'select', 'min', 'max', 'subtractToZero', 'opaque', 'keep'];

/** Those that can put another value in its place. */
const RESETTING = ['select', 'min', 'max'];

/** Operations that are bounded as another is, of their first arguments. A list has one range for all its entries. */
const ALIKE: Readonly<Record<string, readonly [op: string, args: number]>> = {
  either: ['select', 3],
  withEntry: ['select', 3],
  filled: ['opaque', 1],
  entry: ['opaque', 1],
};

/** After so many cells of a shape that fit for fewer rounds than they may last, the rest are not tried for more. */
const MOST_FAILURES = 20;

/** The least and the most of each input. */
type Box = readonly [readonly number[], readonly number[]];

const roundedUp = (value: number): number => (value <= 0 ? value : 2 ** Math.ceil(Math.log2(value)));

export class Bounds {
  /** Each after its arguments. */
  private readonly nodes: Node[] = [];
  private readonly positions = new Map<Node, number>();
  private readonly args: number[][] = [];
  private readonly ops: string[] = [];
  private readonly low: Float64Array;
  private readonly high: Float64Array;
  private readonly inputs: number[];
  /** By rounds, the inputs that are known to fit for so many. */
  private readonly proven = new Map<number, Box>();
  private failures = 0;
  private readonly held: number[];
  private readonly faults: number[];
  private readonly limit: number;
  private readonly zero: number;
  /** The loop's variables: where each is, begins and goes next, and the nodes that lead from the first to the last. */
  private readonly variables: {
    readonly at: number;
    readonly before: number;
    readonly after: number;
    readonly path: number[];
  }[] = [];
  private readonly fall: Float64Array;
  private readonly rise: Float64Array;
  /** The nodes up to here owe nothing to the loop. */
  private readonly loopStart: number;

  private readonly tables: Lockstep['tables'];
  private readonly passes: number;

  constructor({ opening, loop, faults, limit, tables, passes }: Lockstep, held: Iterable<Node>, zero: Node) {
    this.tables = tables;
    this.passes = passes;
    const skipped = new Map(
      [...opening, ...loop.inner].flatMap(({ phis }) => phis).map((phi) => [phi.node, phi]),
    );
    const add = (node: Node): number => this.add(node, skipped);
    const looping = loop.phis.filter(({ node }) => node.type === 'number');
    this.limit = add(limit);
    this.zero = add(zero);
    const befores = looping.map(({ before }) => add(before));
    this.loopStart = this.nodes.length;
    for (const [index, { node, after }] of looping.entries()) {
      const [at, end] = [add(node), add(after)];
      const path = [at];
      for (let next = at + 1; next <= end; next++)
        if (CARRYING.includes(this.ops[next]!) && this.args[next]!.some((arg) => path.includes(arg)))
          path.push(next);
      const leading = new Set([at, end]);
      for (const each of path.toReversed())
        for (const arg of leading.has(each) ? this.args[each]! : []) leading.add(arg);
      this.variables.push({
        at,
        before: befores[index]!,
        after: end,
        path: path.filter((each) => leading.has(each)),
      });
    }
    this.held = [...held].map(add);
    this.faults = faults.map(add);
    this.inputs = [...this.nodes.keys()].filter((at) => this.ops[at] === 'input');
    [this.low, this.high, this.fall, this.rise] = [0, 0, 0, 0].map(
      () => new Float64Array(this.nodes.length),
    ) as [Float64Array, Float64Array, Float64Array, Float64Array];
  }

  /** The most rounds, up to `maxRounds`, in which nothing can overflow or fail. It may be 0. */
  safeRounds(reading: Reading, entriesOf: (table: Node) => readonly number[], maxRounds: number): number {
    const [least, most] = [Math.min, Math.max].map((extreme) =>
      this.inputs.map((at) => {
        const table = this.tables.get(this.nodes[at]!);
        return table
          ? entriesOf(table).reduce((one, other) => extreme(one, other))
          : Number(reading.valueOf(this.nodes[at]!));
      }),
    ) as [number[], number[]];
    const isProven = (rounds: number): boolean => {
      const box = this.proven.get(rounds);
      return (
        box !== undefined && least.every((value, at) => value >= box[0][at]! && most[at]! <= box[1][at]!)
      );
    };
    for (let rounds = maxRounds; rounds > 0; rounds >>= 1) {
      if (isProven(rounds)) return rounds;
      const half = rounds >> 1;
      if (this.failures > MOST_FAILURES && half >= ROUNDS_WORTH_TRYING && isProven(half)) return half;
      if (this.prove(rounds, [least, most])) return rounds;
      this.failures++;
    }
    return 0;
  }

  /** A proof for numbers of about this size serves most other cells of the shape as well. */
  private prove(rounds: number, [least, most]: Box): boolean {
    const [low, high] = this.proven.get(rounds) ?? [least, most];
    const both: Box = [
      least.map((value, index) => Math.min(low[index]!, value)),
      most.map((value, index) => Math.max(high[index]!, value)),
    ];
    const wider: Box = [both[0].map((value) => (value > 0 ? 1 : -roundedUp(-value))), both[1].map(roundedUp)];
    const box = [wider, both].find((each) => this.fit(rounds, ...each));
    if (box) this.proven.set(rounds, box);
    return box !== undefined || (this.proven.has(rounds) && this.fit(rounds, least, most));
  }

  private add(node: Node, skipped: ReadonlyMap<Node, Phi>): number {
    const known = this.positions.get(node);
    if (known !== undefined) return known;
    const phi = skipped.get(node);
    const isInput = node.stage <= BY_CELL || (this.tables.has(node) && node.type === 'number');
    const own = isInput ? 'input' : phi ? 'opaque' : (laneOp(node) ?? node.op);
    const [op, count] = ALIKE[own] ?? [own];
    const bounding = op === 'digits' || op === 'boundedSum' ? node.args.slice(-1) : node.args.slice(0, count);
    const given = phi ? [phi.after] : op === 'input' || op === 'share' ? [] : bounding;
    const args = given.map((each) => this.add(each, skipped));
    this.positions.set(node, this.nodes.length);
    this.args.push(args);
    this.ops.push(op.startsWith('phi') && node.type === 'number' ? 'variable' : op);
    return this.nodes.push(node) - 1;
  }

  private fit(rounds: number, least: readonly number[], most: readonly number[]): boolean {
    const { low, high } = this;
    for (const [index, at] of this.inputs.entries()) {
      low[at] = least[index]!;
      high[at] = most[index]!;
    }
    low[this.limit] = high[this.limit] = rounds;
    this.work(0, this.loopStart);
    for (const { at, before } of this.variables) {
      low[at] = low[before]!;
      high[at] = high[before]!;
    }
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      this.work(this.loopStart, this.nodes.length);
      // Where the sides are staggered, the loop runs once more than there are rounds, and once again to find them over.
      if (this.widen((rounds + 2) * this.passes, pass >= WIDENING_DELAY)) continue;
      return (
        this.held.every((at) => low[at]! >= -LANE_MAX && high[at]! <= LANE_MAX) &&
        this.faults.every((at) => high[at] === 0)
      );
    }
    return false;
  }

  /** A variable's bounds hold if its next value stays within them, or so many of its largest steps do. */
  private widen(passes: number, withResets: boolean): boolean {
    const { low, high, fall, rise } = this;
    const wider = this.variables.map(({ at, before, after, path }) => {
      const grows = low[after]! < low[at]! || high[after]! > high[at]!;
      const steps = grows && path.at(-1) === after;
      const starts = [before, ...(steps ? this.follow(path, withResets) : [])];
      const reach = (start: number, step: number, next: number): number =>
        steps && Number.isFinite(step) ? start + passes * step : next;
      const least =
        low[after]! >= low[at]!
          ? low[at]!
          : reach(Math.min(...starts.map((start) => low[start]!)), Math.min(0, fall[after]!), low[after]!);
      const most =
        high[after]! <= high[at]!
          ? high[at]!
          : reach(Math.max(...starts.map((start) => high[start]!)), Math.max(0, rise[after]!), high[after]!);
      // Most stop at 0, and the next pass shows up one that does not.
      const stopsAtZero = this.nodes[at]!.low >= 0 || low[after]! >= 0;
      return [at, stopsAtZero ? Math.max(0, least) : least, most] as const;
    });
    let widened = false;
    for (const [at, least, most] of wider) {
      widened ||= !(least >= low[at]! && most <= high[at]!);
      low[at] = Math.min(low[at]!, least);
      high[at] = Math.max(high[at]!, most);
    }
    return widened;
  }

  /** How far below and above a variable each node of its path can be. Gives the values that it may be set to anew. */
  private follow(path: readonly number[], withResets: boolean): number[] {
    const { low, high, fall, rise } = this;
    const resets: number[] = [];
    fall[path[0]!] = rise[path[0]!] = 0;
    for (const at of path.slice(1)) {
      const node = this.nodes[at]!;
      const args = this.args[at]!;
      const falls = args.map((arg) => (path.includes(arg) ? fall[arg]! : -Infinity));
      const rises = args.map((arg) => (path.includes(arg) ? rise[arg]! : Infinity));
      const op = this.ops[at];
      for (const [index, arg] of withResets && RESETTING.includes(op!) ? args.entries() : []) {
        if ((op === 'select' && index === 0) || path.includes(arg)) continue;
        resets.push(arg);
        if (op !== 'max') falls[index] = 0;
        if (op !== 'min') rises[index] = 0;
      }
      if (op === 'keep') {
        // It is a choice between the variable and 0.
        fall[at] = withResets ? Math.min(0, falls[1]!) : -Infinity;
        rise[at] = withResets ? Math.max(0, rises[1]!) : Infinity;
        if (withResets) resets.push(this.zero);
      } else if (node.op === 'sum') {
        const own = args.findIndex((arg, index) => path.includes(arg) && node.detail.factors[index] === 1);
        fall[at] = own < 0 ? -Infinity : falls[own]! + low[at]! - low[args[own]!]!;
        rise[at] = own < 0 ? Infinity : rises[own]! + high[at]! - high[args[own]!]!;
      } else if (op === 'subtractToZero') {
        fall[at] = falls[0]! - high[args[1]!]!;
        rise[at] = rises[0]!;
      } else {
        const [lower, upper] =
          op === 'select' ? [Math.min, Math.max] : op === 'max' ? [Math.max, Math.max] : [Math.min, Math.min];
        fall[at] = lower(...falls.slice(-2));
        rise[at] = upper(...rises.slice(-2));
      }
    }
    return resets;
  }

  private work(from: number, to: number): void {
    const { low, high } = this;
    for (let at = from; at < to; at++) {
      const op = this.ops[at]!;
      if (op === 'input' || op === 'variable') continue;
      const node = this.nodes[at]!;
      const args = this.args[at]!;
      const first = args[0]!;
      const second = args[1]!;
      let least = node.low;
      let most = node.high;
      if (node.op === 'sum') {
        least = most = node.detail.constant;
        for (let index = 0; index < args.length; index++) {
          const factor = node.detail.factors[index]!;
          least += factor * (factor > 0 ? low : high)[args[index]!]!;
          most += factor * (factor > 0 ? high : low)[args[index]!]!;
        }
      } else if (op === 'keep' || (op === 'select' && node.type === 'number')) {
        const [yes, no] = [second, args[2]];
        least = Math.min(low[yes]!, no === undefined ? 0 : low[no]!);
        most = Math.max(high[yes]!, no === undefined ? 0 : high[no]!);
      } else if (op === 'opaque') [least, most] = [low[first]!, high[first]!];
      else if (op === 'digits' || op === 'boundedSum') most = high[first]! - Number(op === 'digits');
      else if (op === 'subtractToZero')
        [least, most] = [Math.max(0, low[first]! - high[second]!), Math.max(0, high[first]!)];
      else if (op === 'min' || op === 'max')
        [least, most] = [Math[op](low[first]!, low[second]!), Math[op](high[first]!, high[second]!)];
      else if (op === 'above') most = Number(high[first]! > 0);
      else if (node.op === 'is') most = Number(low[first]! <= node.detail && node.detail <= high[first]!);
      else if (op === 'times' || op === 'divide')
        ({ low: least, high: most } = (op === 'times' ? product : quotient)(
          { low: low[first]!, high: high[first]! },
          { low: low[second]!, high: high[second]! },
        ));
      low[at] = least;
      high[at] = most;
    }
  }
}
