import { describe, expect, test } from 'vitest';
import { refused } from '../results/support.js';
import { script } from '../support/scripted.js';
import { attackWith, expectValues, fallsOf } from './outcomes.js';

const { floor, ceil, abs, min, max } = Math;
const DICE = 'x = d12 - 5\ny = d4\nmerit = x + y';
const over = (value, truth, procedure = '', more = {}) =>
  expectValues(
    attackWith(value, { procedure: `${DICE}\n${procedure}`, ...more }),
    fallsOf(12, 4).map(([x, y]) => truth(x - 5, y)),
  );

test.each([
  ['x mod 3', (x) => x - 3 * floor(x / 3)],
  ['x mod y', (x, y) => x - y * floor(x / y)],
  ['x mod -3', (x) => x + 3 * floor(x / -3)],
  ['1 + x mod 2 * 3', (x) => 1 + abs(x % 2) * 3],
  ['abs(x - y)', (x, y) => abs(x - y)],
  ['abs(0.5 * x) * 3', (x) => floor(abs(x) * 1.5)],
  ['roundUp(x / y)', (x, y) => ceil(x / y)],
  ['roundUp(x / 2 + y / 4)', (x, y) => ceil(x / 2 + y / 4)],
  ['roundDown(x / 2 + y / 4)', (x, y) => floor(x / 2 + y / 4)],
  ['roundDown(x / 4 + 0.5)', (x) => Math.round(x / 4)],
  ['x / 2 + y / 4', (x, y) => floor(x / 2) + floor(y / 4)],
  ['x / 2 * 2', (x) => floor(x / 2) * 2],
  ['1.5 * x', (x) => floor(1.5 * x)],
  ['50% * x + 25% * y', (x, y) => floor(x / 2 + y / 4)],
  ['x / 2 * 1.5', (x) => floor(0.75 * x)],
  ['x * (100% - 10% * y)', (x, y) => floor((x * (10 - y)) / 10)],
  ['-1/3 * x', (x) => floor(-x / 3)],
  ['x / -1.5', (x) => floor(x / -1.5)],
  ['y / attacker.level * 100', (_, y) => 20 * y],
  ['2 * min(0.5 * x, y, 2.5)', (x, y) => 2 * min(x / 2, y, 2.5)],
  ['max(1, 0.5 * x)', (x) => floor(max(1, x / 2))],
  ['x * (if y > 2 then 1.5 else 1)', (x, y) => floor(x * (y > 2 ? 1.5 : 1))],
  ['(if attacker.level > 9 then 1.5 else 1) * x / 2 * 2', (x) => x],
  ['if x / y > 50% then 1 else 0', (x, y) => Number(x / y > 0.5)],
  ['if 0.5 * x = y then 1 else 0', (x, y) => Number(x === 2 * y)],
  ['throws(2, 0.5 * attacker.level + 0.5)', () => 6],
])('%s', (value, truth) => over(value, truth));

test('a house rule’s own formulas pass fractions on, and the ruleset’s round them', async () => {
  const own = 'half = 50%\nscaled(n, factor) = n * factor\nthird = x / 3';
  await over(
    'scaled(x, half) + scaled(y, half) + 1.5 * third',
    (x, y) => floor((x + y) / 2 + 1.5 * floor(x / 3)),
    own,
  );
  await expectValues(attackWith('2 * merit', { procedure: 'merit = 0.5 * d4' }), [0, 2, 2, 4]);
});

test('the new words are still free as names', () =>
  over(
    'mod mod abs + roundUp(1) + best',
    (x) => abs(x % 2) + 4,
    'mod = x\nabs = 2\nroundUp(n) = n\nbest = 3',
  ));

test.each(['5 mod (d2 - 1)', '5 mod 0', '1.5 / (d2 - 1)', 'roundUp(3 / (d2 - 1))'])(
  '%s divides by 0',
  async (value) => {
    expect(await refused(attackWith(value))).toMatch(/divides by 0/);
  },
);

test('a replay shows a fraction', async () => {
  const { story } = await script(
    attackWith('part * 2', { procedure: 'part = 1.5 * d4', surprise: 'b' }),
    [3],
  );
  expect(story).toContain('part is 4.5 (d4 rolls 3)');
});

describe('the best of a list', () => {
  test('is the first with the highest', () =>
    over(
      'nearest(x, y)',
      (x, y) =>
        [1, 2, 3, 4].filter((n) => n !== y).reduce((best, n) => (abs(n - x) < abs(best - x) ? n : best)),
      'nearest(to, but) = best(n for n in upTo(4) where n != but by -abs(n - to))',
    ));

  test('is a combatant, by a fraction', () =>
    over(
      'ahead(x).level',
      (x) => (x > 0 ? 2 : 5),
      'ahead(n) = best(who for who in everyone by 1.0 * n / who.level)',
    ));

  test('in groups', () => {
    const b = [3, 7, 4].map((level) => ({ points: 0, attack: 'none', level }));
    return over(
      'best(foe for foe in attacker.foes by -abs(foe.level - 5)).level * x mod 5',
      (x) => (4 * x + 100) % 5,
      '',
      { b },
    );
  });
});
