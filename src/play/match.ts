// What one way to play nets against another, within a game.
import type { Side } from '../engine/endings.js';
import { SIDES } from '../engine/endings.js';
import type { Choices } from './choices.js';
import { STAGE_WORK } from './learner.js';
import type { Worths } from './payoffs.js';
import { newMixes, Payoffs } from './payoffs.js';
import type { Stage } from './stage.js';
import { worthOfEnding } from './stage.js';
import type { Random } from './walk.js';
import { drawChoice, Walk } from './walk.js';

/** One side leaves the equilibrium: for the reply that it has learned, or for the first legal option of a list. */
export type Rival = { readonly side: Side } & (
  | { readonly worths: Worths }
  /** By decision, the numbers of its options. */
  | { readonly lists: readonly (readonly number[])[] }
);

export interface Score {
  /** A's net wins, and their standard error. */
  readonly net: number;
  readonly error: number;
}

const LONGEST_DUEL = 2000;
/** So many quiet rounds make a draw. */
const STALL = 8;

/**
 * Plays duels until the work is done. What each draw of a choice or a die was worth, by the learned worths, is taken
 * off a duel's result. That has a mean of 0, and takes out most of the luck.
 */
export function match(stage: Stage, worths: Worths, random: Random, work: number, rival?: Rival): Score {
  const walk = new Walk(stage);
  const payoffs = new Payoffs();
  const mixes = newMixes();
  let [duels, total, squares] = [0, 0, 0];
  for (let done = 0; done < work; duels++, done += STAGE_WORK) {
    let luck = 0;
    walk.begin(random);
    for (let stages = 0, quiet = 0; !walk.isOver && stages < LONGEST_DUEL && quiet < STALL; stages++) {
      stage.expand(walk.position);
      done += STAGE_WORK + stage.outcomes;
      let each = worths.weigh(stage, payoffs);
      payoffs.solve(mixes[0], mixes[1]);
      if (rival && 'worths' in rival) {
        each = rival.worths.weigh(stage, payoffs);
        payoffs.reply(rival.side, mixes[1 - rival.side]!, mixes[rival.side]);
      } else if (rival) {
        const pick = (decision: Choices): number =>
          rival.lists[decision.decision]!.map((option) => Walk.choiceOf(decision, option)).find(
            (at) => at >= 0,
          ) ?? decision.first;
        mixes[rival.side].set(walk.plan(rival.side, pick).subarray(0, stage.choices[rival.side].size));
      }
      for (const side of SIDES)
        walk.plan(side, (decision) => drawChoice(decision, mixes[side], random.next()));
      const outcome = walk.advance(random);
      luck += each[outcome]! - payoffs.worthOf(mixes[0], mixes[1]);
      if (walk.isQuiet(outcome)) quiet++;
      else if (stage.game.hasClock || walk.noteOf(outcome, 3) !== 0) quiet = 0;
    }
    const net = (walk.isOver ? worthOfEnding(walk.position[0]!) : 0) - luck;
    total += net;
    squares += net * net;
  }
  const net = total / duels;
  return { net, error: Math.sqrt(Math.max(0, squares / duels - net * net) / duels) };
}
