// `test/cases/expected.json` holds exact answers from a calculation that shares no code with psiduel.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { exactly, runCell } from '../support/run.js';

const cases = Object.entries(JSON.parse(readFileSync('test/cases/expected.json', 'utf8'))).map(
  ([name, expected]) => [name, `test/cases/${name}.yaml`, expected],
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
