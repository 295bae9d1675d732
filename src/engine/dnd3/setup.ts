// One cell's numbers, looked up once, as both the plain rules and the kernel take them.
import { ABILITIES } from '../combatant.js';
import type { Count } from '../counts.js';
import { COMBAT_COUNTS, columnOf } from '../counts.js';
import type { Throw } from '../dice/notation.js';
import { purposes } from '../dice/slots.js';
import type { Side } from '../endings.js';
import type { Teams } from '../groups/arena.js';
import type { Spot, TargetRule } from '../groups/roster.js';
import { LIMITS } from '../limits.js';
import type { Menu } from '../tactics.js';

export const STR = ABILITIES.indexOf('str');
export const DEX = ABILITIES.indexOf('dex');
export const CON = ABILITIES.indexOf('con');
export const WIS = ABILITIES.indexOf('wis');

export const WAYS = ['helpless', 'dead', 'stunned', 'cut-down'] as const;
export const HELPLESS = WAYS.indexOf('helpless');
export const DEAD = WAYS.indexOf('dead');
export const STUNNED = WAYS.indexOf('stunned');
export const CUT_DOWN = WAYS.indexOf('cut-down');

export const COUNTS: readonly Count[] = [
  ...COMBAT_COUNTS,
  { id: 'hpDamage', label: 'Hit point damage' },
  { id: 'recoveryDays', label: 'Recovery in days', minor: true },
];
export const HP_DAMAGE = columnOf(COUNTS, 'hpDamage');
export const RECOVERY_DAYS = columnOf(COUNTS, 'recoveryDays');

// A strike on one's own turn takes the slots of a save and its damage.
export const ROLL = purposes({
  save: 1,
  initiative: 1,
  coin: 1,
  attack: 1,
  defense: 1,
  damage: LIMITS.dice,
  opportunity: 1,
  opportunityDamage: LIMITS.dice,
  concentration: 1,
});

// The columns of an attack's `chart`. The defenses follow, in their table's order.
export const UNANSWERED_COLUMN = 0;
export const BUFFER_COLUMN = 1;
export const FIRST_DEFENSE_COLUMN = 2;

export interface Attack {
  /** Its position in the table of attacks. */
  readonly id: number;
  readonly name: string;
  readonly cost: number;
  readonly range: number;
  readonly cone: boolean;
  /** For Concentration. */
  readonly level: number;
  /** The ability whose modifier sets the DC. */
  readonly keyedTo: number;
  readonly damages: number;
  /** What it rolls against a psionic and against a non-psionic, with the attacker's `damageBonus`. */
  readonly dice: Throw;
  readonly stun: Throw;
  readonly ignoresHardness: boolean;
  /** Entries that this fight cannot come to are 0. */
  readonly chart: readonly number[];
}

export interface Defense {
  readonly column: number;
  readonly name: string;
  readonly cost: number;
  readonly hardness: number;
  /** In feet, if it covers allies. */
  readonly aura?: number;
}

export interface Weapon {
  readonly bonus: number;
  readonly dice: Throw;
}

export interface Sheet extends Spot {
  readonly name: string;
  readonly psionic: boolean;
  readonly scores: readonly number[];
  readonly points: number;
  readonly reserve: number;
  readonly baseWill: number;
  /** With the Dexterity modifier. */
  readonly initiative: number;
  /** The ability that sets all of its DCs, unless each mode has its own. */
  readonly keyAbility: number | undefined;
  readonly dcBonus: number;
  readonly damageBonus: number;
  readonly hardness: number;
  readonly hp: number;
  readonly ac: number;
  readonly speed: number;
  readonly concentration: number;
  readonly weapon: Weapon | undefined;
  readonly target: TargetRule;
  /** Only those that can come to be in range. */
  readonly attacks: Menu<Attack>;
  /** Which of `attacks` stands for the weapon, or `NOTHING`. */
  readonly strikes: number;
  /** All of its modes reach all of its foes, and always will. */
  readonly alwaysInRange: boolean;
  readonly defenses: Menu<Defense>;
  /** What it raises for an ally. */
  readonly guard: Defense | undefined;
}

/** The parts of 3.0's ordinary combat that weapons need. */
export interface Melee {
  readonly reach: number;
  readonly stunnedBonus: number;
  readonly concentrationDc: number;
}

export interface Setup {
  readonly teams: Teams<Sheet>;
  readonly surprise: Side | undefined;
  readonly maxRounds: number;
  readonly damageLowersModifiers: boolean;
  readonly naturalSaves: boolean;
  readonly toTheDeath: boolean;
  /** `undefined` if no amount of stun wins. */
  readonly stunToWin: number | undefined;
  /** Ability points healed in a day. */
  readonly healing: number;
  /** `undefined` if nobody is armed. */
  readonly melee: Melee | undefined;
}

export function modifier(score: number): number {
  return (score >> 1) - 5;
}

/** The chart's column for a target that raises nothing. */
export function bareColumn({ psionic }: Sheet): number {
  return psionic ? UNANSWERED_COLUMN : BUFFER_COLUMN;
}
