import { expect, test } from 'vitest';
import { comparePlans, realShifts } from '../../src/analysis/compare.js';
import { sensitivityOf } from '../../src/analysis/sensitivity.js';
import { comparisonReport } from '../../src/reports/analyses/comparison.js';
import { sensitivityReport } from '../../src/reports/analyses/sensitivity.js';
import { halfWidth, tango } from '../../src/sim/intervals.js';
import { THIS_THREAD } from '../../src/sim/this-thread.js';
import { DUEL } from '../support/cli.js';
import { expectSoundCharts, findingsIn } from '../support/report.js';
import { plan, run, runCell } from '../support/run.js';

const compared = async (file, rules, engine = 'auto') =>
  comparePlans(await plan(file), await plan({ ...file, rules }), { runner: THIS_THREAD, engine });
const entry = (defense, value) => ({ chart: { 'psychic-crush': { [defense]: value } } });

test.each([
  ['itself', {}],
  ['a change to a cell that is never used', entry('mental-barrier', 8)],
])('a ruleset differs from %s by exactly 0', async (_, rules) => {
  const [{ metrics }] = (await compared(DUEL, rules)).cells;
  expect(new Set(Object.values(metrics).flatMap(Object.values))).toEqual(new Set([0]));
});

test('for one step of a chart entry, the paired interval is at most half as wide as an unpaired one', async () => {
  const file = 'test/cases/dnd3-crush-vs-whip.yaml';
  const set = { 'rules.chart.psychic-crush.empty-mind': -4 };
  const [before, after] = await Promise.all([runCell(file), runCell(file, { set })]);
  const [{ metrics }] = (
    await comparePlans(await plan(file), await plan(file, { set }), { runner: THIS_THREAD })
  ).cells;
  for (const [id, { value }] of Object.entries(metrics))
    expect(value, id).toBeCloseTo(after.metrics[id].value - before.metrics[id].value, 10);
  expect(
    halfWidth(metrics.winA) / Math.hypot(halfWidth(before.metrics.winA), halfWidth(after.metrics.winA)),
  ).toBeLessThan(0.5);
});

test.each([
  ['a large difference', entry('empty-mind', -2), 0.975],
  ['a tiny one', { chart: { 'ego-whip': { 'thought-shield': -3 } } }, 1.001],
])('paired intervals cover %s as often as they claim', async (_, rules, most) => {
  const file = { ...DUEL, byRound: [3] };
  const [{ metrics: exact }] = (await compared(file, rules, 'exact')).cells;
  const { cells } = await compared({ ...file, vary: { seed: [...Array(600).keys()] } }, rules);
  for (const id of [
    'winA',
    'winB',
    'draw',
    'winA@3',
    'won@3',
    'netA',
    'roundsToWin',
    'rounds',
    'damageA',
    'hitRateB',
    'damagePerPointA',
  ]) {
    const covered =
      cells.filter(({ metrics }) => metrics[id].low <= exact[id].value && exact[id].value <= metrics[id].high)
        .length / cells.length;
    expect(covered, id).toBeGreaterThan(0.925);
    if (id === 'winA') expect(covered).toBeLessThan(most);
  }
});

test('Tango’s interval leaves room where no duel differed', () => {
  expect(tango(0, 0, 1000)).toEqual({
    value: 0,
    low: expect.closeTo(-0.00383, 5),
    high: expect.closeTo(0.00383, 5),
  });
});

test('a shift that would stand out alone does not among a thousand', () => {
  const shift = { value: 0.013, low: 0.003, high: 0.023 };
  const noise = Array(999).fill({ value: 0, low: -0.01, high: 0.01 });
  expect([[shift], [shift, ...noise]].map((all) => realShifts(all, (each) => each).length)).toEqual([1, 0]);
});

test('the report puts the largest real shift first, and lists the rules that differ', async () => {
  const results = await compared(
    { ...DUEL, duels: 5000, vary: { 'a.attack': 'all', 'b.defense': 'all' } },
    entry('empty-mind', 5),
  );
  const report = comparisonReport(results);
  expect(findingsIn(report).slice(0, 2)).toEqual([
    expect.stringMatching(/^Results change in 1 of the 25 match-ups. In 24, they are exactly as before/),
    expect.stringMatching(/^A wins 54 more duels in 100 .* psychic crush and B’s defense is empty mind/),
  ]);
  expect(results.other.changes).toEqual([{ path: 'chart.psychic-crush.empty-mind', from: -5, to: 5 }]);
  expectSoundCharts(report);
});

