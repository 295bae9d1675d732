// AD&D 1e's matrices and ranges, which `odnd` borrows.

import { grid } from '../grid.js';
import type { AttackMode, MatrixRules } from './fields.js';
import type { Letter } from './ways.js';

const DEFENSES = [
  'mind-blank',
  'thought-shield',
  'mental-barrier',
  'intellect-fortress',
  'tower-of-iron-will',
];

/** Each edition has its own costs, in the order of the book. */
export function modeTables(
  attackCosts: readonly number[],
  defenseCosts: readonly number[],
): Pick<MatrixRules, 'attacks' | 'defenses'> {
  const attacks: Record<string, Omit<AttackMode, 'cost'>> = {
    'psionic-blast': { shortRange: 20, mediumRange: 40, range: 60, special: 'blast' },
    'mind-thrust': { shortRange: 30, mediumRange: 60, range: 90 },
    'ego-whip': { shortRange: 40, mediumRange: 80, range: 120 },
    'id-insinuation': { shortRange: 60, mediumRange: 120, range: 180 },
    'psychic-crush': { range: 50, special: 'crush' },
  };
  return {
    attacks: Object.fromEntries(
      Object.entries(attacks).map(([id, mode], index) => [id, { cost: attackCosts[index]!, ...mode }]),
    ),
    defenses: Object.fromEntries(DEFENSES.map((id, index) => [id, { cost: defenseCosts[index]! }])),
  };
}

export const MATRIX: MatrixRules['matrix'] = {
  '1-25': grid(DEFENSES, {
    'psionic-blast': [3, 7, 4, 1, 0],
    'mind-thrust': [12, 4, 0, 0, 1],
    'ego-whip': [8, 3, 0, 0, 0],
    'id-insinuation': [1, 6, 8, 1, 1],
    'psychic-crush': [2, 0, 0, 0, 0],
  }),
  '26-50': grid(DEFENSES, {
    'psionic-blast': [6, 9, 6, 2, 0],
    'mind-thrust': [15, 6, 1, 0, 2],
    'ego-whip': [12, 4, 0, 0, 0],
    'id-insinuation': [2, 8, 10, 3, 3],
    'psychic-crush': [5, 2, 1, 0, 0],
  }),
  '51-75': grid(DEFENSES, {
    'psionic-blast': [10, 12, 9, 4, 1],
    'mind-thrust': [18, 9, 2, 2, 3],
    'ego-whip': [17, 6, 1, 1, 1],
    'id-insinuation': [4, 11, 13, 7, 6],
    'psychic-crush': [9, 4, 2, 1, 0],
  }),
  '76-100': grid(DEFENSES, {
    'psionic-blast': [15, 16, 13, 7, 2],
    'mind-thrust': [22, 13, 5, 4, 5],
    'ego-whip': [23, 9, 3, 2, 3],
    'id-insinuation': [7, 15, 17, 12, 10],
    'psychic-crush': [14, 7, 5, 3, 2],
  }),
  '101-125': grid(DEFENSES, {
    'psionic-blast': [21, 21, 18, 11, 4],
    'mind-thrust': [26, 18, 9, 7, 8],
    'ego-whip': [30, 13, 6, 4, 6],
    'id-insinuation': [11, 20, 22, 18, 15],
    'psychic-crush': [20, 11, 9, 6, 4],
  }),
  '126+': grid(DEFENSES, {
    'psionic-blast': [28, 27, 24, 16, 7],
    'mind-thrust': [30, 24, 16, 11, 12],
    'ego-whip': [38, 18, 10, 7, 10],
    'id-insinuation': [16, 26, 28, 25, 21],
    'psychic-crush': [27, 16, 14, 10, 7],
  }),
};

/** The editions head its seven columns differently. */
export const defenselessMatrix = (columns: readonly string[]): MatrixRules['defenseless'] => ({
  '1-25': grid<string, number | Letter>(columns, {
    'psionic-blast': ['D', 'C', 'C', 15, 10, 5, 5],
    'mind-thrust': ['W', 'W', 40, 35, 30, 25, 20],
    'ego-whip': [30, 25, 20, 15, 10, 5, 5],
    'id-insinuation': [40, 35, 30, 25, 20, 15, 10],
    'psychic-crush': [72, 60, 50, 40, 30, 20, 10],
  }),
  '26-50': grid<string, number | Letter>(columns, {
    'psionic-blast': ['S', 'D', 'C', 'C', 15, 10, 5],
    'mind-thrust': ['W', 'W', 'W', 40, 35, 30, 25],
    'ego-whip': [35, 30, 25, 20, 15, 10, 5],
    'id-insinuation': ['R', 40, 35, 30, 25, 20, 15],
    'psychic-crush': [75, 62, 52, 42, 32, 22, 12],
  }),
  '51-75': grid<string, number | Letter>(columns, {
    'psionic-blast': ['W', 'S', 'D', 'C', 'C', 15, 10],
    'mind-thrust': ['P', 'W', 'W', 'W', 40, 35, 30],
    'ego-whip': [40, 35, 30, 25, 20, 15, 10],
    'id-insinuation': ['R', 'R', 40, 35, 30, 25, 20],
    'psychic-crush': [79, 65, 55, 45, 35, 25, 15],
  }),
  '76-100': grid<string, number | Letter>(columns, {
    'psionic-blast': ['P', 'W', 'S', 'D', 'C', 'C', 15],
    'mind-thrust': ['P', 'P', 'W', 'W', 'W', 40, 35],
    'ego-whip': ['P', 40, 35, 30, 25, 20, 15],
    'id-insinuation': ['R', 'R', 'R', 40, 35, 30, 25],
    'psychic-crush': [84, 69, 59, 49, 39, 29, 19],
  }),
  '101-125': grid<string, number | Letter>(columns, {
    'psionic-blast': ['K', 'P', 'W', 'S', 'D', 'C', 'C'],
    'mind-thrust': ['P', 'P', 'P', 'W', 'W', 'W', 40],
    'ego-whip': ['I', 'P', 40, 35, 30, 25, 20],
    'id-insinuation': ['R', 'R', 'R', 'R', 40, 35, 30],
    'psychic-crush': [90, 74, 64, 54, 44, 34, 24],
  }),
  '126+': grid<string, number | Letter>(columns, {
    'psionic-blast': ['K', 'K', 'P', 'W', 'S', 'D', 'C'],
    'mind-thrust': ['P', 'P', 'P', 'P', 'W', 'W', 'W'],
    'ego-whip': ['I', 'I', 'P', 40, 35, 30, 25],
    'id-insinuation': ['R', 'R', 'R', 'R', 'R', 40, 35],
    'psychic-crush': [97, 80, 70, 60, 50, 40, 30],
  }),
});
