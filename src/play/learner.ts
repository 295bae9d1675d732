// Learns what positions are worth, from duels in which each stage is solved by what has been learned so far. A target
// is the stage's own value plus what later stages corrected, so no die's luck is in it (TD(λ) with expected updates).
import type { Side } from '../engine/endings.js';
import { SIDES } from '../engine/endings.js';
import type { Choices } from './choices.js';
import { choiceOf } from './choices.js';
import type { Net, Weights } from './net.js';
import { AFTER_QUIET, MOST_STEPS } from './net.js';
import type { Mix, Worths } from './payoffs.js';
import { newMixes, Payoffs } from './payoffs.js';
import type { Board, Reply } from './policy.js';
import type { Stage } from './stage.js';
import { STAGE_WORK } from './stage.js';
import { drawChoice, Random, Walk } from './walk.js';

/** It falls as learning goes on, and with the number of positions met, since a long game's targets are noisy. */
const RATE = 0.01;
const SLOWING = 20_000;
/** It first rises over this part of the work, or the few duels in memory would undo what the weights knew. */
const WARMING_UP = 0.08;
/** A point's worth shows only many turns later. At 0.7, long games were learned far worse. */
const LAMBDA = 0.95;
/** The chance of a random choice, and of opening a duel with fixed ones. Each is half as much again at first, and half at last. */
const AT_RANDOM = 0.1;
const BY_HABIT = 0.5;
const LONGEST_HABIT = 40;
/** With a table, in this share of duels one side tries replies that seem nearly as good as the best, by up to so much. */
const PROBING = { share: 0.65, within: 0.6 };
/** The share of duels that a sparring partner plays. */
const SPARRING = 0.4;
/** A table is exact, so without this a sure win could be put off for ever. */
const SOONER = 0.999;
const REMEMBERED = 1 << 17;
/** How many positions it learns from for each new one, and for each unit of work, since a wide stage is dear to repeat. */
const REPEATS = { perStage: 6, perWork: 0.03 };
/** In long duels a worth must pass back through many stages, and old targets hold it up. So only the latest are used. */
const LONG = { stages: 32, remembered: 1 << 15 };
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
  /** The positions that were last met, each followed by its target. */
  readonly memory?: Int32Array;
  readonly seed: number;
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

export interface Rivals {
  /** The other side learns its best reply to the equilibrium of these weights. */
  readonly foe?: Reply;
  /** Replies to its earlier play. They play some of the duels, and so show the positions that it misjudged. */
  readonly sparring?: readonly Reply[];
}

/** A position to play on from, for as long as its stages have fewer outcomes than `width`. */
interface Branch {
  readonly position: Int32Array;
  readonly width: number;
}

export class Learner {
  private stored: number;
  private readonly stage: Stage;
  private readonly net: Net;
  private readonly random: Random;
  private readonly foe?: { readonly side: Side; readonly worths: Worths };
  private readonly sparring: readonly { readonly side: Side; readonly worths: Worths; readonly mix: Mix }[];
  private readonly stride: number;
  private readonly rows: Int32Array;
  private readonly targets: Float32Array;
  private readonly walk: Walk;
  private readonly payoffs = new Payoffs();
  private readonly mixes = newMixes();
  /** Of this duel, by stage. */
  private readonly met: Int32Array;
  private readonly values = new Float64Array(LONGEST_DUEL);
  private readonly strayed = new Uint8Array(LONGEST_DUEL);
  /** By decision, the first with its side and field, and by that, its option while a habit lasts. */
  private readonly kinds: readonly number[];
  private readonly habits: Int32Array;
  /** In stages. With a table, a habit lasts no longer: a duel that is lost by habit fills it to no purpose. */
  private lastLength = 0;
  private readonly probe = newMixes()[0];
  /** How many positions it has yet to draw from memory. */
  private owed = 0;
  /** By cut, the outcomes of its last stage. */
  private readonly widths = new Int32Array(MOST_STEPS);
  private readonly branches: Branch[] = [];

