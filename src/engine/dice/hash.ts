// The arithmetic behind every roll. `compile/vector/hashes.ts` does the same in SIMD, from these constants.
import seedrandom from 'seedrandom';
import { LIMITS } from '../limits.js';
import { DRAW_BITS } from './dice.js';

// V8 folds a module's private constants into the code, and loads exported ones at each use.
const GOLDEN = 0x9e3779b9 | 0;
const MIX_1 = 0x21f0aaad;
const MIX_2 = 0x735a2d97;
const KEPT_BITS = DRAW_BITS;
export const MULTIPLIERS = { GOLDEN, MIX_1, MIX_2 } as const;

export type SeedWords = readonly [number, number];

export function seedWords(seed: number | string): SeedWords {
  // Alea, because seedrandom's default generator gives the seeds 1, 11 and 111 one stream.
  const generator = seedrandom.alea(String(seed));
  return [generator.int32(), generator.int32()];
}

/** Two rounds of xorshift and multiply, with `salt` mixed in between them. Its high bits are its best. */
function scramble(word: number, salt: number): number {
  const once = Math.imul(word ^ (word >>> 16), MIX_1) ^ salt;
  return Math.imul(once ^ (once >>> 15), MIX_2);
}

/** A word for a die's name, by FNV-1a. */
export function hashOf(name: string, prime = 0x01000193): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < name.length; at++) hash = Math.imul(hash ^ name.charCodeAt(at), prime);
  return scramble(hash, 0);
}

/** One of a duel's two keys, from one seed word, salted with the other. */
export function duelKey(duel: number, word: number, salt: number): number {
  const mixed = scramble((word + Math.imul(duel, GOLDEN)) | 0, salt);
  return mixed ^ (mixed >>> 15);
}

export const DRAWS_PER_HASH = 4;

/**
 * The draws of one hash are the hash times the powers of a multiplier, as in a congruential generator. This one is
 * from Steele and Vigna's tables, and keeps the chance of any faces of four dice together within a millionth.
 */
export const SPREADS = Int32Array.from([0, 1, 2, 3], (power) =>
  Number(BigInt.asIntN(32, 0x915f77f5n ** BigInt(power))),
);

/** `slot` is that of its first draw. */
export function hashAt(key0: number, key1: number, slot: number): number {
  return scramble((key0 + Math.imul(slot, GOLDEN)) | 0, key1);
}

/** The same as JavaScript, which works in the variable `word`. */
export const hashInCode = (slot: string, word: string): string =>
  `(${word} = key0 + Math.imul(${slot}, ${GOLDEN}) | 0, ${word} = Math.imul(${word} ^ ${word} >>> 16, ${MIX_1}) ^ key1, Math.imul(${word} ^ ${word} >>> 15, ${MIX_2}))`;

/** A uniform whole number below 2^DRAW_BITS. */
export function draw(key0: number, key1: number, slot: number): number {
  return Math.imul(hashAt(key0, key1, slot & ~3), SPREADS[slot & 3]!) >>> (32 - KEPT_BITS);
}

/** Which of `outcomes` equally likely outcomes a draw stands for, from 0. */
export function outcome(drawn: number, outcomes: number): number {
  return Math.imul(drawn | 0, outcomes) >>> KEPT_BITS;
}

/** Two d20. Beyond this many outcomes, a face's chance could be off by more than one in a million. */
const SHARED_OUTCOMES = 400;

/** By their sides, how many dice of one throw share a draw. They are its leading digits in that base. */
export const DICE_PER_DRAW = Uint8Array.from({ length: LIMITS.sides + 1 }, (_, sides) => {
  let dice = 1;
  while (dice < 8 && sides ** (dice + 1) <= SHARED_OUTCOMES) dice++;
  return dice;
});

/** The total of a throw, whose draws are of the hashes that follow one another from `slot`. */
export function throwTotal(
  key0: number,
  key1: number,
  slot: number,
  count: number,
  sides: number,
  faces?: number[],
): number {
  const perDraw = DICE_PER_DRAW[sides]!;
  let total = 0;
  for (let left = count, next = slot; left > 0; next = (next + DRAWS_PER_HASH) | 0) {
    const drawn = draw(key0, key1, next);
    for (let die = 0, outcomes = 1, leading = 0; die < perDraw && left > 0; die++, left--) {
      outcomes *= sides;
      const digits = outcome(drawn, outcomes);
      const face = digits - leading * sides + 1;
      leading = digits;
      total += face;
      faces?.push(face);
    }
  }
  return total;
}
