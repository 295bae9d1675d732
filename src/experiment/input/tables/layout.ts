// Which cells of a table are keys, which are entries, and which only stand beside it.

import { either, quote } from '../../../engine/suggest.js';
import { maxBy } from '../../lists.js';
import type { Scalar } from '../node.js';
import { childField } from '../tree.js';
import type { Header } from './header.js';
import { hits, isValueHeading } from './header.js';
import type { Level } from './headings.js';
import { idOf, isAlsoPrinted, unmarked, VALUE_COLUMN } from './headings.js';
import type { Cell, Row } from './worksheet.js';
import { filled, lineOf, refusal, transposed } from './worksheet.js';

export interface Layout {
  /** Each with a key for every level, from the outermost in. */
  readonly entries: readonly { readonly keys: Row; readonly cell: Cell }[];
  /** Titles, and the headings of the keys' columns. */
  readonly titles: Row;
  /** The rows that are no part of the table, each as one line. */
  readonly spareRows: Row;
  readonly spareColumns: readonly Row[];
}

/** What people keep beside a table, in a row or a column of its own. */
const ASIDE = /^(notes?|remarks?|comments?|totals?|sum|average|mean|source|[*†‡]+):?$/i;
const NUMBERING = /^(#|no\.|index|page)$/i;

export const isAside = (text: string): boolean => ASIDE.test(text) || NUMBERING.test(text);

export function layoutOf(
  { above, headings, below, across }: Header,
  levels: readonly Level[],
  source: string,
): Layout {
  const isKey = (cell: Scalar): boolean => levels.some((level) => hits(level, [cell]) > 0);
  const standsAside = (cell?: Scalar): boolean => cell !== undefined && isAside(cell.text) && !isKey(cell);
  const hasName = (cells: Row): boolean => levels.some((level) => !level.banded && hits(level, cells) > 0);
  // A line of text alone is a note, unless it names a row, whose entries are then missing.
  const isSpare = (row: Row): boolean =>
    (filled(row).length === 1 && !row.some(isKey)) ||
    filled(row).every(({ text }) => /^[-=_—]+$/.test(text)) ||
    standsAside(row[0]) ||
    (standsAside(filled(row)[0]) && !hasName(row));
  const rows = below.filter((row) => lineOf(row).text !== lineOf(headings).text);
  const body = rows.filter((row) => !isSpare(row));
  if (body.length === 0) {
    const [line] = rows.map(lineOf);
    throw line
      ? refusal(
          line.place,
          `${quote(line.text)} is not a row of entries, and the table has no other; separate its cells as the headings are separated`,
        )
      : refusal({ source }, 'has headings and no rows');
  }

  const columns = transposed([headings, ...body]).filter((column) => filled(column).length > 0);
  const down = levels.filter((level) => level !== across);
  // `Total` in the corner heads the keys.
  const mayHoldKeys = (column: Row, index: number): boolean =>
    !standsAside(column[0]) ||
    (index === 0 && !NUMBERING.test(column[0]?.text ?? '') && column.some(isKey)) ||
    hasName(column);
  const keyColumns = keyColumnsOf(columns.filter(mayHoldKeys), down, across);
  if (keyColumns === undefined)
    throw refusal(
      lineOf(headings).place,
      `needs ${down.length > 1 ? `${down.length} columns` : 'a column'} for the names of its rows, beside the entries`,
    );
  const others = columns.filter((column) => !keyColumns.includes(column));
  // `Level` before a row of levels, or the letters before the modes' names.
  const isLabels = (column: Row): boolean => {
    if (across === undefined || hits(across, column.slice(0, 1)) > 0) return false;
    const lastKeys = keyColumns.at(-1);
    if (lastKeys === undefined) return column === columns[0];
    return (
      columns.indexOf(column) < columns.indexOf(lastKeys) &&
      column.slice(1).every(({ text }) => /^[a-z]?\.?$/i.test(text))
    );
  };
  const candidates = others.filter((column) => !standsAside(column[0]) && !isLabels(column));
  const values = across ? candidates : valueColumn(candidates, lineOf(headings));
  if (values.length === 0) throw refusal(lineOf(headings).place, 'has no column of entries');

  const keys = keyColumns.map((column, index) => filledIn(column.slice(1), keyColumns[index + 1]?.slice(1)));
  const entries = body.flatMap((_, row) =>
    values.map((column) => ({
      keys: levels.map(
        (level) => (level === across ? column[0] : keys[down.indexOf(level)]?.[row]) as Scalar,
      ),
      cell: column[row + 1] as Scalar,
    })),
  );
  // A row above the headings is a title or a heading of headings, unless it has figures as a row of entries has.
  const isTitle = (row: Row): boolean =>
    !/[ ,;|][-+−–]?\d+[,;| ]+[-+−–]?\d+$|, [-+−–]?\d+$/.test(lineOf(row).text);
  return {
    entries,
    titles: filled([
      ...above.filter(isTitle).map(lineOf),
      ...[...keyColumns, ...(across ? [] : values)].map(([heading]) => heading as Scalar),
    ]),
    spareRows: [...above.filter((row) => !isTitle(row)), ...rows.filter(isSpare)].map(lineOf),
    spareColumns: others.filter((column) => !values.includes(column)),
  };
}

/** For each level, the column that holds its keys: the one with most of its names, or the first that has bands. */
function keyColumnsOf(
  columns: readonly Row[],
  down: readonly Level[],
  across: Level | undefined,
): Row[] | undefined {
  const holdsEntries = ([heading]: Row): boolean => {
    if (across === undefined) return isValueHeading(heading as Scalar);
    const key = across.keyFor(heading?.text ?? '');
    // `Name` heads the modes' names, unless they have another column.
    return key !== undefined && childField(across.field, key)?.kind !== 'text';
  };
  const spare = columns.filter((column) => !holdsEntries(column));
  const chosen = new Map<Level, Row | undefined>();
  // Experience points look like bands too.
  const isLevels = ([heading]: Row): boolean => idOf(heading?.text ?? '', ['level']) !== undefined;
  if (columns.length > 2 && down.length === 1 && isAlsoPrinted(spare[0]?.[0]?.text ?? ''))
    spare.sort((left, right) => Number(isLevels(right)) - Number(isLevels(left)));
  const free = (): Row[] => spare.filter((column) => ![...chosen.values()].includes(column));
  for (const level of down.filter(({ banded }) => !banded)) {
    const best = maxBy(free(), (column) => hits(level, column.slice(1)));
    if (best && hits(level, best.slice(1)) > 0) chosen.set(level, best);
  }
  for (const level of down.filter((each) => !chosen.has(each))) {
    const withBands = level.banded ? free().find((column) => hits(level, column.slice(1)) > 0) : undefined;
    // Where no heading says which column has the entries, numbers are no sign of bands.
    chosen.set(level, (across && withBands) || free()[0]);
  }
  const found = down.flatMap((level) => [chosen.get(level) ?? []]);
  return found.every((column) => column.length > 0) ? found : undefined;
}

function valueColumn(columns: readonly Row[], { place }: Scalar): readonly Row[] {
  const headed = columns.filter(([heading]) => isValueHeading(heading as Scalar));
  const unknown = columns.filter(
    ([heading]) => !/^(xp|exp|experience( points)?)$/i.test(heading?.text ?? ''),
  );
  const found = [headed, unknown].find(({ length }) => length > 0) ?? columns;
  if (found.length < 2) return found;
  const names = found.map(([heading]) => quote(heading?.text ?? ''));
  throw refusal(
    place,
    `its entries could be those under ${either(names)}; head one of them ${quote(VALUE_COLUMN)}`,
  );
}

/**
 * Gives every row the key that is printed once for its group of rows. It may stand beside any row of the group, which
 * ends where a key of the `inner` column comes again.
 */
function filledIn(column: Row, inner: Row | undefined): Row {
  if (inner === undefined) return column;
  const rowGroups: Scalar[][] = [];
  const seen = new Set<string>();
  for (const [row, cell] of column.entries()) {
    const key = unmarked(inner[row]?.text ?? '');
    if (row === 0 || seen.has(key)) {
      rowGroups.push([]);
      seen.clear();
    }
    seen.add(key);
    rowGroups.at(-1)?.push(cell);
  }
  if (rowGroups.every((rowGroup) => filled(rowGroup).length === 1))
    return rowGroups.flatMap((rowGroup) => rowGroup.map(() => filled(rowGroup)[0] as Scalar));
  let above: Scalar | undefined;
  return column.map((cell) => {
    if (cell.text !== '') above = cell;
    return above ?? cell;
  });
}
