// The fields of a psionic power, which duels and contests share.
import type { ValueOf } from '../../fields.js';
import { distance, group, integer, optional } from '../../fields.js';
import type { Combatant } from '../../groups/roster.js';
import type { Diagnostics } from '../../ruleset.js';

export const SOURCE = 'Brax’s house rules for Dark Sun';

export const MTHAC0 = { label: 'MTHAC0' };

export const POWER_FIELDS = group('A psionic power', {
  mac: optional(integer('The MAC that a roll must hit to use the power', { label: 'power’s MAC' })),
  cost: optional(
    integer('The psp that the power costs if the roll succeeds', { min: 0, label: 'power’s cost' }),
  ),
  failCost: integer('The psp that the power costs if the roll fails', {
    min: 0,
    default: 1,
    label: 'cost of failure',
  }),
  range: optional(distance('The power’s range; unlimited unless given', { label: 'power’s range' })),
});

export function checkPower(
  { sheet, path }: Combatant<{ readonly power: ValueOf<typeof POWER_FIELDS> }>,
  diagnostics: Diagnostics,
): void {
  if (sheet.power.mac === undefined || sheet.power.cost === undefined)
    diagnostics.error(`${path}.power`, 'needs a mac and a cost, such as { mac: 10, cost: 6 }');
}
