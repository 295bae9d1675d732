// Learning, held to games that can also be solved. How well it plays large ones is the benchmark's to say.

import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { replay, run as runOnThreads } from '../../dist/index.js';
import { widthOf } from '../../src/engine/compile/game/rows.js';
import { RULESETS } from '../../src/engine/rulesets/index.js';
import { randomWeights } from '../../src/play/net.js';
import { Board } from '../../src/play/policy.js';
import { solveGame } from '../../src/play/solver.js';
import { Random } from '../../src/play/walk.js';
import { studyReport } from '../../src/reports/study/report.js';
import { withLuck } from '../../src/sim/luck.js';
import { withPlay } from '../../src/sim/play/best-play.js';
import { GamePlay } from '../../src/sim/play/game-play.js';
import { wholeOf } from '../../src/sim/play/related.js';
import { playCells } from '../../src/sim/simulate.js';
import { THIS_THREAD } from '../../src/sim/this-thread.js';
import { plan } from '../support/run.js';

test.each([
  ['test/play/games/secret-choices.yaml', 0.1],
  ['test/play/games/piglet.yaml', 0.1],
  ['test/cases/play-secret-bids.yaml', 0.3],
])('an exact reply gains little on what is learned of %s', async (path, searchEffort) => {
  const [cell] = (await plan(path, { set: { searchEffort } })).cells;
  const play = new GamePlay(cell, { runner: THIS_THREAD });
  const board = new Board(play.game, true);
  const { weights } = await play.learner(0);
  const { beatenBy } = solveGame(board.stage, { positions: 1e6, outcomes: 1e8 }, board.netOf(weights));
  expect(Math.max(...beatenBy)).toBeLessThan(0.02);
});

test('a match takes out all the luck that is known, that of going first too', async () => {
  // One hit wins, and so mostly does whoever goes first.
  const both = { points: 3, abilities: { dex: 1 }, dcBonus: 10, play: 'best', attack: 'ego-whip' };
  const [cell] = (await plan({ ruleset: 'dnd3', maxRounds: 2, both, a: { initiative: 5 } })).cells;
  const play = new GamePlay(cell, { runner: THIS_THREAD });
  const solution = await play.solution();
  const { net, error } = await play.run('match', { known: { solution }, seed: 1, work: 1e5 });
  expect(solution.value).toBeGreaterThan(0.1);
  expect(net).toBeCloseTo(solution.value, 6);
  expect(error).toBeLessThan(1e-6);
});

test.each([
  ['plain', 'at once', 1, 1e7],
  ['plain', 'in many jobs', 2000, 3000],
  ['training', 'at once', 1, 1e7],
  ['training', 'in many jobs', 2000, 3000],
])('a %s search %s mends the play of a network that has learned nothing', async (search, _, jobs, work) => {
  const [cell] = (await plan('test/play/games/secret-choices.yaml')).cells;
  const play = new GamePlay(cell, { runner: THIS_THREAD });
  const board = new Board(play.game, true);
  const gainOn = ({ weights }) =>
    Math.max(...solveGame(board.stage, { positions: 1e6, outcomes: 1e8 }, board.netOf(weights)).beatenBy);
  const weights = randomWeights((await play.survey()).spans, new Random(1).next);
  let learning = { weights, seed: 1, style: 'fewDice', boldness: 1, search, work: jobs * work };
  expect(gainOn(learning)).toBeGreaterThan(0.1);
  for (let job = 1; job <= jobs; job++) learning = await play.run('learn', { learning, until: job * work });
  expect(gainOn(learning)).toBeLessThan(0.005);
});

test('a training search teaches the network, which a plain one leaves alone', async () => {
  const [cell] = (await plan('test/cases/play-secret-bids.yaml')).cells;
  const play = new GamePlay(cell, { runner: THIS_THREAD });
  const board = new Board(play.game, true);
  const weights = randomWeights((await play.survey()).spans, new Random(1).next);
  const gainWithoutTable = async (search) => {
    const learning = { weights, seed: 1, style: 'fewDice', boldness: 1, search, work: 1e7 };
    const learned = await play.run('learn', { learning, until: learning.work });
    const net = board.netOf({ ...learned.weights, table: undefined });
    return Math.max(...solveGame(board.stage, { positions: 1e6, outcomes: 1e8 }, net).beatenBy);
  };
  expect(await gainWithoutTable('plain')).toBeGreaterThan(1);
  expect(await gainWithoutTable('training')).toBeLessThan(0.15);
});

