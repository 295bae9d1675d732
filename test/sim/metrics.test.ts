// Wins less defeats, duels won by a round, rounds to a win, and the use of modes.
import { describe, expect, test } from 'vitest';
import { checkPlan } from '../../src/analysis/check.js';
import { comparePlans } from '../../src/analysis/compare.js';
import { sensitivityOf } from '../../src/analysis/sensitivity.js';
import { tunePlan } from '../../src/analysis/tune.js';
import { studyReport } from '../../src/reports/study/report.js';
import { halfWidth } from '../../src/sim/intervals.js';
import { THIS_THREAD } from '../../src/sim/this-thread.js';
import { DUEL } from '../support/cli.js';
import { chartsIn, expectSoundCharts, findingsIn } from '../support/report.js';
import { exactly, plan, refusal, run, runCell } from '../support/run.js';

const context = (engine = 'auto') => ({ runner: THIS_THREAD, engine });
const RULES = {
  attacks: { jab: { cost: 1 }, smash: { cost: 4 }, feint: { cost: 0 } },
  defenses: { duck: { cost: 0 }, wall: { cost: 2 } },
};
/** Only a smash can win, half of the time. A smashes twice and jabs twice, and B can pay for one wall. */
const BRAWL = {
  ruleset: 'blank',
  rules: {
    ...RULES,
    procedure: 'step resolve:\n  if attack = "smash" and d2 = 1: attacker wins by "knockout"\n',
  },
  byRound: [1],
  duels: 4000,
  a: { points: 10, attack: ['smash', 'jab'] },
  b: { points: 2, attack: 'none', defense: ['wall', 'duck'] },
};
const MIXED = {
  ...DUEL,
  both: { points: 16, baseWill: 2 },
  a: { attack: { 'psychic-crush': 1, 'mind-thrust': 2 }, defense: ['tower-of-iron-will', 'empty-mind'] },
  b: { attack: ['ego-whip', 'mind-thrust'], defense: { 'thought-shield': 3, 'empty-mind': 1 } },
};
const usesIn = (metrics) => Object.keys(metrics).filter((id) => id.startsWith('use'));

function expectNear(metrics, exact, ids = Object.keys(exact)) {
  for (const id of ids)
    if (exact[id] === null) expect(metrics[id], id).toBeNull();
    else
      expect(Math.abs(metrics[id].value - exact[id]), id).toBeLessThanOrEqual(
        2 * halfWidth(metrics[id]) + 1e-12,
      );
}

