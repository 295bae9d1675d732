import { lowestBit } from '../bits.js';
import { SPENT } from '../counts.js';
import type { Narrator } from '../duel.js';
import type { Side } from '../endings.js';
import { Arena } from '../groups/arena.js';
import { MIND_SIZE, Mind } from './mind.js';
import type { Setup, Sheet } from './setup.js';
import { COUNTS } from './setup.js';
import { Story } from './story.js';

export class Mindscape extends Arena<Sheet, Mind> {
  readonly story: Story | undefined;

  constructor(
    readonly setup: Setup,
    narrator?: Narrator,
  ) {
    super(
      setup.teams,
      { row: MIND_SIZE, shared: 1, counts: COUNTS.length },
      (sheet, side, place, row) => new Mind(sheet, side, place, row, setup),
    );
    this.story = narrator && new Story(narrator, this.inGroups);
  }

  /** The side that has the initiative. */
  get first(): Side {
    return this.shared[0] as Side;
  }

  set first(side: Side) {
    this.shared[0] = side;
  }

  /** Those of a side that can be attacked. One that shelters others is never sheltered itself. */
  exposed(side: Side): number {
    const standing = this.standing(side);
    if ((standing & (standing - 1)) === 0) return standing;
    let sheltered = 0;
    let sheltering = 0;
    for (let left = standing; left !== 0; left &= left - 1) {
      const { shelters } = this.teams[side][lowestBit(left)]!.defense;
      if (shelters === undefined) continue;
      sheltered |= shelters;
      sheltering |= left & -left;
    }
    return standing & (~sheltered | sheltering);
  }

  pay(mind: Mind, cost: number): void {
    this.counts[SPENT + mind.side]! += mind.lose(cost);
  }
}
