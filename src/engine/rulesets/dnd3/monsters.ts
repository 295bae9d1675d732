// From a fan translation of 3.0's psionic monsters, checked against PCGen's data and mirrors of the SRD.
import { ABILITIES } from '../../abilities.js';
import { UNLIMITED } from '../../limits.js';
import { monstersOf } from '../../monsters.js';
import type { Monster } from '../../ruleset.js';
import type { Sheet } from './fields.js';

interface StatBlock extends Omit<Monster, 'fields'> {
  readonly hitDice: number;
  /** From Strength to Charisma. */
  readonly scores: readonly (number | 'none')[];
  /** The whole save, with Wisdom. */
  readonly will: number;
  readonly feats?: Sheet['feats'];
}

/** In order of challenge rating. */
const STAT_BLOCKS: readonly StatBlock[] = [
  {
    name: 'Blue',
    hitDice: 1,
    scores: [8, 11, 11, 12, 14, 8],
    will: 2,
    attacks: ['ego-whip', 'mind-thrust'],
    defenses: ['empty-mind', 'mental-barrier'],
    sources: 2,
  },
  {
    name: 'Brain mole',
    hitDice: 1 / 4,
    scores: [3, 15, 10, 2, 14, 4],
    will: 2,
    attacks: ['mind-thrust'],
    defenses: ['empty-mind'],
    sources: 2,
    note: 'PCGen’s data also give it ego whip and mental barrier.',
  },
  {
    name: 'Puppeteer',
    hitDice: 1 / 16,
    scores: [1, 19, 11, 18, 16, 14],
    will: 3,
    attacks: ['ego-whip'],
    defenses: ['mental-barrier'],
    feats: ['psychic-bastion'],
    sources: 2,
  },
  {
    name: 'Thought eater',
    hitDice: 3,
    scores: [12, 18, 11, 7, 12, 10],
    will: 4,
    attacks: [],
    defenses: ['thought-shield'],
    sources: 3,
    note: 'It knows no attack mode, so it can only hold out.',
  },
  {
    name: 'Crysmal',
    hitDice: 6,
    scores: [15, 14, 12, 6, 10, 10],
    will: 2,
    attacks: ['ego-whip', 'mind-thrust'],
    defenses: ['empty-mind'],
    sources: 2,
  },
  {
    name: 'Temporal filcher',
    hitDice: 8,
    scores: [13, 17, 14, 7, 12, 10],
    will: 7,
    attacks: ['id-insinuation'],
    defenses: ['intellect-fortress', 'mental-barrier'],
    sources: 2,
  },
  {
    name: 'Udoroot',
    hitDice: 6,
    scores: [3, 10, 16, 'none', 13, 9],
    will: 3,
    attacks: ['id-insinuation', 'mind-thrust'],
    defenses: ['mental-barrier', 'thought-shield'],
    sources: 3,
  },
  {
    name: 'Intellect devourer',
    hitDice: 6,
    scores: [13, 19, 15, 12, 12, 10],
    will: 6,
    attacks: ['ego-whip', 'id-insinuation'],
    defenses: ['empty-mind', 'intellect-fortress', 'thought-shield'],
    sources: 3,
  },
  {
    name: 'Phthisic',
    hitDice: 6,
    scores: [23, 12, 21, 10, 16, 6],
    will: 8,
    attacks: ['ego-whip', 'id-insinuation'],
    defenses: ['mental-barrier', 'thought-shield'],
    sources: 2,
    note: 'Its modes have one source.',
  },
  {
    name: 'Caller in darkness',
    hitDice: 11,
    scores: ['none', 16, 'none', 14, 14, 15],
    will: 9,
    attacks: 'all',
    defenses: 'all',
    feats: ['mental-adversary'],
    sources: 2,
    note: 'Its modes have one source.',
  },
  {
    name: 'Cerebrilith',
    hitDice: 9,
    scores: [19, 13, 19, 15, 18, 14],
    will: 10,
    attacks: 'all',
    defenses: 'all',
    feats: ['mind-trap', 'psychic-bastion'],
    sources: 2,
  },
  {
    name: 'Neothelid',
    hitDice: 25,
    scores: [30, 7, 27, 16, 15, 9],
    will: 16,
    attacks: 'all',
    defenses: 'all',
    feats: ['psychic-bastion'],
    sources: 3,
  },
];

function monsterOf({ hitDice, scores, will, feats = [], ...monster }: StatBlock): Monster {
  const abilities = Object.fromEntries(ABILITIES.map((ability, index) => [ability, scores[index]]));
  const fields = {
    level: Math.max(1, hitDice),
    abilities,
    // The rule text adds Wisdom back, so that damage to it lowers the save.
    baseWill: will - Math.floor((Number(abilities.wis) - 10) / 2),
    points: UNLIMITED,
    feats,
    class: null,
    keyAbility: null,
    keyScore: null,
  };
  return { ...monster, fields };
}

export const MONSTERS = monstersOf(STAT_BLOCKS.map(monsterOf));
