import type { Count } from '../../counts.js';
import { ATTACKS, COMBAT_COUNTS, columnOf, DAMAGE, HITS, POINTS_LEFT, SPENT } from '../../counts.js';
import type { Dice } from '../../dice/dice.js';
import type { Throw } from '../../dice/notation.js';
import { showThrow } from '../../dice/notation.js';
import { purposes, seat, slot } from '../../dice/slots.js';
import type { Duel, Narrator } from '../../duel.js';
import type { Ending, Side } from '../../endings.js';
import { A, B, MUTUAL, ONGOING, other, SIDES, win } from '../../endings.js';
import { LIMITS } from '../../limits.js';
import type { Power } from '../power.js';

export const WAYS = ['outdone', 'struck-by-backlash'] as const;
const OUTDONE = WAYS.indexOf('outdone');
const STRUCK = WAYS.indexOf('struck-by-backlash');

export const COUNTS: readonly Count[] = [
  ...COMBAT_COUNTS,
  { id: 'backlash', label: 'Mean number of backlashes' },
  { id: 'critical', label: 'Criticals', minor: true },
  { id: 'fumble', label: 'Fumbles', minor: true },
];
const BACKLASH = columnOf(COUNTS, 'backlash');
const CRITICAL = columnOf(COUNTS, 'critical');
const FUMBLE = columnOf(COUNTS, 'fumble');

const ROLL = purposes({ check: 1, backlash: LIMITS.dice });

export interface Contestant extends Omit<Power, 'mac'> {
  readonly name: string;
  readonly points: number;
  /** The psp that it needs in hand to roll. */
  readonly needs: number;
  readonly leastToSucceed: number;
  readonly criticalCost: number;
}

export interface Setup {
  readonly sides: readonly [Contestant, Contestant];
  readonly backlash: Throw;
  readonly criticalFaces: readonly number[];
}

// The state is each side's psp, and then whether they are locked.
const LOCKED = 2;

/** Two minds reach for one object. */
export class Contest implements Duel {
  readonly turns = 1;
  readonly state = new Int32Array(3);
  readonly counts = new Float64Array(2 * COUNTS.length);

  constructor(
    private readonly setup: Setup,
    private readonly narrator?: Narrator,
  ) {}

  begin(): Ending {
    for (const side of SIDES) this.state[side] = this.setup.sides[side].points;
    this.state[LOCKED] = 0;
    return ONGOING;
  }

  stalemated(): boolean {
    return this.state[LOCKED] === 0 && !this.canPay(A) && !this.canPay(B);
  }

  turn(dice: Dice, round: number): Ending {
    if (this.state[LOCKED] === 1 && !(this.canPay(A) && this.canPay(B))) return this.breakLock(dice, round);
    const a = this.check(dice, round, A);
    const b = this.check(dice, round, B);
    this.state[LOCKED] = Number(a === b && a > 0);
    if (a !== b) return win(b === 0 || (a > 0 && a < b) ? A : B, OUTDONE);
    if (a > 0) this.narrator?.say('The dice are equal, and the two minds lock.');
    return ONGOING;
  }

  end(): void {
    for (const side of SIDES) this.counts[POINTS_LEFT + side]! += this.state[side]!;
  }

  private canPay(side: Side): boolean {
    return this.state[side]! >= this.setup.sides[side].needs;
  }

  /** Gives the die if it succeeded, and else 0. */
  private check(dice: Dice, round: number, side: Side): number {
    const { state, counts } = this;
    const mind = this.setup.sides[side];
    if (!this.canPay(side)) {
      this.narrator?.say(`${mind.name} cannot use its power.`);
      return 0;
    }
    const die = dice.roll(slotOf(round, side, ROLL.check), 20);
    const success = die >= mind.leastToSucceed;
    const telling = this.setup.criticalFaces.includes(die);
    const price = success ? (telling ? mind.criticalCost : mind.cost) : mind.failCost;
    const paid = Math.min(state[side]!, state[LOCKED] === 1 ? mind.cost : price);
    state[side]! -= paid;
    counts[SPENT + side]! += paid;
    counts[ATTACKS + side]!++;
    if (success) counts[HITS + side]!++;
    if (telling) counts[(success ? CRITICAL : FUMBLE) + side]!++;
    if (this.narrator) {
      const result = success ? (telling ? 'a critical' : 'a success') : telling ? 'a fumble' : 'a failure';
      this.narrator.say(
        `${mind.name} rolls ${this.narrator.faces()}, needing ${mind.leastToSucceed}: ${result}, for ${paid} psp (${state[side]} left).`,
      );
    }
    return success ? die : 0;
  }

  private breakLock(dice: Dice, round: number): Ending {
    const { backlash, sides } = this.setup;
    const ending = this.canPay(A) ? win(A, STRUCK) : this.canPay(B) ? win(B, STRUCK) : MUTUAL;
    for (const side of SIDES) {
      if (this.canPay(side)) continue;
      const lost = Math.max(0, dice.sum(slotOf(round, side, ROLL.backlash), backlash));
      this.state[side] = Math.max(0, this.state[side]! - lost);
      this.counts[DAMAGE + other(side)]! += lost;
      this.counts[BACKLASH + side]!++;
      this.narrator?.say(
        `${sides[side].name} cannot pay, and takes a backlash of ${lost} psp (${showThrow(backlash, this.narrator.faces())}).`,
      );
    }
    return ending;
  }
}

function slotOf(round: number, side: Side, purpose: number): number {
  return slot(round, seat(side), seat(other(side)), purpose);
}
