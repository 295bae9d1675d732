// What is typed takes effect, or the user is told.
import { describe, expect, test } from 'vitest';
import { tunePlan } from '../../src/analysis/tune.js';
import { toMarkdown } from '../../src/reports/formats/markdown.js';
import { studyReport } from '../../src/reports/study/report.js';
import { checkedResults } from '../../src/sim/results-schema.js';
import { THIS_THREAD } from '../../src/sim/this-thread.js';
import { DUEL, workspace } from '../support/cli.js';
import { plan, refusal, run } from '../support/run.js';

describe('`both`', () => {
  const own = { a: { ...DUEL.a, points: 9 } };
  const vary = { 'both.points': [20, 40] };

  test.each([
    [{ vary: { 'both.attack': 'all' } }, 'The axis both.attack changes nothing:'],
    [{ cases: [{ both: { attack: 'mind-thrust' } }] }, 'both.attack changes nothing in “Case 1”:'],
  ])('%j gets a warning', async (change, message) =>
    expect((await plan({ ...DUEL, ...change })).warnings).toEqual([`${message} a and b both set their own.`]),
  );

  test.each([
    [{ vary }, undefined, 'points'],
    [{ ...own, vary }, 'b.points', 'B’s points'],
    [{ ...own, cases: [{ vary }] }, 'b.points', 'B’s points'],
    [{ vary: { ...vary, 'b.points': [1, 2] } }, 'a.points', 'A’s points'],
    [{ ...own, vary: { both: [{ points: 1 }, { points: 2 }] } }, 'b', 'B'],
    [{ b: { monster: 'blue' }, vary }, 'a.points', 'A’s points'],
    [{ a: [{ points: 9 }, {}], vary }, undefined, 'points'],
  ])('an axis is named for the side that it changes: %j', async (change, reaches, label) => {
    const [axis] = (await run({ ...DUEL, duels: 1, ...change })).scenarios[0].axes;
    expect([axis.reaches, axis.label]).toEqual([reaches, label]);
  });

  test('so it is in stored results that did not say which side', async () => {
    const results = JSON.parse(JSON.stringify(await run({ ...DUEL, duels: 1, ...own, vary })));
    const stored = structuredClone(results);
    stored.scenarios[0].axes[0] = { path: 'both.points', label: 'points', kind: 'integer', values: [20, 40] };
    expect(await checkedResults(stored, 'results.json')).toEqual(results);
  });

  test('such an axis is reported as that side’s own, within an edition and across editions', async () => {
    const modes = { attack: 'all', defense: 'all' };
    const cases = ['dnd3', 'adnd2'].map((ruleset) => ({ name: ruleset, ruleset }));
    for (const more of [cases[0], { cases }]) {
      const reportWith = async (path) => {
        const file = { ...more, duels: 300, both: modes, a: { points: 20 }, vary: { [path]: [20, 40] } };
        return toMarkdown(studyReport(await run(file)));
      };
      const report = await reportWith('both.points');
      expect(report).toContain('B’s points');
      const lead = (text) => text.slice(0, text.indexOf('!['));
      expect(report).toContain(
        'cases' in more ? lead(await reportWith('b.points')) : 'Raising B’s points hurts A',
      );
    }
  });

  test('a value set from outside reaches the side that has none of its own', async () => {
    const { cells, notes } = await plan({ ...DUEL, ...own }, { set: { 'both.points': 5 } });
    expect(cells[0].sides).toMatchObject([{ points: 9 }, { points: 5 }]);
    expect(notes).toEqual(['both.points does not reach a, which sets its own.']);
  });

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
      ({ rules }) => bests.push(rules),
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
