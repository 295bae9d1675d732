import { readdirSync, readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { RULESETS } from '../../src/engine/rulesets/index.js';
import { rulebookOf } from '../../src/experiment/plan/house-rules.js';
import { readRulebook } from '../../src/node/house-rules.js';
import { exportedRules } from '../../src/reports/formats/house-rule.js';
import { DUEL, workspace } from '../support/cli.js';
import { exactly, runCell } from '../support/run.js';

const loaded = (files) => readRulebook(workspace(files).path('house.yaml'));
const changesOf = async (files) =>
  Object.fromEntries((await loaded(files)).rulebook.changes.map(({ path, to }) => [path, to]));
const chart = (csv, link = 'chart.csv') => ({
  'house.yaml': `extends: dnd3\nchart: ${link}`,
  'chart.csv': csv,
});

test.each(RULESETS.map((ruleset) => [ruleset.facts.id, ruleset]))(
  '%s exports as a house rule that loads back unchanged',
  async (_, ruleset) => {
    const { rulebook, warnings } = await loaded(Object.fromEntries(exportedRules(rulebookOf(ruleset))));
    expect({ changes: rulebook.changes, warnings }).toEqual({ changes: [], warnings: [] });
  },
);

test('house rules extend each other by relative paths, add and remove modes, run on the vector engine, and export whole', async () => {
  const wall = Object.fromEntries(
    ['ego-whip', 'id-insinuation', 'mind-thrust', 'psychic-crush'].map((attack) => [
      attack,
      { 'Stone Wall': 1 },
    ]),
  );
  const space = workspace({
    'base/one.yaml': {
      extends: 'dnd3',
      attacks: { 'mind-blast': null, 'ego-whip': { cost: 2 } },
      defenses: { 'Stone Wall': { cost: 2, hardness: 4 } },
      chart: wall,
    },
    'rules/two.yaml': 'extends: ../base/one.yaml\nattacks: costs.csv',
    'rules/costs.csv': 'Mode,Cost\nEgo Whip,4\n',
    'duel.json': { ...DUEL, ruleset: 'rules/two.yaml', b: { attack: 'ego-whip', defense: 'stone wall' } },
  });
  expect(await runCell(space.path('duel.json'))).toMatchObject({
    engine: 'vector',
    b: { traits: expect.arrayContaining(['defends with Stone Wall']) },
  });
  const { rulebook } = await readRulebook(space.path('rules/two.yaml'));
  expect(rulebook.tables.attacks).toMatchObject({ 'ego-whip': { cost: 4 } });
  expect((await loaded(Object.fromEntries(exportedRules(rulebook)))).rulebook.tables).toEqual(
    rulebook.tables,
  );
});

describe('a chart in CSV', () => {
  const WANTED = {
    'chart.ego-whip.empty-mind': 3,
    'chart.ego-whip.nonpsionic': -5,
    'chart.mind-blast.empty-mind': 7,
  };
  test.each([
    ['plain', ',empty-mind,nonpsionic\nego-whip,3,-5\nmind-blast,7,4'],
    ['the names in the middle', 'nonpsionic,Attack,empty-mind\n-5,ego-whip,3\n4,mind-blast,7'],
    ['attacks across, and the names last', 'ego-whip,mind-blast,\n3,7,empty-mind\n-5,4,nonpsionic'],
    [
      'notes and averages beside it',
      ',empty-mind,Notes,nonpsionic,Average\nego-whip,3,too weak?,-5,-1\nmind-blast,7,,4,5.5\nAverage,5,,-0.5,',
    ],
    [
      'semicolons, a title, empty rows and columns',
      'My chart, second draft;;;\n;;;\n;Attack;;Empty Mind;Nonpsionic buffer\n;Mind Blast (Cha);;+7;4\n;Ego Whip (Dex);; 3 ;−5\n',
    ],
    [
      'tabs, with attacks across',
      '\tMind Blast\tEgo Whip\n(Nonpsionic buffer)\t4\t–5\nMind Blank\t7\t3\nFlat-footed or out of power points\t8\t8',
    ],
    [
      'UTF-16 with CRLF and a note',
      Buffer.from(
        '\uFEFFsep=;\r\n;empty mind;nonpsionic\r\nego whip;3;-5\r\npsionic blast;7;4\r\nFrom my notebook\r\n',
        'utf16le',
      ),
    ],
  ])('%s', async (_, csv) => expect(await changesOf(chart(csv))).toEqual(WANTED));

  const TURNED = ',empty-mind,intellect-fortress,mental-barrier\nego-whip,-1,2,1\nid-insinuation,2,-1,-4';
  test('one with the other sign is turned if it says so, and is refused if not', async () => {
    expect(await changesOf(chart(TURNED, '{ file: chart.csv, higherFavours: defender }'))).toEqual({});
    expect(await changesOf(chart(`Higher favours the defender\n${TURNED}`))).toEqual({});
    await expect(loaded(chart(TURNED))).rejects.toThrow(/does not state its sign, and runs against/);
    expect((await loaded(chart(`Higher favours the attacker\n${TURNED}`))).warnings).toEqual([]);
  });

  test.each([
    [
      ',empty-mind,nonpsionic\nego-whip,,3',
      /chart.csv:2:2: rules.chart.ego-whip.empty-mind: .*found nothing/,
    ],
    [',empty-mind\nego-whip,two', /chart.csv:2:2: .*found `two`/],
    [',empty-mind\nego-wip,2', /did you mean `ego-whip`/],
    [',empty-mind\nego-whip,2\nEgo Whip,3', /given twice/],
    ['one,two\n1,2', /none of the headings `one, two` is known/],
    ['ego-whip,1,2\nmind-blast,3,4', /no row of headings/],
  ])('%j is refused', (csv, message) => expect(loaded(chart(csv))).rejects.toThrow(message));

  test('empty rows by the hundred thousand are passed over, and as many full ones are refused', async () => {
    const padded = (row) => chart(`,empty-mind\nego-whip,3\n${row.repeat(200_000)}`);
    expect(await changesOf(padded(',,\n'))).toEqual({ 'chart.ego-whip.empty-mind': 3 });
    await expect(loaded(padded('a,1\n'))).rejects.toThrow(/far more rows/);
  });
});

test('a matrix’s two key columns may stand anywhere, and a house rule’s name may be left empty', async () => {
  const files = {
    'house.yaml': 'extends: adnd1\nname:\nmatrix: m.csv',
    'm.csv': 'Mind Blank,Attack,Strength\n9,Ego Whip,1 to 25',
  };
  expect(await changesOf(files)).toEqual({ 'matrix.1-25.ego-whip.mind-blank': 9 });
});

test('OD&D takes matrices with bands of their own, in place of those that they overlap', async () => {
  const attacks = ['Psionic Blast', 'Mind Thrust', 'Ego Whip', 'Id Insinuation', 'Psychic Crush'];
  const band = (name, entry) =>
    attacks.map((attack, row) => [row === 0 ? name : '', attack, ...Array(5).fill(entry)].join());
  const header =
    'Strength,Attack,Mind Blank,Thought Shield,Mental Barriers,Intellect Fortress,Tower of Iron Will';
  const files = (top) => ({
    'house.yaml': 'extends: odnd\nmatrix: m.csv',
    'm.csv': [header, ...band('01–40', 2), ...band(top, 9)].join('\n'),
  });
  const space = workspace(files('41 and up'));
  expect(Object.keys((await readRulebook(space.path('house.yaml'))).rulebook.tables.matrix)).toEqual([
    '1-40',
    '41+',
  ]);
  const duel = {
    ruleset: space.path('house.yaml'),
    maxRounds: 1,
    a: { points: 21, attack: 'ego-whip' },
    b: { points: 9, defense: 'mind-blank', attack: 'none' },
  };
  expect((await exactly(duel)).damageA).toBeCloseTo(9, 9);
  expect((await runCell(duel, { duels: 1 })).unattested.join()).not.toMatch(/matrix/);
  await expect(loaded(files('45+'))).rejects.toThrow(/gap between its bands 1-40 and 45\+/);
});

test.each([
  [{ 'house.yaml': 'extends: other.yaml', 'other.yaml': 'extends: ./house.yaml' }, /extends itself/],
  [{ 'house.yaml': 'attacks: {}' }, /extends: is missing/],
  [{ 'house.yaml': 'format: 2\nextends: dnd3' }, /newer than this psiduel/],
  [{ 'house.yaml': 'extends: dnd3\nchart: absent.csv' }, /house.yaml:2:8: .*no file `absent.csv`/],
  [{ 'house.yaml': 'extends: dnd3\nmatrix: {}' }, /`matrix` is not a field/],
])('%j is refused', (files, message) => expect(loaded(files)).rejects.toThrow(message));

describe('the JSON Schemas', () => {
  const [experiment, houseRule] = ['experiment', 'house-rule'].map((name) =>
    new Ajv({ strict: false, code: { optimize: false } }).compile(
      JSON.parse(readFileSync(`schemas/${name}.json`, 'utf8')),
    ),
  );
  const filesIn = (folder) =>
    readdirSync(folder)
      .filter((name) => name.endsWith('.yaml'))
      .map((name) => readFileSync(`${folder}/${name}`, 'utf8'));

  test('accept every bundled file, starter and export', () => {
    for (const text of [
      ...filesIn('experiments'),
      ...filesIn('experiments/cookbook'),
      ...filesIn('test/cases'),
      ...RULESETS.map(({ starter }) => starter),
    ])
      expect(experiment(parse(text)), JSON.stringify(experiment.errors)).toBe(true);
    for (const text of [
      ...filesIn('experiments/house-rules'),
      ...RULESETS.map((ruleset) => exportedRules(rulebookOf(ruleset)).get('house.yaml')),
    ])
      expect(houseRule(parse(text)), JSON.stringify(houseRule.errors)).toBe(true);
  });

  test('accept each form of a tactic’s line, and a choice that a house rule declares', () => {
    const attack = [
      { 'ego-whip': 3, none: 1, if: 'round < 3' },
      { counter: ['ego-whip'], if: 'round = 3' },
      'all',
    ];
    expect(experiment({ ...DUEL, a: { attack } }), JSON.stringify(experiment.errors)).toBe(true);
    expect(experiment({ ...DUEL, a: { attack: [{ 'ego-wip': 3, if: 'round < 3' }] } })).toBe(false);
    expect(houseRule({ extends: 'dnd3', sheet: { push: 'yes or no', stance: 'wary or bold' } })).toBe(true);
  });

  test('refuse a misspelt mode, another ruleset’s field and a wrong ruling', () => {
    expect(
      [{ a: { attack: 'ego-wip' } }, { a: { stack: 2 } }, { duel: 5 }].map((change) =>
        experiment({ ...DUEL, ...change }),
      ),
    ).toEqual([false, false, false]);
    expect(houseRule({ extends: 'dnd3', rulings: { victory: 'breach' } })).toBe(false);
  });
});
