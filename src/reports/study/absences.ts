// Why a table or a chart lacks a figure, which a reader might otherwise take for a 0.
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
  // A cell has no entry at all for a mode that its side does not know.
  if (readUse(metric.id) && cell.metrics[metric.id] === null)
    return 'Modes have no shares where a side made no attack, or raised no defense.';
  return undefined;
}

export function absenceNotes(metric: Metric, cells: readonly CellResult[]): string[] {
  return [...new Set(cells.flatMap((cell) => reasonFor(metric, cell) ?? []))];
}
