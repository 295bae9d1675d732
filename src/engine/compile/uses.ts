// Where a duel counts how often each side uses each of its modes.

import type { Side } from '../endings.js';
import { SIDES } from '../endings.js';
import type { ModeTable } from '../fields.js';
import { MODE_TABLES } from '../fields.js';
import type { CellData } from './cell-data.js';

/** The modes that a side has of one table. */
export interface Use {
  readonly side: Side;
  readonly table: ModeTable;
  readonly modes: readonly string[];
  /** For each of several modes, its positions in the cell's list. */
  readonly positions: readonly (readonly number[])[];
  /** The column that counts them all, which one for each mode follows if there are several. A lone attack has the metric `attacks`. */
  readonly total?: number;
}

/** `first` is the first column that is free. */
export function usesOf({ everyone, modes }: CellData, first: number): Use[] {
  const uses: Use[] = [];
  let column = first;
  for (const side of SIDES) {
    for (const table of MODE_TABLES) {
      const found = new Map<string, number[]>();
      for (const each of everyone) {
        for (const position of (each?.side === side && each.used[table]) || []) {
          const mode = modes[table][position];
          if (mode === undefined) continue;
          const known = found.get(mode) ?? [];
          if (!known.includes(position)) found.set(mode, [...known, position]);
        }
      }
      const total = found.size > (table === 'attacks' ? 1 : 0) ? column : undefined;
      const positions = found.size > 1 ? [...found.values()] : [];
      if (total !== undefined) column += 1 + positions.length;
      uses.push({ side, table, modes: [...found.keys()], positions, total });
    }
  }
  return uses;
}

/** What code needs to know of a use that is counted, which is nothing of what its modes are. */
export type CountedUse = Required<Omit<Use, 'modes'>>;

export function countedUses(uses: readonly Use[]): CountedUse[] {
  return uses.flatMap(({ side, table, positions, total }) =>
    total === undefined ? [] : [{ side, table, positions, total }],
  );
}

export function useColumns(uses: readonly CountedUse[]): number {
  return uses.reduce((columns, { positions }) => columns + 1 + positions.length, 0);
}
