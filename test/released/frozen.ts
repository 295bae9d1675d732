// A seed keeps its duels. The files in `tallies/` hold what release 51a89d7 gave, and are never written again.
// Each has a test file of its own, so that they can run on different cores.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { simulate } from '../../src/sim/simulate.js';
import { THIS_THREAD } from '../../src/sim/this-thread.js';
import { plan } from '../support/run.js';
import { tallyOf } from './tally.js';

export const frozen = (name) =>
  readFileSync(`test/released/tallies/${name}.jsonl`, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

export function testTallies(id) {
  const entries = frozen(id).map((entry, index) => ({ ...entry, id, line: index + 1 }));

  test('some are small enough to have exact answers', () => {
    expect(entries.filter(({ exact }) => exact).length).toBeGreaterThan(5);
  });

  test.each(entries)(
    '$id, line $line, keeps its tallies on every engine that played it, and any exact answers',
    async ({ experiment, engines, tally, exact }) => {
      const planned = await plan(experiment);
      const cellOn = async (engine) => (await simulate(planned, { runner: THIS_THREAD, engine })).cells[0];
      for (const engine of engines)
        expect(tallyOf(await cellOn(engine), Object.keys(tally.totals)), engine).toEqual(tally);
      if (!exact) return;
      const { metrics } = await cellOn('exact');
      for (const [name, value] of Object.entries(exact))
        expect(metrics[name] === null ? null : metrics[name].value, name).toBeCloseTo(value, 8);
    },
  );
}
