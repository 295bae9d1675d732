// `baseline`: the stored results that a check must not drift from.
import { group, list, optional, text } from '../../engine/fields.js';
import { fold } from '../../engine/names.js';
import type { Node } from '../input/node.js';
import { nodeOf } from '../input/node.js';
import { readNumber } from '../input/numbers.js';
import { Reader } from '../input/reader.js';
import type { Context } from './context.js';
import { METRIC } from './metric-names.js';

export interface Tolerance {
  readonly amount: number;
  /** For a mean, the amount is a share of the baseline's value. */
  readonly relative: boolean;
}

export interface Tolerances {
  /** For a share this much, and for a mean this share of it, but at least this much. */
  readonly general?: number;
  readonly byMetric: ReadonlyMap<string, Tolerance>;
}

export interface Watch {
  readonly file?: string;
  readonly metrics?: readonly string[];
  readonly tolerances: Tolerances;
}

export const BASELINE = group('The stored results that `psiduel check` compares with', {
  file: optional(text('The path of a results.json')),
  metrics: optional(list('The metrics to watch', METRIC)),
});

export function readTolerances(node: Node | undefined, path: string, reader: Reader): Tolerances {
  const one = (value: Node, at: string): Tolerance | undefined => {
    const amount = value.kind === 'scalar' ? readNumber(value.text) : undefined;
    if (value.kind !== 'scalar' || amount === undefined || amount < 0)
      return reader.expected(value, at, 'a tolerance such as 0.01 or 2%');
    return { amount, relative: value.text.includes('%') };
  };
  if (node?.kind !== 'map') return { general: node && one(node, path)?.amount, byMetric: new Map() };
  const pairs = node.entries.flatMap(({ key, place, value }) => {
    const metric = reader.read(nodeOf(key, place), METRIC, path);
    const tolerance = one(value, `${path}.${key}`);
    return typeof metric === 'string' && tolerance ? [[metric, tolerance] as const] : [];
  });
  return { byMetric: new Map(pairs) };
}

export function readWatch(node: Node | undefined, { files, problems }: Context): Watch {
  if (node === undefined) return { tolerances: { byMetric: new Map() } };
  const reader = new Reader({ rules: {}, problems });
  const entries =
    node.kind === 'scalar'
      ? [{ key: 'file', place: node.place, value: node }]
      : reader.entriesOf(node, 'baseline');
  const tolerance = entries.find(({ key }) => fold(key) === 'tolerance');
  const typed = reader.read(
    { kind: 'map', place: node.place, entries: entries.filter((entry) => entry !== tolerance) },
    BASELINE,
    'baseline',
  );
  const { file, metrics } = typed as { file?: string | null; metrics?: string[] | null };
  return {
    file: file ? files.resolve(file, node.place) : undefined,
    metrics: metrics ?? undefined,
    tolerances: readTolerances(tolerance?.value, 'baseline.tolerance', reader),
  };
}
