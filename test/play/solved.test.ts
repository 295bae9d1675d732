// Games that are small enough to solve, against answers from elsewhere or by hand.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { check, compare, replay, run as runOnThreads, tune } from '../../dist/index.js';
import { studyReport } from '../../src/reports/study/report.js';
import { GamePlay } from '../../src/sim/play/game-play.js';
import { workspace } from '../support/cli.js';
import { plan, refusal, run, runCell } from '../support/run.js';
import { expectWithin, HANDS, PATIENCE } from './games.js';

const load = (path) => parse(readFileSync(path, 'utf8'));

test.each(['darksun-stacks', 'dnd3-small', 'secret-bids'])(
  'play-%s has its known value, which no reply beats and the duels bear out',
  { tags: 'slow' },
  async (name) => {
    const path = `test/cases/play-${name}.yaml`;
    const value = Number(/netA is (-?\d\.\d+)/.exec(readFileSync(path, 'utf8'))[1]);
    const { play, metrics } = await runCell({ ...load(path), duels: 20_000 });
    expect([play.method, play.value]).toEqual(['solved', expect.closeTo(value, 6)]);
    expect(Math.max(play.beatenBy.a, play.beatenBy.b)).toBeLessThan(1e-6);
    expectWithin(metrics.netA, value);
  },
);

test.each([
  ['round mod 3 = 0', false],
  ['(round + 1) mod 2 = 0 and round mod 4 != 1', false],
  ['round / 2 = 1', true],
  ['round mod 2 = 0 or round = 7', true],
])('Piglet that pays double when %s is worth the same with and without a clock', async (when, hasClock) => {
  const piglet = load('test/play/games/piglet.yaml');
  const paying = (condition) => {
    const procedure = piglet.rules.procedure.replace(
      '+= attacker.hold',
      `+= attacker.hold * (if ${condition} then 2 else 1)`,
    );
    return { ...piglet, duels: 2000, rules: { ...piglet.rules, procedure } };
  };
  const [cell] = (await plan(paying(when))).cells;
  expect(new GamePlay(cell, {}).game.hasClock).toBe(hasClock);
  const { play, metrics } = await runCell(paying(when));
  const counted = await runCell(paying(`(${when}) and round < 190`));
  expect(play.value).toBeCloseTo(counted.play.value, 7);
  expect(Math.abs(play.value - 1 / 11)).toBeGreaterThan(1e-3);
  expectWithin(metrics.netA, play.value);
});

test('in Piglet the first player wins 6 in 11, and the lists that sum it up are the known strategy', async () => {
  const game = { ...load('test/play/games/piglet.yaml'), duels: 40_000 };
  const { play, metrics, tactics } = await runCell(game);
  expect(play.value).toBeCloseTo(1 / 11, 7);
  expectWithin(metrics.winA, 6 / 11);
  const typed = await runCell(
    { ...game, a: { play: tactics.a }, b: { play: tactics.b } },
    { engine: 'exact' },
  );
  expect(typed.metrics.winA.value).toBeCloseTo(6 / 11, 6);
});

test('of choices that are worth the same, the one that ends the duel is taken', {
  tags: 'slow',
}, async () => {
  const { play, metrics } = await runCell('test/play/games/secret-choices.yaml');
  expect(play.value).toBeCloseTo(0, 7);
  expect(metrics.draw.value).toBeLessThan(1e-4);
});

test('points are saved for later foes', { tags: 'slow' }, async () => {
  const { metrics } = await runCell({ ...load('test/play/games/saving-points.yaml'), duels: 50_000 });
  expectWithin(metrics.winA, 0.739);
});

test('two who would only wait are a stalemate, in a run and in its replay', { tags: 'slow' }, async () => {
  const procedure = 'step resolve: attacker is beaten by "rashness"';
  const game = {
    ruleset: 'blank',
    duels: 100,
    rules: { attacks: { rush: { cost: 0 } }, procedure },
    both: { play: 'best' },
  };
  const { metrics } = await runCell(game);
  expect([metrics.stalemate.value, metrics.rounds.value]).toEqual([1, 0]);
  expect(await replay(game, 1)).toMatchObject({ ending: 'stalemate', rounds: 0 });
});

