import { dnd3 } from './dnd3/index.js';
import { HAND_WRITTEN } from './hand-written.js';
import type { Ruleset } from './ruleset.js';

export const RULESETS: readonly Ruleset[] = [dnd3, ...HAND_WRITTEN];

export const RULESET_IDS: readonly string[] = RULESETS.map((ruleset) => ruleset.facts.id);

export function rulesetById(id: string): Ruleset {
  const ruleset = RULESETS.find(({ facts }) => facts.id === id);
  if (ruleset === undefined) throw new Error(`No ruleset has the id ${id}`);
  return ruleset;
}
