import fc from 'fast-check';
import { RULES } from '../../../src/engine/rulesets/adnd1/tables.js';
import { between, settings, some, someRows, tactics } from '../../support/arbitraries.js';

const ATTACKS = Object.keys(RULES.attacks);
const DEFENSES = Object.keys(RULES.defenses);

/** Experiments for either edition, given how it makes a character and its own rulings. */
export function matrixExperiments(ruleset, { small }, character, rulings = {}) {
  const common = fc.record({
    psionic: between(0, 5).map((roll) => roll > 0),
    class: fc.constantFrom('fighter', 'magic-user'),
    abilities: someRows(['int', 'wis', 'cha'], between(3, 18)),
    hp: between(1, 40),
    helm: fc.boolean(),
    reserve: fc.constantFrom(0, 0, 9),
    pointsScale: fc.constantFrom(1, 1, 1.5),
    attack: tactics(ATTACKS, small ? 2 : 5),
    defense: tactics(DEFENSES, small ? 2 : 5),
  });
  const combatant = fc.tuple(common, character).map(([shared, own]) => ({ ...shared, ...own }));
  return fc.record({
    ruleset: fc.constant(ruleset),
    ...settings,
    maxRounds: fc.constantFrom(1, 3, small ? 4 : 100),
    distance: fc.constantFrom(20, 20, 40, 55, 100),
    a: combatant,
    b: combatant,
    rules: fc.record({
      attacks: someRows(ATTACKS, some({ cost: between(0, 20) })),
      rulings: some({ defenseChoice: fc.constantFrom('secret', 'instinct', 'informed'), ...rulings }),
    }),
  });
}
