// What is sent to a thread, as plain data.

import type { General } from '../engine/compile/general/runtime.js';
import type { Vector } from '../engine/compile/vector/sampler.js';
import type { Columns, Move } from '../engine/day.js';
import type { SeedWords } from '../engine/dice/hash.js';
import type { Done, Job } from '../play/jobs.js';
import type { Policy } from '../play/policy.js';
import type { Distribution, Refusal } from './exact/enumerate.js';
import type { Tally } from './tally.js';

export type CellEngine = 'vector' | 'scalar' | 'exact';

/** The code of one duel. */
export interface DuelCode {
  /** The scalar or exact engine's code. The vector engine falls back on it for duels that outgrow its lanes. */
  readonly general: General;
  readonly vector?: Vector;
  /** A thread that has no room for WebAssembly may play `general` in its place. */
  readonly mayFallBack?: boolean;
  readonly engine: CellEngine;
}

export interface FightCode extends DuelCode, Columns {
  readonly moves: readonly Move[];
}

/** A cell as a worker needs it. */
export interface CellCode extends DuelCode, Columns {
  /** What answers the open decisions of `general`. */
  readonly policy?: Policy;
  /** Of a day. The cell's own code is then only that of one of them. */
  readonly fights?: readonly FightCode[];
  /** How many endings its ruleset has. */
  readonly endings: number;
  readonly maxRounds: number;
  readonly seed: SeedWords;
  /** A cell to play beside it on the same dice, and the rounds that wins are compared by, in rising order. */
  readonly against?: { readonly code: CellCode; readonly deadlines: readonly number[] };
}

/** `size` duels of a cell, from the one numbered `first`. */
export interface DuelRange {
  readonly code: CellCode;
  readonly first: number;
  readonly size: number;
}

export interface Task {
  readonly ranges: readonly DuelRange[];
  /** It stops after about this long and gives the rest back, so the scheduler need not know what a duel costs. */
  readonly milliseconds: number;
}

/** The same task, with another value in the place of each policy. */
export function withPolicies(task: Task, change: (policy: Policy) => Policy): Task {
  const changed = (code: CellCode): CellCode => ({
    ...code,
    policy: code.policy && change(code.policy),
    against: code.against && { ...code.against, code: changed(code.against.code) },
  });
  return { ...task, ranges: task.ranges.map((range) => ({ ...range, code: changed(range.code) })) };
}

/** Plays tasks, on other threads or on this one. */
export interface Runner {
  readonly threads: number;
  sample(task: Task): Promise<Tally[]>;
  enumerate(codes: readonly CellCode[], signal?: AbortSignal): Promise<(Distribution | Refusal)[]>;
  /** A job can take seconds. Once `signal` aborts, it need not be finished. */
  work(job: Job, signal?: AbortSignal): Promise<Done>;
}

/** No shipped ruleset's code is much longer. */
const ORDINARY_CODE = 30_000;

/** The most that a duel can cost, roughly, in rounds of an ordinary one. In a group, each attack can reach everyone. */
export function duelCost({ code, numbers }: General, maxRounds: number): number {
  const combatants = numbers[0] as number;
  return maxRounds * (combatants / 2) ** 2 * Math.max(1, code.source.length / ORDINARY_CODE);
}

/** In a duel, or in all the fights of a day. */
export const mostRounds = ({ maxRounds, fights }: Pick<CellCode, 'maxRounds' | 'fights'>): number =>
  maxRounds * (fights?.length ?? 1);