  constructor(
    board: Board,
    private readonly learning: Learning,
    { foe, sparring = [] }: Rivals = {},
  ) {
    const { stage } = board;
    const workspace = board.workspace!;
    const { weights, memory, seed, done } = learning;
    this.stage = stage;
    this.net = board.netOf(weights);
    this.random = new Random(seed, done?.drawn);
    this.foe = foe && { side: foe.side, worths: board.netOf(foe.weights) };
    this.sparring = sparring.map(({ side, weights }) => ({
      side,
      worths: board.netOf(weights),
      mix: newMixes()[0],
    }));
    const { decisions } = stage.game;
    this.stride = stage.width + 1;
    this.rows = workspace.words(REMEMBERED * this.stride);
    this.targets = new Float32Array(this.rows.buffer, this.rows.byteOffset, this.rows.length);
    this.rows.set(memory ?? []);
    this.stored = done?.stages ?? 0;
    this.met = workspace.words(LONGEST_DUEL * stage.width);
    this.walk = new Walk(stage);
    this.kinds = decisions.map(({ side, key }) =>
      decisions.findIndex((each) => each.side === side && each.key === key),
    );
    this.habits = new Int32Array(decisions.length);
  }

  /** Plays duels until it has done so much of its work. */
  learn(until: number): Learning {
    const { learning } = this;
    let { work = 0, duels = 0, played = 0 } = learning.done ?? {};
    for (; work < until; duels++) {
      const part = work / learning.work;
      const left = learning.boldness * Math.max(0, 1 - part);
      const slowed = Math.sqrt(1 + (learning.weights.stages + this.stored) / SLOWING);
      const { stored } = this;
      const spent = this.duel(left);
      work += spent;
      played += this.lastLength;
      const isLong = !this.net.table && played > LONG.stages * (duels + 1);
      this.train(
        REPEATS.perStage * (this.stored - stored) + REPEATS.perWork * spent,
        isLong ? LONG.remembered : REMEMBERED,
        (Math.min(1, part / WARMING_UP) * RATE * (left + 0.01)) / slowed,
      );
    }
    const goesOn = work < learning.work;
    return {
      ...learning,
      weights: { ...this.net.weights(goesOn), stages: learning.weights.stages + (goesOn ? 0 : this.stored) },
      memory: goesOn ? this.rows.slice(0, this.stored * this.stride) : undefined,
      done: { work, duels, stages: this.stored, played, drawn: this.random.drawn },
    };
  }

  private duel(left: number): number {
    const { stage, walk, random, mixes, foe, met, habits, kinds, branches, widths } = this;
    const { width } = stage;
    const exploring = 0.5 + left;
    const sparring = random.next() < SPARRING ? this.sparring[random.below(this.sparring.length)] : undefined;
    const isProbing = this.net.table !== undefined && random.next() < PROBING.share;
    const prober = isProbing ? this.sideToProbe() : undefined;
    const until = [0, 1].map((side) =>
      side !== foe?.side && !sparring && !isProbing && random.next() < BY_HABIT * exploring
        ? random.below(this.net.table ? this.lastLength : LONGEST_HABIT)
        : 0,
    );
    for (const [at, { options }] of stage.game.decisions.entries()) habits[at] = random.below(options.length);
    let side = 0;
    let count = 0;
    const pick = (decision: Choices): number => {
      const habit = count < until[side]! ? choiceOf(decision, habits[kinds[decision.decision]!]!) : -1;
      if (habit >= 0) return habit;
      if (isProbing) return drawChoice(decision, side === prober ? this.probe : mixes[side]!, random.next());
      if (side !== foe?.side && random.next() < AT_RANDOM * exploring)
        return decision.first + random.below(decision.size - decision.first);
      return drawChoice(decision, side === sparring?.side ? sparring.mix : mixes[side]!, random.next());
    };

    let work = STAGE_WORK;
    const play = (widest: number): void => {
      for (count = 0; !walk.isOver && count < LONGEST_DUEL && widths[walk.position[0]!]! < widest; ) {
        for (let at = 0; at < width; at++) met[count * width + at] = walk.position[at]!;
        stage.expand(walk.position);
        work += STAGE_WORK + stage.outcomes;
        widths[walk.position[0]!] = stage.outcomes;
        this.values[count] = this.solve();
        if (widest === Infinity) this.branch();
        if (sparring) {
          sparring.worths.weigh(stage, this.payoffs);
          this.payoffs.reply(sparring.side, mixes[1 - sparring.side]!, sparring.mix);
        }
        if (prober !== undefined) this.probeFor(prober);
        for (side = 0; side < 2; side++) walk.plan(side, pick);
        const outcome = walk.advance(random);
        this.strayed[count++] = Number(
          mixes[0][walk.noteOf(outcome, 0)]! * mixes[1][walk.noteOf(outcome, 1)]! <= 0,
        );
        if (walk.isQuiet(outcome) && random.next() >= AFTER_QUIET) break;
      }
      this.remember(count);
    };
    walk.begin(random);
    play(Infinity);
    this.lastLength = count;
    until.fill(0);
    for (const branch of branches.splice(0)) {
      walk.position.set(branch.position);
      play(branch.width);
    }
    return work;
  }

