import type { Batch } from '../engine/batch.js';
import type { RuleProblem } from '../engine/compile/general/runtime.js';
import { countedUses } from '../engine/compile/uses.js';
import { columnOf, ratiosOf } from '../engine/counts.js';
import type { Columns } from '../engine/day.js';
import { SIDES, winner } from '../engine/endings.js';
import { onceEach } from '../engine/memo.js';
import type { RatioSums } from './intervals.js';

/** All that is kept of a cell's duels. Every part is a whole number, so tallies add up exactly in any order. */
export interface Tally {
  duels: number;
  /** For each column of counts, its sum. */
  readonly totals: bigint[];
  /** For each of `productsOf`, the sum of those products. */
  readonly products: bigint[];
  /** Duels by `rounds × the number of endings + ending`. */
  readonly outcomes: Map<number, number>;
  paired?: Paired;
  /** Where play was learned, the duels of each learner. */
  parts?: Tally[];
  /** Of a day: each fight, in the days that came to it. */
  fights?: Tally[];
  /** A rule could not be worked out, and the duels stopped there. */
  readonly fault?: RuleProblem & { readonly duel?: number };
}

/** A second cell that was played on the same dice. */
export interface Paired {
  readonly second: Tally;
  readonly joint: Joint;
}

export interface Joint {
  /** For each of `crossesOf`, the sum of those products; and the same for the two cells' rounds. */
  readonly crosses: bigint[];
  rounds: bigint;
  /** Over the duels that somebody won in both: their number, each cell's rounds, and the products of those. */
  readonly won: bigint[];
  /** The duels whose results differ, by the two results. */
  readonly results: Map<number, number>;
}

export function emptyJoint(): Joint {
  return { crosses: [], rounds: 0n, won: [], results: new Map() };
}

export function roundSums(
  { outcomes }: Tally,
  endings: number,
  which: 'all' | 'won' = 'all',
): { duels: number; total: bigint; squares: bigint } {
  let [duels, total, squares, beyond] = [0, 0, 0, 0n];
  outcomes.forEach((count, outcome) => {
    if (which === 'won' && winner(outcome % endings) === undefined) return;
    const rounds = Math.floor(outcome / endings);
    duels += count;
    total += rounds * count;
    // Only the squares can outgrow a number, and a bigint is slow.
    if (Number.isSafeInteger(squares + rounds * rounds * count)) squares += rounds * rounds * count;
    else beyond += BigInt(rounds * count) * BigInt(rounds);
  });
  return { duels, total: BigInt(total), squares: BigInt(squares) + beyond };
}

export type Pairs = readonly (readonly [number, number])[];

/** The pairs of columns that intervals need: each with itself, and the two of each ratio. */
export const productsOf = ({ counts, uses }: Columns): Pairs => knownProducts(counts)(uses);

const knownProducts = onceEach((counts: Columns['counts']) =>
  onceEach((uses: Columns['uses']) => listProducts({ counts, uses })),
);

function listProducts({ counts, uses }: Columns): Pairs {
  const squares = Array.from({ length: 2 * counts.length }, (_, column) => [column, column] as const);
  const crosses = ratiosOf(counts).flatMap(({ of, per }) =>
    SIDES.map((side) => [columnOf(counts, of, side), columnOf(counts, per, side)] as const),
  );
  const ofUses = countedUses(uses)
    .filter(({ positions }) => positions.length > 0)
    .flatMap(
      ({ total, positions }): Pairs => [
        [total, total],
        ...positions.flatMap(
          (_, index): Pairs => [
            [total + 1 + index, total + 1 + index],
            [total + 1 + index, total],
          ],
        ),
      ],
    );
  return [...squares, ...crosses, ...ofUses];
}

/** The one of `sums` that is for these two columns, where there is one for each of `pairs`. */
export function sumAt(sums: readonly bigint[], pairs: Pairs, left: number, right: number): bigint {
  return sums[pairs.findIndex((pair) => pair[0] === left && pair[1] === right)] ?? 0n;
}

