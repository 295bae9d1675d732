// The small game of one stage: what each pair of choices is worth to A, and the best play in it.
import { SPENT } from '../engine/compile/game/rows.js';
import type { Side } from '../engine/endings.js';
import { A } from '../engine/endings.js';
import type { Choices, Plans } from './choices.js';
import { MOST_CHOICES } from './choices.js';
import { solveMatrix } from './simplex.js';
import type { Outcomes, Stage } from './stage.js';

/** For each of a side's choices, the chance that it makes that one and all that lead to it. */
export type Mix = Float64Array;

/** What positions are worth, as solved or as learned. */
export interface Worths {
  /** Fills in the payoffs of a stage that has been expanded, and gives what each outcome is worth to A. */
  weigh(stage: Stage, payoffs: Payoffs): Float64Array;
}

export const newMixes = (): readonly [Mix, Mix] => [
  new Float64Array(MOST_CHOICES),
  new Float64Array(MOST_CHOICES),
];

const FREE = new Float64Array(MOST_CHOICES);

const room = (numbers: Float64Array, length: number): Float64Array =>
  numbers.length < length ? new Float64Array(2 * length) : numbers;

export class Payoffs {
  ofA!: Choices;
  ofB!: Choices;
  /** By A's last choice and then B's, the outcomes' worth times their chance. */
  cells: Float64Array = new Float64Array(64);
  /** By side and choice, a trifle that it gives up by that choice. These settle ties. */
  readonly costs = newMixes();
  private isExact = false;
  private half: Float64Array = new Float64Array(64);
  private matrix: Float64Array = new Float64Array(64);
  private readonly shares = [new Float64Array(2048), new Float64Array(2048)] as const;
  /** After `reply`: what each choice brings, with the best of those that follow it. */
  readonly gains = new Float64Array(MOST_CHOICES);

  /** From what each outcome is worth to A. */
  fill({ rows, chances, width, stride, first, outcomes, choices }: Outcomes, worths: Float64Array): void {
    this.isExact = false;
    this.ofA = choices[0];
    this.ofB = choices[1];
    const columns = this.ofB.size;
    const size = this.ofA.size * columns;
    this.cells = room(this.cells, size);
    const { cells } = this;
    for (let at = 0; at < size; at++) cells[at] = 0;
    for (let at = 0; at < this.ofA.size; at++) this.costs[0][at] = 0;
    for (let at = 0; at < columns; at++) this.costs[1][at] = 0;
    for (let at = 0, notes = first * stride + width; at < outcomes; at++, notes += stride)
      cells[rows[notes]! * columns + rows[notes + 1]!]! += chances[first + at]! * worths[at]!;
  }

  /** Charges each choice for the points that it spends and the `lengths` of what follows, against a foe at random. */
  charge(all: Outcomes, perPoint: number, perLength = 0, lengths?: Float64Array): void {
    const { rows, chances, width, stride, first, outcomes } = all;
    this.isExact = lengths !== undefined;
    const ofA = this.ofA.plans.atRandom;
    const ofB = this.ofB.plans.atRandom;
    const costsOfA = this.costs[0];
    const costsOfB = this.costs[1];
    for (let at = 0, notes = first * stride + width; at < outcomes; at++, notes += stride) {
      const delay = lengths ? perLength * lengths[at]! : 0;
      const spent = perPoint * rows[notes + SPENT]!;
      const a = rows[notes]!;
      const b = rows[notes + 1]!;
      costsOfA[a]! += chances[first + at]! * ofB[b]! * (delay + spent);
      costsOfB[b]! += chances[first + at]! * ofA[a]! * (delay - spent);
    }
  }

  /** What it is worth to A when both play so. */
  worthOf(ofA: Mix, ofB: Mix): number {
    const { cells } = this;
    const columns = this.ofB.size;
    let worth = 0;
    for (let row = 0; row < this.ofA.size; row++) {
      if (ofA[row] === 0) continue;
      let sum = 0;
      for (let column = 0; column < columns; column++) sum += cells[row * columns + column]! * ofB[column]!;
      worth += ofA[row]! * sum;
    }
    return worth;
  }

