import { expect, test } from 'vitest';
import { script } from '../../support/scripted.js';

/** A success takes an 8. */
const contest = (a = {}, b = {}, more = {}) => ({
  ruleset: 'darksun-contest',
  both: { mthac0: 18, points: 20, power: { mac: 10, cost: 6 } },
  a,
  b,
  ...more,
});

test.each([
  ['a lone success wins', [19, 7], { ending: 'winA:outdone', spentA: 6, spentB: 1 }],
  ['of two successes the lower die wins', [19, 8], { ending: 'winB:outdone' }],
  ['two failures go on', [2, 2, 9, 1], { ending: 'winA:outdone', rounds: 2 }],
  ['equal dice lock, and then both pay whatever they roll', [9, 9, 9, 1], { spentA: 12, spentB: 12 }],
  ['two failures end a lock', [9, 9, 1, 1, 9, 1], { spentB: 13 }],
  ['a 5, 10 or 15 is a critical or a fumble', [10, 5], { criticalA: 1, fumbleB: 1, spentA: 6 }],
])('%s', async (_, faces, result) => expect(await script(contest(), faces)).toMatchObject(result));

test('a natural 1 fails and a natural 20 succeeds', async () => {
  expect((await script(contest({ mthac0: 1 }, { mthac0: 50 }), [1, 20])).ending).toBe('winB:outdone');
});

test('one that cannot pay in a lock takes a backlash, uncapped, and loses in a round that counts', async () => {
  const result = await script(contest({ points: 7 }), [9, 9, [4, 4, 4, 1]]);
  expect(result).toMatchObject({
    ending: 'winB:struck-by-backlash',
    rounds: 2,
    damageB: 13,
    backlashA: 1,
    pointsLeftA: 0,
    attacksB: 1,
  });
});

test('if both cannot, it is a draw and no stalemate', async () => {
  expect((await script(contest({ points: 7 }, { points: 7 }), [9, 9, Array(8).fill(1)])).ending).toBe(
    'mutual',
  );
});

test('outside a lock one that cannot pay does not roll, and if neither can it is a stalemate', async () => {
  expect(await script(contest({ points: 5 }, { points: 6 }), [2])).toMatchObject({
    ending: 'stalemate',
    attacksA: 0,
    rounds: 1,
  });
});

test('under cheapCritical a critical costs 1', async () => {
  expect(
    (await script(contest({}, {}, { rules: { rulings: { cheapCritical: true } } }), [15, 2])).spentA,
  ).toBe(1);
});
