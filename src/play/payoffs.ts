// The small game of one stage: what each pair of choices is worth to A, and the best play in it.
import { SPENT } from '../engine/compile/game/rows.js';
import type { Side } from '../engine/endings.js';
import { A, B } from '../engine/endings.js';
import type { Choices } from './choices.js';
import { MOST_CHOICES } from './choices.js';
import { InPlay } from './in-play.js';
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

/** The entries of a matrix that is quicker to solve whole. */
const SMALL = 100;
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
  private readonly spare = new Float64Array(MOST_CHOICES);
  /** By B's plan in play and then A's choice. */
  private half: Float64Array = new Float64Array(64);
  private matrix: Float64Array = new Float64Array(64);
  private readonly rows = new InPlay();
  private readonly columns = new InPlay();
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
    const { costs, spare } = this;
    if (this.isExact) {
      // Each side is solved with its own costs alone, or it would make a sliver of a move to play on the other's.
      this.solveWith(costs[0], FREE, ofA, spare);
      this.solveWith(FREE, costs[1], spare, ofB);
    } else this.solveWith(costs[0], costs[1], ofA, ofB);
  }

  /** Writes into `own` the best reply to the foe's mix. */
  reply(side: Side, foe: Mix, own: Mix): void {
    const choices = side === A ? this.ofA : this.ofB;
    const gains = this.gainsOf(side, foe, this.costs[side]);
    for (let choice = 0; choice < choices.size; choice++) own[choice] = 0;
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

  /** Few plans matter, so a large game begins with one a side, and takes in the best replies until none gains (double oracle). */
  private solveWith(costsOfA: Float64Array, costsOfB: Float64Array, ofA: Mix, ofB: Mix): void {
    const { rows, columns } = this;
    const isSmall = this.ofA.plans.count * this.ofB.plans.count <= SMALL;
    rows.begin(this.ofA.plans, isSmall);
    columns.begin(this.ofB.plans, isSmall);
    if (!isSmall) {
      rows.takeBest(this.gainsOf(A, columns.plans.atRandom, costsOfA));
      columns.takeBest(this.gainsOf(B, rows.plans.atRandom, costsOfB));
    }
    for (let grew = true, known = 0; grew; ) {
      const matrix = this.byPlans(costsOfA, costsOfB, known);
      known = columns.count;
      solveMatrix(matrix, rows.count, columns.count, rows.shares, columns.shares);
      rows.mixInto(ofA);
      columns.mixInto(ofB);
      if (isSmall) return;
      grew = rows.takeBest(this.gainsOf(A, ofB, costsOfA));
      if (columns.takeBest(this.gainsOf(B, ofA, costsOfB))) grew = true;
    }
  }

  /** What each of a side's choices brings by itself, against the foe's mix. */
  private gainsOf(side: Side, foe: Mix, costs: Float64Array): Float64Array {
    const { cells, gains } = this;
    const { size } = side === A ? this.ofA : this.ofB;
    const others = (side === A ? this.ofB : this.ofA).size;
    const ownStep = side === A ? others : 1;
    const otherStep = side === A ? 1 : size;
    for (let choice = 0; choice < size; choice++) gains[choice] = -costs[choice]!;
    for (let other = 0; other < others; other++) {
      const share = side === A ? foe[other]! : -foe[other]!;
      if (share === 0) continue;
      for (let choice = 0, at = other * otherStep; choice < size; choice++, at += ownStep)
        gains[choice]! += share * cells[at]!;
    }
    return gains;
  }

  /** The matrix of the plans that are in play. Its first `known` columns were in the last one too. */
  private byPlans(costsOfA: Float64Array, costsOfB: Float64Array, known: number): Float64Array {
    const { rows, columns } = this;
    const { size } = this.ofA;
    const stride = this.ofB.size;
    this.half = room(this.half, size * columns.plans.count);
    this.matrix = room(this.matrix, rows.count * columns.count);
    const { cells, half, matrix } = this;
    const { starts, choices } = columns.plans;
    for (let column = known, to = known * size; column < columns.count; column++, to += size) {
      const plan = columns.numbers[column]!;
      for (let choice = 0; choice < size; choice++) half[to + choice] = -costsOfA[choice]!;
      for (let at = starts[plan]!, end = starts[plan + 1]!; at < end; at++) {
        const ofB = choices[at]!;
        // Every plan has choice 0, so B's costs can go there.
        half[to]! += costsOfB[ofB]!;
        for (let choice = 0; choice < size; choice++) half[to + choice]! += cells[choice * stride + ofB]!;
      }
    }
    const ofA = rows.plans;
    for (let row = 0, width = columns.count, to = 0; row < rows.count; row++, to += width) {
      const plan = rows.numbers[row]!;
      for (let column = 0; column < width; column++) matrix[to + column] = half[column * size]!;
      for (let at = ofA.starts[plan]! + 1, end = ofA.starts[plan + 1]!; at < end; at++) {
        const choice = ofA.choices[at]!;
        for (let column = 0; column < width; column++) matrix[to + column]! += half[column * size + choice]!;
      }
    }
    return matrix;
  }
}

/** From a choice at every decision, to those that the earlier ones lead to. */
export function dropUnreached({ earlier, after, first, size }: Choices, mix: Mix): void {
  if (earlier === undefined) return;
  dropUnreached(earlier, mix);
  for (let choice = first; choice < size; choice++) mix[choice]! *= mix[after]!;
}