  /** Writes the equilibrium into the two mixes. */
  solve(ofA: Mix, ofB: Mix): void {
    if (this.ofA.size === 1 || this.ofB.size === 1) {
      ofA[0] = ofB[0] = 1;
      if (this.ofA.size > 1) this.reply(0, ofB, ofA);
      else if (this.ofB.size > 1) this.reply(1, ofA, ofB);
      return;
    }
    const rows = this.ofA.plans;
    const columns = this.ofB.plans;
    const { shares, costs } = this;
    solveMatrix(
      this.byPlans(costs[0], this.isExact ? FREE : costs[1]),
      rows.count,
      columns.count,
      shares[0],
      shares[1],
    );
    mixOf(rows, shares[0], ofA);
    // Each side is solved with its own costs alone, or it would make a sliver of a move to play on the other's.
    if (this.isExact)
      solveMatrix(this.byPlans(FREE, costs[1]), rows.count, columns.count, shares[0], shares[1]);
    mixOf(columns, shares[1], ofB);
  }

  /** Writes into `own` the best reply to the foe's mix. */
  reply(side: Side, foe: Mix, own: Mix): void {
    const { cells, gains } = this;
    const choices = side === A ? this.ofA : this.ofB;
    const others = (side === A ? this.ofB : this.ofA).size;
    const ownStep = side === A ? others : 1;
    const otherStep = side === A ? 1 : choices.size;
    for (let choice = 0; choice < choices.size; choice++) {
      let sum = 0;
      for (let other = 0; other < others; other++)
        sum += cells[choice * ownStep + other * otherStep]! * foe[other]!;
      gains[choice] = (side === A ? sum : -sum) - this.costs[side][choice]!;
      own[choice] = 0;
    }
    for (let each = choices; each.earlier; each = each.earlier) {
      let best = each.first;
      for (let choice = best + 1; choice < each.size; choice++)
        if (gains[choice]! > gains[best]!) best = choice;
      gains[each.after]! += gains[best]!;
      own[best] = 1;
    }
    own[0] = 1;
    dropUnreached(choices, own);
  }

  private byPlans(costsOfA: Float64Array, costsOfB: Float64Array): Float64Array {
    const { cells } = this;
    const rows = this.ofA.plans;
    const columns = this.ofB.plans;
    const { size } = this.ofB;
    const width = columns.count;
    this.half = room(this.half, this.ofA.size * width);
    this.matrix = room(this.matrix, rows.count * width);
    const { half, matrix } = this;
    // Every plan has choice 0, so B's costs can go into that row.
    for (let row = 0; row < this.ofA.size; row++) {
      for (let plan = 0; plan < width; plan++) {
        let sum = -costsOfA[row]!;
        for (let at = columns.starts[plan]!, end = columns.starts[plan + 1]!; at < end; at++) {
          const choice = columns.choices[at]!;
          sum += row === 0 ? cells[choice]! + costsOfB[choice]! : cells[row * size + choice]!;
        }
        half[row * width + plan] = sum;
      }
    }
    for (let plan = 0; plan < rows.count; plan++) {
      for (let column = 0; column < width; column++) matrix[plan * width + column] = half[column]!;
      for (let at = rows.starts[plan]! + 1, end = rows.starts[plan + 1]!; at < end; at++) {
        const from = rows.choices[at]! * width;
        for (let column = 0; column < width; column++) matrix[plan * width + column]! += half[from + column]!;
      }
    }
    return matrix;
  }
}

function mixOf({ count, starts, choices, atRandom }: Plans, shares: Float64Array, mix: Mix): void {
  for (let choice = 0; choice < atRandom.length; choice++) mix[choice] = 0;
  for (let plan = 0; plan < count; plan++)
    if (shares[plan]! > 0)
      for (let at = starts[plan]!; at < starts[plan + 1]!; at++) mix[choices[at]!]! += shares[plan]!;
}

/** From a choice at every decision, to those that the earlier ones lead to. */
export function dropUnreached({ earlier, after, first, size }: Choices, mix: Mix): void {
  if (earlier === undefined) return;
  dropUnreached(earlier, mix);
  for (let choice = first; choice < size; choice++) mix[choice]! *= mix[after]!;
}
