export { doJob } from '../play/jobs.js';
export { enumerateAll, sample } from '../sim/work.js';
