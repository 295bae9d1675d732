import { expect, test } from 'vitest';
import { standaloneSpec } from '../../src/reports/charts/spec.js';
import { chartFiles } from '../../src/reports/document.js';
import { toMarkdown } from '../../src/reports/formats/markdown.js';
import { studyReport } from '../../src/reports/study/report.js';
import { checkedResults } from '../../src/sim/results-schema.js';
import { DUEL } from '../support/cli.js';
import { blocksIn, chartsIn, expectShortCaptions, expectSoundCharts, findingsIn } from '../support/report.js';
import { refusal, run } from '../support/run.js';

const VARIED = {
  ...DUEL,
  vary: { 'a.attack': ['ego-whip', 'psychic-crush'], 'a.pointsScale': [1, 2, 3], surprise: ['none', 'a'] },
};
const valuesOf = (chart) => chart.plot({ width: 600 }).data.values;

test('`charts` takes the place of the automatic choice, also in saved results', async () => {
  const results = await run({
    ...VARIED,
    charts: [
      { metric: 'netA', x: 'a.pointsScale', by: 'a.attack', title: 'Crush & whip', caption: 'Mine.' },
      { metric: 'winA@3', x: 'A.Attack', where: { surprise: 'a', 'a.pointsScale': 2 } },
      { metric: 'outcomes', x: 'surprise' },
      { metric: 'useA.attacks', x: 'a.attack' },
      { metric: 'draw', x: 'surprise', by: 'a.attack', type: 'heat-map' },
      { metric: 'damageA', x: 'surprise', by: 'a.attack' },
    ],
  });
  const report = studyReport(await checkedResults(JSON.parse(JSON.stringify(results)), 'results.json'));
  const [net, early] = chartsIn(report);
  expect([...chartFiles(report).values()]).toEqual([
    'crush-and-whip',
    'win-rate-by-round-3',
    'how-duels-end',
    'attacks-by-mode',
    'draws',
    'damage-in-ability-points',
  ]);
  const at = (attack, scale) =>
    results.cells.filter(({ axes }) => axes['a.attack'] === attack && axes['a.pointsScale'] === scale);
  const [plain, surprised] = at('psychic-crush', 2).map(({ metrics }) => metrics);
  expect(valuesOf(net).find(({ x, series }) => x === 2 && series === 1).value).toBeCloseTo(
    (plain.netA.value + surprised.netA.value) / 2,
  );
  expect(JSON.stringify(standaloneSpec(net))).toMatch(
    /Mine\..*Averaged over the side.*"line".*wins less defeats/,
  );
  expect(valuesOf(early)[1].value).toBeCloseTo(surprised['winA@3'].value);
  expect(early.caption.join(' ')).toContain('With A’s points multiplier at 2, when A has surprise.');
  expectSoundCharts(report);
  expectShortCaptions(report);
});

test('a chart across cases is of the duels in which no other axis gives an edge', async () => {
  const results = await run({
    duels: 300,
    both: { points: 60, attack: ['psionic-blast', 'psychic-crush'] },
    vary: { surprise: ['none', 'a'] },
    cases: ['adnd1', 'dnd3'].map((ruleset) => ({ name: ruleset, ruleset })),
    charts: [
      { metric: 'winA', x: 'case' },
      { metric: 'useA.attacks', x: 'case' },
      { metric: 'damageA', x: 'case', by: 'surprise' },
    ],
  });
  const [wins, modes, ...damage] = chartsIn(studyReport(results));
  expect(
    valuesOf(modes)
      .filter(({ series }) => series === 0)
      .map(({ about }) => about),
  ).toEqual(['adnd1', 'dnd3'].map((name) => expect.stringMatching(`^${name}, Blast: \\d`)));
  expect(valuesOf(wins).map(({ value }) => value)).toEqual(
    [0, 2].map((cell) => expect.closeTo(results.cells[cell].metrics.winA.value, 5)),
  );
  expect(damage.map(({ title }) => title)).toEqual([
    'A’s damage, in strength points',
    'A’s damage, in ability points',
  ]);
});

