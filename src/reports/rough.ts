// Marking a figure whose interval may be too short.
import { halfWidth } from '../sim/intervals.js';
import type { CellResult } from '../sim/results.js';

export const ROUGH_MARK = '†';
export const ROUGH_NOTE = `${ROUGH_MARK}\u00a0Few duels contribute to this figure, so it may be further off than its interval says.`;

/** An interval this short stays within a figure's last digit, even if it should be twenty times as long. */
const HARMLESS = 0.0005;

/** A rough `roundsToWin` is not shown at all. */
export function roughMarkOf(cells: readonly CellResult[], id: string): string {
  const isRough = ({ rough, metrics: { [id]: estimate } }: CellResult): boolean =>
    Boolean(estimate && id !== 'roundsToWin' && rough?.includes(id) && halfWidth(estimate) > HARMLESS);
  return cells.some(isRough) ? ROUGH_MARK : '';
}
