// The rulesets whose duels are TypeScript. A worker looks them up here, and so need not load the compiler.
import { adnd1 } from './adnd1/index.js';
import { darksunContest } from './darksun/contest/index.js';
import { darksun } from './darksun/index.js';
import { odnd } from './odnd/index.js';
import { otherspace } from './otherspace/index.js';
import type { Ruleset } from './ruleset.js';

export const HAND_WRITTEN: readonly Ruleset[] = [darksun, darksunContest, odnd, adnd1, otherspace];
