// What the rule text is given of a combatant.
import type { Sheet } from '../compile/cell-data.js';
import { A, B, other } from '../endings.js';
import type { Fighter } from '../groups/roster.js';
import type { Remarks, Scene } from '../ruleset.js';
import { modesOf } from '../tactics.js';
import { makeCharacter } from './character.js';
import type { Combatant, Rules } from './fields.js';
import { WEAPON } from './fields.js';

export const isArmed = ({ who }: Fighter<Combatant>): boolean => who.weapon.damage !== undefined;
export const strikes = ({ who }: Fighter<Combatant>): boolean => modesOf(who.attack).includes(WEAPON);

export function sheetOf(
  { rules, teams }: Scene<Rules, Combatant>,
  fighter: Fighter<Combatant>,
  remarks: Remarks,
): Sheet {
  const { who, side, place, path } = fighter;
  const character = makeCharacter(fighter, rules, remarks);
  const foes = teams[other(side)];
  if (foes.some(isArmed) && who.hp === undefined)
    remarks.error(`${path}.hp`, 'is missing: a foe is armed, so it needs hit points');
  checkWeapon(fighter, remarks);
  const mayGuard = who.psionic && who.guard && teams[side].length > 1;
  const guards = mayGuard
    ? [...modesOf(who.defense), ...Object.keys(rules.defenses)].find(
        (id) => rules.defenses[id]!.aura !== undefined,
      )
    : undefined;
  const withoutModes = who.psionic ? {} : { attack: strikes(fighter) ? WEAPON : 'none', defense: 'none' };
  const isPaired = place < foes.length;
  return {
    fields: { ...who, ...character, ...withoutModes },
    private: { guards, isFirstOfPair: isPaired && side === A, isSecondOfPair: isPaired && side === B },
  };
}

function checkWeapon(fighter: Fighter<Combatant>, remarks: Remarks): void {
  const { who, path, name } = fighter;
  if (!isArmed(fighter) && (strikes(fighter) || who.weapon.bonus !== 0))
    remarks.error(`${path}.weapon`, 'needs its damage, such as { bonus: 8, damage: 1d8+3 }');
  if (isArmed(fighter) && !strikes(fighter) && !who.psionic && who.attack !== 'none')
    remarks.warn(
      `${path}.attack`,
      `${name} is armed but never strikes on its turn: write \`attack: weapon\`, or \`attack: none\` if you mean that`,
    );
}
