import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { RULESET_IDS } from '../../src/engine/rulesets/index.js';
import { DUEL, workspace } from '../support/cli.js';

test('check fails on a spoiled chart cell, tune repairs that cell alone, and then check passes', {
  tags: 'slow',
}, async () => {
  const space = workspace({
    'rules/spoiled.yaml': { extends: 'dnd3', chart: { 'psychic-crush': { 'mental-barrier': -8 } } },
    'duel.json': {
      ...DUEL,
      name: 'a <b> & "c"',
      ruleset: 'rules/spoiled.yaml',
      duels: 5000,
      vary: { 'b.defense': ['empty-mind', 'mental-barrier', 'thought-shield'] },
      expect: [{ metric: 'winA', min: 0.3 }],
      tune: {
        'rules.chart.psychic-crush.*': { from: -8, to: 8 },
        'rules.attacks.*.cost': { from: 1, to: 9 },
      },
    },
  });
  const failed = await space.psiduel(
    'check',
    'duel.json',
    '--junit',
    'junit.xml',
    '--markdown',
    'summary.md',
  );
  expect(failed).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/b.defense=mental-barrier +NOT MET/),
  });
  expect(space.read('junit.xml')).toMatch(
    /name="a &lt;b&gt; &amp; &quot;c&quot;" tests="1" failures="1"[\s\S]*<failure message="winA where b.defense=mental-barrier/,
  );
  expect(space.read('summary.md')).toMatch(/^# Balance check failed/);

  const tuned = await space.json('tune', 'duel.json', '--write', 'new/fixed.yaml');
  expect(tuned.changes.map(({ path }) => path)).toEqual(['chart.psychic-crush.mental-barrier']);
  expect(parse(space.read('new/fixed.yaml'))).toEqual({
    format: 1,
    extends: '../rules/spoiled.yaml',
    name: 'Tuned',
    ...tuned.rules,
  });
  const [passed, again, short] = await Promise.all([
    space.psiduel('check', 'duel.json', '--set', 'ruleset=new/fixed.yaml'),
    space.json('tune', 'duel.json', '--threads', '1'),
    space.psiduel('tune', 'duel.json', '--budget', '1', '--write', 'best.yaml'),
  ]);
  expect(passed.status).toBe(0);
  expect(again).toEqual(tuned);
  expect(short.stdout).toMatch(/1 candidate was/);
  expect(short).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/Still unmet[\s\S]*mental-barrier/),
  });
  expect(space.has('best.yaml') && space.has('out/duel-tune/report.html')).toBe(true);
});

test('--update writes a baseline unless an expectation fails, and an edited table then fails the check', {
  tags: 'slow',
}, async () => {
  const file = {
    ...DUEL,
    ruleset: 'house/house.yaml',
    baseline: { file: 'balance.json', metrics: ['winA'], tolerance: 0.03 },
  };
  const space = workspace({
    'duel.json': file,
    'strict.json': { ...file, expect: [{ metric: 'draw', max: 0.001 }] },
    'bare.json': DUEL,
  });
  await space.psiduel('rules', 'dnd3', '--export', 'house');
  const refused = await Promise.all([
    space.psiduel('check', 'duel.json'),
    space.psiduel('check', 'bare.json'),
    space.psiduel('check', 'strict.json', '--update'),
  ]);
  expect(refused.map(({ status }) => status)).toEqual([2, 2, 1]);
  expect(space.has('balance.json')).toBe(false);

  await space.psiduel('check', 'duel.json', '--update');
  space.write(
    'house/chart.csv',
    space.read('house/chart.csv').replace('psychic-crush,-5', 'psychic-crush,0'),
  );
  const [drifted, lenient, compared] = await Promise.all([
    space.psiduel('check', 'duel.json'),
    space.psiduel('check', 'duel.json', '--tolerance', 'winA=0.9'),
    space.json('compare', 'duel.json', 'dnd3', '--out', 'out'),
  ]);
  expect(drifted).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/winA +\+\d+[\s\S]*chart.psychic-crush.empty-mind +−5 +0/),
  });
  expect(lenient.status).toBe(0);
  expect(compared.cells[0].metrics.winA.high).toBeLessThan(0);
  expect((await space.psiduel('report', 'out')).stdout).toMatch(/^From .*My house rules.* to D&D 3.0/);
});

test('solve and odds print their JSON, and say when they cannot apply', { tags: 'slow' }, async () => {
  const space = workspace({
    'duel.json': DUEL,
    'space.json': { ruleset: 'otherspace', both: { effect: 5 } },
  });
  const [{ games }, odds, ...refused] = await Promise.all([
    space.json('solve', 'duel.json', '--set', 'vary.a.attack=all', '--engine', 'exact'),
    space.json('odds', 'duel.json'),
    space.psiduel('solve', 'duel.json'),
    space.psiduel('odds', 'space.json'),
  ]);
  expect(games).toMatchObject([
    {
      axes: {},
      value: expect.any(Number),
      exploitability: expect.closeTo(0, 9),
      b: [{ axes: {}, share: 1 }],
    },
  ]);
  expect(odds.cells).toHaveLength(5 * 7);
  expect(refused).toMatchObject([
    { status: 2, stderr: expect.stringContaining('no choices') },
    { status: 2, stderr: expect.stringContaining('no attack modes') },
  ]);
});

// After a deliberate change to the rules: `npm run baselines`.
test('every ruleset still matches its committed baseline', { tags: 'slow' }, async () => {
  const files = readdirSync('test/balance').filter((name) => name.endsWith('.yaml'));
  expect(files.toSorted()).toEqual(RULESET_IDS.map((id) => `${id}.yaml`).sort());
  const { status, stdout } = await workspace().psiduel(
    'check',
    ...files.map((name) => resolve('test/balance', name)),
  );
  expect(status, stdout).toBe(0);
});