  /** Notes where this stage leads when one side tries replies that seem nearly as good as the best. */
  private branch(): void {
    const { stage, walk, random, mixes } = this;
    const width = stage.outcomes / BRANCHING.narrower;
    for (let left = stage.outcomes; left > BRANCHING.wide; left -= BRANCHING.every) {
      const prober = this.sideToProbe();
      this.probeFor(prober);
      for (const side of SIDES)
        walk.plan(side, (each) =>
          drawChoice(each, side === prober ? this.probe : mixes[side], random.next()),
        );
      const row = walk.draw(random) * stage.stride;
      const cut = stage.rows[row]!;
      if (cut < 0) continue;
      if (this.widths[cut]! >= width) return;
      this.branches.push({ position: stage.rows.slice(row, row + stage.width), width });
    }
  }

  private sideToProbe(): Side {
    return (this.foe ? 1 - this.foe.side : this.random.below(2)) as Side;
  }

  private probeFor(side: Side): void {
    const { payoffs, random } = this;
    for (let choice = 0; choice < this.stage.choices[side].size; choice++)
      payoffs.costs[side][choice] = PROBING.within * random.next();
    payoffs.reply(side, this.mixes[1 - side]!, this.probe);
  }

  /** The stage's value, with its mixes left in place. */
  private solve(): number {
    const { stage, payoffs, mixes, foe } = this;
    if (foe) {
      const own = (1 - foe.side) as Side;
      mixes[foe.side][0] = 1;
      if (stage.choices[foe.side].size > 1) {
        foe.worths.weigh(stage, payoffs);
        payoffs.solve(mixes[0], mixes[1]);
      }
      this.net.fill(stage, payoffs);
      payoffs.reply(own, mixes[foe.side], mixes[own]);
    } else {
      this.net.fill(stage, payoffs);
      payoffs.solve(mixes[0], mixes[1]);
    }
    return payoffs.worthOf(mixes[0], mixes[1]);
  }

  private remember(stages: number): void {
    const { net, rows, targets, met, stride } = this;
    const { width } = this.stage;
    for (let at = stages - 1, later = 0; at >= 0; at--) {
      const target = Math.max(-1, Math.min(1, this.values[at]! + (this.strayed[at] ? 0 : LAMBDA * later)));
      later = target - net.worthOf(met, at * width);
      net.table?.set(met, at * width, SOONER * this.values[at]!);
      const row = (this.stored++ % REMEMBERED) * stride;
      for (let word = 0; word < width; word++) rows[row + word] = met[at * width + word]!;
      targets[row + width] = target;
    }
  }

  private train(samples: number, latest: number, rate: number): void {
    const { net, rows, targets, stride, random } = this;
    const held = Math.min(this.stored, latest);
    const first = held < REMEMBERED ? this.stored - held : 0;
    for (this.owed += samples; this.owed >= BATCH; this.owed -= BATCH) {
      for (let sample = 0; sample < BATCH; sample++) {
        const row = ((first + random.below(held)) % REMEMBERED) * stride;
        net.correct(rows.byteOffset + 4 * row, targets[row + stride - 1]!);
      }
      net.step(rate);
    }
  }
}
