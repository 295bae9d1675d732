// Dice as compiled rules ask for them. A throw is made when it is first read, and shows the same when read again.
import type { BranchingDice, Fork } from '../../dice/branching.js';
import { sumFork } from '../../dice/branching.js';
import type { Dice } from '../../dice/dice.js';
import { oddsOf } from '../../dice/dice.js';
import type { Question as OfPool, Pool } from '../../dice/pool.js';
import { answerOf, rollOut, showPool } from '../../dice/pool.js';
import { BranchingPools } from '../../dice/pool-odds.js';

/** Of one throw's total, or of two. */
type Question = (first: number, second: number, a: unknown, b: unknown, c: unknown, d: unknown) => boolean;

export interface Rolls {
  total(slot: number, count: number, sides: number): number;
  ask(
    slot: number,
    count: number,
    sides: number,
    question: Question,
    a: unknown,
    b: unknown,
    c: unknown,
    d: unknown,
  ): boolean;
  /** Of two single dice together. */
  askPair(
    slot: number,
    sides: number,
    otherSlot: number,
    otherSides: number,
    question: Question,
    a: unknown,
    b: unknown,
    c: unknown,
    d: unknown,
  ): boolean;
  pool(slot: number, count: number, pool: Pool, question: OfPool, argument: number): number | string;
  /** The position of the option that is drawn, or `options` if no weight is above 0. */
  pick(slot: number, weights: Float64Array, options: number): number;
}

/** The only option that has weight, `options` if none has, and −1 if there is a choice. */
function soleOption(weights: Float64Array, options: number): number {
  let sole = options;
  for (let option = 0; option < options; option++)
    if (weights[option]! > 0) sole = sole === options ? option : -1;
  return sole;
}

/** For one step of one duel, on seeded or scripted dice. */
export class ThrownRolls implements Rolls {
  private readonly thrown = new Map<string, { readonly total: number; readonly faces: readonly number[] }>();

  constructor(private readonly dice: Dice) {}

  total(slot: number, count: number, sides: number): number {
    return this.throwAt(slot, count, sides).total;
  }

  ask: Rolls['ask'] = (slot, count, sides, question, ...given) =>
    question(this.total(slot, count, sides), 0, ...given);

  askPair: Rolls['askPair'] = (slot, sides, otherSlot, otherSides, question, ...given) =>
    question(this.total(slot, 1, sides), this.total(otherSlot, 1, otherSides), ...given);

  faces(slot: number, count: number, sides: number): readonly number[] {
    return this.throwAt(slot, count, sides).faces;
  }

  pool(
    slot: number,
    count: number,
    pool: Pool,
    question: OfPool | 'shown',
    argument: number,
  ): number | string {
    const told: string[] = [];
    const again = (offset: number): number => this.total((slot + offset) | 0, 1, pool.sides);
    const values = rollOut([...this.faces(slot, count, pool.sides)], pool, again, told);
    return question === 'shown'
      ? showPool(values, told, pool, argument)
      : answerOf(values, pool, question, argument);
  }

  pick(slot: number, weights: Float64Array, options: number): number {
    const sole = soleOption(weights, options);
    return sole >= 0 ? sole : this.dice.pick(slot, oddsOf([...weights.subarray(0, options)]));
  }

  private throwAt(
    slot: number,
    count: number,
    sides: number,
  ): { readonly total: number; readonly faces: readonly number[] } {
    const key = `${slot} ${count} ${sides}`;
    if (!this.thrown.has(key)) {
      const faces: number[] = [];
      this.thrown.set(key, { total: this.dice.sum(slot, { count, sides, bonus: 0 }, faces), faces });
    }
    return this.thrown.get(key)!;
  }
}

/** The ways that a throw, or a pair of dice, may still have fallen, and what is known to follow from asking more of it. */
class Possible {
  readonly asked = new Map<unknown, unknown>();
  /** The last question's part of `asked`, since most throws are asked only one. */
  question: unknown;
  known = this.asked;

  /** `ways` are positions in the other lists, which all that is narrowed down from one throw shares. */
  constructor(
    readonly firsts: readonly number[],
    readonly seconds: readonly number[],
    readonly chances: readonly number[],
    readonly ways: number[] = [...chances.keys()],
  ) {}
}

interface Answer {
  readonly value: unknown;
  readonly left: Possible;
}

const kindOf = (count: number, sides: number): number => count * 1024 + sides;

const TOTAL = (total: number): number => total;

/** Two d100. A larger pair is split into its dice. */
const LARGEST_PAIR = 10_000;

/** Past this many, what is known of the throws is forgotten, which bounds the memory. */
const MOST_KEPT = 2_000_000;

