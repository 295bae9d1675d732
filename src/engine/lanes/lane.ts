import type { Code } from './code.js';

export type Operand = Lane | number;

/** A 16-bit whole number in each of eight duels. It wraps, so a kernel refuses cells that could overflow. */
export class Lane {
  constructor(
    protected readonly code: Code,
    readonly text: string,
  ) {}

  plus(operand: Operand): Lane {
    return operand === 0 ? this : this.lane('i16x8.add', operand);
  }

  minus(operand: Operand): Lane {
    return operand === 0 ? this : this.lane('i16x8.sub', operand);
  }

  /** Subtraction that stops at 0. Neither number may be negative. */
  drain(operand: Operand): Lane {
    return this.lane('i16x8.sub_sat_u', operand);
  }

  times(operand: Operand): Lane {
    return operand === 1 ? this : this.lane('i16x8.mul', operand);
  }

  /** Division by 2^bits, rounded down. */
  shiftRight(bits: number): Lane {
    return new Lane(this.code, this.code.apply('i16x8.shr_s', this.text, `(i32.const ${bits})`));
  }

  /** Division, rounded down, of a number from 0 to `most`. SIMD has none, so it multiplies by a fraction. */
  dividedBy(divisor: number, most: number): Lane {
    const bits = Math.floor(Math.log2(divisor));
    if (2 ** bits === divisor) return this.shiftRight(bits);
    // The product is rounded, and the fraction too. Together they must not carry a quotient up to the next.
    if (0.5 + most / 2 ** 15 >= 2 ** bits / divisor)
      throw new Error(`Lanes cannot divide numbers up to ${most} by ${divisor}`);
    return this.lane('i16x8.q15mulr_sat_s', Math.ceil(2 ** (15 + bits) / divisor)).shiftRight(bits);
  }

  min(operand: Operand): Lane {
    return this.lane('i16x8.min_s', operand);
  }

  max(operand: Operand): Lane {
    return this.lane('i16x8.max_s', operand);
  }

  // x86 compares only for "above" and "equal", so the other comparisons are these with a mask's `not`.
  above(operand: Operand): Mask {
    return new Mask(this.code, this.code.apply('i16x8.gt_s', this.text, this.textOf(operand)));
  }

  below(operand: Operand): Mask {
    return new Mask(this.code, this.code.apply('i16x8.gt_s', this.textOf(operand), this.text));
  }

  equals(operand: Operand): Mask {
    return new Mask(this.code, this.code.apply('i16x8.eq', this.text, this.textOf(operand)));
  }

  atLeast(operand: Operand): Mask {
    return this.below(operand).not();
  }

  atMost(operand: Operand): Mask {
    return this.above(operand).not();
  }

  /** This where `mask` holds, and 0 elsewhere. */
  where(mask: Mask): Lane {
    return mask.keep(this);
  }

  private lane(instruction: string, operand: Operand): Lane {
    return new Lane(this.code, this.code.apply(instruction, this.text, this.textOf(operand)));
  }

  private textOf(operand: Operand): string {
    return operandText(this.code, operand);
  }
}

function operandText(code: Code, operand: Operand): string {
  return typeof operand === 'number' ? code.constant(16, operand) : operand.text;
}

/** A lane that changes as the duels go on. It always reads as its latest value. */
export class Variable extends Lane {
  private readonly name: string;

  constructor(code: Code, start: Operand) {
    const name = code.local(operandText(code, start));
    super(code, `(local.get ${name})`);
    this.name = name;
  }

  set(value: Operand): void {
    this.code.emit(`(local.set ${this.name} ${operandText(this.code, value)})`);
  }

  add(amount: Operand): void {
    this.set(this.plus(amount));
  }

  subtract(amount: Operand): void {
    this.set(this.minus(amount));
  }

  /** Adds 1 where `mask` holds, which is where its bits read as −1. */
  count(mask: Mask): void {
    if (!mask.isNever) this.subtract(new Lane(this.code, mask.bits()));
  }
}

const NONE = '(v128.const i32x4 0 0 0 0)';

/**
 * Yes or no in each of eight duels. `not` emits nothing, and is folded into the next instruction;
 * so are `always` and `never`, which lets a kernel state the general rule and pay only for its case.
 */
export class Mask {
  constructor(
    protected readonly code: Code,
    private readonly text: string,
    private readonly inverted = false,
  ) {}

  static never(code: Code): Mask {
    return new Mask(code, NONE);
  }

  get isNever(): boolean {
    return this.text === NONE && !this.inverted;
  }

  get isAlways(): boolean {
    return this.text === NONE && this.inverted;
  }

  not(): Mask {
    return new Mask(this.code, this.text, !this.inverted);
  }

  and(mask: Mask): Mask {
    if (this.isNever || mask.isAlways) return this.snapshot();
    if (mask.isNever || this.isAlways) return mask.snapshot();
    if (this.inverted && mask.inverted) {
      return new Mask(this.code, this.code.apply('v128.or', this.text, mask.text), true);
    }
    return new Mask(this.code, this.inverted ? this.filter(mask.text) : mask.filter(this.text));
  }

  or(mask: Mask): Mask {
    return this.not().and(mask.not()).not();
  }

  unless(mask: Mask): Mask {
    return this.and(mask.not());
  }

  /** `yes` where this holds, and `no` elsewhere. */
  select(yes: Operand, no: Operand): Lane {
    if (this.inverted) return this.not().select(no, yes);
    if (no === 0) return this.keep(yes);
    if (yes === 0 || this.isNever) return this.not().keep(no);
    const texts = [yes, no].map((operand) => operandText(this.code, operand));
    return new Lane(this.code, this.code.apply('v128.bitselect', ...texts, this.text));
  }

  keep(operand: Operand): Lane {
    const text = operandText(this.code, operand);
    if (this.isAlways) return new Lane(this.code, `(local.get ${this.code.local(text)})`);
    return new Lane(this.code, this.isNever ? NONE : this.filter(text));
  }

  /** As a vector: all ones where it holds. */
  bits(): string {
    return this.inverted ? this.code.apply('v128.not', this.text) : this.text;
  }

  private filter(text: string): string {
    return this.code.apply(this.inverted ? 'v128.andnot' : 'v128.and', text, this.text);
  }

  /** A copy that later changes to a `Flag` do not reach. */
  private snapshot(): Mask {
    if (this.text === NONE) return this;
    return new Mask(this.code, `(local.get ${this.code.local(this.text)})`, this.inverted);
  }
}

/** A mask that changes as the duels go on. It always reads as its latest value. */
export class Flag extends Mask {
  private readonly name: string;

  constructor(code: Code, start: Mask) {
    const name = code.local(start.bits());
    super(code, `(local.get ${name})`);
    this.name = name;
  }

  set(mask: Mask): void {
    this.code.emit(`(local.set ${this.name} ${mask.bits()})`);
  }

  clear(mask: Mask): void {
    this.set(this.unless(mask));
  }
}
