// A game as plain data, and how its positions are laid out.
import type { Side } from '../../endings.js';
import type { General } from '../general/runtime.js';

/** A decision of the code's, by the number that the code has for it. */
export interface Asked {
  readonly side: Side;
  readonly key: string;
  /** The code's numbers for the options. A typed tactic's answer has none. */
  readonly options: readonly number[];
  /** For a mode, its id by its number. */
  readonly modes?: readonly (string | undefined)[];
}

export interface Game {
  /** The same for two games only if they are the same game. */
  readonly key: string;
  readonly everyWay: General;
  readonly seeded: General;
  readonly decisions: readonly Asked[];
  /** The names of what a position holds after its cut. */
  readonly variables: readonly string[];
  readonly cuts: number;
  /** Where each fight of a day begins. A duel by itself has only 0. */
  readonly firstCuts: readonly number[];
  readonly maxRounds: number;
  /** It ends at `maxRounds`. Otherwise it is played as if it had no limit. */
  readonly hasClock: boolean;
}

/** A position is a cut and the variables, filled up to whole vectors. An ending has its bits flipped in the place of a cut. */
export const widthOf = (variables: number): number => 4 * Math.ceil((variables + 1) / 4);

/** An outcome is a position and then these: each side's last choice, whether a quiet round ended, and what was spent. */
export const [QUIET, SPENT, NOTES] = [2, 3, 4];

/** The variable that holds the round, where a game has a clock. */
export const CLOCK = 'game clock';

/** Of one stage. It is a power of 2, so that a mask can show V8 that a row's address is small. */
export const MOST_OUTCOMES = 1 << 15;

/** Of one decision, since they are the bits of a word. */
export const MOST_OPTIONS = 32;

/** `legal` has a bit for each option. */
export const firstLegal = ({ options }: Asked, legal: number): number =>
  options[31 - Math.clz32(legal & -legal)]!;
