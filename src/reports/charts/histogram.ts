import { printable } from '../words.js';
import type { Dimension, Plot } from './layout.js';
import { combinations, DESCRIBED, faceted, legendOf } from './layout.js';
import type { Part } from './stacks.js';

const MOST_BARS = 60;
/** The longest duels are gathered into the last bar, if together they are rarer than this. */
const TAIL = 0.001;

/** `shares[facet][part][round]` is the share of that facet's duels that ended so in that round. */
export function roundsHistogram(
  dimensions: readonly Dimension[],
  parts: readonly Part[],
  shares: readonly (readonly (readonly number[])[])[],
): Plot {
  const { headings } = combinations(dimensions);
  const last = Math.max(1, ...shares.map(lastWorthDrawing));
  const size = Math.ceil(last / MOST_BARS);
  const binOf = (round: number): number => Math.ceil(Math.min(round, last) / size);

  const values = shares.flatMap((byPart, facet) => {
    const heights: number[] = [];
    return byPart.flatMap((byRound, series) => {
      const bins = new Map<number, number>();
      byRound.forEach((share, round) => {
        if (share > 0) bins.set(binOf(round), (bins.get(binOf(round)) ?? 0) + share);
      });
      return [...bins].map(([bin, share]) => {
        const from = heights[bin] ?? 0;
        heights[bin] = from + share;
        const first = Math.max(0, (bin - 1) * size + 1);
        const rounds = size === 1 ? `round ${bin}` : `rounds ${first} to ${bin * size}`;
        const about = printable(
          `${parts[series]?.label}, ${rounds}: about ${Number((100 * share).toPrecision(2))}%`,
        );
        return { facet, series, start: first - 0.45, end: bin * size + 0.45, from, to: from + share, about };
      });
    });
  });

  return (look) => {
    const width = look.width - 48;
    const key = legendOf(
      parts.map(({ label }) => label),
      look,
      width,
    );
    const inner = {
      width,
      height: headings.length > 1 ? 72 : 170,
      mark: { type: 'rect' },
      encoding: {
        x: {
          field: 'start',
          type: 'quantitative',
          scale: {
            domain: [
              Math.min(0.5, ...values.map(({ start }) => start)),
              Math.max(5, binOf(last) * size) + 0.5,
            ],
            nice: false,
            zero: false,
          },
          axis: {
            title: 'Round in which the duel ended',
            grid: false,
            format: 'd',
            tickMinStep: 1,
            tickCount: 8,
          },
        },
        x2: { field: 'end' },
        y: {
          field: 'to',
          type: 'quantitative',
          axis: { title: null, format: '~%', tickCount: headings.length > 1 ? 2 : 4 },
        },
        y2: { field: 'from' },
        color: {
          field: 'series',
          type: 'nominal',
          scale: { domain: parts.map((_, position) => position), range: parts.map(({ colour }) => colour) },
          legend: { ...key.legend, symbolType: 'square' },
        },
        ...DESCRIBED,
      },
    };
    const spec = faceted(inner, values, [key.param], headings, look);
    // A stalemate falls in one round, and on a shared scale that bar would flatten all the others.
    return headings.length > 1 ? { ...spec, resolve: { scale: { y: 'independent' } } } : spec;
  };
}

function lastWorthDrawing(byPart: readonly (readonly number[])[]): number {
  let round = Math.max(...byPart.map(({ length }) => length));
  for (let tail = 0; round > 0 && tail < TAIL; ) {
    round--;
    tail += byPart.reduce((sum, byRound) => sum + (byRound[round] ?? 0), 0);
  }
  return round;
}
