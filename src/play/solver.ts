// Solves a game exactly: backward through the strongly connected components of its positions (Tarjan), with a matrix
// game at each, and by value iteration where positions can recur. Each side's exact best reply then proves the answer.

import { MOST_OUTCOMES, NOTES, QUIET } from '../engine/compile/game/rows.js';
import type { Side } from '../engine/endings.js';
import { SIDES } from '../engine/endings.js';
import { TooWide } from './falls.js';
import type { Mix, Worths } from './payoffs.js';
import { newMixes, Payoffs } from './payoffs.js';
import type { Numbered } from './positions.js';
import { grown, Positions } from './positions.js';
import type { Outcomes, Stage } from './stage.js';
import { worthOfEnding } from './stage.js';

export interface Solution {
  /** A's net wins. */
  readonly value: number;
  /** What the best reply to each side's play gains on that. */
  readonly beatenBy: readonly [number, number];
  readonly positions: Numbered;
  /** By position. A length is about the number of stages that are still to come. */
  readonly worths: Float64Array;
  readonly lengths: Float32Array;
}

export interface Budget {
  readonly positions: number;
  /** Outcomes looked at, which bounds the time. */
  readonly outcomes: number;
  /** Of the game's positions. The share of them that has been met tells early that there are too many. */
  readonly sample?: Int32Array;
}

/** Ties go to the sooner end, and then to the cheaper choice. A quiet round counts as the longest delay. */
const PER_LENGTH = 1e-8;
const PER_POINT = 1e-13;
const LONGEST = 100;
const SETTLED = 1e-12;
const MOST_SWEEPS = 20_000;
/** Kept at once, for positions that can recur. */
const MOST_EDGES = 20_000_000;

const UNSEEN = 0;
const DONE = -1;
const EDGE = 1 + NOTES;

class OverBudget extends Error {}

/** A position whose component is not yet solved. Its rows hold the numbers of positions. */
interface Visit extends Outcomes {
  rows: Int32Array;
  chances: Float64Array;
  readonly id: number;
  /** Its positions that are still to be visited lie above this on the stack. */
  readonly waitingFrom: number;
  /** What `fixed` plays here. */
  readonly mixes?: readonly [Mix, Mix];
}

/** Gives nothing for a game that is over the budget. With `fixed`, `beatenBy` is that of its play. */
export function solveGame(stage: Stage, budget: Budget, fixed?: Worths): Solution | undefined {
  try {
    return new Solver(stage, budget, fixed).solve();
  } catch (error) {
    // Characters that are rolled can come out in too many ways to list.
    if (error instanceof OverBudget || error instanceof TooWide) return undefined;
    throw error;
  }
}

class Solver {
  private readonly positions: Positions;
  /** By position: `UNSEEN`, `DONE`, or the lowest place in `open` that it leads to, from 1. */
  private marks = new Int32Array(1);
  private worths = new Float64Array(1);
  private lengths = new Float32Array(1);
  /** Its worth when each side makes the best reply. */
  private readonly replies = [new Float64Array(1), new Float64Array(1)];
  private readonly open: Visit[] = [];
  private edges = new Int32Array(1);
  private chances = new Float64Array(1);
  private edgesUsed = 0;
  /** Positions to visit, each followed by its number. */
  private waiting = new Int32Array(1);
  private waitingUsed = 0;
  private work = 0;
  private readonly payoffs = new Payoffs();
  private readonly mixes = newMixes();
  private readonly reply = newMixes()[0];
  private readonly gathered = new Float64Array(MOST_OUTCOMES);

  constructor(
    private readonly stage: Stage,
    private readonly budget: Budget,
    private readonly fixed?: Worths,
  ) {
    this.positions = new Positions(stage.width);
  }

  solve(): Solution {
    const { width } = this.stage;
    const start = new Int32Array(width);
    const path = [this.visit(this.positions.add(start, 0), start, 0)];
    for (let last = path[0]; last; last = path.at(-1)) {
      if (this.waitingUsed === last.waitingFrom) {
        this.leave(last);
        path.pop();
        continue;
      }
      this.waitingUsed -= width + 1;
      const id = this.waiting[this.waitingUsed + width]!;
      if (this.marks[id] === UNSEEN) path.push(this.visit(id, this.waiting, this.waitingUsed));
    }
    const { worths, lengths, replies } = this;
    const value = worths[0]!;
    const beatenBy = [Math.max(0, value - replies[1]![0]!), Math.max(0, replies[0]![0]! - value)] as const;
    return { value, beatenBy, positions: this.positions.table, worths, lengths };
  }

