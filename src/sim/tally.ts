import type { Block } from '../engine/block.js';
import type { Count } from '../engine/counts.js';
import { columnOf } from '../engine/counts.js';
import { SIDES } from '../engine/endings.js';

/** The metrics that are one total over another. A ruleset has those whose two counts it has. */
export const RATIOS = [
  { id: 'hitRate', label: 'Hit rate', of: 'hits', per: 'attacks' },
  { id: 'damagePerAttack', label: 'Damage per attack', of: 'damage', per: 'attacks' },
  { id: 'damagePerPoint', label: 'Damage per point', of: 'damage', per: 'spent' },
] as const;

export type Ratio = (typeof RATIOS)[number];

export function ratiosOf(counts: readonly Count[]): readonly Ratio[] {
  return RATIOS.filter(({ of, per }) => columnOf(counts, of) >= 0 && columnOf(counts, per) >= 0);
}

/** All that is kept of a cell's duels. Every part is a whole number, so tallies add up exactly in any order. */
export interface Tally {
  duels: number;
  /** For each column of counts, its sum. */
  readonly totals: bigint[];
  /** For each of `productsOf`, the sum of those products. */
  readonly products: bigint[];
  /** Duels by `rounds × the number of endings + ending`. */
  readonly outcomes: Map<number, number>;
}

/** The pairs of columns that intervals need: each with itself, and then the two of each ratio, side by side. */
export function productsOf(counts: readonly Count[]): (readonly [number, number])[] {
  const squares = Array.from({ length: 2 * counts.length }, (_, column) => [column, column] as const);
  const crosses = ratiosOf(counts).flatMap(({ of, per }) =>
    SIDES.map((side) => [columnOf(counts, of, side), columnOf(counts, per, side)] as const),
  );
  return [...squares, ...crosses];
}

export function emptyTally(): Tally {
  return { duels: 0, totals: [], products: [], outcomes: new Map() };
}

function addAt(sums: bigint[], index: number, amount: bigint): void {
  sums[index] = (sums[index] ?? 0n) + amount;
}

export function addTally(tally: Tally, more: Tally): void {
  tally.duels += more.duels;
  for (const [index, total] of more.totals.entries()) addAt(tally.totals, index, total);
  for (const [index, product] of more.products.entries()) addAt(tally.products, index, product);
  for (const [outcome, duels] of more.outcomes)
    tally.outcomes.set(outcome, (tally.outcomes.get(outcome) ?? 0) + duels);
}

/** Kept between cells and all zero between uses, as clearing only what was used is cheaper than a new one. */
let histogram = new Int32Array(0);

/** Adds up blocks of one cell. */
export class Tallier {
  private readonly tally = emptyTally();
  private highest = 0;

  constructor(
    private readonly products: readonly (readonly [number, number])[],
    private readonly endings: number,
    maxRounds: number,
  ) {
    if (histogram.length < (maxRounds + 1) * endings) histogram = new Int32Array((maxRounds + 1) * endings);
  }

  add(block: Block): void {
    const { tally } = this;
    tally.duels += block.size;
    for (let column = 0; column < block.counts.length; column++)
      addAt(tally.totals, column, block.total(column));
    this.products.forEach(([left, right], index) => {
      addAt(tally.products, index, block.product(left, right));
    });
    this.highest |= countOutcomes(block, this.endings, histogram);
  }

  finish(): Tally {
    for (let outcome = 0; outcome <= this.highest; outcome++) {
      const duels = histogram[outcome];
      if (duels) this.tally.outcomes.set(outcome, duels);
    }
    histogram.fill(0, 0, this.highest + 1);
    return this.tally;
  }
}

/** Gives a bound on the outcomes counted: all their bits together, which needs no branch. */
function countOutcomes({ size, rounds, endings }: Block, stride: number, duels: Int32Array): number {
  let bits = 0;
  for (let row = 0; row < size; row++) {
    const outcome = rounds[row]! * stride + endings[row]!;
    duels[outcome]!++;
    bits |= outcome;
  }
  return bits;
}
