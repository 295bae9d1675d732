// What the rule text is given of a combatant, and what reports say of it.
import type { FilledSheet } from '../../compile/cell-data.js';
import type { Combatant } from '../../groups/roster.js';
import type { CellInput, Description, Diagnostics } from '../../ruleset.js';
import { counted } from '../../words.js';
import type { Probe } from '../from-text.js';
import { describeShared, sharedSheet } from '../matrix/sheet.js';
import type { Rules, Sheet } from './fields.js';

export function sheetOf(
  { rules }: CellInput<Rules, Sheet>,
  combatant: Combatant<Sheet>,
  diagnostics: Diagnostics,
): FilledSheet {
  const { sheet, path } = combatant;
  const { psionic, potential, points, powers, level } = sheet;
  const filled = sharedSheet(combatant, points, diagnostics);
  if (psionic && points === undefined) {
    const { mostPowers } = rules.classes[sheet.class]!;
    if (powers === undefined && level === undefined)
      diagnostics.error(
        `${path}.points`,
        'is missing: give points, or powers, or a level to roll them by, or psionic: false',
      );
    if ((powers ?? 0) > mostPowers)
      diagnostics.error(`${path}.powers`, `a ${sheet.class} has at most ${mostPowers}`);
  }
  const rollsPowers = psionic && points === undefined && powers === undefined;
  return {
    ...filled,
    private: { ...filled.private, rollsPotential: psionic && potential === 'roll', rollsPowers },
  };
}

export function describe(
  input: CellInput<Rules, Sheet>,
  combatant: Combatant<Sheet>,
  filled: FilledSheet,
  probe: Probe,
  diagnostics: Diagnostics,
): Description {
  const { class: calling, potential, points, powers, level, pointsScale } = combatant.sheet;
  const isFixed = points !== undefined || (powers !== undefined && potential !== 'roll');
  const training =
    powers === undefined
      ? `level ${level} ${calling}, powers rolled`
      : `${calling} with ${counted(powers, 'power')}`;
  return describeShared(input, combatant, filled, probe, diagnostics, (_, strength) => [
    ...(points === undefined ? [training] : []),
    potential === 'roll' ? 'potential rolled' : `potential ${potential}`,
    ...(isFixed ? [`attack strength ${strength}`] : pointsScale === 1 ? [] : [`strength × ${pointsScale}`]),
  ]);
}
