import jstat from 'jstat';
import { Z } from '../sim/intervals.js';

/** The two-sided p-value of an estimate that lies this far beyond its bound, given the half-width of its 95% interval. */
export function pValueOf(excess: number, margin: number): number {
  if (excess <= 1e-12) return 1;
  return margin === 0 ? 0 : 2 * jstat.normal.cdf((-Z * excess) / margin, 0, 1);
}

/**
 * Holm's method: the significant ones, with at most one chance in twenty that any of them is so by luck.
 * It asks nothing of how they are correlated, which matters since cells share dice.
 */
export function significantByHolm<Item>(items: readonly Item[], pValue: (item: Item) => number): Item[] {
  const ranked = items
    .map((item) => ({ item, pValue: pValue(item) }))
    .sort((left, right) => left.pValue - right.pValue);
  const stop = ranked.findIndex((each, rank) => each.pValue * (ranked.length - rank) > 0.05);
  return ranked.slice(0, stop < 0 ? undefined : stop).map(({ item }) => item);
}
