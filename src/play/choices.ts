// One side's decisions in a stage, in sequence form. Choice 0 stands for none made yet, and the options of each
// decision have the numbers that follow. A decision is known by the side's last choice and by what is legal, which is
// all that it can see beyond the position.
import { bitCount } from '../engine/groups/ground.js';
import { TooWide } from './falls.js';

export const MOST_CHOICES = 1024;
export const MOST_PLANS = 2048;

/** Every way to answer all the decisions that a side can come to. */
export interface Plans {
  readonly count: number;
  /** The choices of each plan, from its start to the next one's. */
  readonly starts: Int32Array;
  readonly choices: Int32Array;
  /** The chance of each choice, were all made at random. */
  readonly atRandom: Float64Array;
}

/** The last decision of a side, which leads back to the others. Stages with the same decisions share these. */
export class Choices {
  /** The number of its first option, and the number after its last. */
  readonly first: number;
  readonly size: number;
  private readonly longer: Choices[] = [];
  private listed: readonly Choices[] | undefined;
  private known: Plans | undefined;

  constructor(
    readonly earlier?: Choices,
    readonly after = -1,
    readonly decision = -1,
    readonly legal = 1,
  ) {
    this.first = earlier?.size ?? 0;
    this.size = this.first + bitCount(legal);
    if (this.size > MOST_CHOICES) throw new TooWide();
  }

  find(after: number, decision: number, legal: number): Choices | undefined {
    for (let each: Choices | undefined = this; each; each = each.earlier)
      if (each.after === after && each.decision === decision && each.legal === legal) return each;
    return undefined;
  }

  with(after: number, decision: number, legal: number): Choices {
    for (const each of this.longer)
      if (each.legal === legal && each.after === after && each.decision === decision) return each;
    return this.longer[this.longer.push(new Choices(this, after, decision, legal)) - 1]!;
  }

  /** Each decision, after any that leads to it. */
  list(): readonly Choices[] {
    this.listed ??= this.earlier ? [...this.earlier.list(), this] : [];
    return this.listed;
  }

  get plans(): Plans {
    this.known ??= this.listPlans();
    return this.known;
  }

  private listPlans(): Plans {
    const atRandom = new Float64Array(this.size).fill(1);
    let plans = [[0]];
    for (const { after, first, size } of this.list()) {
      const own = Array.from({ length: size - first }, (_, at) => first + at);
      atRandom.fill(atRandom[after]! / own.length, first, size);
      plans = plans.flatMap((plan) => (plan.includes(after) ? own.map((each) => [...plan, each]) : [plan]));
      if (plans.length > MOST_PLANS) throw new TooWide();
    }
    const starts = new Int32Array(plans.length + 1);
    for (const [at, { length }] of plans.entries()) starts[at + 1] = starts[at]! + length;
    return { count: plans.length, starts, choices: Int32Array.from(plans.flat()), atRandom };
  }
}

/** The choice that is a decision's option of this number, or −1 if that is not legal. */
export function choiceOf({ first, legal }: Choices, option: number): number {
  return ((legal >> option) & 1) === 0 ? -1 : first + bitCount(legal & ((1 << option) - 1));
}

export function optionOf({ first, legal }: Choices, choice: number): number {
  let left = legal;
  for (let at = first; at < choice; at++) left &= left - 1;
  return 31 - Math.clz32(left & -left);
}
