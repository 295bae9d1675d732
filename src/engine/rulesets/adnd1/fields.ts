import type { ValueOf } from '../../fields.js';
import { choice, distance, group, integer, optional, tactic } from '../../fields.js';
import { pointsField } from '../common.js';
import {
  DEFENSE_CHOICE,
  MATRIX_COMBATANT_FIELDS,
  MATRIX_FIELDS,
  percent,
  PRIVATE_FIELDS as SHARED_FIELDS,
} from '../matrix/fields.js';

export const RULE_FIELDS = group('The rules', {
  ...MATRIX_FIELDS,
  range: group('Percentages of the main matrix’s damage', {
    medium: percent('At medium range'),
    long: percent('At long range, of the next weaker row'),
    longInFirstRow: percent('At long range in the first row, rounded down'),
  }),
  strength: group('Attack strength is d100 and a bonus for Intelligence, Wisdom and Charisma', {
    bonusOver: integer('Each point of those over this adds 1', { min: 0 }),
    multipliedOver: integer('Scores over this multiply the bonus', { min: 0 }),
    forTwo: integer('By this for two of them', { min: 0 }),
    forThree: integer('By this for all three', { min: 0 }),
  }),
  rulings: group('Where the text can be read several ways', {
    defenseChoice: DEFENSE_CHOICE,
    rangeRounding: choice('Which way the damage that is left at medium and long range is rounded', [
      'up',
      'down',
    ]),
  }),
});

export const COMBATANT_FIELDS = group('A combatant', {
  ...MATRIX_COMBATANT_FIELDS,
  points: pointsField('Attack strength, which defense strength equals', {
    words: ['roll'],
    default: 'roll',
    label: 'attack strength',
  }),
  range: optional(distance('The farthest that it can attack, where that is less than its modes reach')),
});

export const PRIVATE_FIELDS = {
  ...SHARED_FIELDS,
  shield: tactic('Thought shield, if it may use psychic crush', 'defenses', { isUsed: true }),
};

export type Rules = ValueOf<typeof RULE_FIELDS>;
export type Sheet = ValueOf<typeof COMBATANT_FIELDS>;
