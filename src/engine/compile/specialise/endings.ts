// Winning, and being beaten.
import { A, B, escapeOf, MUTUAL, win } from '../../endings.js';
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
  const { graph, builder, variables } = pass;
  builder.when(isSomeone(pass, who), () => {
    const [first, last] = spanOf(pass, who, 'foes');
    const fall = (foe: Node): void => variables.set(standing(pass, !builder.inGroups), graph.no, foe);
    if (builder.inGroups) builder.loop(graph.extreme('max', first, graph.one), last, fall);
    else fall(first);
    builder.emit({ kind: 'end', ending: endingOf(pass, sideOf(pass, who), way, scope) });
  });
}

/** Within `at once`, how the duel will end for a side that has nobody left. It is kept under the side's first. */
const lost = ({ graph }: Pass): Kept => ({ key: 'lost', each: true, amount: true, start: () => graph.zero });

/** Of a group, how many are out of the fight. It is kept under the side's first. */
export const fallen = ({ graph }: Pass): Kept => ({
  key: 'fallen',
  each: true,
  range: { low: 0, high: LIMITS.combatants },
  start: () => graph.zero,
});

/** One of a group that was beaten stays out of the day's later fights. */
export const isOut = ({ graph }: Pass): Kept => ({
  key: 'is out',
  each: true,
  lastsDay: true,
  start: () => graph.no,
});

/** Whether any of a group has. It is kept under the side's first. */
const hasEscaped = ({ graph }: Pass): Kept => ({ key: 'has escaped', each: true, start: () => graph.no });

const escapeEnding = (pass: Pass, who: Node): Node => pass.graph.plus(sideOf(pass, who), escapeOf(A));

export function beaten(pass: Pass, who: Node, way: Node, scope: Scope): void {
  const { graph, builder, variables } = pass;
  builder.when(stands(pass, who, scope), () => {
    const ending = endingOf(pass, graph.minus(graph.one, sideOf(pass, who)), way, scope);
    if (builder.inGroups) variables.set(isOut(pass), graph.yes, who);
    const anyEscaped = builder.inGroups
      ? variables.get(hasEscaped(pass), spanOf(pass, who, 'allies')[0])
      : graph.no;
    leave(pass, who, graph.select(anyEscaped, escapeEnding(pass, who), ending), scope);
  });
}

export function escapes(pass: Pass, who: Node, scope: Scope): void {
  const { graph, builder, variables } = pass;
  if (pass.phase === 'finish') throw new RuleError(scope.site, 'the duel is over by then');
  builder.when(stands(pass, who, scope), () => {
    if (builder.inGroups) variables.set(hasEscaped(pass), graph.yes, spanOf(pass, who, 'allies')[0]);
    leave(pass, who, escapeEnding(pass, who), scope);
  });
}

/** `ending` is the duel's, if that was the last of its side. */
function leave(pass: Pass, who: Node, ending: Node, scope: Scope): void {
  const { graph, builder, variables } = pass;
  const [leader, last] = spanOf(pass, who, 'allies');
  const end = (): void =>
    scope.atOnce ? variables.set(lost(pass), ending, leader) : builder.emit({ kind: 'end', ending });
  if (builder.inGroups || scope.atOnce) variables.set(standing(pass, false), graph.no, who);
  if (!builder.inGroups) {
    variables.set(standing(pass, true), graph.no, who);
    end();
    return;
  }
  variables.set(fallen(pass), graph.plus(variables.get(fallen(pass), leader), 1), leader);
  builder.when(
    graph.equal(variables.get(fallen(pass), leader), graph.plus(graph.minus(last, leader), 1)),
    end,
  );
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
  const isDefeat = (each: Node): Node => graph.above(each, graph.constant(escapeOf(B)));
  const ending = graph.select(
    graph.and(isDefeat(a), isDefeat(b)),
    graph.constant(MUTUAL),
    graph.extreme('max', a, b),
  );
  builder.when(graph.or(graph.above(a), graph.above(b)), () => builder.emit({ kind: 'end', ending }));
}
