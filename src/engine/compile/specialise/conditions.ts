// Conditions: asking about one, beginning it, ending it, and letting it wear off.
import type { Lasting } from '../../language/conditions.js';
import { conditionOf, lastingIn, subjectOf } from '../../language/conditions.js';
import type { State } from '../../language/program.js';
import type { ExpressionOf, StatementOf } from '../../language/syntax.js';
import type { Node } from '../node.js';
import { combatant, isSomeone } from './combatants.js';
import { read } from './data.js';
import { isUntold, say } from './lines.js';
import type { Pass, Scope } from './pass.js';
import { joined, show } from './replay.js';
import { keptOf, stateOf } from './state.js';
import type { Kept } from './variables.js';

const fieldOf = (pass: Pass, state: State, who: Node, scope: Scope): Node =>
  read(pass, stateOf(pass, state, who, scope), scope).node;

export const has = (pass: Pass, { state }: Lasting, who: Node, scope: Scope): Node =>
  pass.graph.above(fieldOf(pass, state, who, scope));

export function isSo(pass: Pass, { who, name, site }: ExpressionOf<'is'>, scope: Scope): Node {
  const { state, isCounter } = subjectOf(pass.program, name, site.source)!;
  const value = fieldOf(pass, state, pass.plain(who, scope).node, scope);
  return isCounter ? pass.graph.above(value) : value;
}

/** Whether a combatant has begun a turn in this round, so that a condition's first round must be the next. */
export const hadTurn = ({ graph }: Pass): Kept => ({ key: 'had a turn', each: true, start: () => graph.no });

export function tell(pass: Pass, who: Node, scope: Scope, ...parts: readonly (string | Node)[]): void {
  if (pass.telling) say(pass, joined(pass, show(pass, combatant(who)), ' is ', ...parts, '.'), scope);
}

/** `amount` is how long it lasts, if the statement says. */
export function become(
  pass: Pass,
  { name, words, holds, countsThis, unit, site }: StatementOf<'becomes'>,
  who: Node,
  amount: Node | undefined,
  scope: Scope,
): void {
  const { graph, builder, variables, program } = pass;
  const { state, isCounter } = subjectOf(program, name, site.source)!;
  const { kept } = keptOf(pass, state, scope);
  const now = variables.get(kept, who);
  const isTold = isUntold(pass, scope);
  builder.when(isSomeone(pass, who), () => {
    if (amount === undefined) {
      const was = isCounter ? graph.above(now) : now;
      builder.when(isTold ? graph.equal(was, graph.constant(!holds)) : graph.no, () =>
        tell(pass, who, scope, holds ? words : `no longer ${words}`),
      );
      variables.set(kept, isCounter ? graph.zero : graph.constant(holds), who);
      return;
    }
    const isLate =
      conditionOf(program, state)?.unit === 'rounds' && !countsThis
        ? graph.and(graph.above(amount), variables.get(hadTurn(pass), who))
        : graph.no;
    const length = graph.plus(amount, graph.select(isLate, graph.one, graph.zero));
    builder.when(isTold ? graph.above(amount) : graph.no, () =>
      tell(
        pass,
        who,
        scope,
        `${words} for `,
        show(pass, { kind: 'number', node: amount }),
        ` ${unit!.slice(0, -1)}(s)`,
      ),
    );
    variables.set(kept, builder.fitted(graph.extreme('max', now, length), scope.site), who);
  });
}

/** Takes a round or a turn off a condition. */
export function wear(pass: Pass, { state, definition }: Lasting, who: Node, scope: Scope): void {
  const { graph, builder, variables } = pass;
  const { kept } = keptOf(pass, state, scope);
  const now = variables.get(kept, who);
  if (pass.telling)
    builder.when(graph.is(now, 1), () => tell(pass, who, scope, `no longer ${definition.condition}`));
  variables.set(kept, graph.extreme('max', graph.plus(now, -1), graph.zero), who);
}

export const costingTurns = ({ program }: Pass): Lasting[] =>
  lastingIn(program).filter(({ definition }) => definition.costsTurns);

/** Whether a combatant had a condition as the `at once` block began. */
export const hadBefore = ({ graph }: Pass, { state }: Lasting): Kept => ({
  key: `${state.key} before`,
  each: true,
  start: () => graph.no,
});

/** The conditions that can cost a turn, and whether each does. Of two simultaneous turns, neither stops the other. */
export function hindrances(pass: Pass, who: Node, scope: Scope): (readonly [Lasting, Node])[] {
  return costingTurns(pass).map((each) => [
    each,
    scope.atOnce ? pass.variables.get(hadBefore(pass, each), who) : has(pass, each, who, scope),
  ]);
}
