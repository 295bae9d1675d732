// What the rule text is given of a combatant, and what reports say of it.
import type { FilledSheet } from '../../compile/cell-data.js';
import { other } from '../../endings.js';
import type { Combatant } from '../../groups/roster.js';
import type { CellInput, Description, Diagnostics } from '../../ruleset.js';
import { startingPoints, tacticTraits } from '../common.js';
import type { Probe } from '../from-text.js';
import { isIdle } from '../idle.js';
import type { Rules, Sheet } from './fields.js';

export function sheetOf(_input: unknown, combatant: Combatant<Sheet>, diagnostics: Diagnostics): FilledSheet {
  const { sheet } = combatant;
  // A non-psionic has none unless it is given its own.
  const fields = { ...sheet, points: startingPoints(sheet.points ?? 0, combatant, diagnostics) };
  return {
    fields: sheet.psionic === false ? { ...fields, attack: 'none', defense: 'none' } : fields,
    private: {},
  };
}

export function describe(
  { rules, teams }: CellInput<Rules, Sheet>,
  combatant: Combatant<Sheet>,
  _filled: FilledSheet,
  probe: Probe,
  diagnostics: Diagnostics,
): Description {
  const { path, side, name } = combatant;
  const sheet = { psionic: true, ...combatant.sheet };
  const foe = teams[other(side)][0]!;
  const warning = probe.sentence('ownWarning', combatant, foe);
  if (warning !== '') diagnostics.warn(path, `${name} ${warning}`);

  const needs = { usable: 'it has too few points, or no foe in range' };
  const idle = isIdle({ ...combatant, sheet }, needs, probe, diagnostics);
  return {
    traits: [
      ...probe.sentence('ownTraits', combatant, foe).split(', ').filter(Boolean),
      ...(sheet.psionic ? tacticTraits(sheet, rules) : []),
    ],
    damageUnit: 'game units',
    idle,
  };
}
