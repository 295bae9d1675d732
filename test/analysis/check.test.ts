import { describe, expect, test } from 'vitest';
import { checkPlan } from '../../src/analysis/check.js';
import { toleranceFor } from '../../src/analysis/drift.js';
import { tunePlan } from '../../src/analysis/tune.js';
import { THIS_THREAD } from '../../src/sim/this-thread.js';
import { DUEL } from '../support/cli.js';
import { exactly, plan, refusal } from '../support/run.js';

async function checked(file, rules = {}, engine = 'auto') {
  const planned = await plan(file);
  return checkPlan(
    planned,
    { watch: planned.watch, sharpen: 'baseline' in file, ...rules },
    { runner: THIS_THREAD, engine },
  );
}
const MODES = {
  ...DUEL,
  vary: {
    'a.attack': ['psychic-crush', 'ego-whip', 'mind-blast'],
    'b.defense': ['empty-mind', 'mental-barrier'],
  },
};

describe('expect', () => {
  test('holds in every matching cell, or for the mean along an axis', async () => {
    const where = { 'a.attack': { in: ['Psychic Crush', 'mind-blast'] } };
    const { verdicts, results } = await checked(
      {
        ...MODES,
        expect: [
          { metric: 'winA@4', where, min: 0.1 },
          { metric: 'winA', where, over: 'b.defense', max: 1 },
        ],
      },
      {},
      'exact',
    );
    expect(verdicts.map(({ expectation, met }) => [expectation, met])).toEqual([
      [0, true],
      [0, true],
      [0, false],
      [0, false],
      [1, true],
      [1, true],
    ]);
    expect(verdicts[4].estimate.value).toBeCloseTo(
      (results.cells[0].metrics.winA.value + results.cells[1].metrics.winA.value) / 2,
      12,
    );
  });

  test('nothing is viable by being drawn', async () => {
    const { passed, verdicts } = await checked({
      ...MODES,
      both: { points: 9, hardness: 9 },
      expect: [{ viable: 'a.attack' }],
    });
    expect(verdicts.map(({ met }) => met)).toEqual([true, true, true, false]);
    expect(passed).toBe(false);
  });

  test('a close call is sampled further, and at the cap is marked and fails only under --strict', {
    tags: 'slow',
  }, async () => {
    const { winA } = await exactly(DUEL);
    const near = await checked({ ...DUEL, expect: [{ metric: 'winA', min: winA - 0.01 }] });
    expect(near).toMatchObject({ passed: true, verdicts: [{ close: false }] });
    expect(near.results.cells[0].duels).toBeGreaterThan(DUEL.duels);
    const knife = await checked(
      { ...DUEL, expect: [{ metric: 'winA', min: winA - 0.0003, max: winA + 0.0003 }] },
      { strict: true },
    );
    expect(knife).toMatchObject({ passed: false, verdicts: [{ met: true, close: true }] });
  });

  test.each([
    [
      { expect: [{ metric: 'winA', min: 0, where: { 'a.attack': 'mind-thrust' } }] },
      /no cell has `mind-thrust`/,
    ],
    [{ expect: [{ metric: 'winA', min: 0, where: { 'a.atack': 'ego-whip' } }] }, /did you mean `a.attack`/],
    [{ expect: [{ metric: 'winA' }] }, /needs a `min` or a `max`/],
    [{ expect: [{ metric: 'backlashA', max: 1 }] }, /no ruleset of these cells has the metric/],
    [{ tune: { 'rules.attacks.*.price': [1] } }, /`price` is not a field/],
    [{ tune: { 'a.points': [1] } }, /is not a rule/],
    [{ baseline: { tolerance: { winA: 'some' } } }, /expected a tolerance/],
  ])('%j is refused', async (more, message) => expect(await refusal({ ...MODES, ...more })).toMatch(message));
});

describe('drift', () => {
  test('tolerances are 0.01 for shares, and 1% but at least 0.01 for means', async () => {
    const { watch } = await plan({
      ...DUEL,
      baseline: { tolerance: { spentA: '2%', draw: '2%', hitsA: 3 } },
    });
    const given = [
      ['winA', 0.5],
      ['rounds', 20],
      ['damageA', 0.1],
      ['spentA', 50],
      ['draw', 0.5],
      ['hitsA', 50],
    ];
    expect(given.map(([metric, value]) => toleranceFor(watch, metric, value))).toEqual([
      0.01, 0.2, 0.01, 1, 0.02, 3,
    ]);
  });

  test('other seeds pass, and a true shift of twice the tolerance fails', async () => {
    const rules = { chart: { 'psychic-crush': { 'empty-mind': -4 } } };
    const shift = (await exactly({ ...DUEL, rules })).winA - (await exactly(DUEL)).winA;
    const file = { ...DUEL, baseline: { metrics: ['winA'], tolerance: shift / 2 } };
    const { results: baseline } = await checked(file);
    expect(
      (baseline.cells[0].metrics.winA.high - baseline.cells[0].metrics.winA.value) / 1.96,
    ).toBeLessThanOrEqual(shift / 20);
    for (let seed = 2; seed < 22; seed++) {
      expect((await checked({ ...file, seed }, { baseline })).passed).toBe(true);
      expect((await checked({ ...file, seed, rules }, { baseline })).drift).toMatchObject({
        moved: [{ metric: 'winA' }],
        changes: [{ path: 'chart.psychic-crush.empty-mind', from: -5, to: -4 }],
        notes: ['The baseline has another seed, 1.'],
      });
    }
  });

  test('a cell that is new or gone fails', async () => {
    const { results: baseline } = await checked({ ...DUEL, vary: { 'a.points': [20, 30] } });
    const { passed, drift } = await checked({ ...DUEL, vary: { 'a.points': [30, 40] } }, { baseline });
    expect({ passed, ...drift }).toMatchObject({
      passed: false,
      moved: [],
      added: [{ 'a.points': 40 }],
      gone: [{ 'a.points': 20 }],
    });
  });
});

test('tune tries a knob whose value is a word', async () => {
  const planned = await plan({
    ruleset: 'darksun',
    duels: 5000,
    both: { level: 8, attack: 'mind-thrust' },
    a: { calledShot: true },
    b: { points: 1000 },
    expect: [{ metric: 'forcedEntryA', max: 0.01 }],
    tune: { 'rules.attacks.mind-thrust.special': ['forced-entry', 'compels'] },
  });
  expect((await tunePlan(planned, 10, { runner: THIS_THREAD })).met).toBe(true);
});
