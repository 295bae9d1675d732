import { LIMITS } from '../engine/limits.js';
import { mapPaced } from '../experiment/pause.js';
import type { Cell } from '../experiment/plan/cells.js';
import type { Plan } from '../experiment/plan/plan.js';
import type { Played } from './assemble.js';
import { resultsOf } from './assemble.js';
import type { Engine } from './code.js';
import { CellRequest, isWorkedOut, requestOf } from './code.js';
import { evidenceOf } from './evidence.js';
import { enumerateCells, exactEvidence } from './exact/cells.js';
import type { Distribution } from './exact/enumerate.js';
import { withLuck } from './luck.js';
import { measuresOf, withFights } from './measures.js';
import type { PlayContext, PlayedCell } from './play/best-play.js';
import { inParts, withBestPlay } from './play/best-play.js';
import type { Measures, Results } from './results.js';
import { withRough } from './rough.js';
import type { SampleRequest } from './sampling.js';
import { winPrecision } from './sampling.js';
import type { Progress } from './schedule.js';
import { sampleAll } from './schedule.js';
import type { Tally } from './tally.js';

export interface SimulateOptions {
  /** `auto`, the default, takes the vector engine where it covers a cell and the scalar one elsewhere. */
  readonly engine?: Engine;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

/** Where duels are played, and how. */
export type RunContext = SimulateOptions & PlayContext;

function sampledMeasures(tally: Tally, cell: Cell): Measures {
  const measured = (some: Tally): Measures => measuresOf(evidenceOf(some, cell), cell);
  const parts = tally.parts?.filter(({ duels }) => duels > 0).map(measured);
  const measures = withRough(parts ? withLuck(measured(tally), parts) : measured(tally), tally, cell);
  const fights = cell.fights?.map((fight, at) => {
    const own = tally.fights![at]!;
    return {
      evidence: evidenceOf(own, fight),
      measures: own.duels > 0 ? sampledMeasures(own, fight) : undefined,
    };
  });
  return fights ? withFights(measures, evidenceOf(tally, cell), fights, cell) : measures;
}

function exactMeasures(distribution: Distribution, cell: Cell): Measures {
  const { facts } = cell.rulebook.ruleset;
  const evidence = exactEvidence(distribution, facts);
  const fights = cell.fights?.map((fight, at) => {
    const own = distribution.fights![at]!;
    return {
      evidence: exactEvidence(own, facts),
      measures: own.outcomes.size > 0 ? exactMeasures(own, fight) : undefined,
    };
  });
  const measures = measuresOf(evidence, cell);
  return fights ? withFights(measures, evidence, fights, cell) : measures;
}

export function playedOf(cell: PlayedCell, request: SampleRequest, tally: Tally): Played {
  const { code, precision } = request;
  const measures = sampledMeasures(tally, cell);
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
  // A cell that this engine does not cover is refused before any is played.
  if (engine === 'vector') await mapPaced(cells, signal, (cell) => void requestOf(cell, engine));
  const played: Played[] = [];
  const [exact, sampled] = [true, false].map((isExact) =>
    [...cells.keys()].filter((index) => isWorkedOut(cells[index]!, engine) === isExact),
  ) as [number[], number[]];
  await enumerateCells(
    exact.map((index) => cells[index]!),
    await mapPaced(exact, signal, (index) => requestOf(cells[index]!, engine)),
    runner,
    {
      signal,
      onProgress,
      onDistribution: (at, distribution) => {
        const cell = cells[exact[at]!]!;
        const measures = exactMeasures(distribution, cell);
        played[exact[at]!] = { engine: 'exact', duels: 0, measures, imprecise: false, best: cell.best };
      },
    },
  );
  const onTally = (at: number, tally: Tally, request: SampleRequest): void => {
    const index = sampled[at]!;
    played[index] = playedOf(cells[index]!, request, tally);
  };
  await sampleAll(
    sampled.map((index) => new CellRequest(cells[index]!, engine)),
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
