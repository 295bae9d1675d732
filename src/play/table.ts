// The worth of each position that has been searched.
import { MOST_OUTCOMES, QUIET } from '../engine/compile/game/rows.js';
import type { Numbered } from './positions.js';
import { grown, Positions } from './positions.js';
import type { Outcomes } from './stage.js';
import { AFTER_QUIET } from './stage.js';

/** As plain data. */
export interface Tabled {
  readonly positions: Numbered;
  readonly worths: Float32Array;
}

/** One that may be added to, since other jobs may hold the first. Of none, it is an empty one. */
export const copyOf = (given?: Tabled): Tabled => ({
  positions: given ? { ...given.positions, slots: given.positions.slots.slice() } : new Positions(0).table,
  worths: given?.worths.slice() ?? new Float32Array(0),
});

export class Table {
  private readonly positions: Positions;
  /** By the number of a position. */
  worths: Float32Array;
  /** After `overrule`, the number of each outcome's position, or −1. */
  readonly found = new Int32Array(MOST_OUTCOMES);

  constructor(width: number, { positions, worths }: Tabled) {
    this.positions = new Positions(width, positions);
    this.worths = worths;
  }

  get data(): Tabled {
    return { positions: this.positions.table, worths: this.worths };
  }

  /** A position's number, or −1. */
  find(rows: Int32Array, from: number): number {
    return this.positions.find(rows, from);
  }

  worthOf(rows: Int32Array, from: number): number | undefined {
    return this.worths[this.find(rows, from)];
  }

  /** Writes what it knows over the worths of some outcomes. */
  overrule({ rows, width, stride, outcomes }: Outcomes, into: Float64Array): void {
    const { found, worths } = this;
    this.positions.findEach(rows, stride, outcomes, found);
    for (let at = 0, notes = width; at < outcomes; at++, notes += stride)
      if (found[at]! >= 0) into[at] = worths[found[at]!]! * (rows[notes + QUIET] === 0 ? 1 : AFTER_QUIET);
  }

  /** Gives the position's number. */
  add(rows: Int32Array, from: number): number {
    const id = this.positions.add(rows, from);
    this.worths = grown(this.worths, id + 1);
    return id;
  }
}
