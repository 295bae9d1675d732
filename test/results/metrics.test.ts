// A figure that the rules make meaningless is left out, and is never a false 0.
import { expect, test } from 'vitest';
import { oddsOf } from '../../src/analysis/odds.js';
import { THIS_THREAD } from '../../src/sim/this-thread.js';
import { plan, run, runCell } from '../support/run.js';
import { figures, sample, withRules } from './support.js';

const GAME = { ...sample('blank-damage'), vary: undefined };
const oddsIn = async (experiment) => oddsOf(await plan(experiment), { runner: THIS_THREAD });

test('damage is the same however a loss is spelt', async () => {
  const floored =
    'step resolve:\n  target.hp = max(0, target.hp - d6)\n  if target.hp = 0: target is beaten by "ko"';
  const vary = { 'rules.procedure': [...sample('blank-damage').vary['rules.procedure'], floored] };
  for (const metric of ['damageA', 'hitRateA']) {
    const [first, ...others] = await figures({ ...GAME, vary }, metric);
    expect(first).toBeCloseTo(metric === 'damageA' ? 8.8 : 1, 0);
    expect(others).toEqual(others.map(() => first));
  }
});

test('a game that has its own `makeAttack` still has its hits and damage counted', async () => {
  const [{ metrics }] = (await oddsIn(sample('odds'))).cells;
  expect([metrics.hitRateA.value, metrics.damagePerAttackA.value]).toEqual([1, 5]);
  expect(await figures(sample('odds'), 'damagePerAttackA')).toEqual([5]);
});

test('a game in which nobody loses anything has no hits or damage, and says how to count them', async () => {
  const race = withRules(
    GAME,
    'each has lead = 0',
    'step resolve:\n  attacker.lead += d6\n  attacker.hp += 0',
    'step round:\n  usual\n  if a.lead > 9: a wins by "lead"',
  );
  for (const { cells, notes } of [await run(race), await oddsIn(race)]) {
    expect(cells[0].metrics).toMatchObject({
      hitsA: null,
      hitRateA: null,
      damageA: null,
      damagePerAttackA: null,
    });
    expect(notes.join()).toMatch(/No rule in force counts damage.*`count damage for attacker: …`/);
  }
});

test.each([
  ['step hit:\n  harm(target, "wis", 3)', ['damageA', 'damagePerPointB']],
  ['step pay(who, cost):\n  who.points loses cost', ['spentA', 'damagePerPointA']],
  ['step finish:\n  do nothing', ['pointsLeftA', 'recoveryDaysB']],
])('what a house rule stops counting is left out: %s', async (rule, names) => {
  const { metrics } = await runCell(
    withRules({ ruleset: 'dnd3', duels: 200, both: { points: 20, attack: 'ego-whip' } }, rule),
  );
  expect(names.map((name) => metrics[name])).toEqual([null, null]);
  expect(metrics.hitsA.value).toBeGreaterThan(0);
});

test('damage in two units is not added up', async () => {
  const b = [{ points: 9, attack: 'ego-whip' }, { psionic: false }];
  const { metrics } = await runCell({
    ruleset: 'dnd3',
    duels: 200,
    a: { points: 40, attack: 'mind-blast' },
    b,
  });
  expect([metrics.damageA, metrics.damagePerAttackA]).toEqual([null, null]);
  expect(metrics.damageB.value).toBeGreaterThan(0);
});

test('a side that never raises a defense, or never attacks, has no shares of them', async () => {
  const lone = sample('lone-defense');
  for (const metric of ['useA.thought-shield', 'useA.empty-mind', 'useA.ego-whip'])
    expect(await figures(lone, metric)).toEqual([null]);
  const paying = { ...lone, a: { ...lone.a, points: 5 } };
  expect([await figures(paying, 'useA.thought-shield'), await figures(paying, 'useA.empty-mind')]).toEqual([
    [1],
    [0],
  ]);
});
