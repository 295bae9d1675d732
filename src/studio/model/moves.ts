// What a move in a duel that the user fights gained or lost, in words.
import { maxBy } from '../../experiment/lists.js';
import type { Choice, Decision, Move } from '../../sim/by-hand.js';

/** Less would be printed as 0. */
const LEAST_LOSS = 0.005;

export const per100 = (net: number): string => {
  const whole = Math.round(100 * net);
  return `${whole > 0 ? '+' : whole < 0 ? '−' : ''}${Math.abs(whole)}`;
};

/** Of those that are worth the same, the one that best play picks most. */
function bestOf({ choices }: Decision): Choice {
  const most = Math.max(...choices.map(({ worth }) => worth));
  return maxBy(choices, ({ worth, chance }) => (most - worth < 1e-6 ? chance : -1)) as Choice;
}

/** In net wins. */
export function lossOf(move: Move): number {
  const loss = bestOf(move).worth - move.taken.worth;
  return loss < LEAST_LOSS ? 0 : loss;
}

export function verdictOn(move: Move): string {
  const { taken, choices } = move;
  if (lossOf(move) > 0)
    return `That gave up ${Math.round(100 * lossOf(move))} in 100: ${bestOf(move).name} was best.`;
  const next = maxBy(
    choices.filter((each) => each.id !== taken.id),
    ({ worth }) => worth,
  ) as Choice;
  const gain = taken.worth - next.worth;
  return gain < LEAST_LOSS
    ? 'No choice was better.'
    : `The best choice. It gained ${Math.round(100 * gain)} in 100 on ${next.name}.`;
}
