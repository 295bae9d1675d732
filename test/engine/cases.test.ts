// `test/cases/expected.json` holds exact answers from a calculation that shares no code with psiduel.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { replay } from '../../src/node/replay.js';
import { exactly, runCell } from '../support/run.js';

const cases = Object.entries(JSON.parse(readFileSync('test/cases/expected.json', 'utf8'))).map(
  ([name, expected]) => [name, `test/cases/${name}.yaml`, expected],
);

// That calculation let sides that wait for ever go on to the round limit, which bears on `rounds` alone.
const WAITING = 'stalemate = not any(usable for attacker in everyone for attack in attacker.attacks)';
const { rounds, ...outcomes } = cases.find(([name]) => name === 'tactic-conditions')[2];
const waiting = parse(readFileSync('test/cases/tactic-conditions.yaml', 'utf8'));
cases.splice(
  cases.findIndex(([name]) => name === 'tactic-conditions'),
  1,
  ['tactic-conditions', waiting, outcomes],
  [
    'tactic-conditions, with no end to waiting',
    { ...waiting, rules: { procedure: WAITING } },
    { ...outcomes, rounds },
  ],
);

describe.each(cases)('%s', (_name, file, expected) => {
  test('sampling agrees within four standard errors', async () => {
    const { metrics } = await runCell(file, { duels: 300_000 });
    for (const [name, value] of Object.entries(expected)) {
      const { low, high } = metrics[name];
      expect(Math.abs(metrics[name].value - value), name).toBeLessThanOrEqual((4 * (high - low)) / 3.92);
    }
  });

  test('the exact engine agrees to 1e-8', async () => {
    const metrics = await exactly(file);
    for (const [name, value] of Object.entries(expected)) {
      expect(Math.abs(metrics[name] - value), name).toBeLessThan(1e-8);
    }
  });
});

describe.each([
  ['mechanic-growing-damage', /House rule: damageRoll is \d+ \(.*dcDie 20.*\)/],
  ['mechanic-regain', /House rule: A\d?’s points: \d+ → \d+/],
  ['mechanic-mirror', /B\d? saves\.\n(.*House rule.*\n)*\s+A\d?’s Wisdom falls to/],
])('%s', (name, atWork) => {
  const file = `test/cases/${name}.yaml`;

  test('runs on the vector engine by default, with the same duels as on the scalar one', async () => {
    const [auto, scalar] = await Promise.all(
      ['auto', 'scalar'].map((engine) => runCell(file, { duels: 3000, engine })),
    );
    expect(auto).toEqual({ ...scalar, engine: 'vector' });
  });

  test.each([1, 2])('shows in replays, with %i a side', async (count) => {
    let story = '';
    for (let duel = 1; duel <= 60 && !atWork.test(story); duel++)
      story = (await replay(file, duel, { set: { 'both.count': count } })).lines.join('\n');
    expect(story).toMatch(atWork);
  });
});
