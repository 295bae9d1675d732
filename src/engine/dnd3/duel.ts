import { ATTACKS, COMBAT_COUNTS, DAMAGE, HITS, POINTS_LEFT, SPENT } from '../counts.js';
import type { Dice } from '../dice/dice.js';
import { higher } from '../dice/dice.js';
import { slot } from '../dice/slots.js';
import type { Duel, Narrator } from '../duel.js';
import type { Ending, Side } from '../endings.js';
import { A, B, ONGOING, win } from '../endings.js';
import { NOTHING } from '../tactics.js';
import { countersFor } from './counter.js';
import { MIND_SIZE, Mind } from './mind.js';
import { naturalSaveFails, saveFails } from './save.js';
import type { Attack, Defense, Setup } from './setup.js';
import { CON, DEAD, DEX, HELPLESS, ROLL, STUNNED, WIS } from './setup.js';
import { Story } from './story.js';

// The state is a row for each mind, and then the order of their turns.
const ORDER = 2 * MIND_SIZE;

export class Dnd3Duel implements Duel {
  readonly turns = 2;
  readonly state = new Int32Array(ORDER + this.turns);
  readonly counts = new Float64Array(2 * COMBAT_COUNTS.length);
  private readonly minds: readonly [Mind, Mind];
  private readonly countering: boolean;
  private readonly story: Story | undefined;

  constructor(
    private readonly setup: Setup,
    narrator?: Narrator,
  ) {
    const mind = (side: Side): Mind => {
      const row = this.state.subarray(side * MIND_SIZE, (side + 1) * MIND_SIZE);
      return new Mind(setup.sheets[side], side, row, setup.damageLowersModifiers, countersFor(setup, side));
    };
    this.minds = [mind(A), mind(B)];
    this.countering = setup.sheets.some(({ attacks, defenses }) => attacks.counters || defenses.counters);
    this.story = narrator && new Story(narrator);
  }

  begin(dice: Dice): Ending {
    for (const mind of this.minds) mind.reset();
    this.rollInitiative(dice);
    const { surprise } = this.setup;
    if (surprise === undefined) return ONGOING;
    this.story?.surprise(this.minds[surprise]);
    return this.takeTurn(dice, 0, this.minds[surprise]);
  }

  stalemated(): boolean {
    return !this.minds[A].canAttack() && !this.minds[B].canAttack();
  }

  turn(dice: Dice, round: number, turn: number): Ending {
    return this.takeTurn(dice, round, this.minds[this.state[ORDER + turn]!]!);
  }

  end(): void {
    for (const { side, sheet, points } of this.minds) {
      this.counts[SPENT + side]! += sheet.points - points;
      this.counts[POINTS_LEFT + side]! += points;
    }
  }

  private rollInitiative(dice: Dice): void {
    const a = this.minds[A];
    const b = this.minds[B];
    const edge = a.sheet.initiative - b.sheet.initiative;
    const lead =
      dice.askPair(slot(0, a.seat, b.seat, ROLL.initiative), 20, higher, edge) ||
      a.score(DEX) - b.score(DEX) ||
      (dice.roll(slot(0, a.seat, b.seat, ROLL.coin), 2) === 1 ? 1 : -1);
    this.state[ORDER] = lead > 0 ? A : B;
    this.state[ORDER + 1] = lead > 0 ? B : A;
    this.story?.initiative(a, b, lead > 0 ? a : b);
  }

  private takeTurn(dice: Dice, round: number, attacker: Mind): Ending {
    attacker.startTurn();
    const target = this.minds[attacker.side ^ 1]!;
    const slots = slot(round, attacker.seat, target.seat, 0);
    const choice = attacker.chooseAttack(dice, slots + ROLL.attack);
    if (choice === NOTHING) {
      this.story?.noAttack(attacker);
      return ONGOING;
    }
    const attack = attacker.sheet.attacks.options[choice]!;
    attacker.pay(attack.cost);
    this.counts[ATTACKS + attacker.side]!++;
    this.story?.attack(attacker, attack);

    const raised = target.chooseDefense(dice, slots + ROLL.defense);
    const defense = raised === NOTHING ? undefined : target.sheet.defenses.options[raised];
    if (defense !== undefined) target.pay(defense.cost);
    this.story?.defense(target, defense);
    if (this.countering) {
      attacker.seeDefense(target, raised);
      target.seeAttack(choice);
    }

    const hit = this.failsSave(dice, slots, attacker, attack, target, attack.chart[raised + 1]!);
    return hit ? this.land(dice, slots, attacker, attack, target, defense) : ONGOING;
  }

  private land(
    dice: Dice,
    slots: number,
    attacker: Mind,
    attack: Attack,
    target: Mind,
    defense?: Defense,
  ): Ending {
    const hardness = attack.ignoresHardness ? 0 : target.sheet.hardness + (defense?.hardness ?? 0);
    const damage = Math.max(0, dice.sum(slots + ROLL.damage, attack.dice) - hardness);
    this.counts[HITS + attacker.side]!++;
    this.counts[DAMAGE + attacker.side]! += damage;
    this.story?.damage(attack, hardness, damage);
    return target.sheet.psionic
      ? this.harm(attacker, attack, target, damage)
      : this.stun(attacker, target, damage);
  }

  private failsSave(
    dice: Dice,
    slots: number,
    attacker: Mind,
    attack: Attack,
    target: Mind,
    entry: number,
  ): boolean {
    const power = attacker.modifier(attack.keyedTo) + attacker.sheet.dcBonus;
    const will = target.sheet.baseWill + target.modifier(WIS);
    const edge = power + entry - will;
    const failed = this.setup.naturalSaves
      ? dice.askPair(slots + ROLL.save, 20, naturalSaveFails, edge)
      : dice.askPair(slots + ROLL.save, 20, saveFails, edge);
    this.story?.save(target, power, entry, will, failed);
    return failed;
  }

  private harm(attacker: Mind, attack: Attack, target: Mind, damage: number): Ending {
    const ability = target.helpless ? CON : attack.damages;
    target.takeDamage(ability, damage);
    this.story?.harmed(target, ability, damage);
    if (this.setup.toTheDeath) return target.score(CON) === 0 ? win(attacker.side, DEAD) : ONGOING;
    return target.helpless ? win(attacker.side, HELPLESS) : ONGOING;
  }

  private stun(attacker: Mind, target: Mind, rounds: number): Ending {
    const { stunToWin } = this.setup;
    if (stunToWin !== undefined) target.takeStun(rounds);
    this.story?.stunned(target, rounds, stunToWin);
    return stunToWin !== undefined && target.stunTaken >= stunToWin ? win(attacker.side, STUNNED) : ONGOING;
  }
}