describe('values', () => {
  // A duel has 1.5 smashes and 0.5 jabs on average, of which the first meets the wall.
  const BY_HAND = {
    netA: 3 / 4,
    netB: -3 / 4,
    'won@1': 1 / 2,
    roundsToWin: 4 / 3,
    'useA.smash': 3 / 4,
    'useA.jab': 1 / 4,
    'useA.feint': 0,
    'useA.duck': null,
    'useB.wall': 1 / 2,
    'useB.duck': 1 / 2,
    'useB.jab': null,
  };

  test('are those worked out by hand, on every engine', async () => {
    const exact = await exactly(BRAWL);
    for (const [id, value] of Object.entries(BY_HAND))
      expect(exact[id], id).toEqual(value && expect.closeTo(value, 12));
    const { metrics } = await runCell(BRAWL, { engine: 'vector' });
    expectNear(metrics, BY_HAND);
    expect((await runCell(BRAWL, { engine: 'scalar' })).metrics).toEqual(metrics);
  });

  test.each(['odnd', 'adnd1', 'dnd3'])('in %s, the engines agree on the use of mixed tactics', async (id) => {
    const file = `test/cases/${id}-mixed-tactics.yaml`;
    const set = { duels: 3000, maxRounds: 4 };
    const on = async (engine) => (await runCell(file, { engine, set })).metrics;
    const [metrics, exact] = [await on('vector'), await on('exact')];
    expect(await on('scalar')).toEqual(metrics);
    const values = Object.fromEntries(usesIn(exact).map((use) => [use, exact[use].value]));
    expectNear(metrics, values);
    // Two sides, each with its attacks and its defenses.
    expect(Object.values(values).reduce((sum, value) => sum + value)).toBeCloseTo(4, 10);
  });

  test('in a group, a side’s combatants count together, and each still has its own standing', async () => {
    const file = {
      ...BRAWL,
      rules: RULES,
      duels: 10,
      a: [
        { points: 10, attack: ['smash', 'jab'] },
        { points: 4, attack: 'jab' },
      ],
      b: { points: 6, attack: 'none', defense: ['wall', 'duck'] },
    };
    for (const engine of ['scalar', 'exact']) {
      const { metrics, standing } = await runCell(file, { engine });
      expectNear(metrics, { 'useA.smash': 2 / 8, 'useB.wall': 3 / 8 });
      expect(halfWidth(metrics['useA.smash'])).toBe(0);
      expect(standing.map(({ share }) => share.value)).toEqual([1, 1, 1]);
    }
  });

  test('a weapon counts as a mode, and an attack of opportunity is no use of anything', async () => {
    const armed = { hp: 1000, weapon: { bonus: 0, damage: '1d2' }, concentration: 100 };
    const { metrics } = await runCell({
      ruleset: 'dnd3',
      duels: 20,
      distance: 5,
      maxRounds: 4,
      both: { ...armed, baseWill: 100, abilities: { str: 90, dex: 10, con: 10, int: 90, wis: 90, cha: 10 } },
      a: { points: 1, attack: ['mind-thrust', 'weapon'] },
      b: { points: 9, attack: ['ego-whip', 'weapon'] },
    });
    expect(metrics.attacksA.value).toBeGreaterThan(4);
    expect([metrics['useA.weapon'].value, metrics['useB.weapon'].value]).toEqual([3 / 4, 1 / 4]);
  });

  test('a side’s one attack needs no column, and its one defense only one', async () => {
    const engines = async (file) => (await plan(file)).cells[0].compiled.engines;
    const [plain, mixed] = [await engines(DUEL), await engines(MIXED)];
    expect(plain.sampled.columns).toBe(
      2 * (await plan(DUEL)).cells[0].rulebook.ruleset.facts.counts.length + 2,
    );
    expect(mixed.sampled.columns).toBe(plain.sampled.columns - 2 + 4 * 3);
    expect((await runCell(DUEL)).metrics['useA.psychic-crush']).toEqual({ value: 1, low: 1, high: 1 });
  });

  test('the most modes that tactics can have fit the vector engine', async () => {
    const named = (stem) => Array.from({ length: 30 }, (_, index) => `${stem}${index}`);
    const each = (stem, value) => Object.fromEntries(named(stem).map((mode) => [mode, value]));
    const file = {
      ruleset: 'blank',
      rules: { attacks: each('a', { cost: 1 }), defenses: each('d', { cost: 0 }) },
      duels: 600,
      both: { points: 5, attack: each('a', 1), defense: each('d', 1) },
    };
    expectNear((await runCell(file, { engine: 'vector' })).metrics, {
      'useA.a0': 1 / 30,
      'useB.d29': 1 / 30,
    });
  });

  test('an attack and a defense of one name are told apart by their tables', async () => {
    const rules = { ...BRAWL.rules, defenses: { ...RULES.defenses, jab: { cost: 0 } } };
    const exact = await exactly({ ...BRAWL, rules, b: { ...BRAWL.b, defense: ['wall', 'jab'] } });
    expect([exact['useA.attacks.jab'], exact['useB.defenses.jab']]).toEqual([1 / 4, 1 / 2]);
  });

  test('where nobody wins there are no rounds to a win, and dice that only pick a mode leave the outcome certain', async () => {
    const rules = { ...RULES, attacks: { jab: { cost: 1 }, poke: { cost: 1 } } };
    const { metrics } = await runCell({ ...BRAWL, rules, a: { points: 2, attack: { jab: 1, poke: 1 } } });
    expect(metrics.roundsToWin).toBeNull();
    expect(metrics.netA).toEqual({ value: 0, low: 0, high: 0 });
    expect(halfWidth(metrics['useA.jab'])).toBeGreaterThan(0.005);
  });
});

