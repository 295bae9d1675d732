// One cell's game, as jobs for the runner: solved if it is small enough, and otherwise learned.

import type { Game } from '../../engine/compile/game/rows.js';
import { machineFault } from '../../engine/compile/vector/lane-sampler.js';
import { hashOf } from '../../engine/dice/hash.js';
import type { Side } from '../../engine/endings.js';
import { other, SIDES } from '../../engine/endings.js';
import { InputError } from '../../experiment/input/problems.js';
import type { Cell } from '../../experiment/plan/cells.js';
import { openEngines } from '../../experiment/plan/open-choices.js';
import { referTo } from '../../experiment/plan/warnings.js';
import { TooWide } from '../../play/falls.js';
import type { Done, Job, Jobs } from '../../play/jobs.js';
import type { Learning } from '../../play/learner.js';
import type { Foe } from '../../play/lookahead.js';
import type { Weights } from '../../play/net.js';
import { MOST_STEPS, randomWeights } from '../../play/net.js';
import type { Known, Learned } from '../../play/policy.js';
import { bytesOf, isLearned } from '../../play/policy.js';
import type { Solution } from '../../play/solver.js';
import type { Ban } from '../../play/stage.js';
import type { Survey } from '../../play/survey.js';
import { Random } from '../../play/walk.js';
import type { Runner } from '../task.js';
import { remembered } from './remembered.js';

export interface GameOptions {
  readonly runner: Runner;
  readonly signal?: AbortSignal;
  /** Hears of each part of the work as it is done, in units of `WORK`. */
  readonly onWork?: (share: number) => void;
  /** For a candidate of `tune`: one learner, and a small part of the work. */
  readonly isRough?: boolean;
  /** By default, only a game of few rounds has one. */
  readonly needsClock?: boolean;
}

/** They share nothing, so that their differences show the luck of learning. */
const LEARNERS = 3;
/** The unit of work, in outcomes looked at, at a `searchEffort` of 1. It is what one learner does. */
const WORK = 110e6;
const ONE_JOB = 5e6;

/** How much of that work a kind of learning does, and how boldly. */
interface Pace {
  readonly share: number;
  readonly boldness: number;
}

const AFRESH = { share: 1, boldness: 1 };
const FROM_NEIGHBOUR = { share: 0.45, boldness: 0.3 };
const REPLYING = { share: 0.35, boldness: 0.3 };
const BANNED = { share: 0.06, boldness: 0.1 };
/** What a match takes. A small `searchEffort` cuts it less than it cuts learning, or the figures would be noise. */
const MATCH = 3e6;
/** The share of duels that may run into a limit that the game leaves out. */
const TIMEOUTS = { solved: 0.002, learned: 0.05 };
/** A game whose outcomes are more certain than this has few dice. Each learning is then shorter, and a search follows. */
const FEW_DICE = 0.6;
/** How a learning's share of the work is then spent: on duels alone, and with the search. */
const SEARCHES = { plain: { duels: 0.65, search: 0.7 }, training: { duels: 0.2, search: 1.15 } };
/**
 * A search trains the network for a reply, and where stages are so wide that a table covers few lines. Elsewhere, or with
 * less of `WORK`, the network forgets more than it gains.
 */
const TRAINING = { widest: 200, leastShare: 0.3 };
const ROUGH = 0.1;
/** These take under 2 GB, and about half a minute. */
const SOLVING = { positions: 5e6, outcomes: 400e6 };

/** About what learning, replies and so many bans come to. It only paces the progress bar. */
export const usualWork = (bans: number): number =>
  LEARNERS * (AFRESH.share + bans * BANNED.share) + SIDES.length * REPLYING.share;

/** What sets a learning apart from plain self-play. */
interface Handicap {
  readonly foe?: Foe;
  readonly ban?: Ban;
}

const learnedOf = ({ weights, tally }: Learning): Learned => ({ weights, duels: tally!.duels });

type Find = (play: GamePlay) => Promise<readonly Known[]>;

const games = new WeakMap<Cell['compiled'], Map<boolean | undefined, Game>>();

