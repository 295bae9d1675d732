import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { sheetsIn } from '../../src/experiment/input/tables/formats.js';
import { loadTable } from '../support/tables.js';
import { sheetXml, workbook } from '../support/workbook.js';

const sample = (name) => readFileSync(`test/tables/samples/${name}.xlsx`);
const changesOf = async (...args) => (await loadTable(...args)).changes;
const oneSheet = (rows, { merges = [], ...options } = {}) =>
  workbook(
    {
      Ours: sheetXml(
        rows,
        `<mergeCells>${merges.map((ref) => `<mergeCell ref="${ref}"/>`).join('')}</mergeCells>`,
      ),
    },
    options,
  );
const whip = (heading, cell, options) =>
  oneSheet(
    [
      ['Mode', heading],
      ['Ego Whip', cell],
    ],
    options,
  );
const COSTS = { 'mind-blast.cost': 7, 'ego-whip.cost': 2 };
const MODES = sheetXml([
  ['Mode', 'Cost'],
  ['Mind Blast', 7],
  ['Ego Whip', 2],
]);

test('a cell needs no address', async () =>
  expect(await changesOf('dnd3.attacks', sample('no-addresses'))).toEqual(COSTS));

test('a stray cell in a far corner is named', async () =>
  expect(await loadTable('dnd3.attacks', sample('stray-cell'))).toEqual({
    changes: COSTS,
    warnings: [],
    notes: [expect.stringContaining('passed over the line `x`')],
  }));

describe('a value that is not there', () => {
  test.each([
    [sample('ref-error'), /:3:4: .*`#REF!` is a spreadsheet’s error/],
    ['Mode,Name\nEgo Whip,#N/A', /:2:2: .*`#N\/A` is a spreadsheet’s error/],
    [whip('Stun', '<c><f>B9*2</f><v></v></c>'), /:2:2: .*`=B9\*2` is a formula with no saved value/],
    [whip('Stun', '<c t="str"><f>B9</f></c>'), /no saved value/],
    [
      whip('Cost', '<c><f>1+1</f><v>0</v></c>', { settings: '<calcPr fullCalcOnLoad="1"/>' }),
      /no saved value/,
    ],
  ])('is refused, case %#', (file, message) =>
    expect(loadTable('dnd3.attacks', file)).rejects.toThrow(message),
  );

  test('does no harm in a note, and a saved value may be 0 or empty', async () => {
    const rows = [
      ['Mode', 'Cost', 'Stun', 'Notes'],
      [
        'Mind Blast',
        '<c><f>1-1</f><v>0</v></c>',
        '<c t="str"><f>""</f><v></v></c>',
        '<c t="e"><v>#REF!</v></c>',
      ],
    ];
    expect(await changesOf('dnd3.attacks', oneSheet(rows))).toEqual({
      'mind-blast.cost': 0,
      'mind-blast.stun': null,
    });
  });
});

describe('merged cells', () => {
  test('count in each place that they cover', async () => {
    const rows = [['Ours'], ['Mode', 'Cost', 'Stun'], ['Ego Whip', 2, '2d6'], ['Mind Blast']];
    expect(
      await changesOf('dnd3.attacks', oneSheet(rows, { merges: ['A1:XFD1', 'B3:B4', 'C3:C1048576'] })),
    ).toEqual({
      'ego-whip.cost': 2,
      'ego-whip.stun': '2d6',
      'mind-blast.cost': 2,
      'mind-blast.stun': '2d6',
    });
  });
  test('that only widen a column make no second one', async () =>
    expect(await changesOf('dnd3.attacks', whip('Cost', 2, { merges: ['B1:C1', 'B2:C2'] }))).toEqual({
      'ego-whip.cost': 2,
    }));
});

