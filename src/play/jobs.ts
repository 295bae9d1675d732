// What a thread can be asked to do for best play. Each job depends only on what it is given, so any thread may take it.

import type { Game } from '../engine/compile/game/rows.js';
import type { General, RuleProblem } from '../engine/compile/general/runtime.js';
import { Fault } from '../engine/compile/general/runtime.js';
import type { Side } from '../engine/endings.js';
import { isSurvived, signOf, TIMEOUT } from '../engine/endings.js';
import { TooWide } from './falls.js';
import { fitted } from './fit.js';
import type { Learning } from './learner.js';
import { Learner } from './learner.js';
import type { Lists, Pick } from './lists.js';
import { pickOf } from './lists.js';
import type { Foe } from './lookahead.js';
import type { Score } from './match.js';
import { match } from './match.js';
import type { Board, Known, Policy } from './policy.js';
import { boardOf, Chooser, isLearned } from './policy.js';
import { policySamplers } from './sampler.js';
import type { Budget, Solution } from './solver.js';
import { solveGame } from './solver.js';
import type { Ban } from './stage.js';
import { allowedIn } from './stage.js';
import type { Survey } from './survey.js';
import { survey } from './survey.js';
import { Random } from './walk.js';

interface OfGame {
  readonly game: Game;
  readonly ban?: Ban;
}

interface OfLearner extends OfGame {
  readonly foe?: Foe;
}

interface Played extends OfGame {
  readonly known: Known;
  readonly seed: number;
  /** In outcomes looked at. */
  readonly work: number;
}

export interface ScoredLists extends Score {
  readonly lists: Lists;
}

function onBoard<Result>({ game, ban }: OfGame, learns: boolean, use: (board: Board) => Result): Result {
  const board = boardOf(game, learns);
  board.stage.allowed.set(allowedIn(game, ban));
  return board.lend(() => use(board));
}

const withChooser = <Result>(job: Played, use: (chooser: Chooser, random: Random) => Result): Result =>
  onBoard(job, isLearned(job.known), (board) => use(new Chooser(board, job.known), new Random(job.seed)));

/** Every way for a side to keep to one pick of each kind, or where those are too many, some of them. */
function fixedLists({ decisions }: Game, side: Side, random: Random): Lists[] {
  const picks = new Map<string, Set<Pick>>();
  for (const asked of decisions.filter((each) => each.side === side && each.options.length > 0))
    picks.set(
      asked.key,
      new Set([...(picks.get(asked.key) ?? []), ...asked.options.map((_, at) => pickOf(asked, at))]),
    );
  let all: Lists[] = [{}];
  for (const [key, own] of picks) {
    all = all.flatMap((lists) =>
      [...own].map((pick) => ({ ...lists, [key]: [{ weights: new Map([[pick, 1]]) }] })),
    );
    while (all.length > MOST_FIXED) all.splice(random.below(all.length), 1);
  }
  return all;
}

const MOST_FIXED = 64;

export const JOBS = {
  survey: (job: OfGame): Survey => onBoard(job, false, ({ stage }) => survey(stage)),

  /** Nothing, for a game that is over the budget. */
  solve: (job: OfGame & { readonly budget: Budget }): Solution | undefined =>
    onBoard(job, false, ({ stage }) => solveGame(stage, job.budget)),

  /** Goes on until `learning` has done `until` of its work. */
  learn(job: OfLearner & { readonly learning: Learning; readonly until: number }): Learning {
    return onBoard(job, true, (board) => new Learner(board, job.learning, job.foe).learn(job.until));
  },

  match: (job: Played): Score => withChooser(job, (chooser, random) => match(chooser, random, job.work)),

  /** The share of ordinary duels, or of days, in which a fight is still going on at the limit of rounds. */
  timeouts(job: Policy & { readonly duels: readonly General[]; readonly seed: number }): number {
    const size = 600;
    const timedOut = new Set<number>();
    let carried = [new Int32Array(size).fill(1)];
    for (const sampler of policySamplers(job, job.duels, job.game.maxRounds, [job.seed, 0])) {
      const batch = sampler.play(1, size, job.duels[0]!.carried ? carried : []);
      const reached = carried[0]!.map((was, row) => Number(was && isSurvived(batch.endings[row]!)));
      for (let row = 0; row < size; row++) if (batch.endings[row] === TIMEOUT) timedOut.add(row);
      carried = [reached, ...batch.carried.slice(1).map((column) => Int32Array.from(column))];
    }
    return timedOut.size / size;
  },

  /** Short lists for a side: from the positions of best play, and then also from those that the lists lead to. */
  sumUp(job: Played & { readonly side: Side; readonly words: readonly number[] }): ScoredLists {
    const { side, words, work } = job;
    return withChooser(job, (chooser, random) => {
      const noted = { examples: [], duels: 0 };
      match(chooser, random, work / 8, { side, noted });
      let best: ScoredLists | undefined;
      for (let tries = 0; tries < 3; tries++) {
        const lists = fitted(noted.examples, words, noted.duels);
        const score = match(chooser, random, work / 8, { side, lists, noted });
        // A later try is less like best play, so it must do clearly better.
        if (!best || signOf(side) * (score.net - best.net) > score.error + 0.005) best = { ...score, lists };
      }
      return { ...match(chooser, random, work / 2, { side, lists: best!.lists }), lists: best!.lists };
    });
  },

  /** The best of the fixed picks, by successive halving, and then measured on fresh duels. */
  bestFixed(job: Played & { readonly side: Side }): Score {
    const { game, side, work } = job;
    return withChooser(job, (chooser, random) => {
      let left = fixedLists(game, side, random);
      while (left.length > 1) {
        const share = work / 4 / left.length;
        const scored = left.map((lists) => ({ lists, ...match(chooser, random, share, { side, lists }) }));
        scored.sort((one, other) => signOf(side) * (other.net - one.net));
        left = scored.slice(0, Math.ceil(scored.length / 4)).map(({ lists }) => lists);
      }
      return match(chooser, random, work / 4, { side, lists: left[0] });
    });
  },
};

export type Jobs = typeof JOBS;
export type Job<Name extends keyof Jobs = keyof Jobs> = {
  readonly name: Name;
  readonly input: Parameters<Jobs[Name]>[0];
};

/** Errors lose their class between threads, so the expected ones come back as data. */
export type Done<Name extends keyof Jobs = keyof Jobs> =
  | { readonly result: ReturnType<Jobs[Name]> }
  | { readonly fault: RuleProblem }
  | { readonly isTooWide: true };

export function doJob({ name, input }: Job): Done {
  try {
    return { result: JOBS[name](input as never) };
  } catch (error) {
    if (error instanceof Fault) return { fault: error.problem };
    if (error instanceof TooWide) return { isTooWide: true };
    throw error;
  }
}
