// The second of two paired cells less the first, metric by metric.
import type { Count } from '../engine/counts.js';
import { columnOf, ratiosOf } from '../engine/counts.js';
import { DRAWS, endingCount, SIDE_NAMES, SIDES } from '../engine/endings.js';
import type { RulesetFacts } from '../engine/ruleset.js';
import type { Estimate } from './intervals.js';
import { around, tango } from './intervals.js';
import { crossesOf, KINDS } from './pair-tally.js';
import type { Joint, Paired, Tally } from './tally.js';
import { productsOf, roundSums } from './tally.js';

type Metrics = Record<string, Estimate | null>;

const sumAt = (
  sums: readonly bigint[],
  pairs: readonly (readonly [number, number])[],
  left: number,
  right: number,
): bigint => sums[pairs.findIndex((pair) => pair[0] === left && pair[1] === right)] ?? 0n;

/** One cell's sums, by the ids of its counts. */
function sumsOf(
  tally: Tally,
  counts: readonly Count[],
  side: 0 | 1,
): { total(id: string): bigint; product(left: string, right: string): bigint } {
  const pairs = productsOf(counts);
  return {
    total: (id) => tally.totals[columnOf(counts, id, side)] ?? 0n,
    product: (left, right) =>
      sumAt(tally.products, pairs, columnOf(counts, left, side), columnOf(counts, right, side)),
  };
}

function meanDifference(total: bigint, squares: bigint, size: number): Estimate {
  const variance = Number(BigInt(size) * squares - total * total) / size / (size - 1);
  return around(Number(total) / size, Math.sqrt(variance / size), 1 / size, size, Number.NEGATIVE_INFINITY);
}

/** Whether a duel counts toward a share, by how it ended and how many deadlines it was past. */
type Holds = (kind: number, lateness: number) => boolean;

function shareDifference(
  { results }: Joint,
  size: number,
  deadlines: readonly number[],
  holds: Holds,
): Estimate {
  const stride = KINDS * (deadlines.length + 1);
  const counts = (result: number): number => Number(holds(result % KINDS, Math.floor(result / KINDS)));
  let [gained, lost] = [0, 0];
  for (const [key, duels] of results) {
    const change = counts(key % stride) - counts(Math.floor(key / stride));
    if (change > 0) gained += duels;
    if (change < 0) lost += duels;
  }
  return tango(gained, lost, size);
}

/** The differences in winA and winB. */
export function winDifferences(joint: Joint, size: number, deadlines: readonly number[]): Estimate[] {
  return SIDES.map((side) => shareDifference(joint, size, deadlines, (kind) => kind === DRAWS.length + side));
}

/** `deadlines` are in rising order. Only metrics that both rulesets have are given. */
export function differencesOf(
  first: Tally,
  { second, joint }: Paired,
  facts: readonly [RulesetFacts, RulesetFacts],
  deadlines: readonly number[],
): Metrics {
  const size = first.duels;
  const share = (holds: Holds): Estimate => shareDifference(joint, size, deadlines, holds);

  const metrics: Metrics = {};
  [metrics.winA = null, metrics.winB = null] = winDifferences(joint, size, deadlines);
  metrics.draw = share((kind) => kind < DRAWS.length);
  for (const [draw, name] of DRAWS.entries()) metrics[name] = share((kind) => kind === draw);
  for (const [passed, round] of deadlines.entries()) {
    for (const side of SIDES)
      metrics[`win${SIDE_NAMES[side]}@${round}`] = share(
        (kind, lateness) => kind === DRAWS.length + side && lateness <= passed,
      );
  }
  const [before, after] = [
    roundSums(first, endingCount(facts[0].ways)),
    roundSums(second, endingCount(facts[1].ways)),
  ];
  metrics.rounds = meanDifference(
    after.total - before.total,
    before.squares + after.squares - 2n * joint.rounds,
    size,
  );

  const [ours, theirs] = [facts[0].counts, facts[1].counts];
  const crosses = crossesOf(ours, theirs);
  for (const side of SIDES) {
    const [x, y] = [sumsOf(first, ours, side), sumsOf(second, theirs, side)];
    const cross = (left: string, right: string): bigint =>
      sumAt(joint.crosses, crosses, columnOf(ours, left, side), columnOf(theirs, right, side));
    for (const { id, share: binary } of ours.filter((count) => columnOf(theirs, count.id) >= 0)) {
      metrics[id + SIDE_NAMES[side]] = binary
        ? tango(Number(y.total(id) - cross(id, id)), Number(x.total(id) - cross(id, id)), size)
        : meanDifference(
            y.total(id) - x.total(id),
            x.product(id, id) + y.product(id, id) - 2n * cross(id, id),
            size,
          );
    }
    for (const { id, of, per } of ratiosOf(ours).filter((ratio) => ratiosOf(theirs).includes(ratio))) {
      const [t, b, u, c] = [x.total(of), x.total(per), y.total(of), y.total(per)];
      // The delta method: each duel's residual from its cell's ratio, here times that cell's divisor squared.
      const own = (sums: typeof x, top: bigint, bottom: bigint): bigint =>
        sums.product(of, of) * bottom * bottom -
        2n * top * bottom * sums.product(of, per) +
        top * top * sums.product(per, per);
      const shared =
        cross(of, of) * b * c - cross(of, per) * b * u - cross(per, of) * t * c + cross(per, per) * t * u;
      const squares = own(x, t, b) * c ** 4n + own(y, u, c) * b ** 4n - 2n * shared * (b * c) ** 2n;
      const error = Math.sqrt((Number(squares) * size) / (size - 1)) / Number(b * c) ** 2;
      metrics[id + SIDE_NAMES[side]] =
        b * c === 0n
          ? null
          : around(
              Number(u * b - t * c) / Number(b * c),
              error,
              1 / Math.min(Number(b), Number(c)),
              size,
              Number.NEGATIVE_INFINITY,
            );
    }
  }
  return metrics;
}
