// A slot is a die's address within its duel: round, actor, target and purpose. It does not depend on
// earlier rolls, so a changed rule leaves every other die of the duel as it was.
import { LIMITS } from '../limits.js';

// Odd strides, sized so that the last slot of the last round still fits in 32 bits.
const TARGET_STRIDE = 257;
const ACTOR_STRIDE = TARGET_STRIDE * 2 * LIMITS.combatants + 1;
const ROUND_STRIDE = ACTOR_STRIDE * 2 * LIMITS.combatants + 1;

/** Added to a slot of the stream that house rules' dice have to themselves. */
export const OWN_SLOTS = 2 ** 33;

/** A combatant's part in a slot. The first of each side has the same seat however many stand beside it. */
export function seat(side: number, place = 0): number {
  return side * LIMITS.combatants + place;
}

/** Round 0 is everything before the first round: rolled characters, initiative, surprise. */
export function slot(round: number, actor: number, target: number, purpose: number): number {
  return (Math.imul(round, ROUND_STRIDE) + actor * ACTOR_STRIDE + target * TARGET_STRIDE + purpose) | 0;
}
