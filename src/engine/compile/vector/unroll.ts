// A small group's rules, written out for each of its combatants. What is left has no folds, no sorting, and no loops
// but those over a round's turns.

import { tieSlotOf } from '../../dice/slots.js';
import type { Block, Statement } from '../code.js';
import { changesIn } from '../code.js';
import type { Graph } from '../graph.js';
import type { Node, NodeOf, Variable } from '../node.js';
import { BY_CELL, BY_DUEL, BY_TABLE, rangeOf } from '../node.js';
import type { Pruned } from '../prune.js';
import { prune, variablesOf } from '../prune.js';
import type { Member } from './folds.js';
import { countOf, foldOver, totalOf } from './folds.js';
import { MOST_WORK, MOVES_BY_FRACTIONS, Unfit } from './lanes.js';

/** Reading a list takes longer for each combatant, and past this the lanes save nothing. Their flags have room for 15. */
const MOST_COMBATANTS = 12;

/** Gives a number of the cell's. The code then serves only cells that have the same. */
export type Ask = (node: Node) => number;

/** Whom each loop's variable stands for. */
type Bound = ReadonlyMap<Variable, Node>;

const fromTo = (first: number, last: number): number[] =>
  Array.from({ length: last + 1 - first }, (_, at) => first + at);

export function unrolled(graph: Graph, code: Pruned, size: number, ask: Ask): Pruned {
  if (size > MOST_COMBATANTS) throw new Unfit();
  const unroller = new Unroller(graph, size, ask(code.firstB!), ask);
  const none: Bound = new Map();
  const turns = new Set<Statement | undefined>(code.steps.map((step) => step.turns));
  return prune({
    ...code,
    start: unroller.block(code.start, none),
    stalemate: unroller.node(code.stalemate, none),
    round: code.round.flatMap((each) =>
      turns.has(each) && each.kind === 'loop'
        ? { ...each, body: unroller.block(each.body, none) }
        : unroller.block([each], none),
    ),
    finish: unroller.block(code.finish, none),
  });
}

class Unroller {
  /** The nodes that are the same for every member of the loops around them. */
  private readonly shared = new Map<Node, Node>();
  private work = 0;

  constructor(
    private readonly graph: Graph,
    private readonly size: number,
    private readonly firstB: number,
    private readonly ask: Ask,
  ) {}

  block(block: Block, bound: Bound): Block {
    return block.flatMap((statement) => this.statement(statement, bound));
  }

  node(root: Node, bound: Bound): Node {
    const own = new Map<Node, Node>();
    const visit = (node: Node): Node => {
      if (node.stage <= BY_CELL) return node;
      const done = variablesOf(node).some((each) => bound.has(each)) ? own : this.shared;
      if (!done.has(node)) {
        if (++this.work > MOST_WORK) throw new Unfit();
        done.set(node, this.rewritten(node, bound, visit));
      }
      return done.get(node)!;
    };
    return visit(root);
  }

  private statement(statement: Statement, bound: Bound): Block {
    const of = (node: Node): Node => this.node(node, bound);
    switch (statement.kind) {
      case 'set':
        return [{ ...statement, index: statement.index && of(statement.index), value: of(statement.value) }];
      case 'count':
        return [{ ...statement, column: of(statement.column), amount: of(statement.amount) }];
      case 'end':
        return [{ ...statement, ending: of(statement.ending) }];
      case 'if':
        return this.either(
          of(statement.condition),
          () => this.block(statement.yes, bound),
          () => this.block(statement.no, bound),
        );
      case 'loop': {
        const { variable, body } = statement;
        const [from, to] = [of(statement.from), of(statement.to)];
        const changed = changesIn(body);
        if (variablesOf(from).some((each) => changed.includes(each))) throw new Unfit();
        return this.membersOf(from, to).flatMap(({ who, when }) =>
          this.either(when, () => this.block(body, new Map(bound).set(variable, who))),
        );
      }
      case 'order':
        return this.sorting(statement.into, statement.lists, of(statement.args[0]!) as NodeOf<'address'>);
      case 'cone':
        // Nearly every turn would have a cone in some lane, and all eight would wait for each of its targets.
        throw new Unfit('a cone is aimed at a group');
      default:
        throw new Unfit();
    }
  }

  private either(condition: Node, yes: () => Block, no = (): Block => []): Block {
    if (condition.op === 'constant') return condition.detail ? yes() : no();
    return [{ kind: 'if', condition, yes: yes(), no: no() }];
  }

