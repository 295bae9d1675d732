// Runs experiments from the source, on this thread.

import { parseText } from '../../src/experiment/input/parse.js';
import { InputError } from '../../src/experiment/input/problems.js';
import { planExperiment } from '../../src/experiment/plan/plan.js';
import { loadPlan } from '../../src/node/experiment.js';
import { simulate } from '../../src/sim/simulate.js';
import { THIS_THREAD } from '../../src/sim/this-thread.js';

/** Takes YAML text (with a line break in it), a file's path or an object. */
export function plan(experiment, options = {}) {
  return typeof experiment === 'string' && experiment.includes('\n')
    ? planExperiment(parseText(experiment, 'test.yaml'))
    : loadPlan(experiment, options);
}

export async function run(experiment, options = {}) {
  const planned = await plan(experiment, options);
  return simulate(planned, { runner: THIS_THREAD, engine: options.engine });
}

export async function runCell(experiment, options = {}) {
  return (await run(experiment, options)).cells[0];
}

/** The exact value of each metric of an experiment's first cell. */
export async function exactly(experiment) {
  const { metrics } = await runCell(experiment, { engine: 'exact' });
  return Object.fromEntries(
    Object.entries(metrics).map(([name, estimate]) => [name, estimate?.value ?? null]),
  );
}

/** The message that an experiment is refused with. */
export async function refusal(experiment, options = {}) {
  try {
    await plan(experiment, options);
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
  throw new Error('The experiment was accepted');
}
