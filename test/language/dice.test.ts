import { describe, expect, test } from 'vitest';
import { figures, refused } from '../results/support.js';
import { exactly, refusal } from '../support/run.js';
import { script } from '../support/scripted.js';
import { attackWith, expectValues, fallsOf, momentsOf, squareOf, sum } from './outcomes.js';

const dice = (count, sides) => fallsOf(...Array(count).fill(sides));
const down = (faces) => faces.toSorted((one, other) => other - one);
const reaching = (faces, target) => faces.filter((face) => face >= target).length;
const matching = (faces) => Math.max(0, ...faces.map((face) => faces.filter((each) => each === face).length));
const again = (first, second, upTo) => (first <= upTo ? second : first);
const GROUP = { b: { points: 0, attack: 'none', count: 2 } };

describe.each([
  ['one against one', {}],
  ['in groups', GROUP],
])('%s', (_, more) => {
  test.each([
    ['4d6kh3', dice(4, 6), (faces) => sum(down(faces).slice(0, 3))],
    ['2d20kl1', dice(2, 20), (faces) => Math.min(...faces)],
    ['2d10r2', dice(4, 10), ([w, x, y, z]) => again(w, x, 2) + again(y, z, 2)],
    ['1d4/level', dice(5, 4), sum],
    ['successes(5d6, 5)', dice(5, 6), (faces) => reaching(faces, 5)],
    ['matches(5d6)', dice(5, 6), matching],
  ])('%s', (value, falls, truth) => expectValues(attackWith(value, more), falls.map(truth)));
});

test.each([
  ['4d6dl1', dice(4, 6), (faces) => sum(down(faces).slice(0, 3))],
  ['4D6K3', dice(4, 6), (faces) => sum(down(faces).slice(0, 3))],
  ['5d4dh2', dice(5, 4), (faces) => sum(down(faces).slice(2))],
  ['2d20kh', dice(2, 20), (faces) => Math.max(...faces)],
  ['2d4r1kl1', dice(4, 4), ([w, x, y, z]) => Math.min(again(w, x, 1), again(y, z, 1))],
  ['2d4x10', dice(2, 4), (faces) => 10 * sum(faces)],
  ['2d4×10', dice(2, 4), (faces) => 10 * sum(faces)],
  ['100 / 2d4 x 5', dice(2, 4), (faces) => Math.floor(20 / sum(faces))],
  ['d%', dice(1, 100), sum],
  ['2 * 1d2/level + 1', dice(5, 2), (faces) => 2 * sum(faces) + 1],
  ['(attacker.level)d4kh(target.level)', dice(5, 4), (faces) => sum(down(faces).slice(0, 2))],
  ['(d4 - 1)d4kl2', dice(4, 4), ([n, ...faces]) => sum(down(faces.slice(0, n - 1)).slice(-2))],
  ['3d4dl(d4)', dice(4, 4), ([n, ...faces]) => sum(down(faces).slice(0, -n))],
  ['throws(2, 2d4kh1)', dice(4, 4), ([w, x, y, z]) => Math.max(w, x) + Math.max(y, z)],
  ['throws(2, d4r1)', dice(4, 4), ([w, x, y, z]) => again(w, x, 1) + again(y, z, 1)],
  [
    'successes((d3)d6, d4 + 2)',
    fallsOf(3, 4, 6, 6, 6),
    ([n, t, ...faces]) => reaching(faces.slice(0, n), t + 2),
  ],
  ['matches((d4 - 1)d3)', fallsOf(4, 3, 3, 3), ([n, ...faces]) => matching(faces.slice(0, n - 1))],
  ['if d4!=4 then 1 else 0', dice(1, 4), ([face]) => Number(face !== 4)],
])('%s', (value, falls, truth) => expectValues(attackWith(value), falls.map(truth)));

describe('dice that explode', () => {
  /** A d6 is rolled 8 times at most. */
  const chains = (rolls = [], chance = 1) =>
    rolls.length === 8 || rolls.at(-1) < 6
      ? [{ rolls, chance }]
      : [1, 2, 3, 4, 5, 6].flatMap((face) => chains([...rolls, face], chance / 6));

  test.each([
    ['2d6!', (one, other) => sum(one) + sum(other)],
    ['2d6!kh1', (one, other) => Math.max(sum(one), sum(other))],
    ['successes(2d6!, 5)', (one, other) => reaching([...one, ...other], 5)],
    ['successes(2d6!, 8)', (one, other) => reaching([sum(one), sum(other)], 8)],
  ])('%s', async (value, truth) => {
    const pairs = chains().flatMap((one) => chains().map((other) => [one, other]));
    const moment = (of) =>
      sum(pairs.map(([one, other]) => one.chance * other.chance * of(truth(one.rolls, other.rolls))));
    expect(await momentsOf(attackWith(value))).toEqual(
      [Number, squareOf].map((of) => expect.closeTo(moment(of), 8)),
    );
  });
});

