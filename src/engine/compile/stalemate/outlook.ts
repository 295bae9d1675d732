// Whether anything more can happen in a duel, by interval analysis of its quiet rounds. The intervals are themselves
// nodes, of the state before a round, so that every back end can ask. Where it cannot tell, the duel plays on.
import type { Graph } from '../graph.js';
import { BY_DUEL, BY_TABLE, type Node, type NodeOf, type Range, type Variable } from '../node.js';
import { type Live, type Pruned, variablesOf } from '../prune.js';
import { type Assignment, type Place, type QuietRound, quietRound, type Roles } from './quiet-round.js';

/** Upward or downward. For a yes or no, toward yes or toward no. */
type Direction = 1 | -1;

/** How far a value can go in one direction. `endless` is when it has no limit, or for a flag, when it can get there. */
interface Bound {
  readonly value: Node;
  readonly endless: Node;
}

export interface Duel extends Roles {
  readonly nextRound: Node;
  /** The position of the last combatant. */
  readonly last: Node;
  /** What the variable of a loop can be. */
  readonly member: Range & Pick<Node, 'type'>;
  fresh(): Variable;
}

interface Context extends Duel, QuietRound {
  readonly graph: Graph;
  readonly live: Live;
  /** In groups, the combatant for whom a bound is first worked out. */
  readonly whose: NodeOf<'variable'>;
}

/** A limit past this counts as none, so that sums of limits still fit the vector engine's lanes. */
const LARGEST_LIMIT = 1000;
/** Each narrowing pass sees through one more link of a chain such as: a timer allows a rest, which gives points. */
const PASSES = 2;
/** A table is gone through entry by entry up to this many. */
const MOST_ENTRIES = 8;
/** As it is written out. An answer that is larger is tried again with fewer passes. */
const LARGEST_ANSWER = 20_000;

/** Holds before a round only if no attack, no counted event and no ending can follow, however the dice fall. */
export function nothingCanHappen(graph: Graph, code: Pruned, duel: Duel): Node {
  const whose = graph.read(duel.fresh(), { ...duel.member, low: 0 }) as NodeOf<'variable'>;
  const context = { ...duel, ...quietRound(graph, code, duel), graph, live: code.live.betweenRounds, whose };
  const passes = [new Outlook(context)];
  while (passes.length <= PASSES) passes.unshift(new Outlook(context, passes[0]));
  for (const outlook of passes) {
    const something = outlook.mayReachAny(context.events);
    if (writtenSize(something) <= LARGEST_ANSWER) return graph.not(something);
  }
  return graph.no;
}

/** A node is written out as a tree, but each loop only once, as a function. */
function writtenSize(root: Node): number {
  const sizes = new Map<Node, number>();
  let inLoops = 0;
  const sizeOf = (node: Node): number => {
    if (!sizes.has(node)) {
      const size = node.stage < BY_DUEL ? 1 : node.args.reduce((total, each) => total + sizeOf(each), 1);
      if (node.op === 'fold') inLoops += size;
      sizes.set(node, node.op === 'fold' ? 1 : size);
    }
    return sizes.get(node)!;
  };
  return sizeOf(root) + inLoops;
}

class Outlook {
  private readonly graph: Graph;
  private readonly bounds = new Map<string, Bound>();
  private readonly fixed = new Map<Node, boolean>();

  /** `wider` is the pass before, without which changing state can be anything. `held` is taken not to change. */
  constructor(
    private readonly context: Context,
    private readonly wider?: Outlook,
    private readonly held?: Variable,
  ) {
    this.graph = context.graph;
  }

  mayReachAny(places: readonly Place[]): Node {
    const { graph } = this;
    return places.reduce((any, place) => graph.or(any, this.inLoops(place, this.mayReach(place))), graph.no);
  }

  private mayReach({ conditions }: Place): Node {
    const { graph } = this;
    return conditions.reduce(
      (all, condition) => (all === graph.no ? all : graph.and(all, this.may(condition, 1))),
      graph.yes,
    );
  }

