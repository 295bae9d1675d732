// Where dice seldom decide, a point more or less can turn a duel, which no small network follows. But duels there keep
// to few lines, so those can be searched: each that a side could steer its foe's play into, the likeliest first.
// The network gives the worths beyond them, and a table keeps what was found.
import { QUIET } from '../engine/compile/game/rows.js';
import type { Side } from '../engine/endings.js';
import { other, SIDES } from '../engine/endings.js';
import type { Choices } from './choices.js';
import type { Foe } from './lookahead.js';
import { Lookahead } from './lookahead.js';
import type { Weights } from './net.js';
import { AFTER_QUIET } from './net.js';
import type { Mix } from './payoffs.js';
import { newMixes } from './payoffs.js';
import type { Board } from './policy.js';
import type { Outcomes } from './stage.js';
import { STAGE_WORK } from './stage.js';
import type { Table } from './table.js';
import { emptyTable } from './table.js';
import { Random, Walk } from './walk.js';

/** A choice that seems so much worse than the best gets a quarter of the effort. It falls slowly beyond, since the network's worst errors are large. */
const MARGIN = 0.03;
/** Each pass gives the start so many times the effort of the last. By `most`, all that matters has been searched. */
const PASSES = { first: 10, growth: 1.5, most: 1e12 };
/** A position is searched anew for so many times the effort that it has had. */
const ANEW = 1.4;
/** What is found changes a stage's mixes, which then lead elsewhere. */
const TRIES = 4;
/** The table is exact, so without this a sure win could be put off for ever. */
const SOONER = 0.999;
const DEEPEST = 200;
/** The duels whose starts are searched. */
const STARTS = 16;

/** For each side, what a position gets of the effort to beat the other's play. With less than 1 it is not searched. */
type Efforts = readonly [number, number];

/** A search between two jobs, as plain data. */
export interface Searching {
  readonly weights: Weights;
  /** The effort of the pass that is under way, and by position in the table, the two that each has had. */
  readonly done?: { readonly effort: number; readonly had: Float32Array };
}

export class Search {
  private readonly lookahead: Lookahead;
  private readonly table: Table;
  private readonly had: number[];
  private workLeft = 0;
  private readonly byChoice = newMixes();
  private readonly reply = newMixes()[0];

  constructor(
    board: Board,
    private readonly searching: Searching,
    foe?: Foe,
  ) {
    const { weights, done } = searching;
    this.lookahead = new Lookahead(board, { ...weights, table: weights.table ?? emptyTable() }, foe);
    this.table = this.lookahead.net.table!;
    this.had = Array.from(done?.had ?? new Float32Array(2 * this.table.size));
  }

  search(work: number): Searching {
    const { stage, foe } = this.lookahead;
    const [walk, random] = [new Walk(stage), new Random(1)];
    const starts = Array.from({ length: STARTS }, () => {
      walk.begin(random);
      return walk.position.slice();
    }).filter(([cut]) => cut! >= 0);
    let effort = this.searching.done?.effort ?? PASSES.first;
    for (this.workLeft = work; effort < PASSES.most; effort *= PASSES.growth) {
      const efforts = [foe?.side === 0 ? 0 : effort, foe?.side === 1 ? 0 : effort] as const;
      for (const start of starts) this.visit(start, 0, efforts, 0);
      if (this.workLeft <= 0) break;
    }
    return {
      weights: { ...this.searching.weights, table: this.table.data },
      done: { effort, had: Float32Array.from(this.had) },
    };
  }

  private isDue(rows: Int32Array, from: number, efforts: Efforts): boolean {
    const id = this.table.find(rows, from);
    return SIDES.some((side) => efforts[side] > ANEW * (id < 0 ? 0 : this.had[2 * id + side]!));
  }

