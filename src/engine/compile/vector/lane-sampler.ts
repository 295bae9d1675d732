import type { Batch, Sampler } from '../../batch.js';
import { Machine, SUMMED_AT_ONCE } from './machine.js';
import { ENDINGS, FIRST_COUNT, LANES, ONES, ROUNDS, TABLES, VECTOR_BYTES } from './memory.js';

/** A cell's SIMD code, and the numbers that it loads. */
export interface LaneCode {
  /** The same for the same code. */
  readonly key: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** Each fills a vector. */
  readonly words: readonly number[];
  readonly tables: readonly number[];
  readonly columns: number;
}

/** `bytes` is how much of each column to fill. */
type Play = (first: number, bytes: number) => void;

/** Enough for any one study, while a long search over dice and tactics stays bounded in memory. */
const SHAPES_KEPT = 256;

let machine: Machine | undefined;
let fault: string | undefined;

/** Why this thread can run no vector code, as under `node --jitless` or a limit on virtual memory. */
export function machineFault(): string | undefined {
  try {
    if (fault === undefined) machine ??= new Machine();
  } catch (error) {
    fault = `it needs WebAssembly, which cannot start here (${(error as Error).message})`;
  }
  return fault;
}

/** The sampler whose numbers are in the machine's memory. */
let loaded: VectorSampler | undefined;
const compiled = new Map<string, Play>();

/** A number of 16 bits, twice in a word. */
export const doubled = (number: number): number => (number << 16) | (number & 0xffff);

/** The vector engine: eight duels at a time. */
export class VectorSampler implements Sampler {
  private readonly machine: Machine;
  private readonly run: Play;
  private readonly counts: readonly Int16Array[];

  constructor(private readonly code: LaneCode) {
    if (machineFault() || !machine) throw new Error(`The vector engine cannot run: ${fault}.`);
    this.machine = machine;
    if (!compiled.has(code.key)) {
      if (compiled.size === SHAPES_KEPT) compiled.delete(compiled.keys().next().value!);
      compiled.set(code.key, machine.load<{ play: Play }>(code.bytes).play);
    }
    this.run = compiled.get(code.key)!;
    this.counts = Array.from({ length: code.columns }, (_, column) =>
      this.machine.column(FIRST_COUNT + column),
    );
  }

  play(first: number, size: number): Batch {
    const { machine, counts } = this;
    if (loaded !== this) this.loadNumbers();
    this.run(first, (size * VECTOR_BYTES) / LANES);
    if (size % SUMMED_AT_ONCE !== 0) for (const column of counts) column.fill(0, size, size + SUMMED_AT_ONCE);
    const bounds = counts.map((_, column) => machine.bound(FIRST_COUNT + column, size));
    return {
      size,
      endings: machine.column(ENDINGS),
      rounds: machine.column(ROUNDS),
      counts,
      total: (column) => machine.dot(FIRST_COUNT + column, ONES, size, bounds[column]!),
      product: (left, right) =>
        machine.dot(FIRST_COUNT + left, FIRST_COUNT + right, size, bounds[left]! * bounds[right]!),
    };
  }

  private loadNumbers(): void {
    const { words } = this.machine;
    this.code.words.forEach((word, index) => {
      for (let at = 4 * index; at < 4 * index + 4; at++) words[at] = word;
    });
    new Int16Array(words.buffer, TABLES).set(this.code.tables);
    loaded = this;
  }
}
