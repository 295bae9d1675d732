// What positions are worth, as learned: a network with one hidden layer. Each value of each variable has a row of its
// own, since costs and modifiers go in steps. A slope and some knots are added to those, so that values that are seldom
// met take after their neighbours.

import type { Game } from '../engine/compile/game/rows.js';
import { MOST_OUTCOMES, QUIET, widthOf } from '../engine/compile/game/rows.js';
import KERNEL from './net.wat';
import type { Payoffs, Worths } from './payoffs.js';
import type { Stage } from './stage.js';
import { worthOfEnding } from './stage.js';
import type { Tabled } from './table.js';
import { Table } from './table.js';

/** The values that a variable is seen to have. */
export interface Span {
  readonly low: number;
  readonly high: number;
}

/** As plain data. The first span is that of the cut. */
export interface Weights {
  readonly spans: readonly Span[];
  /** Of the hidden layer: one block, or `BLOCKS` of them. */
  readonly units: number;
  /** The rows, and for one that is still learning, their gradient and its running means. */
  readonly numbers: Float32Array;
  readonly steps: number;
  /** Those that it had learned from when this learning began. */
  readonly stages: number;
  /** Where a game has one, it overrules the network. */
  readonly table?: Tabled;
}

/** The kernel keeps the sums of so many units in registers. */
const BLOCK = 32;
/** With one, the ends of long duels are learned badly. */
export const BLOCKS = 3;
const KNOTS = 8;
/** The rows of one variable. The cut needs one for each of its values. */
export const MOST_STEPS = 256;
/** What a position keeps of its worth after a quiet round. Were that all, a leader could wait for ever. */
export const AFTER_QUIET = 0.5;
/** Far below what a net can tell apart, so it only stops points being spent for nothing. */
const PER_POINT = 1e-6;
const LARGEST_MEMORY = 1 << 14;

/** All are addresses, or counts of bytes, but for `count`, `target`, `rate` and `scale`. */
interface Kernel {
  weigh(
    ranges: number,
    outputs: number,
    positions: number,
    count: number,
    stride: number,
    worths: number,
    row: number,
  ): void;
  correct(
    ranges: number,
    outputs: number,
    position: number,
    target: number,
    apart: number,
    worth: number,
    row: number,
  ): void;
  addRows(terms: number, end: number, to: number, from: number, row: number): void;
  step(weights: number, length: number, rate: number, scale: number): void;
}

let compiled: WebAssembly.Module | undefined;

/** The WebAssembly memory that one game's stage and nets share. */
export class Workspace {
  readonly kernel: Kernel;
  private readonly buffer: ArrayBuffer;
  private used = 0;

  constructor({ variables }: Game) {
    const width = widthOf(variables.length);
    // Pages that are never touched cost nothing.
    const pages = Math.min(LARGEST_MEMORY, 512 + 96 * width);
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    this.buffer = memory.buffer;
    const [zeros, sums, values, picked] = [BLOCK, BLOCKS * BLOCK, width, width].map(
      (words) => this.words(words).byteOffset,
    );
    compiled ??= new WebAssembly.Module(new Uint8Array(KERNEL));
    const host = {
      memory,
      width: 4 * width,
      zeros,
      sums,
      values,
      picked,
    } as WebAssembly.ModuleImports;
    this.kernel = new WebAssembly.Instance(compiled, { host }).exports as unknown as Kernel;
  }

  readonly words = (length: number): Int32Array => {
    const words = new Int32Array(this.buffer, this.used, length).fill(0);
    this.used += 64 * Math.ceil(length / 16);
    return words;
  };

  floats(length: number): Float32Array {
    return new Float32Array(this.buffer, this.words(length).byteOffset, length);
  }

  doubles(length: number): Float64Array {
    return new Float64Array(this.buffer, this.words(2 * length).byteOffset, length);
  }

  /** What `use` takes is given back afterward. */
  lend<Result>(use: () => Result): Result {
    const { used } = this;
    try {
      return use();
    } finally {
      this.used = used;
    }
  }
}

/** Where a variable's rows are. Its slope and knots follow the outputs. */
interface Layout extends Span {
  readonly shift: number;
  readonly steps: number;
  readonly first: number;
  readonly smooth: number;
}

