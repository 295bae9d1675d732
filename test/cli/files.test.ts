// No command loses a file of the user's.
import { expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { withProgressLog } from '../../src/cli/progress.js';
import { DUEL, finished, workspace } from '../support/cli.js';

const FILE = {
  ...DUEL,
  show: ['winA'],
  expect: [{ metric: 'winA', max: 0.9 }],
  tune: { 'rules.attacks.psychic-crush.cost': { from: 1, to: 30 } },
};

test.each([
  ['check --junit a.yaml c.yaml', 'a.yaml'],
  ['check c.yaml --update --duels 100 --baseline c.yaml', 'c.yaml'],
  ['check c.yaml --set ruleset=rules.md --markdown ./rules.md', 'rules.md'],
  ['tune c.yaml --out .', 'house.yaml'],
  ['tune c.yaml --write ./c.yaml', 'c.yaml'],
  ['run c.yaml --out .', 'report.md'],
  ['studio --out .', 'index.html'],
  ['rules dnd3 --export .', 'house.yaml'],
])('`%s` keeps %s, short of --force', async (line, name) => {
  const space = workspace({ 'c.yaml': FILE, [name]: name === 'c.yaml' ? FILE : 'extends: dnd3' });
  const before = [space.list(), space.read(name)];
  // Only the build has the studio's page.
  const psiduel = (...args) => (args[0] === 'studio' ? finished(space.start(args)) : space.psiduel(...args));
  expect(await psiduel(...line.split(' '))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(`${name}: .*--force`),
  });
  expect([space.list(), space.read(name)]).toEqual(before);
  if (/^tune.*--out|^run|^studio|--junit/.test(line)) {
    expect((await psiduel(...line.split(' '), '--force')).status).toBe(0);
    expect(space.read(name)).not.toBe(before[1]);
  }
});

test('`report` rebuilds the report of `solve`', async () => {
  const space = workspace({ 'c.yaml': { ...DUEL, vary: { 'a.attack': ['ego-whip', 'psychic-crush'] } } });
  await space.psiduel('solve', 'c.yaml', '--out', 'out');
  const before = [space.list(), space.read('out/report.md')];
  expect((await space.psiduel('report', 'out')).stdout).toMatch(/^Best play/);
  expect([space.list(), space.read('out/report.md')]).toEqual(before);
});

test('a path to standard output adds to the log that it leads to', async () => {
  const space = workspace({ log: 'earlier\n' });
  await space.shell('ln -s /dev/fd/1 stdout; psiduel init --out stdout >> log');
  expect(space.read('log')).toMatch(/^earlier\n[\s\S]*ruleset: dnd3/);
});

/** Says when the search has tried a candidate, by hurrying the lines of progress along. */
const HURRY = `const later = setTimeout; globalThis.setTimeout = (act, ms, ...rest) => later(act, ms >= 5000 ? 50 : ms, ...rest)`;

test('an interrupted `tune` saves its best so far beside the file that was asked for', async () => {
  const space = workspace({
    'c.yaml': { ...FILE, expect: [{ metric: 'winA', min: 0.1, max: 0.1 }] },
    'rules/mine.yaml': 'earlier',
    'rules/mine.best-so-far.yaml': 'earlier',
  });
  const child = space.start(['tune', 'c.yaml', '--write', 'rules/mine.yaml', '--budget', '1e9'], {
    NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(HURRY)}`,
  });
  child.stderr.on('data', (text) => /Progress: \d{2}/.test(text) && child.kill('SIGINT'));
  expect(await finished(child)).toMatchObject({
    status: 130,
    stderr: expect.stringContaining('so far is in rules/mine.best-so-far-2.yaml'),
  });
  expect(['rules/mine.yaml', 'rules/mine.best-so-far.yaml'].map(space.read)).toEqual(['earlier', 'earlier']);
  expect(parse(space.read('rules/mine.best-so-far-2.yaml'))).toMatchObject({
    extends: 'dnd3',
    attacks: { 'psychic-crush': { cost: expect.any(Number) } },
  });
  expect(space.has('out')).toBe(false);
});

test('lines of progress come less often as the work goes on, and end with it', async ({ onTestFinished }) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const lines = [];
  await withProgressLog(
    'candidates',
    (line) => lines.push(line),
    async (onProgress) => {
      onProgress({ done: 7, total: 2000 });
      vi.advanceTimersByTime(3_600_000);
    },
  );
  expect(lines[0]).toBe('Progress: 7 of 2,000 candidates, after 5 s.');
  expect(lines.length).toSatisfy((count) => count >= 60 && count < 80);
  expect(vi.getTimerCount()).toBe(0);
});
