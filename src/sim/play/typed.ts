// Tactics that a search has found, as they would be typed in an experiment.
import type { Tree } from '../../engine/fields.js';
import type { Line, Mix, Test } from '../../engine/tactics/strategy.js';
import { NONE } from '../../engine/tactics/tactic.js';
import type { Choices } from './choices.js';

function conditionOf({ term, least, below }: Test, { watchable }: Choices): string {
  if (typeof watchable.find((each) => each.term === term)!.start === 'boolean')
    return below ? `not ${term}` : term;
  return below ? `${term} <= ${least - 1}` : `${term} >= ${least}`;
}

export function typedMix(mix: Mix, choices: Choices): Tree[] {
  const tactic = (lines: readonly Line[]): unknown => {
    const typed = lines.map(({ pick, test }) => (test ? `${pick} if ${conditionOf(test, choices)}` : pick));
    return typed.length > 1 ? typed : (typed[0] ?? NONE);
  };
  const amount = ([first, ...rest]: readonly Line[]): unknown =>
    first!.test
      ? `if ${conditionOf(first!.test, choices)} then ${first!.pick} else ${amount(rest)}`
      : first!.pick;
  return mix.map(({ share, strategy }) => ({
    share,
    ...Object.fromEntries(
      choices.all.map(({ key, isAmount }) => [key, (isAmount ? amount : tactic)(strategy[key]!)]),
    ),
  }));
}
