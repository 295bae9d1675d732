import { grouped } from '../../engine/names.js';
import { faultIn } from '../faults.js';
import { InputError } from '../input/problems.js';
import type { Cell } from '../plan/cells.js';
import { referTo } from '../plan/warnings.js';
import type { Goal } from '../sampling.js';
import type { ScheduleOptions } from '../schedule.js';
import type { Runner } from '../work.js';
import type { Budget, Distribution } from './enumerate.js';
import { BUDGET } from './enumerate.js';

interface Options extends Omit<ScheduleOptions, 'onTally'> {
  readonly onDistribution: (index: number, distribution: Distribution) => void;
}

const MOST_IN_A_TASK = 16;

/** Works out every cell on the runner's threads. One that is over budget ends the run with an `InputError`. */
export async function enumerateCells(
  cells: readonly Cell[],
  goals: readonly Goal[],
  runner: Runner,
  options: Options,
): Promise<void> {
  let handedOut = 0;
  let done = 0;
  const work = async (): Promise<void> => {
    while (handedOut < goals.length) {
      const first = handedOut;
      handedOut += Math.min(MOST_IN_A_TASK, Math.ceil((goals.length - first) / (16 * runner.threads)));
      const found = await runner.enumerate(goals.slice(first, handedOut).map(({ game }) => game));
      options.signal?.throwIfAborted();
      for (const [offset, result] of found.entries()) {
        if ('over' in result) throw overBudget(cells[first + offset]!, result.over);
        if ('fault' in result) throw faultIn(cells[first + offset]!.axes, result.fault);
        options.onDistribution(first + offset, result);
      }
      done += found.length;
      options.onProgress?.({ done, total: goals.length });
    }
  };
  try {
    await Promise.all(Array.from({ length: runner.threads }, work));
  } finally {
    handedOut = goals.length;
  }
}

function overBudget({ axes }: Cell, over: keyof Budget): InputError {
  const budget = `${grouped(BUDGET[over])} ${over === 'states' ? 'states at one step' : 'branches'}`;
  return new InputError(
    `The exact engine cannot solve ${referTo(axes)}: it passes the budget of ${budget}. ` +
      'Sample it with --engine auto, or make the duel smaller: fewer points, fewer modes in a tactic, or a lower maxRounds.',
  );
}
