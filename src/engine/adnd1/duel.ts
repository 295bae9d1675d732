import { scalePoints } from '../combatant.js';
import type { Dice } from '../dice/dice.js';
import type { Ending } from '../endings.js';
import { A, B, MUTUAL, ONGOING } from '../endings.js';
import type { Exchange, MatrixSetup } from '../matrix/duel.js';
import { MatrixDuel } from '../matrix/duel.js';
import type { Mind } from '../matrix/mind.js';
import { ROLL } from '../matrix/setup.js';
import { NOTHING } from '../tactics.js';

export interface Character {
  /** Its attack strength, or if that is `rolled` what is added to the d100. */
  readonly points: number;
  readonly rolled: boolean;
  readonly scale: number;
  /** Thought shield's position among its defenses, or `NOTHING`. */
  readonly shield: number;
}

export interface Setup extends MatrixSetup {
  readonly characters: readonly [Character, Character];
}

/** A round is one segment, in which both attack at once. */
export class Adnd1Duel extends MatrixDuel<Setup> {
  readonly turns = 1;

  turn(dice: Dice, round: number): Ending {
    const byA = this.exchanges[A];
    const byB = this.exchanges[B];
    const aAttacks = this.declare(dice, round, byA);
    const bAttacks = this.declare(dice, round, byB);
    if (aAttacks) this.answer(dice, round, byA, byB);
    if (bAttacks) this.answer(dice, round, byB, byA);
    if (aAttacks) this.pay(byA);
    if (bAttacks) this.pay(byB);
    const first = aAttacks ? this.resolve(dice, round, byA) : ONGOING;
    const second = bAttacks ? this.resolve(dice, round, byB) : ONGOING;
    return first === ONGOING ? second : second === ONGOING ? first : MUTUAL;
  }

  protected prepare(dice: Dice, mind: Mind, slots: number): void {
    const { points, rolled, scale } = this.setup.characters[mind.side];
    const strength = scalePoints(points + (rolled ? dice.roll(slots + ROLL.strength, 100) : 0), scale);
    mind.reset(strength, 2 * strength);
    if (rolled) this.story?.rolled(mind, ([die]) => `from d100 ${die} +${points}`);
  }

  protected harm(target: Mind, damage: number): void {
    target.drain(0, damage);
  }

  /** Whoever uses psychic crush can meet an attack with thought shield, and with nothing else. */
  private answer(dice: Dice, round: number, exchange: Exchange, reply: Exchange): void {
    const { target } = exchange;
    const { shield } = this.setup.characters[target.side];
    if (!reply.attack?.crush) this.meet(dice, round, exchange);
    else if (shield !== NOTHING && target.sheet.defenses[shield]!.cost <= target.defensePool)
      exchange.defense = shield;
  }
}
