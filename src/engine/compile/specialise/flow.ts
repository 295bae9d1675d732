// `if` and `for each`.

import type { StatementOf } from '../../language/syntax.js';
import type { Block } from '../code.js';
import type { Node } from '../node.js';
import { union } from '../node.js';
import { bind, combatant, firstFoe, lastOf, listOf, narrowed, turnOrder } from './combatants.js';
import { reveal } from './decisions.js';
import { workLine } from './lines.js';
import { asList } from './lists.js';
import type { Pass, Plain, Scope } from './pass.js';

const CHANGING = ['target', 'attack', 'defense', 'owner', 'number'] as const;

export function branch(
  pass: Pass,
  condition: Node,
  scope: Scope,
  yes: (scope: Scope) => void,
  no: (scope: Scope) => void,
): void {
  const { graph, builder } = pass;
  if (condition.op === 'constant') {
    (condition.detail ? yes : no)(scope);
    return;
  }
  const ways = (
    [
      [yes, condition],
      [no, graph.not(condition)],
    ] as const
  ).map(([write, holds]) => {
    const before = narrowed(pass, scope.turn, holds);
    const turn = { ...before };
    return { before, turn, ...builder.nested(() => write({ ...scope, turn })) };
  });
  const open = ways.filter(({ ends }) => !ends);
  for (const name of CHANGING) {
    if (open.every(({ before, turn }) => before[name] === turn[name])) continue;
    const values = open.map(({ turn }) => turn[name]!);
    const isSure = values.every((value) => value === values[0] && value.op === 'constant');
    const variable = builder.fresh();
    for (const [index, { block }] of isSure ? [] : open.entries())
      block.push({ kind: 'set', variable, value: values[index]! });
    if (name === 'target' && builder.inGroups)
      pass.targets.set(variable, { variable, from: graph.one, to: lastOf(pass), holds: graph.yes });
    scope.turn[name] = isSure
      ? values[0]!
      : graph.read(variable, { ...union(values[0]!, values.at(-1)!), type: 'number' });
  }
  builder.emit({ kind: 'if', condition, yes: ways[0]!.block, no: ways[1]!.block });
  builder.ended ||= open.length === 0;
}

/** The scope in which a combatant is the target of its first foe. */
export function defending(pass: Pass, who: Node, scope: Scope): Scope {
  const foe = pass.builder.keep(firstFoe(pass, who, scope));
  return bind(pass, scope, ['attacker', 'target'], [foe, who].map(combatant));
}

export function forEach(
  pass: Pass,
  { name, list: typed, where, body }: StatementOf<'for'>,
  outer: Scope,
): void {
  const { graph, builder } = pass;
  const list = typed ? asList(pass, pass.evaluate(typed, outer), outer) : listOf(pass, 'everyone', outer);
  const { members } = list;
  const run = (member: Plain, loops = outer.loops): void =>
    builder.when(list.holds(member.node), () => {
      if (apart) reveal(pass, outer);
      const dice = member.kind === 'combatant' ? { ...outer.dice, owner: member.node } : outer.dice;
      const around = { ...outer, dice, loops, inOrder: outer.inOrder || list.isOrder };
      const bound =
        name === 'target' && outer.turn.attacker === undefined
          ? defending(pass, member.node, around)
          : bind(pass, around, [name], [member], (node) => builder.keep(node));
      // What the body does to the turn ends with it. Another's turn is no part of an attack that was under way.
      const scope = {
        ...bound,
        turn: { ...bound.turn, ...(name === 'attacker' && { owner: graph.zero, number: graph.zero }) },
      };
      const [holds] = where ? workLine(pass, scope, (inner) => [pass.plain(where, inner).node]) : [graph.yes];
      branch(
        pass,
        holds!,
        scope,
        (inner) => pass.run(body, inner),
        () => {},
      );
    });
  const apart = list.isOrder === true && outer.turn.number.high <= 0;

  if ('from' in members) {
    const [from, to] = [builder.keep(members.from), builder.keep(members.to)];
    builder.loop(
      from,
      to,
      (position) => {
        const who = builder.keep(members.at(position));
        run(combatant(who), [...outer.loops, who]);
      },
      { apart },
    );
  } else if (list.isOrder && members[0]!.node.op !== 'constant') {
    const aFirst = pass.variables.get(turnOrder(pass));
    const bodies = [1, 2].map(
      (who) => builder.nested(() => run(combatant(graph.constant(who)))).block,
    ) as Block[] as [Block, Block];
    builder.emit({ kind: 'turns', aFirst, bodies, apart });
  } else {
    for (const member of members.map((each) => ({ ...each, node: builder.keep(each.node) }))) run(member);
  }
}
