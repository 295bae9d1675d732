// What a later release must keep of a value that the released one gave.
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';

export const STORED = 'test/released/stored';

export const stored = (name) => JSON.parse(readFileSync(`${STORED}/${name}`, 'utf8'));

/** Keys that must stay, and whose text may change: wording, the version, and which engine played a cell. */
const FREE_TEXT = [
  ...['caveat', 'gaps', 'label', 'lines', 'message', 'notes', 'source', 'summary', 'traits', 'warnings'],
  ...['version', 'engine'],
];

/** A pattern for `toMatchObject`, which allows new keys. Sums may be taken in another order, so numbers may be rounded. */
export function keptFrom(value, key = '') {
  if (FREE_TEXT.includes(key)) return expect.any(value.constructor);
  if (typeof value === 'number') return expect.closeTo(value, 9);
  if (Array.isArray(value)) return value.map((each) => keptFrom(each));
  if (value === null || typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, keptFrom(each, name)]));
}
