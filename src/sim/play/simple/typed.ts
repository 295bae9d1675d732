// Tactics that a search has found, as they would be typed in an experiment.
import type { Tree } from '../../../engine/fields.js';
import type { Mix } from '../../../engine/tactics/strategy.js';
import type { Line, Tactic, Test, TypedLine } from '../../../engine/tactics/tactic.js';
import { NONE } from '../../../engine/tactics/tactic.js';
import type { Choice, Choices } from './choices.js';
import { weightsOf } from './choices.js';

function conditionOf({ term, least, not }: Test, { watchable }: Choices): string {
  const { start, last } = watchable.find((each) => each.term === term)!;
  if (last) return `${last.name} ${not ? '!=' : '='} ${least === 0 ? NONE : `"${last.modes[least]}"`}`;
  if (typeof start === 'boolean') return not ? `not ${term}` : term;
  return not ? `${term} <= ${least - 1}` : `${term} >= ${least}`;
}

export function typedMix(mix: Mix, choices: Choices): Tree[] {
  const typedLine = (line: Line): TypedLine => {
    const { pick, test } = line;
    const condition = test && conditionOf(test, choices);
    if (typeof pick !== 'object') return condition ? `${pick} if ${condition}` : String(pick);
    return { ...Object.fromEntries(weightsOf(line)), ...(condition && { if: condition }) };
  };
  const tactic = (lines: readonly Line[]): Tactic =>
    lines.length > 1 ? lines.map(typedLine) : typedLine(lines[0] ?? { pick: NONE });
  const amount = (lines: readonly Line[], { answers }: Choice): unknown => {
    const values = lines.map(({ pick }) => answers?.[pick as number] ?? pick);
    if (lines.length === 1) return values[0];
    const parts = lines.map(({ test }, at) => {
      const value = JSON.stringify(values[at]);
      return test ? `if ${conditionOf(test, choices)} then ${value}` : value;
    });
    return parts.join(' else ');
  };
  return mix.map(({ share, strategy }) => ({
    share,
    ...Object.fromEntries(
      choices.all.map((choice) => {
        const lines = strategy[choice.key]!;
        return [choice.key, choice.isAmount ? amount(lines, choice) : tactic(lines)];
      }),
    ),
  }));
}
