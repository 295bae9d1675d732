// Which engine plays a cell.
import { ROUNDS_WORTH_TRYING } from '../engine/compile/vector/bounds.js';
import { Unfit } from '../engine/compile/vector/lanes.js';
import { InputError } from './input/problems.js';
import type { Cell } from './plan/cells.js';
import { referTo } from './plan/warnings.js';
import type { Game } from './work.js';

export const ENGINES = ['auto', 'vector', 'scalar', 'exact'] as const;
export type Engine = (typeof ENGINES)[number];

/** From so many duels, a cell's code with its dice built in saves more time than it takes to compile. */
const LONG_RUN = 5_000_000;

/** Throws an `InputError` if the engine that is asked for cannot play the cell. */
export function engineFor({ matchup, settings, axes }: Cell, asked: Engine): Pick<Game, 'rules' | 'engine'> {
  const setup = (settings.duels ?? 0) >= LONG_RUN ? matchup.setup.forLongRun() : matchup.setup;
  const refuse = (reason: string | undefined): 'scalar' => {
    if (asked === 'auto' || reason === undefined) return 'scalar';
    throw new InputError(`The vector engine does not cover ${referTo(axes)}: ${reason}. Use --engine auto.`);
  };
  if (asked === 'exact') return { engine: asked, rules: { general: setup.stepped } };
  const general = setup.sampled;
  if (asked === 'scalar') return { engine: asked, rules: { general } };
  const vector = setup.vector(settings.maxRounds);
  if (vector instanceof Unfit) return { engine: refuse(vector.reason), rules: { general } };
  const enough = asked === 'vector' ? 1 : Math.min(settings.maxRounds, ROUNDS_WORTH_TRYING);
  return vector.safeRounds >= enough
    ? { engine: 'vector', rules: { general, vector } }
    : { engine: 'scalar', rules: { general } };
}
