// A node of one duel, as nodes for eight in lockstep.

import type { Graph } from '../graph.js';
import type { Node, Variable } from '../node.js';
import { BY_CELL, BY_TABLE, entriesOf, INT32, widthOf } from '../node.js';
import type { Cursor, Lanes } from './lanes.js';
import { COUNT, MOST_WORK, MOVES_BY_FRACTIONS, Unfit } from './lanes.js';
import { poolIn } from './pools.js';

/** Choosing among so many of the cell's numbers is quicker than looking one up. */
const MOST_CHOSEN = 6;

/** Where in the code a node stands: what the variables hold there, the lanes that it is for, and its round. */
interface Place {
  readonly values: ReadonlyMap<Variable, Node>;
  readonly mask: Node;
  readonly cursor: Cursor;
}

export class Lowering {
  /** What would stop the run, and so must be shown never to hold. */
  readonly faults: Node[] = [];
  /** For each look-up, the table that it is in. */
  readonly tables = new Map<Node, Node>();
  private readonly graph: Graph;
  private work = 0;

  constructor(private readonly lanes: Lanes) {
    this.graph = lanes.graph;
  }

  of(root: Node, place: Place): Node {
    const done = new Map<Node, Node>();
    const visit = (node: Node): Node => {
      if (node.fraction && node.stage <= BY_CELL) throw new Unfit();
      if (node.stage <= BY_CELL) return node;
      if (++this.work > MOST_WORK) throw new Unfit();
      if (!done.has(node)) {
        const value = node.stage === BY_TABLE ? this.entry(node, visit) : this.lowered(node, place, visit);
        done.set(node, value.type === 'flag' ? this.graph.given(place.mask, value) : value);
      }
      return done.get(node)!;
    };
    return visit(root);
  }

  private entry(node: Node, visit: (node: Node) => Node): Node {
    const { graph } = this;
    const fixed = node.indices.find((index) => visit(index).op === 'constant');
    if (fixed) return visit(graph.replace(node, fixed, visit(fixed)));
    if (entriesOf(node) <= MOST_CHOSEN && node.indices.every(({ op }) => op !== 'among'))
      return this.chosen(node, visit);
    if (node.fraction) throw new Unfit();
    const position = node.indices.reduce(
      (above, index) =>
        graph.sum(
          [
            [above, widthOf(index)!],
            [visit(index), 1],
          ],
          -index.low,
        ),
      graph.zero,
    );
    const entry = this.lanes.make(`table ${node.id}`, [this.lanes.opaque(position)], node, node.type);
    this.tables.set(entry, node);
    return entry;
  }

  /** A table's entry, as a choice among the cell's numbers. */
  private chosen(node: Node, visit: (node: Node) => Node): Node {
    const { graph, lanes } = this;
    const [index] = node.indices as [Node];
    const entryAt = (value: number): Node => visit(graph.replace(node, index, graph.constant(value)));
    const at = (chosen: Node): Node => {
      if (chosen.op === 'select' && chosen.values)
        return lanes.choose(chosen.args[0]!, at(chosen.args[1]!), at(chosen.args[2]!));
      const values = index.values!.filter((value) => graph.is(chosen, value) !== graph.no);
      return values
        .slice(1)
        .reduce(
          (rest, value) => lanes.choose(graph.is(chosen, value), entryAt(value), rest),
          entryAt(values[0] ?? index.low),
        );
    };
    return at(visit(index));
  }

  private lowered(node: Node, { values, cursor }: Place, visit: (node: Node) => Node): Node {
    const { graph, lanes } = this;
    const [first, second, third] = node.args as [Node, Node, Node];
    switch (node.op) {
      case 'variable': {
        const held = values.get(node.detail);
        if (held === undefined) return node.type === 'flag' ? graph.no : graph.zero;
        return lanes.among(first ? lanes.entry(held, lanes.index(visit(first), first), node) : held, node);
      }
      case 'select': {
        const condition = visit(first);
        if (condition.op === 'constant') return visit(condition.detail ? second : third);
        if (second.op !== 'fail' && third.op !== 'fail')
          return lanes.choose(condition, visit(second), visit(third));
        this.faults.push(second.op === 'fail' ? condition : graph.not(condition));
        return visit(second.op === 'fail' ? third : second);
      }
      case 'max': {
        const held = graph
          .termsOf(first)
          .terms.find(([term, factor]) => term.op === 'variable' && factor === 1)?.[0];
        const amount = held && graph.minus(held, first);
        const stopsAtZero = second === graph.zero && held && held.low >= 0 && amount!.low >= 0;
        return stopsAtZero
          ? lanes.subtractToZero(visit(held), visit(amount!))
          : graph.remake(node, node.args.map(visit));
      }
      case 'fit': {
        const value = visit(first);
        this.faults.push(
          graph.above(value, graph.constant(INT32.high)),
          graph.above(graph.constant(INT32.low), value),
        );
        return value;
      }
      case 'among':
        return lanes.opaque(visit(first));
      case 'address':
        return graph.make(
          'address',
          node.detail,
          [...node.args.map(visit), lanes.make(`cursor ${cursor}`, [], COUNT)],
          'data',
        );
      case 'roll':
        return lanes.roll(node, visit);
      case 'pool':
        return poolIn(lanes, node, visit);
      case 'pick':
        return lanes.pick(visit(first), node.args.slice(1).map(visit), node.detail);
      case 'apply':
        throw new Unfit(MOVES_BY_FRACTIONS);
      case 'fail':
      case 'fold':
        throw new Unfit();
      default:
        return graph.remake(node, node.args.map(visit));
    }
  }
}
