import type { Count } from '../counts.js';
import { ATTACK_COUNTS, ATTACKS, columnOf, HITS } from '../counts.js';
import type { Dice } from '../dice/dice.js';
import type { Throw } from '../dice/notation.js';
import { purposes, seat, slot } from '../dice/slots.js';
import type { Duel, Narrator } from '../duel.js';
import type { Ending, Side } from '../endings.js';
import { A, B, ONGOING, other, win } from '../endings.js';
import { LIMITS } from '../limits.js';
import { minus, signed } from '../names.js';
import { rankName } from './fields.js';

export const WAYS = ['overcome', 'struck-by-backlash'] as const;
const OVERCOME = WAYS.indexOf('overcome');
const STRUCK = WAYS.indexOf('struck-by-backlash');

export const COUNTS: readonly Count[] = [
  ...ATTACK_COUNTS,
  { id: 'backlash', label: 'Mean number of backlashes' },
];
const BACKLASH = columnOf(COUNTS, 'backlash');

const ROLL = purposes({ coin: 1, skill: LIMITS.dice, resist: LIMITS.dice });

export interface Sheet {
  readonly name: string;
  readonly psionic: boolean;
  readonly skill: number;
  /** Less its injury. */
  readonly psi: number;
  readonly effect: number;
  readonly resist: number;
}

export interface Setup {
  readonly sheets: readonly [Sheet, Sheet];
  readonly surprise: Side | undefined;
  /** A Fudge die is a d3 less 2. */
  readonly fudge: Throw;
  readonly backlashAt: number;
  readonly toResist: number;
  readonly backlashLoses: boolean;
}

export class OtherSpaceDuel implements Duel {
  readonly turns = 2;
  /** The side that goes first. */
  readonly state = new Int32Array(1);
  readonly counts = new Float64Array(2 * COUNTS.length);

  constructor(
    private readonly setup: Setup,
    private readonly narrator?: Narrator,
  ) {}

  begin(dice: Dice): Ending {
    const { surprise, sheets } = this.setup;
    const first = surprise ?? (dice.roll(slot(0, seat(A), seat(B), ROLL.coin), 2) === 1 ? A : B);
    this.state[0] = first;
    this.narrator?.say(
      `${sheets[first].name} goes first, ${this.narrator.faces().length > 0 ? 'on a coin' : 'with surprise'}.`,
    );
    return ONGOING;
  }

  stalemated(): boolean {
    return !this.setup.sheets[A].psionic && !this.setup.sheets[B].psionic;
  }

  turn(dice: Dice, round: number, turn: number): Ending {
    const { setup, counts, narrator } = this;
    const side = (this.state[0]! ^ turn) as Side;
    const { name, psionic, skill, psi, effect } = setup.sheets[side];
    if (!psionic) return ONGOING;
    const slots = slot(round, seat(side), seat(other(side)), 0);
    const rolled = skill + dice.sum(slots + ROLL.skill, setup.fudge);
    const total = rolled + psi - effect;
    counts[ATTACKS + side]!++;
    narrator?.say(
      `${name} rolls ${this.shown(rolled)}: with Psi ${signed(psi)} and an effect of ${effect}, a total of ${minus(total)}.`,
    );
    if (total <= setup.backlashAt) {
      counts[BACKLASH + side]!++;
      narrator?.say('  A backlash.');
      return setup.backlashLoses ? win(other(side), STRUCK) : ONGOING;
    }
    if (total < 0) {
      narrator?.say('  Nothing happens.');
      return ONGOING;
    }

    const foe = setup.sheets[other(side)];
    const resistance = foe.resist + dice.sum(slots + ROLL.resist, setup.fudge);
    const resists = resistance - total >= setup.toResist;
    narrator?.say(
      `  ${foe.name} rolls ${this.shown(resistance)} at ${signed(-total)}, and ${resists ? 'resists' : 'fails to resist'}.`,
    );
    if (resists) return ONGOING;
    counts[HITS + side]!++;
    return win(side, OVERCOME);
  }

  end(): void {}

  private shown(points: number): string {
    const faces = this.narrator!.faces().map((face) => '−0+'.charAt(face - 1));
    return `${rankName(points)} (${faces.join(' ') || 'no dice'})`;
  }
}
