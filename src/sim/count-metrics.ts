// The metrics that a ruleset's counts give, for each side, with their columns.
import type { Count } from '../engine/counts.js';
import { columnOf, ratiosOf } from '../engine/counts.js';
import { SIDE_NAMES, SIDES } from '../engine/endings.js';
import { onceEach } from '../engine/memo.js';

export const countMetricsOf = onceEach((counts: readonly Count[]) => ({
  means: counts.flatMap(({ id, share }, index) =>
    SIDES.map((side) => ({ id: id + SIDE_NAMES[side], side, column: 2 * index + side, share })),
  ),
  ratios: ratiosOf(counts).flatMap(({ id, of, per }) =>
    SIDES.map((side) => ({
      id: id + SIDE_NAMES[side],
      side,
      top: columnOf(counts, of, side),
      bottom: columnOf(counts, per, side),
    })),
  ),
}));
