// The scalar engine, with best play answering the open decisions.

import type { Batch, Sampler } from '../engine/batch.js';
import { BATCH_SIZE, carryInto } from '../engine/batch.js';
import { batchOf, columnsFor, endings, rounds } from '../engine/compile/general/columns.js';
import type { General } from '../engine/compile/general/runtime.js';
import { Fault, loaded } from '../engine/compile/general/runtime.js';
import type { SeedWords } from '../engine/dice/hash.js';
import { duelKey } from '../engine/dice/hash.js';
import { STALEMATE, TIMEOUT, winner } from '../engine/endings.js';
import type { Listener } from './player.js';
import { Player, Remembering } from './player.js';
import type { Policy } from './policy.js';
import { boardOf, Chooser, isLearned } from './policy.js';
import { allowedIn } from './stage.js';

type Duel = (key0: number, key1: number, row: number, maxRounds: number) => void;

/** One for a duel, or for each fight of a day. Those are played in their order, on the same rows. */
export function policySamplers(
  policy: Policy,
  generals: readonly General[],
  maxRounds: number,
  [one, other]: SeedWords,
  listener?: Listener,
): Sampler[] {
  const { game, known } = policy;
  const board = boardOf(game, isLearned(known[0]!));
  const { width } = board.stage;
  const choosers = board.keep(policy.key, () =>
    known.map((each) => new Remembering(new Chooser(board, each))),
  );
  const fights = board.keep(generals.map(({ code, numbers }) => `${code.key} ${numbers}`).join(), () =>
    generals.map((general, at) => {
      const columns = columnsFor(general.columns + (general.carried ?? 0));
      const player = new Player(game, general.decisions!, game.firstCuts[at + 1]);
      const counts = new Float64Array(general.columns);
      return {
        general,
        columns,
        player,
        duel: loaded<Duel>(general, { players: player, endings, rounds, columns, counts }),
      };
    }),
  );
  const start = new Int32Array(width);
  /** By row, where the last fight left the game. */
  const positions = new Int32Array(fights.length > 1 ? BATCH_SIZE * width : 0);

  return fights.map(({ general, columns, player, duel }, fight) => ({
    play: (first, size, carried = []): Batch => {
      board.stage.allowed.set(allowedIn(game));
      player.listener = listener;
      carryInto(columns, general.columns, carried);
      let row = 0;
      try {
        for (; row < size; row++) {
          const [key0, key1] = [duelKey(first + row, one, other), duelKey(first + row, other, ~one)];
          const position = fight === 0 ? start : positions.subarray(row * width, (row + 1) * width);
          player.begin(choosers[(first + row) % choosers.length]!, key0, key1, position);
          duel(key0, key1, row, maxRounds);
          if (carried[0]?.[row] === 0) continue;
          const [ending, played] = [endings[row]!, rounds[row]!];
          const last = ending === TIMEOUT ? player.stalledAfter(maxRounds) : undefined;
          if (general.carried) player.endFight(ending, played);
          else if (winner(ending) !== undefined) player.confirm(ending);
          if (fight < fights.length - 1) positions.set(player.position, row * width);
          if (last !== undefined) [endings[row], rounds[row]] = [STALEMATE, last];
        }
      } catch (error) {
        if (error instanceof Fault) error.duel = first + row;
        throw error;
      }
      return batchOf(columns, size, general.columns);
    },
  }));
}
