// A combatant's ability scores, as the rules count them.
import type { Ability } from '../../abilities.js';
import { ABILITIES } from '../../abilities.js';
import type { Sheet } from './fields.js';

export interface Scores {
  readonly abilities: Readonly<Record<Ability, number>>;
  readonly keyAbility: Ability;
  readonly lacking: readonly Ability[];
}

/** What stands for an ability that it lacks, so that every formula finds a modifier of 0. */
const NO_MODIFIER = 10;

export function scoresOf({ abilities: typed, keyAbility: chosen, keyScore }: Sheet): Scores {
  const height = (ability: Ability): number => (typed[ability] === 'none' ? 0 : typed[ability]);
  const keyAbility = chosen ?? ABILITIES.reduce((best, next) => (height(next) > height(best) ? next : best));
  const given = { ...typed, [keyAbility]: keyScore ?? typed[keyAbility] };
  const lacking = ABILITIES.filter((ability) => given[ability] === 'none');
  const abilities = { ...given, ...Object.fromEntries(lacking.map((ability) => [ability, NO_MODIFIER])) };
  return { abilities: abilities as Scores['abilities'], keyAbility, lacking };
}
