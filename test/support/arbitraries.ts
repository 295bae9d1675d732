import fc from 'fast-check';

/** PSIDUEL_RUNS=20 runs twenty times as many cases, after a change to the compiler, the rules or a parser. */
export const TIMES = Number(process.env.PSIDUEL_RUNS ?? 1);

export const holds = (arbitrary, runs, check) =>
  fc.assert(fc.asyncProperty(arbitrary, check), { seed: 2001, numRuns: runs * TIMES, endOnFailure: true });

export const between = (min, max) => fc.integer({ min, max });
