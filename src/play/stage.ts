// A game as the algorithms see it: from a position, each side's decisions, and every outcome with its chance.
import type { Game } from '../engine/compile/game/rows.js';
import { MOST_OPTIONS, MOST_OUTCOMES, NOTES, widthOf } from '../engine/compile/game/rows.js';
import { loaded } from '../engine/compile/general/runtime.js';
import type { Side } from '../engine/endings.js';
import { signOf, winner } from '../engine/endings.js';
import { Choices } from './choices.js';
import type { Line } from './falls.js';
import { Falls, TooWide } from './falls.js';

/** A mode that a side may not use. */
export interface Ban {
  readonly side: Side;
  readonly key: string;
  readonly mode: string;
}

export interface Played {
  readonly throws: readonly Line[];
  play(position: Int32Array, from: number): number;
}

/** Work is counted in outcomes, so that it is the same on any machine. A stage costs about so many more. */
export const STAGE_WORK = 25;

/** What a position keeps of its learned worth after a quiet round. Were that all, a leader could wait for ever. */
export const AFTER_QUIET = 0.5;

/** What an ending is worth to A, from the first number of its row. */
export function worthOfEnding(flipped: number): number {
  const side = winner(~flipped);
  return side === undefined ? 0 : signOf(side);
}

/** For each decision, a bit for each option that is not banned. */
export const allowedIn = ({ decisions }: Game, ban?: Ban): Int32Array =>
  Int32Array.from(decisions, ({ side, key, options, modes }) => {
    const at =
      side === ban?.side && key === ban.key ? options.findIndex((each) => modes![each] === ban.mode) : -1;
    return at < 0 ? -1 : ~(1 << at);
  });

/** Some rows, each of which ends with an outcome's notes. */
export interface Outcomes {
  readonly rows: Int32Array;
  readonly chances: Float64Array;
  /** Of a position, and of a row. */
  readonly width: number;
  readonly stride: number;
  readonly first: number;
  readonly outcomes: number;
  readonly choices: readonly [Choices, Choices];
}

export class Stage implements Outcomes {
  readonly first = 0;
  readonly width: number;
  readonly stride: number;
  readonly rows: Int32Array;
  readonly chances = new Float64Array(MOST_OUTCOMES);
  outcomes = 0;
  readonly choices: [Choices, Choices];
  readonly allowed: Int32Array;
  private readonly none = new Choices();
  private readonly falls = new Falls();
  private readonly code: Played;

  /** `allocate` gives room for the rows. */
  constructor(
    readonly game: Game,
    allocate = (words: number): Int32Array => new Int32Array(words),
  ) {
    const { falls, chances } = this;
    this.width = widthOf(game.variables.length);
    this.stride = this.width + NOTES;
    this.rows = allocate(MOST_OUTCOMES * this.stride);
    this.choices = [this.none, this.none];
    this.allowed = allowedIn(game);
    const options = new Int32Array(MOST_OPTIONS * game.decisions.length);
    for (const [at, decision] of game.decisions.entries()) options.set(decision.options, MOST_OPTIONS * at);
    this.code = loaded<Played>(game.everyWay, {
      rows: this.rows,
      chances,
      falls,
      inputs: falls.inputs,
      values: falls.values,
      odds: falls.odds,
      options,
      allowed: this.allowed,
      ask: this.ask,
      maxRounds: game.maxRounds,
    });
    falls.lines = this.code.throws;
  }

  /** `position` must lie outside `rows`. The duel starts from one that is all 0. */
  expand(position: Int32Array, from = 0): void {
    this.choices[0] = this.choices[1] = this.none;
    this.falls.makeRoom();
    this.outcomes = this.code.play(position, from);
    if (this.outcomes >= MOST_OUTCOMES) throw new TooWide();
  }

  /** The number of a decision's first option. With only one, there is nothing to decide. */
  private readonly ask = (side: Side, after: number, decision: number, legal: number): number => {
    if ((legal & (legal - 1)) === 0) return after;
    const known = this.choices[side].find(after, decision, legal);
    if (known) return known.first;
    this.choices[side] = this.choices[side].with(after, decision, legal);
    return this.choices[side].first;
  };
}
