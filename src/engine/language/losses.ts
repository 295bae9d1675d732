// Which statements take something from a combatant, however they are spelt.
import type { Program } from './program.js';
import { type Expression, expressionsOf, type StatementOf, statementsIn, textOf } from './syntax.js';

const isSame = (one: Expression, other: Expression): boolean => textOf(one.site) === textOf(other.site);

const minus = (left: Expression, right: Expression): Expression => ({
  kind: 'binary',
  operator: '-',
  left,
  right,
  site: right.site,
});

/** Whether a combatant is beaten when this field of its own gets high enough, as wounds do. */
function beatsByRising({ definitions }: Program, name: string): boolean {
  return statementsIn(definitions).some((each) => {
    const defeat = each.kind === 'if' ? each.yes.find(({ kind }) => kind === 'beaten') : undefined;
    if (each.kind !== 'if' || defeat?.kind !== 'beaten') return false;
    const isField = (side: Expression): boolean =>
      side.kind === 'field' && side.name === name && isSame(side.of, defeat.who);
    return [...expressionsOf(each.condition)].some((part) => {
      if (part.kind !== 'binary') return false;
      const { operator, left, right } = part;
      if (operator === '=') return isField(left) && right.kind === 'number' && right.value > 0;
      return operator.startsWith('>') ? isField(left) : operator.startsWith('<') && isField(right);
    });
  });
}

/** How much worse off a change leaves its combatant. It may be below 0. A value that is simply set is no loss. */
export function lossIn(
  program: Program,
  { subject, operator, value }: StatementOf<'change'>,
): Expression | undefined {
  const rises = subject.kind === 'field' && beatsByRising(program, subject.name);
  if (operator !== '=') return rises === (operator === '+=') ? value : undefined;
  // As with `loses`, damage includes what is beyond 0.
  const isFloored = value.kind === 'name' && value.name === 'max' && value.args.length === 2;
  const others = isFloored ? value.args.filter((each) => each.kind !== 'number' || each.value !== 0) : [];
  const next = others.length === 1 ? others[0]! : value;
  const lead = (part: Expression): Expression =>
    part.kind === 'binary' && '+-*/'.includes(part.operator) ? lead(part.left) : part;
  if (next.kind !== 'binary' || !isSame(lead(next), subject)) return undefined;
  return rises ? minus(next, subject) : minus(subject, next);
}
