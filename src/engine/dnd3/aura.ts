// Tower of iron will, for allies.
import { lowestBit } from '../bits.js';
import type { Side } from '../endings.js';
import { feetBetween } from '../groups/roster.js';
import type { Battlefield } from './battlefield.js';
import type { Mind } from './mind.js';

/** The hardness that an ally's defense gives a mind against the attack that is being made. Two auras do not add up. */
export function auraOver(field: Battlefield, mind: Mind): number {
  let hardness = 0;
  for (const ally of field.teams[mind.side]) {
    const { raised } = ally;
    if (raised?.aura !== undefined && ally !== mind && feetBetween(ally, mind) <= raised.aura)
      hardness = Math.max(hardness, raised.hardness);
  }
  return hardness;
}

/** A guard that is not itself among the `attacked` raises its aura for one that is, unless another covers that one. */
export function raiseGuards(field: Battlefield, side: Side, attacked: number, attacker?: Mind): void {
  const team = field.teams[side];
  let uncovered = attacked;
  for (const mind of team) {
    if (uncovered === 0) return;
    const { guard } = mind.sheet;
    if (guard === undefined || mind === attacker || (attacked >> mind.place) & 1) continue;
    if (!field.stands(mind) || !mind.canDefend || mind.points < guard.cost) continue;
    for (let left = uncovered; left !== 0 && mind.raised === undefined; left &= left - 1) {
      const ally = team[lowestBit(left)]!;
      if (feetBetween(mind, ally) > guard.aura!) continue;
      uncovered &= ~(1 << ally.place);
      if (auraOver(field, ally) >= guard.hardness) continue;
      mind.raise(guard);
      field.story?.guards(mind, ally);
    }
  }
}
