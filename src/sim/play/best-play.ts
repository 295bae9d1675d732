// Gives the cells with `play: best` their tactics.
import type { Side } from '../../engine/endings.js';
import { SIDE_KEYS, SIDES } from '../../engine/endings.js';
import type { Tree } from '../../engine/fields.js';
import { nest } from '../../experiment/input/tree.js';
import type { Cell } from '../../experiment/plan/cells.js';
import { remade } from '../../experiment/plan/cells.js';
import type { BestPlay, BySideKey } from '../../experiment/plan/open-choices.js';
import { fingerprintOf } from '../../experiment/plan/reads.js';
import type { Progress } from '../schedule.js';
import type { Runner } from '../task.js';
import type { Found, SearchOptions } from './search.js';
import { typedMix } from './typed.js';

interface Context {
  readonly runner: Runner;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  /** Hears of each search as it ends. */
  readonly onFound?: (cell: Cell, best: BestPlay) => void;
}

/** So that the workers play one cell's duels while this thread sets up another's. */
const CELLS_AT_ONCE = 2;
const SEARCHES_KEPT = 500;

export const awaitsSearch = ({ open }: Cell): boolean => open !== undefined;

const byKey = <Value>(make: (side: Side) => Value | undefined): BySideKey<Value> =>
  Object.fromEntries(
    SIDES.flatMap((side) => (make(side) === undefined ? [] : [[SIDE_KEYS[side], make(side)]])),
  );

/** The cell with these tactics in the place of `best`. It is still described as it was typed. */
export async function playing(cell: Cell, best: BestPlay, signal?: AbortSignal): Promise<Cell> {
  const over: Record<string, Tree> = {};
  for (const side of SIDES) {
    const key = SIDE_KEYS[side];
    const play = best.tactics[key];
    for (const path of play ? (cell.open?.[side]?.paths ?? []) : [])
      over[key] = { ...over[key], ...nest([...path.split('.').slice(1), 'play'], play) };
  }
  const [made] = (await remade([cell], over, signal)) as [Cell];
  const { sides, descriptions, settings } = cell;
  // Any rule that the search read could change which tactics are best.
  const { reads, restsOn, modes } = cell.compiled;
  return {
    ...made,
    sides,
    descriptions,
    settings,
    compiled: { ...made.compiled, reads, restsOn, modes },
    best,
  };
}

export function bestPlayOf({ mixes, choices, gains, duels, converged }: Found): BestPlay {
  return {
    tactics: byKey((side) => mixes[side] && typedMix(mixes[side], choices[side]!)),
    search: { duels, converged, gain: byKey((side) => gains[side]) },
  };
}

/** A cell is often played again with more duels, and its search would find the same. */
const searches = new WeakMap<Runner, Map<string, Found>>();

export async function searchOf(cell: Cell, options: SearchOptions): Promise<Found> {
  const { Search } = await import('./search.js');
  if (options.pool) return new Search(cell, options).run();
  const { seed, searchEffort, surprise } = cell.settings;
  const key = JSON.stringify([seed, searchEffort, surprise, cell.open, cell.sides, fingerprintOf(cell)]);
  const known = searches.get(options.runner) ?? new Map<string, Found>();
  searches.set(options.runner, known);
  const found = known.get(key) ?? (await new Search(cell, options).run());
  if (known.size === SEARCHES_KEPT) known.clear();
  known.set(key, found);
  return found;
}

/** The same cells, with a search for each that awaits one. */
export async function withBestPlay(cells: readonly Cell[], context: Context): Promise<readonly Cell[]> {
  const open = [...cells.keys()].filter((position) => awaitsSearch(cells[position]!));
  if (open.length === 0) return cells;
  const { runner, signal, onProgress, onFound } = context;
  const played = [...cells];
  const spent = new Map<number, number>();
  const queue = open.values();
  const work = async (): Promise<void> => {
    for (const position of queue) {
      const onSpent = (share: number): void => {
        spent.set(position, share);
        const done = [...spent.values()].reduce((total, each) => total + each);
        onProgress?.({ done, total: open.length, searching: true });
      };
      const found = await searchOf(cells[position]!, { runner, signal, onSpent });
      const best = bestPlayOf(found);
      onFound?.(cells[position]!, best);
      played[position] = await playing(cells[position]!, best, signal);
      onSpent(1);
    }
  };
  await Promise.all(Array.from({ length: CELLS_AT_ONCE }, work));
  return played;
}
