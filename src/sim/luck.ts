// Another seed would learn other play. The learners' own figures show by how much, and each interval makes room for it.
import { isNet, isShare } from '../experiment/plan/metric-names.js';
import type { Estimate } from './intervals.js';
import { average, certain, halfWidth, student, varianceOf, Z } from './intervals.js';
import type { Measures } from './results.js';

/**
 * The learners share their beginning, whose luck their differences do not show. It is taken to be as great as that of
 * one learner's own end, which is what is left of those differences without the dice.
 */
function luckOf(parts: readonly Estimate[]): number {
  const values = parts.map(({ value }) => value);
  const variance = varianceOf(values);
  const shared = Math.max(0, variance - average(parts.map((part) => (halfWidth(part) / Z) ** 2)));
  return student(parts.length) * Math.sqrt(variance / parts.length + shared);
}

function widened(
  whole: Estimate,
  parts: readonly (Estimate | null | undefined)[],
  [least, most]: readonly [number, number],
): Estimate {
  const known = parts.flatMap((part) => part ?? []);
  const half = known.length > 1 ? luckOf(known) : 0;
  const { value, low, high } = whole;
  return {
    value,
    low: Math.min(low, Math.max(least, value - half)),
    high: Math.max(high, Math.min(most, value + half)),
  };
}

const rangeOf = (id: string): [number, number] =>
  isShare(id) ? [0, 1] : isNet(id) ? [-1, 1] : [0, Infinity];

export function withLuck(whole: Measures, parts: readonly Measures[]): Measures {
  const metrics = Object.entries(whole.metrics).map(([id, estimate]) => [
    id,
    estimate &&
      widened(
        estimate,
        parts.map((part) => part.metrics[id]),
        rangeOf(id),
      ),
  ]);
  const endings = Object.entries(whole.endings).map(([id, estimate]) => [
    id,
    widened(
      estimate,
      parts.map((part) => part.endings[id] ?? certain(0)),
      [0, 1],
    ),
  ]);
  return { ...whole, metrics: Object.fromEntries(metrics), endings: Object.fromEntries(endings) };
}
