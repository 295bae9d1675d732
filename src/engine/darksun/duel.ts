// The order of a round. `attack.ts` has what an attack does, and `open-mind.ts` what follows a breach.
import { POINTS_LEFT } from '../counts.js';
import type { Dice } from '../dice/dice.js';
import { seat, slot } from '../dice/slots.js';
import type { Duel, Narrator } from '../duel.js';
import type { Ending, Side } from '../endings.js';
import { A, B, ONGOING, other, SIDES } from '../endings.js';
import { targetAmong } from '../groups/targets.js';
import { NOTHING } from '../tactics.js';
import { attack, canBlock } from './attack.js';
import type { Mind } from './mind.js';
import { Mindscape } from './mindscape.js';
import { savesAgainstSpells, tryPower, tryToReseal } from './open-mind.js';
import type { Setup } from './setup.js';
import { attacksIn, REST_HOURS, ROLL, ROUND_ROLL } from './setup.js';

export class DarkSunDuel implements Duel {
  readonly state: Int32Array;
  readonly counts: Float64Array;
  /** The declarations, a step for each mind's first attack and each one's second, and the round's end. */
  readonly turns: number;
  private readonly arena: Mindscape;
  /** By the side that has the initiative. */
  private readonly orders: readonly (readonly Mind[])[];

  constructor(setup: Setup, narrator?: Narrator) {
    this.arena = new Mindscape(setup, narrator);
    const { state, counts, minds, teams } = this.arena;
    this.state = state;
    this.counts = counts;
    this.turns = 2 + minds.length * Math.max(...minds.map(({ sheet }) => attacksIn(2, sheet)));
    this.orders = [minds, [...teams[B], ...teams[A]]];
  }

  begin(): Ending {
    this.arena.reset();
    const { setup, teams, story } = this.arena;
    if (setup.surprise !== undefined) story?.unaware(teams[other(setup.surprise)]);
    return ONGOING;
  }

  stalemated(): boolean {
    const { arena } = this;
    for (const mind of arena.minds) {
      if (!mind.aware || !arena.stands(mind)) continue;
      for (const foe of arena.foesOf(mind)) {
        if (!arena.stands(foe)) continue;
        if (mind.usableOn(foe) !== 0) return false;
        if ((foe.breached || foe.compelledBy === mind.place) && mind.canTryPowerOn(foe)) return false;
      }
    }
    return true;
  }

  turn(dice: Dice, round: number, turn: number): Ending {
    if (turn === 0) return this.declare(dice, round);
    if (turn === this.turns - 1) return this.endRound(dice, round);
    const order = this.orders[this.arena.first]!;
    const pass = turn > order.length ? 1 : 0;
    const mind = order[turn - 1 - pass * order.length]!;
    const due = mind.attacksLeft > 0 && pass < attacksIn(round, mind.sheet) && this.arena.stands(mind);
    return due ? this.act(dice, round, pass, mind) : ONGOING;
  }

  end(): void {
    const { arena, counts } = this;
    for (const side of SIDES) {
      let hours = 0;
      for (const { sheet, points } of arena.teams[side]) {
        counts[POINTS_LEFT + side]! += points;
        if (points < sheet.points)
          hours = Math.max(
            hours,
            Math.ceil((arena.setup.restHours * (sheet.points - points)) / sheet.points),
          );
      }
      counts[REST_HOURS + side]! += hours;
    }
    arena.countStanding();
  }

  private declare(dice: Dice, round: number): Ending {
    const { arena } = this;
    for (const mind of arena.minds) {
      if (mind.breached || !arena.stands(mind)) continue;
      mind.raiseDefense(dice, ownSlot(round, mind, ROUND_ROLL.defense));
      arena.pay(mind, mind.defense.cost);
      arena.story?.holds(mind);
    }
    for (const mind of arena.minds) {
      if (!mind.aware || !arena.stands(mind)) continue;
      mind.allowAttacks(attacksIn(round, mind.sheet));
      const target = this.findTarget(mind, round, false);
      if (target !== undefined) mind.declare(target, dice, ownSlot(round, mind, ROUND_ROLL.attack));
    }
    const slowB = this.inTurmoil(B);
    const aFirst =
      this.inTurmoil(A) === slowB
        ? dice.roll(slot(round, seat(A), seat(B), ROUND_ROLL.initiative), 2) === 1
        : slowB;
    arena.first = aFirst ? A : B;
    arena.story?.initiative(arena.teams[arena.first], arena.first);
    return ONGOING;
  }