  private visit(id: number, position: Int32Array, from: number): Visit {
    const { stage, positions, edgesUsed: first, waitingUsed: waitingFrom } = this;
    stage.expand(position, from);
    const { rows, width, stride, outcomes } = stage;
    this.makeRoom(outcomes);
    const { edges, chances, waiting, marks } = this;
    let used = waitingFrom;
    for (let at = 0, row = 0, edge = first * EDGE; at < outcomes; at++, row += stride, edge += EDGE) {
      const target = rows[row]! < 0 ? rows[row]! : positions.add(rows, row);
      edges[edge] = target;
      for (let note = 0; note < NOTES; note++) edges[edge + 1 + note] = rows[row + width + note]!;
      chances[first + at] = stage.chances[at]!;
      if (target < 0 || marks[target] !== UNSEEN) continue;
      for (let word = 0; word < width; word++) waiting[used++] = rows[row + word]!;
      waiting[used++] = target;
    }
    this.edgesUsed += outcomes;
    this.waitingUsed = used;
    const choices = [stage.choices[0], stage.choices[1]] as const;
    const mixes = this.fixed && this.playOf(this.fixed);
    const visit = {
      id,
      rows: edges,
      chances,
      width: 1,
      stride: EDGE,
      first,
      outcomes,
      choices,
      waitingFrom,
      mixes,
    };
    marks[id] = this.open.push(visit);
    return visit;
  }

  private playOf(fixed: Worths): readonly [Mix, Mix] {
    fixed.weigh(this.stage, this.payoffs);
    return this.equilibrium();
  }

  /** A copy that is safe to keep. */
  private equilibrium(): readonly [Mix, Mix] {
    const { payoffs, mixes } = this;
    payoffs.solve(mixes[0], mixes[1]);
    return [mixes[0].slice(0, payoffs.ofA.size), mixes[1].slice(0, payoffs.ofB.size)];
  }

  private makeRoom(outcomes: number): void {
    const size = this.positions.table.size + outcomes;
    const edges = this.edgesUsed + outcomes;
    this.spend(outcomes);
    if (size > this.budget.positions || edges > MOST_EDGES || this.waitingUsed > MOST_EDGES)
      throw new OverBudget();
    this.waiting = grown(this.waiting, this.waitingUsed + outcomes * (this.stage.width + 1));
    this.edges = grown(this.edges, edges * EDGE);
    this.chances = grown(this.chances, edges);
    if (size <= this.marks.length) return;
    this.lookAhead();
    this.marks = grown(this.marks, size);
    this.worths = grown(this.worths, size);
    this.lengths = grown(this.lengths, size);
    for (const side of SIDES) this.replies[side] = grown(this.replies[side]!, size);
  }

  private lookAhead(): void {
    const { sample } = this.budget;
    const { width } = this.stage;
    const { size } = this.positions.table;
    if (sample === undefined || size < 20_000) return;
    let met = 0;
    for (let at = 0; at < sample.length; at += width) if (this.positions.find(sample, at) >= 0) met++;
    // Early on the estimate is about half of the truth.
    const estimate = (size * sample.length) / width / (met + 1);
    if (estimate > size + this.budget.positions / 2) throw new OverBudget();
  }

  private spend(outcomes: number): void {
    // A stage has a cost of its own, of about so many outcomes.
    this.work += outcomes + 8;
    if (this.work > this.budget.outcomes) throw new OverBudget();
  }

  private leave(visit: Visit): void {
    const { marks, edges, open } = this;
    const own = marks[visit.id]!;
    let lowest = Infinity;
    for (let edge = visit.first * EDGE, left = visit.outcomes; left > 0; left--, edge += EDGE)
      if (edges[edge]! >= 0 && marks[edges[edge]!] !== DONE) lowest = Math.min(lowest, marks[edges[edge]!]!);
    if (lowest < own) {
      marks[visit.id] = lowest;
      return;
    }
    const component = open.splice(own - 1).reverse();
    for (const each of component) {
      each.rows = edges;
      each.chances = this.chances;
      marks[each.id] = DONE;
    }
    if (lowest === own) this.iterate(component);
    else this.solveAlone(visit);
    this.edgesUsed = visit.first;
  }

  private solveAlone(visit: Visit): void {
    const { payoffs, mixes } = this;
    this.lengths[visit.id] = this.lengthAt(visit);
    this.worths[visit.id] = payoffs.worthOf(mixes[0], mixes[1]);
    for (const side of SIDES)
      this.replies[side]![visit.id] = this.replyAt(visit, side, visit.mixes ?? mixes, 1);
  }

