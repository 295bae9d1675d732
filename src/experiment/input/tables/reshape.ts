// Layouts that are first rewritten as a plainer one.
import type { Scalar } from '../node.js';
import { childField } from '../tree.js';
import { hits } from './header.js';
import type { Level } from './headings.js';
import { idOf, unmarked, VALUE_COLUMN } from './headings.js';
import { NOTHING } from './notation.js';
import type { Row } from './worksheet.js';
import { filled } from './worksheet.js';

export function reshaped(rows: readonly Row[], levels: readonly Level[]): readonly Row[] {
  if (!levels.some(({ banded }) => banded)) return rows;
  return listedByRoll(withBandColumn(withWholeBands(rows), levels), levels);
}

const LOW = /(^|[ _])(min|minimum|from)$/i;
const HIGH = /(^|[ _])(max|maximum|to)$/i;

/** A band's ends in two columns, such as `Min` and `Max`. */
function withWholeBands(rows: readonly Row[]): readonly Row[] {
  const pairIn = (row: Row): number =>
    row.findIndex(({ text }, column) => LOW.test(text) && HIGH.test(row[column + 1]?.text ?? ''));
  const top = rows.findIndex((row) => pairIn(row) >= 0);
  if (top < 0) return rows;
  const column = pairIn(rows[top] ?? []);
  return withWholeBands(
    rows.map((row, index) => {
      const [low, high] = row.slice(column) as [Scalar, Scalar];
      const band = high.text === '' ? `${low.text}+` : `${low.text}-${high.text}`;
      const text = index === top ? 'band' : /^\d+$/.test(low.text) ? band : `${low.text} ${high.text}`.trim();
      return row.toSpliced(column, 2, { ...low, text });
    }),
  );
}

/** A band on a line of its own, over its group of rows. */
function withBandColumn(rows: readonly Row[], [first, ...inner]: readonly Level[]): readonly Row[] {
  if (!first?.banded || inner.length < 2) return rows;
  const isBandLine = (row: Row): boolean => filled(row).length === 1 && hits(first, row) > 0;
  const isEntries = (row: Row): boolean => filled(row).length > 1 && hits(inner[0] as Level, row) > 0;
  const hasBand = (row: Row): boolean =>
    isEntries(row) &&
    hits(
      first,
      row.slice(
        0,
        row.findIndex((cell) => hits(inner[0] as Level, [cell]) > 0),
      ),
    ) > 0;
  if (!rows.some(isBandLine) || rows.some(hasBand)) return rows;
  let band: Scalar | undefined;
  return rows.flatMap((row) => {
    if (!isBandLine(row)) return [[(isEntries(row) && band) || { ...(row[0] as Scalar), text: '' }, ...row]];
    [band] = filled(row);
    return [];
  });
}

/** Results as headings, and under each the rolls that give it. */
function listedByRoll(rows: readonly Row[], levels: readonly Level[]): readonly Row[] {
  const [first, last] = levels as [Level, Level?];
  const result = levels.length === 2 && last?.banded ? childField(last.field, '') : undefined;
  if (result?.kind !== 'choice') return rows;
  const top = rows.findIndex((row) => hits(first, row) > 0) - 1;
  const [corner, ...headings] = rows[top] ?? [];
  if (!corner || !headings.some(({ text }) => idOf(unmarked(text), result.words))) return rows;
  const listed = rows.slice(top + 1).flatMap((row): Row[] => {
    const [key, ...rolls] = row as [Scalar, ...Scalar[]];
    if (filled(row).length === 1) return [row.slice(0, 3)];
    return rolls.flatMap((roll, column) =>
      roll.text === '' || NOTHING.test(roll.text) ? [] : [[key, roll, headings[column] as Scalar]],
    );
  });
  return [
    ...rows.slice(0, top),
    [corner, { ...corner, text: 'roll' }, { ...corner, text: VALUE_COLUMN }],
    ...listed,
  ];
}