  private visit(position: Int32Array, from: number, efforts: Efforts, depth: number): void {
    if (this.workLeft <= 0 || !this.isDue(position, from, efforts)) return;
    const { lookahead, table, had } = this;
    const worths = lookahead.open(position, from);
    this.workLeft -= STAGE_WORK + lookahead.stage.outcomes;
    const id = table.add(position, from, SOONER * lookahead.solve());
    const before = [had[2 * id] ?? 0, had[2 * id + 1] ?? 0];
    // It is marked at once, since a position can lead back to itself.
    for (const side of SIDES) had[2 * id + side] = Math.max(before[side]!, efforts[side]);
    if (depth < DEEPEST) this.lookFurther(id, worths, efforts, depth);
    // The next job takes it up again.
    if (this.workLeft <= 0) [had[2 * id], had[2 * id + 1]] = before as [number, number];
  }

  /** Searches the outcomes of the stage that was last solved. */
  private lookFurther(id: number, given: Float64Array, efforts: Efforts, depth: number): void {
    const { lookahead, table } = this;
    const { stage, payoffs, mixes, foe } = lookahead;
    let due = this.dueOf(stage, given, efforts);
    if (due.length === 0) return;
    const { width, stride, outcomes } = stage;
    const [rows, chances] = [stage.rows.slice(0, outcomes * stride), stage.chances.slice(0, outcomes)];
    const kept: Outcomes = { rows, chances, width, stride, first: 0, outcomes, choices: [...stage.choices] };
    const worths = given.slice(0, outcomes);
    const ofFoe = foe && mixes[foe.side].slice(0, stage.choices[foe.side].size);
    for (let tries = 1; due.length > 0 && this.workLeft > 0; tries++) {
      for (const [row, own] of due) this.visit(rows, row, own, depth + 1);
      for (let at = 0, row = 0; at < outcomes; at++, row += stride) {
        const found = rows[row]! < 0 ? -1 : table.find(rows, row);
        if (found >= 0) worths[at] = table.worths[found]! * (rows[row + width + QUIET] ? AFTER_QUIET : 1);
      }
      payoffs.fill(kept, worths);
      if (foe) mixes[foe.side].set(ofFoe!);
      table.worths[id] = SOONER * lookahead.solve();
      this.workLeft -= STAGE_WORK + outcomes / 3;
      due = tries < TRIES ? this.dueOf(kept, worths, efforts) : [];
    }
  }

  /** The rows of the outcomes that are worth a search, with their efforts. */
  private dueOf(all: Outcomes, worths: Float64Array, efforts: Efforts): [number, Efforts][] {
    const { rows, chances, width, stride, outcomes, choices } = all;
    const { mixes } = this.lookahead;
    const [ofA, ofB] = SIDES.map((side) => this.effortsOf(side, choices[side], efforts[side])) as [Mix, Mix];
    const due: [number, Efforts][] = [];
    for (let at = 0, row = 0; at < outcomes; at++, row += stride) {
      const a = rows[row + width]!;
      const b = rows[row + width + 1]!;
      const forA = chances[at]! * ofA[a]! * mixes[1][b]!;
      const forB = chances[at]! * ofB[b]! * mixes[0][a]!;
      // The network errs less where the duel is nearly decided.
      const least = 1 / (1.01 - worths[at]! ** 2);
      if (rows[row]! < 0 || Math.max(forA, forB) < least) continue;
      if (this.isDue(rows, row, [forA < least ? 0 : forA, forB < least ? 0 : forB]))
        due.push([row, [forA, forB]]);
    }
    return due;
  }

  /** What each of a side's choices gets of its effort. */
  private effortsOf(side: Side, choices: Choices, effort: number): Mix {
    const { payoffs, mixes } = this.lookahead;
    const { gains } = payoffs;
    const efforts = this.byChoice[side];
    payoffs.reply(side, mixes[other(side)], this.reply);
    efforts[0] = effort;
    for (const { after, first, size } of choices.list()) {
      let best = -Infinity;
      for (let choice = first; choice < size; choice++) best = Math.max(best, gains[choice]!);
      let total = 0;
      for (let choice = first; choice < size; choice++) {
        efforts[choice] = 1 / (1 + (best - gains[choice]!) / MARGIN) ** 2;
        total += efforts[choice]!;
      }
      // Choices that tie share a little, or a drawn ending would be searched to its last line.
      const each = efforts[after]! / Math.sqrt(Math.sqrt(total));
      for (let choice = first; choice < size; choice++) efforts[choice]! *= each;
    }
    return efforts;
  }
}
