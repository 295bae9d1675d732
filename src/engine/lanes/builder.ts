import { Code } from './code.js';
import type { Cell } from './dice.js';
import { LaneDice } from './dice.js';
import type { Operand } from './lane.js';
import { Flag, Lane, Mask, Variable } from './lane.js';
import { columnAddress, ENDINGS, FIRST_COUNT, LANES, PAGES, ROUNDS } from './memory.js';

/** What eight duels came to. `counts` has a list for each side, in the order of the ruleset's counts. */
export interface Outcome {
  readonly ending: Lane;
  readonly rounds: Lane;
  readonly counts: readonly [readonly Lane[], readonly Lane[]];
}

/** Writes a kernel. Its methods run once, at compile time, and emit what will run for every eight duels. */
export class Lanes<Setup> {
  readonly code = new Code();
  readonly never = Mask.never(this.code);
  readonly always = this.never.not();
  readonly dice = LaneDice.open(this.code, '(local.get $duel)');

  /** One of the cell's numbers. `read` runs once a cell, so arithmetic done in it is free. */
  number(read: (setup: Setup) => number): Lane {
    return new Lane(
      this.code,
      this.code.input(16, ({ setup }: Cell<Setup>) => read(setup)),
    );
  }

  constant(value: number): Lane {
    return new Lane(this.code, this.code.constant(16, value));
  }

  variable(start: Operand = 0): Variable {
    return new Variable(this.code, start);
  }

  flag(start: Mask): Flag {
    return new Flag(this.code, start);
  }

  any(masks: readonly Mask[]): Mask {
    return masks.reduce((found, mask) => found.or(mask), this.never);
  }

  /** In each duel, the value that goes with the one mask that holds there. Where none does, it is any of them. */
  among(masks: readonly Mask[], value: (option: number) => Lane): Lane {
    return masks.slice(1).reduce((rest, mask, index) => mask.select(value(index + 1), rest), value(0));
  }

  /** One of the cell's numbers, by which of `masks` holds. `read` is given −1 for where none does. */
  byCase(masks: readonly Mask[], read: (setup: Setup, option: number) => number): Lane {
    // Adding a masked difference takes two instructions, where selecting takes three.
    return masks.reduce(
      (sum, mask, option) =>
        sum.plus(this.number((setup) => read(setup, option) - read(setup, -1)).where(mask)),
      this.number((setup) => read(setup, -1)),
    );
  }

  /** Skips `body` when `mask` holds in none of the duels. Only variables and flags may carry results out. */
  when(mask: Mask, body: () => void): void {
    if (mask.isNever) return;
    this.code.emit(`(if (v128.any_true ${mask.bits()}) (then`);
    body();
    this.code.emit('))');
  }

  /** Runs `body` again and again, until it calls `onlyWhile` on a mask that holds in none of the duels. */
  repeat(body: (onlyWhile: (mask: Mask) => void) => void): void {
    this.code.emit('(block $leave (loop $again');
    body((mask) => this.code.emit(`(br_if $leave (i32.eqz (v128.any_true ${mask.bits()})))`));
    this.code.emit('(br $again)))');
  }

  /** The whole module. Its `play(first, bytes)` fills so much of each column, rounded up to whole vectors. */
  finish({ ending, rounds, counts }: Outcome): string {
    const store = (column: number, lane: Lane): void =>
      this.code.emit(`(v128.store offset=${columnAddress(column)} (local.get $at) ${lane.text})`);
    store(ENDINGS, ending);
    store(ROUNDS, rounds);
    for (const [side, own] of counts.entries()) {
      for (const [count, lane] of own.entries()) store(FIRST_COUNT + 2 * count + side, lane);
    }
    const { locals, loads, body } = this.code.text();
    return `(module
      (import "host" "memory" (memory ${PAGES} ${PAGES}))
      (func (export "play") (param $duel i32) (param $bytes i32) (local $at i32) ${locals}
        ${loads}
        (loop $batch
          ${body}
          (local.set $duel (i32.add (local.get $duel) (i32.const ${LANES})))
          (local.set $at (i32.add (local.get $at) (i32.const ${LANES * 2})))
          (br_if $batch (i32.lt_u (local.get $at) (local.get $bytes))))))`;
  }
}
