import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import * as library from '../../dist/index.js';
import { openPool } from '../../src/node/pool.js';
import { simulate } from '../../src/sim/simulate.js';
import { DUEL, workspace } from '../support/cli.js';
import { plan } from '../support/run.js';

test.each([
  ['a number of duels', { duels: 150_001 }],
  ['a precision', { duels: undefined, precision: 0.003 }],
])('one seed gives equal bytes on 1, 2 and 7 threads, with %s', async (_, sample) => {
  const experiment = {
    ...DUEL,
    ...sample,
    vary: { 'a.attack': ['psychic-crush', 'mind-thrust', 'counter'] },
  };
  const texts = [];
  for (const threads of [1, 2, 7]) texts.push(JSON.stringify(await library.run(experiment, { threads })));
  expect(new Set(texts).size).toBe(1);
});

test.each([
  ['throws', 'export function sample() { throw new Error("broken"); }', /broken/],
  ['dies', 'export function sample() { process.exit(9); }', /exited with code: 9/],
  ['cannot load', 'throw new Error("broken");', /broken/],
  ['plays nothing', 'export const sample = () => [];', /played none/],
])('a worker that %s fails the run', async (_, source, message) => {
  const pool = await openPool(2, pathToFileURL(workspace({ 'worker.mjs': source }).path('worker.mjs')));
  const planned = await plan(DUEL);
  await expect(simulate(planned, { runner: pool })).rejects.toThrow(message);
  await pool.close();
});

test('progress ends at the total, and aborting rejects', async () => {
  const seen = [];
  await library.run(DUEL, { duels: 300_000, onProgress: (progress) => seen.push(progress) });
  expect(seen.at(-1)).toEqual({ done: 300_000, total: 300_000 });
  const controller = new AbortController();
  await expect(
    library.run(DUEL, { duels: 1e9, signal: controller.signal, onProgress: () => controller.abort() }),
  ).rejects.toThrow(/abort/);
});

test('the library’s version is the package’s', () => {
  expect(library.VERSION).toBe(JSON.parse(readFileSync('package.json', 'utf8')).version);
});

test('bad input rejects with an InputError that lists its problems', async () => {
  const error = await library.run({ ...DUEL, duels: 0 }).catch((caught) => caught);
  expect(error).toBeInstanceOf(library.InputError);
  expect(error.problems).toMatchObject([{ field: 'duels' }]);
});
