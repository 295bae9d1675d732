// Duels within a game: from a start, a stage at a time, drawing each outcome from the stage's own list.
import type { Game } from '../engine/compile/game/rows.js';
import { NOTES, QUIET, widthOf } from '../engine/compile/game/rows.js';
import type { Players } from '../engine/compile/general/runtime.js';
import { loaded } from '../engine/compile/general/runtime.js';
import { duelKey } from '../engine/dice/hash.js';
import type { Choices } from './choices.js';
import type { Mix } from './payoffs.js';
import { dropUnreached, newMixes } from './payoffs.js';
import type { Played, Stage } from './stage.js';

/** A stream of random numbers that is two words of plain data. */
export class Random {
  constructor(
    private readonly seed: number,
    public drawn = 0,
  ) {}

  word(): number {
    this.drawn = (this.drawn + 1) | 0;
    return duelKey(this.drawn, this.seed, ~this.seed);
  }

  /** From 0 to below 1. */
  readonly next = (): number => (this.word() >>> 2) / 2 ** 30;

  below(count: number): number {
    return Math.floor(this.next() * count);
  }
}

/** Plays one stage on seeded dice. */
export class SeededStage {
  /** The duel's two keys, its round's address, its round, and in a day, the round that a drawn fight did not begin. */
  readonly keys = new Int32Array(5);
  /** Where the last stage ended. */
  readonly outcome: Int32Array;
  readonly width: number;
  private readonly code: Played;

  /** While `players` is `waiting`, the stage stops short. */
  constructor({ seeded, variables, maxRounds }: Game, players: Players & { readonly waiting: boolean }) {
    this.width = widthOf(variables.length);
    this.outcome = new Int32Array(this.width + NOTES);
    this.code = loaded<Played>(seeded, { rows: this.outcome, keys: this.keys, players, maxRounds });
  }

  play(position: Int32Array): void {
    this.code.play(position, 0);
  }
}

/** The option that a number from 0 to 1 draws at one decision. Where the mix never comes there, it is the first. */
export function drawChoice({ first, size, after }: Choices, mix: ArrayLike<number>, drawn: number): number {
  let left = drawn * mix[after]!;
  let last = first;
  for (let choice = first; choice < size; choice++) {
    if (mix[choice]! <= 0) continue;
    last = choice;
    left -= mix[choice]!;
    if (left < 0) break;
  }
  return last;
}

export class Walk {
  /** For each side, 1 for each choice of the plan that it follows in this stage. */
  readonly plans = newMixes();
  private readonly opening: SeededStage;
  private readonly start: Int32Array;

  /** `position` is where it keeps the duel. */
  constructor(
    readonly stage: Stage,
    readonly position: Int32Array = new Int32Array(stage.width),
  ) {
    const { game } = stage;
    const choose = (decision: number): number => game.decisions[decision]!.options[0]!;
    this.opening = new SeededStage(game, { choose, hear: (_, __, answer) => answer, waiting: false });
    this.start = new Int32Array(stage.width);
  }

  get isOver(): boolean {
    return this.position[0]! < 0;
  }

  /** The start is played on dice, since characters that are rolled can come out in too many ways to list. */
  begin(random: Random): void {
    const { opening, position } = this;
    opening.keys[0] = random.word();
    opening.keys[1] = random.word();
    opening.keys[2] = 0;
    opening.play(this.start);
    for (let at = 0; at < position.length; at++) position[at] = opening.outcome[at]!;
  }

  /** Makes a side's plan of what `pick` gives at each of its decisions. */
  plan(side: number, pick: (decision: Choices) => number): Mix {
    const plan = this.plans[side]!;
    const choices = this.stage.choices[side]!;
    for (let choice = 0; choice < choices.size; choice++) plan[choice] = 0;
    plan[0] = 1;
    for (let each = choices; each.earlier; each = each.earlier) plan[pick(each)] = 1;
    dropUnreached(choices, plan);
    return plan;
  }

  /** The number of an outcome, by the plans and the dice. */
  draw(random: Random): number {
    const { rows, chances, width, stride, outcomes } = this.stage;
    const ofA = this.plans[0];
    const ofB = this.plans[1];
    let drawn = 0;
    for (let at = 0, notes = width, left = random.next(); at < outcomes && left >= 0; at++, notes += stride) {
      if (ofA[rows[notes]!] === 0 || ofB[rows[notes + 1]!] === 0) continue;
      drawn = at;
      left -= chances[at]!;
    }
    return drawn;
  }

  /** Moves on to such an outcome, and gives its number. */
  advance(random: Random): number {
    const { rows, width, stride } = this.stage;
    const drawn = this.draw(random);
    for (let at = 0; at < width; at++) this.position[at] = rows[drawn * stride + at]!;
    return drawn;
  }

  noteOf(outcome: number, note: number): number {
    return this.stage.rows[outcome * this.stage.stride + this.stage.width + note]!;
  }

  isQuiet(outcome: number): boolean {
    return this.noteOf(outcome, QUIET) !== 0;
  }
}
