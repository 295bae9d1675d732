import type { Policy } from '../../play/policy.js';
import type { Runner, Task } from '../../sim/task.js';
import { withPolicies } from '../../sim/task.js';

const MOST_WORKERS = 8;

interface Call {
  readonly name: string;
  readonly input: unknown;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

/** A page has no shared memory, and a solved game is too large to copy for every task. So a worker keeps a few. */
const POLICIES_KEPT = 4;

class Thread {
  readonly queue: Call[] = [];
  private port: MessagePort;
  private isRestarting = false;
  /** The keys of the policies that the worker has, with the last used last. */
  private policies: string[] = [];

  constructor(private readonly connect: () => MessagePort) {
    this.port = this.start();
  }

  call<Value>(name: string, input: unknown, signal?: AbortSignal): Promise<Value> {
    let stop = (): void => {};
    return new Promise<Value>((resolve, reject) => {
      const call = { name, input, resolve, reject } as Call;
      this.queue.push(call);
      this.post(call);
      stop = () => this.drop(call, signal?.reason);
      signal?.addEventListener('abort', stop);
    }).finally(() => signal?.removeEventListener('abort', stop));
  }

  private start(): MessagePort {
    const port = this.connect();
    port.onmessage = ({ data }) => {
      const call = this.queue.shift();
      if ('error' in data) call?.reject(new Error(data.error));
      else call?.resolve(data.value);
    };
    return port;
  }

  /** A worker that is busy can only be ended. Its other calls go to a new one. */
  private drop(call: Call, reason: unknown): void {
    if (!this.queue.includes(call)) return;
    this.queue.splice(this.queue.indexOf(call), 1);
    call.reject(reason);
    this.port.onmessage = null;
    // One stop drops many calls, and one new worker will do.
    if (this.isRestarting) return;
    this.isRestarting = true;
    queueMicrotask(() => {
      this.isRestarting = false;
      this.port = this.start();
      this.policies = [];
      for (const each of this.queue) this.post(each);
    });
  }

  private post({ name, input }: Call): void {
    this.port.postMessage(name === 'sample' ? this.lightened(input as Task) : { name, input });
  }

  private lightened(given: Task): object {
    const used = new Map<string, Policy>();
    const task = withPolicies(given, (policy) => {
      used.set(policy.key, policy);
      return { key: policy.key } as Policy;
    });
    const fresh = [...used.values()].filter(({ key }) => !this.policies.includes(key));
    const older = this.policies.filter((key) => !used.has(key));
    this.policies = [...older.slice(-POLICIES_KEPT), ...used.keys()];
    return { name: 'sample', input: task, fresh, kept: this.policies };
  }
}

/**
 * A runner on Web Workers. Duels are played about 40 ms at a time, so those that an edit has outdated are soon out of
 * the way. `connect` gives a port to a new worker, and ends any that had its number.
 */
export function startWorkers(connect: (worker: number) => MessagePort): Runner {
  const threads = Math.min(MOST_WORKERS, navigator.hardwareConcurrency || 2);
  const pool = Array.from({ length: threads }, (_, at) => new Thread(() => connect(at)));
  const idlest = (): Thread =>
    pool.reduce((one, other) => (other.queue.length < one.queue.length ? other : one));
  return {
    threads,
    sample: (task) => idlest().call('sample', task),
    enumerate: (codes, signal) => idlest().call('enumerateAll', codes, signal),
    work: (job, signal) => idlest().call('doJob', job, signal),
  };
}
