import { scalePoints } from '../combatant.js';
import type { Dice } from '../dice/dice.js';
import { higher } from '../dice/dice.js';
import type { Ending } from '../endings.js';
import { A, B, ONGOING, win } from '../endings.js';
import type { MatrixSetup } from '../matrix/duel.js';
import { MatrixDuel } from '../matrix/duel.js';
import type { Mind } from '../matrix/mind.js';
import { MIND_SIZE } from '../matrix/mind.js';
import { ROLL } from '../matrix/setup.js';
import { STUNNED_BY_HELM } from '../matrix/ways.js';
import { counted } from '../names.js';
import type { Training } from './character.js';
import { attackModesOf, defenseModesOf, rollPowers, strengthOf } from './character.js';

/** What is not given is worked out or rolled: strength from powers, and powers from level. */
export interface Character {
  readonly potential: number | 'roll';
  readonly points: number | undefined;
  readonly powers: number | undefined;
  readonly level: number;
  readonly scale: number;
  readonly helm: boolean;
  readonly training: Training;
}

export interface Setup extends MatrixSetup {
  readonly characters: readonly [Character, Character];
}

/** Between a round's two turns, the side whose turn is next. */
const SECOND = 2 * MIND_SIZE;

export class OdndDuel extends MatrixDuel<Setup> {
  readonly turns = 2;

  turn(dice: Dice, round: number, turn: number): Ending {
    const side = turn === 0 ? this.rollInitiative(dice, round) : this.state[SECOND]!;
    this.state[SECOND] = turn === 0 ? side ^ 1 : 0;
    const exchange = this.exchanges[side]!;
    if (!this.declare(dice, round, exchange)) return ONGOING;
    this.meet(dice, round, exchange);
    this.pay(exchange);
    return this.resolve(dice, round, exchange);
  }

  protected prepare(dice: Dice, mind: Mind, slots: number): void {
    const character = this.setup.characters[mind.side];
    const { points, level, scale, training } = character;
    const potential =
      character.potential === 'roll' ? dice.roll(slots + ROLL.strength, 100) : character.potential;
    if (points !== undefined) {
      mind.reset(scalePoints(points, scale), potential);
      if (character.potential === 'roll') this.story?.rolled(mind, () => `and potential ${potential}`);
      return;
    }
    const powers = character.powers ?? rollPowers(dice, slots, training, potential, level);
    const attacks = attackModesOf(training, powers);
    const defenses = defenseModesOf(training, powers);
    mind.reset(scalePoints(strengthOf(training, potential, powers), scale), potential);
    mind.knows(attacks, defenses);
    this.story?.rolled(
      mind,
      () =>
        `from potential ${potential}, ${counted(powers, 'power')}, ${counted(attacks, 'attack mode')} and ${counted(defenses, 'defense mode')}`,
    );
  }

  protected harm(target: Mind, damage: number): void {
    target.drain(damage >> 1, damage - (damage >> 1));
  }

  protected override saved({ side }: Mind): Ending {
    return this.setup.characters[side].helm ? win(side, STUNNED_BY_HELM) : ONGOING;
  }

  private rollInitiative(dice: Dice, round: number): number {
    const { minds } = this;
    const slots = this.exchanges[A].slot(round, 0);
    // A lead of 100 or more decides it, whatever its size.
    const edge = Math.max(-100, Math.min(100, minds[A].totalStrength - minds[B].totalStrength));
    const lead =
      dice.askPair(slots + ROLL.initiative, 100, higher, edge) ||
      (dice.roll(slots + ROLL.coin, 2) === 1 ? 1 : -1);
    this.story?.initiative(minds, minds[lead > 0 ? A : B]);
    return lead > 0 ? A : B;
  }
}