  private inTurmoil(side: Side): boolean {
    for (const mind of this.arena.teams[side]) if (!mind.inTurmoil && this.arena.stands(mind)) return false;
    return true;
  }

  /** Once a mode is `declared`, only foes that it can be used against will do. */
  private findTarget(mind: Mind, round: number, declared: boolean): Mind | undefined {
    const foes = this.arena.foesOf(mind);
    let open = this.arena.exposed(other(mind.side));
    for (const foe of foes) {
      const attackable = declared ? mind.modeFits(foe) : mind.usableOn(foe) !== 0;
      if (!attackable && !(foe.isOpenTo(mind) && mind.canTryPowerOn(foe))) open &= ~(1 << foe.place);
    }
    return targetAmong(foes, open, mind, mind.place + round - 1);
  }

  private act(dice: Dice, round: number, pass: number, mind: Mind): Ending {
    const { arena } = this;
    if (mind.target === NOTHING) return ONGOING;
    const kept = (arena.exposed(other(mind.side)) >> mind.target) & 1;
    const target = kept ? arena.foesOf(mind)[mind.target] : this.findTarget(mind, round, true);
    if (target === undefined) return ONGOING;
    mind.turnTo(target);
    if (mind.sheet.block?.when === 'always' && mind.attacksLeft <= this.attacksToBlock(mind, round, pass)) {
      arena.story?.holdsBack(mind);
      return ONGOING;
    }

    const part = pass === 0 ? ROUND_ROLL.first : ROUND_ROLL.second;
    const slots = slot(round, mind.seat, target.seat, part);
    if (
      mind.inTurmoil &&
      !savesAgainstSpells(arena, dice, slots + ROLL.turmoil, mind, 'to act in its turmoil')
    ) {
      mind.allowAttacks(0);
      return ONGOING;
    }
    if (target.isOpenTo(mind) && mind.canTryPowerOn(target)) {
      mind.spendAttack();
      return tryPower(arena, dice, slots + ROLL.power, mind, target);
    }
    // A breach since the declarations can limit it to the modes that wound.
    if (mind.mode !== undefined && !mind.modeFits(target)) mind.declare(target, dice, slots + ROLL.mode);
    return attack(arena, dice, round, part, mind, target);
  }

  /** How many attacks are still to come at a mind this round, from foes that it could block. */
  private attacksToBlock(mind: Mind, round: number, pass: number): number {
    const passed = pass + (mind.side === this.arena.first ? 0 : 1);
    let coming = 0;
    for (const foe of this.arena.foesOf(mind)) {
      if (foe.target === mind.place && this.arena.stands(foe) && canBlock(mind, foe))
        coming += Math.max(0, Math.min(foe.attacksLeft, attacksIn(round, foe.sheet) - passed));
    }
    return coming;
  }

  private endRound(dice: Dice, round: number): Ending {
    const { arena } = this;
    for (const mind of this.orders[arena.first]!) {
      const crusher = mind.compelledBy === NOTHING ? undefined : arena.foesOf(mind)[mind.compelledBy];
      if (
        crusher === undefined ||
        !arena.stands(mind) ||
        !arena.stands(crusher) ||
        !crusher.canTryPowerOn(mind)
      )
        continue;
      arena.story?.unanswered(mind, crusher);
      const ending = tryPower(
        arena,
        dice,
        slot(round, crusher.seat, mind.seat, ROUND_ROLL.power),
        crusher,
        mind,
      );
      if (ending !== ONGOING) return ending;
    }
    for (const mind of arena.minds) {
      if (arena.stands(mind) && mind.isDueToReseal()) tryToReseal(arena, dice, ownSlot(round, mind, 0), mind);
      mind.endRound();
    }
    arena.first = A;
    return ONGOING;
  }
}

/** For a roll that is aimed at nobody. */
function ownSlot(round: number, mind: Mind, purpose: number): number {
  return slot(round, mind.seat, mind.seat, purpose);
}
