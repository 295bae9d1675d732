// What a combatant's class and level give it.
import { bandHolding, readBand } from '../../bands.js';
import type { Combatant } from '../../groups/roster.js';
import type { Diagnostics } from '../../ruleset.js';
import { inWords } from '../../words.js';
import { startingPoints } from '../common.js';
import type { Scores } from './abilities.js';
import type { Rules, Sheet } from './fields.js';

export interface ClassValues {
  readonly points: number | string;
  readonly baseWill: number;
}

export function classValuesOf(
  combatant: Combatant<Sheet>,
  { abilities, keyAbility }: Scores,
  rules: Rules,
  diagnostics: Diagnostics,
): ClassValues {
  const { sheet, path: at } = combatant;
  const { level } = sheet;

  const fromClass = (what: 'points' | 'baseWill'): number => {
    if (sheet.class === undefined) return 0;
    const table = sheet.class === 'psion' ? 'psion' : 'psychicWarrior';
    const row = bandHolding(rules[table], level);
    if (row === undefined) {
      diagnostics.error(
        `${at}.level`,
        `the ${inWords(sheet.class)}’s table has no level ${level}; give points and baseWill instead`,
      );
      return 0;
    }
    return rules[table][row]![what];
  };

  const bonusPoints = (): number => {
    const score = abilities[keyAbility];
    const row = bandHolding(rules.bonusPoints, score);
    if (row === undefined) {
      if (Object.keys(rules.bonusPoints).some((key) => (readBand(key)?.[0] ?? score) < score)) {
        diagnostics.error(
          sheet.keyScore === undefined ? `${at}.abilities.${keyAbility}` : `${at}.keyScore`,
          `the table of bonus points has no score ${score}; give points instead`,
        );
      }
      return 0;
    }
    const byLevel = rules.bonusPoints[row]!;
    const reached = Object.keys(byLevel).filter((key) => (readBand(key)?.[0] ?? Infinity) <= level);
    return reached.reduce((total, key) => total + byLevel[key]!, 0);
  };

  if (!sheet.psionic) return { points: 0, baseWill: sheet.baseWill ?? fromClass('baseWill') };
  if (sheet.points === undefined && sheet.class === undefined) {
    diagnostics.error(`${at}.points`, 'is missing: give points, or a class and level, or psionic: false');
  }
  const points = sheet.points ?? fromClass('points') + (sheet.class === 'psion' ? bonusPoints() : 0);
  return {
    points: startingPoints(points, combatant, diagnostics),
    baseWill: sheet.baseWill ?? fromClass('baseWill'),
  };
}
