// The `counter` tactic. A combatant knows the tables, its own sheet, and the mode that a foe used last.
// It does not know the foe's sheet, so it weighs the modes as if the foe's were like its own at the start.
import { expectation } from '../dice/branching.js';
import type { Counters } from '../tactics.js';
import { isStrike } from './modes.js';
import { naturalSaveFails, saveFails } from './save.js';
import type { Attack, Defense, Setup, Sheet } from './setup.js';
import { BUFFER_COLUMN, bareColumn, modifier, WIS } from './setup.js';

type Column = Pick<Defense, 'column' | 'hardness'>;

/** Merits are by the chart column that a foe gave, and by the `id` of the attack that it made. */
export function countersFor(own: Sheet, foes: readonly Sheet[], { naturalSaves }: Setup): Counters {
  const expectedDamage = (attack: Attack, by: Sheet, { column, hardness }: Column): number => {
    const power = modifier(own.scores[own.keyAbility ?? attack.keyedTo]!) + own.dcBonus;
    const edge = power + attack.chart[column]! - own.baseWill - modifier(own.scores[WIS]!);
    const stopped = (attack.ignoresHardness ? 0 : own.hardness + hardness) + by.damageBonus - own.damageBonus;
    const thrown = column === BUFFER_COLUMN ? attack.stun : attack.dice;
    const chance = expectation((all) =>
      Number(all.askPair(0, 20, naturalSaves ? naturalSaveFails : saveFails, edge)),
    );
    return chance * expectation((all) => Math.max(0, all.sum(0, thrown) - stopped));
  };

  const counters = { attacks: [] as number[][], defenses: [] as number[][] };
  for (const foe of foes) {
    // Hit points cannot be weighed against ability points, so the weapon is the last resort.
    for (const seen of own.attacks.counters
      ? [{ column: bareColumn(foe), hardness: 0 }, ...foe.defenses.options]
      : [])
      counters.attacks[seen.column] ??= own.attacks.options.map((attack) =>
        isStrike(attack) ? -1 : expectedDamage(attack, own, seen),
      );
    for (const attack of own.defenses.counters ? foe.attacks.options.filter((each) => !isStrike(each)) : [])
      counters.defenses[attack.id] ??= own.defenses.options.map(
        (defense) => -expectedDamage(attack, foe, defense),
      );
  }
  return counters;
}
