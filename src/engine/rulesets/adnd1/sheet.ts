// What the rule text is given of a combatant, and what reports say of it.
import type { FilledSheet } from '../../compile/cell-data.js';
import type { Combatant } from '../../groups/roster.js';
import type { CellInput, Description, Diagnostics } from '../../ruleset.js';
import { modesOf } from '../../tactics/tactic.js';
import type { Probe } from '../from-text.js';
import { describeShared, sharedSheet } from '../matrix/sheet.js';
import type { Rules, Sheet } from './fields.js';
import { MONSTERS } from './monsters.js';

/** The one defense of a mind that uses psychic crush. */
const SHIELD = 'thought-shield';

export function sheetOf(
  { rules }: CellInput<Rules, Sheet>,
  combatant: Combatant<Sheet & { readonly monster?: string }>,
  diagnostics: Diagnostics,
): FilledSheet {
  const { psionic, points, attack, monster, hp } = combatant.sheet;
  const filled = sharedSheet(combatant, points === 'roll' ? undefined : points, diagnostics);
  const crushes = psionic && modesOf(attack).some((id) => rules.attacks[id]!.special === 'crush');
  const knowsShield = monster === undefined || MONSTERS.byId[monster]!.defenses.includes(SHIELD);
  const shield = crushes && knowsShield && Object.hasOwn(rules.defenses, SHIELD) ? SHIELD : undefined;
  const fields =
    monster !== undefined && hp === 1 ? { ...filled.fields, hp: rules.rulings.monsterHp } : filled.fields;
  return { fields, private: { ...filled.private, shield } };
}

export function describe(
  input: CellInput<Rules, Sheet>,
  combatant: Combatant<Sheet>,
  filled: FilledSheet,
  probe: Probe,
  diagnostics: Diagnostics,
): Description {
  const { points, pointsScale, range } = combatant.sheet;
  const scale = pointsScale === 1 ? '' : ` × ${pointsScale}`;
  return describeShared(input, combatant, filled, probe, diagnostics, (most, scaled) => [
    points === 'roll'
      ? `attack strength (d100 + ${Number(most) - 100})${scale}`
      : `attack strength ${scaled}`,
    ...(range === undefined ? [] : [`range ${range} ft`]),
  ]);
}
