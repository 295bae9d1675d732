// A round in which nobody attacks: what it can still change, and what would end the quiet.

import { type Block, type Statement, statementsOf } from '../code.js';
import type { Graph } from '../graph.js';
import { BY_TABLE, type Node, type Variable } from '../node.js';
import type { Pruned } from '../prune.js';
import { variablesOf } from '../prune.js';

export interface Loop {
  readonly variable: Variable;
  readonly from: Node;
  readonly to: Node;
}

/** When a statement runs: for each turn of its loops in which all of its conditions hold. */
export interface Place {
  readonly conditions: readonly Node[];
  readonly loops: readonly Loop[];
}

export interface Assignment extends Place {
  readonly index?: Node;
  /** Without one, it could be anything. */
  readonly value?: Node;
}

/** What the specialiser knows of its variables, and the code does not show. */
export interface Roles {
  readonly round: Variable;
  /** In groups, who has each turn. */
  readonly order: Variable;
  /** Each holds what a `choose attack` came to, with when that is an attack. */
  readonly attacks: ReadonlyMap<Variable, Node>;
  /** In groups, each holds the foe that was picked, which is one of those for whom `holds` does. */
  readonly targets: ReadonlyMap<Variable, Loop & { readonly holds: Node }>;
  /** Each is set by one statement, before it is read, to this value. */
  readonly temporaries: ReadonlyMap<Variable, Node>;
  /** Whether adding to this column of the counts means that something has happened. */
  isEvent(column: number): boolean;
}

export interface QuietRound {
  /** Where an attack is chosen, a metric is counted, or the duel ends. */
  readonly events: readonly Place[];
  readonly assignments: ReadonlyMap<Variable, readonly Assignment[]>;
}

export function quietRound(graph: Graph, { round, live }: Pruned, roles: Roles): QuietRound {
  const events: Place[] = [];
  const assignments = new Map<Variable, Assignment[]>();
  const looping = new Set<Variable>();
  const inlined = new Map<Node, Node>();

  /** With temporaries written out, and without the checks that would stop a run. */
  const inline = (node: Node): Node => {
    if (node.stage < BY_TABLE) return node;
    if (node.op === 'variable' && !roles.targets.has(node.detail)) {
      if (roles.attacks.has(node.detail)) return graph.zero;
      if (roles.temporaries.has(node.detail)) return inline(roles.temporaries.get(node.detail)!);
    }
    if (!inlined.has(node)) {
      const args = node.args.map(inline);
      const [first, second, third] = args as [Node, Node, Node];
      // Everyone has one turn, and the order of statements makes no difference here.
      const isTurn =
        node.op === 'variable' &&
        node.detail === roles.order &&
        first.op === 'variable' &&
        looping.has(first.detail);
      if (isTurn || node.op === 'fit') inlined.set(node, first);
      else if (node.op === 'select' && (second.op === 'fail' || third.op === 'fail'))
        inlined.set(node, second.op === 'fail' ? third : second);
      else inlined.set(node, graph.remake(node, args));
    }
    return inlined.get(node)!;
  };

  const under = (place: Place, condition: Node): Place => ({
    ...place,
    conditions: [...place.conditions, condition],
  });
  const within = (place: Place, { variable, from, to }: Loop): Place => ({
    ...place,
    loops: [...place.loops, { variable, from: inline(from), to: inline(to) }],
  });
  /** With a loop over the foes for each target that is read. */
  const forAnyTarget = (outer: Place, reads: readonly Node[]): Place =>
    reads.flatMap(variablesOf).reduce((place, variable) => {
      const target = roles.targets.get(variable);
      if (target === undefined || place.loops.some((loop) => loop.variable === variable)) return place;
      const around = forAnyTarget(place, [inline(target.from)]);
      return under(within(around, target), inline(target.holds));
    }, outer);
  const happen = (place: Place): void => void events.push(forAnyTarget(place, place.conditions));
  const assign = (variable: Variable, place: Place, value?: Node, index?: Node): void => {
    const reads = [...place.conditions, value ?? graph.zero, index ?? graph.zero];
    const assignment = { ...forAnyTarget(place, reads), value, index };
    assignments.set(variable, [...(assignments.get(variable) ?? []), assignment]);
  };
  const isSureEvent = (statement: Statement): boolean =>
    statement.kind === 'end' ||
    (statement.kind === 'count' && roles.isEvent(statement.column.low) && statement.amount.low > 0);

  const attack = (variable: Variable, place: Place): void =>
    happen(under(place, inline(roles.attacks.get(variable)!)));

  const set = ({ variable, index, value }: Statement & { kind: 'set' }, place: Place): void => {
    if (roles.attacks.has(variable)) attack(variable, place);
    else if (!roles.temporaries.has(variable) && !roles.targets.has(variable) && variable !== roles.round)
      assign(variable, place, inline(value), index && inline(index));
  };

  const visit = (block: Block, place: Place): void => {
    if (place.conditions.includes(graph.no)) return;
    // What else such a block changes is no part of a quiet round, and what it alone sets has no value in one.
    if (block.some(isSureEvent)) {
      happen(place);
      for (const each of statementsOf(block))
        if (
          each.kind === 'set' &&
          !live.betweenRounds.has(each.variable) &&
          !roles.targets.has(each.variable)
        )
          assignments.set(each.variable, assignments.get(each.variable) ?? []);
      return;
    }
    for (const statement of block) {
      if (statement.kind === 'set') set(statement, place);
      else if (statement.kind === 'decide')
        roles.attacks.has(statement.variable)
          ? attack(statement.variable, place)
          : assign(statement.variable, place);
      else if (statement.kind === 'if') {
        visit(statement.yes, under(place, inline(statement.condition)));
        visit(statement.no, under(place, graph.not(inline(statement.condition))));
      } else if (statement.kind === 'turns') for (const body of statement.bodies) visit(body, place);
      else if (statement.kind === 'loop') {
        looping.add(statement.variable);
        visit(statement.body, within(place, statement));
      } else if ('into' in statement) assign(statement.into, place);
      else if (statement.kind === 'count' && roles.isEvent(statement.column.low))
        happen(under(place, graph.above(inline(statement.amount))));
    }
  };

  visit(round, { conditions: [], loops: [] });
  return { events, assignments };
}
