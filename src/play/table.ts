// The worth of each position that has been searched.
import type { Numbered } from './positions.js';
import { Positions } from './positions.js';

/** As plain data. */
export interface Tabled {
  readonly positions: Numbered;
  readonly worths: Float32Array;
}

export const emptyTable = (): Tabled => ({ positions: new Positions(0).table, worths: new Float32Array(0) });

export class Table {
  private readonly positions: Positions;
  /** By the number of a position. */
  worths: Float32Array;

  /** It works on a copy, since other jobs may hold the same data. */
  constructor(width: number, { positions, worths }: Tabled) {
    this.positions = new Positions(width, { slots: positions.slots.slice(), size: positions.size });
    this.worths = worths.slice(0, positions.size);
  }

  /** No copy, so it is for the end of a job. */
  get data(): Tabled {
    return { positions: this.positions.table, worths: this.worths };
  }

  get size(): number {
    return this.positions.table.size;
  }

  /** A position's number, or −1. */
  find(rows: Int32Array, from: number): number {
    return this.positions.find(rows, from);
  }

  worthOf(rows: Int32Array, from: number, otherwise: number): number {
    const id = this.positions.find(rows, from);
    return id < 0 ? otherwise : this.worths[id]!;
  }

  /** Gives the position's number. */
  add(rows: Int32Array, from: number, worth: number): number {
    const id = this.positions.add(rows, from);
    if (id === this.worths.length) {
      const longer = new Float32Array(2 * id + 1024);
      longer.set(this.worths);
      this.worths = longer;
    }
    this.worths[id] = worth;
    return id;
  }
}