export class GamePlay {
  readonly game: Game;
  /** The same for two only if they would learn the same. */
  readonly key: string;
  readonly effort: number;
  private readonly seed: string;

  /** `cell` has open choices, one against one. */
  constructor(
    readonly cell: Cell,
    private readonly options: GameOptions,
  ) {
    const { seed, maxRounds, searchEffort = 1 } = cell.settings;
    const { needsClock } = options;
    const byClock = games.get(cell.compiled) ?? new Map<boolean | undefined, Game>();
    this.game = byClock.get(needsClock) ?? openEngines(cell).game(maxRounds, needsClock);
    games.set(cell.compiled, byClock.set(needsClock, this.game));
    this.effort = searchEffort * (options.isRough ? ROUGH : 1);
    this.seed = String(seed);
    this.key = JSON.stringify([this.game.key, seed, this.effort, options.isRough]);
  }

  /** Throws a `TooWide` if one stage can go too many ways. */
  async run<Name extends keyof Jobs>(
    name: Name,
    input: Omit<Job<Name>['input'], 'game'>,
  ): Promise<ReturnType<Jobs[Name]>> {
    const { runner, signal } = this.options;
    signal?.throwIfAborted();
    const done = (await runner.work(
      { name, input: { ...input, game: this.game } } as Job,
      signal,
    )) as Done<Name>;
    signal?.throwIfAborted();
    if ('isTooWide' in done) throw new TooWide();
    if ('result' in done) return done.result;
    const { place, message } = done.fault;
    throw new InputError([
      { place, message: `${message}, after some choices that are open in ${referTo(this.cell.axes)}` },
    ]);
  }

  seedFor(...purpose: unknown[]): number {
    return hashOf(JSON.stringify([this.seed, purpose]));
  }

  survey(): Promise<Survey> {
    return remembered(this.options, ['survey', this.game.key], () => this.run('survey', {}));
  }

  private async hasFewDice(): Promise<boolean> {
    return (await this.survey()).certainty > FEW_DICE;
  }

  /** The game to try first. A clock would multiply the lines that a search must cover, so that does without one. */
  async simplest(): Promise<GamePlay> {
    const isSearched = this.game.hasClock && (await this.hasFewDice()) && !(await this.solution());
    return isSearched ? new GamePlay(this.cell, { ...this.options, needsClock: false }) : this;
  }

  /** Plays the simplest game by `find`. If that play runs into the round limit too often, plays the game with a clock by `findAgain`. */
  async withClockIfNeeded(
    find: Find,
    findAgain = find,
  ): Promise<{ play: GamePlay; found: readonly Known[] }> {
    const play = await this.simplest();
    const found = await find(play);
    if (!(await play.outlasts(found))) return { play, found };
    const clocked = new GamePlay(this.cell, { ...this.options, needsClock: true });
    return { play: clocked, found: await findAgain(clocked) };
  }

  /** Nothing, if the game is too large. A small effort gives up sooner. */
  solution(ban?: Ban): Promise<Solution | undefined> {
    const part = Math.min(1, this.effort);
    const solve = async (): Promise<Solution | undefined> => {
      const { met, sample } = await this.survey();
      const budget = {
        positions: part * SOLVING.positions,
        outcomes: this.effort * SOLVING.outcomes,
        sample,
      };
      return met > budget.positions ? undefined : this.run('solve', { ban, budget });
    };
    return ban
      ? solve()
      : remembered(this.options, ['solution', this.game.key, this.effort], solve, (solution) =>
          bytesOf(solution ? [{ solution }] : []),
        );
  }

  /** `neighbour` gives what a like game has learned, if any has. */
  async known(neighbour?: () => Promise<readonly Known[] | undefined>): Promise<readonly Known[]> {
    const solution = await this.solution();
    return solution ? [{ solution }] : this.learned(neighbour);
  }

