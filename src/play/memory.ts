// The positions that were last met, each with the worth that was found for it. A network learns from these.
import type { Net } from './net.js';
import type { Board } from './policy.js';
import type { Random } from './walk.js';

const MOST_ROWS = 1 << 17;
const BATCH = 256;

export class Memory {
  /** A ring of rows, and so many have been put into it. */
  private readonly rows: Int32Array;
  private readonly targets: Float32Array;
  private readonly stride: number;
  private stored: number;
  /** How many rows it has yet to draw. */
  private owed = 0;
  /** The addresses of the rows that it has drawn. */
  private readonly batch: Int32Array;

  /** `earlier` is what `latest` gave. */
  constructor(
    { stage, workspace }: Board,
    private readonly net: Net,
    private readonly random: Random,
    earlier: ArrayLike<number> = [],
  ) {
    this.stride = stage.width + 1;
    this.rows = workspace!.words(MOST_ROWS * this.stride);
    this.targets = new Float32Array(this.rows.buffer, this.rows.byteOffset, this.rows.length);
    this.rows.set(earlier);
    this.stored = earlier.length / this.stride;
    this.batch = workspace!.words(BATCH);
  }

  add(positions: Int32Array, from: number, target: number): void {
    const { rows, stride } = this;
    const row = (this.stored++ % MOST_ROWS) * stride;
    for (let word = 0; word < stride - 1; word++) rows[row + word] = positions[from + word]!;
    this.targets[row + stride - 1] = target;
  }

  /** As plain data: each position followed by its target, the oldest first. */
  latest(most = MOST_ROWS): Int32Array {
    const { rows, stride } = this;
    const held = Math.min(this.stored, MOST_ROWS, most);
    const latest = new Int32Array(held * stride);
    const first = ((this.stored - held) % MOST_ROWS) * stride;
    const older = rows.subarray(first, first + latest.length);
    latest.set(older);
    latest.set(rows.subarray(0, latest.length - older.length), older.length);
    return latest;
  }

  /** Trains the network on so many rows, drawn from the `most` latest. */
  train(samples: number, rate: number, most = MOST_ROWS): void {
    const { rows, batch, stride, random, net } = this;
    const held = Math.min(this.stored, MOST_ROWS, most);
    for (this.owed += samples; this.owed >= BATCH; this.owed -= BATCH) {
      for (let sample = 0; sample < BATCH; sample++)
        batch[sample] = rows.byteOffset + 4 * stride * ((this.stored - 1 - random.below(held)) % MOST_ROWS);
      net.correct(batch);
      net.step(rate);
    }
  }
}