describe('formatting', () => {
  const formatted = (pattern) => ({
    styles:
      typeof pattern === 'number'
        ? `<cellXfs><xf/><xf numFmtId="${pattern}"/></cellXfs>`
        : `<numFmts><numFmt numFmtId="164" formatCode="${pattern.replaceAll('"', '&quot;')}"/></numFmts><cellXfs><xf/><xf numFmtId="164"/></cellXfs>`,
  });
  const styled = (value) => `<c s="1"><v>${value}</v></c>`;
  const FEBRUARY_8 = 45696;

  test.each([
    ['Range', 50, '0" yd"', 150],
    ['Range', 9.144, '0\\ \\m', 30],
    ['Range', 1500, '#,##0.00_);(#,##0.00)', 1500],
    ['Cost', 2, '"$"0.00', 2],
    ['Damage', 6, '"1d"General', '1d6'],
    ['Damage', FEBRUARY_8, 'm-d', '2d4'],
    ['Damage', FEBRUARY_8, 16, '2d4'],
  ])('a %s of %d as %j', async (heading, value, pattern, wanted) =>
    expect(await changesOf('dnd3.attacks', whip(heading, styled(value), formatted(pattern)))).toEqual({
      [`ego-whip.${heading.toLowerCase()}`]: wanted,
    }),
  );

  test('dates may count from 1904, and a whole date is refused', async () => {
    const from1904 = { ...formatted(16), settings: '<workbookPr date1904="1"/>' };
    expect(await changesOf('dnd3.attacks', whip('Damage', styled(FEBRUARY_8 - 1462), from1904))).toEqual({
      'ego-whip.damage': '2d4',
    });
    await expect(
      loadTable('dnd3.attacks', whip('Damage', styled(FEBRUARY_8), formatted(14))),
    ).rejects.toThrow(/`2025-02-08` is a date/);
  });

  const crush = (...cells) =>
    loadTable(
      'adnd1.matrix',
      oneSheet(
        [
          ['Band', 'Attack', 'Mind Blank', 'Thought Shield'],
          ['1-25', 'Psychic Crush', ...cells],
        ],
        formatted(9),
      ),
    );
  test('100% is 100, and a bare 1 among fractions is asked about', async () => {
    expect(Object.values((await crush(styled(1), styled(0.07))).changes)).toEqual([100, 7]);
    expect(Object.values((await crush(100, 0.07)).changes)).toEqual([100, 7]);
    await expect(crush(1, 0.07)).rejects.toThrow(/could be 1% or 100%/);
  });

  const run = (text, font = '') => `<r><rPr>${font}</rPr><t>${text}</t></r>`;
  test.each([
    `<r><t>2</t></r>${run(1, '<vertAlign val="superscript"/>')}`,
    `${run(9, '<strike/>')}${run(2, '<strike val="false"/><vertAlign val="baseline"/>')}`,
    '<t>2</t><rPh><t>ni</t></rPh>',
    '<t>2_x000D_</t>',
  ])('%s is 2', async (text) => {
    for (const file of [
      whip('Cost', `<c t="inlineStr"><is>${text}</is></c>`),
      whip('Cost', '<c t="s"><v>1</v></c>', { strings: `<si><t/></si><si>${text}</si>` }),
    ])
      expect(await changesOf('dnd3.attacks', file)).toEqual({ 'ego-whip.cost': 2 });
  });

  test('a row that is struck out is named, and not read', async () => {
    const styles = '<fonts><font/><font><strike/></font></fonts><cellXfs><xf/><xf fontId="1"/></cellXfs>';
    const rows = [
      ['Mode', 'Cost'],
      ['<c s="1" t="str"><v>Mind Blast</v></c>', styled(7)],
      ['Ego Whip', 2],
    ];
    expect(await loadTable('dnd3.attacks', oneSheet(rows, { styles }))).toEqual({
      changes: { 'ego-whip.cost': 2 },
      warnings: [],
      notes: [expect.stringContaining('the struck-out or hidden text `Mind Blast, 7`')],
    });
  });
});

describe('size', () => {
  const large = workbook({ Modes: MODES, Padding: `<worksheet>${' '.repeat(21 * 2 ** 20)}</worksheet>` });

  test('past 20 MB unpacked is refused, whatever size is declared', async () => {
    await expect(loadTable('dnd3.attacks', large)).rejects.toThrow(
      /is 21.1 MB unpacked, and the limit is 20 MB/,
    );
    const lying = Buffer.from(large);
    for (const [mark, offset] of [
      ['PK\x03\x04', 22],
      ['PK\x01\x02', 24],
    ])
      lying.writeUInt32LE(100, lying.lastIndexOf(mark) + offset);
    await expect(loadTable('dnd3.attacks', lying)).rejects.toThrow(/is more than 20 MB unpacked/);
  });

  test('another sheet is no obstacle, be it too large or damaged', async () => {
    const file = workbook({ Log: sheetXml(Array(10_001).fill([1])), Torn: '<worksheet><row>', Modes: MODES });
    expect(await changesOf('dnd3.attacks', file)).toEqual(COSTS);
    await expect(loadTable('dnd3.attacks', file, { sheet: 'Log' })).rejects.toThrow(/far more rows/);
    await expect(loadTable('dnd3.attacks', file, { sheet: 'Torn' })).rejects.toThrow(/is damaged/);
  });

  test('a long read can be stopped', async () => {
    const bytes = workbook({ Blank: `<worksheet>${'<c/>'.repeat(2_000_000)}</worksheet>` });
    const controller = new AbortController();
    const [sheet] = await sheetsIn({ source: 'a.xlsx', id: '', bytes }, controller.signal);
    setTimeout(() => controller.abort());
    await expect(sheet.read()).rejects.toMatchObject({ name: 'AbortError' });
  });
});
