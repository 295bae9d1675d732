import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { parse } from 'yaml';
import { InputError } from '../../src/experiment/input/problems.js';
import { run } from '../support/run.js';

export const sample = (name, more = {}) => ({
  ...parse(readFileSync(`test/results/samples/${name}.yaml`, 'utf8')),
  ...more,
});

export const withRules = (experiment, ...lines) => ({
  ...experiment,
  rules: { ...experiment.rules, procedure: `${lines.join('\n')}\n` },
});

/**
 * A metric in each cell, from the exact engine. Both sampling engines must play the same duels, and agree with it.
 * Groups have no vector engine.
 */
export async function figures(experiment, metric, engine = 'vector') {
  const small = { ...experiment, duels: 4000 };
  const [exact, auto, scalar] = await Promise.all(
    ['exact', 'auto', 'scalar'].map(async (each) => (await run(small, { engine: each })).cells),
  );
  expect(auto).toEqual(scalar.map((cell) => ({ ...cell, engine })));
  return exact.map(({ metrics }, index) => {
    const sampled = auto[index].metrics[metric];
    expect(sampled === null).toBe(metrics[metric] === null);
    if (sampled === null) return null;
    const { value } = metrics[metric];
    expect(Math.abs(sampled.value - value)).toBeLessThanOrEqual(sampled.high - sampled.low + 1e-9);
    return Number(value.toFixed(6));
  });
}

/** The message with which every engine refuses to give results. */
export async function refused(experiment) {
  const messages = [];
  for (const engine of ['auto', 'scalar', 'exact']) {
    const error = await run({ ...experiment, duels: 200 }, { engine }).catch((thrown) => thrown);
    expect(error, engine).toBeInstanceOf(InputError);
    messages.push(error.message);
  }
  return messages[0];
}
