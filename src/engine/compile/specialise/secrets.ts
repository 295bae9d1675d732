// A condition must not tell a choice that is still secret, or what was paid for it. So within an attack, and within
// `in secret`, it reads a copy of the state from when that began.
import { parseFormula } from '../../language/parse.js';
import type { Expression } from '../../language/syntax.js';
import { quote } from '../../suggest.js';
import type { Node } from '../node.js';
import { ANYONE } from './builder.js';
import { combatant, copyOf } from './combatants.js';
import type { Pass, Plain, Scope } from './pass.js';
import { topScope } from './pass.js';
import type { Kept } from './variables.js';

const parsed = new Map<string, Expression>();

/** The term at a position in the cell's list, where a yes or no is 1 or 0. `seen` is as in a scope. */
function evaluated(
  pass: Pass,
  position: number,
  me: Node,
  foe: Node,
  outer: Scope,
  seen: Scope['seen'],
): Plain {
  const { graph, builder } = pass;
  const text = builder.decide(graph.get(graph.cell, 'terms', position)) as string;
  if (parsed.size > 10_000) parsed.clear();
  if (!parsed.has(text)) parsed.set(text, parseFormula({ text, name: `the tactic’s ${quote(text)}` }));
  const formula = parsed.get(text)!;
  const { starting, atOnce, depth } = outer;
  const locals = new Map([
    ['me', combatant(me)],
    ['foe', combatant(foe)],
  ]);
  const scope = {
    ...topScope(graph, formula.site),
    locals,
    starting,
    atOnce,
    depth: depth + 1,
    inTactic: true,
    seen,
  };
  const value = pass.plain(formula, scope);
  const { node } = value;
  return node.type === 'flag'
    ? { kind: 'number', node: graph.select(node, graph.one, graph.zero) }
    : { ...value, node: builder.whole(node, formula.site) };
}

/** A term of a tactic, as `me` is allowed to know it here. */
export function termAt(pass: Pass, position: number, me: Node, foe: Node, scope: Scope): Plain {
  return evaluated(
    pass,
    position,
    me,
    foe,
    scope,
    scope.secret || scope.turn.number.high > 0 ? 'copy' : undefined,
  );
}

/** Copies all the state that the cell's conditions read. */
export function copyState(pass: Pass, scope: Scope): void {
  const { graph, builder, variables } = pass;
  if (scope.secret || builder.terms === 0) return;
  const read = new Map<string, Kept>();
  const [one, other] = builder.inGroups
    ? [graph.read(builder.fresh(), ANYONE), graph.read(builder.fresh(), ANYONE)]
    : [graph.one, graph.constant(2)];
  for (let position = 1; position <= builder.terms; position++) {
    evaluated(pass, position, one, other, scope, read);
    if (!builder.inGroups) evaluated(pass, position, other, one, scope, read);
  }
  for (const kept of read.values()) {
    const copy = (who?: Node): void => variables.set(copyOf(pass, kept), variables.get(kept, who), who);
    if (!kept.each) copy();
    else if (builder.inGroups) variables.forAll(graph.variable(copyOf(pass, kept).key, true), copy);
    else for (const who of [one, other]) copy(who);
  }
}
