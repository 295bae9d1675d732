// One cell's game, as jobs for the runner: solved if it is small enough, and otherwise learned.

import type { Game } from '../../engine/compile/game/rows.js';
import { machineFault } from '../../engine/compile/vector/lane-sampler.js';
import { hashOf } from '../../engine/dice/hash.js';
import type { Side } from '../../engine/endings.js';
import { other, SIDES, signOf } from '../../engine/endings.js';
import { InputError } from '../../experiment/input/problems.js';
import type { Cell } from '../../experiment/plan/cells.js';
import { openEngines } from '../../experiment/plan/open-choices.js';
import { referTo } from '../../experiment/plan/warnings.js';
import { TooWide } from '../../play/falls.js';
import type { Done, Job, Jobs } from '../../play/jobs.js';
import type { Learning, Rivals } from '../../play/learner.js';
import type { Weights } from '../../play/net.js';
import { joined, LEARNERS, MOST_STEPS, randomWeights } from '../../play/net.js';
import type { Known, Learned, Reply } from '../../play/policy.js';
import { bytesOf, isLearned, learnersOf } from '../../play/policy.js';
import type { Solution } from '../../play/solver.js';
import type { Ban } from '../../play/stage.js';
import type { Survey } from '../../play/survey.js';
import { emptyTable } from '../../play/table.js';
import { Random } from '../../play/walk.js';
import type { Runner } from '../task.js';
import { remembered } from './remembered.js';

export interface GameOptions {
  readonly runner: Runner;
  readonly signal?: AbortSignal;
  /** Hears of each part of the work as it is done, in units of `WORK`. */
  readonly onWork?: (share: number) => void;
  /** For a candidate of `tune`: no learners apart, and a small part of the work. */
  readonly isRough?: boolean;
  readonly needsClock?: boolean;
}

/** The unit of work, in outcomes looked at, at a `searchEffort` of 1. It takes about ten seconds. */
const WORK = 100e6;
const ONE_JOB = 5e6;

/** How much of that work a kind of learning does, and how boldly. */
interface Pace {
  readonly share: number;
  readonly boldness: number;
}

/** Of each learner, and of the network that joins them. */
const AFRESH = { apart: { share: 0.3, boldness: 1 }, together: { share: 0.5, boldness: 0.7 } };
const FROM_NEIGHBOUR = { apart: { share: 0.2, boldness: 0.5 }, together: { share: 0.4, boldness: 0.5 } };
const HASTY = { share: 1, boldness: 1 };
const PROBING = { share: 0.15, boldness: 0.5 };
const SPARRING = { share: 0.5, boldness: 0.4 };
const REPLYING = { share: 0.3, boldness: 0.5 };
const BANNED = { share: 0.1, boldness: 0.3 };
/** While a reply gains more than this, they spar again, up to so many times. */
const BEATEN = 0.04;
const MOST_BOUTS = 3;
/** What a match takes. A small `searchEffort` cuts it less than it cuts learning, or the figures would be noise. */
const MATCH = 3e6;
/** The share of duels that may run into a limit that the game leaves out. */
const TIMEOUTS = { solved: 0.002, learned: 0.05 };
/** A game whose outcomes are more certain than this is given a table. */
const FEW_DICE = 0.6;
const ROUGH = 0.1;
/** These take under 2 GB, and about half a minute. */
const SOLVING = { positions: 5e6, outcomes: 400e6 };