  /**
   * A stall would keep whatever worth it was first given. So quiet rounds count as draws until the worths have
   * settled, and only then as what follows them.
   */
  private iterate(component: readonly Visit[]): void {
    const { payoffs, mixes } = this;
    const settle = (
      numbers: Float64Array | Float32Array,
      within: number,
      next: (visit: Visit, at: number) => number,
    ): void => {
      for (let sweeps = 0, moved = Infinity; moved > within && sweeps < MOST_SWEEPS; sweeps++) {
        moved = 0;
        for (const [at, visit] of component.entries()) {
          const before = numbers[visit.id]!;
          this.spend(visit.outcomes >> 2);
          numbers[visit.id] = next(visit, at);
          moved = Math.max(moved, Math.abs(numbers[visit.id]! - before));
        }
      }
    };
    for (const quiet of [0, 1]) {
      settle(this.worths, SETTLED, (visit) => {
        payoffs.fill(visit, gather(visit, this.worths, quiet, this.gathered));
        payoffs.solve(mixes[0], mixes[1]);
        return payoffs.worthOf(mixes[0], mixes[1]);
      });
    }
    let sweeps = 0;
    // Choices that tie can take turns for ever.
    settle(this.lengths, 1e-3, (visit) =>
      ++sweeps > 10 * LONGEST * component.length ? this.lengths[visit.id]! : this.lengthAt(visit),
    );
    const played = component.map((visit) => {
      this.lengthAt(visit);
      return visit.mixes ?? this.equilibrium();
    });
    for (const side of SIDES)
      for (const quiet of [0, 1])
        settle(this.replies[side]!, SETTLED, (visit, at) => this.replyAt(visit, side, played[at]!, quiet));
  }

  /** It leaves the stage's payoffs and mixes in place. */
  private lengthAt(visit: Visit): number {
    const { payoffs, mixes, gathered } = this;
    weigh(visit, this.worths, this.lengths, payoffs, gathered, gathered);
    payoffs.solve(mixes[0], mixes[1]);
    const { rows, chances, first, outcomes } = visit;
    let length = 0;
    for (let at = 0, edge = first * EDGE; at < outcomes; at++, edge += EDGE)
      length +=
        chances[first + at]! * mixes[0][rows[edge + 1]!]! * mixes[1][rows[edge + 2]!]! * gathered[at]!;
    return 1 + (1 - 1 / LONGEST) * length;
  }

  private replyAt(visit: Visit, side: Side, played: readonly [Mix, Mix], quiet: number): number {
    const { payoffs, reply } = this;
    payoffs.fill(visit, gather(visit, this.replies[side]!, quiet, this.gathered));
    payoffs.reply(side, played[1 - side]!, reply);
    return side === 0 ? payoffs.worthOf(reply, played[1]) : payoffs.worthOf(played[0], reply);
  }
}

/** Each outcome's worth. After a quiet round it is multiplied by `quiet`. */
function gather(
  { rows, first, outcomes }: Outcomes,
  worths: Float64Array,
  quiet: number,
  into: Float64Array,
): Float64Array {
  for (let at = 0, edge = first * EDGE; at < outcomes; at++, edge += EDGE) {
    const target = rows[edge]!;
    into[at] =
      target < 0 ? worthOfEnding(target) : worths[target]! * (rows[edge + 1 + QUIET] === 0 ? 1 : quiet);
  }
  return into;
}

function weigh(
  edges: Outcomes,
  worths: Float64Array,
  lengths: Float32Array,
  payoffs: Payoffs,
  ownWorths: Float64Array,
  ownLengths: Float64Array,
): void {
  const { rows, first, outcomes } = edges;
  payoffs.fill(edges, gather(edges, worths, 1, ownWorths));
  for (let at = 0, edge = first * EDGE; at < outcomes; at++, edge += EDGE)
    ownLengths[at] = rows[edge]! < 0 ? 0 : rows[edge + 1 + QUIET] === 0 ? lengths[rows[edge]!]! : LONGEST;
  payoffs.charge(edges, PER_POINT, PER_LENGTH, ownLengths);
}

/** The play that was proved, found again at any position from the solution's numbers. */
export class SolvedWorths implements Worths {
  private readonly positions: Positions;
  private readonly edges = new Int32Array(MOST_OUTCOMES * EDGE);
  private readonly worths = new Float64Array(MOST_OUTCOMES);
  private readonly lengths = new Float64Array(MOST_OUTCOMES);

  constructor(
    { width }: Stage,
    private readonly solution: Solution,
  ) {
    this.positions = new Positions(width, solution.positions);
  }

  weigh({ rows, width, stride, outcomes, chances, choices }: Stage, payoffs: Payoffs): Float64Array {
    const { edges, solution } = this;
    for (let at = 0, row = 0, edge = 0; at < outcomes; at++, row += stride, edge += EDGE) {
      // Only a foe with choices beyond the game's can come to a position that it lacks. That reads as a draw.
      edges[edge] = rows[row]! < 0 ? rows[row]! : this.positions.find(rows, row);
      for (let note = 0; note < NOTES; note++) edges[edge + 1 + note] = rows[row + width + note]!;
    }
    const all = { rows: edges, chances, width: 1, stride: EDGE, first: 0, outcomes, choices };
    weigh(all, solution.worths, solution.lengths, payoffs, this.worths, this.lengths);
    return this.worths;
  }
}
