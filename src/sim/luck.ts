// Another seed would learn other play. The learners' own figures show by how much, and each interval makes room for it.
import { isNet, isShare } from '../experiment/plan/metric-names.js';
import type { Estimate } from './intervals.js';
import { certain, halfWidth, ofRuns } from './intervals.js';
import type { Measures } from './results.js';

function widened(
  whole: Estimate,
  parts: readonly (Estimate | null | undefined)[],
  [least, most]: readonly [number, number],
): Estimate {
  const known = parts.flatMap((part) => part ?? []);
  const half = known.length > 1 ? halfWidth(ofRuns(known.map(({ value }) => value))) : 0;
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