  /** Where the side differs by lane, the first member is the first of either side, and so on. */
  private membersOf(from: Node, to: Node): Member[] {
    const { graph, size, firstB } = this;
    if (Math.max(from.stage, to.stage) <= BY_CELL)
      return fromTo(this.ask(from), this.ask(to)).map((who) => ({
        who: graph.constant(who),
        when: graph.yes,
      }));
    const sides = [fromTo(1, firstB - 1), fromTo(firstB, size)] as const;
    const bySide = (make: (side: number[]) => unknown): Node =>
      graph.select(graph.is(from, 1), graph.constant(make(sides[0])), graph.constant(make(sides[1])));
    return Array.from({ length: Math.max(sides[0].length, sides[1].length) }, (_, at) => ({
      who: bySide((side) => side[at] ?? side[0]),
      when: graph.and(
        graph.above(to),
        bySide((side) => at < side.length),
      ),
    }));
  }

  private rewritten(node: Node, bound: Bound, visit: (node: Node) => Node): Node {
    const { graph } = this;
    const [first, second] = node.args as [Node, Node];
    if (node.op === 'variable' && bound.has(node.detail)) return bound.get(node.detail)!;
    if (node.op === 'variable' && node.detail.each) {
      const entry = (who: Node): Node =>
        who.op === 'select' && who.values
          ? graph.select(who.args[0]!, entry(who.args[1]!), entry(who.args[2]!))
          : graph.remake(node, [who]);
      return entry(visit(first));
    }
    if (node.op === 'fold') {
      const [when, value, none] = node.args.slice(2) as [Node, Node, Node?];
      const members = this.membersOf(visit(first), visit(second)).map((member) => {
        const inner = new Map(bound).set(node.detail.variable, member.who);
        return {
          ...member,
          when: graph.and(member.when, this.node(when, inner)),
          value: this.node(value, inner),
        };
      });
      return foldOver(graph, node.detail.kind, members, none && visit(none));
    }
    if (node.op === 'apply' && node.stage > BY_TABLE) throw new Unfit(MOVES_BY_FRACTIONS);
    const args = node.args.map(visit);
    // A table then has entries for this group alone.
    if (node.op === 'at' && args[1]!.stage === BY_DUEL && !second.values)
      args[1] = graph.make('among', undefined, [args[1]!], 'number', rangeOf(fromTo(second.low, this.size)));
    return graph.remake(node, args);
  }

  /** As the general back end's `order`: each in turn takes its place among those before it. */
  private sorting(into: Variable, keys: readonly Variable[], tie: NodeOf<'address'>): Block {
    const { graph, size, firstB } = this;
    const count = (flags: readonly Node[]): Node => countOf(graph, flags);
    const keysOf = (who: number): Node[] =>
      keys.map((key) =>
        graph.read(key, { type: 'number', low: -Infinity, high: Infinity }, graph.constant(who)),
      );
    const placeOf = (who: number): Node =>
      graph.read(graph.variable(`place of ${who}`), { type: 'number', low: 1, high: size });
    const setPlace = (who: number, value: Node): Statement => ({
      kind: 'set',
      variable: placeOf(who).detail as Variable,
      value,
    });
    const placing = fromTo(1, size).flatMap((who) => {
      const earlier = fromTo(1, who - 1);
      const leads = earlier.map(
        (other) => keysOf(other).map((key, at) => graph.minus(key, keysOf(who)[at]!)) as [Node, Node],
      );
      const ahead = count(
        leads.map(([first, second]) =>
          graph.or(graph.above(first), graph.and(graph.is(first, 0), graph.above(second))),
        ),
      );
      const tied = count(leads.map(([first, second]) => graph.and(graph.is(first, 0), graph.is(second, 0))));
      const address = { ...tie.detail, base: tieSlotOf(tie.detail.base, who, firstB) };
      const jump = graph.make(
        'roll',
        { perDraw: 1, most: 1 },
        [graph.make('address', address, tie.args, 'data'), graph.one, graph.plus(tied, 1)],
        'number',
        { low: 1, high: who },
      );
      return [
        setPlace(who, graph.minus(graph.plus(graph.plus(ahead, tied), 2), jump)),
        ...earlier.map((other) =>
          setPlace(
            other,
            graph.plus(placeOf(other), count([graph.not(graph.above(placeOf(who), placeOf(other)))])),
          ),
        ),
      ];
    });
    const turns = fromTo(1, size).map((turn): Statement => {
      const whose = fromTo(1, size).map((who) => ({
        when: graph.is(placeOf(who), turn),
        value: graph.constant(who),
      }));
      return { kind: 'set', variable: into, index: graph.constant(turn), value: totalOf(graph, whose) };
    });
    return [...placing, ...turns];
  }
}
