// A mean's interval is judged from the spread of the sample. Where a few duels make most of that spread, it is too often short.

import { ATTACK_COUNTS, COMBAT_COUNTS, columnOf } from '../engine/counts.js';
import { endingCount, SIDES } from '../engine/endings.js';
import { listSharer } from '../engine/memo.js';
import type { Cell } from '../experiment/plan/cells.js';
import { countMetricsOf } from './count-metrics.js';
import type { Measures } from './results.js';
import type { Tally } from './tally.js';
import { productsOf, roundSums, sumAt } from './tally.js';

const ENOUGH_DUELS = 30;

const sharedIds = listSharer<string>();

/** The measures, with the means and ratios to which too few duels contribute named as `rough`. */
export function withRough(measures: Measures, tally: Tally, cell: Cell): Measures {
  const { ways } = cell.rulebook.ruleset.facts;
  const { counts, uses } = cell.compiled;
  const pairs = productsOf({ counts, uses });
  const { duels, totals, products, outcomes } = tally;
  const oddDuels = duels - [...outcomes.values()].reduce((most, count) => Math.max(most, count), 0);

  /** The effective sample size (Kish's) of a column's deviations from `usual`. */
  const contributors = (column: number, usual = 0n): number => {
    const total = totals[column] ?? 0n;
    const sum = total - usual * BigInt(duels);
    const squares =
      sumAt(products, pairs, column, column) - 2n * usual * total + usual * usual * BigInt(duels);
    return squares === 0n ? 0 : Number(sum * sum) / Number(squares);
  };
  const hardlyHits = SIDES.some(
    (side) => !cell.descriptions[side].idle && contributors(columnOf(counts, 'hits', side)) < ENOUGH_DUELS,
  );
  const attackersDamage = SIDES.filter((side) => !cell.descriptions[side].idle).map((side) =>
    columnOf(counts, 'damage', side),
  );
  // What never happened is taken to be impossible, unless it is an attacker's damage, or a side had too few hits for it to show.
  const isRare = (column: number): boolean =>
    totals[column] ? contributors(column) < ENOUGH_DUELS : hardlyHits || attackersDamage.includes(column);
  /** An interval already has room for a few more duels that count 1. Points and damage can come in any size. */
  const isSmall = (column: number): boolean => {
    const { id } = counts[column >> 1]!;
    return COMBAT_COUNTS.some((count) => count.id === id)
      ? ATTACK_COUNTS.some((count) => count.id === id)
      : Boolean(totals[column]) && sumAt(products, pairs, column, column) === totals[column];
  };
  /** A count that is the same in nearly every duel, such as the points left in a one-sided fight. */
  const isNearlyConstant = (column: number): boolean => {
    if (!totals[column] || oddDuels >= ENOUGH_DUELS) return false;
    const odd = contributors(column, BigInt(Math.round(Number(totals[column]) / duels)));
    return odd === 0 || (odd >= 1 && odd <= oddDuels);
  };

  const { means, ratios } = countMetricsOf(counts);
  const ids = [
    ...means.filter(
      ({ column, share }) => !share && !isSmall(column) && (isRare(column) || isNearlyConstant(column)),
    ),
    ...ratios.filter(({ top, bottom }) => !isSmall(top) && (isRare(top) || isRare(bottom))),
  ]
    .sort((left, right) => left.side - right.side)
    .map(({ id }) => id);
  if (roundSums(tally, endingCount(ways), 'won').duels < ENOUGH_DUELS) ids.push('roundsToWin');
  const rough = ids.filter((id) => measures.metrics[id]?.low !== measures.metrics[id]?.high);
  return rough.length > 0 ? { ...measures, rough: sharedIds(rough) } : measures;
}