describe('intervals of use cover the exact value about 95 times in 100', () => {
  const IDS = ['useA.psychic-crush', 'useA.empty-mind', 'useB.ego-whip', 'useB.thought-shield'];
  const seeds = { seed: [...Array(700).keys()] };
  function expectCovered(cells, exact) {
    for (const id of IDS) {
      const { value } = exact[id];
      const covered = cells.filter(({ metrics }) => metrics[id].low <= value && value <= metrics[id].high);
      expect(covered.length / cells.length, id).toBeGreaterThan(0.925);
      expect(covered.length / cells.length, id).toBeLessThan(0.985);
    }
  }
  const file = { ...MIXED, duels: 4000 };

  test('in a run', async () => {
    const { metrics } = await runCell(file, { engine: 'exact' });
    expectCovered((await run({ ...file, vary: seeds })).cells, metrics);
  });

  test('in a comparison', { tags: 'slow' }, async () => {
    const rules = { attacks: { 'mind-thrust': { cost: 3 } } };
    const compared = async (one, engine) =>
      (await comparePlans(await plan(one), await plan({ ...one, rules }), context(engine))).cells;
    expectCovered(await compared({ ...file, vary: seeds }), (await compared(file, 'exact'))[0].metrics);
  });
});

describe('expect, baselines and tuning', () => {
  async function checked(file, rules = {}, engine = 'exact') {
    const planned = await plan(file);
    return checkPlan(planned, { watch: planned.watch, sharpen: false, ...rules }, context(engine));
  }
  const verdicts = async (file) => (await checked(file)).verdicts.map(({ subject, met }) => [subject, met]);

  test('a bound below 0 is checked', async () => {
    const bounds = [{ min: -0.7 }, { min: -0.8 }, { max: -0.8 }, { min: 0 }];
    const found = await verdicts({ ...BRAWL, expect: bounds.map((bound) => ({ metric: 'netB', ...bound })) });
    expect(found.map(([, met]) => met)).toEqual([false, true, false, false]);
  });

  test('a bound on a side’s use is on each of its modes, or on those of one table', async () => {
    const a = { ...BRAWL.a, defense: ['duck', 'wall'] };
    const bounded = (metric) => verdicts({ ...BRAWL, a, expect: { metric, min: 0.3 } });
    const attacks = [
      ['useA.smash', true],
      ['useA.jab', false],
    ];
    expect(await bounded('useA.attacks')).toEqual(attacks);
    expect(await bounded('usea')).toEqual([...attacks, ['useA.duck', false], ['useA.wall', false]]);
    expect(await bounded('useA.Feint')).toEqual([['useA.feint', false]]);
  });

  test('along an axis and at best play, it is on every mode that the side has in any cell', async () => {
    const file = { ...BRAWL, vary: { 'a.attack': ['smash', 'jab', 'none'] } };
    const values = async (where) =>
      (await checked({ ...file, expect: { metric: 'useA', min: 0.1, ...where } })).verdicts.map(
        ({ estimate }) => estimate.value,
      );
    // With `none` there is no attack to have a share of.
    expect(await values({ over: 'a.attack' })).toEqual([1 / 2, 1 / 2]);
    expect(await values({ at: 'best-play' })).toEqual([1, 0]);
  });

  test('another edition’s name for a mode, a mode that an axis adds, and a round that `byRound` lacks', async () => {
    const blast = { ...DUEL, a: { attack: 'mind-blast' }, maxRounds: 2 };
    expect(await verdicts({ ...blast, expect: { metric: 'useA.psionic-blast', min: 1 } })).toEqual([
      ['useA.psionic-blast', true],
    ]);
    const vary = { rules: [{ attacks: { kick: { cost: 1 } } }] };
    const bounds = [
      { metric: 'useA.kick', max: 0 },
      { metric: 'won@2', min: 0.75 },
    ];
    expect((await verdicts({ ...BRAWL, vary, expect: bounds })).map(([, met]) => met)).toEqual([true, true]);
  });

  test.each([
    [{ expect: { metric: 'useA.smaash', min: 0.1 } }, /did you mean `useA.smash`/],
    [{ show: ['useB.wal'] }, /did you mean `useB.wall`/],
    [{ expect: { metric: 'useB.attacks', min: 0.1 } }, /useB.attacks would stand for nothing/],
    [{ rules: { ...RULES, procedure: 'metric net "Nets"' } }, /`net` is a metric already/],
    [{ rules: { ...RULES, procedure: 'metric use "Uses"' } }, /`use` is a metric already/],
  ])('%j is refused', async (more, message) => {
    expect(await refusal({ ...BRAWL, ...more })).toMatch(message);
  });

  test('a bound outside a metric’s range is a fault', async () => {
    const bounds = [
      { metric: 'netA', min: -5 },
      { metric: 'useA', min: 10 },
    ];
    const { expectFaults } = await plan({ ...BRAWL, expect: bounds });
    expect(expectFaults.map(({ message }) => message.split('; ')[1])).toEqual([
      'did you mean -5%?',
      'did you mean 10%?',
    ]);
  });

  test('a baseline watches each mode, by the narrowest tolerance that names it', async () => {
    const baseline = await run(BRAWL, { engine: 'exact' });
    const moved = async (tolerance) => {
      const a = { ...BRAWL.a, points: 12 };
      const file = { ...BRAWL, a, baseline: { metrics: ['useA', 'netA'], tolerance } };
      return (await checked(file, { baseline })).drift.moved.map(({ metric }) => metric).sort();
    };
    expect(await moved(0.01)).toEqual(['netA', 'useA.jab', 'useA.smash']);
    expect(await moved({ useA: 0.3, 'useA.jab': 0.2, netA: '13%' })).toEqual(['useA.jab']);
  });

  test('a baseline from before these metrics passes, with a warning that they are not checked', async () => {
    const results = await run(BRAWL, { engine: 'exact' });
    const { winA, winB, draw, rounds } = results.cells[0].metrics;
    const baseline = { ...results, cells: [{ ...results.cells[0], metrics: { winA, winB, draw, rounds } }] };
    const check = await checked({ ...BRAWL, baseline: { metrics: ['winA', 'netA', 'useA'] } }, { baseline });
    expect([check.passed, check.drift.comparisons]).toEqual([true, 1]);
    expect(check.results.warnings.join()).toMatch(/Drift in netA and useA is not checked/);
  });

  test('tuning finds the cost at which both attacks are used', async () => {
    const tune = { 'rules.attacks.smash.cost': { from: 4, to: 6 } };
    const planned = await plan({ ...BRAWL, tune, expect: { metric: 'useA.attacks', min: 0.3 } });
    // At 5 it never jabs. At 6 it smashes once, and then jabs four times in half of the duels.
    const { met, rules } = await tunePlan(planned, 20, context('exact'));
    expect([met, rules.attacks.smash.cost]).toEqual([true, 6]);
  });

  test('sensitivity is of one mode’s use', async () => {
    const planned = await plan(BRAWL);
    const { numbers } = await sensitivityOf(planned, 'useA.smash', context('exact'));
    expect(numbers.find(({ path }) => path === 'attacks.smash.cost').up.shift.value).toBeCloseTo(1 / 4, 12);
    await expect(sensitivityOf(planned, 'useA', context())).rejects.toThrow(/such as useA.smash/);
  });
});

