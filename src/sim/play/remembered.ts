// What a runner has already worked out. A cell is often played again with more duels, and cells share their games.
import type { Runner } from '../task.js';

interface Entry {
  readonly value: Promise<unknown>;
  /** Until it has its value. */
  signal?: AbortSignal;
  bytes: number;
}

const MOST_BYTES = 400e6;
/** No value counts for less, so that their number is bounded too. */
const LEAST_BYTES = 200e3;

const entries = new WeakMap<Runner, Map<string, Entry>>();

export function remembered<Value>(
  { runner, signal }: { readonly runner: Runner; readonly signal?: AbortSignal },
  parts: readonly unknown[],
  make: () => Promise<Value>,
  bytesOf: (value: Value) => number = () => 0,
): Promise<Value> {
  const known = entries.get(runner) ?? new Map<string, Entry>();
  entries.set(runner, known);
  const key = JSON.stringify(parts);
  const earlier = known.get(key);
  if (earlier && !earlier.signal?.aborted) return earlier.value as Promise<Value>;

  const value = make();
  const entry: Entry = { value, signal, bytes: 0 };
  known.set(key, entry);
  value.then(
    (made) => {
      Object.assign(entry, { signal: undefined, bytes: Math.max(LEAST_BYTES, bytesOf(made)) });
      let kept = 0;
      for (const [other, { bytes }] of [...known].reverse()) {
        kept += bytes;
        if (kept > MOST_BYTES && bytes > 0 && other !== key) known.delete(other);
      }
    },
    () => known.get(key) === entry && known.delete(key),
  );
  return value;
}