  /** Whether a flag holds in some turn of the loops. */
  private inLoops({ loops }: Pick<Place, 'loops'>, flag: Node): Node {
    const { graph, context } = this;
    return loops.reduceRight((inner, { variable, from, to }) => {
      if (!variablesOf(inner).includes(variable)) return inner;
      const ends = this.isFixed(from) && this.isFixed(to) ? [from, to] : [graph.one, context.last];
      return graph.make('fold', { kind: 'any', variable }, [...ends, graph.yes, inner, graph.no], 'flag');
    }, flag);
  }

  /** Whether it is the same in every quiet round. */
  private isFixed(node: Node): boolean {
    if (node.stage < BY_TABLE) return true;
    if (!this.fixed.has(node)) {
      const { round, assignments } = this.context;
      const changes =
        node.op === 'variable' &&
        node.detail !== this.held &&
        (node.detail === round || assignments.has(node.detail));
      const isOpen = changes || node.rolls || node.op === 'fail';
      this.fixed.set(node, !isOpen && node.args.every((each) => this.isFixed(each)));
    }
    return this.fixed.get(node)!;
  }

  private may(flag: Node, toward: Direction): Node {
    return this.bound(flag, toward).endless;
  }

  /** Whether a number can be beyond a limit. */
  private mayPass(node: Node, toward: Direction, limit: number): Node {
    const { graph } = this;
    const { value, endless } = this.bound(node, toward);
    return graph.or(endless, graph.above(graph.sum([[value, toward]], -toward * limit)));
  }

  private bound(node: Node, toward: Direction): Bound {
    if (this.isFixed(node)) return this.exactly(node, toward);
    const key = `${node.id} ${toward}`;
    if (!this.bounds.has(key)) {
      // What a node that leads back to itself finds there.
      this.bounds.set(key, this.anything(node, toward));
      const index = node.indices.find(
        (each) => !this.isFixed(each) && each.values && each.values.length <= MOST_ENTRIES,
      );
      if (index) this.bounds.set(key, this.ofEntries(node, index, toward));
      else if (node.op === 'variable') this.bounds.set(key, this.ofVariable(node, toward));
      else if (node.type === 'flag')
        this.bounds.set(key, { value: this.graph.zero, endless: this.ofFlag(node, toward) });
      else
        this.bounds.set(
          key,
          this.ofNumber(node, toward, (each) => this.bound(each, toward)),
        );
    }
    return this.bounds.get(key)!;
  }

  private exactly(node: Node, toward: Direction): Bound {
    const { graph } = this;
    if (node.type !== 'flag') return { value: node, endless: graph.no };
    return { value: graph.zero, endless: toward > 0 ? node : graph.not(node) };
  }

  private anything({ type, low, high }: Node, toward: Direction): Bound {
    const { graph } = this;
    const limit = toward > 0 ? high : low;
    return type === 'number' && Math.abs(limit) <= LARGEST_LIMIT
      ? { value: graph.constant(limit), endless: graph.no }
      : { value: graph.zero, endless: graph.yes };
  }

  /** A table's entry for a mode that may change. */
  private ofEntries(node: Node, index: Node, toward: Direction): Bound {
    const { graph } = this;
    const entryFor = (value: number): Bound =>
      this.bound(graph.replace(node, index, graph.constant(value)), toward);
    const [first, ...others] = index.values!;
    const base = entryFor(first!);
    // Each is set beside the first, since a chain of choices would double in size at each link.
    return others.reduce(
      (widest, value) =>
        this.further(widest, this.select(this.may(graph.is(index, value), 1), entryFor(value), base), toward),
      base,
    );
  }

