// What the rule text is given of a combatant.
import type { FilledSheet } from '../../compile/cell-data.js';
import { other } from '../../endings.js';
import type { Combatant } from '../../groups/roster.js';
import type { CellInput, Diagnostics } from '../../ruleset.js';
import { modesOf } from '../../tactics/tactic.js';
import { scoresOf } from './abilities.js';
import { classValuesOf } from './classes.js';
import type { Rules, Sheet } from './fields.js';
import { flagFor, WEAPON } from './fields.js';

export const isArmed = ({ sheet }: Combatant<Sheet>): boolean => sheet.weapon.damage !== undefined;
export const strikes = ({ sheet }: Combatant<Sheet>): boolean => modesOf(sheet.attack).includes(WEAPON);

export function sheetOf(
  { rules, teams }: CellInput<Rules, Sheet>,
  combatant: Combatant<Sheet>,
  diagnostics: Diagnostics,
): FilledSheet {
  const { sheet, side, path } = combatant;
  const scores = scoresOf(sheet);
  const { abilities, keyAbility, lacking } = scores;
  const byClass = classValuesOf(combatant, scores, rules, diagnostics);
  const foes = teams[other(side)];
  if (foes.some(isArmed) && sheet.hp === undefined)
    diagnostics.error(`${path}.hp`, 'is missing: a foe is armed, so it needs hit points');
  checkWeapon(combatant, diagnostics);
  const mayGuard = sheet.psionic && sheet.guard && teams[side].length > 1;
  const guards = mayGuard
    ? [...modesOf(sheet.defense), ...Object.keys(rules.defenses)].find(
        (id) => rules.defenses[id]!.aura !== undefined,
      )
    : undefined;
  const withoutModes = sheet.psionic ? {} : { attack: strikes(combatant) ? WEAPON : 'none', defense: 'none' };
  const flags = [
    ...(sheet.feats ?? []).map((feat) => flagFor('took', feat)),
    ...lacking.map((ability) => flagFor('lacks', ability)),
  ];
  return {
    fields: { ...sheet, abilities, keyAbility, ...byClass, ...withoutModes },
    private: {
      guards,
      ...Object.fromEntries(flags.map((name) => [name, true])),
    },
  };
}

function checkWeapon(combatant: Combatant<Sheet>, diagnostics: Diagnostics): void {
  const { sheet, path, name } = combatant;
  if (!isArmed(combatant) && (strikes(combatant) || sheet.weapon.bonus !== 0))
    diagnostics.error(`${path}.weapon`, 'needs its damage, such as { bonus: 8, damage: 1d8+3 }');
  if (isArmed(combatant) && !strikes(combatant) && !sheet.psionic && sheet.attack !== 'none')
    diagnostics.warn(
      `${path}.attack`,
      `${name} is armed but never strikes on its turn: write \`attack: weapon\`, or \`attack: none\` if you mean that`,
    );
}
