// The luck of a search for short lists is not in the intervals. So drift is measured with the baseline's own tactics, and what a fresh
// search gains on those is said apart.
import { A, other, SIDE_KEYS, SIDES } from '../engine/endings.js';
import { InputError } from '../experiment/input/problems.js';
import type { Cell } from '../experiment/plan/cells.js';
import type { BestPlay } from '../experiment/plan/open-choices.js';
import type { Estimate } from '../sim/intervals.js';
import { less } from '../sim/intervals.js';
import { playing } from '../sim/play/lists.js';
import type { Results } from '../sim/results.js';
import type { RunContext } from '../sim/simulate.js';
import { playCells } from '../sim/simulate.js';
import type { Axes } from './games.js';
import { matchCells } from './match.js';

/** What a side gains in wins less defeats by a fresh search, while the other keeps to the baseline's tactics. */
export interface SearchGain {
  readonly axes: Axes;
  readonly side: 'a' | 'b';
  readonly gain: Estimate;
  readonly tactics: NonNullable<BestPlay['tactics']['a']>;
}

/** By position, the cells with the baseline's tactics. One is left out if these rules no longer allow them. */
export async function withStoredTactics(
  cells: readonly Cell[],
  results: Results,
  baseline: Results,
  signal?: AbortSignal,
): Promise<Map<number, Cell>> {
  const stored = matchCells(baseline, results);
  const found = new Map<number, Cell>();
  for (const [position, cell] of cells.entries()) {
    const { tactics: lists, play } = stored.get(results.cells[position]!) ?? {};
    // Those of solved or learned play only sum it up.
    const tactics = cell.open && (play?.method ?? 'simple') === 'simple' && lists;
    if (!tactics || SIDES.some((side) => !cell.open![side] !== !tactics[SIDE_KEYS[side]])) continue;
    try {
      found.set(position, await playing(cell, { tactics }, signal));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return found;
}

/** `netA` is A's under the stored tactics, which are `stored`'s. */
export async function gainsOn(
  cell: Cell,
  stored: Cell,
  netA: Estimate,
  context: RunContext,
): Promise<SearchGain[]> {
  const { tactics } = stored.best!;
  const isMirror = JSON.stringify([cell.sides[0], tactics.a]) === JSON.stringify([cell.sides[1], tactics.b]);
  const gains: SearchGain[] = [];
  for (const side of SIDES.filter((each) => cell.open![each] && (each === A || !isMirror))) {
    const [own, foe] = [SIDE_KEYS[side], SIDE_KEYS[other(side)]];
    const replying = tactics[foe]
      ? await playing(cell, { tactics: { [foe]: tactics[foe] } }, context.signal)
      : cell;
    const { measures, best } = (await playCells([replying], context))[0]!;
    const gain = side === A ? less(measures.metrics.netA!, netA) : less(netA, measures.metrics.netA!);
    gains.push({ axes: cell.axes, side: own, gain, tactics: best!.tactics[own]! });
  }
  return gains;
}
