// From potential and level to powers, and from powers to modes and strength.

import type { Dice } from '../dice/dice.js';
import { atMost } from '../dice/dice.js';
import type { Banded } from '../matrix/setup.js';
import { banded, lookUp, ROLL } from '../matrix/setup.js';
import type { Combatant, Rules } from './fields.js';

/** The rules of character creation, as they hold for one class. */
export type Training = Rules['classes'][string] &
  Rules['strength'] & {
    readonly modifiers: Banded<number>;
    readonly attackModes: number;
    readonly defenseModes: number;
  };

export function trainingOf(rules: Rules, calling: Combatant['class']): Training {
  return {
    ...rules.classes[calling]!,
    ...rules.strength,
    modifiers: banded(rules.potential, (modifier) => modifier),
    attackModes: Object.keys(rules.attacks).length,
    defenseModes: Object.keys(rules.defenses).length,
  };
}

/** As a percentage, which may pass 100. */
export function chanceOfPower(
  { chancePerLevel, modifiers }: Training,
  potential: number,
  level: number,
): number {
  return level * (chancePerLevel + lookUp(modifiers, potential));
}

export function rollPowers(
  dice: Dice,
  slots: number,
  training: Training,
  potential: number,
  level: number,
): number {
  let powers = 0;
  for (let reached = 1; reached <= level && powers < training.mostPowers; reached++) {
    if (!dice.ask(slots + ROLL.power + reached - 1, 100, atMost, chanceOfPower(training, potential, reached)))
      continue;
    powers += dice.ask(slots + ROLL.extra + reached - 1, 100, atMost, potential - 1) ? 2 : 1;
  }
  return Math.min(powers, training.mostPowers);
}

export function attackModesOf(training: Training, powers: number): number {
  return powers === 0
    ? 0
    : Math.min(training.attackModes, 1 + Math.floor(powers / training.powersPerAttackMode));
}

export function defenseModesOf(training: Training, powers: number): number {
  return Math.min(training.defenseModes, Math.floor(powers / training.powersPerDefenseMode));
}

export function strengthOf(training: Training, potential: number, powers: number): number {
  return (
    potential +
    training.perPower * powers +
    training.perMode * (attackModesOf(training, powers) + defenseModesOf(training, powers))
  );
}
