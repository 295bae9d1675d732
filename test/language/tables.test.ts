import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { figures, sample, withRules } from '../results/support.js';
import { exactly, plan, refusal } from '../support/run.js';
import { attackWith, expectValues, fallsOf } from './outcomes.js';

const GROUP = { b: { points: 0, attack: 'none', count: 2 } };
const withTables = (value, tables, more = {}) =>
  attackWith(value, { ...more, rules: { tables, ...more.rules } });

describe.each([
  ['one against one', {}],
  ['in groups', GROUP],
])('%s', (_, more) => {
  test.each([
    [
      'if fate[d6] = "knocked-out" then 5 else 1',
      { 'up to 2': 'dazed', 3: 'Knocked out', '4+': 'dazed' },
      [1, 1, 5, 1, 1, 1],
    ],
    ['if fate[d3] = none then 0 else 1', { 1: 'none', '2-3': 'dazed' }, [0, 1, 1]],
    ['attacker[fate[d3]]', ['level', 'points', 'level'], [5, 0, 5]],
    ['total(attacker[word] for word in fate)', ['level', 'points', 'none', 'level'], [10]],
    ['if attack in fate then 2 else 1', ['other', 'zap'], [2]],
    ['fate[d3]', [4, 0, 7], [4, 0, 7]],
    ['if fate[d2] then 3 else 0', { 1: 'yes', 2: 'no' }, [3, 0]],
    [
      'if fate[d2].effect = "burn" then fate[2].size else 0',
      { 1: { effect: 'burn', size: 1 }, 2: { effect: 'chill', size: 'd2' } },
      [1, 2, 0, 0],
    ],
  ])('%s', (value, fate, values) => expectValues(withTables(value, { fate }, more), values));

  test('any number of a sheet takes a formula, with dice that are rolled once', () =>
    expectValues(
      attackWith('attacker.level * attacker.level + attacker.reserve', {
        ...more,
        a: { points: 20, attack: 'zap', level: '1d4', reserve: '2 * me.level' },
      }),
      fallsOf(4).map(([level]) => level * level + 2 * level),
    ));
});

test('a column of the rules’ own names still holds formulas', () =>
  expectValues(
    withTables(
      'fate[d2]',
      { fate: { 1: 'bite', 2: 'claw' } },
      { procedure: 'claw = 7', rules: { numbers: { bite: 3 } } },
    ),
    [3, 7],
  ));

test('an axis can bring a new word, or a shorter list', async () => {
  const experiment = withTables('if "chill" in fate then 1 else 0', { fate: ['burn', 'burn', 'chill'] });
  const vary = { rules: [{ name: 'same' }, { name: 'short', tables: { fate: ['chill'] } }] };
  const { cells } = await plan({ ...experiment, vary });
  expect(cells.map(({ rulebook }) => rulebook.tables.tables.fate)).toEqual([
    { 1: 'burn', 2: 'burn', 3: 'chill' },
    { 1: 'chill' },
  ]);
  const swapped = withTables('if fate[1] = "burn" then 1 else 0', { fate: ['burn', 'burn'] });
  expect(await figures({ ...swapped, vary: { 'rules.tables.fate.1': ['burn', 'shock'] } }, 'valueA')).toEqual(
    [101, 100],
  );
});

test.each([
  ['if fate[d2] = "dased" then 1 else 0', ['dazed', 'hurt'], 'did you mean `dazed`?'],
  ['fate[d2]', ['dazed', 'hurt'], 'should be a number, but is a word'],
  ['attacker[fate[d2]]', ['level', 'levle'], 'did you mean `level`?'],
  ['fate[d2]', { 1: 0, 2: 'dazed' }, 'a column holds only words, with `none` for nothing'],
])('%s is refused', async (value, fate, words) => {
  expect(await refusal(withTables(value, { fate }))).toContain(words);
});

test('a formula that leads back to its own field is refused at its line', async () => {
  const text = 'ruleset: dnd3\nboth:\n  class: psion\n  attack: ego-whip\n  level: 1 + me.level\n';
  expect(await refusal(text)).toMatch(/^test.yaml:5:\d+: the first value of `level` would depend on itself/);
});

test('`up to 5` is a band', async () => {
  const { tables } = (await plan(sample('band'))).cells[0].rulebook.tables;
  expect(tables.dcBand).toMatchObject({ '0-5': 10, '6-15': 15 });
  const { rules, ...rest } = sample('band');
  const whip = {
    ...rest,
    maxRounds: 1,
    surprise: 'b',
    a: { attack: 'none' },
    both: { ...rest.both, ranks: 0 },
  };
  const ladder = 'if n <= 5 then 10 else if n <= 15 then 15 else 20';
  const procedure = `${rules.procedure.replace('dcBand[skill(attacker)]', 'ladder(skill(attacker))')}ladder(n) = ${ladder}\n`;
  expect(await figures({ ...whip, rules }, 'hitRateB')).toEqual(
    await figures({ ...whip, rules: { ...rules, procedure } }, 'hitRateB'),
  );
});

