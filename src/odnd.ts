// The library's `odnd`: what Eldritch Wizardry says of a psionic outside a duel. No game uses it. Chances are from 0 to 1.
import { nearestBand } from './engine/bands.js';
import type { Tree } from './engine/fields.js';
import { rulesetById } from './engine/rulesets/index.js';

type PsionicClass = 'fighter' | 'thief' | 'magic-user' | 'cleric';

interface Tables {
  readonly potential: Readonly<Record<string, number>>;
  readonly strength: { readonly chancePerLevel: number };
}

function requireWhole(name: string, value: number, least: number, most = Number.MAX_SAFE_INTEGER): void {
  if (!Number.isInteger(value) || value < least || value > most)
    throw new RangeError(
      `${name} must be a whole number from ${least}${most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : ''}, not ${value}`,
    );
}

export interface Candidate {
  readonly abilities: { readonly int?: number; readonly wis?: number; readonly cha?: number };
  readonly class?: PsionicClass | 'monk' | 'druid';
  readonly human?: boolean;
}

/** One human in ten with a 15 in Intelligence, Wisdom or Charisma is psionic, unless a monk or a druid. */
export function psionicChance({
  abilities: { int = 0, wis = 0, cha = 0 },
  class: calling,
  human = true,
}: Candidate): number {
  return human && calling !== 'monk' && calling !== 'druid' && Math.max(int, wis, cha) >= 15 ? 0.1 : 0;
}

/** The chance to gain a power on reaching a level. */
export function powerChance(potential: number, level: number): number {
  requireWhole('potential', potential, 1, 100);
  requireWhole('level', level, 1);
  const { potential: bonuses, strength } = rulesetById('odnd').rules as Tree & Tables;
  const bonus = bonuses[nearestBand(bonuses, potential)] ?? 0;
  return Math.min(100, level * (strength.chancePerLevel + bonus)) / 100;
}

/** How much of each thing a class gives up for its powers. */
export interface Penalties {
  readonly followers: number;
  readonly strength: number;
  readonly dexterity: number;
  readonly spellLevels: number;
  /** Levels at which it turns undead. */
  readonly turning: number;
}

export function classPenalties(calling: PsionicClass, powers: number): Penalties {
  requireWhole('powers', powers, 0);
  const none = { followers: 0, strength: 0, dexterity: 0, spellLevels: 0, turning: 0 };
  const [perFour, spellLevels] = [Math.floor(powers / 4), (powers * (powers + 1)) / 2];
  switch (calling) {
    case 'fighter':
      return { ...none, followers: powers, strength: perFour };
    case 'thief':
      return { ...none, dexterity: perFour };
    case 'magic-user':
      return { ...none, spellLevels };
    case 'cleric':
      return { ...none, spellLevels, turning: powers };
    default:
      throw new RangeError(`The class must be fighter, thief, magic-user or cleric, not ${calling}`);
  }
}

/** The chance that a psionic within `senseRange` notices a use that has lasted this many rounds. */
export function senseChance(rounds: number): number {
  requireWhole('rounds', rounds, 0);
  return Math.min(10, rounds) / 10;
}

function oneOf(name: string, table: Readonly<Record<string, number>>, key: string): number {
  if (!Object.hasOwn(table, key))
    throw new RangeError(`The ${name} must be one of ${Object.keys(table).join(', ')}, not ${key}`);
  return table[key] as number;
}

/** How far away a use can be sensed, given the range of what was used. */
export function senseRange(range: number, used: 'basic' | 'superior' | 'mode'): number {
  return range * oneOf('kind of use', { basic: 1, superior: 2, mode: 3 }, used);
}

export function hoursToRecover(
  points: number,
  doing: 'walking' | 'resting' | 'sleeping' = 'resting',
): number {
  requireWhole('points', points, 0);
  return points / oneOf('activity', { walking: 6, resting: 12, sleeping: 24 }, doing);
}
