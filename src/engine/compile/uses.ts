// Where a duel counts how often each side uses each of its modes.

import type { Side } from '../endings.js';
import { SIDES } from '../endings.js';
import type { ModeTable } from '../fields.js';
import { MODE_TABLES } from '../fields.js';
import { Memo, onceEach } from '../memo.js';
import type { CellData } from './cell-data.js';

/** The modes that a side has of one table. */
export interface Use {
  readonly side: Side;
  readonly table: ModeTable;
  readonly modes: readonly string[];
  /** Those of them that are powers. */
  readonly powers: readonly string[];
  /** For each of several modes, its positions in the cell's list; and last, those of any powers together. */
  readonly positions: readonly (readonly number[])[];
  /** The column that counts them all, which one for each mode follows if there are several. A lone attack has the metric `attacks`. */
  readonly total?: number;
}

/** Cells that share their list of modes have the same choices. */
const known = onceEach((_: CellData['modes']) => new Memo<number, readonly Use[]>());

/** `first` is the first column that is free. */
export const usesOf = (cell: CellData, first: number): readonly Use[] =>
  known(cell.modes).of(first, () => usesIn(cell, first));

function usesIn({ everyone, modes, tables }: CellData, first: number): Use[] {
  return laidOut(first, (side, table) => {
    const found = new Map<string, number[]>();
    for (const each of everyone) {
      for (const position of (each?.side === side && each.used[table]) || []) {
        const mode = modes[table][position];
        if (mode === undefined) continue;
        const known = found.get(mode) ?? [];
        if (!known.includes(position)) found.set(mode, [...known, position]);
      }
    }
    const isPower = (id: string): boolean => table === 'attacks' && tables?.[found.get(id)![0]!] === 'powers';
    return { found, powers: [...found.keys()].filter(isPower) };
  });
}

/** Those of a day, which has the modes of all of its fights. */
export function usesOfAll(fights: readonly (readonly Use[])[], first: number): Use[] {
  return laidOut(first, (side, table) => {
    const own = fights.flat().filter((use) => use.side === side && use.table === table);
    return {
      found: new Map(own.flatMap(({ modes }) => modes.map((mode) => [mode, []]))),
      powers: [...new Set(own.flatMap(({ powers }) => powers))],
    };
  });
}

function laidOut(
  first: number,
  modesOf: (side: Side, table: ModeTable) => { found: Map<string, number[]>; powers: string[] },
): Use[] {
  let column = first;
  return SIDES.flatMap((side) =>
    MODE_TABLES.map((table) => {
      const { found, powers } = modesOf(side, table);
      const total = found.size > (table === 'attacks' ? 1 : 0) ? column : undefined;
      const ofPowers = powers.length > 0 ? [powers.flatMap((id) => found.get(id)!)] : [];
      const positions = found.size > 1 ? [...found.values(), ...ofPowers] : [];
      if (total !== undefined) column += 1 + positions.length;
      return { side, table, modes: [...found.keys()], powers, positions, total };
    }),
  );
}

/** What code needs to know of a use that is counted, which is nothing of what its modes are. */
export type CountedUse = Required<Omit<Use, 'modes' | 'powers'>>;

export const countedUses = onceEach((uses: readonly Use[]): readonly CountedUse[] =>
  uses.flatMap(({ side, table, positions, total }) =>
    total === undefined ? [] : [{ side, table, positions, total }],
  ),
);

/** So that cells which count alike give the same answer. */
export const countedAsText = onceEach((uses: readonly Use[]): string => JSON.stringify(countedUses(uses)));

export function useColumns(uses: readonly CountedUse[]): number {
  return uses.reduce((columns, { positions }) => columns + 1 + positions.length, 0);
}
