import type { Throw } from './notation.js';

/** What a duel that is played one at a time asks of its dice. It asks of a slot once. */
export interface Dice {
  /** The total of a throw, with its bonus. Each face is added to `faces`. */
  sum(slot: number, dice: Throw, faces?: number[]): number;
  /** The index of an option drawn by weight. */
  pick(slot: number, odds: Odds): number;
}

/** A draw is a whole number of this many bits. With 22, no face's chance is off by one in a million. */
export const DRAW_BITS = 22;

export interface Odds {
  readonly chances: readonly number[];
  /** A draw picks the first option whose threshold lies above it. */
  readonly thresholds: readonly number[];
}

export function oddsOf(weights: readonly number[]): Odds {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  let below = 0;
  return {
    chances: weights.map((weight) => weight / total),
    thresholds: weights.map((weight) => {
      below += weight;
      return Math.ceil((below * 2 ** DRAW_BITS) / total);
    }),
  };
}
