// What the rule text is given of a combatant, and what reports say of it.
import type { Sheet } from '../compile/cell-data.js';
import type { Fighter } from '../groups/roster.js';
import type { Profile, Remarks } from '../ruleset.js';
import type { Combatant } from './fields.js';
import { pointsOf, rankName } from './fields.js';

export function sheetOf(_scene: unknown, { who, path }: Fighter<Combatant>, remarks: Remarks): Sheet {
  if (who.psionic && who.effect === undefined)
    remarks.error(`${path}.effect`, 'is missing: give the target points of its effect, or psionic: false');
  return { fields: who, private: {} };
}

export function profileOf(_scene: unknown, { who }: Fighter<Combatant>): Profile {
  const [skill, psi, resist] = [who.skill, who.psi, who.resist].map((rank) => rankName(pointsOf(rank)));
  const powers = [
    `${skill} skill`,
    `${psi} Psi`,
    ...(who.injury > 0 ? [`injury ${who.injury}`] : []),
    `an effect of ${who.effect}`,
  ];
  return {
    traits: [...(who.psionic ? powers : ['non-psionic']), `${resist} resistance`],
    idle: !who.psionic,
  };
}
