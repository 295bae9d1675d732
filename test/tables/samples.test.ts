// Tables as books, wikis and virtual tabletops have them, each in the experiment that names it.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { odds } from '../../dist/index.js';
import { exactly, plan, refusal, runCell } from '../support/run.js';
import { changesIn } from '../support/tables.js';

const sample = (name) => `test/tables/samples/${name}.yaml`;
const rulebookOf = async (name, options) => (await plan(sample(name), options)).cells[0].rulebook;

test.each([
  ['07-band-mid-block', {}],
  ['08-costs-on-names', {}],
  ['10-attack-table-30', {}],
  ['12-percent-cells', {}],
  ['15-plus-minus', { 'attacks.ego-whip.damage': '1d6-1' }],
  ['18-band-00', { 'potential.100': 30 }],
  ['20-stated-sign', { 'chart.ego-whip.empty-mind': -5, 'chart.ego-whip.mental-barrier': -6 }],
  // Its −2 for intellect fortress is the book's.
  ['21-footnotes', { 'chart.ego-whip.empty-mind': 4, 'chart.ego-whip.mental-barrier': 3 }],
  ['22-band-as-date', { 'matrix.1-25.ego-whip.mind-blank': 9 }],
])('%s changes %j', async (name, changes) => expect(changesIn(await rulebookOf(name))).toEqual(changes));

test('a range in yards reaches as far as that', async () => {
  expect((await rulebookOf('01-yards-heading')).tables.attacks['psychic-crush'].range).toBe(150);
  expect((await exactly(sample('01-yards-heading'))).winA).toBeCloseTo(0.796, 2);
});

test('an edit to the band 00 is an edit to 100', async () =>
  expect((await runCell(sample('18-band-00'), { duels: 5000 })).metrics.winA.value).toBeCloseTo(0.919, 1));

test('a chart with no sign is told the one assumed, and with its own gives the book’s odds', async () => {
  expect((await plan(sample('03-chart-sign'))).notes).toEqual([
    expect.stringMatching(/higher is taken to favour the defender.*higherFavours: attacker/),
  ]);
  const chart = { file: 'test/tables/samples/03-chart-sign.csv', higherFavours: 'attacker' };
  const { cells } = await odds(
    { ruleset: 'darksun', rules: { chart }, both: { level: 5, mac: 6 } },
    { threads: 1 },
  );
  const hits = (defense) =>
    cells.find(({ axes }) => axes['a.attack'] === 'mind-thrust' && axes['b.defense'] === defense).metrics
      .hitsA.value;
  expect(hits('mind-blank')).toBeCloseTo(0.8, 9);
  expect(hits('tower-of-iron-will')).toBeCloseTo(0.3, 9);
});

test('a chart in Markdown has the numbers of the same in CSV', async () => {
  const rows = readFileSync('test/tables/samples/03-chart-sign.csv', 'utf8').trimEnd().split('\n').slice(1);
  const { chart } = (await rulebookOf('05-markdown')).tables;
  expect(Object.values(chart).map(Object.values)).toEqual(
    rows.map((row) => row.split('\t').slice(1).map(Number)),
  );
});

test('the 2e attack table gives costs, dice and three ranges, and its spare column is named once', async () => {
  const { cells, warnings } = await plan(sample('09-attack-table-2e'));
  expect(cells[0].rulebook.tables.attacks).toMatchObject({
    'ego-whip': { cost: 3, damage: '1d6+1', shortRange: 120, mediumRange: 240, range: 360 },
    'id-insinuation': { cost: 5, damage: '1d8+2' },
    'mind-thrust': { cost: 2, damage: '1d4' },
    'psychic-blast': { cost: 8, damage: '1d12+4' },
    'psychic-crush': { cost: 6, damage: '1d10+3', range: 150 },
  });
  expect(warnings).toEqual([expect.stringMatching(/csv:1:5: `Effect` is passed over/)]);
});

test.each([
  ['comma-list', /a.points: `50,100` could be the one number 50100 or the list/],
  ['14-rows-as-lists', /^\S+json: .*save it as CSV, Markdown, HTML or .xlsx$/],
  ['19-dropped-row', /^\S+csv:3:1: rules.chart: `Mind Thrust 7 7` looks like a row/],
])('%s is refused', async (name, message) => expect(await refusal(sample(name))).toMatch(message));
