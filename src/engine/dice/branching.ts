import type { Dice, Odds, PairQuestion, Question } from './dice.js';
import type { Throw } from './notation.js';

/** A question's different answers, each with its chance. */
export interface Fork<Answer = unknown> {
  readonly answers: readonly Answer[];
  readonly chances: readonly number[];
}

const itsFace: Question<number> = (face) => face;

/**
 * Dice that give every answer in turn. Play the same stretch of rules from the same state, again and
 * again, until `nextBranch` says that there is no other way for it to go.
 */
export class BranchingDice implements Dice {
  /** The chance of the answers given since the last `nextBranch`. */
  chance = 1;
  private readonly taken: number[] = [];
  private readonly widths: number[] = [];
  private depth = 0;
  private readonly forks = new Map<object, Map<number, Fork>>();

  /** How many answers this branch has been given. */
  get length(): number {
    return this.depth;
  }

  /** How many of those could have been otherwise. */
  countForks(): number {
    return this.widths.reduce((forks, width) => forks + Number(width > 1), 0);
  }

  /** Moves on to the next branch. After the last it gives false, and is ready for another stretch. */
  nextBranch(): boolean {
    const { taken, widths } = this;
    this.chance = 1;
    this.depth = 0;
    while (taken.length > 0) {
      const last = taken.length - 1;
      if (++taken[last]! < widths[last]!) return true;
      taken.pop();
      widths.pop();
    }
    return false;
  }

  roll(slot: number, sides: number): number {
    return this.ask(slot, sides, itsFace, 0);
  }

  ask<Answer>(_slot: number, sides: number, question: Question<Answer>, edge: number): Answer {
    const key = edge * 1024 + sides;
    return this.take(
      this.known<Answer>(question, key) ??
        this.learn(
          question,
          key,
          evenFork(sides, (face) => question(face + 1, edge)),
        ),
    );
  }

  askPair<Answer>(_slot: number, sides: number, question: PairQuestion<Answer>, edge: number): Answer {
    const key = edge * 1024 + sides;
    const answer = (both: number): Answer => question(Math.floor(both / sides) + 1, (both % sides) + 1, edge);
    return this.take(
      this.known<Answer>(question, key) ?? this.learn(question, key, evenFork(sides * sides, answer)),
    );
  }

  sum(_slot: number, { count, sides, bonus }: Throw): number {
    const key = count * 1024 + sides;
    return (
      bonus + this.take(this.known<number>(sumFork, key) ?? this.learn(sumFork, key, sumFork(count, sides)))
    );
  }

  pick(_slot: number, odds: Odds): number {
    return this.take(this.known<number>(odds, 0) ?? this.learn(odds, 0, pickFork(odds)));
  }

  /** One of some answers, whose chances add up to 1. */
  take<Answer>({ answers, chances }: Fork<Answer>): Answer {
    if (this.depth === this.taken.length) {
      this.taken.push(0);
      this.widths.push(answers.length);
    }
    const branch = this.taken[this.depth++]!;
    this.chance *= chances[branch]!;
    return answers[branch]!;
  }

  private known<Answer>(subject: object, key: number): Fork<Answer> | undefined {
    return this.forks.get(subject)?.get(key) as Fork<Answer> | undefined;
  }

  private learn<Answer>(subject: object, key: number, fork: Fork<Answer>): Fork<Answer> {
    this.forks.set(subject, (this.forks.get(subject) ?? new Map<number, Fork>()).set(key, fork));
    return fork;
  }
}

/** The exact mean of something that a few dice decide. */
export function expectation(play: (dice: Dice) => number): number {
  const dice = new BranchingDice();
  let mean = 0;
  do {
    const value = play(dice);
    mean += value * dice.chance;
  } while (dice.nextBranch());
  return mean;
}

function evenFork<Answer>(outcomes: number, answerTo: (outcome: number) => Answer): Fork<Answer> {
  const ways = new Map<Answer, number>();
  for (let outcome = 0; outcome < outcomes; outcome++) {
    const answer = answerTo(outcome);
    ways.set(answer, (ways.get(answer) ?? 0) + 1);
  }
  return { answers: [...ways.keys()], chances: [...ways.values()].map((count) => count / outcomes) };
}

export function sumFork(count: number, sides: number): Fork<number> {
  let chances = [1];
  for (let die = 0; die < count; die++) {
    const before = chances;
    // A sliding window, since summing it afresh would take minutes for the largest throws.
    let window = 0;
    chances = Array.from({ length: before.length + sides - 1 }, (_, total) => {
      window += (before[total] ?? 0) - (before[total - sides] ?? 0);
      return Math.max(0, window / sides);
    });
  }
  return { answers: chances.map((_, above) => count + above), chances };
}

function pickFork({ chances }: Odds): Fork<number> {
  const answers = [...chances.keys()].filter((option) => chances[option]! > 0);
  return { answers, chances: answers.map((option) => chances[option]!) };
}
