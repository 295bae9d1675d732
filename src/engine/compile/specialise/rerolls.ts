// `reroll` and `throws`: rolling a formula or a table's entry anew.

import type { Expression, ExpressionOf } from '../../language/syntax.js';
import { LIMITS } from '../../limits.js';
import type { Node } from '../node.js';
import { mayBeFormula, partsOf, read } from './data.js';
import { mostOf, roll } from './dice.js';
import type { Pass, Plain, Scope } from './pass.js';
import { again } from './pass.js';
import { styled } from './pools.js';
import { limited } from './unlimited.js';

export function reroll(pass: Pass, { args, site }: ExpressionOf<'name'>, scope: Scope): Plain {
  const place = site.from - (scope.within?.definition.site.from ?? 0);
  return pass.plain(args[0]!, again(scope, `${scope.dice.name} ${place}`));
}

export function throws(pass: Pass, { args }: ExpressionOf<'name'>, scope: Scope): Node {
  const { graph, builder } = pass;
  const { node } = limited(pass, pass.plain(args[0]!, scope), args[0]!.site);
  return thrown(pass, args[1]!, graph.extreme('max', builder.whole(node, scope.site), graph.zero), scope);
}

/** Plain dice become one larger throw, which the exact engine takes as a whole. Anything else is written out. */
function thrown(pass: Pass, expression: Expression, times: Node, scope: Scope): Node {
  const { graph, builder } = pass;
  const { site } = scope;
  const multiplied = (node: Node): Node =>
    builder.fitted(graph.times(times, builder.fitted(node, site)), site);
  if (times === graph.one) return pass.plain(expression, scope).node;
  const isSum = expression.kind === 'binary' && (expression.operator === '+' || expression.operator === '-');
  // Each roll is rounded by itself, so a sum with a fraction in it cannot be taken apart.
  if (isSum && !pass.unrounded(expression, { ...scope, line: undefined, shown: undefined }).exact?.isKept)
    return graph[expression.operator === '+' ? 'plus' : 'minus'](
      thrown(pass, expression.left, times, scope),
      thrown(pass, expression.right, times, scope),
    );
  if (
    expression.kind === 'dice' &&
    typeof expression.count === 'number' &&
    !expression.perLevel &&
    !expression.many
  ) {
    const { count, position, sides, style } = expression;
    const total = roll(pass, scope, { position }, graph.times(times, graph.constant(count)), sides);
    return style ? styled(pass, total, style, graph.zero, scope) : total;
  }

  const value = pass.evaluate(expression, scope);
  if (value.kind === 'data' && (value.field.kind === 'dice' || mayBeFormula(pass, value)))
    return partsOf(pass, value, scope, {
      dice: (count, sides, inner) =>
        // How many dice share a draw goes by their size, so the code is for one size only.
        builder.among(
          typeof sides === 'number' ? [{ value: sides, when: graph.yes }] : builder.cases(sides.node),
          (size) =>
            roll(pass, inner, { position: 0 }, graph.times(times, graph.constant(count)), size as number),
        ),
      formula: (formula, inner) => thrown(pass, formula, times, inner),
      bonus: multiplied,
    });
  const first =
    value.kind === 'data'
      ? pass.plain(expression, scope)
      : limited(pass, read(pass, value, scope), expression.site);
  if (!first.node.rolls) return multiplied(first.node);

  const most = mostOf(pass, times);
  const keepsNamed = scope.dice.entry !== undefined;
  const total = graph.sum(
    Array.from({ length: Math.min(most, LIMITS.dice) }, (_, nth) => {
      const isMade = graph.above(times, graph.constant(nth));
      const inner = { ...again(scope, `throw ${nth}`, keepsNamed), when: graph.and(scope.when, isMade) };
      return [
        graph.select(isMade, nth === 0 ? first.node : pass.plain(expression, inner).node, graph.zero),
        1,
      ];
    }),
  );
  const tooMany = most > LIMITS.dice ? graph.above(times, graph.constant(LIMITS.dice)) : graph.no;
  return builder.unless(tooMany, site, `this rolls more than the limit of ${LIMITS.dice} times`, total);
}
