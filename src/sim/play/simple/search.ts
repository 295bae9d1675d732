// The search for short lists, a double oracle: each side's pool of tactics grows by its best reply to the other's
// equilibrium mix, until none gains more than noise.

import seedrandom from 'seedrandom';
import type { BySide } from '../../../engine/compile/search-code.js';
import type { Side } from '../../../engine/endings.js';
import { A, B, other, SIDES } from '../../../engine/endings.js';
import type { Mix, Strategy } from '../../../engine/tactics/strategy.js';
import type { Cell } from '../../../experiment/plan/cells.js';
import type { Runner } from '../../task.js';
import type { Choices } from './choices.js';
import { blended, choicesOf, isAllowed } from './choices.js';
import { Explorer } from './explore.js';
import { Moves } from './moves.js';
import { Pool } from './pool.js';
import { Reply } from './reply.js';
import { alone, TrialDuels } from './trial-duels.js';

export interface SearchOptions {
  readonly runner: Runner;
  readonly signal?: AbortSignal;
  /** Hears of the share of the budget that has been spent. */
  readonly onSpent?: (share: number) => void;
  /** Tactics that did well in a cell like this one. They are then only solved again, with the fixed ones. */
  readonly pool?: BySide<readonly Strategy[]>;
}

export interface Found {
  readonly choices: BySide<Choices>;
  readonly mixes: BySide<Mix>;
  readonly pool: BySide<readonly Strategy[]>;
  readonly duels: number;
  /** What each side's last search gained in wins less defeats. */
  readonly gains: BySide<number>;
  /** It ended because searches gained no more than noise, and not for want of duels. */
  readonly converged: boolean;
}

/** A smaller gain than this may be luck, where gains are measured to that standard error. */
const NOISE = 0.01;
const GAIN_ERROR = 0.005;
/** Searches in a row that must gain nothing, each from another start. */
const PATIENCE = 12;
/** The share of the usual budget that one search spends on exploring, before its hill climb. */
const EXPLORING = 0.035;
/** In rounds played, weighted by the size of their code. */
const BUDGET = 500_000_000;
const MIRROR_DUELS = 8192;

export class Search {
  private readonly choices: BySide<Choices>;
  private readonly duels: TrialDuels;
  private readonly budget: number;
  private readonly moves: BySide<Moves>;
  private readonly explorers: BySide<Explorer>;

  constructor(
    private readonly cell: Cell,
    private readonly options: SearchOptions,
  ) {
    const { seed, searchEffort = 1 } = cell.settings;
    const random = seedrandom.alea(`${seed} search`);
    this.choices = bySide((side) => cell.open?.[side] && choicesOf(cell, side, cell.open[side]));
    this.moves = bySide((side) => this.choices[side] && new Moves(this.choices[side], random));
    this.duels = new TrialDuels(cell, this.choices, options, () =>
      options.onSpent?.(Math.min(1, this.duels.work / this.budget)),
    );
    this.budget = searchEffort * BUDGET;
    this.explorers = bySide((side) => this.moves[side] && new Explorer(this.moves[side], random));
  }

  async run(): Promise<Found> {
    const { choices, duels, options } = this;
    const alike = await this.areSidesAlike();
    const sides: readonly Side[] = alike ? [A] : SIDES.filter((side) => choices[side]);
    const first = bySide((side) => {
      const own = choices[side];
      const known = own && options.pool?.[side]?.filter((each) => isAllowed(each, own));
      return known?.length ? known : own?.fixed.slice(0, 1);
    });
    const pool = new Pool(duels, first, alike);
    const gains: [number?, number?] = [];
    let mixes = await this.withFixed(pool, sides);
    const patience = Math.ceil((PATIENCE * Math.max(1, this.cell.settings.searchEffort ?? 1)) / sides.length);
    let quiet = 0;
    for (let turn = 0; !options.pool && quiet < patience && (turn === 0 || this.hasDuelsLeft()); turn++) {
      quiet++;
      let hasGrown = false;
      for (const side of sides) {
        const reply = this.replyOf(side, mixes);
        const until = duels.work + EXPLORING * Math.min(this.budget, BUDGET);
        const known = [...pool.of(side), ...(turn === 0 ? choices[side]!.fixed : [])];
        const explorer = this.explorers[side]!;
        await explorer.explore(reply, known, () => duels.work < until);
        const found = await explorer.climb(reply, pool.of(side), () => this.hasDuelsLeft());
        gains[side] = Math.max(0, await reply.gainOver(found, mixes[side]!, NOISE / 2, GAIN_ERROR));
        if (gains[side] > NOISE) quiet = 0;
        if (gains[side] < NOISE / 2) continue;
        pool.add(side, await reply.shortened(found));
        hasGrown = true;
      }
      if (hasGrown) mixes = await this.withFixed(pool, sides);
    }
    return {
      choices,
      mixes,
      pool: bySide((side) => choices[side] && pool.of(side)),
      duels: duels.played,
      gains: [gains[A], gains[alike ? A : B]],
      converged: quiet === patience,
    };
  }

  private hasDuelsLeft(): boolean {
    return this.duels.work < this.budget;
  }

  private replyOf(side: Side, mixes: BySide<Mix>): Reply {
    return new Reply(this.duels, side, mixes[other(side)], this.moves[side]!);
  }

  /** The best mixes, once neither a fixed pair of modes nor their own blend gains on them. */
  private async withFixed(pool: Pool, sides: readonly Side[]): Promise<BySide<Mix>> {
    for (;;) {
      const mixes = await pool.solve();
      let hasGrown = false;
      for (const side of sides) {
        const reply = this.replyOf(side, mixes);
        const own = this.choices[side]!;
        const untried = [...own.fixed, blended(mixes[side]!, own)].filter((each) => !pool.has(side, each));
        const best = await reply.race(untried, undefined, 512);
        if (!best || (await reply.gainOver(best, mixes[side]!, NOISE / 2, GAIN_ERROR)) < NOISE / 2) continue;
        pool.add(side, best);
        hasGrown = true;
      }
      if (!hasGrown) return mixes;
    }
  }

  /** Equal sheets are not enough, since a house rule can favour A. */
  private async areSidesAlike(): Promise<boolean> {
    const { sides, settings } = this.cell;
    const [a, b] = sides.map(({ name: _name, ...sheet }) => JSON.stringify(sheet));
    const [ofA, ofB] = this.choices.map((each) => JSON.stringify(each));
    if (a !== b || ofA !== ofB || settings.surprise !== 'none') return false;
    const { fixed } = this.choices[A]!;
    const mirrors = [0, 1, 2, 3].map((part) => alone(fixed[Math.floor((part * fixed.length) / 5)]!));
    const scores = await this.duels.play(
      mirrors.map((mix) => [mix, mix]),
      MIRROR_DUELS,
    );
    return scores.every(({ net }) => Math.abs(net) < 3.5 / Math.sqrt(MIRROR_DUELS));
  }
}

const bySide = <Value>(make: (side: Side) => Value | undefined): BySide<Value> => [make(A), make(B)];
