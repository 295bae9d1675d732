// Which cells the kernel covers, and what of a cell its code depends on.
import { highest } from '../dice/notation.js';
import type { Side } from '../endings.js';
import { A, B, other } from '../endings.js';
import { COUNTERS, GROUPS, TOO_LARGE } from '../lanes/kernel.js';
import { LANE_MAX, LARGEST_TERM } from '../lanes/memory.js';
import type { MenuShape } from '../lanes/tactics.js';
import { menuShape } from '../lanes/tactics.js';
import type { Setup, Sheet } from './setup.js';

export interface AttackShape {
  readonly count: number;
  readonly sides: number;
  readonly forcesEntry: boolean;
  readonly subtle: boolean;
}

export interface MindShape {
  readonly attacks: readonly AttackShape[];
  readonly attackMenu: MenuShape;
  readonly defenseMenu: MenuShape;
  readonly attacksInTwoRounds: number;
  /** At least its stack. */
  readonly mostStack: number;
}

export interface Shape {
  readonly minds: readonly [MindShape, MindShape];
  readonly surprise: Side | undefined;
  readonly restHours: number;
}

const sheetOf = (setup: Setup, side: Side): Sheet => setup.teams[side][0]!;

/** The usual stacks share a kernel, since a study of best play has hundreds of shapes to compile as it is. */
const roomFor = (stack: number): number => (stack === 1 ? 1 : Math.max(stack, 5));

export function shapeOf(setup: Setup): Shape {
  const mind = (side: Side): MindShape => {
    const { attacks, defenses, attacksInTwoRounds, stack, calledShot } = sheetOf(setup, side);
    return {
      attacks: attacks.options.map(({ dice: { count, sides }, special }) => ({
        count,
        sides,
        forcesEntry: calledShot && special === 'forced-entry',
        subtle: calledShot && special === 'subtle' && setup.surprise === side,
      })),
      attackMenu: menuShape(attacks),
      defenseMenu: menuShape(defenses),
      attacksInTwoRounds,
      mostStack: roomFor(stack),
    };
  };
  return { minds: [mind(A), mind(B)], surprise: setup.surprise, restHours: setup.restHours };
}

export function refusal(setup: Setup): string | undefined {
  const sheets = setup.teams.flat();
  if (sheets.length > 2) return GROUPS;
  if (setup.victory !== 'breach') return 'it goes on after a breach';
  if (sheets.some(({ block }) => block)) return 'a side blocks';
  if (sheets.some(({ attacks, defenses }) => attacks.counters || defenses.counters)) return COUNTERS;
  const fits = (side: Side): boolean => {
    const { mthac0, mac, save, notice, points, reserve, stack, attacks } = sheetOf(setup, side);
    const terms = [
      mthac0,
      mac,
      save,
      notice,
      setup.calledShot,
      ...attacks.options.flatMap(({ chart, penalties, dice }) => [...chart, ...penalties, dice.bonus]),
    ];
    // The damage dealt stops growing at the breach, so it passes the foe's psp by one attack at most.
    const mostDealt = sheetOf(setup, other(side)).points;
    return (
      points <= LANE_MAX &&
      terms.every((term) => Math.abs(term) <= LARGEST_TERM) &&
      attacks.options.every(
        ({ cost, dice }) =>
          cost * roomFor(stack) + reserve <= LANE_MAX &&
          mostDealt + stack * Math.max(highest(dice), dice.count * dice.sides) <= LANE_MAX,
      )
    );
  };
  return fits(A) && fits(B) ? undefined : TOO_LARGE;
}
