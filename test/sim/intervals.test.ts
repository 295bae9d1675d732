import { expect, test } from 'vitest';
import { student, wilson } from '../../src/sim/intervals.js';
import { DUEL } from '../support/cli.js';
import { exactly, run, runCell } from '../support/run.js';

test('Wilson’s interval is the textbook’s, and 0 in 1,000 is not certain', () => {
  expect(wilson(81, 263)).toMatchObject({ low: expect.closeTo(0.2553, 4), high: expect.closeTo(0.3662, 4) });
  expect(wilson(0, 1000)).toEqual({ value: 0, low: 0, high: expect.closeTo(0.00383, 5) });
});

test.each([
  [2, 12.706],
  [5, 2.776],
  [6, 2.571],
  [11, 2.228],
  [31, 2.042],
  [1e6, 1.96],
])('Student’s point for a sample of %i is %f', (size, point) => {
  expect(student(size)).toBeCloseTo(point, 2);
});

test('every kind of interval covers the exact value about 95 times in 100', { tags: 'slow' }, async () => {
  const experiment = { ...DUEL, byRound: [3], duels: 1000 };
  const exact = await exactly(experiment);
  const { cells } = await run({
    ...experiment,
    vary: { seed: Array.from({ length: 1500 }, (_, seed) => seed) },
  });
  for (const name of [
    'winA',
    'winB',
    'draw',
    'winA@3',
    'won@3',
    'netA',
    'roundsToWin',
    'rounds',
    'damageA',
    'spentB',
    'hitRateA',
    'damagePerAttackB',
    'damagePerPointA',
  ]) {
    const covered = cells.filter(
      ({ metrics }) => metrics[name].low <= exact[name] && exact[name] <= metrics[name].high,
    );
    expect(covered.length / cells.length, name).toBeGreaterThan(0.93);
    expect(covered.length / cells.length, name).toBeLessThan(0.97);
  }
});

test('where no die decides anything the interval is the value, and a ratio of nothing is null', async () => {
  const { metrics } = await runCell({ ...DUEL, a: { attack: 'none' }, b: { attack: 'none' } });
  expect(metrics.draw).toEqual({ value: 1, low: 1, high: 1 });
  expect(metrics.hitRateA).toBeNull();
});

test('a sample that merely happens to be all alike keeps its interval', async () => {
  const { metrics } = await runCell({
    ...DUEL,
    a: { attack: 'mind-thrust', dcBonus: -24 },
    b: { attack: 'none' },
    duels: 5,
    maxRounds: 1,
  });
  expect(metrics.hitsA.value).toBe(0);
  expect(metrics.hitsA.high).toBeGreaterThan(0);
});

test('precision is tested at 10,000 duels and then at each quarter more', async () => {
  const { duels, metrics } = await runCell({ ...DUEL, duels: undefined, precision: 0.005 });
  const stops = [10_000];
  while (stops.at(-1) < duels) stops.push(Math.ceil(stops.at(-1) * 1.25));
  expect(stops.at(-1)).toBe(duels);
  expect(metrics.winA.high - metrics.winA.value).toBeLessThanOrEqual(0.005);
  const { winA } = (await runCell({ ...DUEL, duels: stops.at(-2) })).metrics;
  expect(Math.max(winA.high - winA.value, winA.value - winA.low)).toBeGreaterThan(0.005);
});

test('counts do not overflow at the limits', async () => {
  const { metrics, engine } = await runCell({
    ruleset: 'dnd3',
    maxRounds: 10_000,
    duels: 3,
    rules: {
      attacks: { 'mind-blast': { cost: 10, stun: '100d1000+10000' } },
      rulings: { stunToWin: 'never' },
    },
    a: { points: 100_000, attack: 'mind-blast', dcBonus: 100, damageBonus: 10_000 },
    b: { psionic: false },
  });
  expect(engine).toBe('scalar');
  expect(metrics.damageA.value / 700_500_000).toBeCloseTo(1, 2);
  expect(metrics.spentA.value).toBe(100_000);
});
