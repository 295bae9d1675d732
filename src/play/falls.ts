// The values that a line with dice can have, and their chances. Each list is worked out once, for the numbers that the
// line is given and for what the stage's earlier lines came to, since those may have read the same dice.
import type { Rolls } from '../engine/compile/general/rolls.js';
import { BranchingRolls } from '../engine/compile/general/rolls.js';
import { BranchingDice } from '../engine/dice/branching.js';

export type Line = (rolls: Rolls, given: Int32Array, from: number) => number;

/** One stage can go more ways than best play can look into. */
export class TooWide extends Error {}

const ROOM = 1 << 20;
const SLOTS = 1 << 18;
/** In one stage. */
const MOST_BRANCHES = 300_000;
/** What a list's record holds before its inputs. */
const [BEFORE, LINE, FIRST, END, INPUTS] = [0, 1, 2, 3, 4];

export class Falls {
  lines: readonly Line[] = [];
  readonly inputs = new Int32Array(4096);
  /** By fall, from 1. */
  readonly values = new Int32Array(ROOM);
  readonly odds = new Float64Array(ROOM);
  /** After the last fall of the list that was last asked for. */
  end = 0;
  private readonly listOf = new Int32Array(ROOM);
  private readonly records = new Int32Array(ROOM);
  private readonly slots = new Int32Array(SLOTS);
  private falls = 1;
  private recorded = 1;
  private branches = 0;
  private readonly rolls = new BranchingRolls();

  /** Between stages. */
  makeRoom(): void {
    this.branches = 0;
    if (this.falls < ROOM / 2 && this.recorded < ROOM / 2) return;
    this.slots.fill(0);
    this.falls = this.recorded = 1;
  }

  /** The first fall of a line, for the first `count` of `inputs`. */
  of(before: number, line: number, count: number): number {
    const { inputs, records, slots } = this;
    let hash = (before << 8) + line;
    for (let at = 0; at < count; at++) hash = (Math.imul(hash, 0x2c1b3c6d) + inputs[at]!) | 0;
    for (let slot = Math.imul(hash ^ (hash >>> 15), 0x297a2d39) >>> 14; ; slot = (slot + 1) & (SLOTS - 1)) {
      slots[slot] ||= this.workOut(before, line, count);
      const record = slots[slot]!;
      if (records[record + BEFORE] !== before || records[record + LINE] !== line) continue;
      let same = 0;
      while (same < count && records[record + INPUTS + same] === inputs[same]) same++;
      if (same < count) continue;
      this.end = records[record + END]!;
      return records[record + FIRST]!;
    }
  }

  private workOut(before: number, line: number, count: number): number {
    const { records, listOf, values, lines } = this;
    const earlier: number[] = [];
    for (let fall = before; fall > 0; fall = records[listOf[fall]! + BEFORE]!) earlier.unshift(fall);
    const dice = new BranchingDice();
    const chances = new Map<number, number>();
    let total = 0;
    do {
      if (++this.branches > MOST_BRANCHES) throw new TooWide();
      const rolls = this.rolls.open(dice);
      const isAsBefore = (fall: number): boolean =>
        lines[records[listOf[fall]! + LINE]!]!(rolls, records, listOf[fall]! + INPUTS) === values[fall];
      if (!earlier.every(isAsBefore)) continue;
      const value = lines[line]!(rolls, this.inputs, 0);
      chances.set(value, (chances.get(value) ?? 0) + dice.chance);
      total += dice.chance;
    } while (dice.nextBranch());

    const record = this.recorded;
    this.recorded += INPUTS + count;
    if (this.recorded > 0.9 * ROOM || this.falls + chances.size > ROOM) throw new TooWide();
    records.set([before, line, this.falls, this.falls + chances.size], record);
    records.set(this.inputs.subarray(0, count), record + INPUTS);
    for (const [value, chance] of chances) {
      listOf[this.falls] = record;
      values[this.falls] = value;
      this.odds[this.falls++] = chance / total;
    }
    return record;
  }
}