const isSmooth = ({ steps }: Pick<Layout, 'steps'>): boolean => steps > 3;

function layoutOf(spans: readonly Span[]): {
  variables: Layout[];
  outputs: number;
  tabled: number;
  rows: number;
} {
  let rows = 0;
  const own = spans.map((span) => {
    const shift = Math.max(0, Math.ceil(Math.log2((span.high - span.low + 1) / MOST_STEPS)));
    const steps = Math.floor((span.high - span.low) / 2 ** shift) + 1;
    rows += steps;
    return { ...span, shift, steps, first: rows - steps };
  });
  const outputs = rows;
  rows += 2 * own[0]!.steps;
  const tabled = rows;
  const variables = own.map((each) => {
    const smooth = rows;
    if (isSmooth(each)) rows += KNOTS + 2;
    return { ...each, smooth };
  });
  return { variables, outputs, tabled, rows };
}

/** A row, the slope or a knot that is added to it, and how many times. Small values lie further apart. */
function termsOf(variable: Layout): [number, number, number][] {
  const { steps, first, smooth } = variable;
  return Array.from({ length: isSmooth(variable) ? steps : 0 }, (_, step): [number, number, number][] => {
    const place = Math.sqrt(step / (steps - 1));
    const knot = Math.min(KNOTS - 1, Math.floor(place * KNOTS));
    const past = place * KNOTS - knot;
    return [
      [first + step, smooth, 2 * place - 1.3],
      [first + step, smooth + 1 + knot, 1 - past],
      [first + step, smooth + 2 + knot, past],
    ];
  }).flat();
}

export function randomWeights(spans: readonly Span[], random: () => number): Weights {
  const { variables, outputs, rows } = layoutOf(spans);
  const numbers = new Float32Array(rows * BLOCK);
  const scatter = (row: number, width: number): void => {
    for (let unit = 0; unit < BLOCK; unit++) numbers[row * BLOCK + unit] = width * (random() - 0.5);
  };
  for (const each of variables) {
    if (isSmooth(each)) scatter(each.smooth, 1);
    else for (let step = 0; step < each.steps && each.steps > 1; step++) scatter(each.first + step, 0.3);
  }
  scatter(outputs, 0.2);
  for (let cut = 1; cut < variables[0]!.steps; cut++)
    numbers.copyWithin((outputs + 2 * cut) * BLOCK, outputs * BLOCK, (outputs + 1) * BLOCK);
  return { spans, units: BLOCK, numbers, steps: 0, stages: 0 };
}

/** One network whose output is the mean of those of some that have a block each. */
export function joined(all: readonly Weights[]): Weights {
  const [{ spans }] = all as [Weights];
  const { outputs, tabled, rows } = layoutOf(spans);
  const units = all.length * BLOCK;
  const numbers = new Float32Array(rows * units);
  for (const [block, each] of all.entries()) {
    for (let at = 0; at < rows * BLOCK; at++) {
      const row = Math.floor(at / BLOCK);
      const share = row >= outputs && row < tabled ? 1 / all.length : 1;
      numbers[row * units + block * BLOCK + (at % BLOCK)] = share * each.numbers[at]!;
    }
  }
  const stages = all.reduce((sum, each) => sum + each.stages, 0);
  return { spans, units, numbers, steps: 0, stages };
}

export class Net implements Worths {
  readonly table?: Table;
  private readonly kernel: Kernel;
  private readonly spans: readonly Span[];
  /** In bytes. */
  private readonly row: number;
  private steps: number;
  /** The weights, their gradient, and its two means. */
  private readonly numbers: Float32Array;
  private readonly length: number;
  /** The rows that positions pick, with the smooth part added in, and the outputs. */
  private readonly rows: Float32Array;
  private readonly outputs: number;
  private readonly ranges: number;
  /** The smooth part's terms, and the same with their rows exchanged. */
  private readonly terms: readonly [Int32Array, Int32Array];
  private readonly worths: Float64Array;

