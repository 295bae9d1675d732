// Arithmetic that is legal, and does not do what its writer means.
import { quote } from '../suggest.js';
import { type Expression, type ExpressionOf, expressionsOf, textOf } from './syntax.js';

const isSame = (one: Expression, other: Expression): boolean => textOf(one.site) === textOf(other.site);

/** Dice that are written out, and `reroll`, are new each time that they are written. */
const rollsAnew = (expression: Expression): boolean =>
  [...expressionsOf(expression)].some(
    (part) => part.kind === 'dice' || (part.kind === 'name' && part.name === 'reroll'),
  );

/** The parts of an expression that would differ, if each were rolled by itself. */
function twinsIn(expression: Expression): readonly Expression[] {
  if (expression.kind === 'if') return [expression.yes, expression.no];
  if (expression.kind === 'name')
    return expression.name === 'min' || expression.name === 'max' ? expression.args : [];
  if (expression.kind !== 'binary') return [];
  const { operator, left, right } = expression;
  const terms = (part: Expression): Expression[] =>
    part.kind === 'binary' && part.operator === operator ? [...terms(part.left), part.right] : [part];
  return ['+', 'and', 'or'].includes(operator)
    ? [...terms(left), right]
    : operator === '*'
      ? []
      : [left, right];
}

/** What is written twice over, where only a second roll would make sense of it. */
export function readTwice(expression: Expression): Expression | undefined {
  const twins = twinsIn(expression);
  return twins.find((one, at) => twins.slice(0, at).some((other) => isSame(one, other)) && !rollsAnew(one));
}

export function adviceOnRollingTwice({ site }: Expression): string {
  const text = textOf(site);
  return `${quote(text)} is rolled once, and shows the same each time that it is read; for a second roll write ${quote(`reroll(${text})`)}, and for double the one roll ${quote(`2 * ${text}`)}`;
}

const isSheetOf = (part: Expression, whole: Expression): boolean =>
  part.kind === 'field' && textOf(whole.site) === `${textOf(part.of.site)}.sheet.${part.name}`;

/** A fraction that `/` would round away before it is used. */
export function lostFraction({ operator, left, right }: ExpressionOf<'binary'>): string | undefined {
  const isPercent = operator === '*' && right.kind === 'number' && right.value === 100;
  if (isPercent && left.kind === 'binary' && left.operator === '/' && left.right.kind !== 'number')
    return `\`/\` rounds down, so multiply first: ${quote(`100 * ${textOf(left.left.site)} / ${textOf(left.right.site)}`)}`;
  if (operator !== '/') return undefined;
  const [top, bottom] = [textOf(left.site), textOf(right.site)];
  if (isSheetOf(left, right))
    return `\`/\` rounds down, so this is 0 as soon as any are gone; for “below half” write ${quote(`2 * ${top} < ${bottom}`)}, and for a percentage ${quote(`100 * ${top} / ${bottom}`)}`;
  const number = left.kind === 'unary' && left.operator !== 'not' ? left.operand : left;
  if (number.kind !== 'number' || right.kind !== 'number' || !(number.value % right.value)) return undefined;
  const share = number.value === 1 && number === left ? `x / ${bottom}` : `${top} * x / ${bottom}`;
  return `\`/\` rounds down, so ${quote(`${top} / ${bottom}`)} is ${Math.floor(((top.startsWith('-') ? -1 : 1) * number.value) / right.value)}; for that much of x write ${quote(share)}, and for x below that much of y ${quote(`${bottom} * x < ${top === '1' ? '' : `${top} * `}y`)}`;
}
