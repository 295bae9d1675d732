import type { Dice, Odds } from './dice.js';
import type { SeedWords } from './hash.js';
import { draw, duelKey, throwTotal } from './hash.js';
import type { Throw } from './notation.js';

/** Addressed dice: every roll is a pure function of the seed, the duel's number and the slot. */
export class SeededDice implements Dice {
  // Typed arrays hold 32-bit words unboxed on every platform.
  private readonly keys = new Int32Array(2);

  constructor(private readonly seed: SeedWords) {}

  openDuel(duel: number): this {
    this.keys[0] = duelKey(duel, this.seed[0], this.seed[1]);
    this.keys[1] = duelKey(duel, this.seed[1], ~this.seed[0]);
    return this;
  }

  sum(slot: number, { count, sides, bonus }: Throw, faces?: number[]): number {
    return bonus + throwTotal(this.keys[0]!, this.keys[1]!, slot, count, sides, faces);
  }

  pick(slot: number, { thresholds }: Odds): number {
    const drawn = draw(this.keys[0]!, this.keys[1]!, slot);
    let option = 0;
    while (drawn >= thresholds[option]!) option++;
    return option;
  }
}