describe('reports', () => {
  const titlesIn = (report) => chartsIn(report).map(({ title }) => title);

  test('draw and tell what `show` names', async () => {
    const file = { ...BRAWL, show: ['netB', 'useA', 'useB.wall'], vary: { 'a.points': [8, 10] } };
    const report = studyReport(await run(file, { engine: 'exact' }));
    expect(titlesIn(report).slice(0, 4)).toEqual([
      'B’s wins less defeats in 100 duels',
      'B’s use of wall',
      'A’s attacks, by mode',
      'Wins, draws and losses',
    ]);
    expect(findingsIn(report).join()).toContain('A’s attacks are 88% smash and 13% jab, averaged over');
    // Its axis counts in 100 duels, as its title says.
    expect(JSON.stringify(chartsIn(report)[0].plot({ width: 600 }))).toContain('100 *');
    expectSoundCharts(report);
  });

  test('draw the use of a side whose tactics were searched for, unasked', async () => {
    const results = await run(BRAWL);
    const drawn = (cells) =>
      titlesIn(studyReport({ ...results, cells })).filter((title) => /by mode/.test(title));
    expect(drawn(results.cells)).toEqual([]);
    const tactics = { b: [{ share: 1, defense: ['wall', 'duck'] }] };
    expect(drawn([{ ...results.cells[0], tactics }])).toEqual(['B’s defenses, by mode']);
  });
});
