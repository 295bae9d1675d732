// What a combatant's class and level give it.
import type { Ability } from '../combatant.js';
import { ABILITIES, startingPoints } from '../combatant.js';
import { bandHolding, readBand } from '../grid.js';
import type { Fighter } from '../groups/roster.js';
import { inWords } from '../names.js';
import type { Remarks } from '../ruleset.js';
import type { Combatant, Rules } from './fields.js';

export interface Character {
  readonly keyAbility: Ability;
  readonly points: number;
  readonly baseWill: number;
}

export function makeCharacter(fighter: Fighter<Combatant>, rules: Rules, remarks: Remarks): Character {
  const { who, path: at } = fighter;
  const { abilities, level } = who;
  const keyAbility =
    who.keyAbility ?? ABILITIES.reduce((best, next) => (abilities[next] > abilities[best] ? next : best));

  const fromClass = (what: 'points' | 'baseWill'): number => {
    if (who.class === undefined) return 0;
    const table = who.class === 'psion' ? 'psion' : 'psychicWarrior';
    const row = bandHolding(rules[table], level);
    if (row === undefined) {
      remarks.error(
        `${at}.level`,
        `the ${inWords(who.class)}’s table has no level ${level}; give points and baseWill instead`,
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
        remarks.error(
          `${at}.abilities.${keyAbility}`,
          `the table of bonus points has no score ${score}; give points instead`,
        );
      }
      return 0;
    }
    const byLevel = rules.bonusPoints[row]!;
    const reached = Object.keys(byLevel).filter((key) => (readBand(key)?.[0] ?? Infinity) <= level);
    return reached.reduce((total, key) => total + byLevel[key]!, 0);
  };

  if (!who.psionic) return { keyAbility, points: 0, baseWill: who.baseWill ?? fromClass('baseWill') };
  if (who.points === undefined && who.class === undefined) {
    remarks.error(`${at}.points`, 'is missing: give points, or a class and level, or psionic: false');
  }
  const points = who.points ?? fromClass('points') + (who.class === 'psion' ? bonusPoints() : 0);
  return {
    keyAbility,
    points: startingPoints(points, fighter, remarks),
    baseWill: who.baseWill ?? fromClass('baseWill'),
  };
}
