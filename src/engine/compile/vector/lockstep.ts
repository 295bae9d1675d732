// Specialised rules, to one loop that plays eight duels in lockstep: branches become masks, and variables values.

import { TIMEOUT } from '../../endings.js';
import type { Block, Statement } from '../code.js';
import { nodesOf, statementsOf } from '../code.js';
import type { Graph } from '../graph.js';
import type { Node, Range, Variable } from '../node.js';
import { union, walk } from '../node.js';
import type { Pruned, Step } from '../prune.js';
import { variablesOf } from '../prune.js';
import type { Cursor } from './lanes.js';
import { COUNT, Lanes, Unfit } from './lanes.js';
import { Lowering } from './lowering.js';
import { CARRIED_MAX } from './memory.js';

/** A value that is `before` on the way into a stretch of code, and `after` at its end. */
export interface Phi {
  readonly node: Node;
  readonly before: Node;
  readonly after: Node;
  readonly isList: boolean;
}

/** Code that is passed over when `mask` holds in no lane, or for the loop, run again while it holds in any. */
export interface Stretch {
  readonly mask: Node;
  readonly phis: readonly Phi[];
}

export interface Lockstep extends Pick<Lowering, 'faults' | 'tables'> {
  /** The combatants of a group, or 0 one against one. */
  readonly size: number;
  readonly opening: readonly Stretch[];
  readonly loop: Stretch & { readonly inner: readonly Stretch[] };
  /** How many passes of the loop make a round, and whether this pass is the last of them. */
  readonly passes: number;
  readonly endsRound: Node;
  /** The lanes in which B's first turn is in round 1. In the others, it sits out the loop's first pass. */
  readonly bLeads: Node;
  /** How many rounds may be played. */
  readonly limit: Node;
  /** The ending, the rounds, the counts, and what a day carries. */
  readonly columns: readonly Node[];
  /** What those last columns hold as a fight begins. */
  readonly given: readonly Node[];
  readonly firstSlot?: Node;
}

/** A group's code must first be unrolled for its `size`. */
export function lockstep(graph: Graph, code: Pruned, size: number): Lockstep {
  return new LockstepWriter(graph, code, size).play();
}

class LockstepWriter {
  private readonly lanes: Lanes;
  private readonly lowering: Lowering;
  private values = new Map<Variable, Node>();
  /** What outlasts a turn is changed only under the mask. All else is worked out in every lane. */
  private readonly lasting: Set<Variable>;
  private readonly ranges = new Map<Variable, Range>();
  private readonly own: Readonly<Record<'running' | 'ending' | 'rounds' | 'bActs' | 'pass', Variable>>;
  private readonly counts: readonly Variable[];
  /** The lanes that the statement in hand is for. */
  private mask: Node;
  private cursor: Cursor = 'start';
  private stretches: Stretch[] | undefined = [];
  private readonly limit: Node;
  private timeLeft: Node;
  /** The first turns of a round are taken in nearly every lane, and so are not worth skipping. */
  private hasTurns = false;
  private isFinishing = false;
  private made = 0;

  constructor(
    private readonly graph: Graph,
    private readonly code: Pruned,
    private readonly size: number,
  ) {
    const named = (name: string): Variable => graph.variable(`lanes' ${name}`);
    this.lanes = new Lanes(graph);
    this.lowering = new Lowering(this.lanes);
    this.own = {
      running: named('running'),
      ending: named('ending'),
      rounds: named('rounds'),
      bActs: named('B acts'),
      pass: named('pass'),
    };
    this.counts = Array.from({ length: code.columns + size }, (_, column) => named(`count ${column}`));
    const { betweenRounds, betweenSteps, atEnd } = code.live;
    this.lasting = new Set([
      ...betweenRounds,
      ...betweenSteps,
      ...atEnd,
      ...Object.values(this.own),
      ...this.counts,
      ...(code.day?.carried ?? []),
    ]);
    this.mask = graph.yes;
    this.timeLeft = graph.yes;
    this.limit = this.phi({ low: 1, high: Infinity }, 'number');
    const seen = new Set<Node>();
    const statements = [...statementsOf([...code.start, ...code.round, ...code.finish])];
    for (const root of [code.stalemate, ...statements.flatMap(nodesOf)])
      walk(
        root,
        (node) =>
          node.op === 'variable' &&
          this.ranges.set(node.detail, union(this.ranges.get(node.detail) ?? node, node)),
        seen,
      );
    for (const each of statements)
      if (each.kind === 'set' && (each.index || this.lasting.has(each.variable))) {
        const first = each.value.type === 'flag' ? graph.no : graph.zero;
        this.values.set(each.variable, each.index ? this.lanes.filled(first) : first);
        this.lasting.add(each.variable);
      }
    for (const variable of [this.own.ending, this.own.rounds, this.own.pass, ...this.counts])
      this.values.set(variable, graph.zero);
    this.values.set(this.own.running, graph.yes);
  }

