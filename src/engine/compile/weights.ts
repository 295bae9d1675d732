// Weights, as the engines draw by them.

/** The most that whole weights may add up to, and the most for which lanes draw by them a quicker way. */
export const SMALL_TOTAL = 2 ** 9 - 1;
const WEIGHTS_TOTAL = 2 ** 15 - 1;

const totalOf = (weights: readonly number[]): number => weights.reduce((total, weight) => total + weight);
const gcd = (left: number, right: number): number => (right === 0 ? left : gcd(right, left % right));

/** Small whole numbers in the same proportion, if there are any. They pick the same option for every draw. */
function wholeWeights(weights: readonly number[]): number[] | undefined {
  // The weights that people type are decimals, and those that programs work out are mostly thirds to ninths.
  const scaled = weights.map((weight) => weight * 252e4);
  if (scaled.some((weight) => Math.abs(weight - Math.round(weight)) > 1e-15 * weight)) return undefined;
  const unit = scaled.map(Math.round).reduce(gcd);
  const whole = scaled.map((weight) => Math.round(weight) / unit);
  return totalOf(whole) <= WEIGHTS_TOTAL ? whole : undefined;
}

/** `total` is what they add up to at most, which is infinite unless they are whole. */
export function drawnBy(weights: readonly number[]): { weights: readonly number[]; total: number } {
  const whole = wholeWeights(weights);
  if (whole === undefined) return { weights, total: Infinity };
  return { weights: whole, total: totalOf(whole) <= SMALL_TOTAL ? SMALL_TOTAL : WEIGHTS_TOTAL };
}
