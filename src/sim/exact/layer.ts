const FIRST_CAPACITY = 256;

/** The states that duels can be in at one step, each once, with the chance of being in it. */
export class Layer {
  size = 0;
  private rows: Int32Array;
  private chances = new Float64Array(FIRST_CAPACITY);
  private hashes = new Int32Array(FIRST_CAPACITY);
  /** An open-addressed table of row numbers, from 1, kept at most half full. */
  private table = new Int32Array(2 * FIRST_CAPACITY);

  constructor(private readonly width: number) {
    this.rows = new Int32Array(FIRST_CAPACITY * width);
  }

  clear(): void {
    if (this.size > 0) this.table.fill(0);
    this.size = 0;
  }

  chance(row: number): number {
    return this.chances[row]!;
  }

  restore(row: number, state: Int32Array): void {
    const { rows, width } = this;
    for (let at = 0, from = row * width; at < width; at++) state[at] = rows[from + at]!;
  }

  add(state: Int32Array, chance: number): void {
    const { rows, width, table } = this;
    let hash = 0;
    for (let at = 0; at < width; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ state[at]!, 0x2c1b3c6d);
    hash ^= hash >>> 16;

    const mask = table.length - 1;
    let slot = hash & mask;
    for (; table[slot] !== 0; slot = (slot + 1) & mask) {
      const row = table[slot]! - 1;
      if (this.hashes[row] === hash && this.holds(row, state)) {
        this.chances[row]! += chance;
        return;
      }
    }
    const row = this.size++;
    table[slot] = row + 1;
    for (let at = 0; at < width; at++) rows[row * width + at] = state[at]!;
    this.chances[row] = chance;
    this.hashes[row] = hash;
    if (this.size === this.chances.length) this.grow();
  }

  private holds(row: number, state: Int32Array): boolean {
    const { rows, width } = this;
    for (let at = 0; at < width; at++) if (rows[row * width + at] !== state[at]) return false;
    return true;
  }

  private grow(): void {
    const { rows, chances, hashes, size } = this;
    this.rows = new Int32Array(2 * rows.length);
    this.chances = new Float64Array(2 * size);
    this.hashes = new Int32Array(2 * size);
    this.rows.set(rows);
    this.chances.set(chances);
    this.hashes.set(hashes);
    this.table = new Int32Array(4 * size);
    const mask = this.table.length - 1;
    for (let row = 0; row < size; row++) {
      let slot = hashes[row]! & mask;
      while (this.table[slot] !== 0) slot = (slot + 1) & mask;
      this.table[slot] = row + 1;
    }
  }
}
