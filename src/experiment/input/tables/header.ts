// Finds a table's row of headings, and which of its keys run across.
import { fold } from '../../../engine/names.js';
import { either, nearest, quote } from '../../../engine/suggest.js';
import { maxBy } from '../../lists.js';
import type { Scalar } from '../node.js';
import { readNumber } from '../numbers.js';
import type { InputError } from '../problems.js';
import type { Level } from './headings.js';
import { VALUE_COLUMN } from './headings.js';
import { unitOf } from './units.js';
import type { Row } from './worksheet.js';
import { filled, lineOf, refusal } from './worksheet.js';

export interface Header {
  readonly above: readonly Row[];
  readonly headings: Row;
  readonly below: readonly Row[];
  /** The level whose keys the headings are. A table with a row for each entry has none. */
  readonly across: Level | undefined;
}

/** How many different keys of a level some cells name. */
export function hits(level: Level, cells: Row): number {
  return new Set(cells.flatMap(({ text }) => level.keyFor(text) ?? [])).size;
}

export const isValueHeading = ({ text }: Scalar): boolean => fold(text.replace(/\(%\)/, '')) === VALUE_COLUMN;

const hasNumbers = (row: Row): boolean => row.some(({ text }) => readNumber(text) !== undefined);

/** Headings are not sought further down, so that the wrong file is refused quickly. */
export const LOWEST_HEADER = 200;

export function findHeader(rows: readonly Row[], levels: readonly Level[]): Header | undefined {
  const [first, last] = [levels[0], levels.at(-1)] as [Level, Level];
  const candidates = rows.slice(0, LOWEST_HEADER);
  const named = levels.filter(({ banded }) => !banded);
  const isKey = (cell: Scalar): boolean => levels.some((level) => hits(level, [cell]) > 0);
  const at = (top: number, across?: Level): Header => ({
    above: rows.slice(0, top),
    headings: rows[top] ?? [],
    below: rows.slice(top + 1),
    across,
  });
  const find = (test: (row: Row, index: number) => Header | false | undefined): Header | undefined => {
    for (const [index, row] of candidates.entries()) {
      const header = test(row, index);
      if (header) return header;
    }
    return undefined;
  };

  const isLong = (row: Row, next: Row): boolean =>
    (filled(row).length > 1 && filled(row).some(isValueHeading) && hits(last, row) === 0) ||
    ([row, next].every((each) => filled(each).length === levels.length + 1) &&
      !row.some((cell) => isKey(cell) || /^\d/.test(cell.text)) &&
      levels.every((level, index) => hits(level, filled(next).slice(index, index + 1)) > 0));

  const acrossIn = (row: Row): Level | undefined => {
    const count = (level: Level): number =>
      hits(level, level === last && filled(row).length > 1 ? row : row.slice(1));
    if (levels.length === 1) return !last.banded && count(last) > 1 ? last : undefined;
    if (last.banded && count(last) > 0) {
      // Any number looks like a band, so a row that begins with its keys holds entries, not headings.
      if (row.every(isKey) || named.some((level) => hits(level, row) > 0)) return undefined;
      // Bands both ways are told apart by those that the table has already.
      const known = (level: Level): number =>
        row.filter(({ text }) => level.known.includes(level.keyFor(text) ?? '')).length;
      return levels.length === 2 && first.banded && known(first) > known(last) + 1 ? first : last;
    }
    const level = maxBy(named.toReversed(), count);
    return level && count(level) > 0 && !hasNumbers(row.slice(1)) ? level : undefined;
  };

  /** `Range` over `Short`, `Power` over `Points`, or `Range` over `yd`. */
  const inTwoRows = (upper: Row, index: number): Header | undefined => {
    const lower = rows[index + 1];
    if (!lower || last.banded || filled(upper).length < 2) return undefined;
    if (hasNumbers([...upper, ...lower]) || hits(first, lower) > 0) return undefined;
    const spare: Scalar[] = [];
    const headings = upper.map((top, column) => {
      const cell = lower[column] as Scalar;
      if (cell.text === '' || cell.text === top.text) return top;
      const whole = { ...cell, text: `${top.text} ${cell.text}`.trim() };
      const key = last.keyFor(cell.text);
      if (key === undefined || (last.keyFor(whole.text) ?? key) !== key) return whole;
      spare.push(top);
      return cell;
    });
    const hasUnits = lower.some(({ text }) => unitOf(text.replace(/[()]/g, '')));
    const [over, under, both] = [hits(last, upper), hits(last, lower), hits(last, headings)];
    // Where the upper row has no heading and adds none, it is a title.
    if (over === 0 ? both <= under : both < over + (hasUnits ? 0 : 1)) return undefined;
    const above = [...rows.slice(0, index), ...filled(spare).map((cell) => [cell])];
    return { above, headings, below: rows.slice(index + 2), across: last };
  };

  const sound = (row: Row, index: number): Header | undefined => {
    if (isLong(row, rows[index + 1] ?? [])) return at(index);
    const across = acrossIn(row);
    return (levels.length > 1 ? inTwoRows(row, index) : undefined) ?? (across && at(index, across));
  };
  const misspelt = (row: Row, index: number): Header | false =>
    levels.length > 1 &&
    !last.banded &&
    filled(row).length > 1 &&
    !hasNumbers(row) &&
    row.some(({ text }) => nearest(text, last.known)) &&
    at(index, last);
  const bandsAcross = (row: Row, index: number): Header | false =>
    first.banded &&
    hits(first, row.slice(0, 1)) === 0 &&
    hits(first, row.slice(1)) === filled(row.slice(1)).length &&
    hits(first, row) > 1 &&
    (levels.length === 1 || (hits(last, row) === 0 && hits(last, rows[index + 1] ?? []) > 0)) &&
    at(index, first);
  /** Whatever stands over the first row that has a key. A plain list needs no headings. */
  const overKeys = (): Header | undefined => {
    const top = candidates.findIndex((row) => filled(row).length > 1 && row.some(isKey));
    if (top < 0) return undefined;
    if (filled(rows[top - 1] ?? []).length > 1) return at(top - 1, levels.length > 1 ? last : undefined);
    const headings = (rows[top] ?? []).map((cell) => ({ ...cell, text: '' }));
    return levels.length === 1 ? { ...at(top), headings, below: rows.slice(top) } : undefined;
  };
  return find(sound) ?? find(misspelt) ?? find(bandsAcross) ?? overKeys();
}

/** Why no headings were found. */
export function noHeader(rows: readonly Row[], levels: readonly Level[], source: string): InputError {
  if (rows.length === 0) return refusal({ source }, 'is empty');
  const last = levels.at(-1) as Level;
  const wanted = levels.length === 1 ? `a key and ${quote(VALUE_COLUMN)}` : either(last.known, 'and');
  const joined = rows
    .slice(0, LOWEST_HEADER)
    .filter((row) => filled(row).length === 1)
    .map(lineOf)
    .find(({ text }) => [...last.known, VALUE_COLUMN].some((key) => fold(text).includes(fold(key))));
  if (joined)
    return refusal(
      joined.place,
      `${quote(joined.text)} is all one cell; separate the cells of every row with commas, semicolons or tabs`,
    );
  const top = rows.find((row) => filled(row).length > 1);
  return top && !hasNumbers(top)
    ? refusal(
        lineOf(top).place,
        `none of the headings ${quote(lineOf(top).text)} is known here; expected columns such as ${wanted}`,
      )
    : refusal({ source }, `has no row of headings; expected columns such as ${wanted}`);
}
