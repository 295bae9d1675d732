// An .xlsx workbook. A sheet is read only when it is asked for, and only its filled cells are kept.
import { Pacer } from '../../pause.js';
import { InputError } from '../problems.js';
import type { Archive, Attributes, Listener } from './archive.js';
import { unpack, xmlReader } from './archive.js';
import type { Font } from './cell-formats.js';
import { addToFont, isOn, Styles } from './cell-formats.js';
import type { Merge, Sheet, Written } from './worksheet.js';
import { gridOf, MOST_CELLS, refusal, tooLarge } from './worksheet.js';

/** A piece of a cell's text. One with no font has the cell's. */
interface Run {
  text: string;
  font?: Font;
}

/** A cell as it is stored. */
interface Stored {
  readonly line: number;
  readonly column: number;
  readonly type: string | undefined;
  readonly style: number;
  value?: string;
  formula?: string;
  runs?: Run[];
}

interface Workbook {
  readonly styles: Styles;
  /** It was written by a program that does not work formulas out, and stores 0 for each. */
  readonly uncalculated: boolean;
  read(path: string, listener: Listener): Promise<void>;
  sharedText(index: number): Promise<string | Run[]>;
}

/** None if it is some other zip file. */
export async function sheetsOfWorkbook(
  bytes: Uint8Array,
  file: string,
  signal?: AbortSignal,
): Promise<Sheet[]> {
  const pacer = new Pacer(signal);
  const orDamaged = <T>(work: Promise<T>): Promise<T> =>
    work.catch((error: unknown) => {
      if (error instanceof InputError || signal?.aborted) throw error;
      throw refusal({ source: file }, 'is damaged; save it again as .xlsx or CSV');
    });
  const { book, sheets } = await orDamaged(
    unpack(bytes, file, pacer).then((archive) => workbookIn(archive, pacer)),
  );
  return sheets.map(({ name, path }) => {
    const source = `${file}[${name}]`;
    return {
      name,
      read: async () => ({
        source,
        percentAsFraction: true,
        ...(await orDamaged(gridIn(book, path, source))),
      }),
    };
  });
}

async function workbookIn(
  archive: Archive,
  pacer: Pacer,
): Promise<{ book: Workbook; sheets: { name: string; path: string }[] }> {
  const readerOf = (path: string, listener: Listener) => xmlReader(archive.get(path) ?? [], listener, pacer);
  const elementsIn = async (path: string, ...names: string[]): Promise<[string, Attributes][]> => {
    const found: [string, Attributes][] = [];
    await readerOf(path, {
      open: (name, attributes) => names.includes(name) && found.push([name, attributes]),
    })();
    return found;
  };
  const linksOf = async (from: string) =>
    (await elementsIn(from.replace(/[^/]*$/, '_rels/$&.rels'), 'Relationship')).map(
      ([, { Id, Type = '', Target = '' }]) => ({
        id: Id,
        type: Type.split('/').at(-1),
        path: decodeURI(new URL(Target, `file:///${from}`).pathname.slice(1)).toLowerCase(),
      }),
    );

  const main = (await linksOf('')).find(({ type }) => type === 'officeDocument')?.path ?? 'xl/workbook.xml';
  const links = await linksOf(main);
  const pathOf = (wanted: string): string => links.find(({ type }) => type === wanted)?.path ?? '';
  const elements = await elementsIn(main, 'sheet', 'workbookPr', 'calcPr');
  const isSet = (setting: string): boolean => elements.some(([, attributes]) => isOn(attributes[setting]));
  const styles = new Styles(isSet('date1904'));
  await readerOf(pathOf('styles'), styles)();

  const texts: (string | Run[])[] = [];
  const readTexts = readerOf(
    pathOf('sharedStrings'),
    runsListener('si', (runs) =>
      texts.push(runs.some(({ font }) => font) ? runs : runs.map(({ text }) => text).join('')),
    ),
  );
  const book: Workbook = {
    styles,
    uncalculated: isSet('fullCalcOnLoad'),
    read: (path, listener) => {
      if (!archive.has(path)) throw new Error('A sheet is missing.');
      return readerOf(path, listener)();
    },
    sharedText: async (index) => {
      await readTexts(() => index < texts.length);
      if (texts[index] === undefined) throw new Error('A text is missing.');
      return texts[index];
    },
  };
  const paths = new Map(links.map(({ id, path }) => [id, path]));
  const sheets = elements.flatMap(([element, { name = '', ...others }]) => {
    const [, id] = Object.entries(others).find(([key]) => key.endsWith(':id')) ?? [];
    return element === 'sheet' ? [{ name, path: paths.get(id) ?? '' }] : [];
  });
  return { book, sheets };
}

