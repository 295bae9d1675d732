// Throws whose dice count one by one: some are kept, rolled again or exploded, or their faces are asked about.
import { DRAWS_PER_HASH, throwTotal } from './hash.js';

/** What follows a throw's size, as in `4d6r1kh3`. How many are kept or dropped comes with each question. */
export interface Style {
  /** A die that shows this or less is rolled again, once. */
  readonly rerolls?: number;
  readonly explodes?: boolean;
  readonly cut?: 'kh' | 'kl' | 'dh' | 'dl';
}

/** The argument of `total` is how many dice its cut keeps or drops, and that of `successes` is the face to reach. */
export type Question = 'total' | 'successes' | 'matches';

/** Such dice, but for their number. */
export interface Pool extends Style {
  readonly sides: number;
}

/** An exploding die stops once the chance of getting further is one in a million or less. */
export function mostRolls({ sides, explodes }: Pool): number {
  let rolls = 1;
  while (explodes && sides ** rolls < 1e6) rolls++;
  return rolls;
}

/** Which hash after its throw's first has a die's reroll, for 0, or its explosions. The first rolls come before them all. */
export const laterHash = (die: number, nth: number): number => 128 + 32 * die + nth;

/** Where the kept dice begin and end, as for `slice`, when the highest comes first. */
export function keptOf({ cut }: Style, count: number, many: number): readonly [number, number] {
  const some = Math.max(0, Math.min(count, many));
  if (cut === undefined) return [0, count];
  if (cut === 'kh' || cut === 'dl') return [0, cut === 'kh' ? some : count - some];
  return [cut === 'dh' ? some : count - some, count];
}

/** Each roll of an exploding die can succeed, unless only their sum can reach the target. */
export function successesOf(value: number, { sides }: Pool, target: number): number {
  if (target > sides || value <= sides) return Number(value >= target);
  const tops = Math.floor((value - 1) / sides);
  return tops + Number(value - tops * sides >= target);
}

/** Turns the first faces into what each die comes to. `again` rolls one die at an offset from the throw's slot. */
export function rollOut(
  values: number[],
  pool: Pool,
  again: (offset: number) => number,
  told?: string[],
): number[] {
  const { sides, rerolls = 0, explodes } = pool;
  for (let die = 0; die < values.length; die++) {
    let face = values[die]!;
    if (told) told[die] = `${face}`;
    if (face <= rerolls) {
      values[die] = face = again(DRAWS_PER_HASH * laterHash(die, 0));
      if (told) told[die] += `→${face}`;
    }
    for (let nth = 1; explodes && face === sides && nth < mostRolls(pool); nth++) {
      face = again(DRAWS_PER_HASH * laterHash(die, nth));
      values[die]! += face;
      if (told) told[die] += `+${face}`;
    }
  }
  return values;
}

/** In place, the highest first. For so few numbers, it is several times as fast as `sort`. */
function sorted(values: number[]): number[] {
  for (let next = 1; next < values.length; next++) {
    const value = values[next]!;
    let at = next;
    for (; at > 0 && values[at - 1]! < value; at--) values[at] = values[at - 1]!;
    values[at] = value;
  }
  return values;
}

/** It may put `values` in another order. */
export function answerOf(values: number[], pool: Pool, question: Question, argument: number): number {
  let answer = 0;
  if (question === 'successes') {
    for (const value of values) answer += successesOf(value, pool, argument);
  } else if (question === 'matches') {
    sorted(values);
    for (let at = 0; at < values.length; at++) if (values[at] === values[at - answer]) answer++;
  } else {
    if (pool.cut) sorted(values);
    const [from, to] = keptOf(pool, values.length, argument);
    for (let at = from; at < to; at++) answer += values[at]!;
  }
  return answer;
}

export function seededAnswer(
  key0: number,
  key1: number,
  slot: number,
  count: number,
  pool: Pool,
  question: Question,
  argument: number,
): number {
  const { sides } = pool;
  const faces: number[] = [];
  throwTotal(key0, key1, slot, count, sides, faces);
  if (pool.explodes || pool.rerolls)
    rollOut(faces, pool, (offset) => throwTotal(key0, key1, (slot + offset) | 0, 1, sides));
  return answerOf(faces, pool, question, argument);
}

/** For a replay: `6+2, 1→4, 5; dropped 2`. */
export function showPool(
  values: readonly number[],
  told: readonly string[],
  pool: Pool,
  many: number,
): string {
  const order = [...values.keys()].sort((one, other) => values[other]! - values[one]!);
  const kept = order.slice(...keptOf(pool, values.length, many));
  const listed = (isKept: boolean): string =>
    told.filter((_, die) => kept.includes(die) === isKept).join(', ');
  return [listed(true), listed(false) && `dropped ${listed(false)}`].filter(Boolean).join('; ');
}
