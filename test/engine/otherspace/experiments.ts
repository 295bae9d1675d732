import fc from 'fast-check';
import { between, settings } from '../../support/arbitraries.js';

export function experiments() {
  const rank = fc.oneof(between(-1, 9), fc.constantFrom('poor', 'great', 'Legendary+1'));
  const combatant = fc.record({
    psionic: between(0, 5).map((roll) => roll > 0),
    skill: rank,
    psi: rank,
    resist: rank,
    effect: between(0, 14),
    injury: between(0, 2),
  });
  return fc.record({
    ruleset: fc.constant('otherspace'),
    ...settings,
    maxRounds: fc.constantFrom(1, 3, 20),
    a: combatant,
    b: combatant,
    rules: fc.record({ rulings: fc.record({ backlash: fc.constantFrom('loses', 'harmless') }) }),
  });
}
