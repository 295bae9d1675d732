// A thread that plans, compiles and leads the work of a job, so that the page never waits. Its own workers play the duels.
import { InputError } from '../experiment/input/problems.js';
import { findSolverAt } from '../sim/matrix-game.js';
import type { Progress } from '../sim/schedule.js';
import type { JobContext } from './jobs/context.js';
import { JOBS } from './jobs/jobs.js';
import { KEPT_PLAY } from './jobs/kept-play.js';
import { startWorkers } from './jobs/workers.js';
import type { Answer, Request, WorkerWanted } from './model/planners.js';
import { HAS_WEBASSEMBLY } from './model/webassembly.js';

const PROGRESS_MS = 100;

const runner = startWorkers((worker) => {
  const { port1, port2 } = new MessageChannel();
  self.postMessage({ worker, port: port2 } satisfies WorkerWanted, { transfer: [port2] });
  return port1;
});
findSolverAt(new URL('highs.wasm', location.href).href);
const running = new Map<number, AbortController>();
const onShown = new Map<number, () => void>();

self.onmessage = async ({ data: { id, job, stops } }: MessageEvent<Request>) => {
  const answer = (news: Omit<Answer, 'id'>): void => self.postMessage({ id, ...news });
  if (stops) {
    running.get(id)?.abort();
    answer({ isOver: true });
  }
  if (job === undefined) return onShown.get(id)?.();
  const controller = new AbortController();
  running.set(id, controller);
  let last = 0;
  const onProgress = (progress: Progress): void => {
    if (performance.now() - last < PROGRESS_MS) return;
    last = performance.now();
    answer({ progress });
  };
  const run = JOBS[job.name] as (input: unknown, context: JobContext<unknown>) => Promise<void>;
  try {
    await run(job.input, {
      runner,
      signal: controller.signal,
      engine: HAS_WEBASSEMBLY ? 'auto' : 'scalar',
      kept: KEPT_PLAY,
      onProgress,
      tell: (told) =>
        new Promise((shown) => {
          onShown.get(id)?.();
          onShown.set(id, shown);
          answer({ told });
        }),
    });
    answer({ isOver: true });
  } catch (error) {
    if (controller.signal.aborted) return;
    if (error instanceof InputError) answer({ isOver: true, problems: error.problems });
    else answer({ failure: error instanceof Error ? error.message : String(error) });
  } finally {
    running.delete(id);
    onShown.delete(id);
  }
};