  private ofFlag(node: Node, toward: Direction): Node {
    const { graph } = this;
    const [first, second, third, fourth] = node.args as [Node, Node, Node, Node];
    const join = toward > 0 ? 'and' : 'or';
    switch (node.op) {
      case 'not':
        return this.may(first, -toward as Direction);
      case 'and':
        return graph[join](this.may(first, toward), this.may(second, toward));
      case 'select':
        return graph.or(
          graph.and(this.may(first, 1), this.may(second, toward)),
          graph.and(this.may(first, -1), this.may(third, toward)),
        );
      case 'above':
        return this.mayPass(first, toward, toward > 0 ? 0 : 1);
      case 'is': {
        const weight = first.op === 'pick' && toward > 0 && first.args[node.detail + 1];
        if (weight) return this.mayPass(weight, 1, 0);
        const margin = toward > 0 ? 1 : 0;
        return graph[join](
          this.mayPass(first, 1, node.detail - margin),
          this.mayPass(first, -1, node.detail + margin),
        );
      }
      case 'fold': {
        if (node.detail.kind !== 'any' || !this.isFixed(first) || !this.isFixed(second)) return graph.yes;
        const loops = [{ variable: node.detail.variable, from: first, to: second }];
        const may = this.may(graph.and(third, fourth), toward);
        if (toward > 0) return this.inLoops({ loops }, may);
        // A list may be empty, and so `inLoops` will not do for what must surely hold.
        return graph.not(graph.remake(node, [first, second, graph.yes, graph.not(may), graph.no]));
      }
      default:
        return graph.yes;
    }
  }

  /** `of` bounds a part that moves with the whole. */
  private ofNumber(node: Node, toward: Direction, of: (part: Node) => Bound): Bound {
    const { graph } = this;
    const [first, second, third] = node.args as [Node, Node, Node];
    const scaled = (part: Node, by: Node, op: 'times' | 'divide'): Bound | false => {
      if (!this.isFixed(by) || by.low < 0) return false;
      const { value, endless } = this.bound(part, toward);
      return { value: graph[op](value, by), endless };
    };
    switch (node.op) {
      case 'sum': {
        const { terms, constant } = graph.termsOf(node);
        const parts = terms.map(([term, factor]) =>
          this.bound(term, (factor > 0 ? toward : -toward) as Direction),
        );
        return {
          value: graph.sum(
            parts.map(({ value }, index) => [value, terms[index]![1]]),
            constant,
          ),
          endless: parts.reduce((any, { endless }) => graph.or(any, endless), graph.no),
        };
      }
      case 'min':
      case 'max':
        return this[toward > 0 === (node.op === 'max') ? 'further' : 'nearer'](of(first), of(second), toward);
      case 'select': {
        const [yes, no] = [of(second), of(third)];
        const either = this.select(this.may(first, -1), this.further(yes, no, toward), yes);
        return this.select(this.may(first, 1), either, no);
      }
      case 'times':
        return (
          scaled(first, second, 'times') || scaled(second, first, 'times') || this.anything(node, toward)
        );
      case 'divide':
        return scaled(first, second, 'divide') || this.anything(node, toward);
      case 'roll':
        return (
          (toward < 0 ? this.bound(second, -1) : scaled(second, third, 'times')) ||
          this.anything(node, toward)
        );
      default:
        return this.anything(node, toward);
    }
  }

  private select(condition: Node, yes: Bound, no: Bound): Bound {
    const { graph } = this;
    const endless = graph.select(condition, yes.endless, no.endless);
    if (yes.endless === graph.yes || no.endless === graph.yes)
      return { value: yes.endless === graph.yes ? no.value : yes.value, endless };
    return { value: graph.select(condition, yes.value, no.value), endless };
  }

  private further(one: Bound, other: Bound, toward: Direction): Bound {
    const { graph } = this;
    if (one.endless === graph.yes || other.endless === graph.yes)
      return one.endless === graph.yes ? one : other;
    return {
      value: graph.extreme(toward > 0 ? 'max' : 'min', one.value, other.value),
      endless: graph.or(one.endless, other.endless),
    };
  }

  private nearer(one: Bound, other: Bound, toward: Direction): Bound {
    const { graph } = this;
    const both = graph.extreme(toward > 0 ? 'min' : 'max', one.value, other.value);
    return {
      value: graph.select(one.endless, other.value, graph.select(other.endless, one.value, both)),
      endless: graph.and(one.endless, other.endless),
    };
  }

