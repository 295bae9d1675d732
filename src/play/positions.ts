// Numbers positions in the order that they are met. Each is known by 64 bits of hash, which keeps millions of them
// small. The chance that two of four million share those is under one in a million.

/** As plain data, for another thread. */
export interface Numbered {
  /** An open-addressed table of two words of hash and a number from 1. */
  slots: Int32Array;
  size: number;
}

/** Threads share the memory where they can, so that a large table is not copied for each task. */
export const sharedBuffer = (bytes: number): ArrayBufferLike =>
  typeof SharedArrayBuffer === 'undefined' ? new ArrayBuffer(bytes) : new SharedArrayBuffer(bytes);

export class Positions {
  private low = 0;
  private high = 0;

  constructor(
    private readonly width: number,
    readonly table: Numbered = { slots: new Int32Array(3 * 1024), size: 0 },
  ) {}

  /** Its number, or −1. */
  find(rows: Int32Array, from: number): number {
    return this.table.slots[this.slotOf(rows, from) + 2]! - 1;
  }

  /** Its number, which is the old `size` if it is new. */
  add(rows: Int32Array, from: number): number {
    const { table } = this;
    const { slots } = table;
    const slot = this.slotOf(rows, from);
    if (slots[slot + 2] !== 0) return slots[slot + 2]! - 1;
    slots[slot] = this.low;
    slots[slot + 1] = this.high;
    slots[slot + 2] = ++table.size;
    if (5 * table.size > slots.length) this.grow();
    return table.size - 1;
  }

  private slotOf(rows: Int32Array, from: number): number {
    let low = 0x243f6a88;
    let high = 0x13198a2e;
    for (let at = from, end = from + this.width; at < end; at += 2) {
      const first = Math.imul(low ^ rows[at]!, 0x2c1b3c6d);
      const second = Math.imul(high ^ rows[at + 1]!, 0x297a2d39);
      high = ((second << 15) | (second >>> 17)) + first;
      low = ((first << 13) | (first >>> 19)) + high;
      high |= 0;
      low |= 0;
    }
    this.low = Math.imul(low ^ (low >>> 16), 0x21f0aaad) ^ high;
    this.high = high;
    return this.search(this.table.slots);
  }

  private search(slots: Int32Array): number {
    const { low, high } = this;
    const mask = slots.length / 3 - 1;
    for (let at = (low ^ (low >>> 15)) & mask; ; at = (at + 1) & mask)
      if (slots[3 * at + 2] === 0 || (slots[3 * at] === low && slots[3 * at + 1] === high)) return 3 * at;
  }

  private grow(): void {
    const old = this.table.slots;
    const slots = new Int32Array(sharedBuffer(2 * old.byteLength));
    for (let from = 0; from < old.length; from += 3) {
      if (old[from + 2] === 0) continue;
      this.low = old[from]!;
      this.high = old[from + 1]!;
      const slot = this.search(slots);
      for (let word = 0; word < 3; word++) slots[slot + word] = old[from + word]!;
    }
    this.table.slots = slots;
  }
}
