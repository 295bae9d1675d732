// What the rule text is given of a combatant, and what reports say of it.
import type { FilledSheet } from '../../compile/cell-data.js';
import type { Combatant } from '../../groups/roster.js';
import type { Description, Diagnostics } from '../../ruleset.js';
import type { Sheet } from './fields.js';
import { pointsOf, rankName } from './fields.js';

export function sheetOf(
  _input: unknown,
  { sheet, path }: Combatant<Sheet>,
  diagnostics: Diagnostics,
): FilledSheet {
  if (sheet.psionic && sheet.effect === undefined)
    diagnostics.error(
      `${path}.effect`,
      'is missing: give the target points of its effect, or psionic: false',
    );
  return { fields: sheet, private: {} };
}

export function describe(_input: unknown, { sheet }: Combatant<Sheet>): Description {
  const [skill, psi, resist] = [sheet.skill, sheet.psi, sheet.resist].map((rank) => rankName(pointsOf(rank)));
  const powers = [
    `${skill} skill`,
    `${psi} Psi`,
    ...(sheet.injury > 0 ? [`injury ${sheet.injury}`] : []),
    `an effect of ${sheet.effect}`,
  ];
  return {
    traits: [...(sheet.psionic ? powers : ['non-psionic']), `${resist} resistance`],
    idle: !sheet.psionic,
  };
}
