// What a worker thread does. This and what it imports stay free of the parsers, so that a worker starts fast.

import type { Batch, Sampler } from '../engine/batch.js';
import { BATCH_SIZE } from '../engine/batch.js';
import { batchOf } from '../engine/compile/general/columns.js';
import { duelOf, Fault, GeneralSampler } from '../engine/compile/general/runtime.js';
import { machineFault } from '../engine/compile/vector/lane-sampler.js';
import { vectorSampler } from '../engine/compile/vector/sampler.js';
import type { Columns } from '../engine/day.js';
import type { Listener } from '../play/player.js';
import { policySamplers } from '../play/sampler.js';
import type { FightListener, Reached } from './day-sampler.js';
import { DaySampler } from './day-sampler.js';
import { enumerateDay } from './exact/day.js';
import type { Distribution, Refusal } from './exact/enumerate.js';
import { enumerate } from './exact/enumerate.js';
import { crossesOf, JointTallier } from './pair-tally.js';
import type { Tally } from './tally.js';
import { productsOf, Tallier } from './tally.js';
import type { CellCode, DuelCode, Task } from './task.js';
import { duelCost, mostRounds } from './task.js';

export function samplerFor(code: CellCode, onFight?: FightListener, listener?: Listener): Sampler {
  const { policy, maxRounds, seed, fights } = code;
  const plain = ({ general, vector, engine, mayFallBack }: DuelCode): Sampler => {
    const scalar = (): Sampler => new GeneralSampler(general, maxRounds, seed);
    return vector && engine === 'vector' && !(mayFallBack && machineFault())
      ? vectorSampler(vector, maxRounds, seed, scalar)
      : scalar();
  };
  const duels: readonly DuelCode[] = fights ?? [code];
  const samplers = policy
    ? policySamplers(
        policy,
        duels.map(({ general }) => general),
        maxRounds,
        seed,
        listener,
      )
    : duels.map(plain);
  return fights ? new DaySampler({ ...code, fights }, samplers, onFight) : samplers[0]!;
}

interface TallyingSampler {
  play(first: number, size: number): Batch;
  finish(): Tally;
}

/** Adds up batches, and where play was learned, each learner's duels apart as well. */
class Talliers {
  private readonly whole: Tallier;
  private readonly parts: readonly Tallier[];

  constructor(columns: Columns, { policy, endings }: CellCode, rounds: number) {
    const learners = policy?.known.length ?? 1;
    const make = (): Tallier => new Tallier(productsOf(columns), endings, rounds);
    this.whole = make();
    this.parts = Array.from({ length: learners > 1 ? learners : 0 }, make);
  }

  add(batch: Batch, first: number, reached?: Reached): void {
    const { parts } = this;
    const unplayed = (from: number, step: number): number => {
      let count = 0;
      for (let row = from; reached && row < batch.size; row += step) count += 1 - reached.rows[row]!;
      return count;
    };
    this.whole.add(batch, batch.size - (reached?.count ?? batch.size));
    for (let row = 0; row < Math.min(batch.size, parts.length); row++)
      parts[(first + row) % parts.length]?.add(
        everyNth(batch, row, parts.length),
        unplayed(row, parts.length),
      );
  }

  finish(): Tally {
    return {
      ...this.whole.finish(),
      ...(this.parts.length > 0 && { parts: this.parts.map((part) => part.finish()) }),
    };
  }
}

function tallying(code: CellCode): TallyingSampler {
  const whole = new Talliers(code, code, mostRounds(code));
  const fights = code.fights?.map((fight) => new Talliers(fight, code, code.maxRounds));
  const sampler = samplerFor(code, (fight, ...played) => fights![fight]!.add(...played));
  return {
    play: (first, size) => {
      const batch = sampler.play(first, size);
      whole.add(batch, first);
      return batch;
    },
    finish: () => ({ ...whole.finish(), ...(fights && { fights: fights.map((each) => each.finish()) }) }),
  };
}

function everyNth({ size: all, endings, rounds, counts }: Batch, first: number, step: number): Batch {
  const size = Math.ceil((all - first) / step);
  const taken = (column: ArrayLike<number>): Float64Array => {
    const some = new Float64Array(size);
    for (let at = 0; at < size; at++) some[at] = column[first + at * step]!;
    return some;
  };
  return { ...batchOf(counts.map(taken), size), endings: taken(endings), rounds: taken(rounds) };
}

function tallyingPair(
  code: CellCode,
  { code: other, deadlines }: NonNullable<CellCode['against']>,
): TallyingSampler {
  const [ours, theirs] = [tallying(code), tallying(other)];
  const crosses = crossesOf(code, other);
  const joint = new JointTallier(crosses, deadlines, Math.max(mostRounds(code), mostRounds(other)));
  return {
    play: (first, size) => {
      joint.keep(ours.play(first, size));
      const batch = theirs.play(first, size);
      joint.add(batch);
      return batch;
    },
    finish: () => ({ ...ours.finish(), paired: { second: theirs.finish(), joint: joint.finish() } }),
  };
}

/** Bounds the time between two looks at the clock when duels are very long. */
const ROUNDS_PER_BATCH = 250_000;

/** How many times as long a round of best play takes. */
const LOOKING_AHEAD = 100;

/** Most duels end long before their limit, so batches grow while they take less than this. */
const QUICK_MS = 2;
/** Each fight of a day has that long, up to this in all. */
const QUICK_DAY_MS = 20;

/** A tally for each range that it began. The last may be cut short, but has at least one duel unless a rule failed. */
export function sample({ ranges, milliseconds }: Task): Tally[] {
  const deadline = performance.now() + milliseconds;
  const tallies: Tally[] = [];
  for (const { code, first, size } of ranges) {
    const sampler = code.against ? tallyingPair(code, code.against) : tallying(code);
    const cost =
      duelCost(code.general, mostRounds(code)) *
      (code.policy || code.against?.code.policy ? LOOKING_AHEAD : 1);
    let batch = Math.ceil(ROUNDS_PER_BATCH / cost);
    let now = performance.now();
    try {
      let done = 0;
      do {
        const [began, duels] = [now, Math.min(batch, BATCH_SIZE, size - done)];
        sampler.play(first + done, duels);
        done += duels;
        now = performance.now();
        if (now - began < Math.min(QUICK_MS * (code.fights?.length ?? 1), QUICK_DAY_MS)) batch = 2 * duels;
      } while (done < size && now <= deadline);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      return [...tallies, { ...sampler.finish(), fault: { ...error.problem, duel: error.duel } }];
    }
    tallies.push(sampler.finish());
    if (now > deadline) break;
  }
  return tallies;
}

export function enumerateAll(codes: readonly CellCode[]): (Distribution | Refusal)[] {
  const found: (Distribution | Refusal)[] = [];
  for (const code of codes) {
    const { general, maxRounds, endings, fights } = code;
    const result = fights
      ? enumerateDay({ ...code, fights })
      : enumerate(duelOf(general), maxRounds, endings);
    found.push(result);
    if (!('outcomes' in result)) break;
  }
  return found;
}
