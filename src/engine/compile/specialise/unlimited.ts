// Unlimited points can be compared, capped and spent from. No other number can be worked out from them.
import type { Operator, Site } from '../../language/syntax.js';
import type { Node } from '../node.js';
import type { Pass, Plain, Unlimited } from './pass.js';

const REFUSAL =
  'this works out a number from points that are unlimited; say what holds then, as in `if attacker.unlimited then 5 else …`';

const limitsOf = ({ graph }: Pass, { unlimited }: Plain): Unlimited => unlimited ?? [graph.no, graph.no];

export const withLimits = ({ graph }: Pass, value: Plain, [up, down]: Unlimited): Plain => ({
  ...value,
  unlimited: up === graph.no && down === graph.no ? undefined : [up, down],
});

/** The value, which stops the run where it has no limit, unless `isHarmless` holds. */
export function limited(pass: Pass, value: Plain, site: Site, isHarmless = pass.graph.no): Plain {
  const { graph, builder } = pass;
  if (value.unlimited === undefined || site.source.shipped) return value;
  const isWrong = graph.and(graph.or(...value.unlimited), graph.not(isHarmless));
  const node = builder.unless(isWrong, site, REFUSAL, value.node);
  return { ...value, unlimited: undefined, node, exact: node === value.node ? value.exact : undefined };
}

/** `result` of an operator, with what follows for it from a side that has no limit. */
export function carried(
  pass: Pass,
  operator: Operator | 'min' | 'max',
  left: Plain,
  right: Plain,
  result: Plain,
): Plain {
  const { graph } = pass;
  if (!left.unlimited && !right.unlimited) return result;
  const [[leftUp, leftDown], [rightUp, rightDown]] = [limitsOf(pass, left), limitsOf(pass, right)];
  const [isLeft, isRight] = [graph.or(leftUp, leftDown), graph.or(rightUp, rightDown)];
  const limits = (up: Node, down: Node): Plain => withLimits(pass, result, [up, down]);
  switch (operator) {
    case '+':
      return limits(graph.or(leftUp, rightUp), graph.or(leftDown, rightDown));
    case '-': {
      // The points that were spent or lost, as in `who.sheet.points - who.points`, are 0.
      const isLeftOver = graph.not(
        graph.and(graph.and(leftUp, rightUp), pass.builder.flag(graph.is(result.node, 0))),
      );
      return limits(
        graph.and(isLeftOver, graph.or(leftUp, rightDown)),
        graph.and(isLeftOver, graph.or(leftDown, rightUp)),
      );
    }
    case '*':
    case '/': {
      // The share of its points that one has left is all of them.
      const isEndless = operator === '*' ? graph.or(isLeft, isRight) : graph.and(isLeft, graph.not(isRight));
      const isBelow = pass.builder.flag(graph.above(graph.zero, result.node));
      return limits(graph.and(isEndless, graph.not(isBelow)), graph.and(isEndless, isBelow));
    }
    case 'min':
      return limits(graph.and(leftUp, rightUp), graph.or(leftDown, rightDown));
    case 'max':
      return limits(graph.or(leftUp, rightUp), graph.and(leftDown, rightDown));
    default:
      return result;
  }
}

/** A comparison, in which what has no limit is beyond any number, however large. */
export function compared(pass: Pass, operator: Operator, left: Plain, right: Plain, result: Plain): Plain {
  const { graph } = pass;
  if (!left.unlimited && !right.unlimited) return result;
  const [[leftUp, leftDown], [rightUp, rightDown]] = [limitsOf(pass, left), limitsOf(pass, right)];
  const [isAbove, isBelow] = [graph.or(leftUp, rightDown), graph.or(leftDown, rightUp)];
  const sure = operator.startsWith('>') ? isAbove : isBelow;
  return { kind: 'flag', node: graph.select(graph.equal(isAbove, isBelow), result.node, sure) };
}

export function eitherLimits(pass: Pass, condition: Node, yes: Plain, no: Plain): Unlimited {
  const [ifYes, ifNo] = [limitsOf(pass, yes), limitsOf(pass, no)];
  return [pass.graph.select(condition, ifYes[0], ifNo[0]), pass.graph.select(condition, ifYes[1], ifNo[1])];
}
