// What the rule text is given of a contestant, and what reports say of it.

import type { FilledSheet } from '../../../compile/cell-data.js';
import { other } from '../../../endings.js';
import type { Combatant } from '../../../groups/roster.js';
import type { CellInput, Description, Diagnostics } from '../../../ruleset.js';
import { pointsInWords, startingPoints } from '../../common.js';
import type { Probe } from '../../from-text.js';
import { TOO_FEW_POINTS } from '../../idle.js';
import { checkPower } from '../power.js';
import type { Rules, Sheet } from './fields.js';

export function sheetOf(_input: unknown, combatant: Combatant<Sheet>, diagnostics: Diagnostics): FilledSheet {
  const { sheet, path } = combatant;
  for (const field of ['mthac0', 'points'] as const)
    if (sheet[field] === undefined) diagnostics.error(`${path}.${field}`, 'is missing');
  checkPower(combatant, diagnostics);
  return {
    fields: { ...sheet, points: startingPoints(sheet.points ?? 0, combatant, diagnostics) },
    private: {},
  };
}

export function describe(
  { teams }: CellInput<Rules, Sheet>,
  combatant: Combatant<Sheet>,
  filled: FilledSheet,
  probe: Probe,
  diagnostics: Diagnostics,
): Description {
  const { sheet, path, name, side } = combatant;
  const holds = (formula: string): boolean => probe.average(formula, combatant, teams[other(side)][0]!) > 0;
  const idle = probe.isByTheBook && !holds('usable');
  if (idle)
    diagnostics.warn(
      path,
      `${name} can never use its power: ${holds('inRange') ? TOO_FEW_POINTS : 'it is out of range'}`,
    );
  return {
    traits: [
      `MTHAC0 ${sheet.mthac0}`,
      pointsInWords(filled.fields.points, 'psp'),
      `power of MAC ${sheet.power.mac} and cost ${sheet.power.cost}`,
    ],
    damageUnit: 'psp',
    idle,
  };
}
