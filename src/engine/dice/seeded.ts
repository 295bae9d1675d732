import type { Dice, Odds, PairQuestion, Question } from './dice.js';
import type { SeedWords } from './hash.js';
import { DICE_PER_DRAW, draw, duelKey, OWN_STREAM, outcome, throwTotal } from './hash.js';
import type { Throw } from './notation.js';
import { OWN_SLOTS } from './slots.js';

/** Addressed dice: every roll is a pure function of the seed, the duel's number and the slot. */
export class SeededDice implements Dice {
  // Typed arrays hold 32-bit words unboxed on every platform.
  private readonly keys = new Int32Array(2);

  /** Each face rolled is added to `faces`, if given, for a narrator to quote. */
  constructor(
    private readonly seed: SeedWords,
    private readonly faces?: number[],
  ) {}

  openDuel(duel: number): this {
    this.keys[0] = duelKey(duel, this.seed[0], this.seed[1]);
    this.keys[1] = duelKey(duel, this.seed[1], ~this.seed[0]);
    return this;
  }

  roll(slot: number, sides: number): number {
    const face = outcome(this.draw(slot), sides) + 1;
    this.faces?.push(face);
    return face;
  }

  ask<Answer>(slot: number, sides: number, question: Question<Answer>, edge: number): Answer {
    return question(this.roll(slot, sides), edge);
  }

  askPair<Answer>(slot: number, sides: number, question: PairQuestion<Answer>, edge: number): Answer {
    if (DICE_PER_DRAW[sides] === 1) return question(this.roll(slot, sides), this.roll(slot + 1, sides), edge);
    const drawn = this.draw(slot);
    const first = outcome(drawn, sides);
    const second = outcome(drawn, sides * sides) - first * sides;
    this.faces?.push(first + 1, second + 1);
    return question(first + 1, second + 1, edge);
  }

  sum(slot: number, { count, sides, bonus }: Throw): number {
    return bonus + throwTotal(this.keys[0]!, this.secondKey(slot), slot, count, sides, this.faces);
  }

  pick(slot: number, { thresholds }: Odds): number {
    const drawn = this.draw(slot);
    let option = 0;
    while (drawn >= thresholds[option]!) option++;
    return option;
  }

  private draw(slot: number): number {
    return draw(this.keys[0]!, this.secondKey(slot), slot);
  }

  private secondKey(slot: number): number {
    return slot > OWN_SLOTS / 2 ? this.keys[1]! ^ OWN_STREAM : this.keys[1]!;
  }
}
