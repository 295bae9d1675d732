// Where dice seldom decide, a point more or less can turn a duel, which no small network follows. But duels there keep
// to few lines, so those can be searched: each that a side could steer its foe's play into, the likeliest first.
// A table keeps what was found. The network gives the worths beyond the table, and may learn from it.
import type { Side } from '../engine/endings.js';
import { A, B, other } from '../engine/endings.js';
import type { Choices } from './choices.js';
import type { Lookahead } from './lookahead.js';
import type { Memory } from './memory.js';
import { settleTies } from './net.js';
import type { Mix } from './payoffs.js';
import { newMixes } from './payoffs.js';
import { grown } from './positions.js';
import type { Outcomes } from './stage.js';
import { STAGE_WORK } from './stage.js';
import type { Table } from './table.js';
import { Random, Walk } from './walk.js';

/** A choice that seems so much worse than the best gets a quarter of the effort. It falls slowly beyond, since the network's worst errors are large. */
const MARGIN = 0.03;
/** The work of a stage whose outcomes are searched for an effort of 1. Those of a wider one are dearer, and need more. */
const USUAL_WORK = 60;
/**
 * What is left of the network's error where all the outcomes of a stage seem alike, as in a dead draw. A search that
 * trains the network has more doubt, and so finds the stalls that the network takes for sure wins.
 */
const LEAST_DOUBT = { plain: 0.02, training: 0.1 };
/** Narrow stages far outnumber wide ones, so a position is remembered once more for each so many outcomes. */
const OUTCOMES_PER_COPY = 250;
/** Each pass gives the start so many times the effort of the last. By `most`, all that matters has been searched. */
const PASSES = { first: 10, growth: 2.2, most: 1e12 };
/** A position is searched anew for so many times the effort that it has had. */
const ANEW = 1.4;
/** What is found changes a stage's mixes, which then lead elsewhere. */
const TRIES = 4;
/** The table is exact, so without this a sure win could be put off for ever. */
const SOONER = 0.999;
const DEEPEST = 200;
/** The duels whose starts are searched. */
const STARTS = 16;

export type SearchKind = keyof typeof LEAST_DOUBT;

/** A search between two jobs, as plain data. */
export interface Searched {
  /** That of the pass that is under way. */
  readonly effort: number;
  /** By position in the table, the two efforts that it has had. */
  readonly had: Float32Array;
}

/** An outcome that is worth a search, and for each side, what it gets of the effort to beat the other's play. */
interface Due {
  readonly row: number;
  readonly forA: number;
  readonly forB: number;
}

/** Room for the outcomes of a stage, while those after it are searched. */
interface Room {
  readonly rows: Int32Array;
  readonly chances: Float64Array;
  readonly worths: Float64Array;
}

export class Search {
  private readonly table: Table;
  private effort: number;
  private had: Float32Array;
  private workLeft = 0;
  private readonly byChoice = newMixes();
  private readonly reply = newMixes()[0];
  /** By depth. */
  private readonly rooms: Room[] = [];

  /** It adds to the table of `lookahead`. */
  constructor(
    private readonly lookahead: Lookahead,
    private readonly kind: SearchKind,
    private readonly memory: Memory,
    earlier?: Searched,
  ) {
    this.table = lookahead.net.table!;
    this.effort = earlier?.effort ?? PASSES.first;
    this.had = earlier?.had.slice() ?? new Float32Array(2 * this.table.worths.length);
  }

  get searched(): Searched {
    return { effort: this.effort, had: this.had };
  }

  get isComplete(): boolean {
    return this.effort >= PASSES.most;
  }

  goOn(work: number): void {
    const { stage, foe } = this.lookahead;
    const [walk, random] = [new Walk(stage), new Random(1)];
    const starts = Array.from({ length: STARTS }, () => {
      walk.begin(random);
      return walk.position.slice();
    }).filter(([cut]) => cut! >= 0);
    for (this.workLeft = work; !this.isComplete; this.effort *= PASSES.growth) {
      const { effort } = this;
      const due = { row: 0, forA: foe?.side === A ? 0 : effort, forB: foe?.side === B ? 0 : effort };
      for (const start of starts) this.visit(start, due, 0);
      if (this.workLeft <= 0) break;
    }
  }

  private isDue(id: number, forA: number, forB: number): boolean {
    return id < 0 || forA > ANEW * this.had[2 * id]! || forB > ANEW * this.had[2 * id + 1]!;
  }

  private visit(rows: Int32Array, due: Due, depth: number): void {
    if (this.workLeft <= 0) return;
    const { lookahead, table } = this;
    let id = table.find(rows, due.row);
    if (!this.isDue(id, due.forA, due.forB)) return;
    const worths = lookahead.open(rows, due.row);
    const { outcomes } = lookahead.stage;
    this.workLeft -= STAGE_WORK + outcomes;
    if (id < 0) id = table.add(rows, due.row);
    this.lookFurther(id, worths, due, depth);
    if (this.kind === 'plain') return;
    for (let left = outcomes; left >= 0; left -= OUTCOMES_PER_COPY)
      this.memory.add(rows, due.row, table.worths[id]!);
  }

