// A lockstep loop, as WebAssembly SIMD in 16-bit lanes.

import type { Graph } from '../graph.js';
import type { Node, NodeOf, Range } from '../node.js';
import { BY_CELL, BYTE, widthOf } from '../node.js';
import { SMALL_TOTAL } from '../weights.js';
import type { Loader } from './hashes.js';
import { Hashes } from './hashes.js';
import { doubled } from './lane-sampler.js';
import { Lanes, laneOp, Unfit } from './lanes.js';
import { Lists } from './lists.js';
import type { Lockstep, Phi, Stretch } from './lockstep.js';
import {
  columnAddress,
  ENDINGS,
  LANE_MAX,
  LANES,
  NUMBERS_BYTES,
  PAGES,
  TABLES,
  VECTOR_BYTES,
  ZEROS,
} from './memory.js';
import { FIRST_INPUT, LIMIT } from './sampler.js';
import type { Instruction, Local } from './wasm.js';
import { Assembler } from './wasm.js';

/** A number for every lane: one of the cell's in 16 bits, or a constant of 32. */
export type Input = Node | number;

export interface Emitted {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly inputs: readonly Input[];
  /** In the order in which they lie in memory, each filled up to whole vectors. */
  readonly tables: readonly Node[];
  /** The numbers that the code holds in lanes, all of which must fit them. */
  readonly held: ReadonlySet<Node>;
}

/** V8 takes seconds over a function with many more. */
const MOST_LOCALS = 8000;
const MOST_SHUFFLED = 6;

const sizeOf = ({ indices }: Node): number => indices.reduce((size, index) => size * widthOf(index)!, 1);

/** A table that is shuffled takes a byte for each entry, if they all fit. */
export const entriesPerVector = (table: Node): number =>
  table.low >= 0 && table.high <= BYTE && sizeOf(table) <= MOST_SHUFFLED * VECTOR_BYTES
    ? VECTOR_BYTES
    : LANES;

/** A mask, which may be kept upside down, so that `not` costs nothing. */
interface Mask {
  readonly local: Local;
  readonly inverted: boolean;
}

export function emit(graph: Graph, duel: Lockstep): Emitted {
  return new Emitter(graph, duel).emit();
}

class Emitter implements Loader {
  readonly code = new Assembler();
  private readonly zero = this.code.local();
  private readonly lanes: Lanes;
  private readonly hashes: Hashes;
  private readonly lists: Lists;
  private readonly inputs: Input[] = [];
  /** Where each table begins. */
  private readonly tables = new Map<Node, number>();
  private nextTable = TABLES;
  private readonly loaded = new Map<Input, Local>();
  /** What has been worked out on the way to the code being written. */
  private known = new Map<unknown, unknown>();
  private readonly held = new Set<Node>();
  private readonly used = new Set<Node>();

  constructor(
    private readonly graph: Graph,
    private readonly duel: Lockstep,
  ) {
    this.lanes = new Lanes(graph);
    this.hashes = new Hashes(this);
    this.lists = new Lists(this, duel.size);
  }

  emit(): Emitted {
    const { code, hashes } = this;
    const { opening, loop, columns, faults, limit, bLeads, given, firstSlot, endsRound } = this.duel;
    if (ENDINGS + columns.length > ZEROS) throw new Unfit();
    const stretches = [...opening, loop, ...loop.inner];
    const phis = new Map(stretches.flatMap((each) => each.phis).map((phi) => [phi.node, phi]));
    const use = (node: Node): void => {
      if (node.stage <= BY_CELL || this.used.has(node)) return;
      this.used.add(node);
      const phi = phis.get(node);
      for (const each of phi ? [phi.before, phi.after] : node.args) use(each);
    };
    // The dice read who leads, even where nothing else depends on the order of turns.
    for (const node of [bLeads, endsRound, ...columns, ...faults, ...stretches.map(({ mask }) => mask)])
      use(node);

    this.known.set(limit, code.load(LIMIT * VECTOR_BYTES));
    for (const [at, node] of given.entries())
      this.known.set(node, code.column(columnAddress(ENDINGS + columns.length - given.length + at)));
    hashes.open(firstSlot);
    for (const stretch of opening) this.skip(stretch);
    hashes.beginRounds(this.used, this.value(bLeads));
    this.within(
      loop,
      (set) =>
        code.whileAny(() => {
          for (const stretch of loop.inner) this.skip(stretch);
          const running = code.local();
          code.copy([[running, this.value(loop.mask)]]);
          const isLast = endsRound === this.graph.yes ? undefined : this.value(endsRound);
          set();
          hashes.nextRound(isLast);
          return running;
        }),
      true,
    );
    for (const [index, column] of columns.entries())
      code.store(columnAddress(ENDINGS + index), this.value(column));
    return {
      bytes: code.module(PAGES, LANES),
      inputs: this.inputs,
      tables: [...this.tables.keys()],
      held: this.held,
    };
  }

  input(input: Input): Local {
    if (!this.loaded.has(input))
      this.loaded.set(input, this.code.load((FIRST_INPUT + this.inputs.push(input) - 1) * VECTOR_BYTES));
    return this.loaded.get(input)!;
  }

