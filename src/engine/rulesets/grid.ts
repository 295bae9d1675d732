/** A table written as the book prints it: one list of column keys, and a list of entries for each row. */
export function grid<const Column extends string, Entry>(
  columns: readonly Column[],
  rows: Readonly<Record<string, readonly Entry[]>>,
): Record<string, Record<Column, Entry>> {
  return Object.fromEntries(
    Object.entries(rows).map(([row, entries]) => [
      row,
      Object.fromEntries(columns.map((column, index) => [column, entries[index]!])) as Record<Column, Entry>,
    ]),
  );
}
