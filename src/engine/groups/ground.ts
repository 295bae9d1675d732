// Distances between combatants. A set of them is a word of bits, whose lowest stands for the one at `first`.

/** Positions are kept in thousandths of a foot. */
export const PER_FOOT = 1000;

/** The square of a distance, which is a whole number. So foes who are equally near tie. */
export const squareDistance = (x: number, y: number, toX: number, toY: number): number =>
  (toX - x) * (toX - x) + (toY - y) * (toY - y);

/** Rounded to a thousandth of a foot, so that a range includes its limit on a diagonal too. */
export const distance = (x: number, y: number, toX: number, toY: number): number =>
  Math.round(Math.sqrt(squareDistance(x, y, toX, toY))) / PER_FOOT;

export function bitCount(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
