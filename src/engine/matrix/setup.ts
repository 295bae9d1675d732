// One cell's numbers, looked up once.

import { purposes } from '../dice/slots.js';
import { bandsOf, topsOf } from '../grid.js';
import type { Scene } from '../ruleset.js';
import type { Menu } from '../tactics.js';
import type { MatrixRules, Minded } from './fields.js';

export const MOST_LEVELS = 100;

export const ROLL = purposes({
  strength: 1,
  initiative: 2,
  coin: 1,
  attack: 1,
  defense: 1,
  kill: 1,
  save: 1,
  effect: 1,
  power: MOST_LEVELS,
  extra: MOST_LEVELS,
});

export type Range = 'short' | 'medium' | 'long';

/** A row or a column is the first whose top is not below the number, or else the last. */
export interface Banded<Entry> {
  readonly tops: readonly number[];
  readonly entries: readonly Entry[];
}

export interface Attack {
  /** Its position in the table, which is the order that modes are learnt in. */
  readonly id: number;
  readonly name: string;
  /** The least that it can be tried with, and its full price. */
  readonly cost: number;
  readonly price: number;
  readonly crush: boolean;
  /** By total strength, and then by the foe's defenses: the matrix's entry, and the damage at this range. */
  readonly matrix: Banded<readonly { readonly entry: number; readonly damage: number }[]>;
  /** By attack strength, and then by column: points, or for a letter the bitwise complement of its way of winning. */
  readonly defenseless: Banded<Banded<number>>;
  /** Against a non-psionic: the least d20 that saves, and the way of winning by d100. */
  readonly blast?: { readonly save: number; readonly effects: Banded<number> };
}

export interface Defense {
  readonly id: number;
  readonly name: string;
  readonly cost: number;
  readonly stopsCrush: boolean;
}

export interface Sheet {
  readonly name: string;
  readonly psionic: boolean;
  readonly hp: number;
  readonly reserve: number;
  /** Counts toward its strength, and cannot be spent. */
  readonly boost: number;
  /** The strength below which it has no attack on this foe. */
  readonly leastStrength: number;
  readonly attacks: Menu<Attack>;
  /** Those of its tactic, and after them any that a rule can force on it. */
  readonly defenses: readonly Defense[];
  readonly defenseMenu: Menu<Defense>;
  readonly defenseChoice: MatrixRules['rulings']['defenseChoice'];
}

/** How an edition reads the common tables. */
export interface Reading {
  readonly partialCrush: boolean;
  readonly onlyShieldStopsCrush: boolean;
  readonly crusherUsesShield: boolean;
  readonly helmStrength: number;
  /** `weaker` is the entry in the row before, if there is one. */
  damageAt(range: Exclude<Range, 'short'>, entry: number, weaker: number | undefined): number;
  /** The number by which a non-psionic's save and its effect are looked up. */
  wits(who: Minded): number;
}

export function banded<Row, Entry>(
  table: Readonly<Record<string, Row>>,
  read: (row: Row, before: Row | undefined) => Entry,
): Banded<Entry> {
  const keys = bandsOf(table);
  return {
    tops: topsOf(keys),
    entries: keys.map((key, index) => read(table[key]!, table[keys[index - 1] ?? ''])),
  };
}

export function lookUp<Entry>({ tops, entries }: Banded<Entry>, number: number): Entry {
  let band = 0;
  while (band < tops.length - 1 && number > tops[band]!) band++;
  return entries[band]!;
}

export type MatrixScene = Scene<MatrixRules, Minded>;
