import { describe, expect, test } from 'vitest';
import { differences } from '../../src/analysis/compare.js';
import { oddsOf } from '../../src/analysis/odds.js';
import { studyReport } from '../../src/reports/study/report.js';
import { replayCell } from '../../src/sim/replay.js';
import { THIS_THREAD } from '../../src/sim/this-thread.js';
import { exactly, plan, refusal, run, runCell } from '../support/run.js';

const PSION = { class: 'psion', level: 10, attack: 'ego-whip', defense: 'thought-shield' };
const against = (b, more = {}) => ({ ruleset: 'dnd3', duels: 200, a: PSION, b, ...more });
const in1e = (b, more = {}) => ({ ruleset: 'adnd1', a: { points: 100, attack: 'mind-thrust' }, b, ...more });
const cellOf = async (experiment, options = {}) => (await plan(experiment, options)).cells[0];
const story = async (experiment) => replayCell(await cellOf(experiment), 1).lines.join('\n');

describe('a monster', () => {
  test.each([
    [{ monster: 'blue' }, 'b.attack'],
    [[PSION, { monster: 'blue' }], 'b.1.attack'],
  ])('is varied over the modes that it knows by `all`', async (b, path) => {
    const { cells } = await plan(against(b, { vary: { [path]: 'all' } }));
    expect(cells.map(({ axes }) => axes[path])).toEqual(['ego-whip', 'mind-thrust']);
  });

  test('lies over `both`, and under its own fields from the file, an axis and the command line', async () => {
    const both = { ...PSION, hardness: 1, abilities: { str: 18 }, keyScore: 20 };
    const experiment = against(
      { abilities: { dex: 3 } },
      { both, vary: { 'b.monster': ['blue'], 'b.level': [4] } },
    );
    const { sides, descriptions } = await cellOf(experiment, { set: { 'b.points': 9 } });
    expect(sides[1]).toMatchObject({
      name: 'Blue',
      level: 4,
      points: 9,
      hardness: 1,
      abilities: { str: 8, dex: 3, wis: 14 },
    });
    expect(descriptions[1].traits).toEqual([
      'monster (2 sources)',
      '9 points',
      'Will +2',
      'attacks with ego whip or mind thrust at random',
      'defends with empty mind or mental barrier at random',
    ]);
  });

  test('leaves nothing behind when a case names another, and is told from its twin', async () => {
    const cases = [{ b: { monster: 'blue' } }];
    expect((await cellOf(against({ monster: 'cerebrilith' }, { cases }))).sides[1].feats).toEqual([]);
    const { names } = await cellOf(
      against([{ monster: 'blue' }, { monster: 'blue' }, { monster: 'udoroot', count: 2 }]),
    );
    expect(names[1]).toEqual(['Blue (B1)', 'Blue (B2)', 'Udoroot 1', 'Udoroot 2']);
  });

  test('on both sides, warns of what `both` gives in vain', async () => {
    const { warnings } = await plan({
      ruleset: 'dnd3',
      both: { monster: 'blue', attack: 'ego-whip', hardness: 1 },
    });
    expect(warnings).toEqual([
      'both.attack changes nothing, since a monster’s own wins; set it under a and b.',
    ]);
  });

  test('keeps to the modes that it knows', async () => {
    const { sides } = await cellOf(against({ monster: 'blue', attack: 'counter' }));
    expect(sides[1].attack).toEqual({ counter: ['ego-whip', 'mind-thrust'] });
    expect(await refusal(against({ monster: 'blue', attack: 'mind-blast' }))).toContain(
      'b.attack: Blue does not know mind-blast; it knows ego-whip and mind-thrust',
    );
    const odds = await oddsOf(await plan(against({ monster: 'crysmal' })), { runner: THIS_THREAD });
    expect([...new Set(odds.cells.map(({ axes }) => axes['b.defense']))]).toEqual(['empty-mind', 'none']);
  });

  test('goes without a mode that a house rule removes', async () => {
    const { cells, warnings } = await plan(
      against({ monster: 'blue' }, { rules: { attacks: { 'mind-thrust': null } } }),
    );
    expect([cells[0].sides[1].attack, warnings]).toEqual([
      'ego-whip',
      ['Blue goes without mind-thrust, which these rules lack.'],
    ]);
  });

  test.each([
    [against({ monster: 'udorot' }), 'is not a monster of dnd3; did you mean `udoroot`?'],
    [in1e({ monster: 'titan' }), 'Titan is left out of adnd1. It is immune'],
    [in1e({ monster: 'mind-flayer' }, { vary: { ruleset: ['adnd1', 'dnd3'] } }), 'is not a monster of dnd3'],
    [in1e({ monster: 'orcus', points: 9 }, { vary: { ruleset: ['adnd1', 'odnd'] } }), 'not of odnd'],
  ])('is refused where the ruleset lacks it (%#)', async (experiment, message) => {
    expect(await refusal(experiment)).toContain(message);
  });

  test('is named in a report, with its sources', async () => {
    const results = await run(
      against({}, { show: ['winB'], vary: { 'b.monster': ['thought-eater', 'neothelid'] } }),
    );
    const report = JSON.stringify(studyReport(results));
    expect(report).toContain('Neothelid is A’s hardest foe.');
    expect(report).toContain('Monsters from 3 sources: Thought eater, Neothelid.');
  });
});

