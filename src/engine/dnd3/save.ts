import type { PairQuestion, Question } from '../dice/dice.js';

/** `edge` is what the attacker adds to the DC's die, less what the target adds to its save. */
export const saveFails: PairQuestion<boolean> = (dcDie, saveDie, edge) => saveDie < dcDie + edge;

export const naturalSaveFails: PairQuestion<boolean> = (dcDie, saveDie, edge) =>
  saveDie === 1 || (saveDie !== 20 && saveFails(dcDie, saveDie, edge));

/** The same for one of several saves against one DC die, which `edge` then includes. */
export const loneSaveFails: Question<boolean> = (saveDie, edge) => saveFails(0, saveDie, edge);
export const naturalLoneSaveFails: Question<boolean> = (saveDie, edge) => naturalSaveFails(0, saveDie, edge);
