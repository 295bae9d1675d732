import type { Tree } from '../../engine/fields.js';
import { own } from '../../experiment/input/tree.js';
import type { CellResult } from '../../sim/results.js';
import type { Panel } from '../panel.js';

/** Whether a cell's value on an axis is a mode that its side never gets to use, for want of points or of range. */
export function isUnusable({ rulebook }: Panel, cell: CellResult, path: string): boolean {
  const [, key, choice] = /^([ab])\.(attack|defense)$/.exec(path) ?? [];
  const mode = cell.axes[path];
  if (key === undefined || mode === 'none') return false;
  const [side, foe] = key === 'a' ? (['a', 'b'] as const) : (['b', 'a'] as const);
  if (choice === 'attack') return cell[side].idle;

  // The stored cost is the scenario's, so it cannot be trusted where an axis varies the rules.
  if (typeof mode !== 'string' || Object.keys(cell.axes).some((each) => each.startsWith('rules')))
    return false;
  const cost = own(own(rulebook.tables.defenses as Tree, mode), 'cost');
  const mean = (stem: string, who: string): number | undefined =>
    cell.metrics[stem + who.toUpperCase()]?.high;
  const { pointsUnit } = rulebook.ruleset;
  const drained = pointsUnit !== undefined && cell[foe].damageUnit === pointsUnit ? mean('damage', foe) : 0;
  const points =
    (mean('spent', side) ?? 0) + (mean('pointsLeft', side) ?? Number.POSITIVE_INFINITY) + (drained ?? 0);
  return typeof cost === 'number' && cost > points + 1e-9;
}
