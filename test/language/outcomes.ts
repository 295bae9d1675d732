// The chance of each value of a formula, on every engine, against brute force.
import { expect } from 'vitest';
import { plan, run } from '../support/run.js';
import { compareEngines } from './generated/compare.js';

/** Every way that some dice can fall. */
export const fallsOf = (...sides) =>
  sides.reduce(
    (falls, size) =>
      falls.flatMap((faces) => Array.from({ length: size }, (_, face) => [...faces, face + 1])),
    [[]],
  );

export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** It is capped, to fit the vector engine's lanes. */
export const squareOf = (value) => Math.min(value, 50) ** 2;

/** One attack by A, which counts `value`, and its square so that the spread is tested as well. */
export const attackWith = (value, { procedure = '', rules, ...more } = {}) => ({
  ruleset: 'blank',
  maxRounds: 1,
  duels: 4000,
  a: { points: 1, attack: 'zap', level: 5 },
  b: { points: 0, attack: 'none', level: 2 },
  ...more,
  rules: {
    attacks: { zap: { cost: 1 } },
    ...rules,
    procedure: `metric value "Value"
metric square "Square"
${procedure}
step resolve:
  let found = ${value}
  count value for attacker: found + 100
  count square for attacker: min(found, 50) * min(found, 50)
`,
  },
});

/** The mean of a value and of its square, exactly. The sampling engines must play the same duels as one another, and agree. */
export async function momentsOf(experiment, engine = 'vector') {
  const made = compareEngines((await plan(experiment)).cells[0]);
  expect(made).toContain(engine);
  const [exact, sampled] = await Promise.all(
    ['exact', 'auto'].map(async (each) => (await run(experiment, { engine: each })).cells[0].metrics),
  );
  for (const name of ['valueA', 'squareA'])
    expect(Math.abs(sampled[name].value - exact[name].value), name).toBeLessThanOrEqual(
      sampled[name].high - sampled[name].low + 1e-9,
    );
  return [exact.valueA.value - 100, exact.squareA.value];
}

/** `values` are equally likely. */
export async function expectValues(experiment, values, engine) {
  const [mean, square] = await momentsOf(experiment, engine);
  expect(mean).toBeCloseTo(sum(values) / values.length, 8);
  expect(square).toBeCloseTo(sum(values.map(squareOf)) / values.length, 8);
}
