import type { Ending } from '../engine/endings.js';
import { SIDES, winner } from '../engine/endings.js';
import { winDifferences } from './differences.js';
import { wilson, Z } from './intervals.js';
import type { Tally } from './tally.js';
import { addTally, emptyTally } from './tally.js';
import type { CellCode } from './task.js';

export interface SampleRequest {
  readonly code: CellCode;
  /** The axes of its cell, to name it in a message. */
  readonly axes: Readonly<Record<string, unknown>>;
  /** How many endings its ruleset has. */
  readonly endings: number;
  /** With a `precision`, the most to play. */
  readonly duels: number;
  readonly precision?: number;
}

/** A request whose code is made only when its turn comes, so that a sweep's is never all in memory. */
export interface Deferred extends Pick<SampleRequest, 'duels' | 'precision'> {
  request(): SampleRequest;
}

const FIRST_TEST = 10_000;

/** Until some are played, the worst case: a win rate of one half. */
export function duelsExpected({ duels, precision = 0 }: Pick<SampleRequest, 'duels' | 'precision'>): number {
  return Math.min(duels, Math.max(FIRST_TEST, Math.ceil((Z / 2 / precision) ** 2)));
}

/** The duels between two tests of precision. */
export interface Stage {
  readonly end: number;
  tally: Tally;
}

export interface Slice {
  readonly sampling: Sampling;
  readonly stage: Stage;
  readonly first: number;
  readonly size: number;
}

/** The half-width of the widest of the intervals for winA and winB, and in a comparison for their differences. */
export function winPrecision({ outcomes, duels, paired }: Tally, { endings, code }: SampleRequest): number {
  const own = SIDES.map((side) => {
    let wins = 0;
    for (const [outcome, count] of outcomes)
      if (winner((outcome % endings) as Ending) === side) wins += count;
    return wilson(wins, duels);
  });
  const differences =
    paired && code.against ? winDifferences(paired.joint, duels, code.against.deadlines) : [];
  return Math.max(...[...own, ...differences].flatMap(({ value, low, high }) => [value - low, high - value]));
}

/** Most cells of a sweep come back in one piece, which then need not be copied. */
function joined(tally: Tally, more: Tally): Tally {
  if (tally.duels === 0) return more;
  addTally(tally, more);
  return tally;
}

/**
 * One cell being sampled. Its duels are handed out in slices and come back in any order, but they join
 * the tally only a whole stage at a time. So where it stops does not depend on the threads.
 */
export class Sampling {
  tally = emptyTally();
  finished = false;
  /** How many duels it looks like needing. */
  expected: number;
  /** Duels that have come back, whether or not their stage is whole. */
  played = 0;
  private handedOut = 0;
  private readonly open: Stage[] = [];

  constructor(
    readonly request: SampleRequest,
    readonly index: number,
  ) {
    this.expected = duelsExpected(request);
  }

  /** How many duels it could hand out now. With `ahead`, also those that may turn out not to be needed. */
  waiting(ahead: boolean): number {
    if (this.finished) return 0;
    const next = this.stageEnd(this.tally.duels);
    const likely = this.tally.duels === 0 ? next : Math.max(next, Math.floor(0.8 * this.expected));
    return Math.max(0, (ahead ? this.stageEnd(this.stageEnd(likely)) : likely) - this.handedOut);
  }

  take(most: number): Slice {
    let stage = this.open.at(-1);
    if (stage === undefined || stage.end === this.handedOut) {
      stage = { end: this.stageEnd(this.handedOut), tally: emptyTally() };
      this.open.push(stage);
    }
    const size = Math.min(most, stage.end - this.handedOut);
    this.handedOut += size;
    return { sampling: this, stage, first: this.handedOut - size + 1, size };
  }

  /** It keeps the tally, and may add to it. */
  receive(stage: Stage, tally: Tally): void {
    this.played += tally.duels;
    stage.tally = joined(stage.tally, tally);
    for (let [next] = this.open; next && !this.finished; [next] = this.open) {
      if (this.tally.duels + next.tally.duels < next.end) return;
      this.tally = joined(this.tally, next.tally);
      this.open.shift();
      this.test();
    }
  }

  private test(): void {
    const { precision, duels } = this.request;
    const shortBy = precision === undefined ? Infinity : winPrecision(this.tally, this.request) / precision;
    this.finished = this.tally.duels === duels || shortBy <= 1;
    this.expected = this.finished
      ? this.tally.duels
      : Math.min(duels, Math.ceil(this.tally.duels * shortBy ** 2));
  }

  private stageEnd(start: number): number {
    const { precision, duels } = this.request;
    return precision === undefined ? duels : Math.min(duels, Math.max(FIRST_TEST, Math.ceil(start * 1.25)));
  }
}
