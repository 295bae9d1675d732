// One stage's value, by what has been learned of its outcomes: that of its equilibrium, or of the best reply to a foe.
import type { Side } from '../engine/endings.js';
import { other } from '../engine/endings.js';
import type { Net, Weights } from './net.js';
import { newMixes, Payoffs } from './payoffs.js';
import type { Board } from './policy.js';
import type { Stage } from './stage.js';

/** A side that keeps to the equilibrium of these weights, while the other learns its best reply. */
export interface Foe {
  readonly side: Side;
  readonly weights: Weights;
}

export class Lookahead {
  readonly stage: Stage;
  readonly net: Net;
  readonly payoffs = new Payoffs();
  readonly mixes = newMixes();
  readonly foe?: { readonly side: Side; readonly net: Net };

  constructor(board: Board, weights: Weights, foe?: Foe) {
    this.stage = board.stage;
    this.net = board.netOf(weights);
    this.foe = foe && { side: foe.side, net: board.netOf(foe.weights) };
  }

  /** Fills in the payoffs of a position's stage and the foe's mix, and gives what each outcome is worth. */
  open(position: Int32Array, from = 0): Float64Array {
    const { stage, payoffs, mixes, foe } = this;
    stage.expand(position, from);
    if (foe) mixes[foe.side][0] = 1;
    if (foe && stage.choices[foe.side].size > 1) {
      foe.net.weigh(stage, payoffs);
      payoffs.solve(mixes[0], mixes[1]);
    }
    return this.net.fill(stage, payoffs);
  }

  /** The value of the payoffs, with its mixes left in place. */
  solve(): number {
    const { payoffs, mixes, foe } = this;
    if (foe) payoffs.reply(other(foe.side), mixes[foe.side], mixes[other(foe.side)]);
    else payoffs.solve(mixes[0], mixes[1]);
    return payoffs.worthOf(mixes[0], mixes[1]);
  }
}
