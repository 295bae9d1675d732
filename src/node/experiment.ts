// The library's way in: an experiment, as a file or as an object, to its results.
import { LIMITS } from '../engine/limits.js';
import { counted, grouped } from '../engine/names.js';
import { nodeOf } from '../sim/input/node.js';
import { parseText } from '../sim/input/parse.js';
import { InputError } from '../sim/input/problems.js';
import { either, unknownName } from '../sim/input/suggest.js';
import type { Setting } from '../sim/plan/outline.js';
import type { Plan } from '../sim/plan/plan.js';
import { planExperiment } from '../sim/plan/plan.js';
import { cellsWhere } from '../sim/plan/where.js';
import type { Replay } from '../sim/replay.js';
import { replayCell } from '../sim/replay.js';
import type { Results } from '../sim/results.js';
import type { SimulateOptions } from '../sim/simulate.js';
import { ENGINES, goalsOf, simulate } from '../sim/simulate.js';
import { isSmall, MOST_THREADS, withRunner } from './pool.js';
import { readInputFile } from './read.js';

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

export interface ReplayOptions extends ExperimentOptions {
  /** Values by axis, which must leave one cell: `{ 'a.attack': 'ego-whip' }`. */
  readonly where?: Readonly<Record<string, unknown>>;
}

function settingsOf(values: Readonly<Record<string, unknown>> = {}): Setting[] {
  return Object.entries(values).map(([path, value]) => ({ path, value }));
}

export async function loadPlan(experiment: Experiment, options: ExperimentOptions = {}): Promise<Plan> {
  const flags = (['seed', 'duels', 'precision'] as const)
    .filter((path) => options[path] !== undefined)
    .map((path) => ({ path, value: options[path], source: `--${path}` }));
  const root =
    typeof experiment === 'string'
      ? parseText(await readInputFile(experiment), experiment)
      : nodeOf(experiment, { source: 'experiment' });
  return planExperiment(root, { settings: [...settingsOf(options.set), ...flags], signal: options.signal });
}

function requireWhole(name: string, value: number, most: number): void {
  if (Number.isInteger(value) && value >= 1 && value <= most) return;
  throw new InputError(`${name}: expected a whole number from 1 to ${grouped(most)}, but found ${value}`);
}

export async function runPlan(plan: Plan, options: RunOptions): Promise<Results> {
  const { threads, engine = 'auto' } = options;
  if (threads !== undefined) requireWhole('threads', threads, MOST_THREADS);
  if (!ENGINES.includes(engine)) throw new InputError(unknownName(String(engine), 'an engine', ENGINES));
  const goals = goalsOf(plan, engine);
  return withRunner(threads, isSmall(goals), (runner) => simulate(plan, goals, runner, options));
}

/** Runs every cell of an experiment. Bad input rejects with an `InputError` before any duel is played. */
export async function run(experiment: Experiment, options: RunOptions = {}): Promise<Results> {
  return runPlan(await loadPlan(experiment, options), options);
}

/** Tells one duel roll by roll. Duels are numbered from 1, and each is the very duel that `run` counts. */
export async function replay(
  experiment: Experiment,
  duel: number,
  options: ReplayOptions = {},
): Promise<Replay> {
  requireWhole('duel', duel, LIMITS.duels);
  const plan = await loadPlan(experiment, options);
  const cells = cellsWhere(plan.cells, settingsOf(options.where));
  const [cell] = cells;
  if (cell !== undefined && cells.length === 1) return replayCell(cell, duel);

  const differs = ([path, value]: [string, unknown]): boolean =>
    cells.some(({ axes }) => axes[path] !== value);
  const open = Object.entries(cell?.axes ?? {}).filter(differs);
  const example = open.map(([path, value]) => {
    const condition = `${path}=${typeof value === 'string' ? value : JSON.stringify(value)}`;
    return `--where ${/^[\w.=+-]+$/.test(condition) ? condition : `'${condition.replaceAll("'", "'\\''")}'`}`;
  });
  const axes = either(
    open.map(([path]) => path),
    'and',
  );
  throw new InputError(
    `${counted(cells.length, 'cell')} match. Pick one by ${axes}, such as:\n  ${example.join(' ')}`,
  );
}
