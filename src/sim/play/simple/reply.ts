// Looking for one side's best reply to what the other plays.

import type { BySide } from '../../../engine/compile/search-code.js';
import type { Side } from '../../../engine/endings.js';
import { A, signOf } from '../../../engine/endings.js';
import type { Mix, Strategy } from '../../../engine/tactics/strategy.js';
import type { Moves } from './moves.js';
import type { Score, TrialDuels } from './trial-duels.js';
import { alone } from './trial-duels.js';

/** Duels in the first stage of successive halving. Each later stage keeps the best quarter, and gives it four times as many. */
const FIRST_STAGE = 256;
const NEIGHBOURS = 64;
/** A step must gain this much, measured to this standard error. A line is dropped that gains no more. */
const WORTH_A_LINE = 0.003;
const STEP_ERROR = 0.008;
const SHORTENING_DUELS = 8192;
/** A climb ends after so many tries in a row that gain nothing, or so many in all. */
const MOST_FAILURES = 2;
const MOST_STEPS = 24;

export class Reply {
  /** `foe` is absent where the other side's tactics are the experiment's own. */
  constructor(
    private readonly duels: TrialDuels,
    private readonly side: Side,
    readonly foe: Mix | undefined,
    private readonly moves: Moves,
  ) {}

  /** How much better it does than `own`, on fresh dice. It stops early once that is clearly above or below `bar`. */
  async gainOver(strategy: Strategy, own: Mix, bar: number, error: number): Promise<number> {
    let [total, won, played] = [0, 0, 0];
    for (let duels = 4 * FIRST_STAGE; ; duels = played) {
      const [better, before] = await this.duels.play(
        [alone(strategy), own].map((mix) => this.pairOf(mix)),
        duels,
      );
      total += duels * this.signed(better!.net - before!.net);
      won += duels * (better!.won + before!.won);
      played += duels;
      // As if the two had no dice in common, which overstates it.
      const noise = Math.sqrt(won + 1) / played;
      const lead = total / played - bar;
      if (noise <= error || lead < -noise || lead > 2.5 * noise) return total / played;
    }
  }

  /** The best of some, by successive halving. Any whose duels are the same as those of `unlike` is left out. */
  async race(
    entrants: readonly Strategy[],
    unlike?: Strategy,
    firstStage = FIRST_STAGE,
  ): Promise<Strategy | undefined> {
    const all = unlike ? [unlike, ...entrants] : entrants;
    const scores = await this.duels.play(
      all.map((each) => this.pairOf(alone(each))),
      firstStage,
    );
    const isDistinct = (at: number): boolean =>
      scores.findIndex(({ fingerprint }) => fingerprint === scores[at]!.fingerprint) === at;
    let field = all
      .map((strategy, at) => ({ strategy, total: this.signed(scores[at]!.net) }))
      .filter(({ strategy }, at) => strategy !== unlike && isDistinct(at));
    for (let times = 4; ; times *= 4) {
      field = field.toSorted((left, right) => right.total - left.total).slice(0, Math.ceil(field.length / 4));
      if (field.length <= 1) return field[0]?.strategy;
      const nets = await this.nets(
        field.map(({ strategy }) => alone(strategy)),
        times * firstStage,
      );
      field = field.map(({ strategy, total }, at) => ({ strategy, total: total + times * nets[at]! }));
    }
  }

  /** Hill climbing, for as long as `mayGoOn`. */
  async climb(start: Strategy, others: readonly Strategy[], mayGoOn: () => boolean): Promise<Strategy> {
    let current = start;
    for (let steps = 0, failures = 0; steps < MOST_STEPS && failures < MOST_FAILURES && mayGoOn(); steps++) {
      const next = await this.race(this.moves.near(current, NEIGHBOURS, others), current);
      const gains =
        next && (await this.gainOver(next, alone(current), WORTH_A_LINE, STEP_ERROR)) > WORTH_A_LINE;
      failures = gains ? 0 : failures + 1;
      if (gains) current = next;
    }
    return current;
  }

  /** Without the lines that do nothing. */
  async shortened(strategy: Strategy): Promise<Strategy> {
    const simpler = this.moves.simpler(strategy);
    if (simpler.length === 0) return strategy;
    // Most lose too much to need a closer look.
    const [rough, ...roughly] = await this.nets([strategy, ...simpler].map(alone), SHORTENING_DUELS / 8);
    const close = simpler.filter((_, at) => roughly[at]! > rough! - 10 * WORTH_A_LINE);
    if (close.length === 0) return strategy;
    const [own, ...nets] = await this.nets([strategy, ...close].map(alone), SHORTENING_DUELS);
    const best = Math.max(...nets);
    return best > own! - WORTH_A_LINE ? this.shortened(close[nets.indexOf(best)]!) : strategy;
  }

  /** As this side sees them, with only its own attacks. */
  async scores(strategies: readonly Strategy[], duels: number, dice: string): Promise<Score[]> {
    const scores = await this.duels.play(
      strategies.map((each) => this.pairOf(alone(each))),
      duels,
      dice,
    );
    return scores.map((score) => ({
      ...score,
      net: this.signed(score.net),
      attacks: [score.attacks[this.side]!],
    }));
  }

  private async nets(mixes: readonly Mix[], duels: number): Promise<number[]> {
    return (
      await this.duels.play(
        mixes.map((mix) => this.pairOf(mix)),
        duels,
      )
    ).map(({ net }) => this.signed(net));
  }

  private pairOf(own: Mix): BySide<Mix> {
    return this.side === A ? [own, this.foe] : [this.foe, own];
  }

  private signed(net: number): number {
    return signOf(this.side) * net;
  }
}
