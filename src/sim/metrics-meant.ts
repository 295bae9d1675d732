import { SIDE_KEYS } from '../engine/endings.js';
import { metricsMeant } from '../experiment/plan/use-names.js';
import type { CellResult } from './results.js';

/** The metrics that a name such as `useA` stands for in some cells' results. */
export function meantIn(cells: readonly CellResult[], metric: string): string[] {
  const each = cells.flatMap((cell) =>
    metricsMeant(
      metric,
      (side) => cell[SIDE_KEYS[side]].modes,
      (id) => id in cell.metrics,
    ),
  );
  return [...new Set(each)];
}
