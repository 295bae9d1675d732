import { Memo } from '../engine/memo.js';

/** A figure with its 95% interval. */
export interface Estimate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

/** The normal distribution's 97.5% point. */
export const Z = 1.959963984540054;

/** A third of a cell's figures are one of these. */
const [NEVER, ALWAYS] = [0, 1].map((value) => ({ value, low: value, high: value })) as [Estimate, Estimate];

export function certain(value: number): Estimate {
  return Object.is(value, 0) ? NEVER : value === 1 ? ALWAYS : { value, low: value, high: value };
}

export function negated({ value, low, high }: Estimate): Estimate {
  // Subtracted from 0, so that none is −0.
  return { value: 0 - value, low: 0 - high, high: 0 - low };
}

/** One figure less another, with an interval that holds whatever their correlation is. */
export function less(after: Estimate, before: Estimate): Estimate {
  return { value: after.value - before.value, low: after.low - before.high, high: after.high - before.low };
}

/** Wilson's score interval, which has a width even at 0 and at 1. */
export function wilson(successes: number, trials: number, z = Z): Estimate {
  const value = successes / trials;
  const pull = (z * z) / trials;
  const centre = (value + pull / 2) / (1 + pull);
  const half = Math.sqrt(pull * (value * (1 - value) + pull / 4)) / (1 + pull);
  return { value, low: successes === 0 ? 0 : centre - half, high: successes === trials ? 1 : centre + half };
}

/** For 1 to 4 degrees of freedom, where the series below is not yet right to four figures. */
const STUDENT = [12.7062, 4.3027, 3.1824, 2.7764];

const points = new Memo<number, number>();

/** Student's 97.5% point for a sample of this size, by Fisher's series. A library would slow every start. */
export function student(size: number): number {
  const freedom = Math.max(1, size - 1);
  const series = (): number =>
    [2.37227, 2.8225, 2.55585, 1.58953].reduce((sum, term, power) => sum + term / freedom ** (power + 1), Z);
  return STUDENT[freedom - 1] ?? points.of(freedom, series);
}

/**
 * `error` is the standard error, and `step` what the value would move by if one duel counted 1 more.
 * Room for about four such steps is added in quadrature, as Wilson's interval has it: a rare event that
 * this sample happened to miss then leaves an interval, and a common one is not widened at all.
 */
export function around(value: number, error: number, step: number, size: number, floor = 0): Estimate {
  // One duel shows no spread at all, so it is given one as large as itself.
  const half = Math.hypot(student(size) * (size === 1 ? value : error), Z * Z * step);
  return { value, low: Math.max(floor, value - half), high: value + half };
}

export const average = (values: readonly number[]): number =>
  values.reduce((sum, each) => sum + each) / values.length;

/** The mean of a few figures, each from a run of its own. */
export function ofRuns(values: readonly number[]): Estimate {
  const { length } = values;
  const center = average(values);
  const variance = values.reduce((sum, each) => sum + (each - center) ** 2, 0) / (length - 1);
  return around(center, Math.sqrt(variance / length), 0, length, -Infinity);
}

/** The mean of a count. Differences are taken in whole numbers, where nothing cancels. */
export function mean(total: bigint, squares: bigint, size: number): Estimate {
  const variance = Number(BigInt(size) * squares - total * total) / size / (size - 1);
  return around(Number(total) / size, Math.sqrt(variance / size), 1 / size, size);
}

export interface RatioSums {
  readonly top: bigint;
  readonly bottom: bigint;
  readonly topSquares: bigint;
  readonly bottomSquares: bigint;
  readonly products: bigint;
}

/** The sum of the squares of each duel's residual from the ratio, times the divisor squared. */
export function residualsOf({ top, bottom, topSquares, bottomSquares, products }: RatioSums): bigint {
  return topSquares * bottom * bottom - 2n * top * bottom * products + top * top * bottomSquares;
}

/** One total over another, by the delta method, since a duel's attacks are not independent trials. */
export function ratio(sums: RatioSums, size: number, step = 1 / Number(sums.bottom)): Estimate | null {
  const { top, bottom } = sums;
  if (bottom === 0n) return null;
  const error = Math.sqrt((Number(residualsOf(sums)) * size) / (size - 1)) / Number(bottom) ** 2;
  return around(Number(top) / Number(bottom), error, step, size);
}

/** The part of a ratio's divisor that one duel has, where the duels that have any count by their size. */
export function oneDuelOf({ bottom, bottomSquares }: RatioSums): number {
  return Number(bottomSquares) / Number(bottom) ** 2;
}

/** A part of a total. It has room for a rare duel that adds all of its own to that part. */
export function partOf(sums: RatioSums, size: number): Estimate | null {
  const estimate = ratio(sums, size, oneDuelOf(sums));
  return estimate && { ...estimate, high: Math.min(1, estimate.high) };
}

/**
 * The mean of several cells' figures. Cells share dice, so their errors may not cancel at all: the mean of
 * their bounds holds whatever their correlation is.
 */
export function meanOf(estimates: readonly (Estimate | null | undefined)[]): Estimate | null {
  let [known, value, low, high] = [0, 0, 0, 0];
  for (const each of estimates) {
    if (!each) continue;
    known++;
    value += each.value;
    low += each.low;
    high += each.high;
  }
  return known === 0 ? null : { value: value / known, low: low / known, high: high / known };
}

/** Whether two figures lie within noise of each other. The slack is for exact ones, which differ in their last bits. */
export function overlap(left: Estimate, right: Estimate): boolean {
  return left.low <= right.high + 1e-12 && right.low <= left.high + 1e-12;
}

/**
 * Tango's score interval for the difference of two paired shares, from the duels that differ. If none does,
 * it still leaves room for a difference too rare to have shown.
 */
export function tango(gained: number, lost: number, size: number): Estimate {
  const value = (gained - lost) / size;
  const isPlausible = (shift: number): boolean => {
    const b = (2 * size - gained + lost) * shift - gained - lost;
    const lostShare =
      (Math.sqrt(Math.max(0, b * b + 8 * size * lost * shift * (1 - shift))) - b) / (4 * size);
    return (gained - lost - size * shift) ** 2 <= Z * Z * size * (2 * lostShare + shift * (1 - shift));
  };
  const bound = (end: number): number => {
    let [inside, outside] = [value, end];
    for (let step = 0; step < 50; step++) {
      const middle = (inside + outside) / 2;
      if (isPlausible(middle)) inside = middle;
      else outside = middle;
    }
    return inside;
  };
  return { value, low: bound(-1), high: bound(1) };
}

/** The half-width of an interval, on its wider side. */
export function halfWidth({ value, low, high }: Estimate): number {
  return Math.max(value - low, high - value);
}
