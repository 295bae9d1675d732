// The worth of each position that learning has met. Where dice seldom decide, a point more or less can turn a duel,
// which no small network follows. But duels there keep coming to the same positions, so a table can.
import type { Numbered } from './positions.js';
import { Positions } from './positions.js';

/** As plain data. */
export interface Tabled {
  readonly positions: Numbered;
  readonly worths: Float32Array;
}

export const emptyTable = (): Tabled => ({ positions: new Positions(0).table, worths: new Float32Array(0) });

const copyOf = ({ positions, worths }: Tabled): Tabled => ({
  positions: { slots: positions.slots.slice(), size: positions.size },
  worths: worths.slice(0, positions.size),
});

export class Table {
  private readonly positions: Positions;
  private worths: Float32Array;

  constructor(width: number, given: Tabled) {
    const { positions, worths } = copyOf(given);
    this.positions = new Positions(width, positions);
    this.worths = worths;
  }

  get data(): Tabled {
    return copyOf({ positions: this.positions.table, worths: this.worths });
  }

  worthOf(rows: Int32Array, from: number, otherwise: number): number {
    const id = this.positions.find(rows, from);
    return id < 0 ? otherwise : this.worths[id]!;
  }

  set(rows: Int32Array, from: number, worth: number): void {
    const id = this.positions.add(rows, from);
    if (id === this.worths.length) {
      const longer = new Float32Array(2 * id + 1024);
      longer.set(this.worths);
      this.worths = longer;
    }
    this.worths[id] = worth;
  }
}
