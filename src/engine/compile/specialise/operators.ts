import type { Operator } from '../../language/syntax.js';
import { RuleError } from '../../language/syntax.js';
import type { Node } from '../node.js';
import { keyOf, read, wordsOf } from './data.js';
import type { Pass, Plain, Scope, Value } from './pass.js';
import { show } from './replay.js';
import { eitherLimits, withLimits } from './unlimited.js';

/** Each `mod` without its bounds, which `=` has no use for. */
const remainders = new WeakMap<Node, Node>();

export function operate(
  { graph, builder }: Pass,
  operator: Operator,
  left: Node,
  right: Node,
  { site }: Scope,
): Plain {
  const number = (node: Node): Plain => ({ kind: 'number', node });
  switch (operator) {
    case '+':
      return number(graph.plus(left, right));
    case '-':
      return number(graph.minus(left, right));
    case '*':
      // Sums are checked only where they are kept, since no sum of checked numbers can lose a digit.
      return number(
        builder.fitted(graph.times(builder.fitted(left, site), builder.fitted(right, site)), site),
      );
    case '/':
      return number(
        builder.unless(
          graph.is(right, 0),
          site,
          'this divides by 0',
          graph.divide(left, builder.builtIn(right)),
        ),
      );
    case 'mod': {
      const [top, bottom] = [builder.whole(left, site), builder.whole(right, site)];
      const quotient = graph.divide(top, builder.builtIn(bottom));
      const rest = graph.minus(top, graph.times(quotient, bottom));
      // Intervals do not show that it lies below the divisor, so it is said.
      const below = graph.extreme('min', graph.extreme('max', rest, graph.zero), graph.plus(bottom, -1));
      const value = graph.select(builder.flag(graph.above(bottom)), below, rest);
      remainders.set(value, rest);
      return number(builder.unless(graph.is(bottom, 0), site, 'this divides by 0', value));
    }
    default: {
      const above = builder.flag(
        operator === '>' || operator === '<=' ? graph.above(left, right) : graph.above(right, left),
      );
      return { kind: 'flag', node: operator.endsWith('=') ? graph.not(above) : above };
    }
  }
}

export function either(pass: Pass, condition: Node, yes: Plain, no: Plain): Plain {
  const { graph } = pass;
  if (yes.kind === 'text' || no.kind === 'text')
    return { kind: 'text', node: graph.select(condition, show(pass, yes), show(pass, no)) };
  const value = { ...(yes.kind === 'none' ? no : yes), node: graph.select(condition, yes.node, no.node) };
  return withLimits(pass, value, eitherLimits(pass, condition, yes, no));
}

export function equal(pass: Pass, left: Value, right: Value, scope: Scope): Node {
  const { graph, builder } = pass;
  const isEntry = (value: Value): boolean => value.kind === 'data' || value.kind === 'mode';
  if (left.kind === 'list' || right.kind === 'list')
    throw new RuleError(scope.site, 'a list cannot be compared');
  if ((isEntry(right) && !isEntry(left)) || (left.kind === 'none' && right.kind !== 'none'))
    return equal(pass, right, left, scope);
  const same = (one: Node, other: Node): Node => builder.flag(graph.apply('same', [one, other], 'flag'));
  if (right.kind === 'none') {
    const data = left.kind === 'data' ? left : 'given' in left ? left.given : undefined;
    if (data) return same(data.node, graph.absent);
    return left.kind === 'number' || left.kind === 'flag' ? graph.no : builder.flag(graph.is(left.node, 0));
  }
  if (right.kind === 'word' && 'given' in left && left.given && left.kind === 'number')
    return equal(pass, left.given, right, scope);
  if (right.kind === 'word' && isEntry(left)) {
    const entry =
      left.kind === 'data'
        ? graph.apply('otherwise', [left.node, graph.constant(left.field.default)], 'data')
        : keyOf(pass, left as Plain);
    return builder.among(wordsOf(pass, right.node), (word) => same(entry, graph.constant(word)));
  }
  const [one, other] = [read(pass, left, scope), read(pass, right, scope)];
  if (one.kind === 'mode' && other.kind === 'mode' && one.node !== other.node)
    return same(keyOf(pass, one), keyOf(pass, other));
  return (one.kind === 'word') !== (other.kind === 'word')
    ? graph.no
    : builder.flag(graph.equal(remainders.get(one.node) ?? one.node, other.node));
}
