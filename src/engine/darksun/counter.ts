// The `counter` tactic. A mind knows the chart, its own sheet, and the mode that it last saw the foe use.
// It does not know the foe's sheet, so it weighs the modes as if the foe's were like its own.
import { meanOfThrow } from '../dice/notation.js';
import type { Counters } from '../tactics.js';
import { leastToHit } from './power.js';
import type { Attack, Sheet } from './setup.js';

/** Merits are by the `id` of the mode that was seen. */
export function countersFor(own: Sheet, foes: readonly Sheet[]): Counters {
  const expected = (attack: Attack, defense: number, penalty: number): number =>
    ((21 - leastToHit(own.mthac0 + attack.chart[defense]! + penalty - own.mac)) / 20) *
    meanOfThrow(attack.dice);
  const counters = { attacks: [] as number[][], defenses: [] as number[][] };
  for (const foe of foes) {
    for (const { id } of own.attacks.counters ? [foe.fallback, ...foe.defenses.options] : [])
      counters.attacks[id] = own.attacks.options.map((attack) =>
        expected(attack, id, Math.min(...attack.penalties)),
      );
    for (const attack of own.defenses.counters ? foe.attacks.options : [])
      counters.defenses[attack.id] = own.defenses.options.map(({ id }) => -expected(attack, id, 0));
  }
  return counters;
}
