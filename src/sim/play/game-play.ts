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
import { BLOCKS, joined, MOST_STEPS, randomWeights } from '../../play/net.js';
import type { Known, Learned, Reply } from '../../play/policy.js';
import { bytesOf, isLearned } from '../../play/policy.js';
import type { Solution } from '../../play/solver.js';
import type { Ban } from '../../play/stage.js';
import type { Survey } from '../../play/survey.js';
import type { Tabled } from '../../play/table.js';
import { emptyTable } from '../../play/table.js';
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
  readonly needsClock?: boolean;
}

/** They end their learning apart, so that their differences show the luck of learning. */
const LEARNERS = 3;
/** The unit of work, in outcomes looked at, at a `searchEffort` of 1. It takes about twenty seconds. */
const WORK = 100e6;
const ONE_JOB = 5e6;

/** How much of that work a kind of learning does, and how boldly. */
interface Pace {
  readonly share: number;
  readonly boldness: number;
}

const SMALL = { share: 0.3, boldness: 1 };
const JOINED = { share: 0.5, boldness: 0.7 };
const PROBING = { share: 0.15, boldness: 0.5 };
const SPARRING = { share: 0.4, boldness: 0.45 };
const APART = { share: 0.45, boldness: 0.45 };
const REPLYING = { share: 0.3, boldness: 0.5 };
const BANNED = { share: 0.06, boldness: 0.3 };
/** While a reply gains more than this, play spars with it and is tried again, up to so many times. */
const BEATEN = 0.05;
const MOST_BOUTS = 2;
/** What a match takes. A small `searchEffort` cuts it less than it cuts learning, or the figures would be noise. */
const MATCH = 3e6;
/** The share of duels that may run into a limit that the game leaves out. */
const TIMEOUTS = { solved: 0.002, learned: 0.05 };
/** A game whose outcomes are more certain than this is given a table. */
const FEW_DICE = 0.6;
const ROUGH = 0.1;
/** These take under 2 GB, and about half a minute. */
const SOLVING = { positions: 5e6, outcomes: 400e6 };

/** About what learning, replies and so many bans come to. It only paces the progress bar. */
export const usualWork = (bans: number): number =>
  BLOCKS * SMALL.share +
  JOINED.share +
  SIDES.length * (PROBING.share + REPLYING.share) +
  LEARNERS * (APART.share + bans * BANNED.share);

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
      const near = (await neighbour?.())?.find(isLearned)?.weights;
      const { certainty } = await this.survey();
      const table = certainty > FEW_DICE ? emptyTable() : undefined;
      // With a table, a learner probes its own play as it goes.
      const spars = this.cell.open!.every(Boolean) && !this.options.isRough && !table;
      const first = near
        ? { weights: { ...near, stages: 0, table }, duels: 0 }
        : await this.begun(spars, table);
      const { known: start, sparring } = spars ? await this.sparred(first) : { known: first, sparring: [] };
      return Promise.all(
        Array.from({ length: this.options.isRough ? 1 : LEARNERS }, async (_, at) => {
          const { weights, duels } = await this.learn(start.weights, this.seedFor('learner', at), APART, {
            sparring,
          });
          return { weights, duels: duels + (at === 0 ? start.duels : 0) };
        }),
      );
    };
    return remembered(this.options, ['learned', this.key], learn, bytesOf);
  }

  /** Small networks learn the rough shape of a game, quickly and side by side. They then go on as one. */
  private async begun(willSpar: boolean, table?: Tabled): Promise<Learned> {
    const { spans } = await this.survey();
    const small = await Promise.all(
      Array.from({ length: BLOCKS }, (_, at) => {
        const seed = this.seedFor('small', at);
        return this.learn(randomWeights(spans, new Random(~seed).next), seed, SMALL);
      }),
    );
    const share = JOINED.share + (willSpar ? 0 : 2 * PROBING.share);
    const all = { ...joined(small.map(({ weights }) => weights)), table };
    const { weights, duels } = await this.learn(all, this.seedFor('joined'), { ...JOINED, share });
    return { weights, duels: small.reduce((sum, each) => sum + each.duels, duels) };
  }

  /** Play that stands up to a quick reply, as far as a few bouts can make it, and the replies that it has met. */
  private async sparred(given: Learned): Promise<{ known: Learned; sparring: readonly Reply[] }> {
    let known = given;
    const sparring: Reply[] = [];
    for (let bout = 0; ; bout++) {
      const replies = await Promise.all(
        SIDES.map((side) => this.replyTo(known, side, this.seedFor('probe', bout, side), PROBING)),
      );
      sparring.push(...replies);
      if (bout === MOST_BOUTS) break;
      const [even, ...nets] = await Promise.all(
        [undefined, ...replies].map((reply) => this.netOf({ ...known, reply }, 0)),
      );
      if (SIDES.every((side) => signOf(side) * (nets[side]! - even!) <= BEATEN)) break;
      const more = await this.learn(known.weights, this.seedFor('bout', bout), SPARRING, { sparring });
      known = { ...more, duels: known.duels + more.duels };
    }
    return { known, sparring };
  }

  /** Whether play that knows of no limit to the rounds runs into it so often that it had better know. */
  async outlasts(known: readonly Known[]): Promise<boolean> {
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
    return remembered(this.options, ['reply', this.key, at, side], async () => ({
      ...known,
      reply: await this.replyTo(known, side, this.seedFor('reply', at, side), REPLYING),
    }));
  }

  /** One learner's play, once it has got used to a ban. */
  withBan(known: Learned, at: number, ban?: Ban): Promise<Learned> {
    return this.learn(known.weights, this.seedFor('ban', at), BANNED, { ban });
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
