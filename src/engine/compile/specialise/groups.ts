// The built-ins that know where combatants stand and whose turn it is.

import type { TargetRule } from '../../groups/roster.js';
import type { Expression, ExpressionOf } from '../../language/syntax.js';
import { RuleError } from '../../language/syntax.js';
import type { Fold, Node, Variable } from '../node.js';
import { BY_DUEL } from '../node.js';
import type { Case } from './builder.js';
import { ANYONE } from './builder.js';
import {
  between,
  bind,
  combatant,
  coordinate,
  current,
  dataOf,
  firstFoe,
  lastOf,
  spanOf,
  stands,
  turnOrder,
} from './combatants.js';
import { addressOf } from './dice.js';
import { workLine } from './lines.js';
import type { List, Pass, Scope } from './pass.js';
import type { Kept } from './variables.js';

/** In groups, fills a list with a value for each combatant. */
function listFor(pass: Pass, name: string, entryOf: (who: Node) => Node): Variable {
  const { graph, builder } = pass;
  const variable = graph.variable(name, true);
  builder.loop(
    graph.one,
    lastOf(pass),
    (index) => builder.emit({ kind: 'set', variable, index, value: entryOf(index) }),
    { fills: variable },
  );
  return variable;
}

/** It is aimed as it is named, so only a `for each` may name it. */
export function cone(pass: Pass, { args }: ExpressionOf<'name'>, scope: Scope): List {
  const { graph, builder } = pass;
  const { attacker, target } = scope.turn;
  const canBeCaught = (who: Node): Node =>
    graph.and(
      stands(pass, who, scope),
      pass.plain(args[3]!, bind(pass, scope, ['who'], [combatant(who)])).node,
    );
  const sizes = args.slice(0, 3).map((each) => pass.plain(each, scope).node);
  if (!builder.inGroups) {
    const isNear = graph.not(graph.above(between(pass, 'distance', [attacker!, target!], scope), sizes[0]));
    const isCaught = builder.keep(graph.and(builder.flag(isNear), canBeCaught(target!)));
    return { kind: 'list', members: [combatant(target!)], holds: () => isCaught };
  }
  const spots = (['x', 'y'] as const).map((axis) =>
    listFor(pass, `cone ${axis}`, (who) => current(pass, coordinate(pass, axis), scope, who)),
  );
  const lists = [...spots, listFor(pass, 'cone stands', canBeCaught)];
  const into = graph.variable('in the cone', true);
  builder.emit({
    kind: 'cone',
    into,
    lists,
    args: [attacker!, target!, ...sizes, spanOf(pass, graph.one, 'foes')[0]],
  });
  const holds = (who: Node): Node => graph.read(into, { type: 'flag', low: 0, high: 1 }, who);
  return { kind: 'list', members: { from: graph.one, to: lastOf(pass), at: (who: Node) => who }, holds };
}

/** The numbers to order by, and the address of a tie's die. */
function ordering(
  pass: Pass,
  { args }: ExpressionOf<'name'>,
  scope: Scope,
): { keys: ((who: Node) => Node)[]; tie: Node } {
  const { graph, builder, variables } = pass;
  if (args.length > 2) throw new RuleError(scope.site, 'turns are put in order by one number, or by two');
  if (scope.inOrder)
    throw new RuleError(scope.site, 'the order of the turns cannot change while they are being taken');
  const keys = args.map((key) => (who: Node): Node => {
    const inner = bind(pass, { ...scope, dice: { ...scope.dice, owner: who } }, ['who'], [combatant(who)]);
    return workLine(pass, inner, (line) => [builder.whole(pass.plain(key, line).node, scope.site)])[0]!;
  });
  const counted = pass.timesOf('tie', graph.zero, scope);
  const sofar = counted ? builder.keep(counted.sofar) : graph.zero;
  if (counted) variables.set(counted.times, graph.plus(sofar, 1));
  return { keys, tie: addressOf(pass, 'tie', [sofar]) };
}

