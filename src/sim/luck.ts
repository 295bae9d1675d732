// Another seed would learn other play. The learners' own figures show by how much, and each interval makes room for it.
import { isNet, isShare } from '../experiment/plan/metric-names.js';
import type { Estimate } from './intervals.js';
import { certain, halfWidth, ofRuns, Z } from './intervals.js';
import type { Measures } from './results.js';

/**
 * The learners share their beginning, whose luck their differences do not show. It is taken to be as great as that of
 * one learner's own end, which is what is left of those differences without the dice.
 */
function luckOf(parts: readonly Estimate[]): number {
  const mean = (of: (part: Estimate) => number): number =>
    parts.reduce((sum, part) => sum + of(part), 0) / parts.length;
  const center = mean(({ value }) => value);
  const spread = (mean(({ value }) => (value - center) ** 2) * parts.length) / (parts.length - 1);
  const shared = Math.max(0, spread - mean((part) => (halfWidth(part) / Z) ** 2));
  const ofMean = halfWidth(ofRuns(parts.map(({ value }) => value)));
  return shared === 0 ? ofMean : ofMean * Math.sqrt(1 + (parts.length * shared) / spread);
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
