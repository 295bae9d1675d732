// What the rule text is given of a combatant, and what reports say of it.

import type { FilledSheet } from '../../compile/cell-data.js';
import { other } from '../../endings.js';
import type { Combatant } from '../../groups/roster.js';
import { LIMITS, UNLIMITED } from '../../limits.js';
import type { CellInput, Description, Diagnostics } from '../../ruleset.js';
import { fractionOf, startingPoints, tacticTraits } from '../common.js';
import type { Probe } from '../from-text.js';
import { isIdle, OUT_OF_RANGE, TOO_FEW_POINTS } from '../idle.js';
import type { MatrixRules, MatrixSheet } from './fields.js';

/** Without `points`, the rule text works out a psionic's strength. */
export function sharedSheet(
  combatant: Combatant<MatrixSheet>,
  points: number | string | undefined,
  diagnostics: Diagnostics,
): FilledSheet {
  const { sheet } = combatant;
  if (!sheet.psionic)
    return { fields: { ...sheet, points: 0, attack: 'none', defense: 'none' }, private: {} };
  return points === undefined
    ? { fields: sheet, private: { derivesPoints: true, ...fractionOf(sheet.pointsScale) } }
    : {
        fields: { ...sheet, points: startingPoints(points, combatant, diagnostics) },
        private: { hasFormula: typeof points === 'string' && points !== UNLIMITED },
      };
}

/** `traitsOf` is given the most strength that it can have, or its formula, before and after its scale. */
export function describeShared(
  { rules, teams }: CellInput<MatrixRules, MatrixSheet>,
  combatant: Combatant<MatrixSheet>,
  filled: FilledSheet,
  probe: Probe,
  diagnostics: Diagnostics,
  traitsOf: (unscaled: number | string, scaled: number | string) => readonly string[],
): Description {
  const { sheet } = combatant;
  const foe = teams[other(combatant.side)][0]!;
  const { derivesPoints } = filled.private;
  const most = derivesPoints
    ? Math.round(probe.average('mostRolled', combatant, foe))
    : (filled.fields.points as number | string);
  const scaled = derivesPoints ? startingPoints(most, combatant, diagnostics) : most;
  const needs = {
    inRange: foe.sheet.psionic ? OUT_OF_RANGE : 'only a blast within its range can reach a non-psionic',
    mayKnow: 'it has too few powers to know those modes',
    mayBeStrongEnough: `it takes an attack strength of ${rules.blast.leastStrength} to attack a non-psionic`,
    mayAfford: TOO_FEW_POINTS,
  };
  const helm = sheet.helm ? ['helm of telepathy'] : [];
  return {
    traits: sheet.psionic
      ? [...traitsOf(most, scaled), `${filled.fields.hp} hp`, ...helm, ...tacticTraits(sheet, rules)]
      : [`non-psionic ${sheet.class}`, `Int ${sheet.abilities.int}`, `Wis ${sheet.abilities.wis}`, ...helm],
    damageUnit: 'strength points',
    idle:
      (typeof scaled === 'string' || scaled <= LIMITS.points) && isIdle(combatant, needs, probe, diagnostics),
  };
}
