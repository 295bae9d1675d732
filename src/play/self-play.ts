// Duels in which each stage is solved by what has been learned so far. Each position is remembered with a target: the
// stage's own value plus what later stages corrected, so no die's luck is in it (TD(λ) with expected updates).
import { Explorer } from './explorer.js';
import type { Lookahead } from './lookahead.js';
import type { Memory } from './memory.js';
import { MOST_STEPS } from './net.js';
import type { Board } from './policy.js';
import { AFTER_QUIET, STAGE_WORK } from './stage.js';
import type { Random } from './walk.js';
import { Walk } from './walk.js';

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
export const STYLES = {
  manyDice: { lambda: 0.8, memory: 0.1, probing: 0 },
  fewDice: { lambda: 0.5, memory: 0.25, probing: 0.35 },
} satisfies Record<string, Style>;
/**
 * A wide stage rests on the worths of many outcomes, and a duel meets only one. So from a stage that has more than
 * `wide`, one in `every` is played on, for as long as the next stages are so many times `narrower`.
 */
const BRANCHING = { wide: 200, every: 100, narrower: 4 };
const LONGEST_DUEL = 400;

/** What has been played so far. */
export interface Tally {
  work: number;
  duels: number;
  stages: number;
  /** Those of the duels themselves, without their branches. */
  played: number;
}

/** A position to play on from, for as long as its stages have fewer outcomes than `widest`. */
interface Branch {
  readonly position: Int32Array;
  readonly widest: number;
}

export class SelfPlay {
  readonly tally: Tally;
  private readonly walk: Walk;
  private readonly explorer: Explorer;
  /** Of this duel, by stage. */
  private readonly met: Int32Array;
  private readonly values = new Float64Array(LONGEST_DUEL);
  private readonly strayed = new Uint8Array(LONGEST_DUEL);
  /** By cut, the outcomes of its last stage. */
  private readonly outcomes = new Int32Array(MOST_STEPS);
  private readonly branches: Branch[] = [];

  constructor(
    { stage, workspace }: Board,
    private readonly lookahead: Lookahead,
    private readonly memory: Memory,
    private readonly random: Random,
    private readonly style: Style,
    earlier?: Tally,
  ) {
    this.tally = { work: 0, duels: 0, stages: 0, played: 0, ...earlier };
    this.walk = new Walk(stage);
    this.explorer = new Explorer(lookahead, this.walk, random, style.probing);
    this.met = workspace!.words(LONGEST_DUEL * stage.width);
  }

  /** `boldness` is from 0 to 1: how much it explores. */
  duel(boldness: number): void {
    const { tally, walk, explorer } = this;
    explorer.begin(boldness, tally.played / ++tally.duels);
    walk.begin(this.random);
    tally.work += STAGE_WORK;
    tally.played += this.play(Infinity);
    explorer.endHabits();
    for (const { position, widest } of this.branches.splice(0)) {
      walk.position.set(position);
      this.play(widest);
    }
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
      this.tally.work += STAGE_WORK + stage.outcomes;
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
    const { met } = this;
    const { net, stage } = this.lookahead;
    const { width } = stage;
    for (let at = stages - 1, later = 0; at >= 0; at--) {
      const target = Math.max(
        -1,
        Math.min(1, this.values[at]! + (this.strayed[at] ? 0 : this.style.lambda * later)),
      );
      later = target - (net.table?.worthOf(met, at * width) ?? net.worthAt(met.byteOffset + 4 * at * width));
      this.memory.add(met, at * width, target);
    }
    this.tally.stages += stages;
  }
}
