// One cell's game, as jobs for the runner: solved if it is small enough, and otherwise learned.
import type { Game } from '../../engine/compile/game/rows.js';
import { machineFault } from '../../engine/compile/vector/lane-sampler.js';
import { hashOf } from '../../engine/dice/hash.js';
import type { Side } from '../../engine/endings.js';
import { other } from '../../engine/endings.js';
import { InputError } from '../../experiment/input/problems.js';
import type { Cell } from '../../experiment/plan/cells.js';
import { openKeys } from '../../experiment/plan/open-choices.js';
import { referTo } from '../../experiment/plan/warnings.js';
import { TooWide } from '../../play/falls.js';
import type { Done, Job, Jobs } from '../../play/jobs.js';
import type { Learning } from '../../play/learner.js';
import type { Weights } from '../../play/net.js';
import { randomWeights } from '../../play/net.js';
import type { Known, Learned, Reply } from '../../play/policy.js';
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
  /** Hears of each part of the work as it is done, as a share of what one learner does. */
  readonly onWork?: (share: number) => void;
  /** For a candidate of `tune`: one learner, and a small part of the work. */
  readonly isRough?: boolean;
}

/** They learn apart, so that their differences show the luck of learning. */
export const LEARNERS = 4;
/** In outcomes looked at, at a `searchEffort` of 1. */
const LEARNING = 60e6;
/** About half a second. */
const ONE_JOB = 5e6;
/** Of that work, and how boldly: from what a like game has learned, for a reply, and with a mode banned. */
const FROM_NEIGHBOUR = { share: 0.5, boldness: 0.6 };
const REPLYING = { share: 0.6, boldness: 0.5 };
const BANNED = { share: 0.15, boldness: 0.3 };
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
    this.game =
      games.get(cell.compiled) ?? cell.compiled.engines.withOpen(openKeys(cell.open!)).game(maxRounds);
    games.set(cell.compiled, this.game);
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
    if (machineFault()) throw new TooWide();
    const learn = async (): Promise<Learned[]> => {
      const [{ spans }, starts] = await Promise.all([this.survey(), neighbour?.()]);
      const learner = (at: number): Promise<Learned> => {
        const seed = this.seedFor('learner', at);
        const start = starts?.[at];
        return start && isLearned(start)
          ? this.learn(start.weights, seed, this.options.isRough ? { ...BANNED, share: 1 } : FROM_NEIGHBOUR)
          : this.learn(randomWeights(spans, new Random(~seed).next), seed, { share: 1, boldness: 1 });
      };
      return Promise.all(Array.from({ length: this.options.isRough ? 1 : LEARNERS }, (_, at) => learner(at)));
    };
    return remembered(this.options, ['learned', this.key], learn, bytesOf);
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
    { share, boldness }: { readonly share: number; readonly boldness: number },
    more: { readonly foe?: Reply; readonly ban?: Ban } = {},
  ): Promise<Learned> {
    const work = share * this.effort * LEARNING;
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
