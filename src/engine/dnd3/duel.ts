// The order of a fight. `attack.ts` has what a mode does, and `weapons.ts` what a weapon does.
import { POINTS_LEFT, SPENT } from '../counts.js';
import type { Dice } from '../dice/dice.js';
import { slot } from '../dice/slots.js';
import type { Duel, Narrator } from '../duel.js';
import type { Ending } from '../endings.js';
import { A, B, ONGOING, other } from '../endings.js';
import { targetAmong } from '../groups/targets.js';
import { NOTHING } from '../tactics.js';
import { useMode } from './attack.js';
import { Battlefield } from './battlefield.js';
import { rollInitiative } from './initiative.js';
import type { Mind } from './mind.js';
import type { Setup } from './setup.js';
import { RECOVERY_DAYS, ROLL } from './setup.js';
import { closeAndStrike } from './weapons.js';

export class Dnd3Duel implements Duel {
  readonly turns: number;
  readonly state: Int32Array;
  readonly counts: Float64Array;
  private readonly field: Battlefield;
  /** Two stand, and each can always reach the other, so nobody need look for a target. */
  private readonly settled: boolean;

  constructor(setup: Setup, narrator?: Narrator) {
    this.field = new Battlefield(setup, narrator);
    this.turns = this.field.minds.length;
    this.settled = !this.field.inGroups && this.field.minds.every(({ sheet }) => sheet.alwaysInRange);
    this.state = this.field.state;
    this.counts = this.field.counts;
  }

  begin(dice: Dice): Ending {
    const { field } = this;
    field.reset();
    rollInitiative(field, dice);
    return field.setup.surprise === undefined ? ONGOING : this.surpriseRound(dice);
  }

  private surpriseRound(dice: Dice): Ending {
    const { field } = this;
    let ending = ONGOING;
    for (let turn = 0; turn < this.turns && ending === ONGOING; turn++) {
      const mind = field.minds[field.shared[turn]!]!;
      if (mind.side !== field.setup.surprise || !field.stands(mind)) continue;
      field.story?.surprise(mind);
      ending = this.takeTurn(dice, 0, mind);
    }
    return ending;
  }

  stalemated(): boolean {
    const { minds } = this.field;
    return this.settled
      ? !(minds[A]!.canPayToAttack() || minds[B]!.canPayToAttack())
      : !this.anyoneCanAttack();
  }

  private anyoneCanAttack(): boolean {
    const { field } = this;
    for (const mind of field.minds)
      if (mind.canPayToAttack() && field.stands(mind) && this.openTo(mind) !== 0) return true;
    return false;
  }

  turn(dice: Dice, round: number, turn: number): Ending {
    const { field } = this;
    if (turn === 0 && field.setup.melee !== undefined) field.renewOpportunities();
    const mind = field.minds[field.shared[turn]!]!;
    return this.settled || field.stands(mind) ? this.takeTurn(dice, round, mind) : ONGOING;
  }

  end(): void {
    const { field, counts } = this;
    for (let index = 0; index < this.turns; index++) {
      const { side, sheet, points, worstDamage } = field.minds[index]!;
      counts[SPENT + side]! += sheet.points - points;
      counts[POINTS_LEFT + side]! += points;
      // A side has recovered when its worst hurt has.
      counts[RECOVERY_DAYS + side] = Math.max(
        counts[RECOVERY_DAYS + side]!,
        Math.ceil(worstDamage / field.setup.healing),
      );
    }
    field.countStanding();
  }

  /** The foes that a mind can reach with an attack that it can pay for, as a bit set. */
  private openTo(mind: Mind): number {
    const standing = this.field.standing(other(mind.side));
    return mind.sheet.alwaysInRange || mind.sheet.strikes !== NOTHING
      ? standing
      : this.inRangeOf(mind, standing);
  }

  private inRangeOf(mind: Mind, standing: number): number {
    let open = standing;
    for (const foe of this.field.foesOf(mind)) if (mind.usableOn(foe) === 0) open &= ~(1 << foe.place);
    return open;
  }

  private takeTurn(dice: Dice, round: number, attacker: Mind): Ending {
    const { field } = this;
    const acts = attacker.startTurn();
    const able = acts && attacker.canPayToAttack();
    const target = able
      ? this.settled
        ? field.minds[attacker.side ^ 1]
        : this.pickTarget(round, attacker)
      : undefined;
    if (target === undefined) {
      field.story?.noAttack(attacker, acts);
      return ONGOING;
    }
    const slots = slot(round, attacker.seat, target.seat, 0);
    const choice = attacker.chooseAttack(dice, slots + ROLL.attack, target);
    return choice === attacker.sheet.strikes
      ? closeAndStrike(field, dice, slots, attacker, target)
      : useMode(field, dice, round, slots, attacker, attacker.sheet.attacks.options[choice]!, target);
  }

  private pickTarget(round: number, attacker: Mind): Mind | undefined {
    // One that must walk to its target keeps to it, where a psionic takes the next each round.
    const turn = attacker.place + (attacker.sheet.strikes === 0 ? 0 : Math.max(0, round - 1));
    return targetAmong(this.field.foesOf(attacker), this.openTo(attacker), attacker, turn);
  }
}
