// What the rule text is given of a combatant, and what reports say of it.
import type { Sheet } from '../compile/cell-data.js';
import type { Fighter } from '../groups/roster.js';
import { sharedProfile, sharedSheet } from '../matrix/sheet.js';
import type { Profile, Remarks, Scene } from '../ruleset.js';
import { modesOf } from '../tactics.js';
import type { Probe } from '../text-ruleset.js';
import type { Combatant, Rules } from './fields.js';

/** The one defense of a mind that uses psychic crush. */
const SHIELD = 'thought-shield';

export function sheetOf(
  { rules }: Scene<Rules, Combatant>,
  fighter: Fighter<Combatant>,
  remarks: Remarks,
): Sheet {
  const { psionic, points, attack } = fighter.who;
  const sheet = sharedSheet(fighter, points === 'roll' ? undefined : points, remarks);
  const crushes = psionic && modesOf(attack).some((id) => rules.attacks[id]!.special === 'crush');
  const shield = crushes && Object.hasOwn(rules.defenses, SHIELD) ? SHIELD : undefined;
  return { ...sheet, private: { ...sheet.private, shield } };
}

export function profileOf(
  scene: Scene<Rules, Combatant>,
  fighter: Fighter<Combatant>,
  sheet: Sheet,
  probe: Probe,
  remarks: Remarks,
): Profile {
  const { points, pointsScale } = fighter.who;
  const scale = pointsScale === 1 ? '' : ` × ${pointsScale}`;
  return sharedProfile(scene, fighter, sheet, probe, remarks, (most, scaled) => [
    points === 'roll' ? `attack strength (d100 + ${most - 100})${scale}` : `attack strength ${scaled}`,
  ]);
}
