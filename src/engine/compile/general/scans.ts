// The questions about a whole side that a group's sampler asks most often, as JavaScript for it to call. Each is written
// for its own lists, so that V8 can build those in.

import { PER_FOOT } from '../../groups/ground.js';

/** Runs `body` for each of `set`, with `square` as its squared distance from `who`. */
const eachSquare = (x: string, y: string, body: string): string =>
  `const first = firsts[side] + 31, fromX = ${x}[who], fromY = ${y}[who];
  for (let left = set; left !== 0; left &= left - 1) {
    const bit = left & -left, other = first - Math.clz32(bit) | 0;
    const across = ${x}[other] - fromX, down = ${y}[other] - fromY, square = across * across + down * down;
    ${body}
  }`;

/** Of `(set, side, who, less, most)`: those whose distance from `who`, less so many feet, is at most so many. */
export const within = (x: string, y: string): string =>
  `if (set === 0) return 0;
  let steps = Math.round((less + most) * ${PER_FOOT}), found = 0;
  if (!(steps / ${PER_FOOT} - less <= most)) steps--;
  const limit = steps < 0 ? 0 : (steps + 0.5) * (steps + 0.5);
  ${eachSquare(x, y, 'found |= bit & -(square < limit | 0);')}
  return found;`;

/**
 * Of `(set, side, who)`: the first of the nearest to `who`. It begins with the one that it found last time, since a
 * search that seldom finds a nearer is guessed right by the processor.
 */
export const nearest = (x: string, y: string): string =>
  `let found = guesses[who];
  if (sides[found] !== side || (set & bits[found]) === 0) found = firsts[side] + 31 - Math.clz32(set & -set) | 0;
  set ^= bits[found];
  let least = (part = ${x}[found] - ${x}[who], part * part) + (part = ${y}[found] - ${y}[who], part * part);
  ${eachSquare(x, y, 'if (square <= least && (square < least || other < found)) { found = other; least = square; }')}
  return guesses[who] = found;`;
