import type { RuleProblem } from '../engine/compile/general/runtime.js';
import { Fault } from '../engine/compile/general/runtime.js';
import { InputError } from '../experiment/input/problems.js';
import { nameCell, referTo } from '../experiment/plan/warnings.js';

export function unlessFault<Made>(play: () => Made): Made | Fault {
  try {
    return play();
  } catch (error) {
    if (error instanceof Fault) return error;
    throw error;
  }
}

/** A rule that could not be worked out is a mistake in the user's file. The exact engine has no duel to name. */
export function faultIn(
  axes: Readonly<Record<string, unknown>>,
  { place, message, duel }: RuleProblem & { readonly duel?: number },
): InputError {
  const where = Object.entries(axes).map(
    (axis) => ` --where '${nameCell(Object.fromEntries([axis])).replaceAll("'", "'\\''")}'`,
  );
  const advice =
    duel === undefined
      ? `in some duels of ${referTo(axes)}. Sample it with --engine auto to find one to replay`
      : `in duel ${duel}. To see it, run \`psiduel replay\` on this experiment with --duel ${duel}${where.join('')}`;
  return new InputError([{ place, message: `${message}, ${advice}` }]);
}
