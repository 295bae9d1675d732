// The public library. Whatever is exported here keeps working in every later release.

export * as odnd from './engine/odnd/lore.js';
export type { Experiment, ExperimentOptions, ReplayOptions, RunOptions } from './node/experiment.js';
export { replay, run } from './node/experiment.js';
export type { WriteOptions } from './node/publish.js';
export { writeReport } from './node/publish.js';
export { readResults } from './node/results-file.js';
export type { Problem } from './sim/input/problems.js';
export { InputError } from './sim/input/problems.js';
export type { Estimate } from './sim/intervals.js';
export type { Replay } from './sim/replay.js';
export type { CellResult, Results } from './sim/results.js';
export type { Progress } from './sim/schedule.js';
export type { Engine } from './sim/simulate.js';
export { VERSION } from './version.js';
