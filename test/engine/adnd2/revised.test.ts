import { describe, expect, test } from 'vitest';
import { exactly, plan } from '../../support/run.js';
import { script } from '../../support/scripted.js';

// Faces: a coin each round; then for each attack its d20, and any damage.
const A_FIRST = 1;
const B_FIRST = 2;
const HIT = 20;
const MISS = 1;

/** With no chart entry, a hit takes a 10. One round, unless the test says otherwise. */
const duel = (a, b = {}, more = {}) => ({
  ruleset: 'adnd2-revised',
  maxRounds: 1,
  both: { points: 50, attack: 'none' },
  a,
  b,
  ...more,
});
const thrust = { attack: 'mind-thrust' };

describe('psp', () => {
  // The bonuses are 3, 1 and 2.
  const abilities = { wis: 18, int: 16, con: 17 };
  const pspOf = async (a) =>
    (await exactly({ ruleset: 'adnd2-revised', both: { attack: 'none' }, a: { abilities, ...a } }))
      .pointsLeftA;

  test.each([
    [{ level: 1 }, 15 + 6 + 3.5],
    [{ level: 3 }, 15 + 3 * 9.5],
    [{ level: 10 }, 15 + 8 * 9.5 + 2 * (3 + 3)],
    [{ level: 3, class: 'wild-talent' }, 10 + 6 + 2.5 + 2 * 4],
  ])('%o has a mean of %d, which is rounded down unless it is rolled', async (a, mean) => {
    expect(await pspOf(a)).toBe(Math.floor(mean));
    expect(await pspOf({ ...a, points: 'roll' })).toBeCloseTo(mean, 9);
  });

  test('a roll is made once a duel, and then scaled', async () => {
    const rolled = duel({ ...thrust, level: 2, points: 'roll', pointsScale: 1.5 });
    expect((await script(rolled, [6, 2, A_FIRST, MISS])).pointsLeftA).toBe(Math.floor(1.5 * 23) - 1);
  });
});

describe('to hit', () => {
  test.each([
    ['MTHAC0 20 against MAC 10', {}, {}, {}, 10],
    ['Wisdom 18 and Intelligence 16 give MAC 6', {}, { abilities: { wis: 18, int: 16 } }, {}, 14],
    ['a score below 15 reads as 15', {}, { abilities: { wis: 3, int: 3 } }, {}, 10],
    ['Intelligence 18 adds 2', { abilities: { int: 18 } }, {}, {}, 8],
    ['a psionicist of level 6', { level: 6 }, {}, {}, 5],
    ['a wild talent of level 9', { level: 9, class: 'wild-talent' }, {}, {}, 6],
    ['the chart’s +5', {}, { defense: 'mind-blank' }, {}, 5],
    ['medium range', {}, {}, { distance: '60 yd' }, 12],
    ['long range', {}, {}, { distance: '90 yd' }, 15],
    ['a natural 1 misses', { mthac0: 1 }, {}, {}, 2],
    ['a natural 20 hits', {}, { mac: -10 }, {}, 20],
  ])('%s', async (_, a, b, more, least) => {
    expect((await exactly(duel({ ...thrust, ...a }, b, more))).hitRateA).toBeCloseTo((21 - least) / 20, 12);
  });
});

describe('dice', () => {
  test('each that is bought is paid for and rolled, and a miss costs half of one', async () => {
    const played = await script(duel({ attack: 'ego-whip', dice: 3 }, {}, { maxRounds: 2 }), [
      [A_FIRST, HIT, 1, 6, 4],
      [A_FIRST, MISS],
    ]);
    expect(played).toMatchObject({ damageA: 11, spentA: 3 * 4 + 2, pointsLeftB: 39 });
  });

  test.each([
    ['its last psp', { points: 6 }, {}],
    ['its reserve', { points: 10, reserve: 5 }, {}],
    ['the ruling', {}, { rules: { rulings: { maxDice: 2 } } }],
  ])('they are held to two by %s', async (_, own, more) => {
    const played = await script(duel({ ...thrust, dice: 9, ...own }, {}, more), [A_FIRST, HIT, 4, 3]);
    expect(played).toMatchObject({ damageA: 7, spentA: 4 });
  });

  test('a mind is open at 0, and then makes no attack', async () => {
    const played = await script(duel({ ...thrust, points: 4 }, thrust), [B_FIRST, HIT, 4]);
    expect(played).toMatchObject({ ending: 'winB:open', attacksA: 0 });
  });

  test('a non-psionic is opened by one hit, for the price of one die', async () => {
    const played = await script(duel({ ...thrust, dice: 5 }, { psionic: false }), [A_FIRST, HIT, 1]);
    expect(played).toMatchObject({ ending: 'winA:open', spentA: 2 });
  });
});

describe('a round', () => {
  test('nobody spends its last psp, on a defense or on an attack', async () => {
    const b = { points: 3, defense: ['mind-blank', 'thought-shield'] };
    expect((await script(duel(thrust, b), [A_FIRST, MISS])).spentB).toBe(2);
    expect(await exactly(duel({ ...thrust, points: 2 }))).toMatchObject({ stalemate: 1, rounds: 0 });
  });

  test.each([
    [{ level: 6 }, [1, 2]],
    [{ level: 7 }, [1, 3]],
    [{ level: 13 }, [2, 4]],
    [{ level: 13, class: 'wild-talent' }, [1, 2]],
  ])('%o has made %o attacks after one round and two', async (a, made) => {
    for (const [index, attacks] of made.entries()) {
      const { attacksA } = await exactly(duel({ ...thrust, ...a }, {}, { maxRounds: index + 1 }));
      expect(attacksA).toBeCloseTo(attacks, 12);
    }
  });

  test('first attacks come before second ones, and one that can no longer be afforded lapses', async () => {
    const fast = { ...thrust, level: 13 };
    const { story } = await script(duel({ ...fast, points: 5 }, fast), [B_FIRST, MISS, HIT, 1, MISS, MISS]);
    expect(
      story
        .match(/^\s*. (?=attacks)/gm)
        .join('')
        .replace(/\s/g, ''),
    ).toBe('BABA');
    expect((await script(duel({ ...fast, points: 5 }, fast), [A_FIRST, MISS, HIT, 2, MISS])).attacksA).toBe(
      1,
    );
  });

  test('the surprised side defends in round 1, and does not attack', async () => {
    const ambush = duel(thrust, { ...thrust, defense: 'mind-blank' }, { surprise: 'a' });
    expect(await exactly(ambush)).toMatchObject({ attacksB: 0, spentB: expect.closeTo(3, 12) });
  });

  test('more modes than its level knows get a warning', async () => {
    const warningsAt = async (level) =>
      (await plan(duel({ level, attack: ['ego-whip', 'mind-thrust'] }))).warnings;
    expect(await warningsAt(2)).toEqual([expect.stringMatching(/more modes/)]);
    expect(await warningsAt(3)).toEqual([]);
  });
});