test('`labels` and the combatants’ names are used wherever a report speaks of them', async () => {
  const report = studyReport(
    await run({
      ...VARIED,
      a: { ...DUEL.a, name: 'Ann' },
      labels: {
        'a.pointsScale': 'Reserves',
        'a.attack': { name: 'Opening', values: { 'Ego Whip': 'Lash' } },
        winA: 'Triumphs',
      },
    }),
  );
  expect(blocksIn(report, 'table')[0].columns.slice(0, 4)).toEqual([
    'Opening',
    'Reserves',
    'The side with surprise',
    'Triumphs',
  ]);
  expect(findingsIn(report).join(' ')).toMatch(/With Lash.*Raising Reserves helps Ann/);
  expect(toMarkdown(report) + JSON.stringify(chartsIn(report).map(standaloneSpec))).not.toMatch(
    /multiplier|A’s|A wins|"A"/,
  );
});

test.each([
  [{ charts: [{ metric: 'wnA' }] }, /charts.metric.*did you mean `winA`/],
  [{ charts: [{ x: 'surprise' }] }, /needs a `metric`/],
  [{ charts: [{ metric: 'winA', x: 'a.atack' }] }, /charts.x.*did you mean `a.attack`/],
  [{ charts: [{ metric: 'winA', by: 'surprise' }] }, /needs an `x`/],
  [{ charts: [{ metric: 'winA', x: 'surprise', by: 'surprise' }] }, /two different axes/],
  [{ charts: [{ metric: 'winA', x: 'surprise', type: 'lines' }] }, /lines need an `x` with two numbers/],
  [{ charts: [{ metric: 'forcedEntryA' }] }, /has the metric forcedEntryA/],
  [{ charts: [{ metric: 'winA', titel: 'x' }] }, /did you mean `title`/],
  [{ charts: [{ metric: 'winA', where: { surprise: 'b' } }] }, /charts.where/],
  [{ labels: { 'a.pointScale': 'x' } }, /labels.*did you mean `a.pointsScale`/],
  [{ labels: { surprise: { a: 'Ambush' } } }, /goes under `values`/],
  [{ labels: { surprise: { values: { b: 'Ambush' } } } }, /labels.surprise.values/],
])('%j is refused', async (change, message) => {
  expect(await refusal({ ...VARIED, ...change })).toMatch(message);
});

test('what `--set` takes from a chart or a label is left out, with a warning', async () => {
  const file = {
    ...VARIED,
    charts: [{ metric: 'winA', where: { surprise: 'a' } }],
    labels: { surprise: { values: { a: 'Ambush' } } },
  };
  const results = await run(file, { set: { surprise: 'b' } });
  expect(results.warnings).toEqual(Array(2).fill(expect.stringMatching(/surprise.*left out of this run/)));
  expect(chartsIn(studyReport(results)).length).toBeGreaterThan(1);
});

test('a column has one precision, and a chart rounds as its table does', async () => {
  const report = studyReport(
    await run({ ...DUEL, duels: 4000, vary: { 'a.attack': 'all', 'b.defense': 'all' } }),
  );
  const [{ rows, columns, keys }] = blocksIn(report, 'table');
  for (const column of columns.keys()) {
    const figures = rows
      .map((row) => row[column])
      .filter((entry) => column >= keys && !/^(–|0%?|100%)$/.test(entry));
    expect(
      new Set(figures.map((entry) => /^[^\s.]*\.?(\d*)/.exec(entry)[1].length)).size,
      columns[column],
    ).toBeLessThan(2);
  }
  expect(valuesOf(chartsIn(report)[0]).map(({ label }) => label)).toEqual(
    rows.map((row) => row[keys].split('\u00a0')[0]),
  );
});
