// Warning of a combatant that can never attack.
import type { Combatant } from '../groups/roster.js';
import type { Diagnostics } from '../ruleset.js';
import type { Tactic } from '../tactics/tactic.js';
import { modesOf } from '../tactics/tactic.js';
import type { Probe } from './from-text.js';

export const OUT_OF_RANGE = 'the foe is out of range';
export const TOO_FEW_POINTS = 'it has too few points';

/**
 * Whether it can never attack, with a warning unless its tactic says so. `needs` names the formulas that must hold
 * for an attack, each stricter than the one before, with the reason to give where one cannot.
 */
export function isIdle(
  combatant: Combatant<{ readonly psionic: boolean; readonly attack?: Tactic }>,
  needs: Readonly<Record<string, string | undefined>>,
  probe: Probe,
  diagnostics: Diagnostics,
): boolean {
  const { sheet, path, name } = combatant;
  const formulas = Object.keys(needs);
  const holds = (formula: string): boolean => probe.holdsForSomeAttack(formula, combatant);
  const hasModes = sheet.psionic && modesOf(sheet.attack).length > 0;
  if (hasModes && (!probe.isByTheBook || holds(formulas.at(-1)!))) return false;
  if (sheet.psionic && sheet.attack !== 'none') {
    const reason = hasModes
      ? needs[formulas.find((formula) => !holds(formula))!]
      : 'it has no attack tactic (write `attack: none` if you mean that)';
    diagnostics.warn(`${path}.attack`, `${name} can never attack: ${reason}`);
  }
  return probe.isByTheBook;
}