test.each([
  ['successes(pool, 5) * pool', (faces) => reaching(faces, 5) * sum(faces)],
  ['pool - 3 * successes(pool, 6)', (faces) => sum(faces) - 3 * reaching(faces, 6)],
  ['if pool > 14 then matches(pool) else 0', (faces) => (sum(faces) > 14 ? matching(faces) : 0)],
  [
    'successes(pool, 5) * matches(pool) - successes(pool, 2)',
    (faces) => reaching(faces, 5) * matching(faces) - reaching(faces, 2),
  ],
])('questions about one throw agree: %s', (value, truth) =>
  expectValues(attackWith(value, { procedure: 'pool = 4d6' }), dice(4, 6).map(truth)),
);

test('the exact engine takes a pool of ten d10, asked twice', async () => {
  const [mean, square] = await momentsOf(
    attackWith('successes(pool, 8) - (10 - successes(pool, 2))', { procedure: 'pool = 10d10' }),
  );
  // Each die adds 1 three times in ten, and takes 1 away once.
  expect([mean, square]).toEqual([expect.closeTo(2, 9), expect.closeTo(10 * (0.4 - 0.2 ** 2) + 4, 9)]);
});

test('too many dice stop the run', async () => {
  expect(await refused(attackWith('(10 + d2)d100kh1'))).toMatch(/at most 1,000 sides in all/);
});

test('`/level` takes a name of the rule’s own, and in brackets it divides', async () => {
  const procedure = 'level = 2';
  await expectValues(attackWith('1d6/level', { procedure }), dice(2, 6).map(sum));
  await expectValues(attackWith('1d6/(level)', { procedure }), [0, 1, 1, 2, 2, 3]);
});

const MEANS = [
  ['4d6kh3', 12.2446],
  ['2d20kl1', 7.175],
  ['4d6dl1', 12.2446],
  ['2d6!', 8.4],
  ['2d10r2', 12.6],
  ['2d4x10', 50],
  ['2d4×10', 50],
  ['d%', 50.5],
  ['1d6/level', 17.5],
];

test.each(MEANS)('%s in an entry and on a sheet', async (typed, mean) => {
  const rules = {
    columns: { attacks: { bite: 0 } },
    sheet: { knack: 0 },
    attacks: { zap: { cost: 1, bite: typed } },
  };
  const a = { points: 1, attack: 'zap', level: 5, knack: typed };
  for (const value of ['attack.bite', 'attacker.knack'])
    expect((await exactly(attackWith(value, { rules, a }))).valueA - 100, value).toBeCloseTo(mean, 4);
});

test('an entry is a pool', () => {
  const rules = { columns: { attacks: { pool: 0 } }, attacks: { zap: { cost: 1, pool: '3d8' } } };
  return expectValues(
    attackWith('successes(attack.pool, 6)', { rules }),
    dice(3, 8).map((faces) => reaching(faces, 6)),
  );
});

test.each([
  ['4d6kh3', [2, 6, 1, 5], '4d6kh3 rolls 13 [2, 6, 5; dropped 1]'],
  ['2d6r1!', [1, 6, 4, 6, 2], '2d6r1! rolls 18 [1→4, 6+6+2]'],
  ['2d4x10', [1, 2], '2d4 rolls 3'],
  ['successes(3d10, 8)', [9, 1, 8], 'successes(3d10, 8) 2 [9, 1, 8]'],
])('a replay shows the faces of %s', async (value, faces, told) => {
  expect((await script(attackWith(value, { surprise: 'b' }), faces)).story).toContain(told);
});

test.each([
  ['2d10ro<2', '“2 or less” in Roll20'],
  ['4d6 kh3', 'with no spaces'],
  ['1d6 per level', 'write `1d6/level`'],
])('%s in an entry gets advice', async (damage, words) => {
  const rules = { attacks: { 'ego-whip': { damage } } };
  expect(await refusal({ ruleset: 'dnd3', rules, both: { points: 5, attack: 'ego-whip' } })).toContain(words);
});

test('a weapon’s dice are rolled for each blow', async () => {
  const a = { points: 0, attack: 'weapon', weapon: { damage: '2d4kh1', bonus: 30 } };
  const duel = { ruleset: 'dnd3', maxRounds: 2, distance: 5, a, b: { points: 0, attack: 'none', hp: 7 } };
  const best = dice(2, 4).map((faces) => Math.max(...faces));
  const felling = best.flatMap((one) => best.filter((other) => one + other >= 7)).length / 16 ** 2;
  // A natural 1 misses.
  expect(await figures(duel, 'winA')).toEqual([expect.closeTo(0.95 ** 2 * felling, 5)]);
});
