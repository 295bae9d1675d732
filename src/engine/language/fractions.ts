// Which formulas are written with a fraction.
import { type Expression, type ExpressionOf, textOf } from './syntax.js';

/** Whether some part of a calculation, down through its signs and choices, passes a test. */
export function calculatesWith(expression: Expression, test: (part: Expression) => boolean): boolean {
  const within = (...parts: Expression[]): boolean => parts.some((part) => calculatesWith(part, test));
  if (test(expression)) return true;
  if (expression.kind === 'unary') return within(expression.operand);
  if (expression.kind === 'if') return within(expression.yes, expression.no);
  if (expression.kind === 'name')
    return ['min', 'max', 'abs'].includes(expression.name) && within(...expression.args);
  return (
    expression.kind === 'binary' &&
    '+-*/'.includes(expression.operator) &&
    within(expression.left, expression.right)
  );
}

export const hasFraction = (expression: Expression): boolean =>
  calculatesWith(
    expression,
    (part) => part.kind === 'fraction' || ('isFraction' in part && !!part.isFraction),
  );

/** Such as `1/2` and `-3/4`. */
export function isWrittenFraction({ operator, left, right }: ExpressionOf<'binary'>): boolean {
  const top = left.kind === 'unary' ? left.operand : left;
  return operator === '/' && top.kind === 'number' && right.kind === 'number' && top.value % right.value > 0;
}

/** Marks the divisions that nobody would want rounded: `1/2`, `who.hp / who.sheet.hp`, and that of `x / y * 100`. */
export function withFractions(binary: ExpressionOf<'binary'>): Expression {
  const { operator, left, right } = binary;
  const isPercent = operator === '*' && right.kind === 'number' && right.value === 100;
  if (isPercent && left.kind === 'binary' && left.operator === '/' && left.right.kind !== 'number')
    return { ...binary, left: { ...left, isFraction: true } };
  const isShare =
    operator === '/' &&
    left.kind === 'field' &&
    textOf(right.site) === `${textOf(left.of.site)}.sheet.${left.name}`;
  return isShare || isWrittenFraction(binary) ? { ...binary, isFraction: true } : binary;
}
