// The order of a fight. `attack.ts` has what a mode does, and `weapons.ts` what a weapon does.
import { POINTS_LEFT, SPENT } from '../counts.js';
import type { Dice } from '../dice/dice.js';
import { slot } from '../dice/slots.js';
import type { Duel, Narrator } from '../duel.js';
import type { Ending } from '../endings.js';
import { ONGOING, other, SIDES } from '../endings.js';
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

  constructor(setup: Setup, narrator?: Narrator) {
    this.field = new Battlefield(setup, narrator);
    this.turns = this.field.minds.length;
    this.state = this.field.state;
    this.counts = this.field.counts;
  }

  begin(dice: Dice): Ending {
    const { field } = this;
    field.reset();
    rollInitiative(field, dice);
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
    const { field } = this;
    for (let index = 0; index < this.turns; index++) {
      const mind = field.minds[index]!;
      if (field.stands(mind) && this.openTo(mind) !== 0) return false;
    }
    return true;
  }

  turn(dice: Dice, round: number, turn: number): Ending {
    const { field } = this;
    if (turn === 0 && field.setup.melee !== undefined) for (const mind of field.minds) mind.startRound();
    const mind = field.minds[field.shared[turn]!]!;
    return field.stands(mind) ? this.takeTurn(dice, round, mind) : ONGOING;
  }

  end(): void {
    const { field, counts } = this;
    for (const side of SIDES) {
      let worst = 0;
      for (const { sheet, points, worstDamage } of field.teams[side]) {
        counts[SPENT + side]! += sheet.points - points;
        counts[POINTS_LEFT + side]! += points;
        worst = Math.max(worst, worstDamage);
      }
      counts[RECOVERY_DAYS + side]! += Math.ceil(worst / field.setup.healing);
    }
    field.countStanding();
  }

  /** The foes that a mind could attack now, as a bit set. */
  private openTo(mind: Mind): number {
    if (!mind.canPayToAttack()) return 0;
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
    const open = acts ? this.openTo(attacker) : 0;
    if (open === 0) {
      field.story?.noAttack(attacker, acts);
      return ONGOING;
    }
    const target = field.inGroups ? this.pickTarget(round, attacker, open) : field.foesOf(attacker)[0]!;
    const slots = slot(round, attacker.seat, target.seat, 0);
    const choice = attacker.chooseAttack(dice, slots + ROLL.attack, target);
    return choice === attacker.sheet.strikes
      ? closeAndStrike(field, dice, slots, attacker, target)
      : useMode(field, dice, round, attacker, attacker.sheet.attacks.options[choice]!, target);
  }

  private pickTarget(round: number, attacker: Mind, open: number): Mind {
    // One that must walk to its target keeps to it, where a psionic takes the next each round.
    const turn = attacker.place + (attacker.sheet.strikes === 0 ? 0 : Math.max(0, round - 1));
    return targetAmong(this.field.foesOf(attacker), open, attacker, turn)!;
  }
}
