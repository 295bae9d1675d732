// Dice as gamers type them: `4d6kh3`, `2d6!`, `2d10r2`, `2d4x10`, `1d6/level`.
import type { Style } from '../dice/pool.js';
import { LIMITS } from '../limits.js';
import { quote } from '../suggest.js';
import { grouped } from '../words.js';
import type { Expression, ExpressionOf, Site } from './syntax.js';
import { RuleError } from './syntax.js';

export const mostInPool = (sides: number): number =>
  Math.min(LIMITS.dice, Math.floor(LIMITS.poolSides / sides));

export const TOO_LARGE_A_POOL = `dice that are kept, rolled again or looked at one by one have at most ${grouped(LIMITS.poolSides)} sides in all, as 50d20 has`;

/** What is in brackets before the dice, and after them. */
interface Formulas {
  readonly count?: Expression;
  readonly many?: Expression;
}

/** `text` is a throw without its formulas, and `position` counts the dice of its definition. */
export function readDice(text: string, formulas: Formulas, site: Site, position: number): Expression {
  const fail = (message: string): never => {
    throw new RuleError(site, message);
  };
  const number = (value: number): Expression => ({ site, kind: 'number', value });
  const [, written = '', faces = '', rest = ''] = /^(\d*)d(\d+|%)(.*)$/.exec(
    text.toLowerCase().replaceAll(' ', ''),
  )!;
  const [count, sides] = [Number(written || 1), faces === '%' ? 100 : Number(faces)];
  if (formulas.count && written) fail('the number of dice is given twice; write `(n)d6` or `2d6`');
  if (count < 1 || count > LIMITS.dice || sides < 1 || sides > LIMITS.sides)
    fail(`a throw is 1 to ${LIMITS.dice} dice of 1 to ${grouped(LIMITS.sides)} sides`);

  let style: Style | undefined;
  let many: Expression | undefined;
  let times: number | undefined;
  for (const { 1: mark = '', 2: digits, index } of rest.matchAll(/(k[hl]?|d[hl]|[rx!])(\d*)/g)) {
    const value = Number(digits || 1);
    if (times !== undefined) fail('what multiplies a throw comes last, as in `4d6kh3x10`');
    if (mark === 'x') {
      times =
        value <= LIMITS.ruleNumber
          ? value
          : fail(`this number is past the limit of ${grouped(LIMITS.ruleNumber)}`);
    } else if (mark === '!') {
      if (sides === 1) fail('a die of one side would explode without end');
      if (style?.explodes) fail('write one `!`: a top face is rolled again, and adds to its die');
      style = { ...style, explodes: true };
    } else if (mark === 'r') {
      if (style?.rerolls)
        fail('write one `r`, with the highest face that is rolled again: `r2` is for 1 and 2');
      if (value < 1 || value >= sides)
        fail(
          `${quote(`r${value}`)} rolls a die again if it shows ${value} or less, which is ${value < 1 ? 'no' : 'every'} face of a d${sides}`,
        );
      style = { ...style, rerolls: value };
    } else {
      if (style?.cut) fail('a throw keeps or drops dice only once');
      const isKeep = mark.startsWith('k');
      many = (index + mark.length === rest.length && formulas.many) || number(value);
      if (many !== formulas.many && (value < 1 || (!formulas.count && value > count - Number(!isKeep))))
        fail(
          `this would ${isKeep ? 'keep' : 'drop'} ${value} of ${formulas.count ? 'its dice' : count}; write it as in \`4d6kh3\`, \`2d20kl1\` or \`4d6dl1\``,
        );
      style = { ...style, cut: mark === 'k' ? 'kh' : (mark as Style['cut']) };
    }
  }
  if (formulas.many && many !== formulas.many)
    fail(
      'write `*` to multiply; only how many dice are kept or dropped can follow in brackets, as in `(n)d10kh(m)`',
    );
  if (style && count > mostInPool(sides)) fail(TOO_LARGE_A_POOL);
  const dice: Expression = {
    site,
    kind: 'dice',
    count: formulas.count ?? count,
    sides,
    position,
    style,
    many,
  };
  if (times === undefined) return dice;
  const own = { ...site, to: site.from + site.source.text.slice(site.from, site.to).search(/ ?x ?\d+$/i) };
  return { site, kind: 'binary', operator: '*', left: { ...dice, site: own }, right: number(times) };
}

/** `left / level`, if `left` ends in dice. `to` is where `level` ends. */
export function perLevel(left: Expression, to: number): Expression | undefined {
  const site = { ...left.site, to };
  if (!/^\s*\/\s*level$/i.test(site.source.text.slice(left.site.to, to))) return undefined;
  if (left.kind === 'dice') return { ...left, site, perLevel: true };
  const inner = left.kind === 'unary' ? left.operand : left.kind === 'binary' ? left.right : undefined;
  const last = inner && perLevel(inner, to);
  return last && ({ ...left, site, [left.kind === 'unary' ? 'operand' : 'right']: last } as Expression);
}

/** The number of dice of `2d6/level`. With no `owner`, `level` is a name of the rules' own. */
export function countPerLevel({ count, site }: ExpressionOf<'dice'>, owner?: string): Expression {
  const named = (name: string): Expression => ({ site, kind: 'name', name, args: [] });
  const level: Expression = owner ? { site, kind: 'field', of: named(owner), name: 'level' } : named('level');
  const each: Expression = typeof count === 'number' ? { site, kind: 'number', value: count } : count;
  return { site, kind: 'binary', operator: '*', left: each, right: level };
}
