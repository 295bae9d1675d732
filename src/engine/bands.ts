/** The lowest and highest number of a table key such as `7`, `1-25` or `126+`. */
export function readBand(key: string): readonly [number, number] | undefined {
  const match = /^(\d+)(?:-(\d+)|(\+))?$/.exec(key);
  if (match === null) return undefined;
  const [, low, high = low, open] = match;
  return [Number(low), open ? Number.POSITIVE_INFINITY : Number(high)];
}

export const OPEN_TOP = 2 ** 30 - 1;

/** A table's bands from the lowest up. An open one gets a whole number for its top, which keeps a list of them compact. */
interface Bands {
  readonly keys: string[];
  readonly bottoms: number[];
  readonly tops: number[];
}

const sorted = new WeakMap<object, Bands>();

/** An object puts a key such as `100` before the others, whatever its place. */
export function bandsIn(table: object): Bands {
  let bands = sorted.get(table);
  if (bands === undefined) {
    const endOf = (key: string, end: number): number => Math.min(OPEN_TOP, readBand(key)?.[end] ?? 0);
    const keys = Object.keys(table).sort((left, right) => endOf(left, 0) - endOf(right, 0));
    bands = { keys, bottoms: keys.map((key) => endOf(key, 0)), tops: keys.map((key) => endOf(key, 1)) };
    sorted.set(table, bands);
  }
  return bands;
}

export const bandsOf = (table: object): string[] => bandsIn(table).keys;

/** The band that holds `value`, where the first also serves below it and the last above it. */
export function nearestBand(table: object, value: number): string {
  const { keys, tops } = bandsIn(table);
  return keys[tops.findIndex((top) => value <= top)] ?? keys.at(-1)!;
}
