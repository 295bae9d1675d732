// Learns what positions are worth, from duels in which each stage is solved by what has been learned so far. A target
// is the stage's own value plus what later stages corrected, so no die's luck is in it (TD(λ) with expected updates).
import { Explorer } from './explorer.js';
import type { Foe } from './lookahead.js';
import { Lookahead } from './lookahead.js';
import type { Weights } from './net.js';
import { MOST_STEPS } from './net.js';
import type { Board } from './policy.js';
import { AFTER_QUIET, STAGE_WORK } from './stage.js';
import { Random, Walk } from './walk.js';

/** It falls as learning goes on, and with the number of positions met. */
const RATE = 0.01;
const SLOWING = 20_000;
/** It first rises over this part of the work, or the few duels in memory would undo what the weights knew. */
const WARMING_UP = 0.08;

/** A way to learn. */
interface Style {
  /** A point's worth shows only many turns later. But near 1, the network's own errors add up in the targets. */
  readonly lambda: number;
  /** It learns from this share of the positions that it has met, the latest. Older targets hold it to what it believed then. */
  readonly memory: number;
  /** The share of duels in which one side probes. */
  readonly probing: number;
}

/** With few dice, worths are jagged and the network errs more, so it needs more positions and less noise. */
const STYLES = {
  manyDice: { lambda: 0.8, memory: 0.1, probing: 0 },
  fewDice: { lambda: 0.5, memory: 0.25, probing: 0.35 },
} satisfies Record<string, Style>;
const MEMORY = { least: 500, most: 1 << 17 };
/** How many positions it learns from for each new one, and for each unit of work, since a wide stage is dear to repeat. */
const REPEATS = { perStage: 4, perWork: 0.02 };
const BATCH = 256;
/**
 * A wide stage rests on the worths of many outcomes, and a duel meets only one. So from a stage that has more than
 * `wide`, one in `every` is played on, for as long as the next stages are so many times `narrower`.
 */
const BRANCHING = { wide: 200, every: 100, narrower: 4 };
const LONGEST_DUEL = 400;

/** A learner between two jobs, as plain data. */
export interface Learning {
  readonly weights: Weights;
  /** The positions that were last met, each followed by its target, the oldest first. */
  readonly memory?: Int32Array;
  readonly seed: number;
  readonly style: keyof typeof STYLES;
  /** The work that it is to do in all. */
  readonly work: number;
  /** From 0 to 1: how fast it learns and how much it explores at first. Less keeps more of what the weights know. */
  readonly boldness: number;
  /** So far. */
  readonly done?: {
    readonly work: number;
    readonly duels: number;
    readonly stages: number;
    /** Those of the duels themselves, without their branches. */
    readonly played: number;
    readonly drawn: number;
  };
}

/** A position to play on from, for as long as its stages have fewer outcomes than `widest`. */
interface Branch {
  readonly position: Int32Array;
  readonly widest: number;
}

export class Learner {
  private readonly style: Style;
  private readonly lookahead: Lookahead;
  private readonly random: Random;
  private readonly walk: Walk;
  private readonly explorer: Explorer;
  private work: number;
  private stages: number;
  /** The memory is a ring of rows, and so many have been put into it. */
  private readonly rows: Int32Array;
  private readonly targets: Float32Array;
  private readonly stride: number;
  private stored: number;
  /** How many positions it has yet to draw from memory. */
  private owed = 0;
  /** The addresses of the rows that it has drawn. */
  private readonly batch: Int32Array;
  /** Of this duel, by stage. */
  private readonly met: Int32Array;
  private readonly values = new Float64Array(LONGEST_DUEL);
  private readonly strayed = new Uint8Array(LONGEST_DUEL);
  /** By cut, the outcomes of its last stage. */
  private readonly outcomes = new Int32Array(MOST_STEPS);
  private readonly branches: Branch[] = [];

  constructor(
    board: Board,
    private readonly learning: Learning,
    foe?: Foe,
  ) {
    const { stage } = board;
    const workspace = board.workspace!;
    const { weights, memory = [], seed, done } = learning;
    this.style = STYLES[learning.style];
    this.lookahead = new Lookahead(board, { ...weights, table: undefined }, foe);
    this.random = new Random(seed, done?.drawn);
    this.walk = new Walk(stage);
    this.explorer = new Explorer(this.lookahead, this.walk, this.random, this.style.probing);
    this.work = done?.work ?? 0;
    this.stages = done?.stages ?? 0;
    this.stride = stage.width + 1;
    this.rows = workspace.words(MEMORY.most * this.stride);
    this.targets = new Float32Array(this.rows.buffer, this.rows.byteOffset, this.rows.length);
    this.rows.set(memory);
    this.stored = memory.length / this.stride;
    this.batch = workspace.words(BATCH);
    this.met = workspace.words(LONGEST_DUEL * stage.width);
  }

