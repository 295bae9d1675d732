// What a worker thread does. This and what it imports stay free of the parsers, so that a worker starts fast.

import type { Block, Sampler } from '../engine/block.js';
import { BLOCK_SIZE } from '../engine/block.js';
import type { General } from '../engine/compile/general/runtime.js';
import { duelOf, Fault, GeneralSampler } from '../engine/compile/general/runtime.js';
import type { Vector } from '../engine/compile/vector/sampler.js';
import { vectorSampler } from '../engine/compile/vector/sampler.js';
import type { Count } from '../engine/counts.js';
import type { SeedWords } from '../engine/dice/hash.js';
import type { Distribution, Refusal } from './exact/enumerate.js';
import { enumerate } from './exact/enumerate.js';
import { crossesOf, JointTallier } from './pair-tally.js';
import { nextTurn } from './pause.js';
import type { Tally } from './tally.js';
import { productsOf, Tallier } from './tally.js';

export type CellEngine = 'vector' | 'scalar' | 'exact';

/** For the vector engine, `general` plays what the lanes cannot. */
export interface Compiled {
  readonly general: General;
  readonly vector?: Vector;
}

/** A cell as a worker needs it. */
export interface Game {
  readonly rules: Compiled;
  readonly counts: readonly Count[];
  /** How many there are. */
  readonly endings: number;
  readonly maxRounds: number;
  readonly seed: SeedWords;
  readonly engine: CellEngine;
  /** A game to play beside it on the same dice, and the rounds that wins are compared by, in rising order. */
  readonly against?: { readonly game: Game; readonly deadlines: readonly number[] };
}

/** `size` duels of a game, from the one numbered `first`. */
export interface Job {
  readonly game: Game;
  readonly first: number;
  readonly size: number;
}

export interface Task {
  readonly jobs: readonly Job[];
  /** It stops after about this long and hands the rest back, so no one has to guess what a duel costs. */
  readonly milliseconds: number;
}

/** Plays tasks, on other threads or on this one. */
export interface Runner {
  readonly threads: number;
  sample(task: Task): Promise<Tally[]>;
  enumerate(games: readonly Game[]): Promise<(Distribution | Refusal)[]>;
}

export function samplerFor({ rules, maxRounds, seed, engine }: Game): Sampler {
  const general = (): Sampler => new GeneralSampler(rules.general, maxRounds, seed);
  return rules.vector && engine === 'vector'
    ? vectorSampler(rules.vector, maxRounds, seed, general)
    : general();
}

interface Player {
  play(first: number, size: number): Block;
  finish(): Tally;
}

function playerOf(game: Game): Player {
  const sampler = samplerFor(game);
  const tallier = new Tallier(productsOf(game.counts), game.endings, game.maxRounds);
  return {
    play: (first, size) => {
      const block = sampler.play(first, size);
      tallier.add(block);
      return block;
    },
    finish: () => tallier.finish(),
  };
}

function pairPlayer(game: Game, { game: other, deadlines }: NonNullable<Game['against']>): Player {
  const [ours, theirs] = [playerOf(game), playerOf(other)];
  const crosses = crossesOf(game.counts, other.counts);
  const joint = new JointTallier(crosses, deadlines, Math.max(game.maxRounds, other.maxRounds));
  return {
    play: (first, size) => {
      joint.keep(ours.play(first, size));
      const block = theirs.play(first, size);
      joint.add(block);
      return block;
    },
    finish: () => ({ ...ours.finish(), paired: { second: theirs.finish(), joint: joint.finish() } }),
  };
}

/** Bounds the time between two looks at the clock when duels are very long. */
const ROUNDS_PER_BLOCK = 250_000;

/** A tally for each job that it began. The last may hold fewer duels than its job asked for, but none only with a fault. */
export function sample({ jobs, milliseconds }: Task): Tally[] {
  const deadline = performance.now() + milliseconds;
  const tallies: Tally[] = [];
  for (const { game, first, size } of jobs) {
    const player = game.against ? pairPlayer(game, game.against) : playerOf(game);
    const block = Math.min(BLOCK_SIZE, 64 * Math.ceil(ROUNDS_PER_BLOCK / 64 / game.maxRounds));
    let late = false;
    try {
      for (let done = 0; done < size && !late; done += block) {
        player.play(first + done, Math.min(block, size - done));
        late = performance.now() > deadline;
      }
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      return [...tallies, { ...player.finish(), fault: { ...error.problem, duel: error.duel } }];
    }
    tallies.push(player.finish());
    if (late) break;
  }
  return tallies;
}

export function enumerateAll(games: readonly Game[]): (Distribution | Refusal)[] {
  const found: (Distribution | Refusal)[] = [];
  for (const { rules, maxRounds, endings } of games) {
    const result = enumerate(duelOf(rules.general), maxRounds, endings);
    found.push(result);
    if (!('outcomes' in result)) break;
  }
  return found;
}

/** For runs too small to repay starting a thread. Each task waits its turn in the event loop. */
export const THIS_THREAD: Runner = {
  threads: 1,
  sample: (task) => nextTurn().then(() => sample(task)),
  enumerate: (games) => nextTurn().then(() => enumerateAll(games)),
};
