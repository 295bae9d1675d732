import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { RULESET_IDS } from '../../src/engine/rulesets/index.js';
import { DUEL, finished, workspace } from '../support/cli.js';

const SMALL = {
  'duel.json': { ...DUEL, show: ['winA'], vary: { 'a.attack': ['ego-whip', 'psychic-crush'] } },
};

test('run prints a table and writes every report, and `report` rebuilds them byte for byte', {
  tags: 'slow',
}, async () => {
  const space = workspace(SMALL);
  const { status, stdout, stderr } = await space.psiduel('run', 'duel.json', '--png');
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).toMatch(/psychic crush +\d+% ±\d/);
  expect(stdout.trim().split('\n').at(-1)).toBe('Report: out/duel/report.html');
  const files = space.list('out/duel').filter((name) => name !== 'charts');
  const charts = ['png', 'svg', 'vl.json'].map((kind) => `charts/win-rate.${kind}`);
  expect(files).toEqual(
    expect.arrayContaining(['report.html', 'report.md', 'results.csv', 'results.json', ...charts]),
  );

  const { cells } = JSON.parse(space.read('out/duel/results.json'));
  const rows = parse(space.read('out/duel/results.csv'), { bom: true, columns: true, cast: true });
  expect(rows.find((row) => row['a.attack'] === 'psychic-crush' && row.metric === 'winA')).toMatchObject(
    cells[1].metrics.winA,
  );

  const abroad = { LC_ALL: 'de_DE.UTF-8', TZ: 'Asia/Tokyo' };
  await finished(space.start(['report', 'out/duel/results.json', '--out', 'again', '--png'], abroad));
  for (const name of files) expect(space.read(`again/${name}`), name).toBe(space.read(`out/duel/${name}`));
});

test('--json prints the results alone and writes nothing, and the flags win over the file', async () => {
  const space = workspace(SMALL);
  const results = await space.json(
    'run',
    'duel.json',
    '--duels',
    '1k',
    '--seed',
    'moon',
    '--engine',
    'scalar',
    '--set',
    'b.points=7',
  );
  expect(results).toMatchObject({ format: 1, seed: 'moon' });
  expect(results.cells[0]).toMatchObject({ duels: 1000, engine: 'scalar', b: { fields: { points: 7 } } });
  expect(space.list()).toEqual(['duel.json']);
});

test('replay tells the duel that the run counted', async () => {
  const space = workspace(SMALL);
  const where = ['--where', 'a.attack=Psychic Crush'];
  const [{ cells }, one, two, told, unpicked] = await Promise.all([
    space.json('run', 'duel.json', '--duels', '2'),
    ...['1', '2'].map((duel) => space.json('replay', 'duel.json', '--duel', duel, ...where)),
    space.psiduel('replay', 'duel.json', ...where),
    space.psiduel('replay', 'duel.json'),
  ]);
  expect((one.counts.damageA + two.counts.damageA) / 2).toBe(cells[1].metrics.damageA.value);
  expect(told.stdout).toMatch(/Round 1\n.*attacks with/);
  expect(unpicked).toMatchObject({ status: 2, stderr: expect.stringContaining('--where a.attack=ego-whip') });
});

test.each(RULESET_IDS)(
  'init %s writes an experiment that runs without a warning, and `rules` shows its ruleset',
  async (id) => {
    const space = workspace();
    const [, shown] = await Promise.all([space.psiduel('init', id), space.psiduel('rules', id)]);
    expect((await space.json('run', 'experiment.yaml', '--duels', '100')).warnings).toEqual([]);
    expect(shown.stdout).toMatch(/A combatant’s fields[\s\S]*Procedure/);
    // `blank` has no numbers, and so no sources.
    expect(/Provenance[\s\S]*attested/.test(shown.stdout)).toBe(id !== 'blank');
  },
);

