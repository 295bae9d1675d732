import type { InputError } from '../experiment/input/problems.js';
import { Pacer } from '../experiment/pause.js';
import { faultIn } from './faults.js';
import type { Deferred, SampleRequest, Slice } from './sampling.js';
import { duelsExpected, Sampling } from './sampling.js';
import type { Tally } from './tally.js';
import type { Runner } from './task.js';

export interface Progress {
  /** Duels played, or under the exact engine, cells worked out. */
  readonly done: number;
  /** How many in all. Under a `precision` it is an estimate, which improves as the run goes on. */
  readonly total: number;
  /** Working out how to play comes first. It counts in cells, and in parts of one. */
  readonly searching?: boolean;
}

export interface ScheduleOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  /** Called with each request's tally once it is complete, in any order. */
  readonly onTally: (index: number, tally: Tally, request: SampleRequest) => void;
}

/** Much longer than it takes to send a task, and short enough for smooth progress. */
const TASK_MS = 40;
const FEWEST_DUELS = 256;
const MOST_SLICES = 128;

/** Plays every request's duels on the runner, keeping all of its threads busy. */
export async function sampleAll(
  requests: readonly (SampleRequest | Deferred)[],
  runner: Runner,
  options: ScheduleOptions,
): Promise<void> {
  const queue = new Queue(requests, runner.threads, options);
  const running = new Set<Promise<void>>();
  const start = (slices: readonly Slice[]): void => {
    const ranges = slices.map(({ sampling, first, size }) => ({ code: sampling.request.code, first, size }));
    const task = runner.sample({ ranges, milliseconds: TASK_MS }).then((tallies) => {
      running.delete(task);
      if (!options.signal?.aborted) queue.receive(slices, tallies);
    });
    // Only the first failure is awaited; the tasks that fail along with it must not go unhandled.
    task.catch(() => {});
    running.add(task);
  };

  const pacer = new Pacer(options.signal);
  while (!queue.done && queue.firstFault === undefined) {
    options.signal?.throwIfAborted();
    // Two for each thread, so that its next is waiting while this thread reads its last.
    while (running.size < 2 * runner.threads) {
      const slices = queue.take(running.size < runner.threads, pacer);
      if (slices.length === 0) break;
      start(slices);
    }
    await Promise.race(running);
    // While workers answer faster than their answers are read, Node handles no other event, such as Ctrl-C.
    if (pacer.due()) await pacer.pause();
    // After the pause, in which the last tasks may have come back.
    options.onProgress?.(queue.progress);
  }
  if (queue.firstFault === undefined) return;
  // A task that is still running may hold an earlier duel that fails.
  await Promise.all(running);
  throw queue.firstFault;
}

/** Deals out duels: a large cell to many threads, or many small cells to one. */
class Queue {
  private readonly faults: { readonly sampling: Sampling; readonly fault: NonNullable<Tally['fault']> }[] =
    [];
  private opened = 0;
  private readonly open = new Set<Sampling>();
  /** The duels that tasks gave back when their time ran out. */
  private readonly returned: Slice[] = [];
  private played = 0;
  private expected = 0;
  /** About as many duels as fit in a task's time. */
  private batch = 1 << 16;

  constructor(
    private readonly requests: readonly (SampleRequest | Deferred)[],
    private readonly threads: number,
    private readonly options: ScheduleOptions,
  ) {
    for (const request of requests) this.expected += duelsExpected(request);
  }

  get done(): boolean {
    return this.open.size === 0 && this.opened === this.requests.length;
  }

  get firstFault(): InputError | undefined {
    const [first] = this.faults.toSorted(
      (left, right) =>
        left.sampling.index - right.sampling.index || (left.fault.duel ?? 0) - (right.fault.duel ?? 0),
    );
    return first && faultIn(first.sampling.request.axes, first.fault);
  }

  get progress(): Progress {
    return { done: Math.min(this.played, this.expected), total: this.expected };
  }

  /** `idle` says that a thread has nothing to do, and so may as well play duels that might not be needed. */
  take(idle: boolean, pacer: Pacer): Slice[] {
    // Tasks shrink toward the end, so that the threads finish together.
    const share = Math.ceil((this.expected - this.played) / (4 * this.threads));
    let room = Math.max(FEWEST_DUELS, Math.min(this.batch, share));
    const slices: Slice[] = [];
    while (room > 0 && slices.length < MOST_SLICES) {
      const slice = this.next(room, idle && slices.length === 0);
      if (slice === undefined) break;
      slices.push(slice);
      room -= slice.size;
      // Making a request may have compiled its code.
      if (pacer.due()) break;
    }
    return slices;
  }

  receive(slices: readonly Slice[], tallies: readonly Tally[]): void {
    let asked = 0;
    let got = 0;
    for (const [index, slice] of slices.entries()) {
      const tally = tallies[index];
      if (tally?.fault) {
        this.faults.push({ sampling: slice.sampling, fault: tally.fault });
        return;
      }
      const played = tally?.duels ?? 0;
      asked += slice.size;
      got += played;
      if (played < slice.size) this.returned.push(rest(slice, played));
      if (tally !== undefined && !slice.sampling.finished) this.count(slice, tally);
    }
    if (got === 0) throw new Error('A worker played none of its duels');
    this.batch = got < asked ? Math.max(got, this.batch >> 2) : Math.max(this.batch, Math.ceil(1.25 * got));
  }

  private count({ sampling, stage }: Slice, tally: Tally): void {
    const { expected, played } = sampling;
    sampling.receive(stage, tally);
    this.expected += sampling.expected - expected;
    this.played += (sampling.finished ? sampling.expected : sampling.played) - played;
    if (!sampling.finished) return;
    this.open.delete(sampling);
    this.options.onTally(sampling.index, sampling.tally, sampling.request);
  }

  private next(room: number, ahead: boolean): Slice | undefined {
    for (let slice = this.returned.pop(); slice !== undefined; slice = this.returned.pop()) {
      if (slice.sampling.finished) continue;
      if (slice.size > room) this.returned.push(rest(slice, room));
      return { ...slice, size: Math.min(slice.size, room) };
    }
    const fromOpen = (early: boolean): Slice | undefined => {
      for (const sampling of this.open) {
        const waiting = sampling.waiting(early);
        if (waiting > 0) return sampling.take(Math.min(room, waiting));
      }
      return undefined;
    };
    const slice = fromOpen(false);
    if (slice !== undefined) return slice;
    const next = this.requests[this.opened];
    if (next === undefined) return ahead ? fromOpen(true) : undefined;
    const sampling = new Sampling('request' in next ? next.request() : next, this.opened++);
    this.open.add(sampling);
    return sampling.take(Math.min(room, sampling.waiting(false)));
  }
}

function rest(slice: Slice, played: number): Slice {
  return { ...slice, first: slice.first + played, size: slice.size - played };
}
