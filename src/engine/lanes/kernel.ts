import type { Lanes, Outcome } from './builder.js';

/**
 * A ruleset's duel written again for eight duels in lockstep. It rolls the same dice as the plain rules,
 * so the test of a kernel is that its tallies are equal to theirs.
 */
export interface Kernel<Setup, Shape = unknown> {
  /** Why it does not cover a cell, or `undefined` if it does. */
  refusal(setup: Setup): string | undefined;
  /** All that the code depends on, as JSON. Cells of one shape share a compiled kernel. */
  shape(setup: Setup): Shape;
  write(lanes: Lanes<Setup>, shape: Shape): Outcome;
}

export const TOO_LARGE = 'its numbers are too large for 16-bit lanes';
export const COUNTERS = 'a tactic is `counter`';
export const GROUPS = 'a side has more than one combatant';
