// One cell's numbers, looked up once, as both the plain rules and the kernel take them.

import type { Count } from '../counts.js';
import { COMBAT_COUNTS, columnOf } from '../counts.js';
import type { Throw } from '../dice/notation.js';
import { purposes } from '../dice/slots.js';
import type { Side } from '../endings.js';
import type { Teams } from '../groups/arena.js';
import type { Aim } from '../groups/cone.js';
import type { Spot, TargetRule } from '../groups/roster.js';
import { LIMITS } from '../limits.js';
import type { Menu } from '../tactics.js';
import type { AttackMode, Combatant, Rules } from './fields.js';
import type { Power } from './power.js';

export const WAYS = ['breached', 'forced-open', 'overpowered', 'dead'] as const;
export const BREACHED = WAYS.indexOf('breached');
export const FORCED_OPEN = WAYS.indexOf('forced-open');
export const OVERPOWERED = WAYS.indexOf('overpowered');
export const DEAD = WAYS.indexOf('dead');

export const COUNTS: readonly Count[] = [
  ...COMBAT_COUNTS,
  { id: 'forcedEntry', label: 'Share of duels won by forced entry', share: true },
  { id: 'hpDamage', label: 'Hit point damage' },
  { id: 'restHours', label: 'Rest in hours', minor: true },
];
export const FORCED_ENTRY = columnOf(COUNTS, 'forcedEntry');
export const HP_DAMAGE = columnOf(COUNTS, 'hpDamage');
export const REST_HOURS = columnOf(COUNTS, 'restHours');

const ATTACK_DICE = {
  hit: 1,
  block: 1,
  notice: 1,
  timer: 1,
  power: 1,
  turmoil: 1,
  mode: 1,
  damage: LIMITS.dice,
};
const ATTACK_SLOTS = LIMITS.dice + 20;

/** Within one of a round's two attacks. */
export const ROLL = purposes(ATTACK_DICE);
export const ROUND_ROLL = purposes({
  first: ATTACK_SLOTS,
  second: ATTACK_SLOTS,
  initiative: 1,
  defense: 1,
  attack: 1,
  reseal: 1,
  timer: 1,
  power: 1,
});

export interface Attack {
  /** Its position in the table of attacks. */
  readonly id: number;
  readonly name: string;
  readonly cost: number;
  readonly dice: Throw;
  readonly special: AttackMode['special'];
  readonly invades: AttackMode['invades'];
  readonly invadeDice: Throw;
  /** By the defense's `id`. Those that no foe can hold are 0, as is the last, which is for no defense. */
  readonly chart: readonly number[];
  /** For each foe, the penalty for range, which is 0 if that foe is out of it. */
  readonly penalties: readonly number[];
  /** The foes in range, as a bit set. */
  readonly reaches: number;
  /** For a cone: the penalty for each ally, and the ways to point it. */
  readonly allyPenalties?: readonly number[];
  readonly aims?: readonly Aim[];
}

export interface Defense {
  readonly id: number;
  readonly name: string;
  readonly cost: number;
  readonly perAttacker: number;
  /** The allies inside it, as a bit set; `undefined` for one that gives no shelter. */
  readonly shelters?: number;
}

export interface Sheet extends Spot {
  readonly name: string;
  readonly psionic: boolean;
  readonly mthac0: number;
  readonly mac: number;
  readonly points: number;
  readonly reserve: number;
  readonly hp: number;
  readonly save: number;
  /** Added to its save to notice a subtle attack. */
  readonly notice: number;
  readonly attacksInTwoRounds: number;
  readonly stack: number;
  readonly calledShot: boolean;
  readonly target: TargetRule;
  /** Only those that reach some foe. */
  readonly attacks: Menu<Attack>;
  readonly defenses: Menu<Defense>;
  readonly fallback: Defense;
  readonly block?: Pick<Attack, 'name' | 'cost' | 'penalties' | 'reaches'> & {
    readonly when: Combatant['block'];
  };
  readonly power?: Power & Pick<Attack, 'reaches'>;
}

export interface Setup {
  readonly teams: Teams<Sheet>;
  readonly surprise: Side | undefined;
  readonly maxRounds: number;
  readonly victory: Rules['rulings']['victory'];
  /** `undefined` if no number of them forces entry. */
  readonly forcedEntryHits: number | undefined;
  readonly breachAtZero: boolean;
  readonly calledShot: number;
  readonly dazed: number;
  readonly resealDie: number;
  readonly restHours: number;
}

/** Once in odd rounds and twice in even ones, for a mind that attacks three times in two. */
export function attacksIn(round: number, { attacksInTwoRounds }: Pick<Sheet, 'attacksInTwoRounds'>): number {
  return (attacksInTwoRounds + 1 - (round & 1)) >> 1;
}
