// Arithmetic with fractions, in whole numbers: a top and a bottom are kept apart, and divided once at the end.
import type { Operator } from '../../language/syntax.js';
import type { Node } from '../node.js';
import { operate } from './operators.js';
import type { Fraction, Pass, Plain, Scope } from './pass.js';

const divisorOf = (one: number, other: number): number =>
  other === 0 ? Math.abs(one) : divisorOf(other, one % other);

export const fractionOf = ({ graph }: Pass, { node, exact }: Plain): Fraction =>
  exact?.fraction() ?? { top: node, bottom: graph.one };

/** The number of a fraction. Its node is rounded down, for whatever takes only whole numbers. */
export function fromFraction({ graph }: Pass, { top, bottom }: Fraction): Plain {
  // Lowest terms keep the numbers within the vector engine's lanes.
  const { terms, constant } = graph.termsOf(top);
  const common =
    bottom.op === 'constant' && bottom.low > 0 && !top.fraction
      ? terms.reduce((found, [, factor]) => divisorOf(found, factor), divisorOf(bottom.low, constant))
      : 1;
  const lowest =
    common === 1
      ? { top, bottom }
      : {
          top: graph.sum(
            terms.map(([term, factor]) => [term, factor / common]),
            constant / common,
          ),
          bottom: graph.constant(bottom.low / common),
        };
  const node = graph.divide(lowest.top, lowest.bottom);
  return { kind: 'number', node, exact: { isKept: true, fraction: () => lowest } };
}

const times = (pass: Pass, left: Node, right: Node, scope: Scope): Node =>
  right === pass.graph.one ? left : operate(pass, '*', left, right, scope).node;

/** The tops of two numbers, and the bottom that they then share. */
function overOneBottom(pass: Pass, left: Plain, right: Plain, scope: Scope): [Node, Node, Node] {
  const { graph } = pass;
  const [one, other] = [fractionOf(pass, left), fractionOf(pass, right)];
  if (one.bottom === other.bottom) return [one.top, other.top, one.bottom];
  const isKnown = one.bottom.op === 'constant' && other.bottom.op === 'constant';
  const common = graph.constant(isKnown ? divisorOf(one.bottom.low, other.bottom.low) : 1);
  const [byOther, byOne] = [graph.divide(other.bottom, common), graph.divide(one.bottom, common)];
  return [
    times(pass, one.top, byOther, scope),
    times(pass, other.top, byOne, scope),
    times(pass, one.bottom, byOther, scope),
  ];
}

type Operation = '+' | '-' | '*' | '/' | 'min' | 'max';

function exactly(pass: Pass, operation: Operation, left: Plain, right: Plain, scope: Scope): Fraction {
  const { graph, builder } = pass;
  if (operation !== '*' && operation !== '/') {
    const [one, other, bottom] = overOneBottom(pass, left, right, scope);
    return { top: inWholes(pass, operation, one, other, scope), bottom };
  }
  const [one, other] = [fractionOf(pass, left), fractionOf(pass, right)];
  if (operation === '*')
    return {
      top: times(pass, one.top, other.top, scope),
      bottom: times(pass, one.bottom, other.bottom, scope),
    };
  const top = times(pass, one.top, other.bottom, scope);
  const size = graph.extreme('max', other.top, graph.minus(graph.zero, other.top));
  const isNegative = builder.flag(graph.above(graph.zero, other.top));
  const signed = graph.select(isNegative, graph.minus(graph.zero, top), top);
  return {
    top: builder.unless(graph.is(other.top, 0), scope.site, 'this divides by 0', signed),
    bottom: times(pass, one.bottom, size.fraction ? size : graph.extreme('max', size, graph.one), scope),
  };
}

function inWholes(pass: Pass, operation: Operation, left: Node, right: Node, scope: Scope): Node {
  return operation === 'min' || operation === 'max'
    ? pass.graph.extreme(operation, left, right)
    : operate(pass, operation, left, right, scope).node;
}

const eitherIsKept = (left: Plain, right: Plain): boolean =>
  left.exact?.isKept === true || right.exact?.isKept === true;

/** `/` rounds down by itself unless it meets a fraction, which may come only later in the formula. */
export function calculate(
  pass: Pass,
  operation: Operation,
  left: Plain,
  right: Plain,
  scope: Scope,
  isExact = false,
): Plain {
  const fraction = (): Fraction => exactly(pass, operation, left, right, scope);
  if (isExact || eitherIsKept(left, right)) return fromFraction(pass, fraction());
  const node = inWholes(pass, operation, left.node, right.node, scope);
  return operation === '/' || left.exact || right.exact
    ? { kind: 'number', node, exact: { isKept: false, fraction } }
    : { kind: 'number', node };
}

/** Two whole numbers that compare as these do. */
export function comparable(pass: Pass, left: Plain, right: Plain, scope: Scope): [Plain, Plain] {
  if (!eitherIsKept(left, right)) return [left, right];
  const [one, other] = overOneBottom(pass, left, right, scope);
  return [
    { ...left, node: one, exact: undefined },
    { ...right, node: other, exact: undefined },
  ];
}

export function eitherExact(pass: Pass, condition: Node, yes: Plain, no: Plain): Plain['exact'] {
  if (!yes.exact && !no.exact) return undefined;
  const fraction = (): Fraction => {
    const [one, other] = [fractionOf(pass, yes), fractionOf(pass, no)];
    return {
      top: pass.graph.select(condition, one.top, other.top),
      bottom: pass.graph.select(condition, one.bottom, other.bottom),
    };
  };
  return { isKept: eitherIsKept(yes, no), fraction };
}

export function rounded(pass: Pass, value: Plain, way: 'up' | 'down'): Node {
  const { graph } = pass;
  const { top, bottom } = fractionOf(pass, value);
  if (way === 'down') return graph.divide(top, bottom);
  return top.fraction || bottom.fraction
    ? graph.minus(graph.zero, graph.divide(graph.minus(graph.zero, top), bottom))
    : graph.divide(graph.plus(graph.plus(top, bottom), -1), bottom);
}

export const isArithmetic = (operator: Operator): operator is '+' | '-' | '*' | '/' =>
  '+-*/'.includes(operator);
