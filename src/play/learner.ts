// Trains a network on what positions are worth: first from duels against itself, and where dice seldom decide, then
// from a search too.
import type { Foe } from './lookahead.js';
import { Lookahead } from './lookahead.js';
import { Memory } from './memory.js';
import type { Weights } from './net.js';
import type { Board } from './policy.js';
import type { Searched, SearchKind } from './search.js';
import { Search } from './search.js';
import type { Tally } from './self-play.js';
import { SelfPlay, STYLES } from './self-play.js';
import { copyOf } from './table.js';
import { Random } from './walk.js';

/** It falls as learning goes on, and with the number of positions met. */
const RATE = 0.01;
const SLOWING = 20_000;
/** It first rises over this part of the work, or the few duels in memory would undo what the weights knew. */
const WARMING_UP = 0.08;
const LEAST_MEMORY = 500;
/** How many positions it learns from for each new one, and for each unit of work, since a wide stage is dear to repeat. */
const REPEATS = { perStage: 4, perWork: 0.02 };

/** A search that trains the network does so after each of its parts. The rate falls to 0, so that the final play is what gets searched. */
const FROM_SEARCH = { parts: 25, rate: 0.005, repeatsPerWork: 0.06 };
/** Duels keep this share of each part. Without them the network forgets the lines that seem too poor to search. */
const BETWEEN_PARTS = { share: 0.3, boldness: 0.3 };

/** A learner between two jobs, as plain data. */
export interface Learning {
  readonly weights: Weights;
  readonly memory?: Int32Array;
  readonly seed: number;
  readonly style: keyof typeof STYLES;
  /** The work that it is to do in all. */
  readonly work: number;
  /** From 0 to 1: how fast it learns and how much it explores at first. Less keeps more of what the weights know. */
  readonly boldness: number;
  /** A search adds to the table of the weights, which is otherwise dropped. */
  readonly search?: SearchKind;
  /** So far. */
  readonly tally?: Tally;
  readonly drawn?: number;
  readonly searched?: Searched;
}

export class Learner {
  private readonly lookahead: Lookahead;
  private readonly random: Random;
  private readonly memory: Memory;
  private readonly selfPlay: SelfPlay;

  constructor(
    board: Board,
    private readonly learning: Learning,
    foe?: Foe,
  ) {
    const { weights, memory, seed, style, search, tally, drawn } = learning;
    const table = search ? copyOf(weights.table) : undefined;
    this.lookahead = new Lookahead(board, { ...weights, table }, foe);
    this.random = new Random(seed, drawn);
    this.memory = new Memory(board, this.lookahead.net, this.random, memory);
    this.selfPlay = new SelfPlay(board, this.lookahead, this.memory, this.random, STYLES[style], tally);
  }

  /** Goes on until it has done so much of its work. */
  learn(until: number): Learning {
    const { search: kind, searched, work } = this.learning;
    if (!kind) return this.fromDuels(until);
    const { tally } = this.selfPlay;
    const search = new Search(this.lookahead, kind, this.memory, searched);
    if (kind === 'training') this.fromSearch(search, until);
    else search.goOn(until - tally.work);
    tally.work = until;
    return { ...this.saved(until < work), searched: search.searched };
  }

  private fromDuels(until: number): Learning {
    const { learning, selfPlay } = this;
    const { tally } = selfPlay;
    const held = (): number => LEAST_MEMORY + Math.floor(STYLES[learning.style].memory * tally.stages);
    while (tally.work < until) {
      const { work, stages } = tally;
      const part = work / learning.work;
      const left = learning.boldness * (1 - part);
      selfPlay.duel(left);
      this.memory.train(
        REPEATS.perStage * (tally.stages - stages) + REPEATS.perWork * (tally.work - work),
        (Math.min(1, part / WARMING_UP) * RATE * (left + 0.01)) / Math.sqrt(1 + stages / SLOWING),
        held(),
      );
    }
    return this.saved(tally.work < learning.work, held());
  }

  private fromSearch(search: Search, until: number): void {
    const { learning, selfPlay } = this;
    const { tally } = selfPlay;
    const { parts, rate, repeatsPerWork } = FROM_SEARCH;
    while (tally.work < until) {
      const end = Math.min(until, tally.work + learning.work / parts);
      const work = end - tally.work;
      const searched = (1 - BETWEEN_PARTS.share) * work;
      search.goOn(searched);
      if (search.isComplete || end === learning.work) return;
      for (tally.work += searched; tally.work < end; ) selfPlay.duel(BETWEEN_PARTS.boldness);
      this.memory.train(repeatsPerWork * work, rate * (1 - end / learning.work));
      tally.work = end;
    }
  }

  private saved(goesOn: boolean, held?: number): Learning {
    return {
      ...this.learning,
      weights: this.lookahead.net.weights(goesOn),
      memory: goesOn ? this.memory.latest(held) : undefined,
      tally: this.selfPlay.tally,
      drawn: this.random.drawn,
    };
  }
}
