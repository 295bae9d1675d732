// What the rule text is given of a combatant.
import type { FilledSheet } from '../../compile/cell-data.js';
import { unwatched } from '../../compile/reading.js';
import { A, other } from '../../endings.js';
import type { Combatant } from '../../groups/roster.js';
import { feetBetween } from '../../groups/roster.js';
import type { CellInput, Diagnostics } from '../../ruleset.js';
import { isInOrder, mayPass, modesOf } from '../../tactics/tactic.js';
import type { Needs } from './classes.js';
import { classValuesOf } from './classes.js';
import type { Rules, Sheet } from './fields.js';
import { NATURAL_DEFENSE } from './fields.js';

export type DarkSunInput = CellInput<Rules, Sheet>;

const WITHOUT_PSIONICS = { attack: 'none', defense: 'none', stack: 1, calledShot: false, block: 'never' };

const attacksOf = ({ psionic, attack }: Sheet): readonly string[] => (psionic ? modesOf(attack) : []);

/** Where mental barrier has a price, a psionic must ask for it and pay. A non-psionic has it by nature. */
export function hasFreeBarrier({ psionic }: Sheet, { defenses }: Rules): boolean {
  return !psionic || defenses[NATURAL_DEFENSE]!.cost === 0;
}

export function needsOf({ rules, teams, surprise }: DarkSunInput, { side }: Combatant<Sheet>): Needs {
  const { victory } = rules.rulings;
  const attackers = teams[other(side)].map(({ sheet }) => sheet).filter((foe) => attacksOf(foe).length > 0);
  const isSubtle = (foe: Sheet): boolean =>
    foe.calledShot && attacksOf(foe).some((id) => rules.attacks[id]!.special === 'subtle');
  return {
    save:
      (victory !== 'breach' && attackers.length > 0) ||
      (surprise === other(side) && attackers.some(isSubtle)),
    hp: victory === 'death' && attackers.length > 0,
  };
}

export function sheetOf(
  input: DarkSunInput,
  combatant: Combatant<Sheet>,
  diagnostics: Diagnostics,
): FilledSheet {
  const { rules, teams } = input;
  const { sheet, path, side } = combatant;
  if (!Object.hasOwn(rules.defenses, NATURAL_DEFENSE)) {
    diagnostics.error('rules.defenses', `${NATURAL_DEFENSE} cannot be removed: every mind falls back on it`);
    return { fields: {}, private: {} };
  }
  const { maxStack } = unwatched(rules.rulings);
  if (sheet.psionic && typeof sheet.stack === 'number' && sheet.stack > maxStack)
    diagnostics.error(
      `${path}.stack`,
      `expected a whole number from 1 to ${maxStack} (the ruling maxStack), but found ${sheet.stack}`,
    );
  const { attacksInTwoRounds, saveVsSpell, ...byClass } = classValuesOf(
    combatant,
    rules,
    needsOf(input, combatant),
    diagnostics,
  );
  return {
    fields: {
      ...sheet,
      ...byClass,
      ...(!sheet.psionic && WITHOUT_PSIONICS),
      get saveVsSpell(): number {
        return saveVsSpell();
      },
    },
    most: {
      stack: typeof sheet.stack === 'number' && !('play' in sheet) ? maxStack : rules.rulings.maxStack,
    },
    private: {
      attacksInTwoRounds,
      fallback: fallbackOf(sheet, rules),
      everyDefense: hasFreeBarrier(sheet, rules) ? undefined : Object.keys(rules.defenses),
      blocksWith: sheet.psionic && sheet.block !== 'never' ? blockMode(rules, path, diagnostics) : undefined,
      ...forCones(input, combatant),
      isAlone: teams[side].length === 1,
      isOfA: side === A,
    },
  };
}

function fallbackOf(sheet: Sheet, rules: Rules): string | undefined {
  if (mayPass(sheet.defense)) return hasFreeBarrier(sheet, rules) ? NATURAL_DEFENSE : undefined;
  return heldBy(sheet, rules).findLast((id) => !sheet.psionic || rules.defenses[id]!.cost === 0);
}

/** The defenses that a combatant can come to hold. Once one is free, it never falls back on mental barrier. */
function heldBy(sheet: Sheet, rules: Rules): readonly string[] {
  const chosen = sheet.psionic ? modesOf(sheet.defense) : [];
  const free = chosen.findIndex((id) => rules.defenses[id]!.cost === 0);
  if (free < 0 || mayPass(sheet.defense))
    return hasFreeBarrier(sheet, rules) ? [...chosen, NATURAL_DEFENSE] : chosen;
  return isInOrder(sheet.defense) ? chosen.slice(0, free + 1) : chosen;
}

function blockMode({ attacks }: Rules, path: string, diagnostics: Diagnostics): string | undefined {
  const id = Object.keys(attacks).find((each) => attacks[each]!.special === 'block');
  if (id === undefined) diagnostics.error(`${path}.block`, 'these rules have no attack mode that can block');
  return id;
}

/** What matters only where a cone can catch an ally. */
function forCones({ rules, teams }: DarkSunInput, { side }: Combatant<Sheet>): FilledSheet['private'] {
  const [allies, foes] = [teams[side], teams[other(side)]];
  const hasCone = ({ sheet }: Combatant<Sheet>): boolean =>
    attacksOf(sheet).some((id) => rules.attacks[id]!.special === 'cone');
  if (allies.length === 1 || !allies.some(hasCone)) return {};
  const inRangeOf = (foe: Combatant<Sheet>): readonly string[] =>
    attacksOf(foe.sheet).filter((id) =>
      allies.some((ally) => feetBetween(foe, ally) <= rules.attacks[id]!.range),
    );
  return { fearedAttacks: [...new Set(foes.flatMap(inRangeOf))] };
}
