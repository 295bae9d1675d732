// Best play as plain data, and the chances that it gives to the choices of any position.
import type { Game } from '../engine/compile/game/rows.js';
import type { Side } from '../engine/endings.js';
import { other } from '../engine/endings.js';
import type { Weights } from './net.js';
import { Net } from './net.js';
import type { Mix, Payoffs, Worths } from './payoffs.js';
import type { Solution } from './solver.js';
import { SolvedWorths } from './solver.js';
import { Stage } from './stage.js';
import { Workspace } from './workspace.js';

/** One side leaves the equilibrium, for the reply that it has learned to it. */
export interface Reply {
  readonly side: Side;
  readonly weights: Weights;
}

export interface Learned {
  readonly weights: Weights;
  /** Those that it was learned from. */
  readonly duels: number;
  readonly reply?: Reply;
}

/** What positions are worth. */
export type Known = { readonly solution: Solution } | Learned;

export interface Policy {
  /** The same for two policies only if they play alike. */
  readonly key: string;
  readonly game: Game;
  /** One solution, or what each learner came to. Duels take them in turn. */
  readonly known: readonly Known[];
}

/** A game's code, loaded on this thread. Only learning needs the WebAssembly memory. */
export class Board {
  readonly stage: Stage;
  readonly workspace?: Workspace;
  /** What has taken room here for good. */
  readonly kept = new Map<string, unknown>();

  constructor(game: Game, isLearned: boolean) {
    this.workspace = isLearned ? new Workspace(game) : undefined;
    this.stage = new Stage(game, this.workspace?.words);
  }

  netOf(weights: Weights): Net {
    return new Net(this.workspace!, weights);
  }

  keep<Made>(key: string, make: () => Made): Made {
    if (!this.kept.has(key)) this.kept.set(key, make());
    return this.kept.get(key) as Made;
  }

  /** The room that `use` takes is given back afterward. */
  lend<Result>(use: () => Result): Result {
    return this.workspace ? this.workspace.lend(use) : use();
  }
}

/** A game's code takes a while to reach full speed, so the last few are kept. */
const BOARDS_KEPT = 4;
const MOST_KEPT_ON_ONE = 6;
const boards = new Map<string, Board>();

export function boardOf(game: Game, isLearned: boolean): Board {
  const key = `${game.key} ${game.maxRounds} ${isLearned}`;
  const known = boards.get(key);
  const board = known && known.kept.size < MOST_KEPT_ON_ONE ? known : new Board(game, isLearned);
  boards.delete(key);
  boards.set(key, board);
  if (boards.size > BOARDS_KEPT) boards.delete(boards.keys().next().value!);
  return board;
}

export const isLearned = (known: Known): known is Learned => 'weights' in known;

export const bytesOf = (all: readonly Known[]): number =>
  all.reduce(
    (sum, known) =>
      sum +
      (isLearned(known)
        ? (known.reply ? 2 : 1) *
          (known.weights.numbers.byteLength + (known.weights.table?.positions.slots.byteLength ?? 0))
        : known.solution.positions.slots.byteLength + 1.5 * known.solution.worths.byteLength),
    0,
  );

/** Works out both sides' play in the stage that a board has expanded. */
export class Chooser {
  private readonly worths: Worths;
  private readonly reply?: { readonly side: Side; readonly worths: Worths };

  constructor(
    readonly board: Board,
    known: Known,
  ) {
    this.worths = isLearned(known)
      ? board.netOf(known.weights)
      : new SolvedWorths(board.stage, known.solution);
    if (isLearned(known) && known.reply)
      this.reply = { side: known.reply.side, worths: board.netOf(known.reply.weights) };
  }

  /** Fills in the payoffs and the mixes, and gives what each outcome is worth to A. */
  choose(payoffs: Payoffs, mixes: readonly [Mix, Mix]): Float64Array {
    const { reply, board } = this;
    const worths = this.worths.weigh(board.stage, payoffs);
    payoffs.solve(mixes[0], mixes[1]);
    if (reply === undefined) return worths;
    const ofReply = reply.worths.weigh(board.stage, payoffs);
    payoffs.reply(reply.side, mixes[other(reply.side)], mixes[reply.side]);
    return ofReply;
  }
}
