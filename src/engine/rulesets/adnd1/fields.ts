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
    medium: percent('The percentage of the damage that is dealt at medium range'),
    long: percent('The percentage of the next weaker row’s damage that is dealt at long range'),
    longInFirstRow: percent('The percentage that the first row deals at long range, rounded down'),
  }),
  strength: group('Attack strength is d100 and a bonus for Intelligence, Wisdom and Charisma', {
    bonusOver: integer('Each point of Intelligence, Wisdom or Charisma over this adds 1 to the bonus', {
      min: 0,
    }),
    multipliedOver: integer('The bonus is multiplied if two or three of those scores are over this', {
      min: 0,
    }),
    forTwo: integer('The multiplier if two scores are that high', { min: 0 }),
    forThree: integer('The multiplier if all three scores are that high', { min: 0 }),
  }),
  rulings: group('Where the text can be read several ways', {
    defenseChoice: DEFENSE_CHOICE,
    monsterHp: integer('The hit points of a monster that is given none, since the sources have none', {
      min: 1,
    }),
    rangeRounding: choice('Which way the damage that is left at medium and long range is rounded', [
      'up',
      'down',
    ]),
  }),
});

export const COMBATANT_FIELDS = group('A combatant', {
  ...MATRIX_COMBATANT_FIELDS,
  points: pointsField(
    'Its attack strength, which is half of a stat block’s psionic ability; its defense strength starts the same',
    {
      words: ['roll'],
      default: 'roll',
      label: 'attack strength',
    },
  ),
  range: optional(distance('The farthest that it can attack, where that is less than its modes reach')),
});

export const PRIVATE_FIELDS = {
  ...SHARED_FIELDS,
  shield: tactic('Thought shield, if it may use psychic crush', 'defenses'),
};

export type Rules = ValueOf<typeof RULE_FIELDS>;
export type Sheet = ValueOf<typeof COMBATANT_FIELDS>;
