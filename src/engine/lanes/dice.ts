// `dice/hash.ts` and `dice/seeded.ts` again, for eight duels at once. The two must give the same bits.
import { DRAW_BITS } from '../dice/dice.js';
import type { SeedWords } from '../dice/hash.js';
import { DICE_PER_DRAW, MULTIPLIERS } from '../dice/hash.js';
import { slot } from '../dice/slots.js';
import type { Code } from './code.js';
import { Lane, Mask } from './lane.js';

const { GOLDEN, MIX_1, MIX_2 } = MULTIPLIERS;

/** What a kernel's inputs are read from. */
export interface Cell<Setup> {
  readonly setup: Setup;
  readonly seed: SeedWords;
}

/** A 32-bit word in each of the eight duels, which takes two vectors. */
class Words {
  constructor(
    private readonly code: Code,
    readonly halves: readonly string[],
  ) {}

  with(instruction: string, operand: Words | string | number): Words {
    const right = (half: number): string => {
      if (typeof operand === 'number') return this.code.constant(32, operand);
      return typeof operand === 'string' ? operand : operand.halves[half]!;
    };
    return new Words(
      this.code,
      this.halves.map((left, half) => this.code.apply(instruction, left, right(half))),
    );
  }

  plus(operand: Words | string | number): Words {
    return operand === 0 ? this : this.with('i32x4.add', operand);
  }

  shiftRight(bits: number): Words {
    return this.with('i32x4.shr_u', `(i32.const ${bits})`);
  }

  xorShift(bits: number): Words {
    return this.with('v128.xor', this.shiftRight(bits));
  }

  scramble(salt: Words | string): Words {
    return this.xorShift(16)
      .with('i32x4.mul', MIX_1)
      .with('v128.xor', salt)
      .xorShift(15)
      .with('i32x4.mul', MIX_2);
  }

  narrow(): string {
    return this.code.apply('i16x8.narrow_i32x4_s', ...this.halves);
  }
}

/** The dice of the eight duels in hand, at some round. It starts at round 0. */
export class LaneDice {
  private readonly names: readonly string[];
  private readonly cursor: Words;

  private constructor(
    private readonly code: Code,
    start: Words,
    private readonly key1: Words,
  ) {
    this.names = start.halves.map((half) => code.local(half));
    this.cursor = new Words(
      code,
      this.names.map((name) => `(local.get ${name})`),
    );
  }

  /** `first` is an expression for the number of the first of the eight duels. */
  static open(code: Code, first: string): LaneDice {
    const numbers = new Words(code, ['(v128.const i32x4 0 1 2 3)', '(v128.const i32x4 4 5 6 7)']);
    const spread = numbers.plus(code.apply('i32x4.splat', first)).with('i32x4.mul', GOLDEN);
    const word = (read: (seed: SeedWords) => number): string =>
      code.input(32, ({ seed }: Cell<unknown>) => read(seed));
    const key0 = spread.plus(word((seed) => seed[0])).scramble(word((seed) => seed[1]));
    const key1 = spread.plus(word((seed) => seed[1])).scramble(word((seed) => ~seed[0]));
    return new LaneDice(code, key0.xorShift(15), key1.xorShift(15));
  }

  /** The same dice with a round counter of their own, for sides that are not in step. */
  fork(): LaneDice {
    return new LaneDice(this.code, this.cursor, this.key1);
  }

  /** Moves on a round, in the duels where `mask` holds or else in all. */
  nextRound(mask?: Mask): void {
    const step = Math.imul(slot(1, 0, 0, 0), GOLDEN);
    const widen = (half: string): string => this.code.apply(`i32x4.extend_${half}_i16x8_s`, mask!.bits());
    const steps = mask ? new Words(this.code, ['low', 'high'].map(widen)).with('v128.and', step) : step;
    this.cursor.plus(steps).halves.forEach((half, index) => {
      this.code.emit(`(local.set ${this.names[index]} ${half})`);
    });
  }

  /** The throw at a slot, given as `slot(0, …)`, in the round that these dice have reached. */
  at(address: number): LaneThrow {
    return new LaneThrow(this.code, (draw) =>
      this.cursor.plus(Math.imul(address + draw, GOLDEN)).scramble(this.key1),
    );
  }
}

/** One slot's dice. They can be read in several ways, for lanes that chose differently, and are hashed once. */
export class LaneThrow {
  private readonly hashes: Words[] = [];

  constructor(
    private readonly code: Code,
    private readonly hashOf: (draw: number) => Words,
  ) {}

  roll(sides: number): Lane {
    return this.pips(1, sides).plus(1);
  }

  pair(sides: number): readonly [Lane, Lane] {
    if (DICE_PER_DRAW[sides] === 1) return [this.digits(0, sides).plus(1), this.digits(1, sides).plus(1)];
    const both = this.digits(0, sides * sides);
    const first = both.dividedBy(sides, sides * sides - 1);
    return [first.plus(1), both.minus(first.times(sides)).plus(1)];
  }

  /** The first die of a pair less the second. */
  lead(sides: number): Lane {
    if (DICE_PER_DRAW[sides] === 1) return this.digits(0, sides).minus(this.digits(1, sides));
    const both = this.digits(0, sides * sides);
    return both
      .dividedBy(sides, sides * sides - 1)
      .times(sides + 1)
      .minus(both);
  }

  /** The sum of `count` dice less `count`, which the caller adds to its other numbers for nothing. */
  pips(count: number, sides: number): Lane {
    const perDraw = DICE_PER_DRAW[sides]!;
    const sums: Lane[] = [];
    for (let draw = 0; draw * perDraw < count && sides > 1; draw++) {
      sums.push(this.digitSum(draw, Math.min(perDraw, count - draw * perDraw), sides));
    }
    return sums.length === 0 ? Mask.never(this.code).keep(0) : sums.reduce((total, sum) => total.plus(sum));
  }

  /** Where the draw lies below a threshold of `Odds`. */
  below<Setup>(threshold: (setup: Setup) => number): Mask {
    const limit = this.code.input(32, ({ setup }: Cell<Setup>) => threshold(setup));
    return new Mask(this.code, this.drawn(0).with('i32x4.lt_s', limit).narrow());
  }

  /** A number's digits add up to the number less (base − 1) times each of its shorter prefixes. */
  private digitSum(draw: number, dice: number, sides: number): Lane {
    const all = this.digits(draw, sides ** dice);
    if (dice === 1) return all;
    const prefixes = Array.from({ length: dice - 1 }, (_, dropped) =>
      all.dividedBy(sides ** (dropped + 1), sides ** dice - 1),
    );
    return all.minus(prefixes.reduce((total, prefix) => total.plus(prefix)).times(sides - 1));
  }

  private digits(draw: number, outcomes: number): Lane {
    const bits = Math.log2(outcomes);
    const scaled =
      Number.isInteger(bits) && bits > 0
        ? this.hash(draw).shiftRight(32 - bits)
        : this.drawn(draw).with('i32x4.mul', outcomes).shiftRight(DRAW_BITS);
    return new Lane(this.code, scaled.narrow());
  }

  private drawn(draw: number): Words {
    return this.hash(draw).shiftRight(32 - DRAW_BITS);
  }

  private hash(draw: number): Words {
    this.hashes[draw] ??= this.hashOf(draw);
    return this.hashes[draw];
  }
}
