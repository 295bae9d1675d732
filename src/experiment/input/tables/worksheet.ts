// What every format is read into: rows of cells, each knowing where it was.
import type { Scalar } from '../node.js';
import { unquoted } from '../node.js';
import type { Place } from '../problems.js';
import { InputError } from '../problems.js';

export type Row = readonly Scalar[];

/** A CSV file, a sheet of a workbook, or one table of a page. */
export interface Worksheet {
  readonly source: string;
  /** A sheet's name, or the caption or heading of a table on a page. */
  readonly name?: string;
  /** All of one length, and none empty. */
  readonly rows: readonly Row[];
  /** The text around a table on a page. */
  readonly prose?: Row;
  /** A workbook keeps 3% as 0.03. */
  readonly percentAsFraction?: boolean;
}

export interface Line {
  readonly line: number;
  readonly cells: readonly (string | undefined)[];
}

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

export function cellOf(text: string, place: Place): Scalar {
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

/** Without the empty rows and columns. Short rows are filled up with empty cells. */
export function rowsOf(lines: readonly Line[], source: string): Row[] {
  const used = new Set<number>();
  for (const { cells } of lines)
    for (const [column, text] of cells.entries()) if (text?.trim()) used.add(column);
  const written = lines.filter(({ cells }) => cells.some((text) => text?.trim()));
  if (written.length > MOST_ROWS || used.size > MOST_COLUMNS || written.length * used.size > MOST_CELLS)
    throw tooLarge(source);
  const columns = [...used].sort((left, right) => left - right);
  return written
    .map(({ line, cells }) =>
      columns.map((at) => cellOf(cutShort(cells[at] ?? ''), { source, line, column: at + 1 })),
    )
    .filter((row) => filled(row).length > 0);
}

export function transposed(rows: readonly Row[]): Row[] {
  return (rows[0] ?? []).map((_, column) => rows.map((row) => row[column] as Scalar));
}

/** A row as a message quotes it. */
export function lineOf(row: Row): Scalar {
  const cells = filled(row);
  return { ...((cells[0] ?? row[0]) as Scalar), text: cells.map(({ text }) => text).join(', ') };
}
