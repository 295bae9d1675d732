// Long work can be stopped. Nothing here is timed, but for the test's own timeout.

import { describe, expect, test } from 'vitest';
import * as psiduel from '../../dist/index.js';
import { openPool } from '../../src/node/pool.js';
import { DUEL, finished, workspace } from '../support/cli.js';

const lines = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('\n');

const LONG_GROUP = {
  ruleset: 'dnd3',
  maxRounds: 10_000,
  both: { points: 100_000, attack: 'mind-blast', defense: 'tower-of-iron-will', count: 20, baseWill: 1000 },
};

/** Every hit throws so many dice, one by one. */
const withDice = (count) => ({
  ...DUEL,
  rules: {
    procedure: `each has luck = 0\nstalemate = a.luck > 1000\nstep hit:\n${lines(
      count / 20,
      () => `  attacker.luck = (attacker.luck${' + d2'.repeat(20)}) / 2`,
    )}`,
  },
});

describe('the signal stops', () => {
  test.each([
    ['a large group', (options) => psiduel.run(LONG_GROUP, options)],
    ['a large group on one thread', (options) => psiduel.run(LONG_GROUP, { ...options, threads: 1 })],
    ['a replay', (options) => psiduel.replay(LONG_GROUP, 1, options)],
    [
      'the planning of many cells',
      (options) => psiduel.run({ ...DUEL, vary: { 'a.points': { from: 1, to: 99_000 } } }, options),
    ],
  ])('%s', async (_, start) => {
    const signal = AbortSignal.timeout(500);
    expect(await start({ signal }).catch((error) => error)).toBe(signal.reason);
  });

  test('one large exact cell, which would otherwise end over its budget', async () => {
    const controller = new AbortController();
    let workerEnded = false;
    process.once('worker', (worker) => {
      worker.once('exit', () => (workerEnded = true));
      setTimeout(() => controller.abort(), 500);
    });
    const options = { engine: 'exact', threads: 1, signal: controller.signal };
    expect(await psiduel.run(withDice(2000), options).catch((error) => error)).toBe(controller.signal.reason);
    expect(workerEnded).toBe(true);
  });
});

describe('a long replay', () => {
  test('streams in a small heap, and Ctrl-C stops it while its reader is not reading', {
    tags: 'slow',
  }, async () => {
    const child = workspace({ 'long.json': LONG_GROUP }).start(['replay', 'long.json'], {
      NODE_OPTIONS: '--max-old-space-size=64',
    });
    let bytes = 0;
    child.stdout.on('data', ({ length }) => {
      bytes += length;
      if (bytes < 5e6) return;
      child.stdout.pause();
      setTimeout(() => child.kill('SIGINT'), 200);
    });
    expect(await new Promise((done) => child.on('exit', done))).toBe(130);
    child.stdout.destroy();
  });

  test('ends when its reader has gone', async () => {
    const space = workspace({ 'long.json': LONG_GROUP });
    expect(await space.shell('set -o pipefail; psiduel replay long.json | head -1')).toEqual({
      status: 0,
      stdout: 'Duel 1, seed 1\n',
      stderr: '',
    });
  });
});

test('`replay --json` prints what the library gives', async () => {
  const { stdout } = await finished(
    workspace({ 'duel.json': DUEL }).start(['replay', 'duel.json', '--json']),
  );
  expect(stdout).toBe(`${JSON.stringify(await psiduel.replay(DUEL, 1), null, 2)}\n`);
});

test('a sentence that is too large to compile is refused with its line', async () => {
  const doubling = lines(60, (index) => `    f${index} = f${index + 1} + f${index + 1}`);
  const procedure = `  procedure: |\n${doubling}\n    f60 = round\n    step hit: say "{f0}"\n`;
  const space = workspace({
    'say.yaml': `ruleset: dnd3\nboth: {points: 9, attack: ego-whip}\nrules:\n${procedure}`,
  });
  expect(await space.psiduel('replay', 'say.yaml')).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/^say.yaml:\d+:\d+: .*limit of 100,000 parts\n$/),
  });
});

test('the exact engine gives up on a step with 2,000 dice', { tags: 'slow' }, async () => {
  await expect(psiduel.run(withDice(2000), { engine: 'exact' })).rejects.toThrow(
    /budget of 12,000,000 branches/,
  );
});

// Where it does not, the whole process aborts.
test('a pool can be closed at any moment of its workers’ start', { tags: 'slow' }, async () => {
  for (let wait = 40; wait < 260; wait += 5) {
    const pool = await openPool(2);
    await new Promise((resume) => setTimeout(resume, wait));
    await expect(pool.close()).resolves.toBeUndefined();
  }
});
