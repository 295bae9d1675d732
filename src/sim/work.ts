// What a worker thread does. This and what it imports stay free of the parsers, so that a worker starts fast.

import type { Batch, Sampler } from '../engine/batch.js';
import { BATCH_SIZE } from '../engine/batch.js';
import { batchOf } from '../engine/compile/general/columns.js';
import { duelOf, Fault, GeneralSampler } from '../engine/compile/general/runtime.js';
import { machineFault } from '../engine/compile/vector/lane-sampler.js';
import { vectorSampler } from '../engine/compile/vector/sampler.js';
import { policySampler } from '../play/sampler.js';
import type { Distribution, Refusal } from './exact/enumerate.js';
import { enumerate } from './exact/enumerate.js';
import { crossesOf, JointTallier } from './pair-tally.js';
import type { Tally } from './tally.js';
import { productsOf, Tallier } from './tally.js';
import type { CellCode, Task } from './task.js';
import { duelCost } from './task.js';

export function samplerFor({
  general,
  vector,
  policy,
  maxRounds,
  seed,
  engine,
  mayFallBack,
}: CellCode): Sampler {
  if (policy) return policySampler(policy, general, maxRounds, seed);
  const scalar = (): Sampler => new GeneralSampler(general, maxRounds, seed);
  return vector && engine === 'vector' && !(mayFallBack && machineFault())
    ? vectorSampler(vector, maxRounds, seed, scalar)
    : scalar();
}

interface TallyingSampler {
  play(first: number, size: number): Batch;
  finish(): Tally;
}

function tallying(code: CellCode): TallyingSampler {
  const sampler = samplerFor(code);
  const learners = code.policy?.known.length ?? 1;
  const [tallier, ...parts] = Array.from(
    { length: learners > 1 ? 1 + learners : 1 },
    () => new Tallier(productsOf(code), code.endings, code.maxRounds),
  ) as [Tallier, ...Tallier[]];
  return {
    play: (first, size) => {
      const batch = sampler.play(first, size);
      tallier.add(batch);
      for (let row = 0; row < Math.min(size, parts.length); row++)
        parts[(first + row) % learners]?.add(everyNth(batch, row, learners));
      return batch;
    },
    finish: () => ({
      ...tallier.finish(),
      ...(learners > 1 && { parts: parts.map((part) => part.finish()) }),
    }),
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
  const joint = new JointTallier(crosses, deadlines, Math.max(code.maxRounds, other.maxRounds));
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

/** A tally for each range that it began. The last may be cut short, but has at least one duel unless a rule failed. */
export function sample({ ranges, milliseconds }: Task): Tally[] {
  const deadline = performance.now() + milliseconds;
  const tallies: Tally[] = [];
  for (const { code, first, size } of ranges) {
    const sampler = code.against ? tallyingPair(code, code.against) : tallying(code);
    const cost =
      duelCost(code.general, code.maxRounds) * (code.policy || code.against?.code.policy ? LOOKING_AHEAD : 1);
    let batch = Math.ceil(ROUNDS_PER_BATCH / cost);
    let now = performance.now();
    try {
      let done = 0;
      do {
        const [began, duels] = [now, Math.min(batch, BATCH_SIZE, size - done)];
        sampler.play(first + done, duels);
        done += duels;
        now = performance.now();
        if (now - began < QUICK_MS) batch = 2 * duels;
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
  for (const { general, maxRounds, endings } of codes) {
    const result = enumerate(duelOf(general), maxRounds, endings);
    found.push(result);
    if (!('outcomes' in result)) break;
  }
  return found;
}
