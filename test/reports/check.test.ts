// The summary of a check. The guide for CI holds the whole of it, in a git repository.
import { expect, test } from 'vitest';
import { checkPlan } from '../../src/analysis/check.js';
import { checkReport } from '../../src/reports/check/report.js';
import { toMarkdown } from '../../src/reports/formats/markdown.js';
import { THIS_THREAD } from '../../src/sim/this-thread.js';
import { DUEL, workspace } from '../support/cli.js';
import { plan } from '../support/run.js';

async function checked(file, rules = {}) {
  const planned = await plan(file);
  return checkPlan(planned, { watch: planned.watch, ...rules }, { runner: THIS_THREAD });
}

async function after(before, now) {
  const check = await checked(now, { baseline: (await checked(before)).results });
  return { ...check, summary: toMarkdown(checkReport([check])) };
}

test.each([
  ['a.points', [20, 30], 20],
  ['both.baseWill', [2, 9], 9],
  ['b.defense', ['mental-barrier', 'empty-mind'], 'mental-barrier'],
  ['distance', [20, 10], 10],
  ['rules.attacks.ego-whip.cost', [1, 3], 1],
  ['rules', [{ name: 'Book' }, { name: 'Cheap', attacks: { 'ego-whip': { cost: 1 } } }], 'Cheap'],
])(
  'with %s as a new axis, or no longer one, the same duels are still compared',
  async (path, values, other) => {
    const plain = { ...DUEL, vary: { 'a.attack': ['ego-whip', 'psychic-crush'] } };
    const varied = { ...DUEL, vary: { ...plain.vary, [path]: values } };
    const others = plain.vary['a.attack'].map((attack) => ({ 'a.attack': attack, [path]: other }));
    const { drift, summary } = await after(plain, varied);
    expect(drift).toMatchObject({ comparisons: 12, moved: [], added: others, gone: [] });
    expect(summary).toContain('- The experiment now varies ');
    expect((await after(varied, plain)).drift).toMatchObject({
      comparisons: 12,
      moved: [],
      added: [],
      gone: others,
    });
  },
);

test('a changed experiment is named as the cause', async () => {
  const { summary } = await after(DUEL, {
    ...DUEL,
    a: { ...DUEL.a, name: 'Ilse', points: 5 },
    maxRounds: 50,
  });
  expect(summary).toContain(
    'baseline\n\n- The experiment now sets A’s points to 5.\n- The experiment now sets the round limit to 50.',
  );
  expect(summary).toMatch(/- B wins \d+ more duels in 100/);
});

test('so are a new member of a side, and a new edition on an axis', async () => {
  const team = (...names) => ({ ...DUEL, a: names.map((name) => ({ ...DUEL.a, name })) });
  expect((await after(team('Ann', 'Bo'), team('Ann', 'Bo', 'Cy'))).summary).toContain(
    '- Side A has 3 members, not 2.',
  );
  const editions = (...ruleset) => ({
    duels: 100,
    both: { points: 60, attack: 'ego-whip' },
    vary: { ruleset },
  });
  const { drift, summary } = await after(editions('dnd3', 'darksun'), editions('dnd3', 'adnd1'));
  expect(drift.changes).toEqual([]);
  expect(summary).toContain('- The experiment now also tries AD&D 1e for the ruleset.');
});

test('only a change that no duel reads gets a warning', async () => {
  const under = async (rules) => {
    const { drift, results } = await after(DUEL, { ...DUEL, rules });
    return [drift.unread.map(({ path }) => path), results.warnings.filter((each) => each.includes('test'))];
  };
  expect(await under({ attacks: { 'ego-whip': { cost: 2 } } })).toEqual([[], []]);
  expect(await under({ attacks: { 'ego-whip': { cost: 2 }, 'mind-blast': { cost: 2 } } })).toEqual([
    ['attacks.mind-blast.cost'],
    [expect.stringContaining('No duel reads')],
  ]);
  expect(await under({ procedure: 'step stun(who, rounds): usual(who, rounds / 2)\n' })).toEqual([
    [],
    [expect.stringContaining('every duel went exactly as before')],
  ]);
});

test('--against passes over a baseline that the ref lacks, and bad input replaces only a summary', async () => {
  const space = workspace({ 'duel.json': { ...DUEL, baseline: 'new/balance.json' }, 'notes.md': 'Mine' });
  await space.shell(
    'git init -q && git -c user.name=A -c user.email=a@example.com commit -q --allow-empty -m first',
  );
  const check = (...flags) => space.psiduel('check', 'duel.json', '--update', '--duels', '100', ...flags);
  expect(await check('--against', 'HEAD', '--markdown', 'summary.md')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('Nothing is compared with HEAD, since new/balance.json is not there'),
  });
  expect(JSON.parse(space.read('new/balance.json')).warnings).toEqual([]);
  const refused = await Promise.all([
    check('--against=--all', '--markdown', 'summary.md', '--junit', 'junit.xml'),
    check('--set', 'a.atack=1', '--markdown', 'notes.md'),
  ]);
  expect(refused.map(({ status }) => status)).toEqual([2, 2]);
  expect(space.read('summary.md')).toMatch(/^# Balance check failed to run.*git has no commit `--all`/s);
  expect(space.read('junit.xml')).toContain('errors="1"');
  expect(space.read('notes.md')).toBe('Mine');
});
