// A quick look at a game: the values that its positions hold, and a sample of them that tells how many there are.
import type { Span } from './net.js';
import { Positions } from './positions.js';
import type { Stage } from './stage.js';
import { Random, Walk } from './walk.js';

export interface Survey {
  /** How many positions it met. */
  readonly met: number;
  /** Some of them, one after another. */
  readonly sample: Int32Array;
  /** The mean chance of an outcome, once both sides have chosen. It is 1 in a game with no dice. */
  readonly certainty: number;
  /** The most outcomes that a stage had. */
  readonly widest: number;
  /** Of each word of a position. */
  readonly spans: readonly Span[];
}

const OUTCOMES = 1_000_000;
const SAMPLED = 8192;
const LONGEST_DUEL = 200;
/** It ends early after so many duels in a row that meet nothing new. */
const PATIENCE = 200;

/** Each duel goes on to the outcome that has been met least, however unlikely, which spreads them over the game. */
export function survey(stage: Stage): Survey {
  const { rows, width, stride, game } = stage;
  const random = new Random(1);
  const walk = new Walk(stage);
  const positions = new Positions(width);
  const times: number[] = [];
  const sample = new Int32Array(SAMPLED * width);
  const [lows, highs] = [Array<number>(width).fill(0), Array<number>(width).fill(0)];
  const widen = (words: Int32Array, from: number): void => {
    for (let at = 0; at < width; at++) {
      lows[at] = Math.min(lows[at]!, words[from + at]!);
      highs[at] = Math.max(highs[at]!, words[from + at]!);
    }
  };
  const note = (id: number, row: number): void => {
    const place = id < SAMPLED ? id : random.below(id + 1);
    if (place < SAMPLED) sample.set(rows.subarray(row, row + width), place * width);
    widen(rows, row);
  };
  let [outcomes, chances, widest] = [0, 0, 0];
  for (let stale = 0; outcomes < OUTCOMES && stale < PATIENCE; stale++) {
    walk.begin(random);
    if (!walk.isOver) widen(walk.position, 0);
    for (let left = LONGEST_DUEL; left > 0 && !walk.isOver; left--) {
      stage.expand(walk.position);
      outcomes += stage.outcomes;
      widest = Math.max(widest, stage.outcomes);
      for (let at = 0; at < stage.outcomes; at++) chances += stage.chances[at]!;
      let [next, least] = [0, Infinity];
      for (let row = 0; row < stage.outcomes * stride; row += stride) {
        if (rows[row]! < 0) continue;
        const id = positions.add(rows, row);
        if (id === times.length) {
          stale = times[id] = 0;
          note(id, row);
        }
        const score = times[id]!++ + random.next();
        if (score < least) [next, least] = [row, score];
      }
      walk.position.set(rows.subarray(next, next + width));
    }
  }
  highs[0] = game.cuts - 1;
  return {
    met: times.length,
    sample: sample.slice(0, times.length * width),
    certainty: chances / Math.max(1, outcomes),
    widest,
    spans: lows.map((low, at) => ({ low, high: highs[at]! })),
  };
}