const games = new WeakMap<Cell['compiled'], Game>();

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
    const compile = (): Game => openEngines(cell).game(maxRounds, options.needsClock);
    this.game = options.needsClock ? compile() : (games.get(cell.compiled) ?? compile());
    if (!options.needsClock) games.set(cell.compiled, this.game);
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
          solution ? bytesOf({ solution }) : 0,
        );
  }

  /** `neighbour` gives what a like game has learned, if any has. */
  async known(neighbour?: () => Promise<Known | undefined>): Promise<Known> {
    const solution = await this.solution();
    return solution ? { solution } : this.learned(neighbour);
  }

  learned(neighbour?: () => Promise<Known | undefined>): Promise<Learned> {
    if (machineFault() || this.game.cuts > MOST_STEPS) throw new TooWide();
    const learn = async (): Promise<Learned> => {
      const start = await neighbour?.();
      const near = start && isLearned(start) ? start : undefined;
      const { apart, together } = near ? FROM_NEIGHBOUR : AFRESH;
      if (this.options.isRough) return this.learnFrom(near, 'together', near ? together : HASTY);
      // With a table it probes its own play as it learns.
      const spars = this.cell.open!.every(Boolean) && (await this.survey()).certainty <= FEW_DICE;
      const pace = spars ? together : { ...together, share: together.share + SPARRING.share };
      const learning = Promise.all(
        Array.from({ length: LEARNERS }, (_, at) => this.learnFrom(learnersOf(near)[at], at, apart)),
      );
      const join = (all: readonly Learned[]): Promise<Learned> =>
        this.learn(joined(all.map(({ weights }) => weights)), this.seedFor('learner', 'together'), pace);
      const joining = near ? this.learnFrom(near, 'together', pace) : learning.then(join);
      const [learners, { weights, duels }] = await Promise.all([
        learning,
        joining.then((known) => (spars ? this.sparred(known, near !== undefined) : known)),
      ]);
      return { weights, learners, duels: learners.reduce((sum, each) => sum + each.duels, duels) };
    };
    return remembered(this.options, ['learned', this.key], learn, bytesOf);
  }

  /** Starts from what another game has learned, or else from nothing. */
  private async learnFrom(near: Learned | undefined, name: number | string, pace: Pace): Promise<Learned> {
    const seed = this.seedFor('learner', name);
    const { spans, certainty } = await this.survey();
    const weights = near?.weights ?? randomWeights(spans, new Random(~seed).next);
    const table = certainty > FEW_DICE ? emptyTable() : undefined;
    return this.learn({ ...weights, stages: 0, table }, seed, pace);
  }

  /** Learns on, with replies to its own play as foes in some of the duels. Play that `hasSparred` may need no more. */
  private async sparred(given: Learned, hasSparred: boolean): Promise<Learned> {
    let known = given;
    for (let bout = 0, isBeaten = true; isBeaten && bout < MOST_BOUTS; bout++) {
      const sparring = await Promise.all(
        SIDES.map((side) => this.replyTo(known, side, this.seedFor('probe', bout, side), PROBING)),
      );
      const [even, ...nets] = await Promise.all(
        [undefined, ...sparring].map((reply) => this.netOf({ ...known, reply })),
      );
      isBeaten = SIDES.some((side) => signOf(side) * (nets[side]! - even!) > BEATEN);
      if (!isBeaten && (hasSparred || bout > 0)) break;
      const { weights, duels } = await this.learn(known.weights, this.seedFor('bout', bout), SPARRING, {
        sparring,
      });
      known = { weights, duels: known.duels + duels };
    }
    return known;
  }

  /** Whether play that knows of no limit to the rounds runs into it so often that it had better know. */
  async outlasts(known: Known): Promise<boolean> {
    if (this.game.hasClock) return false;
    const { settings } = this.cell;
    const duels = openEngines(this.cell).fights.map(({ sampled }) => sampled);
    const share = await remembered(this.options, ['timeouts', this.key, settings.maxRounds], () =>
      this.run('timeouts', { key: this.key, known, duels, seed: this.seedFor('timeouts') }),
    );
    return share > TIMEOUTS[isLearned(known) ? 'learned' : 'solved'];
  }

  get matchWork(): number {
    return MATCH * Math.min(4, Math.sqrt(this.effort));
  }

  /** A's net wins. A figure for the reader is worth a longer match. */
  async netOf(known: Known, { ban, isReported }: { ban?: Ban; isReported?: boolean } = {}): Promise<number> {
    if (!isLearned(known)) return known.solution.value;
    const work = (isReported ? 4 : 1) * this.matchWork;
    return (await this.run('match', { known, ban, seed: this.seedFor('match'), work })).net;
  }

  /** The same play, with `side` making the reply that it has learned to the other. `learner` is the number of one. */
  withReply(known: Learned, side: Side, learner?: number): Promise<Learned> {
    const learn = async (): Promise<Learned> => ({
      ...known,
      reply: await this.replyTo(known, side, this.seedFor('reply', learner, side), REPLYING),
    });
    return remembered(this.options, ['reply', this.key, learner, side], learn, bytesOf);
  }

  /** One learner's play, once it has got used to a ban. */
  withBan(known: Learned, learner: number, ban?: Ban): Promise<Learned> {
    return this.learn(known.weights, this.seedFor('ban', learner), BANNED, { ban });
  }

  private async replyTo({ weights }: Learned, side: Side, seed: number, pace: Pace): Promise<Reply> {
    const foe = { side: other(side), weights };
    return { side, weights: (await this.learn({ ...weights, stages: 0 }, seed, pace, { foe })).weights };
  }

  private async learn(
    weights: Weights,
    seed: number,
    { share, boldness }: Pace,
    more: Rivals & { readonly ban?: Ban } = {},
  ): Promise<Learned> {
    const work = share * this.effort * WORK;
    const jobs = Math.ceil(work / ONE_JOB);
    let learning: Learning = { weights, seed, work, boldness };
    for (let job = 1; job <= jobs; job++) {
      learning = await this.run('learn', {
        ...more,
        learning,
        until: job === jobs ? work : (work * job) / jobs,
      });
      this.options.onWork?.(share / jobs);
    }
    return { weights: learning.weights, duels: learning.done!.duels };
  }
}