test('sensitivity ranks the numbers that the duel reads, and names the one that is not attested', async () => {
  const file = {
    ruleset: 'darksun',
    duels: 5000,
    both: { mthac0: 15, mac: 6, points: 40, attack: 'mind-thrust' },
    a: { attack: 'ego-whip' },
  };
  const found = await sensitivityOf(await plan(file), 'winA', { runner: THIS_THREAD });
  const chart = found.numbers.filter(({ path }) => path.startsWith('chart'));
  expect(chart.map(({ path, status }) => [path, status]).sort()).toEqual([
    ['chart.ego-whip.mental-barrier', 'borrowed'],
    ['chart.mind-thrust.mental-barrier', 'attested'],
  ]);
  const whip = chart.find(({ status }) => status === 'borrowed');
  expect([whip.down.to, Math.sign(whip.down.shift.value), Math.sign(whip.up.shift.value)]).toEqual([
    -3, 1, -1,
  ]);
  const report = sensitivityReport(await run(file), found);
  expect(findingsIn(report)[1]).toMatch(
    /^Of the numbers that no source confirms, chart.ego-whip.mental-barrier/,
  );
  expectSoundCharts(report);
});

test('a precision holds for the differences, or gets a warning', async () => {
  const file = {
    ruleset: 'dnd3',
    precision: 0.001,
    maxRounds: 10,
    both: { class: 'psion', level: 10 },
    a: { attack: 'mind-thrust' },
    b: { attack: 'none', defense: 'intellect-fortress', points: 200 },
  };
  const rules = { attacks: { 'mind-thrust': { damage: '1d8' } } };
  const against = async (own) =>
    comparePlans(await plan(own), await plan({ ...own, rules }), { runner: THIS_THREAD });
  const { cells, warnings } = await against(file);
  const { value, low, high } = cells[0].metrics.winA;
  expect(Math.max(high - value, value - low)).toBeLessThanOrEqual(0.001);
  expect(warnings.join()).not.toMatch(/precision/);
  expect((await against({ ...file, duels: 20_000 })).warnings.join()).toMatch(/±0.001 was not reached/);
});

test('a mode that only one side has is played by itself, and the report is titled by the house rule', async () => {
  const file = { ...DUEL, vary: { 'a.attack': 'all' } };
  const rules = { name: 'No blast', attacks: { 'mind-blast': null } };
  const [book, house] = [await plan(file), await plan({ ...file, rules })];
  const results = await comparePlans(book, house, { runner: THIS_THREAD });
  const { metrics } = await runCell({ ...DUEL, a: { ...DUEL.a, attack: 'mind-blast' } });
  expect(results.other.gone).toMatchObject([
    { axes: { 'a.attack': 'mind-blast' }, metrics: { winB: metrics.winB } },
  ]);
  expect((await comparePlans(house, book, { runner: THIS_THREAD })).other.added).toEqual(results.other.gone);
  const report = comparisonReport(results);
  expect(report.title).toBe('No blast, compared with D&D 3.0');
  expect(findingsIn(report)[1]).toMatch(/where A’s attack is mind blast. Only D&D 3.0 has that/);
});

test('rules that differ in a later case alone are named with that case', async () => {
  const withCases = (rules) => plan({ ...DUEL, cases: [{ name: 'One' }, { name: 'Two', rules }] });
  const results = await comparePlans(await withCases({}), await withCases(entry('empty-mind', 5)), {
    runner: THIS_THREAD,
  });
  expect(results.other.parts.map(({ axes, changes }) => [axes.case, changes.length])).toEqual([
    ['One', 0],
    ['Two', 1],
  ]);
  expect(JSON.stringify(comparisonReport(results, true))).toMatch(
    /where the case is “Two”.*empty mind is \+5/,
  );
});