  learned(neighbour?: () => Promise<readonly Known[] | undefined>): Promise<readonly Learned[]> {
    if (machineFault() || this.game.cuts > MOST_STEPS) throw new TooWide();
    const learn = async (): Promise<Learned[]> => {
      const near = (await neighbour?.())?.filter(isLearned);
      return Promise.all(
        Array.from({ length: this.options.isRough ? 1 : LEARNERS }, (_, at) => this.learner(at, near?.[at])),
      );
    };
    return remembered(this.options, ['learned', this.key], learn, bytesOf);
  }

  /** What one learner comes to, afresh or from what its like has learned in a neighbouring game. */
  async learner(at: number, near?: Learned): Promise<Learned> {
    const seed = this.seedFor('learner', at);
    if (near) return this.learn({ ...near.weights, table: undefined }, seed, FROM_NEIGHBOUR);
    return this.learn(randomWeights((await this.survey()).spans, new Random(~seed).next), seed, AFRESH);
  }

  /** Whether play that knows of no limit to the rounds runs into it so often that it had better know. */
  private async outlasts(known: readonly Known[]): Promise<boolean> {
    if (this.game.hasClock) return false;
    const { settings } = this.cell;
    const duels = openEngines(this.cell).fights.map(({ sampled }) => sampled);
    const share = await remembered(this.options, ['timeouts', this.key, settings.maxRounds], () =>
      this.run('timeouts', { key: this.key, known, duels, seed: this.seedFor('timeouts') }),
    );
    return share > TIMEOUTS[isLearned(known[0]!) ? 'learned' : 'solved'];
  }

  get matchWork(): number {
    return MATCH * Math.min(4, Math.sqrt(this.effort));
  }

  /** A's net wins. A figure for the reader is worth a longer match. */
  async netOf(
    known: Known,
    at: number,
    { ban, isReported }: { ban?: Ban; isReported?: boolean } = {},
  ): Promise<number> {
    if (!isLearned(known)) return known.solution.value;
    return (
      await this.run('match', {
        known,
        ban,
        seed: this.seedFor('match', at),
        work: (isReported ? 4 : 1) * this.matchWork,
      })
    ).net;
  }

  /** One learner's play, with `side` making the reply that it has learned to the other. */
  withReply(known: Learned, at: number, side: Side): Promise<Learned> {
    return remembered(this.options, ['reply', this.key, at, side], async () => {
      const foe = { side: other(side), weights: known.weights };
      const { weights } = await this.learn(known.weights, this.seedFor('reply', at, side), REPLYING, { foe });
      return { ...known, reply: { side, weights } };
    });
  }

  /** One learner's play, once it has got used to a ban. */
  withBan(known: Learned, at: number, ban?: Ban): Promise<Learned> {
    return this.learn(known.weights, this.seedFor('ban', at), BANNED, { ban });
  }

  private async learn(
    weights: Weights,
    seed: number,
    { share, boldness }: Pace,
    more: Handicap = {},
  ): Promise<Learned> {
    const style = (await this.hasFewDice()) ? 'fewDice' : 'manyDice';
    const alike = { seed, style, boldness } as const;
    if (style === 'manyDice') return learnedOf(await this.inJobs({ ...alike, weights }, share, more));
    const suitsTraining = more.foe || (await this.survey()).widest > TRAINING.widest;
    const search = suitsTraining && share * this.effort >= TRAINING.leastShare ? 'training' : 'plain';
    const first = await this.inJobs({ ...alike, weights }, share * SEARCHES[search].duels, more);
    const withSearch = {
      ...first,
      weights: { ...first.weights, table: weights.table },
      tally: { ...first.tally!, work: 0 },
      search,
    } as const;
    return learnedOf(await this.inJobs(withSearch, share * SEARCHES[search].search, more));
  }

  /** Short jobs keep the threads evenly busy, and let a run be stopped. */
  private async inJobs(start: Omit<Learning, 'work'>, share: number, more: Handicap): Promise<Learning> {
    let learning: Learning = { ...start, work: share * this.effort * WORK };
    const jobs = Math.ceil(learning.work / ONE_JOB);
    for (let job = 1; job <= jobs; job++) {
      learning = await this.run('learn', { ...more, learning, until: (job / jobs) * learning.work });
      this.options.onWork?.(share / jobs);
    }
    return learning;
  }
}
