import { endingCount, winner } from '../../engine/endings.js';
import type { RulesetFacts } from '../../engine/ruleset.js';
import type { Estimate } from '../intervals.js';
import { certain } from '../intervals.js';
import type { Evidence } from '../measures.js';
import type { Distribution } from './enumerate.js';

export function exactEvidence({ outcomes, means }: Distribution, { ways }: RulesetFacts): Evidence {
  let weight = 0;
  let rounds = 0;
  const won = { weight: 0, rounds: 0 };
  const endings = endingCount(ways);
  for (const [outcome, chance] of outcomes) {
    const length = chance * Math.floor(outcome / endings);
    weight += chance;
    rounds += length;
    if (winner(outcome % endings) === undefined) continue;
    won.weight += chance;
    won.rounds += length;
  }
  // Millions of chances add up to 1 only to the last few digits. Divided by their sum, a sure thing is exactly 1.
  const share = (chance: number): Estimate => certain(Math.min(1, chance / weight));
  return {
    outcomes,
    weight,
    share,
    net: (gained, lost) => certain(share(gained).value - share(lost).value),
    rounds: () => certain(rounds / weight),
    roundsToWin: () => (won.weight === 0 ? null : certain(won.rounds / won.weight)),
    mean: (column) => certain(means[column]! / weight),
    countShare: (column) => share(means[column]!),
    ratio: (top, bottom) => (means[bottom] === 0 ? null : certain(means[top]! / means[bottom]!)),
    hasAny: (column) => means[column]! > 0,
    use: (mode, all) => certain(Math.min(1, means[mode]! / means[all]!)),
  };
}
