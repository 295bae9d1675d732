// How a learner's duels stray from its best play, so that it also learns the positions that a foe could lead it to.
import { MOST_OPTIONS } from '../engine/compile/game/rows.js';
import type { Side } from '../engine/endings.js';
import { other, SIDES } from '../engine/endings.js';
import type { Choices } from './choices.js';
import { choiceOf, optionOf } from './choices.js';
import type { Lookahead } from './lookahead.js';
import { newMixes } from './payoffs.js';
import type { Random, Walk } from './walk.js';
import { drawChoice } from './walk.js';

/**
 * In this share of duels one side is biased: each option costs it something of its own, to the end of the duel. So it
 * keeps to a whole other way to play, which random choices never do. The costs go up to between `least` and `most`.
 */
const BIASED = { share: 0.65, least: 0.01, most: 0.3 };
/**
 * In the others, the chance of a random choice, and of opening with a habit of fixed ones. Each is half as much again
 * at first, and half at last.
 */
const AT_RANDOM = 0.1;
const BY_HABIT = 0.5;

export class Explorer {
  /** By decision, the first with its side and field. Habits and costs go by that. */
  private readonly kinds: readonly number[];
  private readonly habits: Int32Array;
  private readonly costs: Float64Array;
  /** By side, the stage at which its habit ends. */
  private readonly habitsEnd = [0, 0];
  private prober: Side | undefined;
  private biased: Side | undefined;
  private biasBegins = 0;
  private atRandom = 0;
  private readonly reply = newMixes()[0];

  constructor(
    private readonly lookahead: Lookahead,
    private readonly walk: Walk,
    private readonly random: Random,
    /** The share of duels in which one side probes at every stage. */
    private readonly probing: number,
  ) {
    const { decisions } = lookahead.stage.game;
    this.kinds = decisions.map(({ side, key }) =>
      decisions.findIndex((each) => each.side === side && each.key === key),
    );
    this.habits = new Int32Array(decisions.length);
    this.costs = new Float64Array(MOST_OPTIONS * decisions.length);
  }

  /** Draws a duel's way to stray. `boldness` is from 0 to 1, and `length` is a usual duel's, in stages. */
  begin(boldness: number, length: number): void {
    const { random, habits, costs } = this;
    const { stage, foe } = this.lookahead;
    const exploring = 0.5 + boldness;
    this.prober = random.next() < this.probing ? this.learningSide() : undefined;
    this.biased = random.next() < BIASED.share ? this.learningSide() : undefined;
    this.biasBegins = random.below(2) * random.below(length);
    this.atRandom = AT_RANDOM * exploring;
    for (const side of SIDES)
      this.habitsEnd[side] =
        side !== foe?.side && random.next() < BY_HABIT * exploring ? random.below(length) : 0;
    const most = BIASED.least * (BIASED.most / BIASED.least) ** random.next();
    for (const [at, { options }] of stage.game.decisions.entries()) {
      habits[at] = random.below(options.length);
      for (let option = 0; option < options.length; option++)
        costs[MOST_OPTIONS * at + option] = most * random.next();
    }
  }

  endHabits(): void {
    this.habitsEnd.fill(0);
  }

  /** Makes the walk's plans for the stage that was last solved, which comes after so many others. */
  plan(stages: number): void {
    if (this.prober !== undefined) this.probe(this.prober);
    else if (this.biased !== undefined) this.planBiased(this.biased, stages);
    else for (const side of SIDES) this.walk.plan(side, (decision) => this.pick(side, decision, stages));
  }

  private planBiased(biased: Side, stages: number): void {
    const { costs, kinds } = this;
    const { stage, payoffs } = this.lookahead;
    const own = payoffs.costs[biased];
    own.fill(0, 0, stage.choices[biased].size);
    for (let each = stage.choices[biased]; each.earlier && stages >= this.biasBegins; each = each.earlier)
      for (let choice = each.first; choice < each.size; choice++)
        own[choice] = costs[MOST_OPTIONS * kinds[each.decision]! + optionOf(each, choice)]!;
    this.planReply(biased);
  }

  /** Makes plans in which one side tries a reply that seems nearly as good as the best. */
  probe(side = this.learningSide()): void {
    const { stage, payoffs } = this.lookahead;
    for (let choice = 0; choice < stage.choices[side].size; choice++)
      payoffs.costs[side][choice] = BIASED.most * this.random.next();
    this.planReply(side);
  }

  private planReply(replying: Side): void {
    const { payoffs, mixes } = this.lookahead;
    payoffs.reply(replying, mixes[other(replying)], this.reply);
    for (const side of SIDES) {
      const mix = side === replying ? this.reply : mixes[side];
      this.walk.plan(side, (decision) => drawChoice(decision, mix, this.random.next()));
    }
  }

  private pick(side: Side, decision: Choices, stages: number): number {
    const { random } = this;
    const { mixes, foe } = this.lookahead;
    const habit =
      stages < this.habitsEnd[side]! ? choiceOf(decision, this.habits[this.kinds[decision.decision]!]!) : -1;
    if (habit >= 0) return habit;
    return side !== foe?.side && random.next() < this.atRandom
      ? decision.first + random.below(decision.size - decision.first)
      : drawChoice(decision, mixes[side], random.next());
  }

  private learningSide(): Side {
    const { foe } = this.lookahead;
    return foe ? other(foe.side) : (this.random.below(2) as Side);
  }
}
