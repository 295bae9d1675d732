// Which cells the kernel covers, and what of a cell its code depends on.
import type { Throw } from '../dice/notation.js';
import { highest } from '../dice/notation.js';
import type { Side } from '../endings.js';
import { A, B, other } from '../endings.js';
import { COUNTERS, GROUPS, TOO_LARGE } from '../lanes/kernel.js';
import { LANE_MAX, LARGEST_TERM } from '../lanes/memory.js';
import type { MenuShape } from '../lanes/tactics.js';
import { menuShape } from '../lanes/tactics.js';
import type { Attack, Setup, Sheet } from './setup.js';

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
  readonly healing: number;
}

const sheetOf = (setup: Setup, side: Side): Sheet => setup.teams[side][0]!;

/** What an attack rolls against this foe. */
export const thrownAt = (foe: Sheet, { dice, stun }: Attack): Throw => (foe.psionic ? dice : stun);

export function shapeOf(setup: Setup): Shape {
  const mind = (side: Side): MindShape => {
    const { psionic, attacks, defenses } = sheetOf(setup, side);
    return {
      psionic,
      attacks: attacks.options.map((attack) => {
        const { count, sides } = thrownAt(sheetOf(setup, other(side)), attack);
        return { keyedTo: attack.keyedTo, damages: attack.damages, count, sides };
      }),
      attackMenu: menuShape(attacks),
      defenseMenu: menuShape(defenses),
    };
  };
  return {
    minds: [mind(A), mind(B)],
    surprise: setup.surprise,
    damageLowersModifiers: setup.damageLowersModifiers,
    naturalSaves: setup.naturalSaves,
    toTheDeath: setup.toTheDeath,
    stunWins: setup.stunToWin !== undefined,
    canTimeOut: setup.teams.flat().some((sheet) => mostAttacks(sheet) > setup.maxRounds),
    healing: setup.healing,
  };
}

function mostAttacks({ points, attacks }: Sheet): number {
  return Math.max(
    0,
    ...attacks.options.map(({ cost }) => (cost === 0 ? Infinity : Math.floor(points / cost))),
  );
}

export function refusal(setup: Setup): string | undefined {
  const sheets = setup.teams.flat();
  if (sheets.length > 2) return GROUPS;
  if (setup.melee !== undefined) return 'a side is armed';
  if (sheets.some(({ attacks, defenses }) => attacks.counters || defenses.counters)) return COUNTERS;
  if (!Number.isInteger(Math.log2(setup.healing))) return 'lanes cannot divide by its rate of healing';
  const fits = (sheet: Sheet, side: number): boolean => {
    const attacks = sheet.attacks.options.map((attack) => ({
      ...attack,
      dice: thrownAt(sheets[1 - side]!, attack),
    }));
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
  return sheets.every(fits) ? undefined : TOO_LARGE;
}