  wide(node: Node): Local {
    return this.input(node.op === 'constant' ? node.low : this.graph.apply('wide', [node], node));
  }

  once<Made>(key: unknown, make: () => Made): Made {
    if (this.code.size > MOST_LOCALS) throw new Unfit();
    if (!this.known.has(key)) this.known.set(key, make());
    return this.known.get(key) as Made;
  }

  value(node: Node): Local {
    if (node.type === 'flag') {
      const { local, inverted } = this.mask(node);
      return inverted ? this.once(`not ${local}`, () => this.code.apply('not', [local])) : local;
    }
    this.held.add(node);
    if (node === this.graph.zero) return this.zero;
    return node.stage <= BY_CELL ? this.input(node) : this.once(node, () => this.number(node));
  }

  private skip(stretch: Stretch): void {
    const mask = this.value(stretch.mask);
    this.within(stretch, (set) => this.code.ifAny(mask, set), false);
  }

  /** `write` emits the stretch, and calls on `set` at its end. What it works out is not known after it. */
  private within({ phis: all }: Stretch, write: (set: () => void) => void, isLoop: boolean): void {
    const { code } = this;
    const phis = all.filter(({ node }) => this.used.has(node));
    const vectorsOf = (phi: Phi, side: 'before' | 'after'): readonly Local[] =>
      phi.isList ? this.lists.vectorsOf(phi[side]) : [this.value(phi[side])];
    const locals = phis.map((phi) => vectorsOf(phi, 'before').map(() => code.local()));
    const copy = (side: 'before' | 'after'): void =>
      code.copy(
        phis.flatMap((phi, index) =>
          vectorsOf(phi, side).map((from, at) => [locals[index]![at]!, from] as const),
        ),
      );
    const bind = (): void => {
      for (const [index, { node, isList }] of phis.entries()) {
        const [local] = locals[index]!;
        this.known.set(
          node,
          isList ? locals[index] : node.type === 'flag' ? { local, inverted: false } : local,
        );
      }
    };
    copy('before');
    const outside = new Map(this.known);
    if (isLoop) bind();
    write(() => copy('after'));
    this.known = outside;
    bind();
  }

  private mask(node: Node): Mask {
    const { code, graph } = this;
    if (node === graph.no) return { local: this.zero, inverted: false };
    if (node.stage <= BY_CELL) return { local: this.input(node), inverted: false };
    const [first, second, third] = node.args as [Node, Node, Node];
    if (node.op === 'not') return { local: this.mask(first).local, inverted: !this.mask(first).inverted };
    return this.once(node, (): Mask => {
      if (node.op === 'above' || node.op === 'is') {
        const sides = this.lanes.sidesOf(node.op === 'is' ? graph.plus(first, -node.detail) : first);
        return {
          local: code.apply(
            node.op === 'is' ? 'equal' : 'above',
            sides.map((side) => this.value(side)),
          ),
          inverted: false,
        };
      }
      if (this.duel.tables.has(node)) return { local: this.lookUp(node), inverted: false };
      if (laneOp(node) === 'entry') return { local: this.lists.entry(first, second), inverted: false };
      if (node.op === 'select') return { local: this.select(first, second, third), inverted: false };
      if (node.op !== 'and') throw new Error(`The vector back end has no ${laneOp(node) ?? node.op}`);
      const [left, right] = [this.mask(first), this.mask(second)];
      if (left.inverted && right.inverted)
        return { local: code.apply('or', [left.local, right.local]), inverted: true };
      return {
        local: left.inverted ? this.where(left, right.local) : this.where(right, left.local),
        inverted: false,
      };
    });
  }

  private where({ local, inverted }: Mask, value: Local): Local {
    return this.code.apply(inverted ? 'andNot' : 'and', [value, local]);
  }

  private select(condition: Node, yes: Node, no: Node): Local {
    const { local, inverted } = this.mask(condition);
    if (no === this.graph.zero) return this.where({ local, inverted }, this.value(yes));
    if (yes === this.graph.zero) return this.where({ local, inverted: !inverted }, this.value(no));
    return this.code.apply('select', [
      ...(inverted ? [no, yes] : [yes, no]).map((each) => this.value(each)),
      local,
    ]);
  }

  private number(node: Node): Local {
    const { code, hashes } = this;
    const [first, second, third] = node.args as [Node, Node, Node];
    if (this.duel.tables.has(node)) return this.lookUp(node);
    const op = laneOp(node) ?? node.op;
    switch (op) {
      case 'opaque':
      case 'either':
      case 'boundedSum':
        return this.value(first);
      case 'sum':
        return this.sum(node as NodeOf<'sum'>);
      case 'entry':
        return this.lists.entry(first, second);
      case 'keep':
        return this.where(this.mask(first), this.value(second));
      case 'select':
        return this.select(first, second, third);
      case 'divide':
        return this.divide(first, second);
      case 'digits':
        return hashes.digits(first as NodeOf<'address'>, second.low, third);
      case 'share':
        return hashes.share(first as NodeOf<'address'>, this.value(second), node.high <= SMALL_TOTAL);
      case 'times':
      case 'min':
      case 'max':
      case 'subtractToZero':
        return code.apply(op, [this.value(first), this.value(second)]);
      default:
        throw new Error(`The vector back end has no ${op}`);
    }
  }

