// What the rule text is given of a combatant, and what reports say of it.
import type { Sheet } from '../compile/cell-data.js';
import type { Fighter } from '../groups/roster.js';
import { sharedProfile, sharedSheet } from '../matrix/sheet.js';
import { counted } from '../names.js';
import type { Profile, Remarks, Scene } from '../ruleset.js';
import type { Probe } from '../text-ruleset.js';
import type { Combatant, Rules } from './fields.js';

export function sheetOf(
  { rules }: Scene<Rules, Combatant>,
  fighter: Fighter<Combatant>,
  remarks: Remarks,
): Sheet {
  const { who, path } = fighter;
  const { psionic, potential, points, powers, level } = who;
  const sheet = sharedSheet(fighter, points, remarks);
  if (psionic && points === undefined) {
    const { mostPowers } = rules.classes[who.class]!;
    if (powers === undefined && level === undefined)
      remarks.error(
        `${path}.points`,
        'is missing: give points, or powers, or a level to roll them by, or psionic: false',
      );
    if ((powers ?? 0) > mostPowers)
      remarks.error(`${path}.powers`, `a ${who.class} has at most ${mostPowers}`);
  }
  const rollsPowers = psionic && points === undefined && powers === undefined;
  return {
    ...sheet,
    private: { ...sheet.private, rollsPotential: psionic && potential === 'roll', rollsPowers },
  };
}

export function profileOf(
  scene: Scene<Rules, Combatant>,
  fighter: Fighter<Combatant>,
  sheet: Sheet,
  probe: Probe,
  remarks: Remarks,
): Profile {
  const { class: calling, potential, points, powers, level, pointsScale } = fighter.who;
  const isFixed = points !== undefined || (powers !== undefined && potential !== 'roll');
  const training =
    powers === undefined
      ? `level ${level} ${calling}, powers rolled`
      : `${calling} with ${counted(powers, 'power')}`;
  return sharedProfile(scene, fighter, sheet, probe, remarks, (_, strength) => [
    ...(points === undefined ? [training] : []),
    potential === 'roll' ? 'potential rolled' : `potential ${potential}`,
    ...(isFixed ? [`attack strength ${strength}`] : pointsScale === 1 ? [] : [`strength × ${pointsScale}`]),
  ]);
}
