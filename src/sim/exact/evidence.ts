import { endingCount } from '../../engine/endings.js';
import type { RulesetFacts } from '../../engine/ruleset.js';
import type { Estimate } from '../intervals.js';
import { certain } from '../intervals.js';
import type { Evidence } from '../measures.js';
import type { Distribution } from './enumerate.js';

export function exactEvidence({ outcomes, means }: Distribution, { ways }: RulesetFacts): Evidence {
  let weight = 0;
  let rounds = 0;
  for (const [outcome, chance] of outcomes) {
    weight += chance;
    rounds += chance * Math.floor(outcome / endingCount(ways));
  }
  // Millions of chances add up to 1 only to the last few digits. Divided by their sum, a sure thing is exactly 1.
  const share = (chance: number): Estimate => certain(Math.min(1, chance / weight));
  return {
    outcomes,
    weight,
    share,
    rounds: () => certain(rounds / weight),
    mean: (column) => certain(means[column]! / weight),
    countShare: (column) => share(means[column]!),
    ratio: (top, bottom) => (means[bottom] === 0 ? null : certain(means[top]! / means[bottom]!)),
  };
}