/** For the exact engine: each question narrows down how a throw fell, and no further than it must. */
export class BranchingRolls implements Rolls {
  private dice!: BranchingDice;
  private readonly unasked = new Map<number, Possible>();
  private kept = 0;
  private pools: BranchingPools | undefined;
  /** The throws of this step. */
  private used = 0;
  private readonly slots: number[] = [];
  private readonly kinds: number[] = [];
  private readonly whole: Possible[] = [];
  private readonly possible: Possible[] = [];
  /** The throw that shares its `Possible`, or −1, and whether it is the second there. */
  private readonly partners: number[] = [];
  private readonly areSecond: boolean[] = [];

  open(dice: BranchingDice): this {
    this.dice = dice;
    this.used = 0;
    this.pools?.open();
    if (this.kept > MOST_KEPT) {
      this.kept = 0;
      this.unasked.clear();
      this.kinds.length = 0;
    }
    return this;
  }

  total(slot: number, count: number, sides: number): number {
    return this.narrow(this.find(slot, count, sides), TOTAL, 0, 0, 0, 0) as number;
  }

  ask(
    slot: number,
    count: number,
    sides: number,
    question: Question,
    a: unknown,
    b: unknown,
    c: unknown,
    d: unknown,
  ): boolean {
    return this.narrow(this.find(slot, count, sides), question, a, b, c, d) as boolean;
  }

  askPair(
    slot: number,
    sides: number,
    otherSlot: number,
    otherSides: number,
    question: Question,
    a: unknown,
    b: unknown,
    c: unknown,
    d: unknown,
  ): boolean {
    const [one, other] = [this.find(slot, 1, sides), this.find(otherSlot, 1, otherSides)];
    if (one === other) return question(this.total(slot, 1, sides), this.total(slot, 1, sides), a, b, c, d);
    if (this.partners[one] !== other) this.pair(one, other);
    return this.narrow(one, question, a, b, c, d) as boolean;
  }

  /** Plain dice may be asked for their total too, before or after, and the answers must agree. */
  pool(slot: number, count: number, pool: Pool, question: OfPool, argument: number): number {
    this.pools ??= new BranchingPools();
    const { pools } = this;
    const isPlain = !pool.cut && !pool.explodes && !pool.rerolls;
    const isThrown = (each: number, at: number): boolean =>
      each === slot && at < this.used && this.kinds[at] === kindOf(count, pool.sides);
    if (isPlain && this.slots.some(isThrown) && !pools.has(slot, count, pool))
      pools.ask(this.total(slot, count, pool.sides), slot, count, pool, 'total', 0);
    return pools.ask(this.dice, slot, count, pool, question, argument);
  }

  /** A die that is tied to a third is settled first, which frees it. */
  private pair(one: number, other: number): void {
    const { possible, partners, areSecond } = this;
    const isLarge = possible[one]!.ways.length * possible[other]!.ways.length > LARGEST_PAIR;
    if (partners[one]! >= 0 || isLarge) this.settle(one);
    if (partners[other]! >= 0) this.settle(other);
    const [first, second] = [possible[one]!, possible[other]!];
    const pairs =
      areSecond[one] || areSecond[other]
        ? under(first.asked, `pairs ${areSecond[one]} ${areSecond[other]}`)
        : first.asked;
    if (!pairs.has(second)) {
      pairs.set(second, pairOf(first, areSecond[one]!, second, areSecond[other]!));
      this.kept += first.ways.length * second.ways.length;
    }
    possible[one] = possible[other] = pairs.get(second) as Possible;
    partners[one] = other;
    partners[other] = one;
    areSecond[one] = false;
    areSecond[other] = true;
  }

  private settle(at: number): void {
    const total = this.narrow(at, TOTAL, 0, 0, 0, 0) as number;
    const partner = this.partners[at]!;
    if (partner >= 0) this.partners[partner] = -1;
    this.partners[at] = -1;
    this.possible[at] = this.only(total);
  }

  private only(total: number): Possible {
    // Its key is below those of whole throws.
    if (!this.unasked.has(-1 - total)) this.unasked.set(-1 - total, between(total, total));
    return this.unasked.get(-1 - total)!;
  }

  pick(slot: number, weights: Float64Array, options: number): number {
    const sole = soleOption(weights, options);
    if (sole >= 0) return sole;
    const at = this.find(slot, 0, 0);
    const possible = this.possible[at]!;
    let known = possible.asked;
    for (let option = 0; option < options; option++) known = under(known, weights[option]);
    if (!known.has(undefined)) {
      known.set(undefined, drawnBy([...weights.subarray(0, options)], possible));
      this.kept += options;
    }
    const { value, left } = this.dice.take(known.get(undefined) as Fork<Answer>);
    this.possible[at] = left;
    return value as number;
  }

