// Moving. One against one, only the feet between the two matter, and while those are whole they are one variable.
import type { ExpressionOf } from '../../language/syntax.js';
import type { Node } from '../node.js';
import { between, combatant, coordinate, feetApart, isSomeone, sideOf } from './combatants.js';
import { isUntold, say, workLine } from './lines.js';
import type { Ground, Pass, Scope } from './pass.js';
import { joined, show } from './replay.js';

export function move(pass: Pass, { args }: ExpressionOf<'name'>, scope: Scope): void {
  const { graph, builder } = pass;
  const nodes = workLine(pass, scope, (inner) => args.map((each) => pass.plain(each, inner).node));
  const [who, toward] = nodes.slice(0, 2).map((node) => builder.keep(node)) as [Node, Node];
  const feet = nodes[2]!;
  const ground = groundFor(pass, feet, scope);
  if (ground !== pass.ground.kind) {
    pass.ground.kind = ground;
    pass.variables.stale = true;
    return;
  }
  const isPair = graph.and(
    graph.and(isSomeone(pass, who), isSomeone(pass, toward)),
    graph.not(graph.equal(who, toward)),
  );
  builder.when(isPair, () => {
    const away = between(pass, 'distance', [who, toward], scope);
    const stride = graph.extreme('min', feet, away);
    if (isUntold(pass, scope)) tellMove(pass, [who, toward], stride, away, scope);
    if (ground === 'line') {
      const left = graph.extreme('max', graph.minus(away, feet), graph.zero);
      pass.variables.set(feetApart(pass), builder.fitted(left, scope.site));
    } else moveInPlane(pass, who, toward, stride, away);
  });
}

function groundFor(pass: Pass, feet: Node, scope: Scope): Ground {
  const { builder, graph, ground } = pass;
  if (ground.kind !== 'still') return feet.fraction ? 'plane' : ground.kind;
  if (builder.inGroups) return 'plane';
  return builder.isWhole(between(pass, 'distance', [graph.one, graph.constant(2)], scope)) ? 'line' : 'plane';
}

function moveInPlane(pass: Pass, who: Node, toward: Node, feet: Node, away: Node): void {
  const { graph, builder, variables } = pass;
  // One who leaves the very spot of another goes back the way that its side came.
  const forward = graph.sum([[sideOf(pass, who), -2]], 1);
  const moved = (['x', 'y'] as const).map((axis) => {
    const kept = coordinate(pass, axis);
    const [from, to] = [variables.get(kept, who), variables.get(kept, toward)];
    const args = [from, to, feet, away, axis === 'x' ? forward : graph.zero];
    return [kept, builder.keep(graph.apply('moved', args, kept.range!))] as const;
  });
  for (const [kept, value] of moved) variables.set(kept, value, who);
}

function tellMove(pass: Pass, pair: readonly Node[], feet: Node, away: Node, scope: Scope): void {
  const { graph, builder } = pass;
  const [who, toward] = pair.map((each) => show(pass, combatant(each))) as [Node, Node];
  const shown = (node: Node): Node => show(pass, { kind: 'number', node });
  const back = graph.minus(graph.zero, feet);
  for (const [length, way] of [
    [feet, 'toward'],
    [back, 'away from'],
  ] as const)
    builder.when(graph.above(length), () =>
      say(
        pass,
        joined(
          pass,
          who,
          ' moves ',
          shown(length),
          ` ft ${way} `,
          toward,
          ' (',
          shown(graph.minus(away, feet)),
          ' ft apart).',
        ),
        scope,
      ),
    );
}
