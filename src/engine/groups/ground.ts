// Distances between combatants. A set of them is a word of bits, whose lowest stands for the one at `first`.

/** Positions are kept in thousandths of a foot. */
export const PER_FOOT = 1000;

/** Rounded to a thousandth of a foot, so that a range includes its limit on a diagonal too. */
export const distance = (x: number, y: number, toX: number, toY: number): number =>
  Math.round(Math.sqrt((toX - x) * (toX - x) + (toY - y) * (toY - y))) / PER_FOOT;

/** For the nearest foe, with no rounding to make a tie. */
export function squareFeet(x: number, y: number, toX: number, toY: number): number {
  const across = toX / PER_FOOT - x / PER_FOOT;
  const down = toY / PER_FOOT - y / PER_FOOT;
  return across * across + down * down;
}

export function bitCount(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
