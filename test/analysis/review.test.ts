import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { check, replay, review, scorecard } from '../../src/index.js';
import { workspace } from '../support/cli.js';

const SOUND = resolve('test/analysis/high-low.yaml');
const QUICK = { levels: [1], parent: false, evidence: false, threads: 1 };
const under = (rules, more = {}) => ({ ruleset: SOUND, rules, ...more });
const failed = ({ checks }) => Object.keys(checks).filter((id) => checks[id].ok === false);

test('sound rules pass every check, and clearly', { tags: 'slow' }, async () => {
  const { checks } = await review(SOUND, QUICK);
  expect(Object.entries(checks).map(([id, { ok, close }]) => [id, ok, close])).toEqual(
    [
      ...['draws', 'too-long', 'too-short', 'first-move', 'dead-modes', 'dominant-mode', 'skill'],
      ...['level-gap', 'non-psionic', 'worth-it'],
    ].map((id) => [id, true, false]),
  );
});

const FLAWS = [
  ['draws', { numbers: { lastRound: 5 } }],
  ['too-long', { sheet: { hp: 7 } }],
  [
    'too-short',
    {
      procedure:
        'when a round ends:\n  if round = 2 and d2 = 1:\n    if d2 = 1: a wins by "luck"\n    else: b wins by "luck"\n',
    },
  ],
  ['first-move', { numbers: { headStart: 1 } }],
  ['dead-modes', { attacks: { feint: {} }, chart: { feint: { duck: -6, jump: -6 } } }],
  ['dominant-mode', { chart: { high: { duck: 2, jump: 4 }, low: { duck: 4, jump: -8 } } }],
  ['skill', { procedure: 'lands = d20 >= 8\n' }],
  ['level-gap', { numbers: { perLevel: 6 } }],
  ['non-psionic', { numbers: { onTheOpen: 4 } }],
  ['non-psionic', { numbers: { onTheOpen: 0 } }],
  [
    'worth-it',
    {
      numbers: { zapDie: 1 },
      powers: { zap: { cost: 0 } },
      attacks: { finish: { cost: 1 } },
      sheet: { points: 1 },
    },
  ],
];

describe('a planted flaw', { tags: 'slow' }, () => {
  test.each(FLAWS)('fails %s on each of two seeds, under %j', async (id, rules) => {
    const [one, other] = [
      await review(under(rules), QUICK),
      await review(under(rules), { ...QUICK, seed: 2 }),
    ];
    for (const { checks } of [one, other]) expect(checks[id]).toMatchObject({ ok: false, close: false });
    // Where no choice matters, any one mode will do.
    expect(failed(one)).toEqual(id === 'skill' ? ['dead-modes', 'dominant-mode', id] : [id]);
    for (const [each, { ok, close }] of Object.entries(one.checks))
      expect(close || other.checks[each].close || other.checks[each].ok === ok, each).toBe(true);
  });
});

test('a failure comes with an experiment, whose duel it tells, and with the numbers that move it', {
  tags: 'slow',
}, async () => {
  const found = await review(under({ numbers: { lastRound: 5 } }), { levels: [1], threads: 1 });
  const { sentence, experiment, duel, movedBy } = found.checks.draws;
  expect(sentence).toMatch(/^At level 1, \d\d%.* of even duels are drawn; it should be at most 25%\.$/);
  expect(
    movedBy.numbers
      .slice(0, 2)
      .map(({ path }) => path)
      .sort(),
  ).toEqual(['numbers.lastRound', 'sheet.hp']);
  const again = await replay(experiment, duel.duel, { threads: 1 });
  expect(again.outcome).toBe('draw');
  expect(again.lines).toEqual(expect.arrayContaining(duel.lines));
  expect(found.parent).toMatchObject({ name: 'High and low', checks: { draws: { ok: true } } });
  expect(await scorecard([found]).toSvg()).toContain('FAIL');
});

test('a verdict that turns on the build says so', async () => {
  const space = workspace({
    'game/game.yaml': `name: Race
ways: [outrun]
procedure: race.rules
sheet: { pace: { default: 1 } }
fields: { race: { fields: { die: The sides of the die } } }
tables: { race: { die: 20 } }
review:
  builds: { slow: { pace: 1 }, fast: { pace: 4 } }
  skip: { too-short: A race may be short. }
`,
    'game/race.rules': `step start:
  do nothing
step round:
  if die(race.die) <= a.pace: a wins by "outrun"
  if die(race.die) <= b.pace: b wins by "outrun"
step finish:
  do nothing
stalemate = false
`,
  });
  const { status, stdout, stderr } = await space.psiduel('review', 'game', '--json');
  expect(stderr).toMatch(/^Progress: Race fails/);
  const { checks, levels } = JSON.parse(stdout);
  expect([status, levels]).toEqual([0, []]);
  expect(checks['too-long']).toMatchObject({ ok: false, dependsOnBuild: true });
  expect(checks['too-long'].sentence).toMatch(/^With slow, .*depends on the build/);
  const reasons = Object.entries(checks).flatMap(([id, { ok, sentence }]) =>
    ok === null ? [`${id}: ${sentence}`] : [],
  );
  expect(reasons).toEqual([
    'too-short: A race may be short.',
    'first-move: The rules have no turns.',
    'dead-modes: There are no modes to choose among.',
    'dominant-mode: There are no modes to choose among.',
    'skill: The players make no choices.',
    'level-gap: Level plays no part in these duels.',
    'non-psionic: The rules have no non-psionics.',
    'worth-it: The rules have no modes.',
  ]);
});

