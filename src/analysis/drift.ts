// How far results have moved from a baseline.

import type { FieldOf, Tree } from '../engine/fields.js';
import { rulesetById } from '../engine/rulesets/index.js';
import { either } from '../engine/suggest.js';
import { counted } from '../engine/words.js';
import { treeAt } from '../experiment/input/tree.js';
import type { Watch } from '../experiment/plan/baseline.js';
import { watched } from '../experiment/plan/baseline.js';
import type { Change } from '../experiment/plan/house-rules.js';
import { changesOfRules } from '../experiment/plan/house-rules.js';
import { isNet, isShare } from '../experiment/plan/metric-names.js';
import { readUse, standsForSeveral } from '../experiment/plan/use-names.js';
import type { Estimate } from '../sim/intervals.js';
import { certain, halfWidth } from '../sim/intervals.js';
import { meantIn } from '../sim/metrics-meant.js';
import type { CellResult, Results, ScenarioResult } from '../sim/results.js';
import type { Axes } from './games.js';
import { keyOf } from './games.js';
import { pValueOf, significantByHolm } from './holm.js';

const TOLERANCE = 0.01;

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
  readonly notes: readonly string[];
}

const breadthOf = (name: string): number => (standsForSeveral(name) ? readUse(name)!.tables.length : 0);

/** Whether a baseline's release came before a metric. Every later one gives `netA`. */
function isOlder({ metrics }: CellResult, metric: string): boolean {
  const isLater = isNet(metric) || readUse(metric) !== undefined || /^(won@|roundsToWin$)/.test(metric);
  return isLater && !('netA' in metrics);
}

/** `meant` gives the metrics that a name stands for. Of several names that take in a mode, the narrowest counts. */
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

export function driftOf(
  baseline: Results,
  results: Results,
  watch: Watch,
): { drift: Drift; warnings: string[] } {
  const old = new Map(baseline.cells.map((cell) => [keyOf(cell.axes), cell]));
  const fresh = new Set(results.cells.map(({ axes }) => keyOf(axes)));
  const lacking = watched(watch).filter((metric) => baseline.cells.some((cell) => isOlder(cell, metric)));
  const comparable = watched(watch).filter((metric) => !lacking.includes(metric));
  const moves = results.cells.flatMap((cell) => {
    const { axes, metrics } = cell;
    const was = old.get(keyOf(axes));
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
  const drift = {
    comparisons: moves.length,
    moved: moved.sort((left, right) => reach(right) - reach(left)),
    added: results.cells.filter(({ axes }) => !old.has(keyOf(axes))).map(({ axes }) => axes),
    gone: baseline.cells.filter(({ axes }) => !fresh.has(keyOf(axes))).map(({ axes }) => axes),
    changes: ruleChanges(baseline, results),
    notes: [
      ...(String(baseline.seed) === String(results.seed)
        ? []
        : [`The baseline has another seed, ${baseline.seed}.`]),
      ...(baseline.version === results.version ? [] : [`The baseline is from psiduel ${baseline.version}.`]),
    ],
  };
  return { drift, warnings };
}

/** Cells are matched by the name of a house rule on an axis, so they still match after it is edited. */
function axisChanges(was: ScenarioResult, now: ScenarioResult): Change[] {
  const houseRulesOf = ({ axes }: ScenarioResult) =>
    new Map(axes.flatMap(({ houseRules = [] }) => houseRules.map(({ name, changes }) => [name, changes])));
  const old = houseRulesOf(was);
  return [...houseRulesOf(now)].flatMap(([name, changes]) => {
    const before = old.get(name) ?? changes;
    const paths = new Map([...before, ...changes].map(({ path, from }) => [path, from]));
    return [...paths].flatMap(([path, inherited]) => {
      const [from, to] = [before, changes].map(
        (all) => (all.find((each) => each.path === path) ?? { to: inherited }).to,
      );
      return JSON.stringify(from) === JSON.stringify(to) ? [] : [{ path, from, to }];
    });
  });
}

/** A table or ruling that came after a baseline's release is no change, as long as it is the book's. */
function withLaterRules({ fields }: FieldOf<'group'>, stored: Tree, shipped: Tree): Tree {
  const later = Object.entries(fields).flatMap(([key, field]) => {
    if (field.optional || !(key in shipped)) return [];
    if (field.kind === 'group')
      return [[key, withLaterRules(field, treeAt(stored, key), treeAt(shipped, key))]];
    return key in stored ? [] : [[key, shipped[key]]];
  });
  return { ...stored, ...Object.fromEntries(later) };
}

function ruleChanges(baseline: Results, results: Results): Change[] {
  const changes = results.scenarios.flatMap((scenario) => {
    const now = results.rulebooks[scenario.rulebook]!;
    const alike = baseline.scenarios
      .filter((each) => each.case === scenario.case)
      .map(({ rulebook }) => baseline.rulebooks[rulebook]!);
    const was =
      alike.find(({ ruleset, name }) => ruleset.id === now.ruleset.id && name === now.name) ??
      alike.find(({ ruleset }) => ruleset.id === now.ruleset.id);
    if (was !== undefined) {
      const before = baseline.scenarios.find(
        (each) => each.case === scenario.case && baseline.rulebooks[each.rulebook] === was,
      )!;
      const shipped = rulesetById(now.ruleset.id);
      return [
        ...changesOfRules(shipped, withLaterRules(shipped.ruleFields, was.tables, shipped.rules), now.tables),
        ...axisChanges(before, scenario),
      ];
    }
    return alike[0] ? [{ path: 'ruleset', from: alike[0].ruleset.id, to: now.ruleset.id }] : [];
  });
  return [...new Map(changes.map((change) => [JSON.stringify(change), change])).values()];
}
