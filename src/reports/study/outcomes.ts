import type { CellResult, Outcome } from '../../sim/results.js';
import type { Part } from '../charts/stacks.js';
import { COLOURS } from '../charts/theme.js';
import type { Names } from '../metrics.js';

export interface OutcomePart extends Part {
  readonly id: string;
}

const DRAW_PARTS: readonly OutcomePart[] = [
  { id: 'stalemate', label: 'Stalemate', colour: '#c9cdd3', pale: true },
  { id: 'timeout', label: 'Timeout', colour: '#f0e442', pale: true },
  { id: 'mutual', label: 'Both beaten', colour: '#3d434c' },
];

export function outcomeParts([a, b]: Names): (OutcomePart & { readonly id: Outcome })[] {
  return [
    { id: 'winA', label: `${a} wins`, colour: COLOURS.a },
    { id: 'draw', label: 'Draw', colour: COLOURS.draw, pale: true },
    { id: 'winB', label: `${b} wins`, colour: COLOURS.b },
  ];
}

/** Wins at the two ends, and between them each kind of draw that occurs, since they mean different things. */
export function endingParts(names: Names, cells: readonly CellResult[]): OutcomePart[] {
  const draws = DRAW_PARTS.filter(({ id }) => cells.some(({ metrics }) => metrics[id]?.value));
  return outcomeParts(names).flatMap((part) => (part.id === 'draw' ? draws : [part]));
}

/** The share of duels that ended so in each round, with each cell weighted equally. */
export function pooledRounds(cells: readonly CellResult[], outcome: Outcome): number[] {
  const pooled: number[] = [];
  for (const { rounds } of cells) {
    rounds[outcome].forEach((share, round) => {
      pooled[round] = (pooled[round] ?? 0) + share / cells.length;
    });
  }
  return pooled;
}
