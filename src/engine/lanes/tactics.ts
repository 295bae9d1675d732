// `Chooser` again, for eight duels at once.
import type { Menu, Priced } from '../tactics.js';
import { affordable, oddsAmong } from '../tactics.js';
import type { Lanes } from './builder.js';
import type { LaneThrow } from './dice.js';
import type { Lane, Mask } from './lane.js';

export interface MenuShape {
  readonly options: number;
  readonly weighted: boolean;
}

export function menuShape({ options, weights }: Menu<unknown>): MenuShape {
  return { options: options.length, weighted: weights !== undefined };
}

export class LaneChooser<Setup> {
  private readonly prices: readonly Lane[];
  private readonly cheapest: Lane;

  /** `reserve` is what must be left after paying. */
  constructor(
    private readonly lanes: Lanes<Setup>,
    private readonly shape: MenuShape,
    private readonly menu: (setup: Setup) => Menu<Priced>,
    private readonly reserve: (setup: Setup) => number = () => 0,
  ) {
    this.prices = this.eachOption((option) =>
      lanes.number((setup) => menu(setup).options[option]!.cost + reserve(setup)),
    );
    this.cheapest = this.tier(0);
  }

  /** Where `points` pay for some option. */
  canPay(points: Lane): Mask {
    return this.shape.options === 0 ? this.lanes.never : points.atLeast(this.cheapest);
  }

  /** For each option, where it is the one used. `choosing` must hold only where `canPay` does. */
  choose(points: Lane, choosing: Mask, dice: LaneThrow): readonly Mask[] {
    let undecided = choosing;
    return this.eachOption((option) => {
      if (option === this.shape.options - 1) return undecided;
      const fits = this.shape.weighted
        ? this.drawn(option, points, dice)
        : points.atLeast(this.prices[option]!);
      const chosen = undecided.and(fits);
      undecided = undecided.unless(chosen);
      return chosen;
    });
  }

  /** What the chosen option costs, and 0 where there is none. */
  cost(chosen: readonly Mask[]): Lane {
    return chosen
      .map((mask, option) => this.lanes.number((setup) => this.menu(setup).options[option]!.cost).where(mask))
      .reduce((total, cost) => total.plus(cost));
  }

  /** Where the draw is below an option's threshold. Each tier of price has its own odds. */
  private drawn(option: number, points: Lane, dice: LaneThrow): Mask {
    return this.eachOption((tier) => tier).reduce((cheaper, tier) => {
      const below = dice.below((setup: Setup) => {
        const { options, weights } = this.menu(setup);
        return oddsAmong(weights!, affordable(options, this.tierCost(setup, tier))).thresholds[option]!;
      });
      if (tier === 0) return below;
      const reached = points.atLeast(this.tier(tier));
      return below.and(reached).or(cheaper.unless(reached));
    }, this.lanes.never);
  }

  private tier(tier: number): Lane {
    return this.lanes.number((setup) => this.tierCost(setup, tier) + this.reserve(setup));
  }

  private tierCost(setup: Setup, tier: number): number {
    const costs = this.menu(setup).options.map(({ cost }) => cost);
    return costs.sort((left, right) => left - right)[tier] ?? 0;
  }

  private eachOption<T>(make: (option: number) => T): T[] {
    return Array.from({ length: this.shape.options }, (_, option) => make(option));
  }
}