  /** Ties are settled as in a duel, or play could take a line that the search never took. */
  private solve(id: number, all: Outcomes): void {
    settleTies(all, this.lookahead.payoffs);
    this.table.worths[id] = SOONER * this.lookahead.solve();
  }

  /** Solves the stage that was last opened, and searches its outcomes. */
  private lookFurther(id: number, given: Float64Array, efforts: Due, depth: number): void {
    const { stage, payoffs, mixes, foe } = this.lookahead;
    this.solve(id, stage);
    this.had = grown(this.had, 2 * id + 2);
    const hadForA = this.had[2 * id]!;
    const hadForB = this.had[2 * id + 1]!;
    // It is marked at once, since a position can lead back to itself.
    this.mark(id, Math.max(hadForA, efforts.forA), Math.max(hadForB, efforts.forB));
    let due = depth < DEEPEST ? this.dueOf(stage, given, efforts) : [];
    if (due.length === 0) return;
    const kept = this.keep(given, depth);
    const ofFoe = foe && mixes[foe.side].slice(0, stage.choices[foe.side].size);
    for (let tries = 1; due.length > 0 && this.workLeft > 0; tries++) {
      for (const each of due) this.visit(kept.rows, each, depth + 1);
      this.table.overrule(kept, kept.worths);
      payoffs.fill(kept, kept.worths);
      if (foe) mixes[foe.side].set(ofFoe!);
      this.solve(id, kept);
      this.workLeft -= STAGE_WORK + kept.outcomes / 3;
      due = tries < TRIES ? this.dueOf(kept, kept.worths, efforts) : [];
    }
    // The next job takes it up again.
    if (this.workLeft <= 0) this.mark(id, hadForA, hadForB);
  }

  private mark(id: number, forA: number, forB: number): void {
    this.had[2 * id] = forA;
    this.had[2 * id + 1] = forB;
  }

  private keep(given: Float64Array, depth: number): Outcomes & Room {
    const { stage } = this.lookahead;
    const { width, stride, outcomes, choices } = stage;
    if ((this.rooms[depth]?.worths.length ?? 0) < outcomes)
      this.rooms[depth] = {
        rows: new Int32Array(outcomes * stride),
        chances: new Float64Array(outcomes),
        worths: new Float64Array(outcomes),
      };
    const { rows, chances, worths } = this.rooms[depth]!;
    rows.set(stage.rows.subarray(0, outcomes * stride));
    for (let at = 0; at < outcomes; at++) {
      chances[at] = stage.chances[at]!;
      worths[at] = given[at]!;
    }
    return { rows, chances, width, stride, first: 0, outcomes, choices: [choices[0], choices[1]], worths };
  }

  private dueOf(all: Outcomes, worths: Float64Array, efforts: Due): Due[] {
    const { rows, chances, width, stride, outcomes, choices } = all;
    const { mixes } = this.lookahead;
    const ofA = this.effortsOf(A, choices[A], efforts.forA);
    const ofB = this.effortsOf(B, choices[B], efforts.forB);
    const doubt = Math.min(1, LEAST_DOUBT[this.kind] + spreadOf(worths, outcomes));
    const price = (STAGE_WORK + outcomes) / USUAL_WORK / doubt;
    const due: Due[] = [];
    for (let at = 0, row = 0; at < outcomes; at++, row += stride) {
      const a = rows[row + width]!;
      const b = rows[row + width + 1]!;
      const forA = chances[at]! * ofA[a]! * mixes[1][b]!;
      const forB = chances[at]! * ofB[b]! * mixes[0][a]!;
      if (rows[row]! < 0 || forA + forB === 0) continue;
      // The network errs less where the duel is nearly decided.
      const least = price / (1.01 - worths[at]! * worths[at]!);
      if (forA < least && forB < least) continue;
      if (this.isDue(this.table.found[at]!, forA < least ? 0 : forA, forB < least ? 0 : forB))
        due.push({ row, forA, forB });
    }
    return due;
  }

  /** What each of a side's choices gets of its effort. */
  private effortsOf(side: Side, choices: Choices, effort: number): Mix {
    const { payoffs, mixes } = this.lookahead;
    const { gains } = payoffs;
    const efforts = this.byChoice[side];
    if (effort === 0) return efforts.fill(0, 0, choices.size);
    payoffs.reply(side, mixes[other(side)], this.reply);
    efforts[0] = effort;
    for (let each = 0, list = choices.list(); each < list.length; each++) {
      const { after, first, size } = list[each]!;
      let best = -Infinity;
      for (let choice = first; choice < size; choice++) best = Math.max(best, gains[choice]!);
      let total = 0;
      for (let choice = first; choice < size; choice++) {
        const share = MARGIN / (MARGIN + best - gains[choice]!);
        efforts[choice] = share * share;
        total += share * share;
      }
      // Choices that tie share a little, or a drawn ending would be searched to its last line.
      const unit = efforts[after]! / Math.sqrt(Math.sqrt(total));
      for (let choice = first; choice < size; choice++) efforts[choice]! *= unit;
    }
    return efforts;
  }
}

function spreadOf(worths: Float64Array, count: number): number {
  let low = 1;
  let high = -1;
  for (let at = 0; at < count; at++) {
    if (worths[at]! < low) low = worths[at]!;
    if (worths[at]! > high) high = worths[at]!;
  }
  return high - low;
}
