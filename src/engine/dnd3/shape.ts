// Which cells the kernel covers, and what of a cell its code depends on.
import { highest } from '../dice/notation.js';
import type { Side } from '../endings.js';
import { A, B } from '../endings.js';
import { COUNTERS, TOO_LARGE } from '../lanes/kernel.js';
import { LANE_MAX } from '../lanes/memory.js';
import type { MenuShape } from '../lanes/tactics.js';
import { menuShape } from '../lanes/tactics.js';
import type { Setup, Sheet } from './setup.js';

export interface AttackShape {
  readonly keyedTo: number;
  readonly damages: number;
  readonly count: number;
  readonly sides: number;
}

export interface MindShape {
  readonly psionic: boolean;
  readonly attacks: readonly AttackShape[];
  readonly attackMenu: MenuShape;
  readonly defenseMenu: MenuShape;
}

export interface Shape {
  readonly minds: readonly [MindShape, MindShape];
  readonly surprise: Side | undefined;
  readonly damageLowersModifiers: boolean;
  readonly naturalSaves: boolean;
  readonly toTheDeath: boolean;
  readonly stunWins: boolean;
  /** False when the points are sure to run out before the rounds do. */
  readonly canTimeOut: boolean;
}

export function shapeOf(setup: Setup): Shape {
  return {
    minds: [mindShape(setup.sheets[A]), mindShape(setup.sheets[B])],
    surprise: setup.surprise,
    damageLowersModifiers: setup.damageLowersModifiers,
    naturalSaves: setup.naturalSaves,
    toTheDeath: setup.toTheDeath,
    stunWins: setup.stunToWin !== undefined,
    canTimeOut: setup.sheets.some((sheet) => mostAttacks(sheet) > setup.maxRounds),
  };
}

function mindShape({ psionic, attacks, defenses }: Sheet): MindShape {
  return {
    psionic,
    attacks: attacks.options.map(({ keyedTo, damages, dice: { count, sides } }) => ({
      keyedTo,
      damages,
      count,
      sides,
    })),
    attackMenu: menuShape(attacks),
    defenseMenu: menuShape(defenses),
  };
}

function mostAttacks({ points, attacks }: Sheet): number {
  return Math.max(
    0,
    ...attacks.options.map(({ cost }) => (cost === 0 ? Infinity : Math.floor(points / cost))),
  );
}

/** A save or a damage roll adds up at most seven of these, so they stay well inside a lane. */
const LARGEST_TERM = 4000;

export function refusal(setup: Setup): string | undefined {
  if (setup.sheets.some(({ attacks, defenses }) => attacks.counters || defenses.counters)) return COUNTERS;
  const fits = (sheet: Sheet): boolean => {
    const attacks = sheet.attacks.options;
    const terms = [
      ...sheet.scores,
      sheet.baseWill,
      sheet.initiative,
      sheet.dcBonus,
      sheet.hardness,
      ...sheet.defenses.options.map(({ hardness }) => hardness),
      ...attacks.flatMap(({ chart, dice }) => [...chart, dice.bonus, dice.count * dice.sides]),
    ];
    const turns = Math.min(setup.maxRounds + 1, mostAttacks(sheet));
    return (
      sheet.points <= LANE_MAX &&
      terms.every((term) => Math.abs(term) <= LARGEST_TERM) &&
      attacks.every(({ cost, dice }) => cost + sheet.reserve <= LANE_MAX && turns * highest(dice) <= LANE_MAX)
    );
  };
  return setup.sheets.every(fits) ? undefined : TOO_LARGE;
}