/** Gathers the text of each `element`, without its phonetic spelling. */
function runsListener(element: string, take: (runs: Run[]) => void): Required<Listener> {
  let runs: Run[] = [];
  let font: Font | undefined;
  return {
    open(name, attributes, parent) {
      if (name === 'rPr') font = {};
      else if (parent === 'rPr' && font) addToFont(font, name, attributes);
    },
    close(name, text, parent) {
      if (name === 't' && parent !== 'rPh')
        runs.push({
          text: text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) =>
            String.fromCharCode(Number(`0x${code}`)),
          ),
          font,
        });
      if (name === 'r') font = undefined;
      if (name !== element) return;
      take(runs);
      runs = [];
    },
  };
}

/** The line and column of `C7`, which begin at 1 and 0. */
function placeOf(address = ''): readonly [number, number] | undefined {
  const [, letters, line] = /^\$?([A-Z]{1,3})\$?(\d+)$/.exec(address.toUpperCase()) ?? [];
  if (letters === undefined) return undefined;
  return [Number(line), [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1];
}

async function gridIn(book: Workbook, path: string, source: string): Promise<ReturnType<typeof gridOf>> {
  const stored: Stored[] = [];
  const merges: Merge[] = [];
  let [line, column] = [0, -1];
  let cell: Stored | undefined;
  const inline = runsListener('is', (runs) => {
    if (cell) cell.runs = runs;
  });
  await book.read(path, {
    open(name, attributes, parent) {
      // A row or a cell with no address follows the one before.
      if (name === 'row' && parent === 'sheetData') [line, column] = [Number(attributes.r ?? line + 1), -1];
      else if (name === 'c' && parent === 'row') {
        [line, column] = placeOf(attributes.r) ?? [line, column + 1];
        cell = { line, column, type: attributes.t, style: Number(attributes.s ?? 0) };
      } else if (name === 'mergeCell' && merges.length < MOST_CELLS) {
        const [first, last] = (attributes.ref ?? '').split(':').map(placeOf);
        if (first && last) merges.push({ top: first[0], left: first[1], bottom: last[0], right: last[1] });
      } else inline.open(name, attributes, parent);
    },
    close(name, text, parent) {
      if (cell === undefined) return;
      if (name === 'v') cell.value = text;
      else if (name === 'f') cell.formula = text;
      else if (name !== 'c') inline.close(name, text, parent);
      else {
        const isFilled = cell.value || cell.runs || (cell.formula !== undefined && !isEmptyText(cell));
        if (isFilled && stored.push(cell) > MOST_CELLS) throw tooLarge(source);
        cell = undefined;
      }
    },
  });

  const lines = new Map<number, Map<number, Written>>();
  for (const each of stored)
    lines.set(each.line, (lines.get(each.line) ?? new Map()).set(each.column, await writtenIn(each, book)));
  const inOrder = [...lines].sort(([left], [right]) => left - right);
  return gridOf(
    inOrder.map(([line, cells]) => ({ line, cells })),
    source,
    merges,
  );
}

/** What a formula such as `=IF(A1, 3, "")` may give. */
const isEmptyText = ({ type, value }: Stored): boolean => type === 'str' && value === '';

async function writtenIn({ type, style, value, formula, runs }: Stored, book: Workbook): Promise<Written> {
  if (formula !== undefined && !runs && (!value || (book.uncalculated && value === '0')))
    return {
      text: `=${formula}`,
      fault: 'is a formula with no saved value; open the workbook in a spreadsheet, and save it again',
    };
  const content = runs ?? (type === 's' ? await book.sharedText(Number(value)) : plain(value ?? ''));
  const pieces = typeof content === 'string' ? [{ text: content, font: undefined }] : content;
  const ownFont = book.styles.fontOf(style);
  const standing = pieces.filter(({ font = ownFont }) => !font.struck);
  const textOf = (some: readonly Run[]): string => some.map(({ text }) => text).join('');
  // Text that is wholly superscript is not a footnote's mark.
  const text = textOf(standing.filter(({ font = ownFont }) => !font.raised)) || textOf(standing);
  return { text, unseen: textOf(pieces) };

  function plain(text: string): string {
    if (type === 'b') return String(isOn(text));
    if (type === 'd') return text.slice(0, 10);
    return (type ?? 'n') === 'n' && Number.isFinite(Number(text))
      ? book.styles.textOf(Number(text), style)
      : text;
  }
}
