import { describe, expect, test } from 'vitest';
import { exactly, plan } from '../../support/run.js';
import { script } from '../../support/scripted.js';

// Faces: a coin each round; then for each contest the defender's d20, unless it keeps its roll, and the attacker's.
const A_FIRST = 1;
const FAIL = 20;

/** One round, unless the test says otherwise. */
const duel = (a, b = {}, more = {}) => ({
  ruleset: 'adnd2',
  maxRounds: 1,
  both: { points: 50, attack: 'none' },
  a,
  b,
  ...more,
});
// The chart has 0 for this pair, so the scores are the book's 15 and 12.
const whip = { abilities: { wis: 18 }, attack: 'ego-whip' };
const shield = { defense: 'thought-shield' };

describe('a contest', () => {
  test.each([
    [11, 6, 1],
    [3, 9, 0],
    [4, 18, 1],
    [16, 10, 0],
    [19, 15, 0],
    [8, 8, 0],
    [15, 12, 1],
  ])('the book’s example of %i against %i gives %i tangent', async (attack, defense, tangents) => {
    const again = defense > 12 ? [FAIL] : [];
    const { hitsA, attacksA } = await script(duel(whip, shield), [A_FIRST, defense, attack, again, FAIL]);
    expect([hitsA, attacksA]).toEqual([tangents, 2]);
  });

  // Against a fresh roll the attacker wins (14 + 13 + … + 3 + 8 × 15) / 400 = 55.5%. A kept 4 gives it 55%, and a 3 60%.
  test('the defender keeps a roll that is no worse than a fresh one', async () => {
    expect((await script(duel(whip, shield), [A_FIRST, 4, FAIL, 5])).story).toMatch(/keeps its roll/);
    expect((await script(duel(whip, shield), [A_FIRST, 3, FAIL, 9, 5])).hitsA).toBe(0);
    const second = 63 / 400 + (11 / 20) * 0.555;
    expect((await exactly(duel(whip, shield))).hitsA).toBeCloseTo(0.555 + second, 12);
  });

  test.each([
    [{ distance: '40 yd' }, {}, 0.75],
    [{ distance: '80 yd' }, {}, 0.65],
    [{ distance: '120 yd' }, {}, 0.5],
    [{ distance: 361 }, {}, null],
    [{}, { score: 30 }, 0.95],
    [{ distance: '120 yd' }, { score: 1 }, 0.05],
  ])('against no defense it is one check, with range: %o %o', async (more, own, chance) => {
    const { hitRateA } = await exactly(duel({ ...whip, ...own }, {}, more));
    expect(hitRateA).toEqual(chance && expect.closeTo(chance, 12));
  });

  test('mind blank that is maintained has +1, and fails as a 1', async () => {
    // It has a score of 8, and then of 9. A's 1 beats a failure in round 1, and ties with it in round 2.
    const blank = duel(whip, { defense: 'mind-blank' }, { maxRounds: 3 });
    const { story, hitsA } = await script(blank, [
      [A_FIRST, 9, 1, FAIL, FAIL],
      [A_FIRST, FAIL, 1, FAIL, 2],
      [A_FIRST, 9, 9, 9],
    ]);
    expect(story).toMatch(
      /9 against a score of 8, and fails[\s\S]*counts as a 1[\s\S]*9 against a score of 9\./,
    );
    expect(hitsA).toBe(2);
  });
});

describe('tangents and psp', () => {
  test('the third tangent wins at once, a loss removes none, and they cost 1 a round', async () => {
    const faces = [
      [A_FIRST, 5, FAIL],
      [A_FIRST, FAIL, 5],
      [A_FIRST, 5],
    ];
    expect(await script(duel(whip, {}, { maxRounds: 9 }), faces)).toMatchObject({
      ending: 'winA:contacted',
      rounds: 3,
      spentA: 3 * 4 + 2,
      pointsLeftB: 50,
    });
  });

  test('one that cannot pay for its tangents loses them', async () => {
    const { story } = await script(duel({ ...whip, points: 4 }, whip, { maxRounds: 2 }), [
      [A_FIRST, 5, 5, FAIL, FAIL],
      [A_FIRST, FAIL, FAIL],
    ]);
    expect(story).toMatch(/A cannot pay for its tangents, and loses them/);
  });

  test.each([
    ['both fail throughout', [FAIL, FAIL, FAIL, FAIL], 3, 2],
    ['each succeeds once', [FAIL, FAIL, 2, 1], 5, 3],
  ])('failure costs half, rounded up: %s', async (_, faces, spentA, spentB) => {
    const played = await script(duel({ attack: 'id-insinuation' }, { defense: 'mental-barrier' }), [
      A_FIRST,
      faces,
    ]);
    expect(played).toMatchObject({ spentA, spentB });
  });

  test('a defense is picked first, and costs in full though nobody attacks it', async () => {
    const a = { points: 9, defense: 'tower-of-iron-will', attack: ['ego-whip', 'mind-thrust'] };
    const { story, spentA } = await script(duel(a), [A_FIRST, 1, 1]);
    expect(story).toMatch(/A attacks with mind thrust/);
    expect(spentA).toBe(6 + 2);
  });

  test('it is a stalemate when only half of an attack could be paid', async () => {
    expect(await exactly(duel({ ...whip, points: 3 }))).toMatchObject({ stalemate: 1, rounds: 0 });
  });

  test('the surprised side defends in round 1, and attacks from round 2', async () => {
    const ambush = (maxRounds) => exactly(duel({}, { ...whip, ...shield }, { surprise: 'a', maxRounds }));
    expect(await ambush(1)).toMatchObject({ attacksB: 0, spentB: 1 });
    expect((await ambush(2)).attacksB).toBeCloseTo(2, 12);
  });

  test.each([
    [1, 25],
    [2, 37],
  ])('Wisdom 17, Constitution 16 and Intelligence 12 give, at level %i, %i psp', async (level, psp) => {
    const both = { level, abilities: { wis: 17, con: 16, int: 12 }, attack: 'none' };
    expect((await exactly({ ruleset: 'adnd2', both })).pointsLeftA).toBe(psp);
  });

  test('a Wisdom below 15 gets a warning and the first row', async () => {
    const dull = { ruleset: 'adnd2', both: { attack: 'none' }, a: { abilities: { wis: 14 } } };
    expect((await plan(dull)).warnings).toEqual([expect.stringMatching(/Wisdom of 15/)]);
    expect((await exactly(dull)).pointsLeftA).toBe(20);
  });
});

test.each([
  [5, 3, 2],
  [6, 8, 4],
  [15, 13, 7],
  [16, 18, 9],
])('Contact on a non-psionic of level %i is a check of Wisdom, for %i or %i', async (level, full, half) => {
  expect(await exactly(duel(whip, { psionic: false, level }))).toMatchObject({
    winA: expect.closeTo(0.9, 12),
    spentA: expect.closeTo(0.9 * full + 0.1 * half, 12),
  });
});

test('a monster has one score for every mode, which is rolled once a duel with its psp', async () => {
  // A mind flayer checks against 17 or 18, so both of its contests share the one roll.
  const flayer = { ruleset: 'adnd2', maxRounds: 1, a: { monster: 'mind-flayer' }, b: { attack: 'none' } };
  const rules = { tangents: { toContact: 2 } };
  const { winA, spentA, pointsLeftA } = await exactly({ ...flayer, rules });
  expect(winA).toBeCloseTo((0.85 ** 2 + 0.9 ** 2) / 2, 12);
  expect(spentA + pointsLeftA).toBeCloseTo(300.5, 9);
});
