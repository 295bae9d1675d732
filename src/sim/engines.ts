// Which engine plays a cell.
import { ROUNDS_WORTH_TRYING } from '../engine/compile/vector/bounds.js';
import { machineFault } from '../engine/compile/vector/lane-sampler.js';
import { Unfit } from '../engine/compile/vector/lanes.js';
import { InputError } from '../experiment/input/problems.js';
import type { Cell } from '../experiment/plan/cells.js';
import { referTo } from '../experiment/plan/warnings.js';
import type { CellCode } from './task.js';

export const ENGINES = ['auto', 'vector', 'scalar', 'exact'] as const;
export type Engine = (typeof ENGINES)[number];

/** From so many duels, a cell's code with its dice built in saves more time than it takes to compile. */
const LONG_RUN = 5_000_000;

/** Throws an `InputError` if the engine that is asked for cannot play the cell. */
export function engineFor(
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
