// The worked examples of the house rules, each with the numbers that it gives.
import { expect, test } from 'vitest';
import { script } from '../../support/scripted.js';

const A_FIRST = 1;
const B_FIRST = 2;
const MERKO = { name: 'Merko', class: 'wild-talent', mthac0: 17, mac: 10, points: 11, attack: 'none' };
const AYANI = { name: 'Ayani', level: 3, mthac0: 16, mac: 8, points: 42 };
const duel = (a, b, more = {}) => ({ ruleset: 'darksun', maxRounds: 1, a, b, ...more });

/** A power used alone is a contest against a mind that cannot roll. */
const alone = (a, maxRounds) => ({
  ruleset: 'darksun-contest',
  maxRounds,
  a,
  b: { mthac0: 20, points: 0, power: { mac: 10, cost: 1 } },
});
const TLATIPEC = { level: 12, mthac0: 3, mac: 5, points: 134, attack: 'mind-thrust' };

test('Merko fails to phase on a 6 and a 4, for 2 psp each, and escapes the sink worm on a 15', async () => {
  const merko = { mthac0: 17, points: 11, power: { mac: 10, cost: 6, failCost: 2 } };
  expect(await script(alone(merko, 2), [6, 4])).toMatchObject({ hitsA: 0, pointsLeftA: 7 });
  expect(await script(alone(merko, 3), [6, 4, 15])).toMatchObject({
    ending: 'winA:outdone',
    pointsLeftA: 1,
    criticalA: 1,
  });
});

test('Truthear, of MAC 10 and cost 3/1, takes an 8 from MTHAC0 18', async () => {
  const ayani = { mthac0: 18, points: 42, power: { mac: 10, cost: 3 } };
  expect(await script(alone(ayani, 1), [8])).toMatchObject({ hitsA: 1, spentA: 3 });
  expect(await script(alone(ayani, 1), [7])).toMatchObject({ hitsA: 0, spentA: 1 });
});

test('Ayani’s first thrust deals a full 8, and leaves Merko unbreached with 3 psp', async () => {
  const result = await script(duel({ ...AYANI, mthac0: 12, attack: 'mind-thrust' }, MERKO), [
    A_FIRST,
    10,
    [4, 4],
  ]);
  expect(result).toMatchObject({ ending: 'timeout', damageA: 8, pointsLeftB: 3 });
});

test('at over 120 yards Merko is out of her range', async () => {
  expect(
    await script(duel({ ...AYANI, attack: 'mind-thrust' }, MERKO, { distance: '121 yd' }), []),
  ).toMatchObject({ ending: 'stalemate' });
});

test('her quintuple thrust at long range hits MAC 8 on a 9 and breaches him, but Domination cannot reach', async () => {
  const ayani = { ...AYANI, attack: 'mind-thrust', stack: 5, power: { mac: 10, cost: 5, range: '30 yd' } };
  const chart = { 'mind-thrust': { 'mental-barrier': -4 } };
  const result = await script(duel(ayani, MERKO, { distance: '80 yd', rules: { chart } }), [
    B_FIRST,
    9,
    [1, 2],
  ]);
  expect(result).toMatchObject({ ending: 'winA:breached', damageA: 15, spentA: 10, pointsLeftB: 0 });
  expect(result.story).toMatch(/stacked ×5.*\n.*MAC 8 .*a hit/);

  const toDominate = duel(
    ayani,
    { ...MERKO, saveVsSpell: 15 },
    { distance: '80 yd', rules: { chart, rulings: { victory: 'power' } } },
  );
  expect(await script(toDominate, [B_FIRST, 9, [1, 2], 4])).toMatchObject({ ending: 'timeout', spentA: 10 });
});

test('Ayani’s subtle attack hits Tlatipec’s tower on exactly a 19, and he does not notice', async () => {
  const tlatipec = { ...TLATIPEC, defense: 'tower-of-iron-will' };
  const spar = duel({ ...AYANI, attack: 'id-insinuation', calledShot: true }, tlatipec, { surprise: 'a' });
  const result = await script(spar, [A_FIRST, 19, [2, 3], 12]);
  expect(result).toMatchObject({ damageA: 5, attacksB: 0 });
  expect(result.story).toMatch(/subtle[\s\S]*MAC 5 [\s\S]*fails its save to notice/);
  expect(await script(spar, [A_FIRST, 18, 12])).toMatchObject({ hitsA: 0 });
});

test('her triple wyrm hits MAC 2 against his mind blank on a 14, for 27, and he notices', async () => {
  const tlatipec = { ...TLATIPEC, defense: 'mind-blank' };
  const rules = { attacks: { 'id-insinuation': { damage: '2d6' } } };
  const result = await script(
    duel({ ...AYANI, attack: 'id-insinuation', stack: 3 }, tlatipec, { surprise: 'a', rules }),
    [A_FIRST, 14, [4, 5]],
  );
  expect(result).toMatchObject({ damageA: 27, spentA: 18, pointsLeftB: 107 });
  expect(result.story).toMatch(/MAC 2 [\s\S]*notices/);
});

test('Tantros, of MTHAC0 17, hits MAC 2 with a thrust at mental barrier on a 10', async () => {
  const against = (mac) => duel({ mthac0: 17, attack: 'mind-thrust' }, { mac, attack: 'none' });
  expect(await script(against(2), [A_FIRST, 10, [1, 1]])).toMatchObject({ hitsA: 1 });
  expect(await script(against(1), [A_FIRST, 10])).toMatchObject({ hitsA: 0 });
});

test('a quadruple blast costs 40, and deals four times its roll', async () => {
  const rules = { attacks: { 'psychic-blast': { damage: '2d12' } } };
  const result = await script(
    duel({ points: 50, attack: 'psychic-blast', stack: 4 }, { points: 99, attack: 'none' }, { rules }),
    [A_FIRST, 20, [3, 7]],
  );
  expect(result).toMatchObject({ spentA: 40, damageA: 40 });
});
