// What every format is read into: rows of cells, each knowing where it was.
import type { Scalar } from '../node.js';
import { unquoted } from '../node.js';
import type { Place } from '../problems.js';
import { InputError } from '../problems.js';

export interface Cell extends Scalar {
  /** Why it cannot be used, should it be needed. */
  readonly fault?: string;
}

export type Row = readonly Cell[];

/** A CSV file, a sheet of a workbook, or one table of a page. */
export interface Sheet {
  /** A sheet's name, or the caption or heading of a table on a page. */
  readonly name?: string;
  read(): Promise<Worksheet>;
}

export interface Worksheet {
  readonly source: string;
  /** All of one length, and none empty. */
  readonly rows: readonly Row[];
  /** Of each line, the cells that are wholly struck out or hidden. */
  readonly unseen: Row;
  /** The text around a table on a page. */
  readonly prose?: Row;
  /** A workbook keeps 3% as 0.03. */
  readonly percentAsFraction?: boolean;
}

/** `unseen` is its text with all that is struck out, hidden or raised. */
export type Written = string | { readonly text: string; readonly unseen?: string; readonly fault?: string };

export interface Line {
  readonly line: number;
  /** By column, from 0. */
  readonly cells: readonly (Written | undefined)[] | ReadonlyMap<number, Written>;
}

/** The lines and columns that a merged cell covers. */
export type Merge = Readonly<Record<'top' | 'left' | 'bottom' | 'right', number>>;

export const MOST_ROWS = 10_000;
const MOST_COLUMNS = 1000;
export const MOST_CELLS = 100_000;

export function refusal(place: Place, message: string): InputError {
  return new InputError([{ place, message }]);
}

export function tooLarge(source: string): InputError {
  return refusal({ source }, 'has far more rows and columns than any table of the rules');
}

export const filled = (row: Row): Scalar[] => row.filter(({ text }) => text !== '');

function cellOf(text: string, place: Place): Scalar {
  const plain = unquoted(
    text
      .replace(/[\u00ad\u200b\u2060]/g, '')
      .replace(/\s+/g, ' ')
      .trim(),
  );
  // A spreadsheet may keep the apostrophe that stopped `+3` from being a formula.
  return { kind: 'scalar', place, text: plain.replace(/^'(?=[-+=@\d])/, '').replace(/^="(.*)"$/, '$1') };
}

/** Only a note is ever this long, and the patterns that read a cell are slow on far more. */
const LONGEST_CELL = 1000;

function cutShort(cell: string): string {
  const text = cell.trim();
  return text.length > LONGEST_CELL ? `${text.slice(0, LONGEST_CELL)}…` : text;
}

/** As spreadsheets show them, and save them in any format. */
const ERROR = /^(?:#(?:N\/A|NV|DIV\/0!|\p{Lu}{3,}[!?])|Err:\d{3})$/u;

/** Without the empty rows and columns. Short rows are filled up with empty cells. */
export function gridOf(
  lines: readonly Line[],
  source: string,
  merges: readonly Merge[] = [],
): Pick<Worksheet, 'rows' | 'unseen'> {
  const used = new Set<number>();
  const unseen: Cell[] = [];
  const written = lines.flatMap(({ line, cells }) => {
    const own = new Map<number, Cell>();
    const lost: Cell[] = [];
    for (const [column, each] of cells.entries()) {
      if (!each) continue;
      const {
        text,
        unseen: whole,
        fault,
      }: Exclude<Written, string> = typeof each === 'string' ? { text: each } : each;
      const place = { source, line, column: column + 1 };
      const cell = cellOf(cutShort(text), place);
      if (cell.text === '') {
        if (whole?.trim()) lost.push(cellOf(cutShort(whole), place));
        continue;
      }
      const why = ERROR.test(cell.text)
        ? 'is a spreadsheet’s error; mend the formula, or type the value'
        : fault;
      own.set(column, why ? { ...cell, fault: why } : cell);
      used.add(column);
    }
    if (lost.length > 0) unseen.push(lineOf(lost));
    return own.size > 0 ? [{ line, own }] : [];
  });
  if (written.length > MOST_ROWS || used.size > MOST_COLUMNS || written.length * used.size > MOST_CELLS)
    throw tooLarge(source);
  const columns = [...used].sort((left, right) => left - right);
  const rows = written.map(({ line, own }) =>
    columns.map((at): Cell => own.get(at) ?? cellOf('', { source, line, column: at + 1 })),
  );

  // A merged cell is repeated in each place that it covers, unless it is a row to itself, such as a title.
  const rowAt = new Map(written.map(({ line }, index) => [line, index]));
  let covered = 0;
  for (const { top, left, bottom, right } of merges) {
    const first = rowAt.get(top) ?? -1;
    const cell = written[first]?.own.get(left);
    if (cell === undefined) continue;
    const last = filled(rows[first] ?? []).length === 1 ? left : right;
    for (let row = first; (written[row]?.line ?? Infinity) <= bottom; row++)
      for (let at = columns.indexOf(left); (columns[at] ?? Infinity) <= last; at++) {
        const cells = rows[row] as Cell[];
        cells[at] = { ...cell, place: (cells[at] as Cell).place };
        if (++covered > MOST_CELLS) throw tooLarge(source);
      }
  }
  return { rows, unseen };
}

export function transposed(rows: readonly Row[]): Row[] {
  return (rows[0] ?? []).map((_, column) => rows.map((row) => row[column] as Scalar));
}

/** A row as a message quotes it. */
export function lineOf(row: Row): Scalar {
  const cells = filled(row);
  return { ...((cells[0] ?? row[0]) as Scalar), text: cells.map(({ text }) => text).join(', ') };
}

export type PagePart =
  | { readonly kind: 'heading' | 'text'; readonly text: string; readonly line: number }
  | { readonly kind: 'table'; readonly lines: readonly Line[]; readonly caption?: string };

/** A table's prose runs from the heading or table before it to the next. */
export function sheetsOfPage(parts: readonly PagePart[], source: string): Sheet[] {
  const breaks = parts.flatMap(({ kind }, index) => (kind === 'text' ? [] : [index]));
  return breaks.flatMap((index, position) => {
    const part = parts[index];
    if (part?.kind !== 'table' || part.lines.length === 0) return [];
    const near = parts.slice(breaks[position - 1] ?? 0, breaks[position + 1]);
    const prose = near.flatMap((each) =>
      each.kind === 'table' ? [] : [cellOf(each.text, { source, line: each.line })],
    );
    const caption = part.caption ? [cellOf(part.caption, { source, line: part.lines[0]?.line })] : [];
    const name = caption[0] ?? (near[0]?.kind === 'heading' ? prose[0] : undefined);
    return [
      {
        name: name?.text,
        read: async () => ({ source, ...gridOf(part.lines, source), prose: [...caption, ...prose] }),
      },
    ];
  });
}
