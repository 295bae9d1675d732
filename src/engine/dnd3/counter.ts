// The `counter` tactic. A combatant knows the tables, its own sheet, and the mode that the foe used last.
// It does not know the foe's sheet, so it weighs the modes as if the foe's were like its own at the start.
import { expectation } from '../dice/branching.js';
import type { Side } from '../endings.js';
import { other } from '../endings.js';
import { naturalSaveFails, saveFails } from './save.js';
import type { Attack, Setup, Sheet } from './setup.js';
import { modifier, WIS } from './setup.js';

/** The merit of each of a side's options. A list is empty unless that tactic is `counter`. */
export interface Counters {
  /** By the chart column that the foe last gave: the damage that each attack would be expected to deal. */
  readonly attacks: readonly (readonly number[])[];
  /** By the foe's last attack: the damage that each defense would be expected to let through, negated. */
  readonly defenses: readonly (readonly number[])[];
}

export function countersFor(setup: Setup, side: Side): Counters | undefined {
  const own = setup.sheets[side];
  const foe = setup.sheets[other(side)];
  if (!own.attacks.counters && !own.defenses.counters) return undefined;

  const expectedDamage = (attack: Attack, defender: Sheet, column: number): number => {
    const keyedTo = own.keyAbility ?? attack.keyedTo;
    const edge =
      modifier(own.scores[keyedTo]!) +
      own.dcBonus +
      attack.chart[column]! -
      own.baseWill -
      modifier(own.scores[WIS]!);
    const hardness = attack.ignoresHardness
      ? 0
      : own.hardness + (defender.defenses.options[column - 1]?.hardness ?? 0);
    const dice = {
      ...attack.dice,
      bonus: attack.dice.bonus - (defender === own ? foe.damageBonus - own.damageBonus : 0),
    };
    const chance = expectation((all) =>
      Number(all.askPair(0, 20, setup.naturalSaves ? naturalSaveFails : saveFails, edge)),
    );
    return chance * expectation((all) => Math.max(0, all.sum(0, dice) - hardness));
  };

  const columns = own.attacks.counters
    ? Array.from({ length: foe.defenses.options.length + 1 }, (_, column) => column)
    : [];
  const threats = own.defenses.counters ? foe.attacks.options : [];
  return {
    attacks: columns.map((column) =>
      own.attacks.options.map((attack) => expectedDamage(attack, foe, column)),
    ),
    defenses: threats.map((attack) =>
      own.defenses.options.map((_, raised) => -expectedDamage(attack, own, raised + 1)),
    ),
  };
}
