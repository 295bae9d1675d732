// The figures that claims rest on.
import type { Estimate } from '../../sim/intervals.js';
import { less } from '../../sim/intervals.js';
import type { CellResult } from '../../sim/results.js';

export type SideName = 'A' | 'B';

export const foeOf = (side: SideName): SideName => (side === 'A' ? 'B' : 'A');

/** `winA`, or with a round `winA@10`. */
export const idOf = (stem: 'win' | 'net', side: SideName, round?: number): string =>
  `${stem}${side}${round === undefined ? '' : `@${round}`}`;

/** Also wins less defeats where results do not hold them: by a round, and in the results of an early release. */
export function estimateOf({ metrics, rough }: CellResult, id: string): Estimate | null {
  // The length of a handful of wins says nothing of the rules.
  if (id === 'roundsToWin' && rough?.includes(id)) return null;
  const own = metrics[id];
  if (own !== undefined || !/^net[AB](@|$)/.test(id)) return own ?? null;
  const [side, when] = [id.charAt(3) as SideName, id.slice(4)];
  const [wins, defeats] = [metrics[`win${side}${when}`], metrics[`win${foeOf(side)}${when}`]];
  return wins && defeats ? less(wins, defeats) : null;
}

/** A share of duels below this is hardly any. */
export const HARDLY_ANY = 0.05;

/** The share of a cell's duels that somebody won. */
export function shareWon({ metrics }: CellResult, round?: number): number {
  return (metrics[idOf('win', 'A', round)]?.value ?? 0) + (metrics[idOf('win', 'B', round)]?.value ?? 0);
}

/** Exact figures that are equal can differ in their last bits. */
const SLACK = 1e-12;

/** Whether one figure lies above another by more than chance explains. */
export const isAbove = (upper: Estimate, lower: Estimate): boolean => upper.low > lower.high + SLACK;

/** Those that no other is clearly above. */
export function tiedForBest<Item extends { readonly estimate: Estimate }>(
  items: readonly Item[],
  lowest = false,
): Item[] {
  const sign = lowest ? -1 : 1;
  const bar = items.reduce(
    (most, { estimate }) => Math.max(most, sign * estimate[lowest ? 'high' : 'low']),
    Number.NEGATIVE_INFINITY,
  );
  return items.filter(({ estimate }) => sign * estimate[lowest ? 'low' : 'high'] + SLACK >= bar);
}

export function ranked<Item extends { readonly estimate: Estimate }>(
  items: readonly Item[],
  lowest = false,
): Item[] {
  return items.toSorted((left, right) => (lowest ? -1 : 1) * (right.estimate.value - left.estimate.value));
}
