import fc from 'fast-check';
import { RULES } from '../../../src/engine/rulesets/dnd3/tables.js';
import { between, settings, some, someRows, tactics, throws } from '../../support/arbitraries.js';

const ATTACKS = Object.keys(RULES.attacks);
const DEFENSES = Object.keys(RULES.defenses);
const ABILITIES = ['str', 'dex', 'con', 'int', 'wis', 'cha'];

/** `small` ones are quick for the exact engine. */
export function experiments({ small }) {
  const modes = small ? 2 : 5;
  const combatant = fc
    .tuple(
      fc.record({
        points: between(0, small ? 14 : 90),
        psionic: between(0, 5).map((roll) => roll > 0),
        attack: tactics(ATTACKS, modes),
        defense: tactics(DEFENSES, modes),
        abilities: someRows(ABILITIES, between(1, small ? 7 : 20)),
      }),
      some({
        baseWill: between(-4, 10),
        initiative: between(-3, 3),
        level: between(1, 12),
        keyAbility: fc.constantFrom(...ABILITIES),
        dcBonus: between(-3, 8),
        damageBonus: between(-1, 2),
        hardness: between(0, 1),
        reserve: between(0, 6),
      }),
    )
    .map(([always, sometimes]) => ({ ...always, ...sometimes }));
  const dice = small ? throws(2, [2, 3, 4]) : throws(5, [1, 2, 3, 4, 6, 8, 12, 20, 24, 100]);
  return fc.record({
    ruleset: fc.constant('dnd3'),
    ...settings,
    maxRounds: fc.constantFrom(1, 2, 5, small ? 6 : 100),
    distance: fc.constantFrom(5, 20, 20, 20, 40),
    a: combatant,
    b: combatant,
    rules: some({
      attacks: someRows(
        ATTACKS,
        some({
          cost: between(0, 9),
          damage: dice,
          ability: fc.constantFrom(...ABILITIES),
          ignoresHardness: fc.boolean(),
        }),
      ),
      defenses: someRows(DEFENSES, some({ cost: between(0, 5), hardness: between(0, 3) })),
      chart: someRows(ATTACKS, someRows([...DEFENSES, 'nonpsionic', 'unanswered'], between(-12, 12))),
      rulings: some({
        attackAbility: fc.constantFrom('key', 'mode'),
        damageLowersModifiers: fc.boolean(),
        naturalSaves: fc.boolean(),
        victory: fc.constantFrom('helpless', 'death'),
        stunToWin: fc.constantFrom(1, 8, 'never'),
      }),
    }),
  });
}
