// A slot is a die's address within its duel. It does not depend on earlier rolls, so a changed rule leaves every
// other die of the duel as it was.
import { LIMITS } from '../limits.js';
import { DRAWS_PER_HASH, hashOf } from './hash.js';

/** A slot's lowest bits say which draw of its hash it is, so whatever is added to a slot leaves them alone. */
export const strideOf = (name: string): number => Math.imul(hashOf(name) | 1, DRAWS_PER_HASH);

/** Round 0 is everything before the first round: rolled characters, initiative, surprise. */
export const ROUND_STRIDE = strideOf('round');

/** Each later fight of a day has its slots so much further on. */
export const FIGHT_STRIDE = strideOf('fight');

/** A combatant's part in a slot. The first of each side has the same seat however many stand beside it. */
export function seat(side: number, place = 0): number {
  return side * LIMITS.combatants + place;
}

/** In a group, each combatant who ties for a turn has its own die. B's side begins at `firstB`. */
export function tieSlotOf(slot: number, who: number, firstB: number): number {
  const own = who < firstB ? seat(0, who - 1) : seat(1, who - firstB);
  return (slot + own * DRAWS_PER_HASH) | 0;
}
