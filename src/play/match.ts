// What one way to play nets against another, within a game.
import { MOST_OUTCOMES, SPENT } from '../engine/compile/game/rows.js';
import type { Side } from '../engine/endings.js';
import { other, SIDES } from '../engine/endings.js';
import { onceEach } from '../engine/memo.js';
import { TooWide } from './falls.js';
import type { Example } from './fit.js';
import type { Lists } from './lists.js';
import { follow, picksAt } from './lists.js';
import type { Mix } from './payoffs.js';
import { newMixes, Payoffs } from './payoffs.js';
import type { Chooser } from './policy.js';
import type { Stage } from './stage.js';
import { STAGE_WORK, worthOfEnding } from './stage.js';
import type { Random } from './walk.js';
import { drawChoice, Walk } from './walk.js';

export interface Score {
  /** A's net wins, and their standard error. */
  readonly net: number;
  readonly error: number;
  readonly duels: number;
}

/** One side may follow lists in the place of best play, and may have its decisions noted. */
export interface Rival {
  readonly side: Side;
  readonly lists?: Lists;
  readonly noted?: { readonly examples: Example[]; duels: number };
}

/** So many quiet rounds, with no points spent between them, make a draw. */
const STALL = 12;
/** In stages. */
const LONGEST_DUEL = 1000;
const FEWEST_DUELS = 20;
const NOTED_DUELS = 1000;
/** A match ends early once its error is this small, if it has had the duels to meet what is rare. */
const PRECISE = { error: 0.0005, duels: 1000 };

const FEW_STARTS = 32;

/** If so, the start is played as a stage, and its luck is taken off too. Who goes first can be most of all the luck. */
const hasFewStarts = onceEach((stage: Stage): boolean => {
  try {
    stage.expand(new Int32Array(stage.width));
    return stage.outcomes <= FEW_STARTS;
  } catch (error) {
    if (error instanceof TooWide) return false;
    throw error;
  }
});

/**
 * Plays duels until the work is done. What each draw of a choice or a die was worth, as far as is known, is taken off
 * a duel's result. That has a mean of 0, and takes out most of the luck.
 */
export function match(chooser: Chooser, random: Random, work: number, rival?: Rival): Score {
  const { stage } = chooser.board;
  const walk = new Walk(stage);
  const payoffs = new Payoffs();
  const mixes = newMixes();
  const played: [Mix, Mix] = [...mixes];
  if (rival?.lists) played[rival.side] = newMixes()[0];
  const playsStart = hasFewStarts(stage);
  let [duels, total, squares] = [0, 0, 0];
  const error = (): number => Math.sqrt(Math.max(0, squares / duels - (total / duels) ** 2) / duels);
  for (let done = 0; done < work || duels < FEWEST_DUELS; duels++, done += STAGE_WORK) {
    if (duels >= PRECISE.duels && error() < PRECISE.error) break;
    let luck = 0;
    const noted = duels < NOTED_DUELS ? rival?.noted : undefined;
    if (noted) noted.duels++;
    if (playsStart) walk.position.fill(0);
    else walk.begin(random);
    for (let left = LONGEST_DUEL, quiet = 0; !walk.isOver && left > 0 && quiet < STALL; left--) {
      stage.expand(walk.position);
      done += STAGE_WORK + stage.outcomes;
      const worths = chooser.choose(payoffs, mixes);
      if (rival?.lists) follow(rival.lists, stage, walk.position, rival.side, played[rival.side]);
      noted?.examples.push(
        ...examplesOf(stage, walk.position, payoffs, rival!.side, mixes, played[rival!.side]),
      );
      for (const side of SIDES)
        walk.plan(side, (decision) => drawChoice(decision, played[side], random.next()));
      const outcome = walk.advance(random);
      luck += worths[outcome]! - payoffs.worthOf(played[0], played[1]);
      if (walk.isQuiet(outcome)) quiet++;
      else if (stage.game.hasClock || walk.noteOf(outcome, SPENT) !== 0) quiet = 0;
    }
    const net = (walk.isOver ? worthOfEnding(walk.position[0]!) : 0) - luck;
    total += net;
    squares += net * net;
  }
  return { net: total / duels, duels, error: error() };
}

const ONES = new Float64Array(MOST_OUTCOMES).fill(1);
const reached = new Payoffs();
const [greedy] = newMixes();

/** A side's decisions in one stage, each weighted by the chance of coming to it when the side plays `own`. */
function examplesOf(
  stage: Stage,
  position: Int32Array,
  payoffs: Payoffs,
  side: Side,
  mixes: readonly [Mix, Mix],
  own: Mix,
): Example[] {
  const { decisions } = stage.game;
  const [best, foe] = [mixes[side], mixes[other(side)]];
  // Were every outcome worth 1, a choice would gain the chance that the dice and the foe lead to it.
  reached.fill(stage, ONES);
  for (const each of [reached, payoffs]) each.reply(side, foe, greedy);
  return stage.choices[side].list().flatMap((decision) => {
    const { first, size, after } = decision;
    const chance = Math.abs(reached.gains[first]!);
    if (chance * own[after]! < 0.01) return [];
    const gains = [...payoffs.gains.subarray(first, size)];
    const most = Math.max(...gains);
    return {
      key: decisions[decision.decision]!.key,
      weight: chance * own[after]!,
      position: position.slice(),
      picks: picksAt(decisions, decision),
      chances: gains.map((_, at) =>
        best[after] ? best[first + at]! / best[after] : Number(at === gains.indexOf(most)),
      ),
      regrets: gains.map((gain) => (most - gain) / chance),
    };
  });
}
