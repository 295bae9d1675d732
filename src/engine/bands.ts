/** The lowest and highest number of a table key such as `7`, `1-25` or `126+`. */
export function readBand(key: string): readonly [number, number] | undefined {
  const match = /^(\d+)(?:-(\d+)|(\+))?$/.exec(key);
  if (match === null) return undefined;
  const [, low, high = low, open] = match;
  return [Number(low), open ? Number.POSITIVE_INFINITY : Number(high)];
}

const sorted = new WeakMap<object, string[]>();

/** A table's bands from the lowest up. An object puts a key such as `100` before the others, whatever its place. */
export function bandsOf(table: object): string[] {
  const lowOf = (band: string): number => readBand(band)?.[0] ?? 0;
  if (!sorted.has(table))
    sorted.set(
      table,
      Object.keys(table).sort((left, right) => lowOf(left) - lowOf(right)),
    );
  return sorted.get(table)!;
}

export const OPEN_TOP = 2 ** 30 - 1;

/** The highest number of each band. An open one gets a whole number too, which keeps a list of them compact. */
export function topsOf(bands: readonly string[]): number[] {
  return bands.map((key) => Math.min(OPEN_TOP, readBand(key)?.[1] ?? 0));
}

/** The band that holds `value`, where the first also serves below it and the last above it. */
export function nearestBand(table: object, value: number): string {
  const bands = bandsOf(table);
  return bands[topsOf(bands).findIndex((top) => value <= top)] ?? bands.at(-1)!;
}