test('a search is not spread over the rounds of a short limit that no duel reaches', {
  tags: 'slow',
}, async () => {
  const both = { class: 'magic-user', level: 10, points: 80, hp: 30, play: 'best' };
  const file = { ruleset: 'odnd', maxRounds: 20, searchEffort: 0.15, duels: 2000, both };
  const [{ metrics, play }] = (await runOnThreads(file)).cells;
  // With the round in each position, these were 15 and 0.15.
  expect(metrics.rounds.value).toBeLessThan(8);
  expect(Math.max(play.beatenBy.a, play.beatenBy.b)).toBeLessThan(0.07);
});

const withModes = RULESETS.filter(({ combatantFields }) => 'defense' in combatantFields.fields);

const FOES = [
  ['best', { play: [{ attack: 'all' }, { attack: ['none if round = 2', 'all'], defense: 'all' }] }],
  ['safe', { attack: 'all', defense: 'all' }],
  ['safe', { attack: 'none', defense: 'none' }],
];

// Best play follows each duel in other code, and throws if the two part. Unlearned weights make all kinds of choices.
test.each(withModes.map((each) => [each.facts.id, each]))(
  'in %s, best and safe play keep track of duels against any typed foe',
  { tags: 'slow' },
  async (_, { starter }) => {
    const { vary: _vary, cases: _cases, expect: _goals, tune: _knobs, ...file } = parse(starter);
    const { attack: _attack, defense: _defense, ...both } = { ...file.both, ...file.a };
    const cases = FOES.map(([play, b], at) => ({ name: `${play} ${at}`, a: { play }, b }));
    let wins = 0;
    for (const cell of (await plan({ ...file, duels: 60, both, a: {}, b: {}, cases })).cells) {
      const { game } = new GamePlay(await wholeOf(cell), { runner: THIS_THREAD });
      const spans = [game.cuts - 1, ...Array(widthOf(game.variables.length) - 1).fill(60)].map((high) => ({
        low: 0,
        high,
      }));
      const policy = { key: game.key, game, known: [{ weights: randomWeights(spans, new Random(1).next) }] };
      const [{ measures }] = await playCells([await withPlay(cell, { best: { tactics: {} }, policy })], {
        runner: THIS_THREAD,
      });
      wins += 1 - measures.metrics.draw.value;
    }
    expect(wins).toBeGreaterThan(0);
  },
);

describe('two psions', () => {
  const PSIONS = {
    ruleset: 'experiments/house-rules/quick-duels.yaml',
    duels: 1,
    searchEffort: 0.01,
    both: { class: 'psion', level: 10, play: 'best' },
    vary: { 'rules.attacks.ego-whip.cost': [2, 3] },
  };

  test('learn the same on any number of threads, and a replay tells a duel of that run', {
    tags: 'slow',
  }, async () => {
    const [one, two] = [
      await runOnThreads(PSIONS, { threads: 1 }),
      await runOnThreads(PSIONS, { threads: 2 }),
    ];
    expect(two).toEqual(one);
    expect(one.cells.map(({ play }) => play.method)).toEqual(['learned', 'learned']);
    // The second starts from what the first has learned.
    expect(one.cells[1].search.duels).toBeLessThan(0.8 * one.cells[0].search.duels);
    expect(JSON.stringify(studyReport(one))).toMatch(
      /was learned from [\d,]+ duels.*a stronger one may exist/,
    );

    const { counts, rounds } = await replay(PSIONS, 1, { where: { 'rules.attacks.ego-whip.cost': 3 } });
    const { metrics } = one.cells[1];
    expect([counts.spentA, counts.damageB, rounds]).toEqual([
      metrics.spentA.value,
      metrics.damageB.value,
      metrics.rounds.value,
    ]);
  });
});

// Student's t for three is 4.303, and the learners' deviation is 0.02.
test('an interval has room for the differences between learners', () => {
  const measures = (value) => ({
    metrics: { winA: { value, low: value - 0.001, high: value + 0.001 } },
    endings: {},
  });
  const { winA } = withLuck(measures(0.5), [0.48, 0.5, 0.52].map(measures)).metrics;
  const half = (4.303 * 0.02) / Math.sqrt(3);
  expect([winA.low, winA.high]).toEqual([expect.closeTo(0.5 - half, 4), expect.closeTo(0.5 + half, 4)]);
});
