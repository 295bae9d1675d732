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
import { withLuck } from './luck.js';
import { measuresOf } from './measures.js';
import type { PlayContext, PlayedCell } from './play/best-play.js';
import { inParts, withBestPlay } from './play/best-play.js';
import type { Measures, Results } from './results.js';
import { withRough } from './rough.js';
import type { SampleRequest } from './sampling.js';
import { winPrecision } from './sampling.js';
import type { Progress } from './schedule.js';
import { sampleAll } from './schedule.js';
import type { Tally } from './tally.js';
import type { CellCode } from './task.js';

export const ENGINES = ['auto', 'vector', 'scalar', 'exact'] as const;
export type Engine = (typeof ENGINES)[number];

/** From this many duels, a cell's code with its dice built in saves more time than it takes to compile. */
const LONG_RUN = 5_000_000;

/** Throws an `InputError` if the engine that is asked for cannot play the cell. */
function engineFor(
  { compiled, settings, axes, policy }: PlayedCell,
  asked: Engine,
): Pick<CellCode, 'general' | 'vector' | 'policy' | 'engine' | 'mayFallBack'> {
  // Only the scalar engine can stop to ask at each decision.
  if (policy) return { engine: 'scalar', general: compiled.engines.sampled, policy };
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
export type RunContext = SimulateOptions & PlayContext;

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

export function playedOf(cell: PlayedCell, request: SampleRequest, tally: Tally): Played {
  const { code, precision } = request;
  const measured = (some: Tally): Measures => measuresOf(evidenceOf(some, cell), cell);
  const parts = tally.parts?.filter(({ duels }) => duels > 0).map(measured);
  const measures = withRough(parts ? withLuck(measured(tally), parts) : measured(tally), tally, cell);
  return {
    engine: code.engine,
    duels: tally.duels,
    measures: cell.worths ? { ...measures, metrics: { ...measures.metrics, ...cell.worths } } : measures,
    best: cell.best,
    imprecise: precision !== undefined && winPrecision(tally, request) > precision,
  };
}

export const playCells = (cells: readonly Cell[], context: RunContext): Promise<Played[]> =>
  inParts(cells, (cell) => [cell], context, playSome);

async function playSome(given: readonly Cell[], context: RunContext): Promise<Played[]> {
  const { runner, engine, signal, onProgress } = context;
  const cells = await withBestPlay(given, context);
  const requests = await mapPaced(cells, signal, (cell) => requestOf(cell, engine));
  const played: Played[] = [];
  const [exact, sampled] = [true, false].map((isExact) =>
    [...cells.keys()].filter((index) => (requests[index]?.code.engine === 'exact') === isExact),
  ) as [number[], number[]];
  await enumerateCells(
    exact.map((index) => cells[index]!),
    exact.map((index) => requests[index]!),
    runner,
    {
      signal,
      onProgress,
      onDistribution: (at, distribution) => {
        const cell = cells[exact[at]!]!;
        const measures = measuresOf(exactEvidence(distribution, cell.rulebook.ruleset.facts), cell);
        played[exact[at]!] = { engine: 'exact', duels: 0, measures, imprecise: false, best: cell.best };
      },
    },
  );
  const onTally = (at: number, tally: Tally): void => {
    const index = sampled[at]!;
    played[index] = playedOf(cells[index]!, requests[index]!, tally);
  };
  await sampleAll(
    sampled.map((index) => requests[index]!),
    runner,
    { signal, onProgress, onTally },
  );
  return played;
}

const NOT_EXACT =
  'The exact engine cannot follow `best` or `safe` play, so the match-ups that have it were sampled.';

export async function simulate(plan: Plan, context: RunContext): Promise<Results> {
  const played = await playCells(plan.cells, context);
  const isSampled = context.engine === 'exact' && played.some(({ engine }) => engine !== 'exact');
  return resultsOf(isSampled ? { ...plan, notes: [...plan.notes, NOT_EXACT] } : plan, played, context.signal);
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
