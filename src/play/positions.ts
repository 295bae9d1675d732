// Numbers positions in the order that they are met. Each is known by 64 bits of hash, which keeps millions of them
// small. The chance that two of four million share those is under one in a million.
import { MOST_OUTCOMES } from '../engine/compile/game/rows.js';

/** As plain data, for another thread. */
export interface Numbered {
  /** An open-addressed table of two words of hash and a number from 1. */
  slots: Int32Array;
  size: number;
}

/** Threads share the memory where they can, so that a large table is not copied for each task. */
const sharedBuffer = (bytes: number): ArrayBufferLike =>
  typeof SharedArrayBuffer === 'undefined' ? new ArrayBuffer(bytes) : new SharedArrayBuffer(bytes);

export function grown<Numbers extends Int32Array | Float32Array | Float64Array>(
  old: Numbers,
  length: number,
): Numbers {
  if (old.length >= length) return old;
  const Kind = old.constructor as new (buffer: ArrayBufferLike) => Numbers;
  const longer = new Kind(sharedBuffer(Math.ceil(1.5 * length) * old.BYTES_PER_ELEMENT));
  longer.set(old);
  return longer;
}

const firstSlot = (slots: Int32Array, low: number): number =>
  3 * ((low ^ (low >>> 15)) & (((slots.length / 3) | 0) - 1));

/** Where a hash is, or would go. */
function slotOf(slots: Int32Array, low: number, high: number): number {
  for (let at = firstSlot(slots, low); ; at = at + 3 === slots.length ? 0 : at + 3)
    if (slots[at + 2] === 0 || (slots[at] === low && slots[at + 1] === high)) return at;
}

/** By row, the two words of its hash. */
const hashes = new Int32Array(2 * MOST_OUTCOMES);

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

  /** The same for each of some rows, where an ending has −1. With the hashes done first, the reads of memory overlap. */
  findEach(rows: Int32Array, stride: number, count: number, into: Int32Array): void {
    const { slots } = this.table;
    for (let at = 0; at < count; at++) {
      if (rows[at * stride]! < 0) continue;
      this.hash(rows, at * stride);
      hashes[2 * at] = this.low;
      hashes[2 * at + 1] = this.high;
    }
    for (let at = 0; at < count; at++) into[at] = slots[firstSlot(slots, hashes[2 * at]!) + 2]!;
    for (let at = 0; at < count; at++)
      into[at] =
        rows[at * stride]! < 0 || into[at] === 0
          ? -1
          : slots[slotOf(slots, hashes[2 * at]!, hashes[2 * at + 1]!) + 2]! - 1;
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
    this.hash(rows, from);
    return slotOf(this.table.slots, this.low, this.high);
  }

  private hash(rows: Int32Array, from: number): void {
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
  }

  private grow(): void {
    const old = this.table.slots;
    const slots = new Int32Array(sharedBuffer(2 * old.byteLength));
    for (let from = 0; from < old.length; from += 3) {
      if (old[from + 2] === 0) continue;
      const slot = slotOf(slots, old[from]!, old[from + 1]!);
      for (let word = 0; word < 3; word++) slots[slot + word] = old[from + word]!;
    }
    this.table.slots = slots;
  }
}
