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

  test.each([
    [matrix, 'Draft', /^m.xlsx\[Draft\]:3:2: .*`2025-01-25` is a date/],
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
