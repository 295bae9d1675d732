import type { Runner } from '../../sim/task.js';

const MOST_WORKERS = 8;

/** The least module that uses SIMD: one function, which gives `i8x16.splat(0)`. */
const SIMD_MODULE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

/** Without it the scalar engine plays the same duels, more slowly. */
export const HAS_WEBASSEMBLY =
  typeof WebAssembly === 'object' && WebAssembly.validate(new Uint8Array(SIMD_MODULE));

interface Waiting {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** A runner on Web Workers. Tasks last about 40 ms, so one that an edit has outdated is soon out of the way. */
export function startWorkers(url: URL): Runner {
  const threads = Math.min(MOST_WORKERS, navigator.hardwareConcurrency || 2);
  const pool = Array.from({ length: threads }, () => {
    const thread = {
      worker: new Worker(url, { type: 'module' }),
      queue: [] as Waiting[],
      failure: undefined as Error | undefined,
    };
    thread.worker.onmessage = ({ data }) => {
      const waiting = thread.queue.shift();
      if ('error' in data) waiting?.reject(new Error(data.error));
      else waiting?.resolve(data.value);
    };
    thread.worker.onerror = () => {
      thread.failure = new Error(
        'A worker could not run. The studio must be served over http, not opened as a file.',
      );
      for (const { reject } of thread.queue.splice(0)) reject(thread.failure);
    };
    return thread;
  });
  const call = <T>(name: string, input: unknown): Promise<T> => {
    const thread = pool.reduce((idlest, each) => (each.queue.length < idlest.queue.length ? each : idlest));
    if (thread.failure) return Promise.reject(thread.failure);
    thread.worker.postMessage({ name, input });
    return new Promise((resolve, reject) =>
      thread.queue.push({ resolve: resolve as Waiting['resolve'], reject }),
    );
  };
  return {
    threads,
    sample: (task) => call('sample', task),
    enumerate: (codes) => call('enumerateAll', codes),
  };
}
