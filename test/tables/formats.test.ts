import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { loadTable } from '../support/tables.js';

const WHIP = { 'ego-whip.empty-mind': 3, 'ego-whip.nonpsionic': -5 };
const MARKDOWN =
  '| Attack | **Empty Mind** | [Nonpsionic buffer](x) |\n|:--|:-:|--:|\n| *Ego Whip* | ~~1~~ `+3` | &minus;5[^1] |\n';
const HTML =
  '<table><tr><th>Attack<th>Empty<br>Mind<th>Nonpsionic&nbsp;buffer<tr><td><a href=x>Ego Whip</a><td><span style="display:none">03</span>+3<sup>2</sup><td>&ndash;5</table>';

test.each([
  ['CSV with spaces outside its quotes', '"Attack" , "Empty Mind" ,"Nonpsionic"\n"Ego Whip" , "3" , "-5" '],
  ['tabs with spaces outside the quotes', 'Attack\tEmpty Mind\tNonpsionic\nEgo Whip\t "3" \t-5'],
  ['CSV with curly quotes', '“Attack”,“Empty Mind”,‘Nonpsionic’\n“Ego Whip”,“3”,“-5”'],
  ['CSV with a title that looks like HTML', '<table> of <body>\n,Empty Mind,Nonpsionic\nEgo Whip,3,-5'],
  ['bars', 'Attack|Empty Mind|Nonpsionic\nEgo Whip|3|-5'],
  ['Markdown', `# Chart\n\nSome words.\n${MARKDOWN}\n[^1]: a note`],
  ['Markdown in a fence', `\`\`\`\n${MARKDOWN}\`\`\``],
  ['Markdown in a quotation', MARKDOWN.replace(/^\|/gm, '> |')],
  ['HTML with unclosed cells', HTML],
  ['HTML inside a table for layout', `<!doctype html><table><tr><td>Menu<td>${HTML}</table>`],
  ['HTML in UTF-16', Buffer.from(`\uFEFF${HTML}`, 'utf16le')],
])('%s', async (_, content) =>
  expect(await loadTable('dnd3.chart', content)).toEqual({
    changes: WHIP,
    warnings: [],
    notes: [expect.stringContaining('sign')],
  }),
);

test('merged cells in HTML stand for each cell that they cover', async () => {
  const html = `<table><tr><th colspan=4>Matrix
    <tr><th rowspan=2>Strength<th rowspan=2>Attack<th colspan=2>Defense
    <tr><th>Mind Blank<th>Thought Shield
    <tr><td rowspan=2>01-25<td>Ego Whip<td colspan=2>9
    <tr><td>Mind Thrust<td>12<td>6</table>`;
  expect(await loadTable('adnd1.matrix', html)).toEqual({
    changes: {
      '1-25.ego-whip.mind-blank': 9,
      '1-25.ego-whip.thought-shield': 9,
      '1-25.mind-thrust.thought-shield': 6,
    },
    warnings: [],
    notes: [],
  });
});

describe('a page’s styles', () => {
  test('as Google Docs writes them', async () =>
    expect(
      (await loadTable('dnd3.attacks', readFileSync('test/tables/samples/styled-marks.html'))).changes,
    ).toEqual({
      'ego-whip.cost': 2,
      'mind-blast.cost': 7,
    }));

  const CSS = `<style><!-- @import url(x); .c1,.c9{font-size:9pt;vertical-align:super} .c2{TEXT-DECORATION: underline line-through}
    td .c3{display:none} .c3{display:inline} .c4{display:none} .c5{display:inline} p::before{display:none} .c6{color:red;;{}}
    @media print{.c7{display:none}} --></style>`;
  test.each([
    '2<span class="c0 c1">1</span>',
    '<span class=c2>9</span>2',
    '<b class=c3>9</b>2',
    '<b class="c4 c5">2</b>',
    '<b class=c4 style="display: inline">2</b>',
    '<b class=c7>2</b>',
    '<div style="DISPLAY : none !important">9</div>2',
    '<i hidden>9</i><i style="visibility:hidden">0</i><i class=sortkey>0</i>2',
    '2<sub>1</sub>',
    '<span style="text-decoration-line:line-through">9</span><span style="opacity:0.9">2</span>',
  ])('%s is 2', async (cell) =>
    expect(
      (
        await loadTable(
          'dnd3.attacks',
          `${CSS}<table><tr><th>Mode<th>Cost<tr><td>Ego Whip<td>${cell}</table>`,
        )
      ).changes,
    ).toEqual({ 'ego-whip.cost': 2 }),
  );

  const rows = (first, second) =>
    `<div hidden><table><tr><th>Mode<th>Cost<tr ${first}><td>Ego Whip<td>2<tr ${second}><td>Mind Blast<td>7</table></div>`;
  test.each(['hidden', 'style="text-decoration:line-through"'])(
    'a row with %s is named, and not read',
    async (look) =>
      expect(await loadTable('dnd3.attacks', rows('', look))).toEqual({
        changes: { 'ego-whip.cost': 2 },
        warnings: [],
        notes: [expect.stringContaining('hidden text `Mind Blast, 7`')],
      }),
  );
  test('a cell that is not displayed takes no column', async () =>
    expect(
      (
        await loadTable(
          'dnd3.attacks',
          '<table><tr><th>Mode<th>Cost<tr><td>Ego Whip<td hidden>9<td>2</table>',
        )
      ).changes,
    ).toEqual({ 'ego-whip.cost': 2 }));
  test('a table that is folded away is read', async () =>
    expect((await loadTable('dnd3.attacks', rows('hidden', 'hidden'))).changes).toEqual({
      'ego-whip.cost': 2,
      'mind-blast.cost': 7,
    }));
});

