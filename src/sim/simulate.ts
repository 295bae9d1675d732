import type { SeedWords } from '../engine/dice/hash.js';
import { seedWords } from '../engine/dice/hash.js';
import { endingCount } from '../engine/endings.js';
import { LIMITS } from '../engine/limits.js';
import type { Played } from './assemble.js';
import { resultsOf } from './assemble.js';
import { evidenceOf } from './evidence.js';
import { enumerateCells } from './exact/cells.js';
import { exactEvidence } from './exact/evidence.js';
import { InputError } from './input/problems.js';
import type { Evidence } from './measures.js';
import { measuresOf } from './measures.js';
import type { Cell } from './plan/cells.js';
import { DEFAULT_DUELS } from './plan/file-fields.js';
import type { Plan } from './plan/plan.js';
import { referTo } from './plan/warnings.js';
import type { Measures, Results } from './results.js';
import type { Goal } from './sampling.js';
import { winPrecision } from './sampling.js';
import type { Progress } from './schedule.js';
import { sampleAll } from './schedule.js';
import type { CellEngine, Runner } from './work.js';

export const ENGINES = ['auto', 'vector', 'scalar', 'exact'] as const;
export type Engine = (typeof ENGINES)[number];

export interface SimulateOptions {
  /** `auto`, the default, takes the vector engine where it covers a cell and the plain rules elsewhere. */
  readonly engine?: Engine;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

/** What each cell asks of the runner. Throws an `InputError` if the engine cannot play one. */
export function goalsOf(plan: Plan, engine: Engine = 'auto'): Goal[] {
  const seeds = new Map<number | string, SeedWords>();
  return plan.cells.map((cell) => {
    const { seed, maxRounds, duels, precision } = cell.settings;
    const { facts } = cell.rulebook.ruleset;
    const words = seeds.get(seed) ?? seedWords(seed);
    seeds.set(seed, words);
    return {
      game: {
        ruleset: facts.id,
        setup: cell.matchup.setup,
        maxRounds,
        seed: words,
        engine: engineFor(cell, engine),
      },
      endings: endingCount(facts.ways),
      duels: duels ?? (precision === undefined ? DEFAULT_DUELS : LIMITS.duels),
      precision,
    };
  });
}

function engineFor({ rulebook: { ruleset }, matchup, axes }: Cell, asked: Engine): CellEngine {
  if (asked === 'scalar' || asked === 'exact') return asked;
  const refusal = ruleset.kernel
    ? ruleset.kernel.refusal(matchup.setup)
    : `${ruleset.facts.id} has no kernel`;
  if (refusal === undefined) return 'vector';
  if (asked === 'auto') return 'scalar';
  throw new InputError(`The vector engine does not cover ${referTo(axes)}: ${refusal}. Use --engine auto.`);
}

/** Plays every cell of a plan, given its `goalsOf`. */
export async function simulate(
  plan: Plan,
  goals: readonly Goal[],
  runner: Runner,
  options: SimulateOptions = {},
): Promise<Results> {
  const { signal, onProgress } = options;
  const played: Played[] = [];
  const measure = (index: number, evidence: (cell: Cell) => Evidence): Measures => {
    const cell = plan.cells[index] as Cell;
    return measuresOf(evidence(cell), cell);
  };

  if (goals.some(({ game }) => game.engine === 'exact')) {
    await enumerateCells(plan.cells, goals, runner, {
      signal,
      onProgress,
      onDistribution: (index, distribution) => {
        const measures = measure(index, (cell) => exactEvidence(distribution, cell.rulebook.ruleset.facts));
        played[index] = { engine: 'exact', duels: 0, measures, imprecise: false };
      },
    });
  } else {
    await sampleAll(goals, runner, {
      signal,
      onProgress,
      onTally: (index, tally) => {
        const { game, precision, endings } = goals[index] as Goal;
        played[index] = {
          engine: game.engine,
          duels: tally.duels,
          measures: measure(index, (cell) => evidenceOf(tally, cell)),
          imprecise: precision !== undefined && winPrecision(tally, endings) > precision,
        };
      },
    });
  }
  return resultsOf(plan, played);
}
