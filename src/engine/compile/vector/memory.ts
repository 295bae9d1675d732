// The memory that all of a thread's vector code shares, and where things lie in it.
import { BATCH_SIZE } from '../../batch.js';

export const LANES = 8;
/** The largest number that a lane holds. */
export const LANE_MAX = 32_767;
export const VECTOR_BYTES = 16;

/** The code's constants and the cell's numbers come first, each repeated across a vector, and then its tables. */
export const TABLES = 1 << 17;
export const NUMBERS_BYTES = 1 << 18;

// The padding keeps the columns out of one another's cache sets.
const COLUMN_BYTES = BATCH_SIZE * 2 + 64;
/** Room for the most metrics and modes that a cell can count. `sums.wat` has the same number. */
export const PAGES = 16;

export const ONES = 0;
export const ENDINGS = 1;
export const ROUNDS = 2;
export const FIRST_COUNT = 3;

export function columnAddress(column: number): number {
  return NUMBERS_BYTES + column * COLUMN_BYTES;
}