export function ratioSums({ totals, products }: Tally, pairs: Pairs, top: number, bottom: number): RatioSums {
  return {
    top: totals[top] ?? 0n,
    bottom: totals[bottom] ?? 0n,
    topSquares: sumAt(products, pairs, top, top),
    bottomSquares: sumAt(products, pairs, bottom, bottom),
    products: sumAt(products, pairs, top, bottom),
  };
}

export function emptyTally(): Tally {
  return { duels: 0, totals: [], products: [], outcomes: new Map() };
}

function addAt(sums: bigint[], index: number, amount: bigint): void {
  sums[index] = (sums[index] ?? 0n) + amount;
}

export function addSums(sums: bigint[], more: readonly bigint[]): void {
  for (const [index, amount] of more.entries()) addAt(sums, index, amount);
}

function addCounts(counts: Map<number, number>, more: ReadonlyMap<number, number>): void {
  for (const [key, duels] of more) counts.set(key, (counts.get(key) ?? 0) + duels);
}

export function addTally(tally: Tally, more: Tally): void {
  tally.duels += more.duels;
  addSums(tally.totals, more.totals);
  addSums(tally.products, more.products);
  addCounts(tally.outcomes, more.outcomes);
  for (const key of ['parts', 'fights'] as const) {
    if (more[key]) tally[key] ??= more[key].map(emptyTally);
    for (const [at, part] of more[key]?.entries() ?? []) addTally(tally[key]![at]!, part);
  }
  if (more.paired === undefined) return;
  tally.paired ??= { second: emptyTally(), joint: emptyJoint() };
  const { second, joint } = tally.paired;
  addTally(second, more.paired.second);
  addSums(joint.crosses, more.paired.joint.crosses);
  joint.rounds += more.paired.joint.rounds;
  addSums(joint.won, more.paired.joint.won);
  addCounts(joint.results, more.paired.joint.results);
}

/** Cleared histograms, kept because clearing the used part is cheaper than allocating a new one. */
const spare: Int32Array[] = [];

/** Adds up batches of one cell. */
export class Tallier {
  private readonly tally = emptyTally();
  private readonly histogram: Int32Array;
  private highest = 0;

  constructor(
    private readonly products: Pairs,
    private readonly endings: number,
    maxRounds: number,
  ) {
    const used = spare.pop();
    const size = (maxRounds + 1) * endings;
    this.histogram = used !== undefined && used.length >= size ? used : new Int32Array(size);
  }

  /** So many of its rows may be `unplayed`, and 0 in every column. */
  add(batch: Batch, unplayed = 0): void {
    const { tally } = this;
    tally.duels += batch.size - unplayed;
    this.histogram[0]! -= unplayed;
    for (let column = 0; column < batch.counts.length; column++)
      addAt(tally.totals, column, batch.total(column));
    this.products.forEach(([left, right], index) => {
      addAt(tally.products, index, batch.product(left, right));
    });
    this.highest |= countOutcomes(batch, this.endings, this.histogram);
  }

  finish(): Tally {
    const { histogram } = this;
    for (let outcome = 0; outcome <= this.highest; outcome++) {
      const duels = histogram[outcome];
      if (duels) this.tally.outcomes.set(outcome, duels);
    }
    histogram.fill(0, 0, this.highest + 1);
    spare.push(histogram);
    return this.tally;
  }
}

/** Gives an upper bound on the outcomes counted: their bitwise OR, which needs no branch. */
function countOutcomes({ size, rounds, endings }: Batch, stride: number, duels: Int32Array): number {
  let bits = 0;
  for (let row = 0; row < size; row++) {
    const outcome = rounds[row]! * stride + endings[row]!;
    duels[outcome]!++;
    bits |= outcome;
  }
  return bits;
}
