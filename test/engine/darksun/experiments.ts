import fc from 'fast-check';
import { RULES } from '../../../src/engine/rulesets/darksun/tables.js';
import { between, settings, some, someRows, tactics, throws } from '../../support/arbitraries.js';

const ATTACKS = Object.keys(RULES.attacks);
const DEFENSES = Object.keys(RULES.defenses);

/** `small` ones are quick for the exact engine. */
export function experiments({ small }) {
  const modes = small ? 2 : 5;
  const combatant = fc.record({
    class: fc.constantFrom('psionicist', 'psionicist', 'wild-talent'),
    level: fc.constantFrom(1, 7, 8, 13),
    mthac0: between(4, 22),
    mac: between(2, 12),
    points: between(0, small ? 16 : 140),
    psionic: between(0, 6).map((roll) => roll > 0),
    attack: tactics(ATTACKS, modes),
    defense: tactics(DEFENSES, modes),
    stack: fc.constantFrom(1, 1, 2, 5),
    calledShot: fc.boolean(),
    block: fc.constantFrom(...Array(8).fill('never'), 'stacked', 'always'),
    reserve: fc.constantFrom(0, 0, 5),
    saveVsSpell: between(5, 18),
    hp: between(1, small ? 4 : 20),
    power: fc.record({ mac: between(4, 12), cost: between(0, 5), range: fc.constantFrom(90, 900) }),
  });
  return fc.record({
    ruleset: fc.constant('darksun'),
    ...settings,
    maxRounds: fc.constantFrom(1, 2, 3, small ? 4 : 100, small ? 3 : 100),
    distance: fc.constantFrom(20, 20, 100, 170, 300),
    a: combatant,
    b: combatant,
    rules: some({
      attacks: someRows(
        ATTACKS,
        some({ cost: between(0, 9), damage: small ? throws(1, [2, 4]) : throws(4, [1, 3, 4, 8, 20, 30]) }),
      ),
      defenses: someRows(DEFENSES, some({ cost: between(0, 4) })),
      chart: someRows(ATTACKS, someRows(DEFENSES, between(-9, 9))),
      recovery: some({ restHours: between(1, 12) }),
      rulings: some({
        victory: fc.constantFrom('breach', 'breach', 'power', 'death'),
        forcedEntryHits: fc.constantFrom(1, 2, 3, 'never'),
        breachAt: fc.constantFrom('zero', 'below-zero'),
      }),
    }),
  });
}