  play(): Lockstep {
    const { graph, code, own } = this;
    const carried = code.day?.carried ?? [];
    const given = carried.map((variable, at) => {
      const { low = 0, high = 0 } = this.ranges.get(variable) ?? {};
      const range = { low: Math.max(low, -CARRIED_MAX), high: Math.min(high || CARRIED_MAX, CARRIED_MAX) };
      return this.values.set(variable, this.lanes.make(`carried ${at}`, [], range)).get(variable)!;
    });
    this.block(code.start);
    const opening = this.stretches!;
    const [turns, ...more] = code.steps.flatMap((step) => step.turns ?? []);
    const changed = new Set(
      [...statementsOf(code.round)].flatMap((each) => (each.kind === 'set' ? [each.variable] : [])),
    );
    const staggered =
      turns?.kind === 'turns' &&
      more.length === 0 &&
      !variablesOf(turns.aFirst).some((variable) => changed.has(variable))
        ? turns
        : undefined;
    const bLeads = staggered ? graph.not(this.value(staggered.aFirst)) : graph.yes;
    this.values.set(own.bActs, bLeads);

    const counted = [...statementsOf(code.round)].flatMap((each) =>
      each.kind === 'count' ? this.counts.slice(each.column.low, each.column.high + 1) : [],
    );
    const before = new Map(this.values);
    // A list that stays the same is among them, or it would be worked out anew in each pass.
    const lists = [...this.values.keys()].filter(({ each }) => each);
    const heads = [...new Set([...changed, ...lists, ...Object.values(own), ...counted])].filter((variable) =>
      this.lasting.has(variable),
    );
    const nodes = heads.map((variable) => this.phiFor(variable, before.get(variable)!));
    for (const [index, variable] of heads.entries()) this.values.set(variable, nodes[index]!);
    // A lane begins a round once in a pass, so this holds for both of its halves.
    this.timeLeft = graph.above(this.limit, this.values.get(own.rounds)!);
    this.stretches = [];
    const passes = code.inGroups ? code.steps.reduce((sum, step) => sum + this.passesOf(step), 0) : 1;
    const endsRound = code.inGroups ? graph.is(this.values.get(own.pass)!, passes - 1) : graph.yes;
    if (code.inGroups) this.inTurns(passes);
    else if (staggered) this.staggered(staggered, bLeads);
    else {
      this.open('A', graph.yes);
      this.block(code.round);
    }
    const phis = heads.map((variable, index) => ({
      node: nodes[index]!,
      before: before.get(variable)!,
      after: this.values.get(variable)!,
      isList: variable.each,
    }));
    const loop = { mask: this.running, phis, inner: this.stretches };

    for (const [index, variable] of heads.entries()) this.values.set(variable, nodes[index]!);
    this.values.set(own.running, graph.yes);
    this.mask = graph.yes;
    this.stretches = undefined;
    this.isFinishing = true;
    this.block(code.finish);
    const [ending, rounds] = [this.values.get(own.ending)!, this.values.get(own.rounds)!];
    const timedOut = graph.and(graph.is(ending, 0), graph.equal(rounds, this.limit));
    const columns = [
      graph.plus(ending, this.lanes.keep(timedOut, graph.constant(TIMEOUT))),
      rounds,
      ...[...this.counts, ...carried].map((each) => this.values.get(each)!),
    ];
    return {
      size: this.size,
      opening,
      loop,
      passes,
      endsRound,
      bLeads,
      limit: this.limit,
      columns,
      given,
      firstSlot: code.day?.firstSlot,
      faults: this.lowering.faults,
      tables: this.lowering.tables,
    };
  }

