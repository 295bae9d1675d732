import { slot } from '../dice/slots.js';
import type { Side } from '../endings.js';
import { other } from '../endings.js';
import type { Lanes } from '../lanes/builder.js';
import { LaneCombatant } from '../lanes/combatant.js';
import type { LaneThrow } from '../lanes/dice.js';
import type { Flag, Lane, Mask, Variable } from '../lanes/lane.js';
import type { Setup } from './setup.js';
import { ROUND_ROLL } from './setup.js';
import type { MindShape, Shape } from './shape.js';

/** One side of eight duels. */
export class LaneMind extends LaneCombatant<Setup, MindShape> {
  readonly spent: Variable;
  /** Called hits in this round, and in this and the last. */
  readonly calledNow: Variable;
  readonly calledLately: Variable;
  readonly breached: Flag;
  readonly forcedOpen: Flag;
  /** Only a side that was surprised has this. */
  readonly noticed: Flag | undefined;

  constructor(
    lanes: Lanes<Setup>,
    private readonly duel: Shape,
    side: Side,
  ) {
    super(lanes, duel.minds[side], side);
    this.spent = lanes.variable();
    this.calledNow = lanes.variable();
    this.calledLately = lanes.variable();
    this.breached = lanes.flag(lanes.never);
    this.forcedOpen = lanes.flag(lanes.never);
    this.noticed = duel.surprise === other(side) ? lanes.flag(lanes.never) : undefined;
  }

  get aware(): Mask {
    return this.noticed ?? this.lanes.always;
  }

  canAttack(): Mask {
    return this.attackChooser.canPay(this.points).and(this.aware);
  }

  pay(cost: Lane): void {
    this.points.subtract(cost);
    this.spent.add(cost);
  }

  /** For each of its defenses, where it is held. Where none is, it holds its fallback. */
  raiseDefense(running: Mask): readonly Mask[] {
    const paying = running.and(this.defenseChooser.canPay(this.points));
    if (paying.isNever) return [];
    const held = this.defenseChooser.choose(this.points, paying, this.own(ROUND_ROLL.defense));
    this.pay(this.defenseChooser.cost(held));
    return held;
  }

  declare(declaring: Mask): readonly Mask[] {
    return this.attackChooser.choose(this.points, declaring, this.own(ROUND_ROLL.attack));
  }

  /** A lane cannot divide, so it counts the hours after which some psp would still be missing. */
  restHours(): Lane {
    const { lanes, duel, sheet } = this;
    const hours = lanes.variable();
    for (let hour = 0; hour < duel.restHours; hour++) {
      const enough = lanes.number(
        (setup) => sheet(setup).points - Math.floor((hour * sheet(setup).points) / duel.restHours),
      );
      hours.count(this.points.below(enough));
    }
    return hours;
  }

  private own(purpose: number): LaneThrow {
    return this.lanes.dice.at(slot(0, this.seat, this.seat, purpose));
  }
}
