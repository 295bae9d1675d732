// What is typed takes effect, or is refused.
import { describe, expect, test } from 'vitest';
import { tunePlan } from '../../src/analysis/tune.js';
import { THIS_THREAD } from '../../src/sim/this-thread.js';
import { DUEL, workspace } from '../support/cli.js';
import { plan, refusal, run } from '../support/run.js';

describe('`both`', () => {
  const own = { a: { ...DUEL.a, points: 9 } };
  const vary = { 'both.points': [20, 40] };

  test.each([
    [
      { vary: { 'both.attack': 'all' } },
      /both.attack: would change nothing, since `a.attack` and `b.attack` win/,
    ],
    [{ ...own, vary }, /both.points: would reach only b.*write `b.points` here/],
    [{ ...own, cases: [{ vary }] }, /would reach only b/],
    [{ vary: { ...vary, 'b.points': [1, 2] } }, /would reach only a/],
    [{ ...own, vary: { both: [{ points: 1 }, { points: 2 }] } }, /would reach only b/],
    [{ cases: [{ both: { attack: 'mind-thrust' } }] }, /both.attack: would change nothing/],
  ])('%j is refused', async (change, message) =>
    expect(await refusal({ ...DUEL, ...change })).toMatch(message),
  );

  test('so is a value set from outside that a side overrides', async () =>
    expect(await refusal({ ...DUEL, ...own }, { set: { 'both.points': 5 } })).toMatch(/would reach only b/));

  test('one member of a group may keep its own value', async () => {
    const { cells } = await plan({ ...DUEL, a: [{ points: 9 }, {}], vary });
    expect(cells[1].sides[0].members.map(({ points }) => points)).toEqual([9, 40]);
  });
});

test('a side sets a field that a house rule on an axis declares', async () => {
  const gritty = (grit) => ({ sheet: { grit }, procedure: 'save = usual + target.grit' });
  const winsOf = async (change) =>
    (await run({ ...DUEL, ...change })).cells.map(({ metrics }) => metrics.winA);
  const b = { ...DUEL.b, grit: 6 };
  const [book] = await winsOf({});
  const [tough] = await winsOf({ b, rules: gritty(0) });
  expect(tough.value).toBeLessThan(book.value);
  expect(await winsOf({ b, vary: { rules: [{ name: 'Book' }, gritty(0), gritty(1)] } })).toEqual([
    book,
    tough,
    tough,
  ]);
});

describe('tuning', () => {
  const TUNE = {
    ...DUEL,
    maxRounds: 1,
    expect: [{ metric: 'spentA', max: 2.5 }],
    tune: { 'rules.attacks.psychic-crush.cost': [1, 4] },
  };

  // 5 is the book's own cost, and so no change.
  test.each([7, 5])('the experiment’s own cost of %i does not undo it', async (cost) => {
    const space = workspace({ 'e.yaml': { ...TUNE, rules: { attacks: { 'psychic-crush': { cost } } } } });
    await space.json('tune', 'e.yaml', '--write', 'tuned.yaml', '--threads', '1');
    expect(await refusal(space.path('e.yaml'), { set: { ruleset: space.path('tuned.yaml') } })).toMatch(
      `was tuned from ${cost} to 1`,
    );
    const { other, cells, warnings } = await space.json('compare', 'e.yaml', 'tuned.yaml');
    expect([other.changes, warnings]).toEqual([
      [{ path: 'attacks.psychic-crush.cost', from: cost, to: 1 }],
      [],
    ]);
    expect(cells[0].metrics.spentA.value).toBeLessThan(0);
  });

  test('keeps no change whose gain is within the noise of fresh dice', async () => {
    const file = {
      ...DUEL,
      rules: { numbers: { luck: 0 }, procedure: 'dc = usual + (if d200 <= luck then 20 else 0)' },
      expect: [{ metric: 'winA', min: 1 }],
      tune: { 'rules.numbers.luck': [1] },
    };
    const bests = [];
    const { met, changes, before, after } = await tunePlan(
      await plan(file),
      6,
      { runner: THIS_THREAD },
      (rules) => bests.push(rules),
    );
    expect(bests.at(-1)).toEqual({ numbers: { luck: 1 } });
    expect([met, changes, after]).toEqual([false, [], before]);
  });

  test('that finds nothing better leaves the file as it was', async () => {
    const house = '# Mine\nextends: dnd3\n';
    const tune = { 'rules.attacks.psychic-crush.cost': [6, 7] };
    const space = workspace({ 'e.yaml': { ...TUNE, tune }, 'house.yaml': house });
    const ran = await space.psiduel('tune', 'e.yaml', '--write', 'house.yaml', '--json', '--threads', '1');
    expect(ran).toMatchObject({ status: 1, stderr: expect.stringContaining('house.yaml is left as it was') });
    expect(space.read('house.yaml')).toBe(house);
  });
});
