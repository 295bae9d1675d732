/** The most duels played between two tally passes. A batch's columns stay in the processor's cache. */
export const BATCH_SIZE = 2048;

/** What a run of consecutive duels came to, a column for each thing counted. It lasts until the next is played. */
export interface Batch {
  readonly size: number;
  readonly endings: ArrayLike<number>;
  readonly rounds: ArrayLike<number>;
  /** Laid out as `Duel.counts` is. */
  readonly counts: readonly ArrayLike<number>[];
  /** The sum of a count over the batch. */
  total(column: number): bigint;
  /** The sum of the product of two counts. */
  product(left: number, right: number): bigint;
}

/** An engine, loaded with one cell. */
export interface Sampler {
  /** Plays `size` duels, at most `BATCH_SIZE`, from the one numbered `first`. */
  play(first: number, size: number): Batch;
}