  private get running(): Node {
    return this.values.get(this.own.running)!;
  }

  /**
   * All lanes take B's turn together and then A's, so that each turn's code knows whose it is. Where A goes
   * first, the lane sits out B's first turn, and its rounds begin half a pass later.
   */
  private staggered(turns: Statement & { kind: 'turns' }, bLeads: Node): void {
    const { graph, code } = this;
    const { bodies } = turns;
    const at = code.round.indexOf(turns);
    const [head, tail] = [code.round.slice(0, at), code.round.slice(at + 1)];
    for (const [cursor, body, leads, acts] of [
      ['B', bodies[1], bLeads, this.values.get(this.own.bActs)!],
      ['A', bodies[0], graph.not(bLeads), graph.yes],
    ] as const) {
      this.open(cursor, leads);
      this.under(leads, head);
      this.under(acts, body, false);
      this.under(graph.and(acts, graph.not(leads)), tail);
    }
    this.values.set(this.own.bActs, graph.yes);
  }

  private passesOf({ turns }: Step): number {
    return turns ? this.size : 1;
  }

  /** A group's pass is one turn, the same in all lanes, so that its code is written only once. */
  private inTurns(passes: number): void {
    const { graph, lanes, own } = this;
    const pass = this.values.get(own.pass)!;
    this.skipped(graph.is(pass, 0), () => this.open('A', graph.is(pass, 0)));
    this.mask = this.running;
    let first = 0;
    for (const step of this.code.steps) {
      const last = first + this.passesOf(step) - 1;
      this.under(graph.is(pass, first), step.before);
      if (step.turns?.kind === 'loop') {
        const outside = graph.or(
          graph.above(graph.constant(first), pass),
          graph.above(pass, graph.constant(last)),
        );
        this.values.set(step.turns.variable, lanes.opaque(graph.plus(pass, 1 - first)));
        this.under(passes === this.size ? graph.yes : graph.not(outside), step.turns.body);
      }
      this.under(graph.is(pass, last), step.after);
      first = last + 1;
    }
    this.values.set(own.pass, lanes.keep(graph.not(graph.is(pass, passes - 1)), graph.plus(pass, 1)));
  }

  /** A round begins in the lanes where `opens` holds, unless it is over for them. */
  private open(cursor: Cursor, opens: Node): void {
    const { graph, own } = this;
    this.cursor = cursor;
    this.hasTurns = false;
    this.mask = this.running;
    const rounds = this.values.get(own.rounds)!;
    const goesOn = graph.and(graph.not(this.value(this.code.stalemate)), this.timeLeft);
    this.values.set(own.running, graph.and(this.running, graph.not(graph.and(opens, graph.not(goesOn)))));
    this.mask = this.running;
    this.values.set(
      own.rounds,
      this.lanes.opaque(graph.plus(rounds, this.lanes.keep(graph.and(this.mask, opens), graph.one))),
    );
  }

  private block(block: Block): void {
    for (const statement of block) if (this.mask !== this.graph.no) this.statement(statement);
  }

  private statement(statement: Statement): void {
    const { graph, lanes, own } = this;
    switch (statement.kind) {
      case 'set': {
        const { variable, index } = statement;
        const value = this.value(statement.value);
        if (index === undefined) this.set(variable, value);
        else {
          const who = lanes.index(this.value(index), index);
          this.values.set(variable, lanes.withEntry(this.values.get(variable)!, who, this.mask, value));
        }
        return;
      }
      case 'count': {
        const [column, amount] = [this.value(statement.column), this.value(statement.amount)];
        for (let each = statement.column.low; each <= statement.column.high; each++) {
          const added = lanes.keep(graph.and(this.mask, graph.is(column, each)), amount);
          this.values.set(
            this.counts[each]!,
            lanes.opaque(graph.plus(this.values.get(this.counts[each]!)!, added)),
          );
        }
        return;
      }
      case 'end':
        this.values.set(
          own.ending,
          graph.extreme(
            'max',
            this.values.get(own.ending)!,
            lanes.keep(this.mask, this.value(statement.ending)),
          ),
        );
        this.values.set(own.running, graph.and(this.running, graph.not(this.mask)));
        this.mask = graph.no;
        return;
      case 'if':
        this.branch(this.value(statement.condition), statement.yes, statement.no);
        return;
      case 'turns':
        this.turns(statement);
        return;
      default:
        throw new Unfit();
    }
  }

