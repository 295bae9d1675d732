// Rules that ask only whether the round is odd, or the like, need not count rounds for ever. Their positions then recur.
import type { Statement } from '../code.js';
import { nodesOf, rewritten, statementsOf } from '../code.js';
import type { Graph } from '../graph.js';
import type { Node, Variable } from '../node.js';
import { BY_TABLE, CONSTANT } from '../node.js';
import type { Pruned } from '../prune.js';

const PERIODS = [2, 3, 4, 5, 6];

/** What a number rises by when the round rises by `period`. NaN where that is not always the same. */
function riseOf(root: Node, round: Variable, period: number, known: Map<Node, number>): number {
  if (root.stage < BY_TABLE) return 0;
  if (root.op === 'variable' && root.detail === round) return period;
  if (!known.has(root)) {
    const rises = root.args.map((each) => riseOf(each, round, period, known));
    let rise = rises.every((each) => each === 0) ? 0 : Number.NaN;
    if (root.op === 'sum') rise = rises.reduce((sum, each, at) => sum + each * root.detail.factors[at]!, 0);
    if (root.op === 'divide' && root.args[1]!.stage === CONSTANT) rise = rises[0]! / root.args[1]!.low;
    known.set(root, Number.isInteger(rise) ? rise : Number.NaN);
  }
  return known.get(root)!;
}

/** The same rules with a round that goes back to 1, if they cannot tell the difference. */
export function withRoundsWrapped(graph: Graph, code: Pruned): Pruned | undefined {
  const round = graph.variable('round');
  const counts = (each: Statement): each is Statement & { kind: 'set' } =>
    each.kind === 'set' && each.variable === round;
  const read = [...statementsOf([...code.round, ...code.finish])].flatMap((each) =>
    counts(each) ? [] : nodesOf(each),
  );
  const period = PERIODS.find((each) => {
    const known = new Map<Node, number>();
    return [code.stalemate, ...read].every((node) => riseOf(node, round, each, known) === 0);
  });
  if (period === undefined) return undefined;
  const wrapped = (next: Node): Node => graph.select(graph.is(next, period + 1), graph.one, next);
  return {
    ...code,
    round: rewritten(code.round, (each) => [counts(each) ? { ...each, value: wrapped(each.value) } : each]),
  };
}
