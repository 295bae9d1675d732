// An experiment, as a file or as an object, to its results.

import { unknownName } from '../engine/suggest.js';
import { grouped } from '../engine/words.js';
import type { Node } from '../experiment/input/node.js';
import { nodeOf } from '../experiment/input/node.js';
import { parseText } from '../experiment/input/parse.js';
import { InputError } from '../experiment/input/problems.js';
import type { Cell } from '../experiment/plan/cells.js';
import type { SetOption } from '../experiment/plan/outline.js';
import type { Plan, PlanOptions } from '../experiment/plan/plan.js';
import { planExperiment } from '../experiment/plan/plan.js';
import { ENGINES } from '../sim/code.js';
import type { Results } from '../sim/results.js';
import type { RunContext, SimulateOptions } from '../sim/simulate.js';
import { simulate } from '../sim/simulate.js';
import { DISK, readInputFile } from './files.js';
import { isSmall, MOST_THREADS, withRunner } from './pool.js';

/** The path of an experiment file, or an object in the form of one. */
export type Experiment = string | object;

export interface ExperimentOptions {
  readonly seed?: number | string;
  readonly duels?: number | string;
  readonly precision?: number | string;
  /** Values by path, as `--set` gives them: `{ 'a.points': 40 }`. They win over the experiment's own. */
  readonly set?: Readonly<Record<string, unknown>>;
  /** Aborting it rejects the promise and stops the workers. */
  readonly signal?: AbortSignal;
}

export interface RunOptions extends ExperimentOptions, SimulateOptions {
  /** By default one for each core. Results do not depend on it. */
  readonly threads?: number;
}

function settingsOf(values: Readonly<Record<string, unknown>> = {}): SetOption[] {
  return Object.entries(values).map(([path, value]) => ({ path, value }));
}

/** An experiment that has been read once, and can be planned again with more laid over it. */
export type Planner = (
  more?: Pick<PlanOptions, 'settings' | 'beside' | 'cellsOnly' | 'onSize'>,
) => Promise<Plan>;

/** An experiment's text, and what the options lay over it. */
export async function inputOf(
  experiment: Experiment,
  options: ExperimentOptions,
  files = DISK,
): Promise<{ root: Node; options: PlanOptions }> {
  const flags = (['seed', 'duels', 'precision'] as const)
    .filter((path) => options[path] !== undefined)
    .map((path) => ({ path, value: options[path], source: `--${path}` }));
  const root =
    typeof experiment === 'string'
      ? parseText(await readInputFile(experiment), experiment)
      : nodeOf(experiment, { source: 'experiment' });
  return {
    root,
    options: { settings: [...settingsOf(options.set), ...flags], files, signal: options.signal },
  };
}

export async function plannerOf(
  experiment: Experiment,
  options: ExperimentOptions = {},
  files = DISK,
): Promise<Planner> {
  const { root, options: given } = await inputOf(experiment, options, files);
  return ({ settings = [], ...rest } = {}) =>
    planExperiment(root, { ...given, ...rest, settings: [...(given.settings ?? []), ...settings] });
}

export async function loadPlan(experiment: Experiment, options: ExperimentOptions = {}): Promise<Plan> {
  return (await plannerOf(experiment, options))();
}

export function refuse(experiment: Experiment, message: string): never {
  throw new InputError([
    { place: { source: typeof experiment === 'string' ? experiment : 'experiment' }, message },
  ]);
}

export function requireWhole(name: string, value: number, most: number): void {
  if (Number.isInteger(value) && value >= 1 && value <= most) return;
  throw new InputError(`${name}: expected a whole number from 1 to ${grouped(most)}, but found ${value}`);
}

/** Calls `use` with a run context, and closes it after. `cells`, if given, are all that it will play, and may be too few to start threads for. */
export async function withRunContext<T>(
  options: RunOptions,
  cells: readonly Cell[] | undefined,
  use: (context: RunContext) => Promise<T>,
): Promise<T> {
  const { threads, engine = 'auto', signal, onProgress } = options;
  if (threads !== undefined) requireWhole('threads', threads, MOST_THREADS);
  if (!ENGINES.includes(engine)) throw new InputError(unknownName(String(engine), 'an engine', ENGINES));
  return withRunner(options, cells !== undefined && isSmall(cells, engine), (runner) =>
    use({ runner, engine, signal, onProgress }),
  );
}

export function runPlan(plan: Plan, options: RunOptions): Promise<Results> {
  return withRunContext(options, plan.cells, (context) => simulate(plan, context));
}

export async function run(experiment: Experiment, options: RunOptions = {}): Promise<Results> {
  return runPlan(await loadPlan(experiment, options), options);
}
