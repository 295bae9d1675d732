// Arithmetic that is legal, and does not do what its writer means.
import { quote } from '../suggest.js';
import { calculatesWith } from './fractions.js';
import { type Expression, type ExpressionOf, expressionsOf, textOf } from './syntax.js';
import type { Type } from './types.js';
import { fractionIn } from './types.js';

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

/** For a fraction by itself, where only a whole number can stand. */
export function adviceOnFraction({ site }: Expression, type: Type): string {
  const chance = fractionIn(type) === 'percent' ? '; a chance is written as in `d100 <= 30`' : '';
  const text = textOf(site);
  const product = /^[\w.%/]+$/.test(text) ? text : `(${text})`;
  return `${quote(text)} would be rounded down to a whole number here; multiply by it first, as in ${quote(`${product} * x`)}${chance}`;
}

/** `damage + 50%` and `d100 < 30%`, where a percentage is not the fraction that it is elsewhere. */
export function percentOfNothing(
  { operator, left, right }: ExpressionOf<'binary'>,
  types: readonly Type[],
): string | undefined {
  const at = types.findIndex((type) => fractionIn(type) === 'percent');
  if (at < 0 || operator === '*' || operator === '/' || fractionIn(types[1 - at]!)) return undefined;
  const [percent, other] = at === 0 ? [left, right] : [right, left];
  const isOne = other.kind === 'number' && other.value <= 1;
  if (isOne || calculatesWith(other, (part) => part.kind === 'binary' && part.operator === '/'))
    return undefined;
  const text = textOf(percent.site);
  const meant =
    operator === '+' || operator === '-'
      ? `for so much ${operator === '+' ? 'more' : 'less'} of x write ${quote(`x * (100% ${operator} ${text})`)}`
      : `for a share of x write ${quote(`${text} * x`)}`;
  return `${quote(text)} does not say of what; ${meant}, and for points on a d100 leave out the % sign`;
}

/** For `10d10>=8` where a number belongs, which is how virtual tabletops count successes. */
export function adviceOnCounting(expression: Expression): string | undefined {
  if (expression.kind !== 'binary' || !expression.operator.startsWith('>')) return undefined;
  const { left, right } = expression;
  if (left.kind !== 'dice' || (left.count === 1 && !left.style?.explodes)) return undefined;
  const [dice, face] = [textOf(left.site), textOf(right.site)];
  const exploding = left.style?.explodes ? '. Only a die’s top face can explode' : '';
  return `this compares the total, and gives a yes or no; for how many dice show ${face} or more, write ${quote(`successes(${dice}, ${face})`)}${exploding}`;
}
