// Why a table or a chart lacks a figure, which a reader might otherwise take for a 0.
import { RATIOS } from '../../engine/counts.js';
import { readUse } from '../../experiment/plan/use-names.js';
import type { CellResult } from '../../sim/results.js';
import { estimateOf } from '../claims/figures.js';
import type { Metric } from '../metrics.js';
import { unitOf } from '../metrics.js';

function reasonFor(metric: Metric, cell: CellResult): string | undefined {
  if (metric.dealer && unitOf(metric, cell) === undefined)
    return 'Damage is left out where it would add up different units.';
  if (estimateOf(cell, metric.id)) return undefined;
  if (metric.id === 'roundsToWin') return 'There is no length where too few duels are won.';
  if (readUse(metric.id)?.isWorth)
    return 'A mode has a worth only for a side with `best` or `safe` play, one against one.';
  // A cell has no entry at all for a mode that its side does not know.
  if (cell.metrics[metric.id] !== null) return undefined;
  if (readUse(metric.id)) return 'Modes have no shares where a side made no attack, or raised no defense.';
  const [stem, side] = [metric.id.slice(0, -1), metric.id.slice(-1)];
  if (stem === 'pointsLeft') return 'Points left have no figure where they are unlimited or uncounted.';
  const divisor = RATIOS.find(({ id }) => id === stem)?.per;
  if (divisor && cell.metrics[divisor + side]?.value === 0)
    return divisor === 'spent'
      ? 'There is no figure per point where none is spent.'
      : 'There is no figure per attack where none is made.';
  return 'A figure is left out where the rules in force do not count it.';
}

export function absenceNotes(metric: Metric, cells: readonly CellResult[]): string[] {
  return [...new Set(cells.flatMap((cell) => reasonFor(metric, cell) ?? []))];
}
