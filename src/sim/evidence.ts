import { Fault } from '../engine/compile/general/runtime.js';
import { countedUses, useColumns } from '../engine/compile/uses.js';
import { columnOf } from '../engine/counts.js';
import { BranchingDice } from '../engine/dice/branching.js';
import { Referee } from '../engine/duel.js';
import type { Ending } from '../engine/endings.js';
import { endingCount, SIDES } from '../engine/endings.js';
import { Memo } from '../engine/memo.js';
import type { Cell } from '../experiment/plan/cells.js';
import { unlessFault } from './faults.js';
import type { Estimate } from './intervals.js';
import { certain, mean, partOf, ratio, tango, wilson } from './intervals.js';
import type { Evidence } from './measures.js';
import type { Tally } from './tally.js';
import { productsOf, ratioSums, roundSums, sumAt } from './tally.js';
import { duelCost } from './task.js';

const SIZES_KEPT = 8;

/** The estimates that follow from a count and the number of duels alone, which many cells then share. */
const bySize = new Memo<number, { readonly shares: Memo<number, Estimate>; readonly never: Estimate }>(
  SIZES_KEPT,
);

/** What a sample says of its cell. */
export function evidenceOf(tally: Tally, cell: Cell): Evidence {
  const { duels, outcomes } = tally;
  const { ways } = cell.rulebook.ruleset.facts;
  const { counts, uses } = cell.compiled;
  const pairs = productsOf({ counts, uses });
  const total = (column: number): bigint => tally.totals[column] ?? 0n;
  const product = (left: number, right: number): bigint => sumAt(tally.products, pairs, left, right);

  const allAlike =
    outcomes.size === 1 &&
    tally.totals
      .slice(0, 2 * counts.length)
      .every((sum, column) => sum * sum === BigInt(duels) * product(column, column));
  const [first, width] = [2 * counts.length, useColumns(countedUses(uses))];
  const isCertain = allAlike && noDieDecides(cell, (column) => column < first || column >= first + width);
  // A random choice of modes can still leave the outcome fixed.
  const isUseCertain = isCertain && (width === 0 || noDieDecides(cell, () => true));
  const sure = (estimate: Estimate): Estimate => (isCertain ? certain(estimate.value) : estimate);
  const idle = SIDES.filter((side) => cell.descriptions[side].idle).flatMap((side) =>
    ['attacks', 'hits', 'damage'].map((id) => columnOf(counts, id, side)),
  );
  const hits = SIDES.map((side) => columnOf(counts, 'hits', side));
  const { shares, never } = bySize.of(duels, () => ({ shares: new Memo(), never: mean(0n, 0n, duels) }));
  const share = (count: number): Estimate => sure(shares.of(count, () => wilson(count, duels)));

  return {
    outcomes,
    weight: duels,
    share,
    net: (gained, lost) => sure(tango(gained, lost, duels)),
    countShare: (column) => share(Number(total(column))),
    mean: (column) =>
      idle.includes(column) && total(column) === 0n
        ? certain(0)
        : sure(product(column, column) === 0n ? never : mean(total(column), product(column, column), duels)),
    rounds: () => {
      const sums = roundSums(tally, endingCount(ways));
      return sure(mean(sums.total, sums.squares, duels));
    },
    roundsToWin: () => {
      const won = roundSums(tally, endingCount(ways), 'won');
      return won.duels === 0 ? null : sure(mean(won.total, won.squares, won.duels));
    },
    ratio: (top, bottom) => {
      const estimate = ratio(ratioSums(tally, pairs, top, bottom), duels);
      if (estimate === null) return null;
      const isShare = hits.includes(top) && estimate.value <= 1;
      return sure(isShare ? { ...estimate, high: Math.min(1, estimate.high) } : estimate);
    },
    hasAny: (column) => total(column) > 0n,
    use: (mode, all) => {
      const estimate = partOf(ratioSums(tally, pairs, mode, all), duels);
      return estimate && isUseCertain ? certain(estimate.value) : estimate;
    },
  };
}

/** Past this many rounds in all, the cell is given the intervals of any other sample, which is never wrong. */
const MOST_ROUNDS_TRIED = 20_000;
/** The same for a large group, in rounds of an ordinary duel, which keeps this to a fraction of a second. */
const MOST_WORK = 200_000;

/** Whether the duel is deterministic. A sample of identical duels does not prove that. */
function noDieDecides({ compiled, settings }: Cell, matters: (column: number) => boolean): boolean {
  const { decisions, carried } = compiled.engines.sampled;
  if (decisions || carried) return false;
  const referee = new Referee(compiled.engines.duel(), settings.maxRounds);
  const dice = new BranchingDice();
  const roundCost = duelCost(compiled.engines.sampled, 1);
  let work = 0;
  const playWithinLimit = (): Ending | undefined => {
    const steps = referee.steps(dice);
    for (; work < MOST_WORK; work += roundCost / Math.max(1, referee.duel.turns)) {
      const step = steps.next();
      if (step.done) return step.value;
    }
    return undefined;
  };
  let first: string | undefined;
  for (let tried = 0; tried < MOST_ROUNDS_TRIED; tried += referee.rounds + 1) {
    const ending = unlessFault(playWithinLimit);
    if (ending === undefined || ending instanceof Fault) return false;
    const result = `${ending} ${referee.rounds} ${referee.duel.counts.filter((_, column) => matters(column))}`;
    first ??= result;
    if (result !== first) return false;
    if (!dice.nextBranch()) return true;
  }
  return false;
}
