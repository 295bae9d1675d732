import { ROUNDS_WORTH_TRYING } from '../engine/compile/vector/bounds.js';
import { machineFault } from '../engine/compile/vector/lane-sampler.js';
import { Unfit } from '../engine/compile/vector/lanes.js';
import type { SeedWords } from '../engine/dice/hash.js';
import { seedWords } from '../engine/dice/hash.js';
import { endingCount } from '../engine/endings.js';
import { LIMITS } from '../engine/limits.js';
import { InputError } from '../experiment/input/problems.js';
import { mapPaced } from '../experiment/pause.js';
import type { Cell } from '../experiment/plan/cells.js';
import { DEFAULT_DUELS } from '../experiment/plan/file-fields.js';
import type { Plan } from '../experiment/plan/plan.js';
import { referTo } from '../experiment/plan/warnings.js';
import type { Played } from './assemble.js';
import { resultsOf } from './assemble.js';
import { evidenceOf } from './evidence.js';
import { enumerateCells, exactEvidence } from './exact/cells.js';
import { measuresOf } from './measures.js';
import { withBestPlay } from './play/best-play.js';
import type { Results } from './results.js';
import { withRough } from './rough.js';
import type { SampleRequest } from './sampling.js';
import { winPrecision } from './sampling.js';
import type { Progress } from './schedule.js';
import { sampleAll } from './schedule.js';
import type { Tally } from './tally.js';
import type { CellCode, Runner } from './task.js';

export const ENGINES = ['auto', 'vector', 'scalar', 'exact'] as const;
export type Engine = (typeof ENGINES)[number];

/** From this many duels, a cell's code with its dice built in saves more time than it takes to compile. */
const LONG_RUN = 5_000_000;

/** Throws an `InputError` if the engine that is asked for cannot play the cell. */
function engineFor(
  { compiled, settings, axes }: Cell,
  asked: Engine,
): Pick<CellCode, 'general' | 'vector' | 'engine' | 'mayFallBack'> {
  const engines = (settings.duels ?? 0) >= LONG_RUN ? compiled.engines.forLongRun() : compiled.engines;
  const refuse = (reason: string | undefined): 'scalar' => {
    if (asked === 'auto' || reason === undefined) return 'scalar';
    throw new InputError(`The vector engine does not cover ${referTo(axes)}: ${reason}. Use --engine auto.`);
  };
  if (asked === 'exact') return { engine: asked, general: engines.stepped };
  const general = engines.sampled;
  if (asked === 'scalar') return { engine: asked, general };
  const fault = machineFault();
  const vector = fault ? new Unfit(fault) : engines.vector(settings.maxRounds);
  if (vector instanceof Unfit) return { engine: refuse(vector.reason), general };
  const enough = asked === 'vector' ? 1 : Math.min(settings.maxRounds, ROUNDS_WORTH_TRYING);
  return vector.safeRounds >= enough
    ? { engine: 'vector', general, vector, mayFallBack: asked === 'auto' }
    : { engine: 'scalar', general };
}

export interface SimulateOptions {
  /** `auto`, the default, takes the vector engine where it covers a cell and the scalar one elsewhere. */
  readonly engine?: Engine;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

/** Where duels are played, and how. */
export interface RunContext extends SimulateOptions {
  readonly runner: Runner;
}

let lastSeed: { readonly seed: number | string; readonly words: SeedWords } | undefined;

/** Throws an `InputError` if the engine cannot play the cell. */
export function codeOf(cell: Cell, engine: Engine = 'auto'): CellCode {
  const { seed, maxRounds } = cell.settings;
  if (lastSeed?.seed !== seed) lastSeed = { seed, words: seedWords(seed) };
  const { counts, ways } = cell.rulebook.ruleset.facts;
  return {
    ...engineFor(cell, engine),
    counts,
    uses: cell.compiled.engines.uses,
    endings: endingCount(ways),
    maxRounds,
    seed: lastSeed.words,
  };
}

export function duelsOf({ settings: { duels, precision } }: Cell): number {
  return duels ?? (precision === undefined ? DEFAULT_DUELS : LIMITS.duels);
}

/** What a cell asks of the runner. */
export function requestOf(cell: Cell, engine?: Engine): SampleRequest {
  return {
    code: codeOf(cell, engine),
    axes: cell.axes,
    endings: endingCount(cell.rulebook.ruleset.facts.ways),
    duels: duelsOf(cell),
    precision: cell.settings.precision,
  };
}

export function playedOf(cell: Cell, request: SampleRequest, tally: Tally): Played {
  const { code, precision } = request;
  return {
    engine: code.engine,
    duels: tally.duels,
    measures: withRough(measuresOf(evidenceOf(tally, cell), cell), tally, cell),
    best: cell.best,
    imprecise: precision !== undefined && winPrecision(tally, request) > precision,
  };
}

export async function playCells(given: readonly Cell[], context: RunContext): Promise<Played[]> {
  const { runner, engine, signal, onProgress } = context;
  const cells = await withBestPlay(given, context);
  const requests = await mapPaced(cells, signal, (cell) => requestOf(cell, engine));
  const played: Played[] = [];
  if (engine === 'exact') {
    await enumerateCells(cells, requests, runner, {
      signal,
      onProgress,
      onDistribution: (index, distribution) => {
        const cell = cells[index] as Cell;
        const measures = measuresOf(exactEvidence(distribution, cell.rulebook.ruleset.facts), cell);
        played[index] = { engine, duels: 0, measures, imprecise: false, best: cell.best };
      },
    });
  } else {
    const onTally = (index: number, tally: Tally): void => {
      played[index] = playedOf(cells[index] as Cell, requests[index] as SampleRequest, tally);
    };
    await sampleAll(requests, runner, { signal, onProgress, onTally });
  }
  return played;
}

export async function simulate(plan: Plan, context: RunContext): Promise<Results> {
  return resultsOf(plan, await playCells(plan.cells, context), context.signal);
}

/** The same cell with another sample. */
export function resampled(cell: Cell, duels: number, seed = cell.settings.seed): Cell {
  return {
    ...cell,
    settings: {
      ...cell.settings,
      duels: Math.min(Math.ceil(duels), LIMITS.duels),
      precision: undefined,
      seed,
    },
  };
}