  /** A's turn is written twice, before B's and after it. Nothing within is skipped, so that the two share their dice. */
  private turns({ aFirst: order, bodies }: Statement & { kind: 'turns' }): void {
    const { graph, mask, running, stretches } = this;
    const conditions = bodies.map(([first, ...rest]) => {
      if (first === undefined) return graph.no;
      return first.kind === 'if' && first.no.length + rest.length === 0
        ? this.value(first.condition)
        : graph.yes;
    }) as [Node, Node];
    const play = (): void => {
      const aFirst = this.value(order);
      this.stretches = undefined;
      this.branch(aFirst, bodies[0], []);
      this.block(bodies[1]);
      this.branch(aFirst, [], bodies[0]);
      this.stretches = stretches;
    };
    const anyone = graph.and(this.mask, graph.or(...conditions));
    if (stretches && anyone !== this.mask && this.hasTurns) this.skipped(anyone, play);
    else play();
    this.hasTurns = true;
    this.resume(mask, running);
  }

  /** Goes back to an earlier mask, less the lanes that have stopped running since. */
  private resume(mask: Node, running: Node): void {
    this.mask =
      this.running === running ? mask : mask === running ? this.running : this.graph.and(mask, this.running);
  }

  private set(variable: Variable, value: Node): void {
    // A finished lane's state may go wrong, unless it is read at the end.
    const isFree = this.mask === this.running && !this.isFinishing && !this.code.live.atEnd.has(variable);
    const masked =
      this.lasting.has(variable) && !isFree
        ? this.lanes.choose(this.mask, value, this.values.get(variable)!)
        : value;
    this.values.set(variable, this.lanes.opaque(masked));
  }

  private branch(condition: Node, yes: Block, no: Block): void {
    const { graph } = this;
    const passing = (): Map<Variable, Node> =>
      new Map([...this.values].filter(([variable]) => !this.lasting.has(variable)));
    const before = passing();
    this.under(condition, yes);
    const ifYes = passing();
    for (const variable of ifYes.keys())
      if (before.has(variable)) this.values.set(variable, before.get(variable)!);
    this.under(graph.not(condition), no);
    for (const [variable, value] of ifYes)
      this.values.set(variable, this.lanes.choose(condition, value, this.values.get(variable)!));
  }

  /** Skipping pays for a block with dice that often no lane takes, but not within another that is skipped. */
  private under(condition: Node, block: Block, maySkip = true): void {
    const { graph, mask, running, stretches } = this;
    const inner = graph.and(mask, condition);
    if (inner === graph.no || block.length === 0) return;
    const skips =
      maySkip &&
      stretches &&
      inner !== mask &&
      [...statementsOf(block)].some((each) => nodesOf(each).some(({ rolls }) => rolls));
    this.mask = inner;
    if (skips) this.skipped(inner, () => this.block(block));
    else this.block(block);
    this.resume(mask, running);
  }

  /** What `play` does is passed over where `mask` holds in no lane. */
  private skipped(mask: Node, play: () => void): void {
    const stretches = this.stretches!;
    const before = new Map(this.values);
    this.stretches = undefined;
    play();
    this.stretches = stretches;
    const changed = [...before].filter(([variable, value]) => this.values.get(variable) !== value);
    const phis = changed.map(([variable, value]) => ({
      node: this.phiFor(variable, value),
      before: value,
      after: this.values.get(variable)!,
      isList: variable.each,
    }));
    for (const [index, [variable]] of changed.entries()) this.values.set(variable, phis[index]!.node);
    stretches.push({ mask, phis });
  }

  private phi(range: Range, type: Node['type']): Node {
    return this.lanes.make(`phi ${this.made++}`, [], range, type);
  }

  private phiFor(variable: Variable, like: Node): Node {
    return this.phi(
      like.type === 'flag' ? { low: 0, high: 1 } : (this.ranges.get(variable) ?? COUNT),
      like.type,
    );
  }

  private value(root: Node): Node {
    return this.lowering.of(root, { values: this.values, mask: this.mask, cursor: this.cursor });
  }
}
