import { expect, test } from 'vitest';
import { run } from '../support/run.js';
import { frozen } from './frozen.js';
import { digestsOf } from './tally.js';

test.each(frozen('studies'))('the study $file keeps its tallies', async ({ experiment, metrics, cells }) => {
  expect(digestsOf((await run(experiment)).cells, metrics)).toEqual(cells);
});