test('a sure but slow way to win is not taken where it would run out of rounds', {
  tags: 'slow',
}, async () => {
  const procedure =
    'step resolve:\n  if attack = "chip" and d200 = 1: target is beaten by "chips"\n  if attack = "gamble":\n    if d4 = 1: attacker is beaten by "luck"\n    else: target is beaten by "luck"';
  const rules = { attacks: { chip: { cost: 0 }, gamble: { cost: 0 } }, procedure };
  const { play } = await runCell({
    ruleset: 'blank',
    duels: 100,
    rules,
    a: { play: 'best' },
    b: { attack: 'none' },
  });
  // It chips for 99 rounds, and then gambles, which nets ½.
  expect(play.value).toBeCloseTo(1 - 0.995 ** 99 / 2, 7);
});

describe('rock, paper, scissors, where rock wins only half the time', () => {
  const shares = ({ metrics }, side) =>
    ['rock', 'paper', 'scissors'].map((hand) => metrics[`use${side}.${hand}`]);
  const SHARES = [0.4, 0.2, 0.4];
  const against = (play, b) => runCell({ ...HANDS, both: {}, a: { play }, b, duels: 20_000 });

  test('the equilibrium has the shares worked out by hand, and its list has them as weights', async () => {
    const cell = await runCell(HANDS);
    for (const side of 'AB')
      for (const [at, use] of shares(cell, side).entries()) expectWithin(use, SHARES[at]);
    expect(cell.tactics.a).toMatchObject([{ attack: { rock: 2, paper: 1, scissors: 2 } }]);
  });

  test('`best` punishes a typed tactic, and `safe` keeps to the equilibrium', async () => {
    expect((await against('best', { attack: 'rock' })).metrics.winA.value).toBe(1);
    for (const [at, use] of shares(await against('safe', { attack: 'rock' }), 'A').entries())
      expectWithin(use, SHARES[at]);
  });

  test('`best` learns which tactic of a mix was drawn from the choices that it has seen', async () => {
    const procedure = HANDS.rules.procedure.replace(
      'where beats(attacker, target)',
      'where round = 2 and beats(attacker, target)',
    );
    const twice = { ...HANDS, rules: { ...HANDS.rules, procedure }, maxRounds: 2, both: {}, duels: 500 };
    const b = { play: [{ attack: 'scissors' }, { attack: 'paper' }] };
    const { play, metrics } = await runCell({ ...twice, a: { play: 'best' }, b });
    // Scissors always beat the paper, and rock beats the scissors half the time.
    expect([play.value, metrics.winB.value]).toEqual([expect.closeTo(0.75, 9), 0]);
  });

  test('`best` does not see which tactic of a mix was drawn', async () => {
    const { play, metrics } = await against('best', { play: [{ attack: 'rock' }, { attack: 'paper' }] });
    // Paper wins half and draws half.
    expect([play.value, metrics['useA.paper'].value]).toEqual([expect.closeTo(0.5, 9), 1]);
  });

  test.each([
    ['best', 'safe'],
    ['safe', 'simple'],
    ['best', 'simple'],
  ])('`%s` gains nothing on `%s`', async (a, b) => {
    const { metrics, play, tactics } = await against(a, { play: b });
    expectWithin(metrics.netA, 0);
    expect([play.method, Object.keys(tactics)]).toEqual(['solved', ['a', 'b']]);
  });

  test('a mode’s worth is what a side loses without it, and is worked out only on request', async () => {
    expect((await runCell({ ...HANDS, duels: 10 })).metrics).not.toHaveProperty(['worthA.rock']);
    const results = await run({
      ...HANDS,
      duels: 10,
      show: ['worthA'],
      expect: [{ metric: 'worthB.paper', min: 0.1 }],
    });
    const { metrics } = results.cells[0];
    // Each is the value of the two-by-two game that is left once the foe has dropped what is then of no use.
    const worths = ['A.rock', 'A.paper', 'A.scissors', 'B.paper'].map(
      (name) => metrics[`worth${name}`].value,
    );
    expect(worths).toEqual([1 / 5, 1 / 5, 2 / 5, 1 / 5].map((worth) => expect.closeTo(worth, 7)));
    expect(JSON.stringify(studyReport(results))).toMatch(
      /fall by 40 without scissors, 20 without .* and 20 without/,
    );
  });

  test('a replay gives the chances, and is the duel that the run played', { tags: 'slow' }, async () => {
    const duels = await Promise.all([1, 2, 3, 4, 5, 6].map((duel) => replay(HANDS, duel, { threads: 1 })));
    expect(duels[0].lines.join('\n')).toMatch(
      /A’s attack: (rock|scissors) \(40%\), (rock|scissors) \(40%\), paper \(20%\)/,
    );
    const { metrics } = await runCell({ ...HANDS, duels: 6 });
    for (const outcome of ['winA', 'winB'])
      expect(duels.filter((each) => each.outcome === outcome).length).toBeCloseTo(
        6 * metrics[outcome].value,
        9,
      );
  });
});

