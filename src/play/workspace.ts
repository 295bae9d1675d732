// The WebAssembly memory that one game's stage and networks share, and the code that works on it.
import type { Game } from '../engine/compile/game/rows.js';
import { widthOf } from '../engine/compile/game/rows.js';
import { hashOf } from '../engine/dice/hash.js';
import KERNEL from './net.wat';

/** Of a network's hidden layer. The kernel keeps so many sums in registers. */
export const UNITS = 64;
const LARGEST_MEMORY = 1 << 14;

/** All are addresses, or counts of bytes, but for `count`, `rate` and `scale`. */
export interface Kernel {
  weigh(net: number, positions: number, count: number, stride: number, worths: number): void;
  correct(net: number, addresses: number, end: number, worths: number): void;
  addRows(terms: number, end: number, to: number, from: number): void;
  addLargest(from: number, end: number): void;
  round(from: number, end: number, to: number, scale: number): void;
  step(weights: number, length: number, rate: number, scale: number): void;
}

/** Weights that were learned with another kernel mean nothing to this one. */
export const kernelKey = (): number => hashOf(KERNEL.join());

let compiled: WebAssembly.Module | undefined;

export class Workspace {
  readonly kernel: Kernel;
  /** The address of a row of zeros. */
  readonly zeros: number;
  /** A row that the kernel works in. */
  readonly spare: Float32Array;
  private readonly buffer: ArrayBuffer;
  private used = 0;

  constructor({ variables }: Game) {
    const width = widthOf(variables.length);
    // Pages that are never touched cost nothing.
    const pages = Math.min(LARGEST_MEMORY, 512 + 96 * width);
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    this.buffer = memory.buffer;
    this.zeros = this.words(UNITS).byteOffset;
    this.spare = this.floats(UNITS);
    const [sums, values, picked] = [UNITS, width, width].map((words) => this.words(words).byteOffset);
    compiled ??= new WebAssembly.Module(new Uint8Array(KERNEL));
    const host = {
      memory,
      width: 4 * width,
      zeros: this.zeros,
      spare: this.spare.byteOffset,
      sums,
      values,
      picked,
    } as WebAssembly.ModuleImports;
    this.kernel = new WebAssembly.Instance(compiled, { host }).exports as unknown as Kernel;
  }

  readonly words = (length: number): Int32Array => {
    const words = new Int32Array(this.buffer, this.used, length).fill(0);
    this.used += 64 * Math.ceil(length / 16);
    return words;
  };

  floats(length: number): Float32Array {
    return new Float32Array(this.buffer, this.words(length).byteOffset, length);
  }

  doubles(length: number): Float64Array {
    return new Float64Array(this.buffer, this.words(2 * length).byteOffset, length);
  }

  /** What `use` takes is given back afterward. */
  lend<Result>(use: () => Result): Result {
    const { used } = this;
    try {
      return use();
    } finally {
      this.used = used;
    }
  }
}
