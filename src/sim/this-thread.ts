import { nextTurn } from '../experiment/pause.js';
import { doJob } from '../play/jobs.js';
import type { Runner } from './task.js';
import { enumerateAll, sample } from './work.js';

/** For runs too small to repay starting a thread. Each task waits its turn in the event loop. */
export const THIS_THREAD: Runner = {
  threads: 1,
  sample: (task) => nextTurn().then(() => sample(task)),
  enumerate: (codes) => nextTurn().then(() => enumerateAll(codes)),
  work: (job) => nextTurn().then(() => doJob(job)),
};
