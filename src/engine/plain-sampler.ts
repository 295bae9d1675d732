import type { Block, Sampler } from './block.js';
import { BLOCK_SIZE } from './block.js';
import type { SeedWords } from './dice/hash.js';
import { SeededDice } from './dice/seeded.js';
import type { Duel } from './duel.js';
import { Referee } from './duel.js';

// Shared by this thread's samplers, so that a small cell costs no allocation of its own.
export const endings = new Int32Array(BLOCK_SIZE);
export const rounds = new Int32Array(BLOCK_SIZE);
const ones = new Float64Array(BLOCK_SIZE).fill(1);
const columns: Float64Array[] = [];

export function columnsFor(count: number): readonly Float64Array[] {
  while (columns.length < count) columns.push(new Float64Array(BLOCK_SIZE));
  return columns.slice(0, count);
}

export function blockOf(counts: readonly Float64Array[], size: number): Block {
  return {
    size,
    endings,
    rounds,
    counts,
    total: (column) => dot(counts[column]!, ones, size),
    product: (left, right) => dot(counts[left]!, counts[right]!, size),
  };
}

/** The scalar engine: the plain rules on seeded dice, one duel at a time. */
export class PlainSampler implements Sampler {
  private readonly referee: Referee;
  private readonly dice: SeededDice;
  private readonly counts: readonly Float64Array[];

  constructor(duel: Duel, maxRounds: number, seed: SeedWords) {
    this.referee = new Referee(duel, maxRounds);
    this.dice = new SeededDice(seed);
    this.counts = columnsFor(duel.counts.length);
  }

  play(first: number, size: number): Block {
    for (let row = 0; row < size; row++) this.playOne(first + row, row);
    return blockOf(this.counts, size);
  }

  private playOne(duel: number, row: number): void {
    const { referee, counts } = this;
    endings[row] = referee.play(this.dice.openDuel(duel));
    rounds[row] = referee.rounds;
    const counted = referee.duel.counts;
    for (let column = 0; column < counts.length; column++) counts[column]![row] = counted[column]!;
  }
}

export function dot(left: ArrayLike<number>, right: ArrayLike<number>, size: number): bigint {
  let sum = 0;
  for (let row = 0; row < size; row++) sum += left[row]! * right[row]!;
  // Counts are never negative, so a sum that ends in the exact range never left it.
  if (sum <= Number.MAX_SAFE_INTEGER) return BigInt(sum);
  let exact = 0n;
  for (let row = 0; row < size; row++) exact += BigInt(left[row]!) * BigInt(right[row]!);
  return exact;
}
