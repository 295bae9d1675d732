// Each number of the rules, moved one step either way.

import { LIMITS } from '../engine/limits.js';
import type { Status } from '../engine/provenance.js';
import { originOf } from '../engine/provenance.js';
import { counted, grouped } from '../engine/words.js';
import { InputError } from '../experiment/input/problems.js';
import { fieldAt, isWithin, leavesOf, nest } from '../experiment/input/tree.js';
import { maxBy } from '../experiment/lists.js';
import { mapPaced, Pacer } from '../experiment/pause.js';
import type { Cell } from '../experiment/plan/cells.js';
import { remade } from '../experiment/plan/cells.js';
import { metricsIn } from '../experiment/plan/metric-names.js';
import type { Plan } from '../experiment/plan/plan.js';
import { fingerprintOf, reads } from '../experiment/plan/reads.js';
import { idIn, standsForSeveral } from '../experiment/plan/use-names.js';
import type { Estimate } from '../sim/intervals.js';
import { certain } from '../sim/intervals.js';
import type { RunContext } from '../sim/simulate.js';
import type { Pair } from './compare.js';
import { differences, realShifts } from './compare.js';
import type { Axes } from './games.js';
import { stepped } from './steps.js';

export interface Step {
  readonly to: unknown;
  /** The metric's change in the cell where it changes most. */
  readonly shift: Estimate;
  readonly axes: Axes;
  /** It is more than noise, allowing for how many steps and cells were looked at. */
  readonly real: boolean;
}

export interface Influence {
  readonly path: string;
  readonly value: unknown;
  readonly status: Status;
  /** Absent where the number cannot go that way. */
  readonly down?: Step;
  readonly up?: Step;
}

export interface Sensitivity {
  readonly metric: string;
  /** Those that these duels read, with the largest effect first. */
  readonly numbers: readonly Influence[];
}

/** The cells that a change to one rule makes any difference to, each paired with its changed copy. */
async function changedBy(
  cells: readonly Cell[],
  path: string,
  to: unknown,
  { signal }: RunContext,
): Promise<Pair[]> {
  try {
    const others = await remade(cells, nest(['rules', ...path.split('.')], to), signal);
    const pairs = await mapPaced(cells, signal, (cell, index): Pair[] =>
      fingerprintOf(cell) === fingerprintOf(others[index]!) ? [] : [[cell, others[index]!]],
    );
    return pairs.flat();
  } catch (error) {
    // A step can make the experiment itself wrong, as a lower maxStack does.
    if (error instanceof InputError) return [];
    throw error;
  }
}

export async function sensitivityOf(
  plan: Plan,
  metric: string,
  context: RunContext,
): Promise<Sensitivity & { readonly warnings: readonly string[] }> {
  if (standsForSeveral(metric)) {
    const [example] = plan.cells.flatMap((cell) => metricsIn(cell, metric));
    const advice = example === undefined ? '' : `, such as ${example}`;
    throw new InputError(
      `Sensitivity is of one metric, and ${metric} stands for several. Name one${advice}.`,
    );
  }
  const { ruleset, tables, provenance } = plan.scenarios[0]!.rulebook;
  if (plan.scenarios.some(({ rulebook }) => JSON.stringify(rulebook.tables) !== JSON.stringify(tables)))
    throw new InputError('Sensitivity is to one set of rules, and this experiment’s cases have several.');
  const varied = plan.scenarios.flatMap(({ axes }) => axes.map(({ path }) => path));
  const pacer = new Pacer(context.signal);
  const trials: { path: string; value: unknown; way: 'down' | 'up'; to: unknown; pairs: Pair[] }[] = [];
  for (const [path, value] of leavesOf(ruleset.ruleFields, tables)) {
    const cells = varied.some((axis) => isWithin(`rules.${path}`, axis))
      ? []
      : plan.cells.filter((cell) => reads(cell, path));
    const field = fieldAt(ruleset.ruleFields, path);
    for (const [way, by] of [
      ['down', -1],
      ['up', 1],
    ] as const) {
      const to = cells.length === 0 ? undefined : stepped(field, value, by);
      if (to !== undefined)
        trials.push({ path, value, way, to, pairs: await changedBy(cells, path, to, context) });
    }
    if (trials.reduce((total, { pairs }) => total + pairs.length, 0) > LIMITS.cells)
      throw new InputError(
        `Moving each number in each cell passes the limit of ${grouped(LIMITS.cells)} cells. Pin an axis with --set.`,
      );
    if (pacer.due()) await pacer.pause();
  }

  const pairs = trials.flatMap((trial) => trial.pairs);
  const found = await differences(pairs, context);
  if (found.length > 0 && found.every(({ metrics }) => !(idIn(metrics, metric) in metrics)))
    throw new InputError(`These cells have no metric ${metric}.`);
  const shifts = new Map(
    found.map(({ metrics }, index) => [pairs[index]!, metrics[idIn(metrics, metric)] ?? certain(0)]),
  );
  const real = new Set(realShifts(pairs, (pair) => shifts.get(pair)!));
  const numbers = new Map<string, Influence>();
  for (const { path, value, way, to, pairs: own } of trials) {
    const worst = maxBy(own, (pair) => Math.abs(shifts.get(pair)!.value));
    const step = {
      to,
      shift: worst ? shifts.get(worst)! : certain(0),
      axes: worst?.[0].axes ?? {},
      real: worst !== undefined && real.has(worst),
    };
    if (trials.some((trial) => trial.path === path && trial.pairs.length > 0))
      numbers.set(path, {
        path,
        value,
        status: originOf(provenance, path).status,
        ...numbers.get(path),
        [way]: step,
      });
  }
  const effect = ({ down, up }: Influence): number =>
    Math.max(Math.abs(down?.shift.value ?? 0), Math.abs(up?.shift.value ?? 0));
  const imprecise = found.filter(({ played }) => played.imprecise).length;
  return {
    metric,
    numbers: [...numbers.values()].sort((left, right) => effect(right) - effect(left)),
    warnings:
      imprecise > 0
        ? [`The precision was not reached in ${imprecise} of ${counted(found.length, 'comparison')}.`]
        : [],
  };
}
