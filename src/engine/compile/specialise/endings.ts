// Winning, and being beaten.
import { A, B, MUTUAL, win } from '../../endings.js';
import { RuleError } from '../../language/syntax.js';
import { LIMITS } from '../../limits.js';
import type { Node } from '../node.js';
import { isSomeone, sideOf, spanOf, standing, stands } from './combatants.js';
import { wordsOf } from './data.js';
import type { Pass, Scope } from './pass.js';
import type { Kept } from './variables.js';

function endingOf(pass: Pass, winners: Node, way: Node, { site }: Scope): Node {
  const { graph, builder } = pass;
  const ofA = builder.among(wordsOf(pass, way), (word) => {
    const position = pass.program.ways.indexOf(word ?? '');
    if (position < 0) throw new RuleError(site, 'this is not a way to win');
    return graph.constant(win(A, position));
  });
  return graph.plus(ofA, graph.times(winners, graph.constant(B - A)));
}

export function wins(pass: Pass, who: Node, way: Node, scope: Scope): void {
  const { builder } = pass;
  builder.when(isSomeone(pass, who), () => {
    if (!builder.inGroups)
      pass.variables.set(standing(pass, true), pass.graph.no, spanOf(pass, who, 'foes')[0]);
    builder.emit({ kind: 'end', ending: endingOf(pass, sideOf(pass, who), way, scope) });
  });
}

/** Within `at once`, how the duel will end for a side that has nobody left. It is kept under the side's first. */
const lost = ({ graph }: Pass): Kept => ({ key: 'lost', each: true, amount: true, start: () => graph.zero });

export function beaten(pass: Pass, who: Node, way: Node, scope: Scope): void {
  const { graph, builder, variables } = pass;
  builder.when(stands(pass, who, scope), () => {
    const [leader] = spanOf(pass, who, 'allies');
    const ending = endingOf(pass, graph.minus(graph.one, sideOf(pass, who)), way, scope);
    const last = (): void =>
      scope.atOnce ? variables.set(lost(pass), ending, leader) : builder.emit({ kind: 'end', ending });
    if (builder.inGroups || scope.atOnce) variables.set(standing(pass, false), graph.no, who);
    if (!builder.inGroups) {
      variables.set(standing(pass, true), graph.no, who);
      return last();
    }
    const size = (first: Node): Node => graph.plus(graph.minus(spanOf(pass, first, 'allies')[1], first), 1);
    const fallen: Kept = {
      key: 'fallen',
      each: true,
      range: { low: 0, high: LIMITS.combatants },
      start: () => graph.zero,
    };
    variables.set(fallen, graph.plus(variables.get(fallen, leader), 1), leader);
    builder.when(graph.equal(variables.get(fallen, leader), size(leader)), last);
  });
}

/** After the block, the duel ends if a side has nobody left, and in a draw if neither has. */
export function atOnce(pass: Pass, scope: Scope, write: (scope: Scope) => void): void {
  const { graph, builder, variables } = pass;
  if (scope.atOnce) {
    write(scope);
    return;
  }
  const leaders = [graph.one, spanOf(pass, graph.one, 'foes')[0]];
  // These hold already. Setting them shows the back ends that nothing is carried over from round to round.
  for (const leader of builder.inGroups ? [] : leaders) {
    variables.set(lost(pass), graph.zero, leader);
    variables.set(standing(pass, false), graph.yes, leader);
  }
  write({ ...scope, atOnce: true });
  const [a, b] = leaders.map((leader) => variables.get(lost(pass), leader)) as [Node, Node];
  const ending = graph.select(
    graph.and(graph.above(a), graph.above(b)),
    graph.constant(MUTUAL),
    graph.extreme('max', a, b),
  );
  builder.when(graph.or(graph.above(a), graph.above(b)), () => builder.emit({ kind: 'end', ending }));
}
