// A MTHAC0 roll and a psionic power, which duels and contests share.
import type { Question } from '../dice/dice.js';
import type { ValueOf } from '../fields.js';
import { distance, group, integer, optional } from '../fields.js';
import type { Fighter } from '../groups/roster.js';
import type { Remarks } from '../ruleset.js';

export const SOURCE = 'Brax’s house rules for Dark Sun';

export const MTHAC0 = { label: 'MTHAC0' };

export const POWER_FIELDS = group('A psionic power', {
  mac: optional(integer('The MAC that a roll must hit to use the power', { label: 'power’s MAC' })),
  cost: optional(integer('Psp, if the roll succeeds', { min: 0, label: 'power’s cost' })),
  failCost: integer('Psp, if the roll fails', { min: 0, default: 1, label: 'cost of failure' }),
  range: optional(distance('The power’s range; unlimited unless given', { label: 'power’s range' })),
});

export interface Power {
  readonly mac: number;
  readonly cost: number;
  readonly failCost: number;
}

export function powerOf(
  { who, path }: Fighter<{ readonly power: ValueOf<typeof POWER_FIELDS> }>,
  remarks: Remarks,
): Power {
  const { mac, cost, failCost } = who.power;
  if (mac === undefined || cost === undefined)
    remarks.error(`${path}.power`, 'needs a mac and a cost, such as { mac: 10, cost: 6 }');
  return { mac: mac ?? 0, cost: cost ?? 0, failCost };
}

/** The least d20 that hits, given MTHAC0 with its penalties less the MAC. A natural 1 misses and a natural 20 hits. */
export function leastToHit(gap: number): number {
  return Math.max(2, Math.min(20, gap));
}

/** The die if it hits, and else 0: for where the lower of two successful dice wins. */
export const dieIfHit: Question<number> = (face, least) => (face >= least ? face : 0);
