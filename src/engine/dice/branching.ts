/** A question's different answers, each with its chance. */
export interface Fork<Answer = unknown> {
  readonly answers: readonly Answer[];
  readonly chances: readonly number[];
}

/**
 * Dice that give every answer in turn. Play the same stretch of rules from the same state, again and
 * again, until `nextBranch` says that there is no other way for it to go.
 */
export class BranchingDice {
  /** The chance of the answers given since the last `nextBranch`. */
  chance = 1;
  private readonly taken: number[] = [];
  private readonly widths: number[] = [];
  /** How many of those are in use. Growing and shrinking the lists would take longer. */
  private size = 0;
  private depth = 0;

  /** How many answers this branch has been given. */
  get length(): number {
    return this.depth;
  }

  /** How many of those could have been otherwise. */
  countForks(): number {
    return this.widths.reduce((forks, width, at) => forks + Number(at < this.size && width > 1), 0);
  }

  /** Moves on to the next branch. After the last it gives false, and is ready for another stretch. */
  nextBranch(): boolean {
    const { taken, widths } = this;
    this.chance = 1;
    this.depth = 0;
    for (; this.size > 0; this.size--) if (++taken[this.size - 1]! < widths[this.size - 1]!) return true;
    return false;
  }

  /** One of some answers, whose chances add up to 1. */
  take<Answer>({ answers, chances }: Fork<Answer>): Answer {
    if (this.depth === this.size) {
      this.taken[this.size] = 0;
      this.widths[this.size++] = answers.length;
    }
    const branch = this.taken[this.depth++]!;
    this.chance *= chances[branch]!;
    return answers[branch]!;
  }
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

/** There are too many ways for the exact engine to go through. */
export class OverBudget extends Error {
  constructor(readonly over: 'states' | 'branches') {
    super(`Too many ${over}`);
  }
}
