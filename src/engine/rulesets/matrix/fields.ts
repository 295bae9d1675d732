// The fields that OD&D and AD&D 1e have in common.

import type { Field, Values } from '../../fields.js';
import {
  bands,
  choice,
  cost,
  distance,
  flag,
  group,
  integer,
  notation,
  optional,
  orFormula,
  table,
  tactic,
  text,
} from '../../fields.js';
import { LIMITS } from '../../limits.js';
import { ABILITY_SCORES, NAME, POINT_FIELDS, PSIONIC } from '../common.js';
import type { Letter } from './ways.js';
import { EFFECTS, LETTERS } from './ways.js';

export const CLASSES = ['fighter', 'thief', 'magic-user', 'cleric'] as const;

const name = optional(text('Its name in reports'));
const COST = cost('Strength points', ['attack']);
const range = (doc: string): Field<number> => distance(doc, { feetPerInch: 10 });
const attacks = { keys: { from: ['attacks'] } };

const ENTRY = notation<number | Letter>('Points, a percentage for psychic crush, or a letter', {
  expects: `a whole number from 0, or one of the letters ${LETTERS.join(', ')}`,
  read: (typed) => {
    const entry = typed.trim().toUpperCase().replace(/ ?%$/, '');
    if (LETTERS.includes(entry as Letter)) return entry as Letter;
    return /^\d+$/.test(entry) && Number(entry) <= LIMITS.gameNumber ? Number(entry) : undefined;
  },
});

export const percent = (doc: string): Field<number> => integer(doc, { min: 0, max: 1000, percent: true });

export const MATRIX_FIELDS = {
  attacks: table(
    'Ranges are in feet. A blast can reach a non-psionic, and a crush’s entries are chances to kill',
    group('An attack mode', {
      name,
      cost: COST,
      shortRange: optional(
        range('It has its full effect up to this distance; by default that is its whole range'),
      ),
      mediumRange: optional(range('Beyond here it is at long range')),
      range: range('As far as it reaches'),
      special: optional(choice('Which special rules it follows', ['blast', 'crush'])),
    }),
    { label: 'Attack modes' },
  ),
  defenses: table(
    'A defense is paid for each attack that it meets',
    group('A defense mode', { name, cost: COST }),
    { label: 'Defense modes' },
  ),
  matrix: bands(
    'By the attacker’s total strength: damage, or psychic crush’s percentage to kill',
    table(
      'A band of strength',
      table('An attack', orFormula(integer('Damage', { min: 0, percent: true }), 'certain'), {
        keys: { from: ['defenses'] },
      }),
      attacks,
    ),
    { label: 'Main matrix' },
  ),
  defenseless: bands(
    'By the attacker’s attack strength, against a mind with no defense. Any letter wins: C is confused, D dazed, I idiocy, K killed, P a power lost for good, R robot, S sleep or coma, and W wounded',
    table('A band of strength', bands('An attack', ENTRY), attacks),
    { label: 'Defenseless matrix' },
  ),
  blastSaves: bands(
    'The least d20 with which a non-psionic saves against a blast',
    group('A band of ability', {
      short: integer('At short range'),
      medium: integer('At medium range'),
      long: integer('At long range'),
    }),
    { label: 'Saves against a blast' },
  ),
  blastEffects: bands(
    'What happens to a non-psionic that fails its save, by its ability score and a d100',
    bands('A band of ability', choice('An effect', EFFECTS)),
    {
      label: 'Effects of a blast',
    },
  ),
  blast: group('Against a non-psionic', {
    leastStrength: integer('The least attack strength with which a non-psionic can be blasted', { min: 0 }),
    magicUser: integer('Added to a magic-user’s save'),
    cleric: integer('Added to a cleric’s save'),
    helm: integer('Added to the save of a target in a helm of telepathy'),
  }),
};

export const DEFENSE_CHOICE = choice(
  'Whether a defender follows its tactic, raises its most effective mode, or weighs that against the cost',
  ['secret', 'instinct', 'informed'],
);

export const MODE_LETTERS = {
  attacks: { A: 'psionic-blast', B: 'mind-thrust', C: 'ego-whip', D: 'id-insinuation', E: 'psychic-crush' },
  defenses: {
    F: 'mind-blank',
    G: 'thought-shield',
    H: 'mental-barrier',
    I: 'intellect-fortress',
    J: 'tower-of-iron-will',
  },
};

export const MATRIX_COMBATANT_FIELDS = {
  name: NAME,
  psionic: PSIONIC,
  class: choice('Its class', CLASSES, { default: 'fighter' }),
  abilities: ABILITY_SCORES,
  hp: integer('Its hit points, which take the defenseless matrix’s damage once its attack strength is gone', {
    min: 1,
    default: 1,
    label: 'hit points',
  }),
  helm: flag('Whether it wears a helm of telepathy', { default: false }),
  saveBonus: integer('Added to a non-psionic’s save, to allow for its race and condition', { default: 0 }),
  ...POINT_FIELDS,
  attack: optional(tactic('How it attacks', 'attacks', { letters: MODE_LETTERS.attacks })),
  defense: tactic('How it answers an attack', 'defenses', {
    default: 'none',
    letters: MODE_LETTERS.defenses,
  }),
};

/** What `sheet.ts` works out for the rule text. */
export const PRIVATE_FIELDS = {
  derivesPoints: flag('Whether the rule text works out its strength'),
  hasFormula: flag('Whether its strength was given as a formula'),
  scaleTop: integer('Its pointsScale is this', { min: 0, max: LIMITS.ruleNumber }),
  scaleBottom: integer('Over this', { min: 1, max: LIMITS.ruleNumber }),
};

export type MatrixRules = Values<typeof MATRIX_FIELDS> & {
  readonly rulings: Values<{ defenseChoice: typeof DEFENSE_CHOICE }>;
};
export type AttackMode = MatrixRules['attacks'][string];
export type MatrixSheet = Values<typeof MATRIX_COMBATANT_FIELDS>;
