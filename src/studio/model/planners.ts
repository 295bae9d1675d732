// The page's side of the threads that do its jobs. A job holds all that it needs, so a thread can be ended at any time.
import type { Problem } from '../../experiment/input/problems.js';
import { InputError } from '../../experiment/input/problems.js';
import type { Progress } from '../../sim/schedule.js';
import type { InputOf, JobName, ToldOf } from '../jobs/jobs.js';

export interface Request {
  readonly id: number;
  /** What that job last told is on show. */
  readonly isShown?: boolean;
  readonly stops?: boolean;
  readonly job?: { readonly name: JobName; readonly input: unknown };
}

export interface Answer {
  readonly id: number;
  readonly told?: unknown;
  readonly progress?: Progress;
  readonly isOver?: boolean;
  /** Mistakes in the study. */
  readonly problems?: readonly Problem[];
  /** Anything else that went wrong. */
  readonly failure?: string;
}

/** The page starts a planner's workers for it, since Firefox can hang for good when one worker starts another. */
export interface WorkerWanted {
  /** It takes the place of any with this number. */
  readonly worker: number;
  readonly port: MessagePort;
}

export interface Listeners<Told> {
  readonly signal?: AbortSignal;
  readonly onTold?: (told: Told) => void;
  readonly onProgress?: (progress: Progress) => void;
}

interface Call extends Listeners<unknown> {
  readonly job: Request['job'];
  resolve(): void;
  reject(error: unknown): void;
}

/** A thread that has not heard a stop by then is ended. */
const STOP_MS = 700;

class Planner {
  private thread: Worker | undefined;
  private readonly workers = new Map<number, Worker>();
  private readonly calls = new Map<number, Call>();
  private readonly stopping = new Map<number, ReturnType<typeof setTimeout>>();
  private lastId = 0;

  ask(job: Request['job'], listeners: Listeners<unknown>): Promise<void> {
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      this.calls.set(id, { ...listeners, job, resolve, reject });
      this.post({ id, job });
      listeners.signal?.addEventListener('abort', () => {
        if (!this.calls.delete(id)) return;
        reject(listeners.signal?.reason);
        this.post({ id, stops: true });
        this.stopping.set(
          id,
          setTimeout(() => this.restart(), STOP_MS),
        );
      });
    });
  }

  private post(request: Request): void {
    if (this.thread === undefined) {
      this.thread = this.start('planner.js', 'A part of the studio');
      this.thread.onmessage = ({ data }) => ('port' in data ? this.startWorker(data) : this.hear(data));
    }
    this.thread.postMessage(request);
  }

  private start(file: string, name: string): Worker {
    const thread = new Worker(new URL(file, document.baseURI), { type: 'module' });
    thread.onerror = ({ message }) => this.fail(message ?? `${name} could not be loaded.`);
    return thread;
  }

  private startWorker({ worker: number, port }: WorkerWanted): void {
    const worker = this.start('worker.js', 'A worker');
    this.workers.get(number)?.terminate();
    this.workers.set(number, worker);
    worker.postMessage(port, [port]);
  }

  private hear(answer: Answer): void {
    const { id, progress, problems, failure } = answer;
    const call = this.calls.get(id);
    if (failure !== undefined && call) this.fail(failure);
    if ('told' in answer && call) {
      call.onTold?.(answer.told);
      setTimeout(() => this.thread?.postMessage({ id, isShown: true }));
    }
    if (progress) call?.onProgress?.(progress);
    if (!answer.isOver) return;
    clearTimeout(this.stopping.get(id));
    this.stopping.delete(id);
    this.calls.delete(id);
    if (problems) call?.reject(new InputError(problems));
    else call?.resolve();
  }

  /** The next job gets a new thread, since a browser remembers a file that it could not load for as long as the old one lives. */
  private fail(message: string): void {
    for (const { reject } of this.calls.values()) reject(new Error(message));
    this.calls.clear();
    this.restart();
  }

  private restart(): void {
    for (const thread of [this.thread, ...this.workers.values()]) thread?.terminate();
    this.thread = undefined;
    this.workers.clear();
    for (const timer of this.stopping.values()) clearTimeout(timer);
    this.stopping.clear();
    for (const [id, { job }] of this.calls) this.post({ id, job });
  }
}

const [charts, goals] = [new Planner(), new Planner()];

/** Long jobs are kept from the charts. Those that share a planner share its plans and its play. */
const PLANNERS: Readonly<Record<JobName, Planner>> = {
  live: charts,
  plan: charts,
  solve: charts,
  handout: charts,
  story: charts,
  fight: new Planner(),
  review: new Planner(),
  judge: goals,
  tune: goals,
};

/** Rejects with an `InputError` for mistakes in the study. */
export const ask = <Name extends JobName>(
  name: Name,
  input: InputOf<Name>,
  listeners: Listeners<ToldOf<Name>> = {},
): Promise<void> => PLANNERS[name].ask({ name, input }, listeners as Listeners<unknown>);
