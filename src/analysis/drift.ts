// How far results have moved from a baseline.

import { either } from '../engine/suggest.js';
import { counted } from '../engine/words.js';
import type { Watch } from '../experiment/plan/baseline.js';
import { watched } from '../experiment/plan/baseline.js';
import type { Change } from '../experiment/plan/house-rules.js';
import { isNet, isShare } from '../experiment/plan/metric-names.js';
import { readUse, standsForSeveral } from '../experiment/plan/use-names.js';
import type { Estimate } from '../sim/intervals.js';
import { certain, halfWidth } from '../sim/intervals.js';
import type { CellResult, Results } from '../sim/results.js';
import { meantIn } from '../sim/results.js';
import { experimentChanges, ruleChanges, unreadOf } from './causes.js';
import type { Axes } from './games.js';
import { pValueOf, significantByHolm } from './holm.js';
import { matchCells } from './match.js';

const TOLERANCE = 0.01;
const MOST_NAMED = 5;

export interface Move {
  readonly axes: Axes;
  readonly metric: string;
  readonly before: Estimate | null;
  readonly after: Estimate | null;
  /** Counting both runs' errors; `null` if only one of them has the metric. */
  readonly change: Estimate | null;
  readonly tolerance: number;
}

export interface Drift {
  readonly comparisons: number;
  /** Those that lie beyond their tolerance, with the furthest first. */
  readonly moved: readonly Move[];
  readonly added: readonly Axes[];
  readonly gone: readonly Axes[];
  /** The rules that differ from the baseline's. */
  readonly changes: readonly Change[];
  /** Those of them that no duel reads. Release 0.1.0 gave neither this nor the next two. */
  readonly unread?: readonly Change[];
  /** What differs in the experiment itself. */
  readonly experiment?: readonly Change[];
  /** Every cell is in the baseline, with the same figures to the last digit. */
  readonly identical?: boolean;
  readonly notes: readonly string[];
}

export const isSteady = ({ moved, added, gone }: Drift): boolean =>
  moved.length + added.length + gone.length === 0;

const breadthOf = (name: string): number => (standsForSeveral(name) ? readUse(name)!.tables.length : 0);

/** Whether a baseline was made before a metric came in, or was asked for. Every later release gives `netA`. */
function isOlder({ metrics }: CellResult, metric: string): boolean {
  if (readUse(metric)?.isWorth) return !(metric in metrics);
  const isLater = isNet(metric) || readUse(metric) !== undefined || /^(won@|roundsToWin$)/.test(metric);
  return isLater && !('netA' in metrics);
}

/** `meant` gives the metrics that a name stands for. Where several names cover a mode, the most specific one applies. */
export function toleranceFor(
  { tolerances }: Watch,
  metric: string,
  value: number,
  meant = (name: string): string[] => [name],
): number {
  const general = tolerances.general?.amount ?? TOLERANCE;
  const [name = metric] = [...tolerances.byMetric.keys()]
    .filter((each) => meant(each).includes(metric))
    .sort((left, right) => breadthOf(left) - breadthOf(right));
  const own = tolerances.byMetric.get(name);
  if (isShare(metric) || isNet(metric)) return own?.amount ?? general;
  if (own === undefined) return general * Math.max(1, Math.abs(value));
  return own.relative ? own.amount * Math.abs(value) : own.amount;
}

function isIdentical({ metrics }: CellResult, was: CellResult | undefined): boolean {
  const isSame = ([id, before]: [string, Estimate | null]): boolean => before?.value === metrics[id]?.value;
  return was !== undefined && Object.entries(was.metrics).every(isSame);
}

/** `isRead` says whether any duel of `results` can read the rule at a path. */
export function driftOf(
  baseline: Results,
  results: Results,
  watch: Watch,
  isRead: (path: string) => boolean,
): { drift: Drift; warnings: string[] } {
  const old = matchCells(baseline, results);
  const kept = new Set(old.values());
  const lacking = watched(watch).filter((metric) => baseline.cells.some((cell) => isOlder(cell, metric)));
  const comparable = watched(watch).filter((metric) => !lacking.includes(metric));
  const moves = results.cells.flatMap((cell) => {
    const { axes, metrics } = cell;
    const was = old.get(cell);
    if (was === undefined) return [];
    const meant = (name: string): string[] => meantIn([cell, was], name);
    return [...new Set(comparable.flatMap(meant))].flatMap((metric): Move[] => {
      // A mode that the rules lack is not used.
      const absent = readUse(metric) ? certain(0) : null;
      const [before, after] = [was.metrics[metric] ?? absent, metrics[metric] ?? absent];
      if (before === null && after === null) return [];
      const value = (after?.value ?? 0) - (before?.value ?? 0);
      const margin = before && after && Math.hypot(halfWidth(before), halfWidth(after));
      const change = margin === null ? null : { value, low: value - margin, high: value + margin };
      return [
        {
          axes,
          metric,
          before,
          after,
          change,
          tolerance: toleranceFor(watch, metric, before?.value ?? 0, meant),
        },
      ];
    });
  });
  const reach = ({ change, tolerance }: Move): number =>
    change ? Math.abs(change.value) / (tolerance || 1e-9) : Number.MAX_VALUE;
  const moved = significantByHolm(moves, ({ change, tolerance }) =>
    change ? pValueOf(Math.abs(change.value) - tolerance, halfWidth(change)) : 0,
  );
  const noisy = moves.filter(
    ({ change, tolerance }) => change && tolerance > 0 && halfWidth(change) > tolerance,
  );
  const warnings =
    noisy.length === 0
      ? []
      : [
          `In ${noisy.length} of ${counted(moves.length, 'figure')} the noise is larger than the tolerance, so a change of twice the tolerance could pass. The baseline or this check needs more duels.`,
        ];
  if (lacking.length > 0)
    warnings.push(
      `Drift in ${either(lacking, 'and')} is not checked, since the baseline is from a release without it. \`psiduel check --update\` writes a new one.`,
    );
  const changes = ruleChanges(baseline, results);
  const drift = {
    comparisons: moves.length,
    moved: moved.sort((left, right) => reach(right) - reach(left)),
    added: results.cells.filter((cell) => !old.has(cell)).map(({ axes }) => axes),
    gone: baseline.cells.filter((cell) => !kept.has(cell)).map(({ axes }) => axes),
    changes,
    unread: unreadOf(changes, isRead),
    experiment: experimentChanges(baseline, results),
    identical:
      kept.size === baseline.cells.length && results.cells.every((cell) => isIdentical(cell, old.get(cell))),
    notes: [
      ...(String(baseline.seed) === String(results.seed)
        ? []
        : [`The baseline has another seed, ${baseline.seed}.`]),
      ...(baseline.version === results.version ? [] : [`The baseline is from psiduel ${baseline.version}.`]),
    ],
  };
  const untested = untestedWarning(drift);
  return { drift, warnings: untested === undefined ? warnings : [...warnings, untested] };
}

/** For a change that a check passes without having tested it. */
export function untestedWarning({ changes, unread = [], identical }: Drift): string | undefined {
  if (unread.length > 0) {
    const paths = unread.slice(0, MOST_NAMED).map(({ path }) => path);
    const more = unread.length > MOST_NAMED ? [`${unread.length - MOST_NAMED} more`] : [];
    return `No duel reads what changed at ${either([...paths, ...more], 'or')}, so this check does not test it.`;
  }
  return identical && changes.some(({ path }) => !path.endsWith('.name'))
    ? 'The rules changed, yet every duel went exactly as before, so this check may not test the change.'
    : undefined;
}
