// One cell's numbers, looked up once, as both the plain rules and the kernel take them.
import { ABILITIES } from '../combatant.js';
import type { Throw } from '../dice/notation.js';
import { purposes } from '../dice/slots.js';
import type { Side } from '../endings.js';
import { LIMITS } from '../limits.js';
import type { Menu } from '../tactics.js';

export const DEX = ABILITIES.indexOf('dex');
export const CON = ABILITIES.indexOf('con');
export const WIS = ABILITIES.indexOf('wis');

export const WAYS = ['helpless', 'dead', 'stunned'] as const;
export const HELPLESS = WAYS.indexOf('helpless');
export const DEAD = WAYS.indexOf('dead');
export const STUNNED = WAYS.indexOf('stunned');

export const ROLL = purposes({ save: 1, initiative: 1, coin: 1, attack: 1, defense: 1, damage: LIMITS.dice });

export interface Attack {
  readonly name: string;
  readonly cost: number;
  /** The ability whose modifier sets the DC. */
  readonly keyedTo: number;
  readonly damages: number;
  /** What it rolls against this foe, be that damage or stun, with the attacker's `damageBonus`. */
  readonly dice: Throw;
  readonly ignoresHardness: boolean;
  /** Its chart entry when the foe raises nothing (a non-psionic never does), then against each of its defenses. */
  readonly chart: readonly number[];
}

export interface Defense {
  readonly name: string;
  readonly cost: number;
  readonly hardness: number;
}

export interface Sheet {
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
  /** Only those in range. */
  readonly attacks: Menu<Attack>;
  readonly defenses: Menu<Defense>;
}

export interface Setup {
  readonly sheets: readonly [Sheet, Sheet];
  readonly surprise: Side | undefined;
  readonly maxRounds: number;
  readonly damageLowersModifiers: boolean;
  readonly naturalSaves: boolean;
  readonly toTheDeath: boolean;
  /** `undefined` if no amount of stun wins. */
  readonly stunToWin: number | undefined;
}

export function modifier(score: number): number {
  return (score >> 1) - 5;
}
