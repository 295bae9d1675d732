// A seed keeps its duels. These files hold what release 51a89d7 gave, and are never written again.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { exactly, run, runCell } from '../support/run.js';
import { digestsOf, tallyOf } from './tally.js';

const frozen = (name) =>
  readFileSync(`test/released/tallies/${name}.jsonl`, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

describe.each(['dnd3', 'darksun', 'darksun-contest', 'odnd', 'adnd1', 'otherspace'])('%s', (id) => {
  const entries = frozen(id);

  test('each generated experiment keeps its tallies, on every engine that played it', async () => {
    for (const { experiment, engines, tally } of entries) {
      for (const engine of engines) {
        const cell = await runCell(experiment, { engine });
        expect(tallyOf(cell, Object.keys(tally.totals)), `${engine} ${JSON.stringify(experiment)}`).toEqual(
          tally,
        );
      }
    }
  });

  test('the small ones keep their exact answers', async () => {
    const solved = entries.filter(({ exact }) => exact);
    expect(solved.length).toBeGreaterThan(5);
    for (const { experiment, exact } of solved) {
      const metrics = await exactly(experiment);
      for (const [name, value] of Object.entries(exact))
        expect(metrics[name], `${name} ${JSON.stringify(experiment)}`).toBeCloseTo(value, 8);
    }
  });
});

test.each(frozen('studies'))('the study $file keeps its tallies', async ({ experiment, metrics, cells }) => {
  expect(digestsOf((await run(experiment)).cells, metrics)).toEqual(cells);
});