test('a span of 0 rows reaches to the last', async () => {
  const html =
    '<table><tr><th>Mode<th>Stun<th>Cost<tr><td>Ego Whip<td rowspan=0>2d6<td>2<tr><td>Mind Blast<td>7</table>';
  expect((await loadTable('dnd3.attacks', html)).changes).toEqual({
    'ego-whip.stun': '2d6',
    'ego-whip.cost': 2,
    'mind-blast.stun': '2d6',
    'mind-blast.cost': 7,
  });
});

describe('a page of several tables', () => {
  const page = `# Rules\n\n| Mode | Cost |\n|-|-|\n| Ego Whip | 2 |\n\n## Old\n\n${MARKDOWN}\nLower favours the attacker.\n\n## New\n\n${MARKDOWN}`;
  test('gives the only one that fits, and says which', async () =>
    expect(await loadTable('dnd3.attacks', page)).toMatchObject({
      changes: { 'ego-whip.cost': 2 },
      notes: [expect.stringContaining('read from `Rules`')],
    }));
  test('is asked which of two', () =>
    expect(loadTable('dnd3.chart', page)).rejects.toThrow(/could be in `Old` or `New`.*sheet/));
  test('gives one by heading or number, with the sign that stands by it', async () => {
    expect((await loadTable('dnd3.chart', page, { sheet: 'new' })).changes).toEqual(WHIP);
    expect((await loadTable('dnd3.chart', page, { sheet: 2 })).changes).toEqual({
      'ego-whip.empty-mind': -3,
      'ego-whip.nonpsionic': 5,
    });
  });
});

test.each([
  ['Markdown', 'Text\n\n| | Empty Mind |\n|-|-|\n| Ego Whip | two |', /^table:5:2: .*`two`/],
  [
    'a cell beyond Markdown’s headings',
    '| | Empty Mind |\n|-|-|\n| Ego Whip | 2 | 3 |',
    /^table:1:3: .*a name is missing/,
  ],
  ['HTML', '<table>\n<tr><td><td>Empty Mind\n<tr><td>Ego Whip<td>two', /^table:3:2: .*`two`/],
  ['a page with no table', '<html><p>Hello', /no table/],
  ['a span past all bounds', '<table><tr><td><td colspan=999999999>x', /far more rows/],
  [
    'a wiki’s markup',
    '{| class="wikitable"\n! Attack !! Empty Mind\n|-\n| Ego Whip || 3\n|}',
    /save it as CSV/,
  ],
  ['JSON', '[["", "Empty Mind"], ["Ego Whip", 3]]', /save it as CSV/],
  ['an old .xls', Buffer.from('d0cf11e0a1b11ae10000', 'hex'), /save it as CSV/],
  ['.ods', readFileSync('test/tables/samples/matrix.ods'), /save it as CSV/],
])('a message for %s', (_, content, message) =>
  expect(loadTable('dnd3.chart', content)).rejects.toThrow(message),
);

// Both were saved by LibreOffice Calc, with a title, merged cells and two sheets.
describe('a workbook', () => {
  const [designer, matrix] = ['designer', 'matrix'].map((name) =>
    readFileSync(`test/tables/samples/${name}.xlsx`),
  );

  test('has a band merged over its rows, and percentages', async () =>
    expect((await loadTable('adnd1.matrix', matrix, { sheet: 'Main' })).changes).toEqual({
      '1-25.ego-whip.mind-blank': 9,
      '1-25.psychic-crush.mind-blank': 7,
      '26-50.ego-whip.thought-shield': 5,
    }));

  test('has a band that was turned into a date', async () =>
    expect((await loadTable('adnd1.matrix', matrix, { sheet: 'Draft' })).changes).toEqual({
      '1-25.ego-whip.mind-blank': 9,
    }));

  test.each([
    [matrix, 'Mian', /`Mian` is not a sheet of that file; did you mean `Main`/],
    [matrix.subarray(0, 900), 'Main', /is damaged/],
  ])('is refused, case %#', (bytes, sheet, message) =>
    expect(loadTable('adnd1.matrix', bytes, { file: 'm.xlsx', sheet })).rejects.toThrow(message),
  );

  test('takes a designer from a table to a comparison', async () => {
    const space = workspace({
      'ours.xlsx': designer,
      'house.yaml':
        'extends: dnd3\nchart: { file: ours.xlsx, sheet: Modifiers }\nattacks: { file: ours.xlsx, sheet: Modes }',
      'duel.yaml': 'ruleset: dnd3\nboth: { points: 30, attack: ego-whip }\nb: { defense: thought-shield }',
    });
    const [shown, compared] = await Promise.all([
      space.psiduel('rules', 'house.yaml'),
      space.json('compare', 'duel.yaml', 'house.yaml', '--duels', '500'),
    ]);
    expect(shown).toMatchObject({
      stderr: '',
      stdout: expect.stringMatching(/^chart.ego-whip.thought-shield +−4 +1$/m),
    });
    expect(compared.other.changes).toEqual([
      { path: 'attacks.ego-whip.damage', from: '1d4', to: '1d6' },
      { path: 'attacks.psychic-crush.cost', from: 5, to: 7 },
      { path: 'chart.ego-whip.thought-shield', from: -4, to: 1 },
    ]);
  });
});
