// A quick look at a game, by random play: about how many positions it has, and the values in them.
import type { Span } from './net.js';
import { Positions } from './positions.js';
import type { Stage } from './stage.js';
import { Random, Walk } from './walk.js';

export interface Survey {
  /** It tends to be too low. */
  readonly positions: number;
  /** The mean number for a stage. */
  readonly outcomes: number;
  /** Of each word of a position. */
  readonly spans: readonly Span[];
}

const OUTCOMES = 400_000;
const MOST_DUELS = 20_000;
const LONGEST_DUEL = 300;

export function survey(stage: Stage): Survey {
  const { rows, width, stride } = stage;
  const random = new Random(1);
  const walk = new Walk(stage);
  const positions = new Positions(width);
  /** For each position, the last duel that came near it, and how many did. */
  const [lastDuel, duels] = [[] as number[], [] as number[]];
  const [lows, highs] = [Array<number>(width).fill(0), Array<number>(width).fill(0)];
  let [outcomes, stages] = [0, 0];
  for (let duel = 0; outcomes < OUTCOMES && duel < MOST_DUELS; duel++) {
    walk.begin(random);
    // A side that keeps to a few options goes further than one that picks them all.
    const leaning = [random.next(), random.next()];
    for (let left = LONGEST_DUEL; left > 0 && !walk.isOver; left--, stages++) {
      stage.expand(walk.position);
      outcomes += stage.outcomes;
      for (let row = 0; row < stage.outcomes * stride; row += stride) {
        if (rows[row]! < 0) continue;
        const id = positions.add(rows, row);
        if (lastDuel[id] === duel) continue;
        lastDuel[id] = duel;
        duels[id] = (duels[id] ?? 0) + 1;
        for (let at = 0; at < width; at++) {
          lows[at] = Math.min(lows[at]!, rows[row + at]!);
          highs[at] = Math.max(highs[at]!, rows[row + at]!);
        }
      }
      for (const [side, lean] of leaning.entries())
        walk.plan(
          side,
          ({ first, size }) => first + Math.floor((size - first) * (random.below(2) ? lean : random.next())),
        );
      walk.advance(random);
    }
  }
  highs[0] = stage.game.cuts - 1;
  const clock = stage.game.variables.indexOf('game clock');
  if (clock >= 0) highs[clock + 1] = stage.game.maxRounds;
  // Chao's estimate of the species that a sample has missed.
  const [once, twice] = [1, 2].map((times) => duels.filter((each) => each === times).length) as [
    number,
    number,
  ];
  return {
    positions: duels.length + (once * (once - 1)) / (2 * (twice + 1)),
    outcomes: outcomes / Math.max(1, stages),
    spans: lows.map((low, at) => ({ low, high: highs[at]! })),
  };
}
