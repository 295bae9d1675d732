// What would let a change through `check` is refused, or gets a warning.
import { describe, expect, test } from 'vitest';
import { check } from '../../dist/index.js';
import { planToTune } from '../../src/node/analyses.js';
import { prepareCheck } from '../../src/node/check.js';
import { run } from '../../src/node/experiment.js';
import { workspace } from '../support/cli.js';

const PSIONS = {
  ruleset: 'dnd3',
  both: { class: 'psion', level: 10, defense: 'empty-mind', attack: 'psychic-crush' },
};
const watching = (baseline) => ({ ...PSIONS, baseline: { file: 'balance.json', ...baseline } });
const TIGHT = watching({ metrics: ['winA'], tolerance: { winA: 0.005 } });

describe('--tolerance', () => {
  test('replaces only the default, and a later one keeps an earlier one', { tags: 'slow' }, async () => {
    const space = workspace({ 'tight.json': TIGHT, 'plain.json': watching({ metrics: ['winA', 'winB'] }) });
    await space.psiduel('check', 'tight.json', '--update');
    const movedBy = async (file, ...tolerances) => {
      const flags = tolerances.flatMap((each) => ['--tolerance', each]);
      const { status, stdout } = await space.psiduel(
        'check',
        file,
        '--json',
        '--set',
        'a.dcBonus=1',
        ...flags,
      );
      const { moved } = JSON.parse(stdout).files[0].drift;
      return [status, moved.map(({ metric, tolerance }) => [metric, tolerance])];
    };
    expect(
      await Promise.all([
        movedBy('tight.json', '0.1'),
        movedBy('plain.json', 'winA=0.004', '0.5'),
        movedBy('plain.json', '0.5', 'winA=0.004'),
      ]),
    ).toEqual([
      [1, [['winA', 0.005]]],
      [1, [['winA', 0.004]]],
      [1, [['winA', 0.004]]],
    ]);
  });
});

describe('what no duels could fail is bad input', () => {
  test.each([
    [{ ...PSIONS, expect: [{ metric: 'winA', max: 5 }] }, {}, /expect.max: .*did you mean 5%\?/],
    [{ ...PSIONS, expect: [{ metric: 'winB@3', min: 40, max: 60 }] }, {}, /40%\?\n.*60%\?/],
    [{ ...PSIONS, expect: [{ metric: 'hitRateA', min: -0.1 }] }, {}, /expect.min: a share runs from 0 to 1/],
    [{ ...PSIONS, vary: { 'a.attack': 'all' }, expect: [{ viable: 'a.attack', within: 2 }] }, {}, /2%\?/],
    [watching({ tolerance: 2 }), {}, /baseline.tolerance: .*did you mean 2%\?$/],
    [watching({ tolerance: { draw: 2 } }), {}, /baseline.tolerance.draw: .*2%\?/],
    [watching({}), { tolerance: '2' }, /^--tolerance: .*2%\?/],
    [watching({}), { tolerance: { winA: 2 } }, /^--tolerance: winA: .*2%\?/],
    [watching({ metrics: [] }), {}, /baseline.metrics: is empty/],
    [watching({ metrics: ['backlashA'] }), {}, /no ruleset of these cells has the metric backlashA/],
  ])('%j %j', async (experiment, options, message) => {
    await expect(check(experiment, options)).rejects.toThrow(message);
    await expect(check(experiment, { ...options, update: true, baseline: 'x.json' })).rejects.toThrow(
      message,
    );
  });

  test('for `tune` too, while `run` goes on with a warning', async () => {
    const file = {
      ...PSIONS,
      duels: 10,
      expect: [{ metric: 'winA', max: 5 }],
      tune: { 'rules.attacks.ego-whip.cost': [1] },
    };
    await expect(planToTune(file, {})).rejects.toThrow(/did you mean 5%/);
    expect((await run(file)).warnings).toEqual([expect.stringContaining('did you mean 5%')]);
  });

  test('but a mean may have a bound or a tolerance above 1', async () => {
    const file = {
      ...watching({ metrics: ['rounds'], tolerance: 2 }),
      expect: [{ metric: 'rounds', max: 5 }],
    };
    expect((await prepareCheck(file, { update: true })).baseline).toBe('balance.json');
  });
});

test.each([
  [watching({ metrics: ['winA'], tolerance: { spentA: 1 } }), /spentA is not watched/],
  [watching({ metrics: ['winA', 'backlashA'] }), /has the metric backlashA/],
  [
    { ...PSIONS, baseline: { tolerance: 0.01 }, expect: [{ metric: 'winA', max: 0.9 }] },
    /Drift is not checked/,
  ],
])('%j watches less than it seems to, and gets a warning', async (file, message) => {
  const { results } = await check(file, { update: 'file' in file.baseline, duels: 100, threads: 1 });
  expect(results.warnings).toEqual([expect.stringMatching(message)]);
});

test('a metric that is given a tolerance is watched, and a tolerance of 1 for a share is refused', async () => {
  const options = { duels: 100, threads: 1 };
  const { results: baseline } = await check(watching({}), { ...options, update: true });
  const watchedWith = async (tolerance) =>
    (await check(watching({ tolerance }), { ...options, baseline })).drift.comparisons;
  expect((await watchedWith({ spentA: 1 })) - (await watchedWith({ winA: 0.1 }))).toBe(baseline.cells.length);
  await expect(watchedWith({ winA: 1 })).rejects.toThrow(/1 is 100%/);
});

test('--update keeps to --duels, a sample too small for the tolerance gets a warning, and JUnit has times', async () => {
  const space = workspace({ 'tight.json': TIGHT });
  await space.psiduel('check', 'tight.json', '--update', '--duels', '300');
  expect(JSON.parse(space.read('balance.json')).cells[0].duels).toBe(300);
  const { stderr } = await space.psiduel(
    'check',
    'tight.json',
    '--junit',
    'junit.xml',
    '--markdown',
    'summary.md',
  );
  for (const said of [stderr, space.read('summary.md')])
    expect(said).toMatch(/noise is larger than the tolerance/);
  const timed = [...space.read('junit.xml').matchAll(/<(\w+) [^>]*time="\d+\.\d{3}"/g)];
  expect(timed.map(([, element]) => element)).toEqual(['testsuites', 'testsuite', 'testcase']);
});
