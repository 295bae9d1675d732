import type { Runner } from '../../sim/task.js';

const MOST_WORKERS = 8;

interface Waiting {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** A runner on Web Workers. Tasks last about 40 ms, so one that an edit has outdated is soon out of the way. */
export function startWorkers(url: URL): Runner {
  const threads = Math.min(MOST_WORKERS, navigator.hardwareConcurrency || 2);
  const hands = Array.from({ length: threads }, () => {
    const hand = {
      worker: new Worker(url, { type: 'module' }),
      queue: [] as Waiting[],
      failure: undefined as Error | undefined,
    };
    hand.worker.onmessage = ({ data }) => {
      const waiting = hand.queue.shift();
      if ('error' in data) waiting?.reject(new Error(data.error));
      else waiting?.resolve(data.value);
    };
    hand.worker.onerror = () => {
      hand.failure = new Error(
        'A worker could not run. The studio must be served over http, not opened as a file.',
      );
      for (const { reject } of hand.queue.splice(0)) reject(hand.failure);
    };
    return hand;
  });
  const call = <T>(name: string, input: unknown): Promise<T> => {
    const hand = hands.reduce((idlest, each) => (each.queue.length < idlest.queue.length ? each : idlest));
    if (hand.failure) return Promise.reject(hand.failure);
    hand.worker.postMessage({ name, input });
    return new Promise((resolve, reject) =>
      hand.queue.push({ resolve: resolve as Waiting['resolve'], reject }),
    );
  };
  return {
    threads,
    sample: (task) => call('sample', task),
    enumerate: (codes) => call('enumerateAll', codes),
  };
}
