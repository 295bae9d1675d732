// Dice that count one by one: those that are kept, rolled again or exploded, and questions about their faces.
import type { Pool, Question, Style } from '../../dice/pool.js';
import { mostRolls } from '../../dice/pool.js';
import { mostInPool, TOO_LARGE_A_POOL } from '../../language/parse-dice.js';
import type { ExpressionOf } from '../../language/syntax.js';
import { RuleError, textOf } from '../../language/syntax.js';
import { quote } from '../../suggest.js';
import type { Node } from '../node.js';
import { BY_DUEL } from '../node.js';
import type { Case } from './builder.js';
import { mostOf } from './dice.js';
import type { Pass, Scope } from './pass.js';
import { limited } from './unlimited.js';

/** The arguments of a throw's node. One that is taken at its mean has no address. */
interface Thrown {
  readonly address?: Node;
  readonly count: Node;
  readonly sides: Node;
  readonly style: Style;
}

function thrownIn(node: Node): Thrown | undefined {
  const [first, second, third, fourth, fifth] = node.args as [Node, Node, Node, Node, Node?];
  if (node.op === 'roll') return { address: first, count: second, sides: third, style: {} };
  if (node.op === 'pool' && node.detail.question === 'total')
    return { address: first, count: second, sides: third, style: node.detail.pool };
  if (node.op === 'apply' && node.detail === 'mean' && third)
    return { count: third, sides: fourth, style: (fifth?.detail ?? {}) as Style };
  return undefined;
}

const isThrown = (node: Node): boolean =>
  node.op === 'select' ? node.args.slice(1).some(isThrown) : thrownIn(node) !== undefined;

/** A total, with `make` in the place of each throw that it may be. It is refused if it may be anything else but 0. */
function mapThrows(
  pass: Pass,
  total: Node,
  scope: Scope,
  refusal: string,
  make: (thrown: Thrown) => Node,
): Node {
  const { graph, builder } = pass;
  const inner = (node: Node): Node => mapThrows(pass, node, scope, refusal, make);
  const thrown = thrownIn(total);
  if (thrown) return make(thrown);
  if (total.op === 'fail') return total;
  if (total.op === 'select')
    return graph.select(total.args[0]!, inner(total.args[1]!), inner(total.args[2]!));
  // An entry is its dice and a bonus.
  const dice = graph.termsOf(total).terms.find(([term]) => isThrown(term))?.[0];
  const rest = graph.minus(total, dice ?? graph.zero);
  const isMore = builder.flag(graph.not(graph.is(rest, 0)));
  if (rest.stage === BY_DUEL || isMore === graph.yes) throw new RuleError(scope.site, refusal);
  return builder.unless(isMore, scope.site, refusal, dice ? inner(dice) : graph.zero);
}

function answer(pass: Pass, thrown: Thrown, question: Question, argument: Node, { site }: Scope): Node {
  const { graph, builder } = pass;
  const { address, count, style } = thrown;
  return builder.among(builder.cases(thrown.sides) as Case<number>[], (sides) => {
    const pool: Pool = { ...style, sides };
    const most = Math.min(mostOf(pass, count), mostInPool(sides));
    const kept = pool.cut?.startsWith('k') ? Math.max(0, Math.min(most, argument.high)) : most;
    const high = { total: kept * sides, successes: most, matches: most }[question] * mostRolls(pool);
    const args = [count, graph.constant(sides)];
    const range = { low: question === 'total' && !pool.cut ? Math.min(count.low, most) : 0, high };
    const mean = (): Node => {
      const [data, asked] = [graph.constant(pool), graph.constant(question)];
      const value = graph.apply('poolMean', [count, data, asked, argument], range);
      return graph.apply(
        'mean',
        [value, graph.cell, ...(question === 'total' ? [...args, data] : [])],
        range,
      );
    };
    const value = address
      ? graph.make('pool', { pool, question, most }, [address, ...args, argument], 'number', range)
      : mean();
    const isTooMany = mostOf(pass, count) > most ? graph.above(count, graph.constant(most)) : graph.no;
    return builder.unless(isTooMany, site, TOO_LARGE_A_POOL, value);
  });
}

/** `total` is that of the same dice, thrown plainly. `many` is how many their cut keeps or drops. */
export const styled = (pass: Pass, total: Node, style: Style, many: Node, scope: Scope): Node =>
  mapThrows(pass, total, scope, '', (thrown) => answer(pass, { ...thrown, style }, 'total', many, scope));

export function askPool(
  pass: Pass,
  question: 'successes' | 'matches',
  { args: [dice, face] }: ExpressionOf<'name'>,
  scope: Scope,
): Node {
  const { graph, builder } = pass;
  const total = pass.plain(dice!, scope).node;
  const target = face
    ? builder.whole(limited(pass, pass.plain(face, scope), face.site).node, scope.site)
    : graph.zero;
  const opening = `${quote(question)} looks at the faces of one throw, and ${quote(textOf(dice!.site))}`;
  const refusal = `${opening} is only a number; give it dice with nothing added, such as \`5d10\` or \`(n)d10\`, or a formula or an entry that is just those`;
  return mapThrows(pass, total, scope, refusal, (thrown) => {
    if (thrown.style.cut) throw new RuleError(scope.site, `${opening} drops some dice; leave that out`);
    if (thrown.style.explodes && question === 'matches')
      throw new RuleError(scope.site, `${opening} explodes; leave out its \`!\``);
    return answer(pass, thrown, question, target, scope);
  });
}
