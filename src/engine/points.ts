// What `pointsScale` does to a combatant's points.

/** In binary 100 × 0.29 falls just short of 29. */
export const scalePoints = (points: number, scale: number): number => Math.floor(points * scale + 1e-9);

/** Far above any strength that is rolled, and low enough that no product passes 32 bits. */
export const LARGEST_BOTTOM = 20_000;

/** A fraction that rounds whole numbers down as the scale does, since a duel has no decimals. */
export function fractionOf(scale: number): readonly [top: number, bottom: number] {
  let [top, bottom] = [0, 1];
  for (let next = 1; next <= LARGEST_BOTTOM && scale - top / bottom > 1e-14; next++)
    if (scalePoints(next, scale) * bottom > top * next) [top, bottom] = [scalePoints(next, scale), next];
  return [top, bottom];
}