  private find(slot: number, count: number, sides: number): number {
    const kind = kindOf(count, sides);
    for (let at = 0; at < this.used; at++) if (this.slots[at] === slot && this.kinds[at] === kind) return at;
    const at = this.used++;
    const isAsBefore = this.kinds[at] === kind;
    this.slots[at] = slot;
    this.kinds[at] = kind;
    // Steps mostly make the same throws in the same order, which saves looking them up.
    if (!isAsBefore) {
      if (!this.unasked.has(kind)) this.unasked.set(kind, everyWay(count, sides));
      this.whole[at] = this.unasked.get(kind)!;
    }
    this.possible[at] = this.pools?.has(slot, count, { sides })
      ? this.only(this.pools.ask(this.dice, slot, count, { sides }, 'total', 0))
      : this.whole[at]!;
    this.partners[at] = -1;
    this.areSecond[at] = false;
    return at;
  }

  private narrow(
    at: number,
    question: (...args: Parameters<Question>) => unknown,
    a: unknown,
    b: unknown,
    c: unknown,
    d: unknown,
  ): unknown {
    const possible = this.possible[at]!;
    const isSecond = this.areSecond[at];
    if (possible.question !== question) {
      possible.question = question;
      possible.known = under(possible.asked, question);
    }
    let known = isSecond ? under(possible.known, 'second') : possible.known;
    if (b !== 0 || c !== 0 || d !== 0) known = under(under(under(under(known, undefined), b), c), d);
    let fork = known.get(a) as Fork<Answer> | undefined;
    if (fork === undefined) {
      fork = split(possible, (first, second) =>
        isSecond ? question(second, first, a, b, c, d) : question(first, second, a, b, c, d),
      );
      known.set(a, fork);
      this.kept += possible.ways.length;
    }
    const { value, left } = this.dice.take(fork);
    this.possible[at] = left;
    if (this.partners[at]! >= 0) this.possible[this.partners[at]!] = left;
    return value;
  }
}

function under(map: Map<unknown, unknown>, key: unknown): Map<unknown, unknown> {
  let inner = map.get(key) as Map<unknown, unknown> | undefined;
  if (inner === undefined) {
    inner = new Map();
    map.set(key, inner);
  }
  return inner;
}

function everyWay(count: number, sides: number): Possible {
  if (count === 0 && sides === 0) return between(0, 1);
  const { answers, chances } = sumFork(count, sides);
  return new Possible(answers, answers, chances);
}

function pairOf(one: Possible, oneIsSecond: boolean, other: Possible, otherIsSecond: boolean): Possible {
  const [firsts, seconds, chances]: [number[], number[], number[]] = [[], [], []];
  for (const way of one.ways)
    for (const otherWay of other.ways) {
      firsts.push((oneIsSecond ? one.seconds : one.firsts)[way]!);
      seconds.push((otherIsSecond ? other.seconds : other.firsts)[otherWay]!);
      chances.push(one.chances[way]! * other.chances[otherWay]!);
    }
  return new Possible(firsts, seconds, chances);
}

function split(
  { firsts, seconds, chances, ways }: Possible,
  answerTo: (first: number, second: number) => unknown,
): Fork<Answer> {
  const parts = new Map<unknown, Answer & { chance: number }>();
  let total = 0;
  let part: (Answer & { chance: number }) | undefined;
  for (const way of ways) {
    const chance = chances[way]!;
    if (chance === 0) continue;
    const value = answerTo(firsts[way]!, seconds[way]!);
    // Neighbouring ways mostly have the same answer.
    if (part === undefined || part.value !== value) {
      part = parts.get(value) ?? { value, left: new Possible(firsts, seconds, chances, []), chance: 0 };
      parts.set(value, part);
    }
    part.left.ways.push(way);
    part.chance += chance;
    total += chance;
  }
  const answers = [...parts.values()];
  return { answers, chances: answers.map(({ chance }) => chance / total) };
}

/** A draw by weight is a point from 0 to 1, of which is known what it lies between. */
const between = (low: number, high: number): Possible => new Possible([low], [high], [1]);

function drawnBy(
  weights: readonly number[],
  { firsts: [low = 0], seconds: [high = 1] }: Possible,
): Fork<Answer> {
  const total = weights.reduce((sum, weight) => sum + weight);
  let below = 0;
  const parts = weights.map((weight, value) => {
    const from = Math.max(low, below / total);
    below += weight;
    return { value, from, to: Math.min(high, below / total) };
  });
  const open = parts.filter(({ from, to }) => to > from);
  return {
    answers: open.map(({ value, from, to }) => ({ value, left: between(from, to) })),
    chances: open.map(({ from, to }) => (to - from) / (high - low)),
  };
}
