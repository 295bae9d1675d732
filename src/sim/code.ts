// From a cell to what a worker is asked to play.
import type { CellEngines } from '../engine/compile/engines.js';
import { ROUNDS_WORTH_TRYING } from '../engine/compile/vector/bounds.js';
import { machineFault } from '../engine/compile/vector/lane-sampler.js';
import { Unfit } from '../engine/compile/vector/lanes.js';
import { movesOf } from '../engine/day.js';
import type { SeedWords } from '../engine/dice/hash.js';
import { seedWords } from '../engine/dice/hash.js';
import { endingCount } from '../engine/endings.js';
import { LIMITS } from '../engine/limits.js';
import { InputError } from '../experiment/input/problems.js';
import type { Cell } from '../experiment/plan/cells.js';
import { DEFAULT_DUELS } from '../experiment/plan/file-fields.js';
import { referTo } from '../experiment/plan/warnings.js';
import type { PlayedCell } from './play/best-play.js';
import type { Deferred, SampleRequest } from './sampling.js';
import type { CellCode, DuelCode } from './task.js';

export const ENGINES = ['auto', 'vector', 'scalar', 'exact'] as const;
export type Engine = (typeof ENGINES)[number];

/** From this many duels, a cell's code with its dice built in saves more time than it takes to compile. */
const LONG_RUN = 5_000_000;

/** From this many, so does a group's vector code. Each size of group has its own, and it is long. */
const LONG_FOR_GROUP = 100_000;

/** Whether the exact engine takes the cell. */
export const isWorkedOut = ({ policy }: PlayedCell, asked?: Engine): boolean => asked === 'exact' && !policy;

/** Throws an `InputError` if the engine that is asked for cannot play the cell. */
function engineFor(engines: CellEngines, cell: PlayedCell, asked: Engine): DuelCode {
  const { settings, axes, policy } = cell;
  // Only the scalar engine can stop to ask at each decision.
  if (policy) return { engine: 'scalar', general: engines.sampled };
  const refuse = (reason: string | undefined): 'scalar' => {
    if (asked === 'auto' || reason === undefined) return 'scalar';
    throw new InputError(`The vector engine does not cover ${referTo(axes)}: ${reason}. Use --engine auto.`);
  };
  if (asked === 'exact') return { engine: asked, general: engines.stepped };
  const general = engines.sampled;
  if (asked === 'scalar') return { engine: asked, general };
  if (asked === 'auto' && engines.inGroups && duelsOf(cell) < LONG_FOR_GROUP)
    return { engine: 'scalar', general };
  const fault = machineFault();
  const vector = fault ? new Unfit(fault) : engines.vector(settings.maxRounds);
  if (vector instanceof Unfit) return { engine: refuse(vector.reason), general };
  const enough = asked === 'vector' ? 1 : Math.min(settings.maxRounds, ROUNDS_WORTH_TRYING);
  return vector.safeRounds >= enough
    ? { engine: 'vector', general, vector, mayFallBack: asked === 'auto' }
    : { engine: 'scalar', general };
}

let lastSeed: { readonly seed: number | string; readonly words: SeedWords } | undefined;

/** Throws an `InputError` if the engine cannot play the cell. */
export function codeOf(cell: PlayedCell, engine: Engine = 'auto'): CellCode {
  const { settings, compiled, policy } = cell;
  const { seed, duels = 0 } = settings;
  if (lastSeed?.seed !== seed) lastSeed = { seed, words: seedWords(seed) };
  const engines = duels >= LONG_RUN && !policy ? compiled.engines.forLongRun() : compiled.engines;
  const codes = engines.fights.map((each) => engineFor(each, cell, engine));
  return { ...codeWith(cell, codes), policy, seed: lastSeed.words };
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

/** The same, for when its turn comes. */
export class CellRequest implements Deferred {
  readonly duels: number;
  readonly precision?: number;

  constructor(
    private readonly cell: Cell,
    private readonly engine?: Engine,
  ) {
    this.duels = duelsOf(cell);
    this.precision = cell.settings.precision;
  }

  request(): SampleRequest {
    return requestOf(this.cell, this.engine);
  }
}

/** A cell as a worker needs it, from the code of its duel, or of each fight of its day. */
export function codeWith(cell: Cell, codes: readonly DuelCode[]): Omit<CellCode, 'seed'> {
  const { compiled, settings, rulebook, names } = cell;
  const columns = { counts: compiled.counts, uses: compiled.uses };
  const fights = cell.fights?.map(({ compiled: { counts, uses } }, at) => ({
    ...codes[at]!,
    counts,
    uses,
    moves: movesOf({ counts, uses }, columns, names[0].length > 1 ? names[0].length : 0),
  }));
  return {
    ...(codes.find(({ engine }) => engine === 'scalar') ?? codes[0]!),
    ...columns,
    ...(fights && { fights }),
    endings: endingCount(rulebook.ruleset.facts.ways),
    maxRounds: settings.maxRounds,
  };
}
