import type { Origin } from '../../provenance.js';
import { grid } from '../grid.js';
import { defenselessMatrix, MATRIX, modeTables } from '../matrix/tables.js';
import type { Rules } from './fields.js';

const POTENTIAL = { '1-10': -6, '11-25': -5, '26-50': -4, '51-75': 0, '76-90': 1, '91-99': 2, '100': 3 };

export const RULES: Rules = {
  ...modeTables([20, 10, 15, 10, 25], [1, 2, 4, 7, 10]),
  matrix: MATRIX,
  defenseless: defenselessMatrix(['1-10', '11-25', '26-50', '51-75', '76-90', '91-99', '100']),
  blastSaves: grid(['short', 'medium', 'long'], {
    '3-4': [19, 19, 17],
    '5-7': [17, 16, 15],
    '8-10': [15, 14, 13],
    '11-12': [13, 12, 11],
    '13-14': [11, 10, 9],
    '15-16': [9, 8, 7],
    '17': [7, 6, 5],
    '18': [5, 4, 3],
  }),
  blastEffects: {
    '3-4': { '1-100': 'death' },
    '5-7': { '1-100': 'coma' },
    '8-10': { '1-100': 'sleep' },
    '11-12': { '1-100': 'stun' },
    '13-14': { '1-100': 'confuse' },
    '15-16': { '1-100': 'enrage' },
    '17': { '1-100': 'feeblemind' },
    '18': { '1-100': 'insanity' },
  },
  blast: { leastStrength: 121, magicUser: 1, cleric: 2, helm: 4 },
  range: { medium: 80, long: 50 },
  potential: POTENTIAL,
  classes: grid(['mostPowers', 'powersPerAttackMode', 'powersPerDefenseMode'], {
    fighter: [20, 5, 4],
    thief: [20, 5, 4],
    'magic-user': [18, 4, 3],
    cleric: [18, 4, 3],
  }),
  strength: { chancePerLevel: 10, perPower: 2, perMode: 5, helm: 40 },
  rulings: { defenseChoice: 'secret', crushDefense: 'thought-shield' },
};

const SUCCESSOR: Origin = {
  status: 'borrowed',
  source: 'AD&D 1e, since no copy of Eldritch Wizardry’s own is at hand',
};
const FORERUNNER: Origin = {
  status: 'borrowed',
  source: 'the mind flayer’s blast in The Strategic Review 1',
};
const TRANSCRIBED: Origin = { status: 'attested', source: 'one public transcription of Eldritch Wizardry' };

export const PROVENANCE = {
  '': { status: 'attested', source: 'a published analysis of Eldritch Wizardry' },
  attacks: SUCCESSOR,
  ...Object.fromEntries(Object.keys(RULES.attacks).map((id) => [`attacks.${id}.cost`, TRANSCRIBED])),
  defenses: TRANSCRIBED,
  potential: TRANSCRIBED,
  matrix: SUCCESSOR,
  defenseless: SUCCESSOR,
  blastSaves: FORERUNNER,
  blastEffects: FORERUNNER,
  blast: FORERUNNER,
  'blast.leastStrength': { status: 'attested', source: 'a published analysis of Eldritch Wizardry' },
  range: { status: 'attested', source: 'a French translation of Eldritch Wizardry' },
} satisfies Record<string, Origin>;
