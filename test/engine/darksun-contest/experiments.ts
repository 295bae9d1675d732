import fc from 'fast-check';
import { between, settings } from '../../support/arbitraries.js';

export function experiments() {
  const combatant = fc.record({
    mthac0: between(5, 25),
    points: between(0, 20),
    reserve: between(0, 2),
    power: fc.record({ mac: between(0, 12), cost: between(0, 7), failCost: between(0, 8) }),
  });
  return fc.record({
    ruleset: fc.constant('darksun-contest'),
    ...settings,
    maxRounds: fc.constantFrom(1, 3, 8),
    a: combatant,
    b: combatant,
    rules: fc.record({ rulings: fc.record({ cheapCritical: fc.boolean() }) }),
  });
}