  /** A short table is held in vectors and shuffled. A long one is read a lane at a time. */
  private lookUp(node: Node): Local {
    const { code } = this;
    const table = this.duel.tables.get(node)!;
    const perVector = entriesPerVector(table);
    const vectors = Math.ceil(sizeOf(table) / perVector);
    if (!this.tables.has(table)) {
      this.tables.set(table, this.nextTable);
      this.nextTable += vectors * VECTOR_BYTES;
      if (this.nextTable > NUMBERS_BYTES) throw new Unfit();
    }
    const address = this.tables.get(table)!;
    const position = this.value(node.args[0]!);
    if (vectors > MOST_SHUFFLED) return code.gather(address, code.apply('add', [position, position]));
    // Each lane names the two bytes of its entry, and a byte past a vector's end gives 0. A yes or no fills both from one.
    const [times, high] =
      perVector === LANES ? [0x202, 1] : node.type === 'flag' ? [0x101, 0] : [1, undefined];
    const spread =
      times === 1
        ? position
        : this.once(`bytes ${position} ${times}`, () =>
            code.apply('times', [position, this.input(doubled(times))]),
          );
    const parts = Array.from({ length: vectors }, (_, vector) => {
      const back = (256 - VECTOR_BYTES * vector) & BYTE;
      const offset = back | ((high === undefined ? BYTE : (back + high) & BYTE) << 8);
      const bytes =
        offset === 0
          ? spread
          : this.once(`bytes ${spread} + ${offset}`, () =>
              code.apply('addBytes', [spread, this.input(doubled(offset))]),
            );
      return code.apply('shuffle', [code.load(address + vector * VECTOR_BYTES), bytes]);
    });
    return parts.reduce((found, part) => code.apply('or', [found, part]));
  }

  private sum(node: NodeOf<'sum'>): Local {
    const { code, graph } = this;
    const { terms, constant } = graph.termsOf(node);
    const fixed = graph.sum(
      terms.filter(([term]) => term.stage <= BY_CELL),
      constant,
    );
    const parts = terms
      .filter(([term]) => term.stage > BY_CELL)
      .map(([term, factor]): [Local, number] => {
        // A mask reads as −1 where it holds.
        const isMasked = laneOp(term) === 'keep' || (term.op === 'select' && term.args[2] === graph.zero);
        if (isMasked && term.args[1] === graph.one && Math.abs(factor) === 1)
          return [this.value(term.args[0]!), -factor];
        const size = graph.constant(Math.abs(factor));
        const scaled =
          size === graph.one
            ? this.value(term)
            : this.once(`${term.id} by ${size.low}`, () =>
                code.apply('times', [this.value(term), this.value(size)]),
              );
        return [scaled, Math.sign(factor)];
      });
    if (fixed !== graph.zero) parts.push([this.value(fixed), 1]);
    const start = parts.findIndex(([, sign]) => sign > 0);
    const [[first] = [this.zero]] = start < 0 ? [] : parts.splice(start, 1);
    return parts.reduce(
      (total, [local, sign]) => code.apply(sign > 0 ? 'add' : 'subtract', [total, local]),
      first,
    );
  }

  /** SIMD divides only fractions, which are exact enough for 16 bits. A small constant has quicker ways. */
  private divide(top: Node, bottom: Node): Local {
    const { code } = this;
    const quick = bottom.op === 'constant' && quickDivision(top, bottom.low);
    if (quick) {
      const halved =
        quick.before === 0 ? this.value(top) : code.apply('shiftRight', [this.value(top)], quick.before);
      if (quick.times === 1) return halved;
      return code.apply(
        'shiftRightUnsigned',
        [code.apply('times', [halved, this.value(this.graph.constant(quick.times))])],
        quick.after,
      );
    }
    const halves = (['widenLow', 'widenHigh'] as Instruction[]).map((widen) => {
      const floats = [top, bottom].map((each) =>
        code.apply('toFloat', [code.apply(widen, [this.value(each)])]),
      );
      return code.apply('toWhole', [code.apply('floor', [code.apply('divideFloat', floats)])]);
    });
    return code.apply('narrow', halves);
  }
}

/** A shift, a product and a shift that divide every number in the range, if there are such. */
function quickDivision(
  { low, high }: Range,
  divisor: number,
): { before: number; times: number; after: number } | undefined {
  if (divisor < 1 || divisor > LANE_MAX) return undefined;
  const before = Math.log2(divisor & -divisor);
  const [odd, most] = [divisor >> before, Math.floor(high / 2 ** before)];
  if (odd === 1) return { before, times: 1, after: 0 };
  for (let after = 1; after < 16 && low >= 0; after++) {
    const times = Math.ceil(2 ** after / odd);
    // The fraction is rounded up, and its error must not carry a quotient up to the next.
    if (most * times < 2 ** 16 && most * (times * odd - 2 ** after) < 2 ** after && times > 1)
      return { before, times, after };
  }
  return undefined;
}
