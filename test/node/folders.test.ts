// Which files of a folder are psiduel's to replace.
import { appendFileSync, cpSync, rmSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { checkPlan } from '../../src/analysis/check.js';
import { sensitivityOf } from '../../src/analysis/sensitivity.js';
import { solveResults } from '../../src/analysis/solve.js';
import { tunePlan } from '../../src/analysis/tune.js';
import { writeReport } from '../../src/node/library.js';
import { protectFromCheck } from '../../src/node/protect.js';
import { checkFolder } from '../../src/node/publish.js';
import { readSubject } from '../../src/node/results-file.js';
import { writeStudio } from '../../src/node/studio.js';
import { protectHouseRule, tunedHouseRule } from '../../src/node/tuned-file.js';
import { THIS_THREAD } from '../../src/sim/this-thread.js';
import { DUEL, workspace } from '../support/cli.js';
import { plan, run } from '../support/run.js';

const FILE = {
  ...DUEL,
  duels: 100,
  show: ['winA'],
  vary: { 'a.attack': ['ego-whip', 'psychic-crush'] },
  expect: [{ metric: 'winA', min: 0 }],
  tune: { 'rules.attacks.ego-whip.cost': [2, 3] },
};
const LAB = { runner: THIS_THREAD };
const [planned, results] = [await plan(FILE), await run(FILE)];
const solved = { ...(await solveResults(results)), results };

function released(name) {
  const space = workspace();
  cpSync(`test/released/stored/${name}`, space.root, { recursive: true });
  return space;
}

describe('a report’s folder', () => {
  test.each(['report.md', 'report.html', 'results.csv', 'results.json', 'solution.json'])(
    'keeps the user’s %s',
    async (name) => {
      const space = workspace({ [name]: 'My notes. Made with psiduel 0.1.0.' });
      await expect(writeReport(solved, space.root)).rejects.toThrow(
        `${name}: is not in charts/.psiduel-charts`,
      );
      expect(space.list()).toEqual([name]);
    },
  );

  test('keeps an edited report short of `force`, but not one with other line endings', async () => {
    const space = workspace();
    await writeReport(solved, space.root);
    const written = space.read('report.md');
    space.write('report.md', written.replaceAll('\n', '\r\n'));
    await checkFolder(space.root, 'solution', {});
    space.write('report.md', written.replace('Best play', 'My title'));
    await expect(writeReport(solved, space.root)).rejects.toThrow(/report.md: has been edited/);
    await writeReport(solved, space.root, { force: true });
    expect(space.read('report.md')).toBe(written);
  });

  test('keeps the user’s chart, and loses an earlier analysis', async ({ onTestFinished }) => {
    const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const space = workspace({ 'charts/win-rate.svg': 'mine' });
    await writeReport(solved, space.root);
    await writeReport(results, space.root);
    expect(space.read('charts/win-rate.svg')).toBe('mine');
    expect(warn.mock.calls[0][0]).toMatch(/win-rate.svg .* was kept/);
    expect(space.read('report.md')).toContain('(charts/win-rate-2.svg)');
    expect([space.has('charts/win-rate-2.svg'), space.has('solution.json')]).toEqual([true, false]);
  });

  test('of release 0.1.0 opens whole, and is replaced only by `force`', async () => {
    const space = released('tuned');
    await expect(checkFolder(space.root, 'tuning', {})).rejects.toThrow(/report.md: is not in charts/);
    const stored = () => readSubject(space.path('results.json'));
    const [tuning, comparison] = ['tuning.json', 'results.json'].map((name) => JSON.parse(space.read(name)));
    expect(await stored()).toMatchObject({ ...tuning, comparison });
    await writeReport(results, space.root, { force: true });
    expect([space.has('tuning.json'), await stored()]).toEqual([true, JSON.parse(JSON.stringify(results))]);
  });

  test('keeps an edited analysis, and does not take it for the next run’s', async () => {
    const space = workspace();
    await writeReport(solved, space.root);
    appendFileSync(space.path('solution.json'), '\n');
    await writeReport(results, space.root);
    expect(space.has('solution.json')).toBe(true);
    expect(await readSubject(space.path('results.json'))).not.toHaveProperty('games');
  });

  test.each([
    ['solution', async () => solved],
    ['tuning', () => tunePlan(planned, 1, LAB)],
    ['check', () => checkPlan(planned, { watch: planned.watch }, LAB)],
    [
      'sensitivity',
      async () => {
        const { metric, numbers } = await sensitivityOf(planned, 'winA', LAB);
        return { metric, numbers, results };
      },
    ],
  ])('gives its %s back, also without its ledger', async (analysis, find) => {
    const space = workspace();
    const subject = await find();
    await writeReport(subject, space.root);
    const stored = () => readSubject(space.path('results.json'));
    const whole = JSON.parse(JSON.stringify(subject));
    expect(await stored()).toEqual(whole);
    rmSync(space.path('charts/.psiduel-charts'));
    expect(await stored()).toEqual(whole);
    await expect(checkFolder(space.root, analysis, {})).rejects.toThrow(/--force/);
    space.write(`${analysis}.json`, '{}');
    await expect(stored()).rejects.toThrow(/is damaged/);
    rmSync(space.path(`${analysis}.json`));
    expect(await stored()).toEqual(whole.results ?? whole.comparison);
  });
});

test('a tuned house rule may be replaced until it is edited, if it has a checksum', () => {
  const text = tunedHouseRule(planned, { attacks: { 'mind-blast': { cost: 8 } } }, 'met', 'house.yaml');
  const protect = (content) => () =>
    protectHouseRule(workspace({ 'house.yaml': content }).path('house.yaml'));
  expect(protect(text)).not.toThrow();
  for (const edited of [
    text.replace('cost: 8', 'cost: 6'),
    `${text}# Mine\n`,
    text.replace('Tuned', 'Mine'),
    released('tuned').read('house.yaml'),
  ])
    expect(protect(edited)).toThrow(/--force/);
});

describe('the studio', () => {
  const page = (script) =>
    new Map(
      ['index.html', 'style.css', 'worker.js', script].map((name) => [
        name,
        Buffer.from(`${name} ${script}`),
      ]),
    );

  test.each(['index.html', 'style.css', 'worker.js'])('keeps the user’s %s', async (name) => {
    const space = workspace({ [name]: 'mine' });
    await expect(writeStudio(page('one.js'), space.root)).rejects.toThrow(
      `${name}: is not in .psiduel-studio`,
    );
    await writeStudio(page('one.js'), space.root, true);
    expect(space.read(name)).toBe(`${name} one.js`);
  });

  test('replaces its own', async () => {
    const space = workspace();
    await writeStudio(page('one.js'), space.root);
    await writeStudio(page('two.js'), space.root);
    expect(space.list()).toEqual(['.psiduel-studio', 'index.html', 'style.css', 'two.js', 'worker.js']);
  });
});

test.each([
  ['summary', 'a.yaml', 'rulset: [broken', /looks like an experiment/],
  ['summary', 'house.txt', Buffer.from('\uFEFFExtends: dnd3', 'utf16le'), /looks like an experiment/],
  ['summary', 'chart.csv', 'id,cost', /one of its tables/],
  ['summary', 'balance.json', results, /holds results/],
  ['summary', 'summary.md', 'An earlier step’s summary', undefined],
  ['summary', 'empty.yaml', '', undefined],
  ['baseline', 'duel.json', DUEL, /looks like an experiment/],
  ['baseline', 'package.json', { name: 'mine' }, /is not a baseline/],
  ['baseline', 'balance.json', results, undefined],
  ['baseline', 'balance.json', `<<<<<<< HEAD\n${JSON.stringify(results)}`, undefined],
])('check’s %s over %s', (kind, name, content, refusal) => {
  const space = workspace({ [name]: content });
  const protect = expect(() => protectFromCheck([{ kind, path: space.path(name) }], []));
  if (refusal) protect.toThrow(refusal);
  else protect.not.toThrow();
});
