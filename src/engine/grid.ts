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

/** The lowest and highest number of a table key such as `7`, `1-25` or `126+`. */
export function readBand(key: string): readonly [number, number] | undefined {
  const match = /^(\d+)(?:-(\d+)|(\+))?$/.exec(key);
  if (match === null) return undefined;
  const [, low, high = low, open] = match;
  return [Number(low), open ? Number.POSITIVE_INFINITY : Number(high)];
}

/** The key of the table's row whose band holds `value`. */
export function bandHolding(table: object, value: number): string | undefined {
  return Object.keys(table).find((key) => {
    const band = readBand(key);
    return band !== undefined && band[0] <= value && value <= band[1];
  });
}
