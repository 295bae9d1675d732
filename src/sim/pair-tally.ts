// Two rule sets played on the same dice, duel for duel.
import type { Block } from '../engine/block.js';
import { BLOCK_SIZE } from '../engine/block.js';
import type { Count } from '../engine/counts.js';
import { columnOf } from '../engine/counts.js';
import { DRAWS, SIDES, winner } from '../engine/endings.js';
import { dot } from '../engine/plain-sampler.js';
import type { Joint } from './tally.js';
import { ratiosOf } from './tally.js';

/** Which of the first game's columns are multiplied with which of the second's. */
export function crossesOf(first: readonly Count[], second: readonly Count[]): (readonly [number, number])[] {
  const ids = [
    ...first.map(({ id }) => [id, id]),
    ...ratiosOf(first).flatMap(({ of, per }) => [
      [of, per],
      [per, of],
    ]),
  ];
  return ids
    .flatMap(([left = '', right = '']) =>
      SIDES.map((side) => [columnOf(first, left, side), columnOf(second, right, side)] as const),
    )
    .filter(([, right]) => right >= 0);
}

/** The three draws, and then a win for each side. */
export const KINDS = DRAWS.length + 2;

/** Adds up what two games' blocks have in common. */
export class JointTallier {
  private readonly joint: Joint = { crosses: [], rounds: 0n, fates: new Map() };
  /** For each round, how many of the deadlines it is past. */
  private readonly lateness: Uint16Array;
  private readonly stride: number;
  // A block lasts only until the next is played, so the first game's is copied.
  private readonly counts: Float64Array[] = [];
  private readonly rounds = new Float64Array(BLOCK_SIZE);
  private readonly fates = new Int32Array(BLOCK_SIZE);

  constructor(
    private readonly crosses: readonly (readonly [number, number])[],
    deadlines: readonly number[],
    maxRounds: number,
  ) {
    this.lateness = Uint16Array.from(
      { length: maxRounds + 1 },
      (_, round) => deadlines.filter((deadline) => round > deadline).length,
    );
    this.stride = KINDS * (deadlines.length + 1);
  }

  keep(first: Block): void {
    for (const [index, column] of first.counts.entries()) {
      this.counts[index] ??= new Float64Array(BLOCK_SIZE);
      this.counts[index].set(column);
    }
    this.rounds.set(first.rounds);
    for (let row = 0; row < first.size; row++) this.fates[row] = this.fateOf(first, row);
  }

  add(second: Block): void {
    const { crosses, fates } = this.joint;
    for (const [index, [left, right]] of this.crosses.entries())
      crosses[index] = (crosses[index] ?? 0n) + dot(this.counts[left]!, second.counts[right]!, second.size);
    this.joint.rounds += dot(this.rounds, second.rounds, second.size);
    for (let row = 0; row < second.size; row++) {
      const fate = this.fateOf(second, row);
      if (fate === this.fates[row]) continue;
      const key = this.fates[row]! * this.stride + fate;
      fates.set(key, (fates.get(key) ?? 0) + 1);
    }
  }

  finish(): Joint {
    return this.joint;
  }

  /** `lateness × KINDS + kind`: all that any share needs to know of a duel. */
  private fateOf({ endings, rounds }: Block, row: number): number {
    const side = winner(endings[row]!);
    return this.lateness[rounds[row]!]! * KINDS + (side === undefined ? endings[row]! : DRAWS.length + side);
  }
}
