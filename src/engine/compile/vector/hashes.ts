// `dice/hash.ts` again, for eight duels at once. The two must give the same bits.

import { DRAW_BITS } from '../../dice/dice.js';
import { DRAWS_PER_HASH, MULTIPLIERS, SPREADS } from '../../dice/hash.js';
import { ROUND_STRIDE } from '../../dice/slots.js';
import type { Node, NodeOf } from '../node.js';
import { BY_CELL } from '../node.js';
import type { Cursor } from './lanes.js';
import { laneOp } from './lanes.js';
import { VECTOR_BYTES } from './memory.js';
import { SEED } from './sampler.js';
import type { Assembler, Instruction, Local } from './wasm.js';

const { GOLDEN, MIX_1, MIX_2 } = MULTIPLIERS;
const ROUND = Math.imul(ROUND_STRIDE, GOLDEN);

/** What hashes and lists need of the emitter. */
export interface Loader {
  readonly code: Assembler;
  input(word: number): Local;
  /** A number of the cell's, in 32 bits. */
  wide(node: Node): Local;
  value(node: Node): Local;
  once<Made>(key: unknown, make: () => Made): Made;
}

/** A 32-bit word in each of the eight duels, which takes two vectors. */
type Words = readonly Local[];

const cursorOf = ({ args }: Node): Cursor => laneOp(args.at(-1)!)!.replace('cursor ', '') as Cursor;

export class Hashes {
  private key1: Words = [];
  /** The first key, moved on to the round in hand and to the first address that is read in it. */
  private readonly cursors = new Map<Cursor, { readonly words: Words; readonly base: number }>();

  constructor(private readonly loader: Loader) {}

  open(firstSlot?: Node): void {
    const { code } = this.loader;
    const seed = (word: number): Words => Array<Local>(2).fill(code.load((SEED + word) * VECTOR_BYTES));
    const [first, second, salt] = [seed(0), seed(1), seed(2)];
    const spread = this.with('times32', [code.duels(0), code.duels(4)], GOLDEN);
    const key = (word: Words, other: Words): Words =>
      this.xorShift(this.with('times32', this.mixed(this.with('add32', spread, word), other), MIX_2), 15);
    const later =
      firstSlot && this.with('times32', Array<Local>(2).fill(this.loader.wide(firstSlot)), GOLDEN);
    this.cursors.set('start', {
      words: later ? this.with('add32', key(first, second), later) : key(first, second),
      base: 0,
    });
    this.key1 = key(second, salt);
  }

  /** `used` are the nodes that the code works out. */
  beginRounds(used: Iterable<Node>, bLeads: Local): void {
    const key0 = this.cursors.get('start')!.words;
    for (const node of used) {
      if (node.op !== 'address' || this.cursors.has(cursorOf(node))) continue;
      const { base } = node.detail;
      const round = cursorOf(node) === 'A' ? ROUND : this.with('and', this.widen(bLeads), ROUND);
      this.cursors.set(cursorOf(node), {
        words: this.with('add32', this.with('add32', key0, Math.imul(base, GOLDEN)), round),
        base,
      });
    }
  }

  /** In the lanes of `mask`, or in all. */
  nextRound(mask?: Local): void {
    const step = mask === undefined ? ROUND : this.with('and', this.widen(mask), ROUND);
    for (const [cursor, { words }] of this.cursors)
      if (cursor !== 'start')
        this.loader.code.copy(this.with('add32', words, step).map((moved, half) => [words[half]!, moved]));
  }

  /** Which of so many equally likely outcomes a draw stands for. */
  digits(address: NodeOf<'address'>, draw: number, outcomes: Node): Local {
    const { loader } = this;
    const hash = this.hash(address, draw);
    const bits = outcomes.op === 'constant' ? Math.log2(outcomes.low) : Number.NaN;
    if (Number.isInteger(bits)) return loader.code.apply('narrow', this.shift(hash, 32 - bits));
    const drawn = this.drawOf(hash);
    const factor =
      outcomes.stage <= BY_CELL
        ? Array<Local>(2).fill(loader.wide(outcomes))
        : this.widen(loader.value(outcomes));
    return loader.code.apply('narrow', this.shift(this.with('times32', drawn, factor), DRAW_BITS));
  }

  /** The draw times `total`, over 2^22. Unless the total is `small` it is in two parts, so that no product passes 32 bits. */
  share(address: NodeOf<'address'>, total: Local, small: boolean): Local {
    const { loader } = this;
    const [hash, totals] = [this.hash(address, 0), this.widen(total)];
    const drawn = this.drawOf(hash);
    if (small) return loader.code.apply('narrow', this.shift(this.with('times32', drawn, totals), DRAW_BITS));
    const carry = this.shift(this.with('times32', this.with('and', drawn, 0xfff), totals), 12);
    const high = this.with('times32', this.shift(drawn, 12), totals);
    return loader.code.apply('narrow', this.shift(this.with('add32', high, carry), DRAW_BITS - 12));
  }

  private drawOf(hash: Words): Words {
    return this.loader.once(`draw ${hash}`, () => this.shift(hash, 32 - DRAW_BITS));
  }

  /** The 32 bits of a throw's first draw, or of a later one. */
  private hash(address: NodeOf<'address'>, later: number): Words {
    const { loader } = this;
    const { base, steps, draw } = address.detail;
    const hash = loader.once(`hash ${base} ${later} ${steps} ${address.args.map(({ id }) => id)}`, () => {
      const cursor = this.cursors.get(cursorOf(address))!;
      const offset = Math.imul((base + later * DRAWS_PER_HASH - cursor.base) | 0, GOLDEN);
      const word = steps.reduce(
        (sum, step, part) =>
          this.with(
            'add32',
            sum,
            this.with('times32', this.widen(loader.value(address.args[part]!)), Math.imul(step, GOLDEN)),
          ),
        offset === 0 ? cursor.words : this.with('add32', cursor.words, offset),
      );
      return this.mixed(word, this.key1);
    });
    // The hash's last product and the draw's are one.
    return loader.once(`spread ${hash} ${draw}`, () =>
      this.with('times32', hash, Math.imul(MIX_2, SPREADS[draw]!)),
    );
  }

  /** `scramble`, but for its last product. */
  private mixed(word: Words, salt: Words): Words {
    return this.xorShift(this.with('xor', this.with('times32', this.xorShift(word, 16), MIX_1), salt), 15);
  }

  private xorShift(words: Words, bits: number): Words {
    return this.with('xor', words, this.shift(words, bits));
  }

  private shift(words: Words, bits: number): Words {
    return words.map((half) => this.loader.code.apply('shiftRight32', [half], bits));
  }

  private widen(lanes: Local): Words {
    return [this.loader.code.apply('widenLow', [lanes]), this.loader.code.apply('widenHigh', [lanes])];
  }

  private with(instruction: Instruction, words: Words, operand: Words | number): Words {
    const { loader } = this;
    return words.map((half, index) =>
      loader.code.apply(instruction, [
        half,
        typeof operand === 'number' ? loader.input(operand) : operand[index]!,
      ]),
    );
  }
}
