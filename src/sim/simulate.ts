import type { SeedWords } from '../engine/dice/hash.js';
import { seedWords } from '../engine/dice/hash.js';
import { endingCount } from '../engine/endings.js';
import { LIMITS } from '../engine/limits.js';
import type { Played } from './assemble.js';
import { resultsOf } from './assemble.js';
import type { Engine } from './engines.js';
import { engineFor } from './engines.js';
import { evidenceOf } from './evidence.js';
import { enumerateCells } from './exact/cells.js';
import { exactEvidence } from './exact/evidence.js';
import { measuresOf } from './measures.js';
import { mapPaced } from './pause.js';
import type { Cell } from './plan/cells.js';
import { DEFAULT_DUELS } from './plan/file-fields.js';
import type { Plan } from './plan/plan.js';
import type { Results } from './results.js';
import type { Goal } from './sampling.js';
import { winPrecision } from './sampling.js';
import type { Progress } from './schedule.js';
import { sampleAll } from './schedule.js';
import type { Tally } from './tally.js';
import type { Game, Runner } from './work.js';

export { ENGINES, type Engine } from './engines.js';

export interface SimulateOptions {
  /** `auto`, the default, takes the vector engine where it covers a cell and the scalar one elsewhere. */
  readonly engine?: Engine;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

/** Where duels are played, and how. */
export interface Lab extends SimulateOptions {
  readonly runner: Runner;
}

let lastSeed: { readonly seed: number | string; readonly words: SeedWords } | undefined;

/** Throws an `InputError` if the engine cannot play the cell. */
export function gameOf(cell: Cell, engine: Engine = 'auto'): Game {
  const { seed, maxRounds } = cell.settings;
  if (lastSeed?.seed !== seed) lastSeed = { seed, words: seedWords(seed) };
  const { counts, ways } = cell.rulebook.ruleset.facts;
  return { ...engineFor(cell, engine), counts, endings: endingCount(ways), maxRounds, seed: lastSeed.words };
}

export function duelsOf({ settings: { duels, precision } }: Cell): number {
  return duels ?? (precision === undefined ? DEFAULT_DUELS : LIMITS.duels);
}

/** What a cell asks of the runner. */
export function goalOf(cell: Cell, engine?: Engine): Goal {
  return {
    game: gameOf(cell, engine),
    axes: cell.axes,
    endings: endingCount(cell.rulebook.ruleset.facts.ways),
    duels: duelsOf(cell),
    precision: cell.settings.precision,
  };
}

export function playedOf(cell: Cell, goal: Goal, tally: Tally): Played {
  const { game, precision } = goal;
  return {
    engine: game.engine,
    duels: tally.duels,
    measures: measuresOf(evidenceOf(tally, cell), cell),
    imprecise: precision !== undefined && winPrecision(tally, goal) > precision,
  };
}

export async function playCells(
  cells: readonly Cell[],
  { runner, engine, signal, onProgress }: Lab,
): Promise<Played[]> {
  const goals = await mapPaced(cells, signal, (cell) => goalOf(cell, engine));
  const played: Played[] = [];
  if (engine === 'exact') {
    await enumerateCells(cells, goals, runner, {
      signal,
      onProgress,
      onDistribution: (index, distribution) => {
        const cell = cells[index] as Cell;
        const measures = measuresOf(exactEvidence(distribution, cell.rulebook.ruleset.facts), cell);
        played[index] = { engine, duels: 0, measures, imprecise: false };
      },
    });
  } else {
    const onTally = (index: number, tally: Tally): void => {
      played[index] = playedOf(cells[index] as Cell, goals[index] as Goal, tally);
    };
    await sampleAll(goals, runner, { signal, onProgress, onTally });
  }
  return played;
}

export async function simulate(plan: Plan, lab: Lab): Promise<Results> {
  return resultsOf(plan, await playCells(plan.cells, lab), lab.signal);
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
