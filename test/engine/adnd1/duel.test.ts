import { describe, expect, test } from 'vitest';
import { plan, run, runCell } from '../../support/run.js';
import { script } from '../../support/scripted.js';

/** Total strength 80, so the row 76–100 and the column 60–109. */
const duel = (a, b = {}, more = {}) => ({
  ruleset: 'adnd1',
  maxRounds: 1,
  both: { points: 40, attack: 'none', defense: 'mind-blank' },
  a,
  b,
  ...more,
});
const whip = { attack: 'ego-whip' };
const crush = { attack: 'psychic-crush' };

describe('the main matrix', () => {
  test('both attack from their strengths at the segment’s start, and damage comes off the defense pool', async () => {
    expect(await script(duel(whip, whip), [])).toMatchObject({
      damageA: 23,
      damageB: 23,
      spentA: 8,
      pointsLeftA: 33 + 16,
    });
  });

  test('damage beyond the defense pool is lost', async () => {
    expect(await script(duel({ ...whip, points: 100 }, { points: 10 }), [])).toMatchObject({
      ending: 'timeout',
      damageA: 38,
      pointsLeftB: 10,
    });
  });

  test.each([
    [40, 40, 23],
    [40, 80, 19],
    [40, 120, 14],
    [10, 120, 4],
  ])('at attack strength %i and %i ft, ego whip deals %i', async (points, distance, damageA) => {
    expect(await script(duel({ ...whip, points }, {}, { distance }), [])).toMatchObject({ damageA });
  });

  test('psychic crush does no damage, and kills on a d100 of at most its entry', async () => {
    expect(await script(duel(crush), [14])).toMatchObject({ ending: 'winA:crushed', hitsA: 1, damageA: 0 });
    expect(await script(duel(crush), [15])).toMatchObject({ hitsA: 0 });
  });

  test('whoever uses crush meets an attack with thought shield, whatever its tactic, or with nothing', async () => {
    expect(await script(duel(whip, crush), [100])).toMatchObject({ damageA: 9, spentB: 16 });
    const dear = { rules: { defenses: { 'thought-shield': { cost: 41 } } } };
    expect(await script(duel(whip, { ...crush, hp: 9 }, dear), [100])).toMatchObject({
      damageA: 30,
      spentB: 14,
    });
  });

  test('if both are beaten it is a draw', async () => {
    expect((await script(duel(crush, crush), [1, 1])).ending).toBe('mutual');
  });
});

describe('the defenseless matrix', () => {
  test('a number comes off the attack pool and then hit points, and the column is the starting total', async () => {
    const result = await script(
      duel({ ...whip, points: 50 }, { defense: 'none', hp: 20 }, { maxRounds: 2 }),
      [],
    );
    expect(result).toMatchObject({ ending: 'winA:out-of-hit-points', damageA: 60, pointsLeftB: 40 });
  });

  test('a letter wins, by its name', async () => {
    expect(await script(duel({ attack: 'mind-thrust' }, { defense: 'none' }), [])).toMatchObject({
      ending: 'winA:wounded',
      hitsA: 1,
      damageA: 0,
    });
  });

  test('surprise is one free attack on it, for which the target pays nothing', async () => {
    expect(await script(duel({ attack: 'psionic-blast' }, {}, { surprise: 'a' }), [])).toMatchObject({
      ending: 'winA:dazed',
      rounds: 0,
      spentB: 0,
    });
  });
});

test.each([
  ['secret', 'mind blank'],
  ['instinct', 'intellect fortress'],
  ['informed', 'mental barrier'],
])('under defenseChoice: %s, ego whip meets %s', async (defenseChoice, raised) => {
  const b = { defense: ['mind-blank', 'tower-of-iron-will', 'intellect-fortress', 'mental-barrier'] };
  expect((await script(duel(whip, b, { rules: { rulings: { defenseChoice } } }), [])).story).toContain(
    `raises ${raised}`,
  );
});

test('by instinct, of equal entries the cheaper is raised', async () => {
  const b = { defense: ['tower-of-iron-will', 'mental-barrier'] };
  expect(
    (await script(duel(whip, b, { rules: { rulings: { defenseChoice: 'instinct' } } }), [])).story,
  ).toContain('raises mental barrier');
});

test('`counter` opens with its first mode, and then answers the last that it saw', async () => {
  const a = { points: 100, attack: { counter: ['id-insinuation', 'ego-whip'] } };
  const b = { points: 100, defense: { counter: ['mind-blank', 'intellect-fortress'] } };
  const { story } = await script(duel(a, b, { maxRounds: 3 }), []);
  expect([...story.matchAll(/(?:with|raises) (.*) for/g)].map(([, mode]) => mode)).toEqual([
    'id insinuation',
    'mind blank',
    'ego whip',
    'mind blank',
    'ego whip',
    'intellect fortress',
  ]);
});

describe('a non-psionic', () => {
  const blast = (points, b = {}, more = {}) =>
    duel({ points, attack: ['ego-whip', 'psionic-blast'] }, { psionic: false, ...b }, more);

  test('is attacked only by blast, and only from attack strength 100', async () => {
    expect(await script(blast(99), [])).toMatchObject({ ending: 'stalemate', rounds: 0 });
    expect(await script(blast(100, {}, { maxRounds: 5 }), [12])).toMatchObject({
      ending: 'stalemate',
      spentA: 20,
    });
  });

  test('saves by Intelligence + Wisdom, range, class and helm, and a d100 gives the effect', async () => {
    const cleric = blast(100, { class: 'cleric', helm: true, saveBonus: -1 }, { distance: 60 });
    expect((await script(cleric, [5])).hitsA).toBe(0);
    expect((await script(cleric, [4, 15])).ending).toBe('winA:stun');
    expect((await script(cleric, [4, 100])).ending).toBe('winA:panic');
  });
});

test.each([
  [{ int: 16, wis: 13, cha: 9 }, 5],
  [{ int: 17, wis: 17, cha: 13 }, 22],
  [{ int: 18, wis: 17, cha: 17 }, 64],
])('rolled strength with %j is d100 + %i', async (abilities, bonus) => {
  expect(await script(duel({ points: 'roll', abilities }), [40])).toMatchObject({
    pointsLeftA: 2 * (40 + bonus),
  });
});

test('with fixed strengths and modes no die decides anything, and the interval says so', async () => {
  const { metrics } = await runCell(duel(whip, whip, { maxRounds: 100, duels: 50 }));
  expect(metrics.rounds.low).toBe(metrics.rounds.high);
  expect((await plan(duel(whip, { psionic: false }))).warnings[0]).toMatch(/only a blast/);
});

test.each([
  ['up', [11, 8]],
  ['down', [10, 7]],
])('80%% of 13 at medium range and of 9 at long, rounded %s', async (rangeRounding, damage) => {
  const { cells } = await run({
    ruleset: 'adnd1',
    duels: 10,
    maxRounds: 1,
    rules: { rulings: { rangeRounding } },
    a: { points: 50, attack: 'mind-thrust' },
    b: { points: 100, attack: 'none', defense: 'thought-shield' },
    vary: { distance: [60, 90] },
  });
  expect(cells.map(({ metrics }) => metrics.damageA.value)).toEqual(damage);
});
