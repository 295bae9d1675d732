import { expect } from 'vitest';
import { InputError } from '../../src/experiment/input/problems.js';
import { plan } from '../support/run.js';
import { compareEngines } from './generated/compare.js';

export const lines = (...texts) => `${texts.join('\n')}\n`;

/** A duel of one round under a procedure. */
export const under = (procedure, { rules, ...more } = {}) => ({
  ruleset: 'dnd3',
  both: { points: 20, attack: 'ego-whip', defense: 'empty-mind' },
  maxRounds: 1,
  ...more,
  // A text of one line would be placed by its field alone.
  rules: { ...rules, procedure: `${procedure}\n# The end\n` },
});

/** Whether rule text is 'refused', plainly and with a line, or 'played' alike by every engine. Anything else fails. */
export async function resultOf(experiment) {
  try {
    const [cell] = (await plan(experiment)).cells;
    compareEngines(cell);
    return 'played';
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    expect(error.message).not.toMatch(/undefined|NaN|\[object/);
    expect(
      error.problems.filter(({ place }) => place?.line === undefined),
      'problems without a line',
    ).toEqual([]);
    return 'refused';
  }
}
