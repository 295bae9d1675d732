import type { PairQuestion } from '../dice/dice.js';

/** `edge` is what the attacker adds to the DC's die, less what the target adds to its save. */
export const saveFails: PairQuestion<boolean> = (dcDie, saveDie, edge) => saveDie < dcDie + edge;

export const naturalSaveFails: PairQuestion<boolean> = (dcDie, saveDie, edge) =>
  saveDie === 1 || (saveDie !== 20 && saveFails(dcDie, saveDie, edge));