describe('bad input exits with 2, and nothing is written', () => {
  test.each([
    [['run', 'absent.yaml'], /absent.yaml: cannot be read: there is no such file/],
    [['run', 'typo.yaml'], /typo.yaml:1:\d+: ruleset: .*did you mean `dnd3`/],
    [['run', 'huge.yaml'], /limit of 1 MB/],
    [['run', 'duel.json', '--threads', '0'], /threads: expected a whole number/],
    [['run', 'duel.json', '--engine', 'vecter'], /did you mean `vector`/],
    [
      ['run', 'duel.json', '--engine', 'vector', '--set', 'b.count=2', '--set', 'a.attack=mind-blast'],
      /does not cover.*cone/,
    ],
    [['run', 'duel.json', '--set', 'points'], /path=value/],
    [['run', 'duel.json', '--duels', '1e9', '--out', 'typo.yaml/out'], /cannot be written/],
    [['run', 'duel.json', '--dules', '5'], /Did you mean --duels/],
    [['report', 'duel.json'], /holds no results/],
    [['report', 'newer.json'], /newer than this psiduel/],
    [['report', 'typo.yaml'], /not whole JSON/],
    [['init', '--out', 'typo.yaml'], /is there already/],
    [['rules', 'dnd5'], /did you mean `dnd3`/],
  ])('%j', async (args, message) => {
    const space = workspace({
      ...SMALL,
      'typo.yaml': 'ruleset: dnd\n',
      'huge.yaml': '#'.repeat(2 ** 20 + 1),
      'newer.json': { format: 2, cells: [] },
    });
    const before = space.list();
    const { status, stderr } = await space.psiduel(...args);
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringMatching(message) });
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(space.list()).toEqual(before);
  });
});

describe('faults', () => {
  const earlier = { 'out/results.json': 'earlier', 'out/report.html': 'earlier' };

  test('Ctrl-C exits with 130, and leaves earlier results', async () => {
    // The warning is printed just before the duels begin.
    const space = workspace({ ...earlier, 'duel.json': { ...DUEL, b: {}, duels: 1e9 } });
    const child = space.start(['run', 'duel.json', '--out', 'out', '--force']);
    child.stderr.once('data', () => setTimeout(() => child.kill('SIGINT'), 300));
    expect((await finished(child)).status).toBe(130);
    expect(space.list('out')).toEqual(['report.html', 'results.json']);
    expect(space.read('out/results.json')).toBe('earlier');
  });

  test('a disk that fills up exits with 3, and leaves earlier results', async () => {
    const space = workspace({ ...SMALL, ...earlier });
    const { status, stderr } = await space.shell(
      'trap "" XFSZ; ulimit -f 20; psiduel run duel.json --out out --force',
    );
    expect({ status, stderr }).toEqual({
      status: 3,
      stderr: expect.stringContaining('could not be written'),
    });
    expect(space.list('out')).toEqual(['report.html', 'results.json']);
    expect(space.read('out/results.json')).toBe('earlier');
  });

  test('a closed pipe is not an error', async () => {
    const space = workspace({
      'duel.json': { ...DUEL, duels: 10, vary: { 'a.points': { from: 5, to: 200 } } },
    });
    expect(await space.shell('set -o pipefail; psiduel run duel.json --json | head -c 1')).toEqual({
      status: 0,
      stdout: '{',
      stderr: '',
    });
  });

  test('a new run removes its own stale charts, and no file of the user’s', async () => {
    const space = workspace({ ...SMALL, 'out/charts/mine.svg': 'mine' });
    await space.psiduel('run', 'duel.json', '--out', 'out');
    space.write('out/charts/win-rate.svg', 'touched up');
    await space.psiduel('run', 'duel.json', '--out', 'out', '--set', 'show=draw');
    const left = space.list('out/charts');
    expect(left).toEqual(expect.arrayContaining(['mine.svg', 'win-rate.svg', 'draws.svg']));
    expect(left).not.toContain('win-rate.vl.json');
  });
});
