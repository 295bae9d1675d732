import { expect, test } from 'vitest';
import { exactly, plan, refusal } from '../../support/run.js';
import { script } from '../../support/scripted.js';

// A Fudge die is scripted as a d3.
const fudge = (total) => [0, 1, 2, 3].map((die) => 2 + (die < Math.abs(total) ? Math.sign(total) : 0));
const use = (a, b = {}, more = {}) => ({
  ruleset: 'otherspace',
  surprise: 'a',
  maxRounds: 1,
  a,
  b: { psionic: false, ...b },
  ...more,
});

test('the pen: 4 + 4 − 2 is 6, a −6 for whoever resists', async () => {
  const { story, ending } = await script(use({ effect: 2 }), [fudge(0), fudge(4)]);
  expect(story).toMatch(/a total of 6.\n.*legendary .* at −6, and fails to resist/);
  expect(ending).toBe('winA:overcome');
});

test('the Zangali: 4 + 4 − 7 is 1, and it needs a Fair at −1', async () => {
  expect((await script(use({ effect: 7 }), [fudge(0), fudge(1)])).hitsA).toBe(0);
  expect((await script(use({ effect: 7 }), [fudge(0), fudge(0)])).hitsA).toBe(1);
});

test('−1 and −2 do nothing, and −3 is a backlash that loses unless it is harmless', async () => {
  expect(await script(use({ effect: 8, injury: 1 }), [fudge(-1)])).toMatchObject({
    ending: 'timeout',
    backlashA: 0,
  });
  expect(await script(use({ effect: 8, injury: 1 }), [fudge(-2)])).toMatchObject({
    ending: 'winB:struck-by-backlash',
    backlashA: 1,
  });
  const harmless = { rules: { rulings: { backlash: 'harmless' } } };
  expect(await script(use({ effect: 8 }, {}, harmless), [fudge(-4)])).toMatchObject({
    ending: 'timeout',
    backlashA: 1,
  });
});

test('without surprise a coin decides once who goes first', async () => {
  const both = { ruleset: 'otherspace', maxRounds: 2, both: { effect: 9 } };
  const { story } = await script(both, [2, Array(4).fill(fudge(0))]);
  expect([...story.matchAll(/^(\w) rolls/gm)].map(([, who]) => who).join('')).toBe('BABA');
});

test('a rank is a name, a number, or a name with a step, and a range runs along the ladder', async () => {
  const vary = {
    'a.skill': ['Legendary+2', 'terrible − 1', 5],
    'b.resist': { from: 'superb', to: 'Legendary + 1' },
  };
  const { cells } = await plan(use({ effect: 1 }, {}, { vary }));
  expect([...new Set(cells.map(({ compiled }) => compiled.descriptions[0][0].traits[0]))]).toEqual([
    'legendary+2 skill',
    'terrible-1 skill',
    'good skill',
  ]);
  const { story } = await script(use({ skill: 'legendary+2', psi: 0, effect: 1 }), Array(8).fill(2));
  expect(story).toContain('a total of 9');
  expect(cells.slice(0, 3).map(({ axes }) => axes['b.resist'])).toEqual([
    'superb',
    'legendary',
    'legendary+1',
  ]);
  expect(await refusal(use({ effect: 1, skill: 'grate' }))).toMatch(/expected a rank/);
});

test('metrics of points and damage are absent', async () => {
  expect(
    Object.keys(await exactly(use({ effect: 7 }))).filter((name) => /damage|spent|points/i.test(name)),
  ).toEqual([]);
});
