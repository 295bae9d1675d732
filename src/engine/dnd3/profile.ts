// What reports and replays say of a combatant.
import { tacticTraits } from '../combatant.js';
import type { Sheet } from '../compile/cell-data.js';
import { other } from '../endings.js';
import type { Fighter } from '../groups/roster.js';
import { isIdle, OUT_OF_RANGE, TOO_FEW_POINTS } from '../idle.js';
import { counted, inWords, signed } from '../names.js';
import type { Profile, Remarks, Scene } from '../ruleset.js';
import type { Probe } from '../text-ruleset.js';
import type { Character } from './character.js';
import type { Combatant, Rules } from './fields.js';
import { isArmed, strikes } from './sheet.js';

type Dnd3Scene = Scene<Rules, Combatant>;

export function profileOf(
  scene: Dnd3Scene,
  fighter: Fighter<Combatant>,
  sheet: Sheet,
  probe: Probe,
  remarks: Remarks,
): Profile {
  const { who } = fighter;
  const foes = scene.teams[other(fighter.side)];
  const will = `Will ${signed(Math.round(probe.average('will', foes[0]!, fighter)))}`;
  const calling = who.class === undefined ? [] : [`level ${who.level} ${inWords(who.class)}`];
  const body = [
    ...(foes.some(isArmed) ? [`${who.hp} hp`, `AC ${who.ac}`] : []),
    ...(isArmed(fighter) ? [`weapon ${signed(who.weapon.bonus)} (${who.weapon.damage})`] : []),
  ];
  const kinds = new Set(foes.map((foe) => foe.who.psionic));
  return {
    traits: who.psionic
      ? [
          ...calling,
          counted(sheet.fields.points as Character['points'], 'point'),
          will,
          ...body,
          ...tacticTraits(who, scene.rules),
          ...(sheet.private.guards ? ['guards its allies'] : []),
        ]
      : ['non-psionic', will, ...body, ...(strikes(fighter) ? ['attacks with weapon'] : [])],
    damageUnit: kinds.size > 1 ? undefined : kinds.has(true) ? 'ability points' : 'rounds of stun',
    // Even one that never strikes on its turn can make attacks of opportunity.
    idle: !strikes(fighter) && neverAttacks(scene, fighter, probe, remarks) && !isArmed(fighter),
  };
}

/** With a warning, if so. */
function neverAttacks(
  { teams }: Dnd3Scene,
  fighter: Fighter<Combatant>,
  probe: Probe,
  remarks: Remarks,
): boolean {
  const someoneMoves = teams.flat().some(strikes);
  const needs = someoneMoves
    ? { affordable: TOO_FEW_POINTS }
    : { inRange: OUT_OF_RANGE, usable: TOO_FEW_POINTS };
  return isIdle(fighter, needs, probe, remarks);
}
