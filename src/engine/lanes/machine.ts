import compile from 'watr/compile';
import { BLOCK_SIZE } from '../block.js';
import { columnAddress, ONES, PAGES, VECTOR_BYTES } from './memory.js';

// A pair of products can take 31 bits. So each lane keeps its sum modulo 2^32 and the sum of the high
// halves, from which the whole follows: no bound on the counts is needed.
const DOT = `(module
  (import "host" "memory" (memory ${PAGES} ${PAGES}))
  (func $across (param $lanes v128) (result i64) (local $pairs v128)
    (local.set $pairs
      (i64x2.add (i64x2.extend_low_i32x4_u (local.get $lanes)) (i64x2.extend_high_i32x4_u (local.get $lanes))))
    (i64.add (i64x2.extract_lane 0 (local.get $pairs)) (i64x2.extract_lane 1 (local.get $pairs))))
  (func (export "dot") (param $left i32) (param $right i32) (param $size i32) (result i64)
    (local $end i32) (local $products v128) (local $wrapped v128) (local $high v128)
    (local.set $end (i32.add (local.get $left) (i32.shl (local.get $size) (i32.const 1))))
    (loop $next
      (local.set $products (i32x4.dot_i16x8_s (v128.load (local.get $left)) (v128.load (local.get $right))))
      (local.set $wrapped (i32x4.add (local.get $wrapped) (local.get $products)))
      (local.set $high (i32x4.add (local.get $high) (i32x4.shr_u (local.get $products) (i32.const 16))))
      (local.set $left (i32.add (local.get $left) (i32.const ${VECTOR_BYTES})))
      (local.set $right (i32.add (local.get $right) (i32.const ${VECTOR_BYTES})))
      (br_if $next (i32.lt_u (local.get $left) (local.get $end))))
    (i64.add
      (i64.shl (call $across (local.get $high)) (i64.const 16))
      (call $across (i32x4.sub (local.get $wrapped) (i32x4.shl (local.get $high) (i32.const 16)))))))`;

/** A thread's WebAssembly memory, and the code that sums the columns in it. */
export class Machine {
  private readonly memory = new WebAssembly.Memory({ initial: PAGES, maximum: PAGES });
  readonly words = new Int32Array(this.memory.buffer);
  private readonly sums = this.load<{ dot(left: number, right: number, size: number): bigint }>(compile(DOT));
  private readonly columns: Int16Array[] = [];

  constructor() {
    this.column(ONES).fill(1);
  }

  load<Exports>(bytes: Uint8Array<ArrayBuffer>): Exports {
    const module = new WebAssembly.Module(bytes);
    return new WebAssembly.Instance(module, { host: { memory: this.memory } }).exports as Exports;
  }

  column(column: number): Int16Array {
    this.columns[column] ??= new Int16Array(this.memory.buffer, columnAddress(column), BLOCK_SIZE);
    return this.columns[column];
  }

  /** Reads whole vectors, so the rows that fill up the last one must be 0. */
  dot(left: number, right: number, size: number): bigint {
    return this.sums.dot(columnAddress(left), columnAddress(right), size);
  }
}