test('`up to` begins where the ruleset’s table does', async () => {
  const rules = { psion: { 'up to 3': { points: 9, baseWill: 1 } } };
  const { cells } = await plan({ ruleset: 'dnd3', rules, both: { class: 'psion', attack: 'ego-whip' } });
  expect(cells[0].rulebook.tables.psion['1-3'].points).toBe(9);
});

test('hit points by level', async () => {
  const { both, ...rest } = sample('hp-formula');
  const armed = { ...both, attack: 'weapon', weapon: { damage: 6, bonus: 30 } };
  const fight = { ...rest, a: armed, b: { ...both, attack: 'none' }, distance: 5 };
  const counted = withRules(
    fight,
    'metric life "Life"',
    'step finish:',
    '  usual',
    '  count life for a: a.hp',
  );
  expect(await figures(counted, 'lifeA')).toEqual([6, 42]);
});

test('a miss costs the attacker 1 of an ability that a d6 picks', async () => {
  const { rules, ...rest } = sample('table-of-words');
  const duel = { ...rest, maxRounds: 1, surprise: 'a', b: { attack: 'none' } };
  const lost = 'metric lost "Lost"\nstep finish:\n  usual\n  count lost for a: a.sheet.con - a.con\n';
  const experiment = { ...duel, rules: { ...rules, procedure: rules.procedure + lost } };
  const { attacksA, hitRateA } = await exactly(experiment);
  expect(await figures(experiment, 'lostA')).toEqual([expect.closeTo((attacksA * (1 - hitRateA)) / 3, 5)]);
});

test('a table of conditions picks the one that is rolled', async () => {
  const { rules, ...rest } = sample('conditions');
  expect(await refusal({ ...rest, rules })).toContain('Put what is repeated in a step of its own');
  // As that advises.
  const procedure = rules.procedure
    .replace(
      /afflict\(d8\)\n( +)afflict\(d8\)\n +else if/,
      'afflictOnce(d8)\n$1afflictOnce(d8)\n  else: afflictOnce(roll)\nstep afflictOnce(roll):\n  if',
    )
    .replace('else if roll >= 4:', 'else if roll >= 4 and roll < 8:')
    .concat('metric scared "Scared"\nstep finish:\n  usual\n  count scared for b: b.frightened\n');
  const experiment = {
    ...rest,
    maxRounds: 1,
    b: { attack: 'none' },
    rules: { ...rules, procedure: procedure.replace('attacker.frightened loses 1', '') },
  };
  // A hit on 9 or more, a failed save on 11 or less, anything but 30 damage, and one face of a d8, or two tries at it.
  expect(await figures(experiment, 'scaredB')).toEqual([
    expect.closeTo((12 / 20) * (11 / 20) * (1 - 6 ** -5) * (1 / 8 + 2 / 64), 6),
  ]);
});

describe('in a file', () => {
  const inFile = (csv) => {
    const file = join(folder, 'fate.csv');
    writeFileSync(file, csv);
    return withTables('if fate[d3].effect = "knocked-out" then fate[3].rounds else 0', { fate: file });
  };
  const folder = mkdtempSync(join(tmpdir(), 'psiduel-'));
  afterAll(() => rmSync(folder, { recursive: true }));

  test('a column may hold words, with a dash for none', () =>
    expectValues(
      inFile('d3,Effect,Rounds\nup to 1,Dazed,1\n2,Knocked out,2\n3,—,d2x10\n'),
      [0, 0, 10, 20, 0, 0],
    ));

  test.each([
    ['the die last', 'Rounds,Effect,d3\n1,Dazed,up to 1\n2,Knocked out,2\nd2x10,Shaken,3\n'],
    ['headings in two rows', 'Roll,Result,\nd3,Effect,Rounds\n1,Dazed,1\n2,Knocked out,2\n3,—,d2x10\n'],
    ['an accent apart from its letter', 'd3,Effect,Rounds\n1,Sonne\u0301,1\n2,Knocked out,2\n3,—,d2x10\n'],
  ])('a table of words is read with %s', (_, csv) => expectValues(inFile(csv), [0, 0, 10, 20, 0, 0]));

  test('a row needs its band', async () => {
    expect(await refusal(inFile('d3,Effect,Rounds\n,Dazed,1\n,—,2\n'))).toMatch(
      /fate.csv:2:1: .*no name or band/,
    );
  });

  test.each([
    ['d3,Effect,Rounds\n1,Dazed,1\n,Stunned,5\n', /fate.csv:3:1: .*no name or band/],
    ['Roll,Effect,Rounds\n1-2,Dazed,1\n,—,2\n', /fate.csv:3:1: .*no name or band/],
    ['Rounds,Effect,Cost\n1,Dazed,1\n,Stunned,5\n', /fate.csv:3:1: .*stunned.rounds: .*found nothing/],
  ])('the gap in %j is named for what it is', async (csv, message) =>
    expect(await refusal(inFile(csv))).toMatch(message),
  );
});