test('3.0’s monsters have the whole Will saves of their table', async () => {
  const { cells, warnings } = await plan(against({}, { vary: { 'b.monster': 'all' } }));
  expect(cells.map(({ descriptions }) => descriptions[1].traits[2])).toEqual(
    [2, 2, 3, 4, 2, 7, 3, 6, 8, 9, 10, 16].map((will) => `Will +${will}`),
  );
  expect(warnings).toEqual([]);
});

describe('1e’s monsters', () => {
  const strength = async (monster) =>
    (await exactly(in1e({ monster, attack: 'none' }, { a: { points: 1, attack: 'none' } }))).pointsLeftB;

  test.each([
    ['orcus', 350],
    ['agathion', 176],
    ['brain-mole', 242],
    // 241 to 340 average 290.5, and half of them lose an odd point.
    ['mind-flayer', 290],
    ['gray-ooze-very-large', 142],
  ])('%s has a mean total strength of %d', async (monster, total) => {
    expect(await strength(monster)).toBeCloseTo(total, 9);
  });

  test('a crusher raises thought shield only if it knows it', async () => {
    expect(await story(in1e({ monster: 'type-ii-demon' }))).toContain('Type II demon raises thought shield');
    expect(await story(in1e({ monster: 'type-iii-demon' }))).toContain('Type III demon raises nothing');
  });

  test('a brain mole reaches 30 ft', async () => {
    const attacks = async (distance) =>
      (await exactly(in1e({ monster: 'brain-mole' }, { distance, maxRounds: 1 }))).attacksB;
    expect([await attacks(30), await attacks(31)]).toEqual([1, 0]);
  });
});

describe.each([
  ['dnd3', { attack: 'ego-whip', defense: 'thought-shield' }],
  ['darksun', { level: 5, attack: 'ego-whip', defense: 'thought-shield' }],
  ['darksun-contest', { mthac0: 15, power: { mac: 8, cost: 4 } }],
  ['odnd', { attack: 'ego-whip', defense: 'mind-blank' }],
  ['adnd1', { attack: 'ego-whip', defense: 'mind-blank' }],
])('points in %s', (ruleset, both) => {
  const duel = (a, more = {}) => ({
    ruleset,
    duels: 200,
    maxRounds: 3,
    both,
    a,
    b: { points: 200 },
    ...more,
  });

  test('without limit are never spent, counted or told', async () => {
    const { metrics } = await runCell(duel({ points: 'unlimited' }));
    expect([metrics.pointsLeftA, metrics.spentA.value, metrics.attacksA.value > 0]).toEqual([null, 0, true]);
    const told = await story(duel({ points: 'unlimited' }));
    expect(told).toContain('at will');
    expect(told).not.toMatch(/\d{4}|\d,\d{3}/);
  });

  test('may be a formula, which is scaled', async () => {
    const metrics = async (a) => (await runCell(duel(a))).metrics;
    expect(await metrics({ points: 'd1 * 20 + 100', pointsScale: 0.5 })).toEqual(
      await metrics({ points: 60 }),
    );
  });
});

test('a side without a limit has no difference in points left', async () => {
  const experiment = against({ monster: 'blue' });
  const pair = [
    await cellOf(experiment),
    await cellOf({ ...experiment, rules: { attacks: { 'ego-whip': { cost: 4 } } } }),
  ];
  const [{ metrics }] = await differences([pair], { runner: THIS_THREAD });
  expect([metrics.pointsLeftB, metrics.spentA === null]).toEqual([null, false]);
});
