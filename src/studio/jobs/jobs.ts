// All that the page asks of a planner.

import type { Solution } from '../../analysis/solve.js';
import { solveResults } from '../../analysis/solve.js';
import type { Results } from '../../sim/results.js';
import type { Study } from '../model/study.js';
import { planOf } from '../model/study.js';
import type { JobContext } from './context.js';
import { fight, story } from './duels.js';
import { judge, tune } from './goals.js';
import { handout } from './handout.js';
import type { Live, Wanted } from './live.js';
import { liveResults } from './live.js';
import { review } from './review.js';

export const JOBS = {
  live: async (wanted: Wanted, context: JobContext<Live>): Promise<void> => {
    // The next pass waits, or its workers would take the cores that the page needs to draw this one.
    for await (const live of liveResults(wanted, context)) await context.tell(live);
  },
  /** It fails with the mistakes in a study's cells. Its goals are left out. */
  plan: async (study: Study, { signal }: JobContext<never>): Promise<void> => {
    await planOf(study, { signal, cellsOnly: true });
  },
  solve: async (results: Results, { signal, tell }: JobContext<Solution>): Promise<void> =>
    tell(await solveResults(results, signal)),
  handout,
  story,
  fight,
  review,
  judge,
  tune,
};

export type JobName = keyof typeof JOBS;
export type InputOf<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type ToldOf<Name extends JobName> = Parameters<Parameters<(typeof JOBS)[Name]>[1]['tell']>[0];
