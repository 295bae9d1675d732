// An object that is given dozens of keys one by one becomes a hash table, which is six times as large as a copy of
// one that has them already, and slower to read and to write out.
import { isSameList, Memo } from '../engine/memo.js';

const blanks = new Memo<string, Readonly<Record<string, null>>>();

/** Makes many objects, of which most have the same keys as the one before. */
export class RecordMaker {
  private keys: readonly string[] = [];
  private blank: Readonly<Record<string, null>> = {};

  make<Value>(keys: readonly string[], values: readonly Value[]): Record<string, Value> {
    if (!isSameList(keys, this.keys)) {
      this.keys = keys;
      this.blank = blanks.of(JSON.stringify(keys), () =>
        JSON.parse(JSON.stringify(Object.fromEntries(keys.map((key) => [key, null])))),
      );
    }
    const record: Record<string, unknown> = { ...this.blank };
    for (let at = 0; at < values.length; at++) record[this.keys[at]!] = values[at];
    return record as Record<string, Value>;
  }
}
