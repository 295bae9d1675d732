import type { ValueOf } from '../../fields.js';
import { bands, choice, flag, group, integer, optional, table } from '../../fields.js';
import { pointsField } from '../common.js';
import {
  CLASSES,
  DEFENSE_CHOICE,
  MATRIX_COMBATANT_FIELDS,
  MATRIX_FIELDS,
  percent,
  PRIVATE_FIELDS as SHARED_FIELDS,
} from '../matrix/fields.js';

/** The released dice have room for so many. */
export const MOST_LEVELS = 100;

export const RULE_FIELDS = group('The rules', {
  ...MATRIX_FIELDS,
  range: group('Percentages of the main matrix’s damage, rounded up', {
    medium: percent('The percentage of the damage that is dealt at medium range'),
    long: percent('The percentage of the damage that is dealt at long range'),
  }),
  potential: bands(
    'What psychic potential adds, for each level, to the chance to gain a power',
    integer('Percentage points', { percent: true }),
  ),
  classes: table(
    'Modes are learnt in the order of their tables, and the first attack mode with the first power',
    group('A class', {
      mostPowers: integer('The most powers that it can have', { min: 0, max: 1000 }),
      powersPerAttackMode: integer('How many powers it takes to learn each further attack mode', { min: 1 }),
      powersPerDefenseMode: integer('How many powers it takes to learn each defense mode', { min: 1 }),
    }),
    { keys: { extra: CLASSES } },
  ),
  strength: group('Attack strength is potential, and more for powers and modes', {
    chancePerLevel: integer('The percentage chance to gain a power is this times the level', {
      min: 0,
      percent: true,
    }),
    perPower: integer('Strength for each power', { min: 0, max: 100 }),
    perMode: integer('Strength for each mode', { min: 0, max: 100 }),
    helm: integer('Strength from a helm of telepathy, which cannot be spent', { min: 0 }),
  }),
  rulings: group('Where the text can be read several ways', {
    defenseChoice: DEFENSE_CHOICE,
    crushDefense: choice('Which defenses work against psychic crush', ['thought-shield', 'any']),
  }),
});

export const COMBATANT_FIELDS = group('A combatant', {
  ...MATRIX_COMBATANT_FIELDS,
  potential: integer('Psychic potential', { min: 1, max: 100, words: ['roll'], default: 50 }),
  points: optional(
    pointsField('Its attack strength; a character with points knows every mode', {
      label: 'attack strength',
    }),
  ),
  powers: optional(
    integer('How many powers it has, which sets its modes and strength if points is not given', {
      min: 0,
      max: 1000,
    }),
  ),
  level: optional(
    integer(
      'Its level; if neither points nor powers is given, it rolls its powers for each level in every duel',
      {
        min: 1,
        max: MOST_LEVELS,
      },
    ),
  ),
});

export const PRIVATE_FIELDS = {
  ...SHARED_FIELDS,
  rollsPotential: flag('Whether its potential is rolled'),
  rollsPowers: flag('Whether its powers are rolled by its level'),
};

export type Rules = ValueOf<typeof RULE_FIELDS>;
export type Sheet = ValueOf<typeof COMBATANT_FIELDS>;
