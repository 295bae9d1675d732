// What positions are worth, as learned: a network with one hidden layer. Each value of each variable has a row of its
// own, since costs and modifiers go in steps. A slope and some knots are added to those, so that values that are seldom
// met take after their neighbours. A unit gives the square of its sum, if that is above 0. Without the square, long
// duels are learned far worse.

import { MOST_OUTCOMES, QUIET } from '../engine/compile/game/rows.js';
import type { Payoffs, Worths } from './payoffs.js';
import type { Outcomes, Stage } from './stage.js';
import { AFTER_QUIET, worthOfEnding } from './stage.js';
import type { Tabled } from './table.js';
import { Table } from './table.js';
import type { Workspace } from './workspace.js';
import { UNITS } from './workspace.js';

/** The values that a variable is seen to have. */
export interface Span {
  readonly low: number;
  readonly high: number;
}

/** As plain data. The first span is that of the cut. */
export interface Weights {
  readonly spans: readonly Span[];
  /** The rows, and for one that is still learning, their gradient and its running means. */
  readonly numbers: Float32Array;
  readonly steps: number;
  /** Where a game has been searched, what that found overrules the network. */
  readonly table?: Tabled;
}

const KNOTS = 8;
/** The rows of one variable. The cut needs one for each of its values. */
export const MOST_STEPS = 256;
/** Far below what a net can tell apart, so it only stops points being spent for nothing. */
const PER_POINT = 1e-6;
/** In bytes, as floats. */
const ROW = 4 * UNITS;
/** Positions are weighed in 16 bits, so that all the sums fit in registers. This leaves room for the errors of rounding. */
const LARGEST_ROUNDED = 32_000;

/** Where a variable's rows are. One that never changes has none. Its slope and knots follow the outputs. */
interface Layout extends Span {
  readonly shift: number;
  readonly steps: number;
  readonly first: number;
  readonly smooth: number;
}

const varies = ({ steps }: Pick<Layout, 'steps'>): boolean => steps > 1;
const isSmooth = ({ steps }: Pick<Layout, 'steps'>): boolean => steps > 3;

interface Layouts {
  readonly variables: readonly Layout[];
  /** The first row of the outputs, the first after them, and the number of all. */
  readonly outputs: number;
  readonly tabled: number;
  readonly rows: number;
}

