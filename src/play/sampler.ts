// The scalar engine, with best play answering the open decisions.
import type { Batch, Sampler } from '../engine/batch.js';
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

export function policySampler(
  policy: Policy,
  general: General,
  maxRounds: number,
  [one, other]: SeedWords,
  listener?: Listener,
): Sampler {
  const { game, known } = policy;
  const board = boardOf(game, isLearned(known[0]!));
  const choosers = board.keep(policy.key, () =>
    known.map((each) => new Remembering(new Chooser(board, each))),
  );
  const columns = columnsFor(general.columns);
  const { player, duel } = board.keep(`${general.code.key} ${general.numbers}`, () => {
    const players = new Player(game, general.decisions!);
    const counts = new Float64Array(general.columns);
    return { player: players, duel: loaded<Duel>(general, { players, endings, rounds, columns, counts }) };
  });
  return {
    play: (first, size): Batch => {
      board.stage.allowed.set(allowedIn(game));
      player.listener = listener;
      let row = 0;
      try {
        for (; row < size; row++) {
          const [key0, key1] = [duelKey(first + row, one, other), duelKey(first + row, other, ~one)];
          player.begin(choosers[(first + row) % choosers.length]!, key0, key1);
          duel(key0, key1, row, maxRounds);
          if (winner(endings[row]!) !== undefined) player.confirm(endings[row]!);
          const last = endings[row] === TIMEOUT ? player.stalledAfter(maxRounds) : undefined;
          if (last !== undefined) [endings[row], rounds[row]] = [STALEMATE, last];
        }
      } catch (error) {
        if (error instanceof Fault) error.duel = first + row;
        throw error;
      }
      return batchOf(columns, size);
    },
  };
}
