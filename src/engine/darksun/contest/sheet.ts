// What the rule text is given of a contestant, and what reports say of it.
import { startingPoints } from '../../combatant.js';
import type { Sheet } from '../../compile/cell-data.js';
import { other } from '../../endings.js';
import type { Fighter } from '../../groups/roster.js';
import { TOO_FEW_POINTS } from '../../idle.js';
import type { Profile, Remarks, Scene } from '../../ruleset.js';
import type { Probe } from '../../text-ruleset.js';
import { checkPower } from '../power.js';
import type { Combatant, Rules } from './fields.js';

export function sheetOf(_scene: unknown, fighter: Fighter<Combatant>, remarks: Remarks): Sheet {
  const { who, path } = fighter;
  for (const field of ['mthac0', 'points'] as const)
    if (who[field] === undefined) remarks.error(`${path}.${field}`, 'is missing');
  checkPower(fighter, remarks);
  return { fields: { ...who, points: startingPoints(who.points ?? 0, fighter, remarks) }, private: {} };
}

export function profileOf(
  { teams }: Scene<Rules, Combatant>,
  fighter: Fighter<Combatant>,
  sheet: Sheet,
  probe: Probe,
  remarks: Remarks,
): Profile {
  const { who, path, name, side } = fighter;
  const holds = (formula: string): boolean => probe.average(formula, fighter, teams[other(side)][0]!) > 0;
  const idle = probe.isByTheBook && !holds('usable');
  if (idle)
    remarks.warn(
      path,
      `${name} can never use its power: ${holds('inRange') ? TOO_FEW_POINTS : 'it is out of range'}`,
    );
  return {
    traits: [
      `MTHAC0 ${who.mthac0}`,
      `${sheet.fields.points} psp`,
      `power of MAC ${who.power.mac} and cost ${who.power.cost}`,
    ],
    damageUnit: 'psp',
    idle,
  };
}