describe('a best reply', () => {
  test('finds the one line that wins, and is told in words that claim no more', async () => {
    const results = await run(PATIENCE);
    expect(results.cells[0].play).toMatchObject({ value: 0.75, tacticsLose: { a: expect.closeTo(0, 6) } });
    expect(JSON.stringify(studyReport(results))).toContain(
      'solved exactly: no other reply to that foe does better',
    );
  });

  test('keeps to the modes that its tactics name', async () => {
    expect((await runCell({ ...PATIENCE, a: { ...PATIENCE.a, attack: 'smash' } })).play.value).toBe(0);
  });

  test('is sampled under the exact engine, which says so', { tags: 'slow' }, async () => {
    const { cells, notes } = await run(
      { ...PATIENCE, vary: { 'a.play': ['simple', 'best'] } },
      { engine: 'exact' },
    );
    expect(cells.map(({ engine }) => engine)).toEqual(['exact', 'scalar']);
    expect(notes.join()).toContain('were sampled');
  });

  test('is simple play in a group, and the report says so', { tags: 'slow' }, async () => {
    const results = await run({ ...PATIENCE, searchEffort: 0.01, b: { ...PATIENCE.b, count: 2 } });
    expect(results.cells[0].play.method).toBe('simple');
    expect(JSON.stringify(studyReport(results))).toContain('groups play simply');
  });

  test('names a rule that fails after some choice', async () => {
    const procedure = 'step resolve:\n  if 60 / attacker.points = 7: target is beaten by "luck"';
    await expect(run({ ...PATIENCE, rules: { ...PATIENCE.rules, procedure } })).rejects.toThrow(
      /by 0.*after some choices/,
    );
  });

  test('a worth that is no mode’s is refused', async () => {
    expect(await refusal({ ...PATIENCE, show: ['worthA.smsh'] })).toContain('worthA.smash');
  });
});

describe('commands', () => {
  test('many games in one study each get their own play', { tags: 'slow' }, async () => {
    const vary = { 'a.points': [3, 4, 5, 6, 7, 8, 9, 10, 11] };
    const { cells } = await runOnThreads({ ...PATIENCE, duels: 100, vary });
    expect(cells.map(({ play }) => play.value)).toEqual([0, 0, 0, 0, 0, 0, 0, 0.75, 0.75]);
  });

  test('`check` sees a change of the rules, whatever the seed', { tags: 'slow' }, async () => {
    const { results: baseline } = await check(PATIENCE, { update: true, baseline: 'unused', duels: 20_000 });
    const dearer = {
      ...PATIENCE,
      rules: { ...PATIENCE.rules, attacks: { jab: { cost: 1 }, smash: { cost: 7 } } },
    };
    expect((await check({ ...PATIENCE, seed: 2 }, { baseline })).passed).toBe(true);
    expect((await check(dearer, { baseline })).drift.moved.map(({ metric }) => metric)).toContain('winA');
  });

  test('a baseline of release 0.1.0 passes with its stored tactics, and best play is set beside them', {
    tags: 'slow',
  }, async () => {
    const baseline = 'test/released/stored/good-play.baseline.json';
    const { passed, gains } = await check('test/released/stored/good-play.yaml', { baseline });
    expect([passed, gains.length]).toEqual([true, 1]);
  });

  test('`compare` plays each set of rules as well as it can be played', async () => {
    const { rules, ...file } = PATIENCE;
    const space = workspace({
      'one.json': { extends: 'blank', ...rules },
      'other.json': {
        extends: 'blank',
        ...rules,
        defenses: { guard: { cost: 2 } },
        attacks: { jab: { cost: 2 }, smash: { cost: 7 } },
      },
    });
    const { cells } = await compare({ ...file, ruleset: space.path('one.json') }, space.path('other.json'));
    expectWithin(cells[0].metrics.netA, -0.75);
  });

  test('`tune` meets a goal under best play', { tags: 'slow' }, async () => {
    const goal = {
      expect: [{ metric: 'netA', max: 0.1 }],
      tune: { 'rules.attacks.smash.cost': { from: 5, to: 8 } },
    };
    const { met, changes } = await tune({ ...PATIENCE, ...goal }, { budget: 12 });
    expect([met, changes[0].to > 6]).toEqual([true, true]);
  });
});