  constructor(workspace: Workspace, { spans, units, numbers, steps, table }: Weights) {
    this.table = table && new Table(spans.length, table);
    const { variables, outputs, tabled, rows } = layoutOf(spans);
    [this.kernel, this.spans, this.steps, this.length] = [workspace.kernel, spans, steps, rows * units];
    this.row = 4 * units;
    this.rows = workspace.floats(tabled * units);
    this.numbers = workspace.floats(4 * this.length);
    this.numbers.set(numbers);
    this.worths = workspace.doubles(MOST_OUTCOMES + 1);
    const start = this.rows.byteOffset;
    this.outputs = start + outputs * this.row;
    const ranges = workspace.words(4 * variables.length);
    ranges.set(
      variables.flatMap(({ low, steps: all, shift, first }) => [
        low,
        all - 1,
        shift,
        start + first * this.row,
      ]),
    );
    this.ranges = ranges.byteOffset;

    const terms = [[0, 0, 0], ...variables.flatMap(termsOf)];
    this.terms = [0, 1].map((to) => {
      const words = workspace.words(3 * terms.length);
      const floats = new Float32Array(words.buffer, words.byteOffset, words.length);
      for (const [at, term] of terms.entries()) {
        words.set([term[to]! * this.row, term[1 - to]! * this.row], 3 * at);
        floats[3 * at + 2] = term[2]!;
      }
      return words;
    }) as [Int32Array, Int32Array];
    this.tabulate();
  }

  /** `toGoOn` keeps what more learning needs. */
  weights(toGoOn: boolean): Omit<Weights, 'stages'> {
    const numbers = this.numbers.slice(0, toGoOn ? undefined : this.length);
    return {
      spans: this.spans,
      units: this.row / 4,
      numbers,
      steps: toGoOn ? this.steps : 0,
      table: this.table?.data,
    };
  }

  weigh(stage: Stage, payoffs: Payoffs): Float64Array {
    this.fill(stage, payoffs);
    payoffs.charge(stage, PER_POINT);
    return this.worths;
  }

  /** The same with no ties settled, which learning can do without. */
  fill(stage: Stage, payoffs: Payoffs): void {
    const { rows, width, stride, outcomes } = stage;
    const { worths, table } = this;
    this.kernel.weigh(
      this.ranges,
      this.outputs,
      rows.byteOffset,
      outcomes,
      4 * stride,
      worths.byteOffset,
      this.row,
    );
    for (let at = 0, row = 0; at < outcomes; at++, row += stride) {
      if (rows[row]! < 0) worths[at] = worthOfEnding(rows[row]!);
      else {
        if (table) worths[at] = table.worthOf(rows, row, worths[at]!);
        if (rows[row + width + QUIET] !== 0) worths[at]! *= AFTER_QUIET;
      }
    }
    payoffs.fill(stage, worths);
  }

  /** Of a position in the workspace. It leaves the last stage's worths alone. */
  worthOf(rows: Int32Array, from: number): number {
    const address = rows.byteOffset + 4 * from;
    this.kernel.weigh(
      this.ranges,
      this.outputs,
      address,
      1,
      0,
      this.worths.byteOffset + 8 * MOST_OUTCOMES,
      this.row,
    );
    const worth = this.worths[MOST_OUTCOMES]!;
    return this.table?.worthOf(rows, from, worth) ?? worth;
  }

  /** Notes for the next `step` that the position at an address is worth `target`. */
  correct(address: number, target: number): void {
    const apart = this.numbers.byteOffset + 4 * this.length - this.rows.byteOffset;
    this.kernel.correct(this.ranges, this.outputs, address, target, apart, this.worths.byteOffset, this.row);
  }

  step(rate: number): void {
    const weights = this.numbers.byteOffset;
    const gradient = weights + 4 * this.length;
    this.add(this.terms[1], gradient, gradient);
    this.kernel.step(weights, 4 * this.length, rate, 1 / (1 - 0.99 ** ++this.steps));
    this.tabulate();
  }

  private tabulate(): void {
    this.rows.set(this.numbers.subarray(0, this.rows.length));
    this.add(this.terms[0], this.rows.byteOffset, this.numbers.byteOffset);
  }

  private add({ byteOffset, byteLength }: Int32Array, to: number, from: number): void {
    this.kernel.addRows(byteOffset, byteOffset + byteLength, to, from, this.row);
  }
}