function layoutOf(spans: readonly Span[]): Layouts {
  let rows = 0;
  const own = spans.map((span) => {
    const shift = Math.max(0, Math.ceil(Math.log2((span.high - span.low + 1) / MOST_STEPS)));
    const steps = Math.floor((span.high - span.low) / 2 ** shift) + 1;
    const first = rows;
    if (varies({ steps })) rows += steps;
    return { ...span, shift, steps, first };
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

/** A row, the slope or a knot that is added to it, and how many times. The knots lie closer among small values. */
function termsOf(variable: Layout): [number, number, number][] {
  const { steps, first, smooth } = variable;
  return Array.from({ length: isSmooth(variable) ? steps : 0 }, (_, step): [number, number, number][] => {
    const share = step / (steps - 1);
    const place = KNOTS * Math.sqrt(share);
    const knot = Math.min(KNOTS - 1, Math.floor(place));
    return [
      [first + step, smooth, 2 * share - 1],
      [first + step, smooth + 1 + knot, 1 - place + knot],
      [first + step, smooth + 2 + knot, place - knot],
    ];
  }).flat();
}

export function randomWeights(spans: readonly Span[], random: () => number): Weights {
  const { variables, outputs, rows } = layoutOf(spans);
  const numbers = new Float32Array(rows * UNITS);
  const scatter = (row: number, width: number): void => {
    for (let unit = 0; unit < UNITS; unit++) numbers[row * UNITS + unit] = width * (random() - 0.5);
  };
  for (const each of variables.filter(varies)) {
    if (isSmooth(each)) scatter(each.smooth, 1);
    else for (let step = 0; step < each.steps; step++) scatter(each.first + step, 0.3);
  }
  scatter(outputs, 0.2);
  for (let cut = 1; cut < variables[0]!.steps; cut++)
    numbers.copyWithin((outputs + 2 * cut) * UNITS, outputs * UNITS, (outputs + 1) * UNITS);
  return { spans, numbers, steps: 0 };
}

export function settleTies(all: Outcomes, payoffs: Payoffs): void {
  payoffs.charge(all, PER_POINT);
}

export class Net implements Worths {
  readonly table?: Table;
  private readonly spans: readonly Span[];
  private steps: number;
  /** The weights, their gradient, and its two means. */
  private readonly numbers: Float32Array;
  private readonly length: number;
  /** The rows that positions pick, with the smooth part added in, and the outputs. */
  private readonly rows: Float32Array;
  /** The address of the same in 16 bits. */
  private readonly rounded: number;
  /** The addresses in `rows` at which each variable's begin, then the outputs', and then the end. */
  private readonly starts: readonly number[];
  /** What the kernel needs to know of it. */
  private readonly header: Float32Array;
  private readonly address: number;
  /** The smooth part's terms, and the same with their rows exchanged. */
  private readonly terms: readonly [Int32Array, Int32Array];
  private readonly worths: Float64Array;

  constructor(
    private readonly workspace: Workspace,
    { spans, numbers, steps, table }: Weights,
  ) {
    this.table = table && new Table(spans.length, table);
    const { variables, outputs, tabled, rows } = layoutOf(spans);
    [this.spans, this.steps, this.length] = [spans, steps, rows * UNITS];
    this.rows = workspace.floats(tabled * UNITS);
    this.rounded = workspace.words((tabled * UNITS) / 2).byteOffset;
    this.numbers = workspace.floats(4 * this.length);
    this.numbers.set(numbers);
    this.worths = workspace.doubles(MOST_OUTCOMES + 1);
    this.starts = [...variables.filter(varies).map(({ first }) => first), outputs, tabled].map(
      (row) => this.rows.byteOffset + row * ROW,
    );

    const roundedRow = (row: number): number => this.rounded + (row * ROW) / 2;
    const header = workspace.words(4 + 4 * variables.length);
    header.set([
      ...[roundedRow(outputs), 0, 0, this.gradient - 2 * this.rounded],
      ...variables.flatMap((each) => [
        each.low,
        each.steps - 1,
        each.shift,
        varies(each) ? roundedRow(each.first) : workspace.zeros,
      ]),
    ]);
    this.address = header.byteOffset;
    this.header = new Float32Array(header.buffer, this.address, 4);

    const terms = [[0, 0, 0], ...variables.flatMap(termsOf)];
    this.terms = [0, 1].map((to) => {
      const words = workspace.words(3 * terms.length);
      const floats = new Float32Array(words.buffer, words.byteOffset, words.length);
      for (const [at, term] of terms.entries()) {
        words.set([term[to]! * ROW, term[1 - to]! * ROW], 3 * at);
        floats[3 * at + 2] = term[2]!;
      }
      return words;
    }) as [Int32Array, Int32Array];
    this.tabulate();
  }

  private get gradient(): number {
    return this.numbers.byteOffset + 4 * this.length;
  }

  /** `toGoOn` keeps what more learning needs. */
  weights(toGoOn: boolean): Weights {
    const numbers = this.numbers.slice(0, toGoOn ? undefined : this.length);
    return { spans: this.spans, numbers, steps: toGoOn ? this.steps : 0, table: this.table?.data };
  }

  weigh(stage: Stage, payoffs: Payoffs): Float64Array {
    this.fill(stage, payoffs);
    settleTies(stage, payoffs);
    return this.worths;
  }

  /** The same with no ties settled, which learning can do without. */
  fill(stage: Stage, payoffs: Payoffs): Float64Array {
    const { rows, width, stride, outcomes } = stage;
    const { worths, table } = this;
    this.workspace.kernel.weigh(this.address, rows.byteOffset, outcomes, 4 * stride, worths.byteOffset);
    for (let at = 0, row = 0; at < outcomes; at++, row += stride) {
      if (rows[row]! < 0) worths[at] = worthOfEnding(rows[row]!);
      else if (rows[row + width + QUIET] !== 0) worths[at]! *= AFTER_QUIET;
    }
    table?.overrule(stage, worths);
    payoffs.fill(stage, worths);
    return worths;
  }

  /** What the network makes of the position at an address. It leaves the last stage's worths alone. */
  worthAt(position: number): number {
    this.workspace.kernel.weigh(this.address, position, 1, 0, this.worths.byteOffset + 8 * MOST_OUTCOMES);
    return this.worths[MOST_OUTCOMES]!;
  }

  /** Notes for the next `step` what the positions at some addresses are worth. That is the float after each. */
  correct({ byteOffset, byteLength }: Int32Array): void {
    this.workspace.kernel.correct(this.address, byteOffset, byteOffset + byteLength, this.worths.byteOffset);
  }

  step(rate: number): void {
    this.add(this.terms[1], this.gradient, this.gradient);
    this.workspace.kernel.step(
      this.numbers.byteOffset,
      4 * this.length,
      rate,
      1 / (1 - 0.99 ** ++this.steps),
    );
    this.tabulate();
  }

  private tabulate(): void {
    const outputs = this.starts.length - 2;
    this.rows.set(this.numbers.subarray(0, this.rows.length));
    this.add(this.terms[0], this.rows.byteOffset, this.numbers.byteOffset);
    this.header[1] = this.round(0, outputs);
    this.header[2] = this.round(outputs, outputs + 1);
  }

  /** Rounds the rows between two of `starts`, so that no sum of one from each overflows. Gives what 1 then stands for. */
  private round(from: number, to: number): number {
    const { starts, rows, rounded } = this;
    const { kernel, spare } = this.workspace;
    if (from === to) return 0;
    spare.fill(0);
    for (let at = from; at < to; at++) kernel.addLargest(starts[at]!, starts[at + 1]!);
    const unit = spare.reduce((most, each) => Math.max(most, each)) / LARGEST_ROUNDED;
    kernel.round(starts[from]!, starts[to]!, rounded + (starts[from]! - rows.byteOffset) / 2, 1 / unit);
    return unit;
  }

  private add({ byteOffset, byteLength }: Int32Array, to: number, from: number): void {
    this.workspace.kernel.addRows(byteOffset, byteOffset + byteLength, to, from);
  }
}
