import type { Ruleset } from '../ruleset.js';
import { adnd1 } from './adnd1/index.js';
import adnd2 from './adnd2/about.yaml';
import adnd2Revised from './adnd2-revised/about.yaml';
import { fromData } from './blank/from-data.js';
import { blank } from './blank/index.js';
import { darksunContest } from './darksun/contest/index.js';
import { darksun } from './darksun/index.js';
import { dnd3 } from './dnd3/index.js';
import { odnd } from './odnd/index.js';
import { otherspace } from './otherspace/index.js';

export const RULESETS: readonly Ruleset[] = [
  dnd3,
  darksun,
  darksunContest,
  odnd,
  adnd1,
  otherspace,
  fromData(adnd2),
  fromData(adnd2Revised),
  blank,
];

export const RULESET_IDS: readonly string[] = RULESETS.map((ruleset) => ruleset.facts.id);

export function rulesetById(id: string): Ruleset {
  const ruleset = RULESETS.find(({ facts }) => facts.id === id);
  if (ruleset === undefined) throw new Error(`No ruleset has the id ${id}`);
  return ruleset;
}