  /** Plays duels until it has done so much of its work. */
  learn(until: number): Learning {
    const { learning, walk, explorer } = this;
    let { duels = 0, played = 0 } = learning.done ?? {};
    for (; this.work < until; duels++) {
      const { work, stages } = this;
      const part = work / learning.work;
      const left = learning.boldness * (1 - part);
      explorer.begin(left, played / (duels + 1));
      walk.begin(this.random);
      this.work += STAGE_WORK;
      played += this.play(Infinity);
      explorer.endHabits();
      for (const { position, widest } of this.branches.splice(0)) {
        walk.position.set(position);
        this.play(widest);
      }
      this.train(
        REPEATS.perStage * (this.stages - stages) + REPEATS.perWork * (this.work - work),
        (Math.min(1, part / WARMING_UP) * RATE * (left + 0.01)) / Math.sqrt(1 + stages / SLOWING),
      );
    }
    const goesOn = this.work < learning.work;
    return {
      ...learning,
      weights: this.lookahead.net.weights(goesOn),
      memory: goesOn ? this.memory() : undefined,
      done: { work: this.work, duels, stages: this.stages, played, drawn: this.random.drawn },
    };
  }

  /** Plays on from the walk's position and remembers what it meets. Gives the number of stages. */
  private play(widest: number): number {
    const { lookahead, walk, random, met, outcomes } = this;
    const { stage, mixes } = lookahead;
    const { position } = walk;
    let count = 0;
    while (!walk.isOver && count < LONGEST_DUEL && outcomes[position[0]!]! < widest) {
      for (let at = 0; at < stage.width; at++) met[count * stage.width + at] = position[at]!;
      lookahead.open(position);
      this.values[count] = lookahead.solve();
      this.work += STAGE_WORK + stage.outcomes;
      outcomes[position[0]!] = stage.outcomes;
      if (widest === Infinity) this.branch();
      this.explorer.plan(count);
      const outcome = walk.advance(random);
      this.strayed[count++] = Number(
        mixes[0][walk.noteOf(outcome, 0)]! * mixes[1][walk.noteOf(outcome, 1)]! <= 0,
      );
      if (walk.isQuiet(outcome) && random.next() >= AFTER_QUIET) break;
    }
    this.remember(count);
    return count;
  }

  private branch(): void {
    const { stage } = this.lookahead;
    const widest = stage.outcomes / BRANCHING.narrower;
    for (let left = stage.outcomes; left > BRANCHING.wide; left -= BRANCHING.every) {
      this.explorer.probe();
      const row = this.walk.draw(this.random) * stage.stride;
      const cut = stage.rows[row]!;
      if (cut < 0) continue;
      if (this.outcomes[cut]! >= widest) return;
      this.branches.push({ position: stage.rows.slice(row, row + stage.width), widest });
    }
  }

  private remember(stages: number): void {
    const { rows, targets, met, stride } = this;
    const { net, stage } = this.lookahead;
    const { width } = stage;
    for (let at = stages - 1, later = 0; at >= 0; at--) {
      const target = Math.max(
        -1,
        Math.min(1, this.values[at]! + (this.strayed[at] ? 0 : this.style.lambda * later)),
      );
      later = target - net.worthAt(met.byteOffset + 4 * at * width);
      const row = (this.stored++ % MEMORY.most) * stride;
      for (let word = 0; word < width; word++) rows[row + word] = met[at * width + word]!;
      targets[row + width] = target;
    }
    this.stages += stages;
  }

  /** How many of the latest rows it learns from. */
  private get held(): number {
    return Math.min(this.stored, MEMORY.most, MEMORY.least + Math.floor(this.style.memory * this.stages));
  }

  private memory(): Int32Array {
    const { rows, held, stride } = this;
    const memory = new Int32Array(held * stride);
    const first = ((this.stored - held) % MEMORY.most) * stride;
    const older = rows.subarray(first, first + memory.length);
    memory.set(older);
    memory.set(rows.subarray(0, memory.length - older.length), older.length);
    return memory;
  }

  private train(samples: number, rate: number): void {
    const { rows, batch, stride, random, held } = this;
    const { net } = this.lookahead;
    for (this.owed += samples; this.owed >= BATCH; this.owed -= BATCH) {
      for (let sample = 0; sample < BATCH; sample++)
        batch[sample] = rows.byteOffset + 4 * stride * ((this.stored - 1 - random.below(held)) % MEMORY.most);
      net.correct(batch);
      net.step(rate);
    }
  }
}
