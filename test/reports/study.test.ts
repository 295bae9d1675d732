import { readFileSync } from 'node:fs';
import { parse as parseCsv } from 'csv-parse/sync';
import { marked } from 'marked';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { standaloneSpec } from '../../src/reports/charts/spec.js';
import { toSvg } from '../../src/reports/charts/svg.js';
import { chartFiles } from '../../src/reports/document.js';
import { resultsCsv } from '../../src/reports/formats/csv.js';
import { toMarkdown } from '../../src/reports/formats/markdown.js';
import { studyReport } from '../../src/reports/study/report.js';
import { DUEL } from '../support/cli.js';
import { blocksIn, chartsIn, expectShortCaptions, expectSoundCharts, findingsIn } from '../support/report.js';
import { run } from '../support/run.js';

const reportOn = async (change) => studyReport(await run({ ...DUEL, duels: 200, ...change }));
const upTo = (to) => ({ from: 1, to });

test('the main study says that crush leads by round 10, and that thrust wins late against three defenses', async () => {
  const report = studyReport(await run('experiments/dnd3-modes.yaml', { duels: 5000 }));
  const [early, late] = findingsIn(report);
  expect(early).toMatch(/^Attack against defense: Psychic crush is A’s best attack by round 10/);
  expect(late).toMatch(
    /: Mind thrust almost never wins by round 10, but nearly always wins in the end against intellect fortress, mental barrier or tower of iron will/,
  );
  expect(
    chartsIn(report)
      .slice(0, 2)
      .map(({ title }) => title),
  ).toEqual(['Attack against defense: A wins by round 10', 'A wins in the end']);
  expect(toMarkdown(report)).toMatch(
    /seed 1[\s\S]*victory: helpless[\s\S]*rulings.stunToWin: this project’s own/,
  );
});

