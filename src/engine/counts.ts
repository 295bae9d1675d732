import type { Side } from './endings.js';
import { onceEach } from './memo.js';

/** Something that a duel counts for each side, in whole numbers from 0. Its metrics are `<id>A` and `<id>B`. */
export interface Count {
  readonly id: string;
  /** Its name on a chart, before "by A". */
  readonly label: string;
  /** It is 0 or 1 in each duel, so its mean is a share of duels. */
  readonly share?: boolean;
  /** A report draws it only if the experiment asks. */
  readonly minor?: boolean;
  /** It tells the state that a fight has left. In a day, A's is that of its last fight, where others add up. */
  readonly atEnd?: boolean;
}

export const ATTACK_COUNTS: readonly Count[] = [
  { id: 'attacks', label: 'Attacks' },
  { id: 'hits', label: 'Hits' },
];

/** The counts of a ruleset with points and damage. One with more puts its own after these. */
export const COMBAT_COUNTS: readonly Count[] = [
  ...ATTACK_COUNTS,
  { id: 'damage', label: 'Damage' },
  { id: 'spent', label: 'Points spent' },
  { id: 'pointsLeft', label: 'Points left', atEnd: true },
];

/** A day has this too. */
export const FIGHTS_WON: Count = { id: 'fightsWon', label: 'Fights won' };

/** The place of a count in `Duel.counts`, or −1 if the ruleset has no such count. */
export function columnOf(counts: readonly Count[], id: string, side: Side = 0): number {
  const index = counts.findIndex((count) => count.id === id);
  return index < 0 ? -1 : 2 * index + side;
}

/** The metrics that are one total over another. A ruleset has those whose two counts it has. */
export const RATIOS = [
  { id: 'hitRate', label: 'Hit rate', of: 'hits', per: 'attacks' },
  { id: 'damagePerAttack', label: 'Damage per attack', of: 'damage', per: 'attacks' },
  { id: 'damagePerPoint', label: 'Damage per point', of: 'damage', per: 'spent' },
] as const;

export const ratiosOf = onceEach((counts: readonly Count[]): readonly Ratio[] =>
  RATIOS.filter(({ of, per }) => columnOf(counts, of) >= 0 && columnOf(counts, per) >= 0),
);

export type Ratio = (typeof RATIOS)[number];