test('the command sets a house rule beside its parent, exits with 0, and `report` rebuilds its page', {
  tags: 'slow',
}, async () => {
  const space = workspace({
    'sound.yaml': readFileSync(SOUND, 'utf8').replace('onTheOpen: 1', 'onTheOpen: 4'),
    'mine.yaml': 'extends: ./sound.yaml\nname: Mine\nnumbers: { onTheOpen: 1, headStart: 2 }\n',
  });
  const { status, stdout, stderr } = await space.psiduel('review', 'mine.yaml', '--levels', '1');
  expect(status).toBe(0);
  expect(stderr).toMatch(
    /at level 1, Mine fails .*first-move.*\n.*at level 1, High and low fails non-psionic/,
  );
  expect(stdout.replace(/\s+/g, ' ')).toMatch(
    /Beside High and low, it mends non-psionic\. It breaks .*first-move/,
  );
  const page = space.read('out/mine-review/report.md');
  expect(page).toMatch(/The experiment that shows it[\s\S]*ruleset: mine.yaml/);
  await space.psiduel('report', 'out/mine-review', '--out', 'again');
  expect(space.read('again/report.md')).toBe(page);
});

test('an experiment gives its `both`, and the same scores the other way round', {
  tags: 'slow',
}, async () => {
  const abilities = { str: 2, dex: 3, con: 10, int: 2, wis: 3, cha: 2 };
  const both = { points: 2, level: 3, abilities, attack: 'ego-whip' };
  const { builds, levels, results } = await review(
    { ruleset: 'otherspace', both: { psi: 'good', effect: 9 } },
    { evidence: false },
  );
  expect([builds, levels]).toEqual([{ 'as given': { psi: 'good', effect: 9 } }, []]);
  expect(results.cells[0].b.fields.effect).toBe(9);
  const found = await check({ ruleset: 'dnd3', both, expect: [{ review: ['draws'] }] });
  expect(found.results.cells.map(({ a }) => [a.fields.level, a.fields.abilities.con])).toEqual([
    [3, 10],
    [3, 2],
  ]);
});

describe('`expect: [{ review }]`', () => {
  const goal = (rules, checks, more) =>
    under(rules, { review: { levels: [1], ...more }, expect: [{ review: checks }] });
  const DRAWN = { numbers: { lastRound: 5 } };

  test('gives `check` the figures of the review, with no sides to write', { tags: 'slow' }, async () => {
    const { passed, verdicts } = await check(goal(DRAWN, ['draws', 'too-long']), { threads: 1 });
    const { checks } = await review(under(DRAWN), QUICK);
    expect(passed).toBe(false);
    expect(verdicts.map(({ subject, met, estimate }) => [subject, met, estimate])).toEqual([
      ['draws (drawn)', false, checks.draws.figures[0].estimate],
      ['too-long (rounds)', true, checks['too-long'].figures[0].estimate],
    ]);
  });

  test('keeps to a bound that the file changes, and stands beside other goals', async () => {
    const file = goal(DRAWN, ['draws'], { bounds: { drawn: '90%' } });
    const both = { attack: 'high', defense: 'duck' };
    const space = workspace({
      'ci.yaml': stringify({ ...file, both, expect: [...file.expect, { metric: 'winA', max: 0.5 }] }),
    });
    const { status, stdout } = await space.psiduel('check', 'ci.yaml', '--json');
    expect(status).toBe(0);
    expect(JSON.parse(stdout).files[0].verdicts.map(({ expectation, max }) => [expectation, max])).toEqual([
      [1, 0.5],
      [0, 0.9],
    ]);
  });

  test('is a goal for `tune`, which picks numbers to move', { tags: 'slow' }, async () => {
    const file = goal({ numbers: { headStart: 1 }, sheet: { hp: 5 } }, ['first-move']);
    const space = workspace({ 'goal.yaml': stringify(file) });
    const { stdout } = await space.psiduel('tune', 'goal.yaml', '--write', 'tuned.yaml', '--json');
    expect(JSON.parse(stdout)).toMatchObject({ met: true, changes: [expect.anything()] });
    const tuned = parse(space.read('tuned.yaml'));
    expect(tuned.sheet).toEqual({ hp: 5 });
    expect(tuned).not.toHaveProperty('procedure');
  });

  test.each([
    [{ expect: [{ review: ['draw-rate'] }] }, /expect\.review.*draws/s],
    [{ expect: [{ review: 'all', max: 1 }] }, /`review` stands alone/],
    [{ expect: [{ review: 'all' }], review: { bounds: { drawn: 25 } } }, /review\.bounds\.drawn/],
    [{ expect: [{ review: 'all' }], vary: { ruleset: ['dnd3', 'darksun'] } }, /more than one ruleset/],
  ])('%j is refused', (more, message) => expect(check({ ruleset: SOUND, ...more })).rejects.toThrow(message));
});

test.each([
  [['dnd4'], /dnd3/],
  [['dnd3', '--levels', '1,x'], /--levels/],
  [['dnd3', '--levels', '25'], /level/],
  [['blank'], /can never attack/],
])('`review %j` is refused', async (args, message) => {
  const { status, stderr } = await workspace().psiduel('review', ...args);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});
