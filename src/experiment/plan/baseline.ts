// `baseline`: the stored results that a check must not drift from.
import { group, list, optional, text } from '../../engine/fields.js';
import { fold } from '../../engine/names.js';
import type { Node } from '../input/node.js';
import { nodeOf } from '../input/node.js';
import { readNumber } from '../input/numbers.js';
import type { Place, Problem } from '../input/problems.js';
import { Reader } from '../input/reader.js';
import { joinPath } from '../input/tree.js';
import type { Cell } from './cells.js';
import type { Context } from './context.js';
import { isNet, isShare, lackOf, METRIC, metricsIn, shareFault } from './metric-names.js';
import { readUse } from './use-names.js';

export interface Tolerance {
  readonly amount: number;
  /** For a mean, the amount is a share of the baseline's value. */
  readonly relative: boolean;
  readonly place: Place;
  readonly field: string;
}

export interface Tolerances {
  /** For a share this much, and for a mean this share of it, but at least this much. */
  readonly general?: Tolerance;
  readonly byMetric: ReadonlyMap<string, Tolerance>;
}

export interface Watch {
  /** Absent if the experiment has no `baseline`. */
  readonly place?: Place;
  readonly file?: string;
  readonly metrics?: readonly string[];
  readonly tolerances: Tolerances;
}

const WATCHED = ['winA', 'winB', 'draw', 'rounds', 'damageA', 'damageB'];

export const watched = ({ metrics, tolerances }: Watch): readonly string[] =>
  metrics ?? [...new Set([...WATCHED, ...tolerances.byMetric.keys()])];

export const BASELINE = group('The stored results that `psiduel check` compares with', {
  file: optional(text('The path of a results.json')),
  metrics: optional(list('The metrics to watch', METRIC)),
});

export function readTolerances(node: Node | undefined, path: string, reader: Reader): Tolerances {
  const one = (value: Node, at: string): Tolerance | undefined => {
    const amount = value.kind === 'scalar' ? readNumber(value.text) : undefined;
    if (value.kind !== 'scalar' || amount === undefined || amount < 0)
      return reader.expected(value, at, 'a tolerance such as 0.01 or 2%');
    return { amount, relative: value.text.includes('%'), place: value.place, field: at };
  };
  if (node?.kind !== 'map') return { general: node && one(node, path), byMetric: new Map() };
  const pairs = node.entries.flatMap(({ key, place, value }) => {
    const metric = reader.read(nodeOf(key, place), METRIC, path);
    const tolerance = one(value, joinPath(path, key));
    return typeof metric === 'string' && tolerance ? [[metric, tolerance] as const] : [];
  });
  return { byMetric: new Map(pairs) };
}

/** Each of the later ones replaces only its like: the default, or one metric's own. */
export function mergeTolerances(earlier: Tolerances, later: Tolerances): Tolerances {
  return {
    general: later.general ?? earlier.general,
    byMetric: new Map([...earlier.byMetric, ...later.byMetric]),
  };
}

export function readWatch(node: Node | undefined, { files, problems, words }: Context): Watch {
  if (node === undefined) return { tolerances: { byMetric: new Map() } };
  const reader = new Reader({ rules: {}, problems, words });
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
    place: node.place,
    file: file ? files.resolve(file, node.place) : undefined,
    metrics: metrics ?? undefined,
    tolerances: readTolerances(tolerance?.value, 'baseline.tolerance', reader),
  };
}

/** What would let any change through (`faults`), and what watches less than it seems to (`doubts`). */
export function reviewWatch(watch: Watch, cells: readonly Cell[]): { faults: Problem[]; doubts: Problem[] } {
  const { general, byMetric } = watch.tolerances;
  const metrics = watched(watch);
  const faults: Problem[] = [];
  const doubts: Problem[] = [];

  const absent = (watch.metrics ?? []).filter(
    (each) => !cells.some((cell) => metricsIn(cell, each).length > 0),
  );
  const list = { place: watch.place, field: 'baseline.metrics' };
  if (metrics.length === 0)
    faults.push({ ...list, message: 'is empty, so nothing is watched; name a metric, or leave it out' });
  else if (absent.length > 0) {
    const message = lackOf(absent);
    (absent.length === metrics.length ? faults : doubts).push({ ...list, message });
  }

  const meant = (metric: string): string[] =>
    readUse(metric) ? [...new Set(cells.flatMap((cell) => metricsIn(cell, metric)))] : [metric];
  const ids = metrics.flatMap(meant);
  const isWatched = (metric: string): boolean =>
    metrics.includes(metric) || meant(metric).some((id) => ids.includes(id));
  const ofShares = new Set(
    [...metrics, ...[...byMetric.keys()].filter(isWatched)]
      .filter((each) => isShare(each) || isNet(each))
      .flatMap((each) => byMetric.get(each) ?? general ?? []),
  );
  for (const { amount, place, field } of ofShares) {
    const message = shareFault(amount);
    if (message !== undefined) faults.push({ place, field, message });
    if (amount === 1)
      faults.push({
        place,
        field,
        message: '1 is 100%, which lets any change in a share through; did you mean 1%?',
      });
  }
  for (const [metric, { place, field }] of byMetric) {
    if (!isWatched(metric))
      doubts.push({ place, field, message: `${metric} is not watched; add it to \`baseline.metrics\`` });
  }
  return { faults, doubts };
}
