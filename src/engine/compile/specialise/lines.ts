// What goes with each line of a step: counting the dice that it rolls afresh, and for a replay, noting house rules.
import { statementsOf } from '../../language/syntax.js';
import type { Node } from '../node.js';
import type { Line, Pass, Scope } from './pass.js';
import { joined, listed, note } from './replay.js';

/** Whether a house rule's step says anything for itself, in a replay. Elsewhere it is undefined. */
function speaks({ telling }: Pass, { within }: Scope): boolean | undefined {
  if (!telling || within === undefined || within.depth === 0 || within.definition.kind !== 'step')
    return undefined;
  return [...statementsOf(within.definition.body)].some(({ kind }) => kind === 'say');
}

export const isUntold = (pass: Pass, scope: Scope): boolean => speaks(pass, scope) === false;

/** A house rule's line is indented like the details of the attack that it is part of. */
export function say(pass: Pass, text: Node, { turn }: Scope, indented = true): void {
  const { graph, builder } = pass;
  const indent = graph.select(
    indented ? graph.above(turn.number) : graph.no,
    graph.constant('  '),
    graph.constant(''),
  );
  builder.emit({ kind: 'say', text: joined(pass, indent, text) });
}

/** The nodes that `work` gives, safe to use after the line's dice have been counted. */
export function workLine(pass: Pass, outer: Scope, work: (scope: Scope) => Node[]): Node[] {
  const { graph, builder, variables } = pass;
  const line: Line = { rolled: new Map(), notes: [] };
  const parts: Node[] = [];
  const nodes = work({
    ...outer,
    line,
    when: graph.yes,
    shown: isUntold(pass, outer) ? { parts, diceOnly: true } : undefined,
  });
  builder.spend(
    outer.site,
    nodes.reduce((total, { size }) => total + (size >> 2), 0),
  );
  if (parts.length > 0) {
    const dice = listed(pass, parts);
    line.notes.push({
      text: note(pass, dice),
      when: graph.not(graph.apply('same', [dice, graph.constant('')], 'flag')),
    });
  }
  if (line.rolled.size + line.notes.length === 0) return nodes;
  const notes = new Map<Node, Node>();
  for (const { text, when } of line.notes) notes.set(text, graph.or(notes.get(text) ?? graph.no, when));
  if (!speaks(pass, outer))
    for (const [text, when] of notes) builder.when(when, () => say(pass, text, outer));
  if (line.rolled.size === 0) return nodes;

  const kept = nodes.map((node) => builder.keep(node));
  const rolled = [...line.rolled.values()].map(({ times, who, when }) => ({
    times,
    who: builder.keep(who),
    when: builder.keep(when),
  }));
  for (const { times, who, when } of rolled)
    variables.set(
      times,
      graph.plus(variables.get(times, who), graph.select(when, graph.one, graph.zero)),
      who,
    );
  return kept;
}
