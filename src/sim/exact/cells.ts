import { endingCount, winner } from '../../engine/endings.js';
import type { RulesetFacts } from '../../engine/ruleset.js';
import { grouped } from '../../engine/words.js';
import { InputError } from '../../experiment/input/problems.js';
import type { Cell } from '../../experiment/plan/cells.js';
import { referTo } from '../../experiment/plan/warnings.js';
import { faultIn } from '../faults.js';
import type { Estimate } from '../intervals.js';
import { certain } from '../intervals.js';
import type { Evidence } from '../measures.js';
import type { SampleRequest } from '../sampling.js';
import type { ScheduleOptions } from '../schedule.js';
import type { Runner } from '../task.js';
import type { Budget, Distribution } from './enumerate.js';
import { BUDGET } from './enumerate.js';

interface Options extends Omit<ScheduleOptions, 'onTally'> {
  readonly onDistribution: (index: number, distribution: Distribution) => void;
}

const MOST_IN_A_TASK = 16;

/** Works out every cell on the runner's threads. One that is over budget ends the run with an `InputError`. */
export async function enumerateCells(
  cells: readonly Cell[],
  requests: readonly SampleRequest[],
  runner: Runner,
  options: Options,
): Promise<void> {
  let handedOut = 0;
  let done = 0;
  const work = async (): Promise<void> => {
    while (handedOut < requests.length) {
      const first = handedOut;
      handedOut += Math.min(MOST_IN_A_TASK, Math.ceil((requests.length - first) / (16 * runner.threads)));
      const found = await runner.enumerate(
        requests.slice(first, handedOut).map(({ code }) => code),
        options.signal,
      );
      options.signal?.throwIfAborted();
      for (const [offset, result] of found.entries()) {
        if ('over' in result) throw overBudget(cells[first + offset]!, result.over);
        if ('fault' in result) throw faultIn(cells[first + offset]!.axes, result.fault);
        options.onDistribution(first + offset, result);
      }
      done += found.length;
      options.onProgress?.({ done, total: requests.length });
    }
  };
  try {
    await Promise.all(Array.from({ length: runner.threads }, work));
  } finally {
    handedOut = requests.length;
  }
}

function overBudget({ axes }: Cell, over: keyof Budget): InputError {
  const budget = `${grouped(BUDGET[over])} ${over === 'states' ? 'states at one step' : 'branches (one with very many dice counts as several)'}`;
  return new InputError(
    `The exact engine cannot solve ${referTo(axes)}: it exceeds the budget of ${budget}. ` +
      'Sample it with --engine auto, or make the duel smaller: fewer points, fewer modes in a tactic, or a lower maxRounds.',
  );
}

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
