import type { Throw } from './notation.js';

/**
 * What the rules may ask of the dice. Every question names its slot, and a duel asks of a slot once.
 *
 * Ask the narrowest question that serves: the exact engine follows one branch for each different answer.
 * For the same reason a `question` is a pure function declared at module level, since its answers are
 * cached by the function and its `edge`.
 */
export interface Dice {
  /** One die's face, where every face matters. */
  roll(slot: number, sides: number): number;
  /** What one die's face means. */
  ask<Answer>(slot: number, sides: number, question: Question<Answer>, edge: number): Answer;
  /** What the faces of two like dice mean, taken together. */
  askPair<Answer>(slot: number, sides: number, question: PairQuestion<Answer>, edge: number): Answer;
  /** The total of a throw, with its bonus. */
  sum(slot: number, dice: Throw): number;
  /** The index of an option drawn by weight. */
  pick(slot: number, odds: Odds): number;
}

export type Question<Answer> = (face: number, edge: number) => Answer;
export type PairQuestion<Answer> = (first: number, second: number, edge: number) => Answer;

export const atLeast: Question<boolean> = (face, target) => face >= target;
export const atMost: Question<boolean> = (face, target) => face <= target;

/** 1 if the first die plus `edge` is the higher, −1 if the second is, and 0 for a tie. */
export const higher: PairQuestion<number> = (first, second, edge) => Math.sign(first + edge - second);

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
      return Math.round((below / total) * 2 ** DRAW_BITS);
    }),
  };
}
