import { expect, test } from 'vitest';
import { exactly, runCell } from '../../support/run.js';
import { script } from '../../support/scripted.js';

const A_FIRST = [20, 1];
const B_FIRST = [1, 20];
const MISS = [1, 20];

const duel = (a, b, more = {}) => ({
  ruleset: 'dnd3',
  maxRounds: 9,
  both: { points: 20, hp: 20, attack: 'none' },
  a,
  b,
  ...more,
});
const FLEES = { attack: 'flee' };
const SWORD = { attack: 'weapon', weapon: { bonus: 0, damage: '1d8' } };

test('one who flees runs at four times its speed, and escapes on a later turn that finds it out of reach', async () => {
  const result = await script(duel(FLEES, { attack: 'ego-whip' }, { distance: 20 }), [A_FIRST]);
  expect(result).toMatchObject({ ending: 'escapeA', rounds: 2, attacksB: 0 });
  expect(result.story).toContain('140 ft');
});

test('a foe whose power still reaches follows, and uses it', async () => {
  const psion = { level: 4, abilities: { con: 12 }, attack: 'concussion' };
  const result = await script(duel(FLEES, psion, { distance: 20 }), [A_FIRST, MISS, [2, 2, 2]]);
  expect(result).toMatchObject({ ending: 'escapeA', rounds: 3, attacksB: 1, hpDamageB: 3 });
  expect(result.story).toMatch(/B follows, and is 110 ft/);
});

test('fleeing from an armed foe gives it an attack of opportunity, which does not stop the flight', async () => {
  const result = await script(duel(FLEES, SWORD, { distance: 5 }), [B_FIRST, 1, 20, 6]);
  expect(result).toMatchObject({ ending: 'escapeA', attacksB: 2, hpDamageB: 6 });
});

test('a faster foe that closes in is not outrun', async () => {
  const hound = { ...SWORD, speed: 60, attack: ['close-in if distance(me, foe) > 65', 'weapon'] };
  const metrics = await exactly(duel({ ...FLEES, speed: 20 }, hound, { distance: 20, maxRounds: 4 }));
  expect(metrics.escapeA).toBe(0);
});

test('closing in brings a mode into range', async () => {
  const psion = { attack: ['ego-whip', 'close-in'] };
  const result = await script(duel(psion, {}, { distance: 140, maxRounds: 2 }), [A_FIRST, MISS]);
  expect(result).toMatchObject({ attacksA: 1 });
  expect(result.story).toMatch(/runs at B, and is 20 ft away/);
});

test('an escape is a draw, and every engine counts it for the side that got away', async () => {
  for (const engine of ['vector', 'scalar', 'exact']) {
    const { metrics } = await runCell(duel({}, FLEES), { engine, duels: 20 });
    const values = ['draw', 'escapeA', 'escapeB'].map((id) => metrics[id]?.value ?? 0);
    expect(values).toEqual([1, 0, 1].map((each) => expect.closeTo(each, 9)));
  }
});

test('best play flees from a fight that it would lose, and stays in one that it would win', {
  tags: 'slow',
}, async () => {
  const escapes = async (dex) => {
    const a = {
      attack: ['ego-whip', 'flee'],
      defense: 'none',
      play: 'best',
      abilities: { dex },
      initiative: 40,
    };
    const b = { attack: 'ego-whip', abilities: { dex: 5 } };
    return (await runCell(duel({ ...a, points: dex > 5 ? 20 : 3 }, b, { distance: 20 }))).metrics.escapeA
      .value;
  };
  expect(await escapes(2)).toBeGreaterThan(0.9);
  expect(await escapes(30)).toBeLessThan(0.05);
});