describe('charts are chosen by the axes', () => {
  test.each([
    ['none', {}, /"bar"/],
    ['modes', { 'a.attack': 'all' }, /"bar".*"rule"/],
    ['numbers', { 'a.points': upTo(20) }, /"area".*"line"/],
    ['two', { 'a.attack': 'all', 'b.defense': 'all' }, /"rect".*"text"/],
    ['two, one of them long', { 'a.attack': 'all', 'a.points': upTo(12) }, /"line"/],
    ['three', { 'a.attack': 'all', 'b.defense': 'all', surprise: 'all' }, /"facet":\{.*"rect"/],
  ])('%s', async (_, vary, marks) => {
    const report = await reportOn({ vary, show: ['winA'] });
    expect(JSON.stringify(standaloneSpec(chartsIn(report)[0]))).toMatch(marks);
    expectSoundCharts(report);
  });

  test('too many cells are summarised, and the report says so', { tags: 'slow' }, async () => {
    const report = await reportOn({ duels: 8, vary: { 'a.points': upTo(45), 'b.points': upTo(45) } });
    expect(blocksIn(report, 'warning').map(({ text }) => text)).toContainEqual(
      expect.stringMatching(/2,025 match-ups are too many to draw/),
    );
    expect(chartsIn(report)[0].caption).toContain('Averaged over B’s points.');
  });
});

test('every chart names the tactics held fixed, and only those', async () => {
  for (const { caption } of chartsIn(await reportOn({ vary: { 'a.attack': 'all' } }))) {
    expect(caption.join(' ')).toMatch(
      /A: defends with thought shield. B: attacks with ego whip, defends with empty mind/,
    );
  }
});

test('damage in two units never shares a chart', async () => {
  const report = await reportOn({ show: ['damageA'], vary: { 'a.attack': 'all', 'b.psionic': 'all' } });
  expect(
    chartsIn(report)
      .slice(0, 2)
      .map(({ title }) => title),
  ).toEqual(['A’s damage, in rounds of stun', 'A’s damage, in ability points']);
});

test('a side’s choice is judged by how low it keeps its foe’s gains', { tags: 'slow' }, async () => {
  const { cases, vary, ...file } = parse(readFileSync('experiments/dnd3-tower.yaml', 'utf8'));
  const few = { cases: cases.slice(0, 1), vary: { ...vary, 'a.1.count': [1, 4, 6] }, duels: 6000 };
  const report = studyReport(await run({ ...file, ...few }));
  expect(findingsIn(report)).toEqual(
    expect.arrayContaining([
      // The wording goes by whether A won any duel at all.
      expect.stringMatching(
        /A (seldom wins, but comes off best|loses least).* when Leader uses mental barrier/,
      ),
      expect.stringMatching(
        /B’s damage is lowest when Leader uses tower of iron will, except with Warrior’s number at 1\./,
      ),
    ]),
  );
  expectShortCaptions(report);
});

test('a difference within noise is not called a finding', async () => {
  const [finding] = findingsIn(await reportOn({ vary: { seed: [1, 2] } }));
  expect(finding).toMatch(/makes no clear difference.*no larger than chance/);
});

test('users’ text stays text in Markdown, SVG and CSV, and picks no path', async () => {
  const names = [
    '<script>',
    '=cmd()',
    'a|b',
    '../x',
    '__proto__',
    'AD&D 2.5 [house]',
    'datum.value "\\ *x* &amp;',
  ];
  const results = await run({ ...DUEL, duels: 50, cases: names.map((name) => ({ name })) });
  const report = studyReport(results);
  const decoded = (markup) =>
    markup.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&quot;', '"').replaceAll('&amp;', '&');
  const textsOf = (markup, tag) =>
    [...markup.matchAll(new RegExp(`<${tag}[^>]*>([^<]*)</${tag}>`, 'g'))].map(([, text]) => decoded(text));
  expect(textsOf(marked(toMarkdown(report)), 'td')).toEqual(expect.arrayContaining(names));
  expect(textsOf(await toSvg(standaloneSpec(chartsIn(report)[0]), 'chart'), 'text')).toEqual(
    expect.arrayContaining(names),
  );
  const inCsv = parseCsv([...resultsCsv(results)].join(''), { bom: true, columns: true }).map(
    (row) => row.case,
  );
  expect([...new Set(inCsv)]).toEqual(names.map((name) => (name === '=cmd()' ? "'=cmd()" : name)));

  const sections = await reportOn({ cases: names.map((name) => ({ name })), vary: { surprise: 'all' } });
  for (const stem of chartFiles(sections).values()) expect(stem).toMatch(/^[a-z0-9-]+$/);
});

describe('a figure that is left out', () => {
  const b = [{ attack: 'ego-whip' }, { attack: 'none' }];
  const vary = { 'a.attack': ['ego-whip', 'mind-blast'], 'b.1.psionic': 'all' };

  test('for being in two units is explained, and is not marked', async () => {
    const report = await reportOn({ b, vary, show: ['damageA'] });
    const [{ rows, note }] = blocksIn(report, 'table');
    expect(rows.filter((row) => row[2] === '–' && row[3].endsWith('*'))).toHaveLength(2);
    expect(note).toMatch(/Damage is left out where it would add up different units/);
  });

  test('is explained under a chart, and so is a chart that has no figures', async () => {
    const chart = { metric: 'damageA', x: 'a.attack', by: 'b.1.psionic' };
    const none = { metric: 'damageA', x: 'a.attack', where: { 'b.1.psionic': false } };
    const report = await reportOn({ b, vary, charts: [chart, none] });
    const [{ caption, source }, ...others] = chartsIn(report);
    expect([caption.join(' '), others]).toEqual([expect.stringContaining('Damage is left out'), []]);
    expect(source).not.toContain('*');
    expect(toMarkdown(report)).toContain('Chart 2 is not drawn');
  });

  test.each([
    ['pointsLeftA', 'Points left have no figure where they are unlimited or uncounted.'],
    ['damagePerPointA', 'There is no figure per point where none is spent.'],
  ])('%s with unlimited points is explained in words, table and chart', async (id, reason) => {
    const report = await reportOn({ show: [id], vary: { 'a.points': [10, 20, 'unlimited'] } });
    const [{ caption, notes }] = chartsIn(report);
    expect([...caption, ...notes]).toContain(reason);
    expect(blocksIn(report, 'table')[0].note).toContain(reason);
  });

  test('is not passed over in a ranking', async () => {
    const report = await reportOn({ show: ['pointsLeftA'], vary: { 'a.points': [10, 900, 'unlimited'] } });
    expect(findingsIn(report).join()).toMatch(/highest with .*900.*no figure to compare with .*unlimited/);
  });

  test('for want of attacks is explained', async () => {
    const report = await reportOn({ show: ['hitRateA'], vary: { 'a.points': [0, 20] } });
    expect(blocksIn(report, 'table')[0].note).toContain('no figure per attack where none is made');
  });

  test('for a side that used no mode is explained in words, table and chart', async () => {
    const a = { attack: { 'ego-whip': 1, 'psychic-crush': 1 } };
    const report = await reportOn({ a, show: ['useA.attacks'], vary: { 'a.points': [0, 20, 30] } });
    expect(findingsIn(report).join()).toMatch(
      /averaged over A’s points\. That leaves out 1 match-up with none/,
    );
    expect(blocksIn(report, 'table')[0].note).toMatch(/Modes have no shares where a side made no attack/);
    expect((await toSvg(standaloneSpec(chartsIn(report)[0]))).match(/>none</g)).toHaveLength(1);
  });
});