  /** Its value now, if a round can read that, widened by each assignment that can be reached. */
  private ofVariable(node: NodeOf<'variable'>, toward: Direction): Bound {
    const { graph, context } = this;
    const {
      detail: variable,
      args: [index],
    } = node;
    if (variable === context.round) return { value: context.nextRound, endless: graph.constant(toward > 0) };
    const isState = context.live.has(variable);
    const inner = isState ? this.wider : this;
    if (inner === undefined || (index && !this.isFixed(index))) return this.anything(node, toward);
    if (index && index !== context.whose)
      return this.renamed(
        this.bound(graph.read(variable, node, context.whose), toward),
        context.whose.detail,
        index,
      );

    const all = context.assignments.get(variable) ?? [];
    const now = isState ? this.exactly(node, toward) : undefined;
    const widest = all.reduce((before, each) => inner.widened(before, each, node, toward), now);
    if (now === undefined || widest === now || index) return widest ?? this.anything(node, toward);
    // Its first change must come while it still has the value that it has now.
    const isSelfGuarded = all.some(({ conditions }) => conditions.flatMap(variablesOf).includes(variable));
    return isSelfGuarded
      ? this.select(new Outlook(context, inner.wider, variable).mayReachAny(all), widest!, now)
      : widest!;
  }

  /** A bound on what `read` reads, with room for one more assignment. */
  private widened(
    before: Bound | undefined,
    assignment: Assignment,
    read: NodeOf<'variable'>,
    toward: Direction,
  ): Bound | undefined {
    const { graph } = this;
    const { index, value } = assignment;
    const isSelf = (part: Node): boolean =>
      part.op === 'variable' && part.detail === read.detail && part.args[0] === index;
    // By induction the variable is within its bound, and leaves it only if something is added to it.
    const next = (part: Node): Bound => {
      if (before === undefined || part.type === 'flag' || this.isFixed(part)) return this.bound(part, toward);
      const self = graph.termsOf(part).terms.find(([term, factor]) => factor === 1 && isSelf(term));
      if (self) return { value: before.value, endless: this.mayPass(graph.minus(part, self[0]), toward, 0) };
      return ['min', 'max', 'select'].includes(part.op)
        ? this.ofNumber(part, toward, next)
        : this.bound(part, toward);
    };
    const given = value ? next(value) : this.anything(read, toward);
    if (before && given.endless === graph.no && this.further(before, given, toward).value === before.value)
      return before;
    const isReached = this.mayReach(assignment);
    if (isReached === graph.no) return before;

    // A loop that comes to each combatant's own entry is needed for one combatant only.
    const own = assignment.loops.find(
      ({ variable }) => index?.op === 'variable' && index.detail === variable,
    );
    const loops = assignment.loops.filter((loop) => loop !== own);
    const ofOwn = (part: Node): Node =>
      own ? this.substituted(part, own.variable, this.context.whose) : part;
    const isOneValue = loops.every(({ variable }) => !variablesOf(given.value).includes(variable));
    const { value: limit, endless } = isOneValue ? given : this.anything(read, toward);
    const reached = (flag: Node): Node => ofOwn(this.inLoops({ loops }, graph.and(isReached, flag)));
    const bound = { value: ofOwn(limit), endless: reached(endless) };
    if (before === undefined) return bound;
    const further =
      endless === graph.yes ? before.value : this.further(before, { ...bound, endless }, toward).value;
    return {
      value: further === before.value ? further : graph.select(reached(graph.yes), further, before.value),
      endless: graph.or(before.endless, bound.endless),
    };
  }

  private renamed({ value, endless }: Bound, variable: Variable, to: Node): Bound {
    return { value: this.substituted(value, variable, to), endless: this.substituted(endless, variable, to) };
  }

  /** Each loop on the way gets a new variable, so that it captures none of `to`'s. */
  private substituted(root: Node, variable: Variable, to: Node): Node {
    const { graph } = this;
    const done = new Map<Node, Node>();
    const visit = (node: Node): Node => {
      if (!variablesOf(node).includes(variable)) return node;
      if (node.op === 'variable' && node.detail === variable) return to;
      if (!done.has(node) && node.op === 'fold') {
        const fresh = this.context.fresh();
        const member = graph.read(fresh, this.context.member);
        const args = node.args.map((each) => visit(this.substituted(each, node.detail.variable, member)));
        done.set(node, graph.make('fold', { ...node.detail, variable: fresh }, args, node.type, node));
      }
      if (!done.has(node)) done.set(node, graph.remake(node, node.args.map(visit)));
      return done.get(node)!;
    };
    return visit(root);
  }
}
