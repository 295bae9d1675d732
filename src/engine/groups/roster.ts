// Who is in a fight, and where. A duel is the smallest one.
import type { Side } from '../endings.js';
import { A } from '../endings.js';
import { choice, integer, optional, position } from '../fields.js';
import { LIMITS } from '../limits.js';

const TARGET_RULES = ['nearest', 'weakest', 'spread'] as const;
export type TargetRule = (typeof TARGET_RULES)[number];

/** A ruleset has groups if its combatants have these. */
export const GROUP_FIELDS = {
  count: integer('How many such combatants there are', {
    min: 1,
    max: LIMITS.combatants,
    default: 1,
    label: 'number',
  }),
  at: optional(
    position('Where it stands, as [x, y] in feet; by default it lines up with its side', { label: 'place' }),
  ),
  target: choice('Which foe it attacks', TARGET_RULES, { default: 'nearest' }),
};

export type Teams<Each> = readonly [readonly Each[], readonly Each[]];

/** Where there are groups, a duel's counts end with a column for each combatant: 1 if it was left standing. */
export function standingColumns([a, b]: Teams<unknown>): number {
  return a.length + b.length > 2 ? a.length + b.length : 0;
}

export interface Spot {
  readonly x: number;
  readonly y: number;
}

/** One combatant of a cell. */
export interface Combatant<Sheet> extends Spot {
  readonly sheet: Sheet;
  readonly side: Side;
  /** Its position in its side, from 0. */
  readonly place: number;
  /** What a replay calls it: `A`, `B2`, `Merko`. */
  readonly name: string;
  /** Where it was described: `a`, or in a list `a.2`. */
  readonly path: string;
}

/** Rounded to a thousandth of a foot, so that a range includes its limit on a diagonal too. */
export function feetBetween(from: Spot, to: Spot): number {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  return Math.round(Math.sqrt(dx * dx + dy * dy) * 1000) / 1000;
}

const RANK = 5;
const SPACING = 5;

/** The `place`th of a formation led from `leader`: ranks of five, 5 ft apart, filled from the middle out. */
export function inFormation(leader: Spot, side: Side, place: number): Spot {
  const file = place % RANK;
  const behind = SPACING * Math.floor(place / RANK);
  return {
    x: leader.x + (side === A ? -behind : behind),
    y: leader.y + SPACING * (file % 2 === 1 ? (file + 1) / 2 : -file / 2),
  };
}