/** Sets a variable to whether A, or the first of its side, goes before B. */
function setLead(pass: Pass, { keys, tie }: ReturnType<typeof ordering>, kept: Kept): void {
  const { graph, builder, variables } = pass;
  const [b] = spanOf(pass, graph.one, 'foes');
  const coin = graph.make('roll', { perDraw: 1, most: 1 }, [tie, graph.one, graph.constant(2)], 'number', {
    low: 1,
    high: 2,
  });
  const leads = keys.map((keyOf) => graph.minus(keyOf(graph.one), keyOf(b)));
  const from = ([lead, ...rest]: readonly Node[]): Node => {
    if (lead === undefined) return graph.is(coin, 1);
    const isTied = builder.flag(graph.is(lead, 0));
    return isTied === graph.yes
      ? from(rest)
      : graph.select(isTied, from(rest), builder.flag(graph.above(lead)));
  };
  const [first] = leads as [Node];
  const isSettled = first.stage < BY_DUEL;
  variables.set(kept, isSettled ? from(leads) : graph.above(first));
  // A tie is rare, and as a branch it is mostly skipped.
  builder.when(isSettled ? graph.no : graph.is(first, 0), () => variables.set(kept, from(leads.slice(1))));
}

export function orderSides(pass: Pass, call: ExpressionOf<'name'>, scope: Scope): void {
  const { graph, builder, variables } = pass;
  const kept = builder.inGroups ? { key: 'side A first', each: false } : turnOrder(pass);
  setLead(pass, ordering(pass, call, scope), kept);
  if (!builder.inGroups) return;
  const aFirst = variables.get(kept);
  const last = lastOf(pass);
  const passed = builder.keep(graph.select(aFirst, graph.zero, spanOf(pass, graph.one, 'allies')[1]));
  builder.loop(graph.one, last, (turn) => {
    const who = graph.plus(turn, passed);
    variables.set(turnOrder(pass), graph.select(graph.above(who, last), graph.minus(who, last), who), turn);
  });
}

export function orderTurns(pass: Pass, call: ExpressionOf<'name'>, scope: Scope): void {
  const { graph, builder, variables } = pass;
  const { keys, tie } = ordering(pass, call, scope);
  if (builder.inGroups) {
    const lists = [0, 1].map((index) =>
      listFor(pass, `order by ${index}`, keys[index] ?? (() => graph.zero)),
    );
    const into = graph.variable('sorted', true);
    builder.emit({
      kind: 'order',
      into,
      lists,
      args: [tie, spanOf(pass, graph.one, 'foes')[0]],
    });
    builder.loop(graph.one, lastOf(pass), (turn) =>
      variables.set(turnOrder(pass), graph.read(into, ANYONE, turn), turn),
    );
  } else setLead(pass, { keys, tie }, turnOrder(pass));
}

export function chooseTarget(pass: Pass, { args }: ExpressionOf<'name'>, scope: Scope): void {
  const { graph, builder } = pass;
  const { turn } = scope;
  const attacker = turn.attacker!;
  const [open, strength, spread] = args as [Expression, Expression, Expression];
  const otherwise = firstFoe(pass, attacker, scope);
  const choose = (rule: TargetRule): Node => {
    const variable = builder.fresh();
    const foe = graph.read(variable, ANYONE);
    const inner = bind(pass, { ...scope, line: undefined }, ['target'], [combatant(foe)]);
    const when = graph.and(stands(pass, foe, scope), pass.plain(open, inner).node);
    const fold = (kind: Fold, value: Node): Node =>
      graph.make(
        'fold',
        { kind, variable },
        [...spanOf(pass, attacker, 'foes'), when, value, otherwise],
        'number',
        ANYONE,
      );
    if (rule === 'spread') return fold('nth', builder.whole(pass.plain(spread, scope).node, scope.site));
    return fold(
      'least',
      rule === 'weakest'
        ? pass.plain(strength, inner).node
        : between(pass, 'squareDistance', [attacker, foe], scope),
    );
  };
  const rules = (): Case<TargetRule>[] =>
    builder.cases(dataOf(pass, attacker, 'sheet', 'target')) as Case<TargetRule>[];
  turn.target = builder.keep(builder.inGroups ? builder.among(rules(), choose) : otherwise);
  turn.defense = graph.zero;
  if (!builder.inGroups || turn.target.op !== 'variable') return;
  const [from, to] = spanOf(pass, attacker, 'foes');
  const { detail: variable } = turn.target;
  pass.targets.set(variable, { variable, from, to, holds: stands(pass, turn.target, scope) });
}
