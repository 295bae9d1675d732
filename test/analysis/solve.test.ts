import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { oddsOf } from '../../src/analysis/odds.js';
import { solveResults } from '../../src/analysis/solve.js';
import { endingCount } from '../../src/engine/endings.js';
import { oddsReport } from '../../src/reports/analyses/odds.js';
import { solutionReport } from '../../src/reports/analyses/solution.js';
import { enumerate } from '../../src/sim/exact/enumerate.js';
import { certain } from '../../src/sim/intervals.js';
import { THIS_THREAD } from '../../src/sim/this-thread.js';
import { DUEL } from '../support/cli.js';
import { expectSoundCharts, findingsIn } from '../support/report.js';
import { plan, run } from '../support/run.js';

async function solved(payoffs) {
  const cells = payoffs.flatMap((row, a) =>
    row.map((payoff, b) => {
      const [winA, winB, draw, rounds] = [
        Math.max(0, payoff),
        Math.max(0, -payoff),
        1 - Math.abs(payoff),
        1,
      ].map(certain);
      return { axes: { 'a.pick': a, 'b.pick': b }, metrics: { winA, winB, draw, rounds } };
    }),
  );
  return (await solveResults({ cells })).games[0];
}
const each = (options, key) => options.map((option) => Number(option[key].toFixed(6)));

describe('degenerate games', () => {
  test.each([
    ['1×1', [[-0.3]], -0.3],
    [
      'equal rows',
      [
        [0.2, -0.1],
        [0.2, -0.1],
      ],
      -0.1,
    ],
    [
      'all draws',
      [
        [0, 0],
        [0, 0],
      ],
      0,
    ],
    [
      'rock, paper, scissors',
      [
        [0, -1, 1],
        [1, 0, -1],
        [-1, 1, 0],
      ],
      0,
    ],
  ])('%s', async (_, payoffs, value) => {
    const game = await solved(payoffs);
    expect(game.value).toBeCloseTo(value, 9);
    expect(game.exploitability).toBeLessThan(1e-9);
    expect(each(game.a, 'loss')).toEqual(payoffs.map(() => 0));
  });

  test('where several mixes are best, a loss is against the one that is worst for it', async () => {
    const game = await solved([
      [0, 0],
      [0, -0.4],
      [-0.7, 0],
    ]);
    expect(each(game.a, 'loss')).toEqual([0, 0.4, 0.7]);
    expect(game.a[1].dominatedBy).toEqual({ 'a.pick': 0 });
  });

  test('no pure choice does better than the value, in generated games full of ties', async () => {
    const matrices = fc
      .integer({ min: 1, max: 6 })
      .chain((width) =>
        fc.array(
          fc.array(fc.constantFrom(-1, -0.5, 0, 0, 1e-7, 0.25, 1), { minLength: width, maxLength: width }),
          { minLength: 1, maxLength: 6 },
        ),
      );
    const check = async (payoffs) => {
      const { a, b, value } = await solved(payoffs);
      for (const row of payoffs)
        expect(row.reduce((sum, payoff, column) => sum + payoff * b[column].share, 0)).toBeLessThan(
          value + 1e-8,
        );
      for (const column of b.keys())
        expect(payoffs.reduce((sum, row, at) => sum + row[column] * a[at].share, 0)).toBeGreaterThan(
          value - 1e-8,
        );
    };
    await fc.assert(fc.asyncProperty(matrices, check), { seed: 1976, numRuns: 60 });
  });
});

test('over 10 rounds, level 10 psions use psychic crush behind empty mind alone', {
  tags: 'slow',
}, async () => {
  const results = await run('experiments/dnd3-best-play.yaml', { engine: 'exact', set: { maxRounds: 10 } });
  const solution = await solveResults(results);
  const [{ a, metrics }] = solution.games;
  expect(a.filter(({ share }) => share > 0)).toMatchObject([
    { axes: { 'a.attack': 'psychic-crush', 'a.defense': 'empty-mind' }, share: 1 },
  ]);
  expect(metrics.draw.value).toBeCloseTo(0.674, 3);
  const report = solutionReport(results, solution);
  expect(findingsIn(report)[1]).toMatch(
    /^When both sides choose well, the sides are even, and most duels are drawn/,
  );
  expect(JSON.stringify(report.sections[0].blocks)).toMatch(/keeps to one option.*`play: best`/);
  expect(findingsIn(report)[2]).toContain(
    'mind thrust falls short by 8, ego whip by 11, id insinuation by 16 and mind blast by 32',
  );
  expectSoundCharts(report);
});

test('other axes give a game each, and a sample says what is too close to call', async () => {
  const results = await run({
    ...DUEL,
    duels: 60,
    vary: { 'both.points': [20, 40], 'a.dcBonus': [0, 1], 'b.attack': ['ego-whip', 'id-insinuation'] },
  });
  const solution = await solveResults(results);
  expect(solution.games.map(({ axes }) => axes)).toEqual([{ 'both.points': 20 }, { 'both.points': 40 }]);
  const report = solutionReport(results, solution);
  expect(findingsIn(report).join(' ')).toMatch(/too close to call/);
  expectSoundCharts(report);
});

describe('odds', () => {
  const oddsFor = async (experiment) => {
    const results = await oddsOf(await plan(experiment), { runner: THIS_THREAD });
    expectSoundCharts(oddsReport(results));
    return (attack, defense) => {
      const { metrics } = results.cells.find(
        ({ axes }) => axes['a.attack'] === attack && axes['b.defense'] === defense,
      );
      return ['hitRateA', 'damagePerAttackA', 'damagePerPointA'].map((id) =>
        Number(metrics[id]?.value.toFixed(9)),
      );
    };
  };

  test('in 3.0, against a defense, against none and against the buffer', async () => {
    const odds = await oddsFor({ ruleset: 'dnd3', both: { points: 20 } });
    // With the DC's die ahead by e, the save fails in (19 + e)(20 + e)/2 of 400 ways if e ≤ 0.
    expect(odds('ego-whip', 'thought-shield')).toEqual([0.3, 0.45, 0.15]);
    expect(odds('ego-whip', 'nonpsionic')).toEqual([0.165, 0.4125, 0.1375]);
    expect(odds('mind-thrust', 'none')).toEqual([0.805, 1.2075, 1.2075]);
  });

  test('in Dark Sun and 1e', async () => {
    expect(
      (await oddsFor({ ruleset: 'darksun', both: { level: 5, stack: 2 } }))('mind-thrust', 'mind-blank'),
    ).toEqual([0.5, 5, 1.25]);
    expect(
      (await oddsFor({ ruleset: 'adnd1', both: { points: 40 } }))('psychic-crush', 'mind-blank'),
    ).toEqual([0.14, 0, 0]);
  });
});

test('the exact engine stops at its budget of states and of branches', async () => {
  const [
    {
      rulebook: { ruleset },
      compiled,
    },
  ] = (await plan(DUEL)).cells;
  const within = (budget) =>
    enumerate(compiled.engines.duel(), 100, endingCount(ruleset.facts.ways), {
      states: 1e6,
      branches: 1e9,
      ...budget,
    });
  expect([within({ states: 20 }), within({ branches: 500 })]).toEqual([
    { over: 'states' },
    { over: 'branches' },
  ]);
  expect(within({})).toHaveProperty('means');
});
