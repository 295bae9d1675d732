// A search for the candidate rules that meet every expectation with the least change.
import seedrandom from 'seedrandom';
import type { Knob } from '../experiment/plan/knobs.js';
import type { Candidate, Trial } from './trials.js';

export interface Attempts {
  /** Tries a candidate, or gives `undefined` once there are no more than `reserve` tries left. */
  attempt(candidate: Candidate, near: Trial, reserve: number): Promise<Trial | undefined>;
  hasTriedAll(): boolean;
}

interface Move {
  readonly knob: number;
  readonly to: number;
}

/** A smaller gain counts as none, and is no reason to change a rule. */
const PROGRESS = 1e-4;
const LINES_SEARCHED = 3;
/** So that the workers play one candidate while this thread sets up or judges another. */
const TRIES_AT_ONCE = 3;

export class Search {
  private readonly random: () => number;

  constructor(
    private readonly knobs: readonly Knob[],
    private readonly budget: Attempts,
    seed: string,
    /** Tries that are kept back for taking needless changes out again. */
    private readonly reserve: number,
  ) {
    this.random = seedrandom.alea(seed);
  }

  async from(start: Trial): Promise<Trial> {
    let best = start.shortfall === 0 ? start : await this.descend(start);
    while (best.shortfall > 0 && !this.budget.hasTriedAll()) {
      const shaken = await this.shake(best);
      if (shaken === undefined) break;
      const found = await this.descend(shaken);
      if (found.shortfall < best.shortfall - PROGRESS) best = found;
    }
    return this.prune(best);
  }

  private try(from: Trial, { knob, to }: Move, reserve = this.reserve): Promise<Trial | undefined> {
    return this.budget.attempt(from.candidate.with(knob, to), from, reserve);
  }

  private async ranked(from: Trial, moves: readonly Move[]): Promise<(Move & { readonly trial: Trial })[]> {
    const trials: (Trial | undefined)[] = [];
    // Tries begin in order, so the budget runs out at the same one however they finish.
    const queue = moves.entries();
    const work = async (): Promise<void> => {
      for (const [index, move] of queue) trials[index] = await this.try(from, move);
    };
    await Promise.all(Array.from({ length: TRIES_AT_ONCE }, work));
    const tried = moves.flatMap((move, index) => {
      const trial = trials[index];
      const helps = trial && (trial.shortfall < from.shortfall - PROGRESS || trial.shortfall === 0);
      return helps ? [{ ...move, trial }] : [];
    });
    return tried.sort(
      ({ trial: left }, { trial: right }) =>
        left.shortfall - right.shortfall || left.disruption - right.disruption,
    );
  }

  /** A short and a long step each way, or with `all` every other value. */
  private movesOf({ candidate }: Trial, knob: number, all: boolean): Move[] {
    const { values } = this.knobs[knob]!;
    const long = Math.max(2, Math.round(values.length / 4));
    const targets = all
      ? [...values.keys()]
      : [-1, 1, -long, long].map((step) => Math.max(0, Math.min(values.length - 1, candidate[knob]! + step)));
    return [...new Set(targets)].filter((to) => to !== candidate[knob]).map((to) => ({ knob, to }));
  }

  /** Hill climbing: takes improving moves until none is left. */
  private async descend(start: Trial): Promise<Trial> {
    const every = [...this.knobs.keys()];
    let current = start;
    while (current.shortfall > 0) {
      const from = current;
      const probes = await this.ranked(
        from,
        every.flatMap((knob) => this.movesOf(from, knob, false)),
      );
      // One knob alone may do it, so those that help most, or with the smallest change, are tried at every value.
      // Where no step helps, all of them are.
      const focus = ({ trial }: (typeof probes)[number]): number =>
        (from.shortfall - trial.shortfall) / (trial.disruption + 1e-9);
      const leading = (moves: readonly Move[]): number[] =>
        [...new Set(moves.map(({ knob }) => knob))].slice(0, LINES_SEARCHED);
      const gentlest = probes.toSorted((left, right) => focus(right) - focus(left));
      const promising =
        probes.length === 0 ? every : [...new Set([...leading(probes), ...leading(gentlest)])];
      const [best = probes[0]] = await this.ranked(
        from,
        promising.flatMap((knob) => this.movesOf(from, knob, true)),
      );
      if (best === undefined) break;
      current = best.trial;
      // What helped before that move often still does, and is cheaper to try than every move again.
      for (const move of probes) {
        if (current.shortfall === 0 || current.candidate[move.knob] !== from.candidate[move.knob]) continue;
        const trial = await this.try(current, move);
        if (trial !== undefined && trial.shortfall < current.shortfall - PROGRESS) current = trial;
      }
    }
    return current;
  }

  /** Moves a few knobs at random, to escape a local optimum. */
  private shake(from: Trial): Promise<Trial | undefined> {
    const below = (count: number): number => Math.floor(this.random() * count);
    let { candidate } = from;
    for (let turn = 0; turn < 3; turn++) {
      const knob = below(this.knobs.length);
      candidate = candidate.with(knob, below(this.knobs[knob]!.values.length));
    }
    return this.budget.attempt(candidate, from, this.reserve);
  }

  /** Moves each knob back as far as it can go without doing worse. */
  private async prune(start: Trial): Promise<Trial> {
    let current = start;
    for (let shrunk = true; shrunk; ) {
      shrunk = false;
      for (const whole of [true, false]) {
        for (const [knob, { start: home }] of this.knobs.entries()) {
          const away = current.candidate[knob]!;
          const between = Array.from(
            { length: Math.abs(away - home) },
            (_, step) => home + step * Math.sign(away - home),
          );
          for (const to of whole ? between.slice(0, 1) : between.slice(1)) {
            const trial = await this.try(current, { knob, to }, 0);
            if (trial === undefined) return current;
            if (trial.shortfall > start.shortfall) continue;
            [current, shrunk] = [trial, true];
            break;
          }
        }
      }
    }
    return current;
  }
}
