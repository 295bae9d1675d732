// The public library. Whatever is exported here keeps working in every later release.

export type { Check } from './analysis/check.js';
export type { Drift } from './analysis/drift.js';
export type { Verdict } from './analysis/judge.js';
export type { Sensitivity } from './analysis/sensitivity.js';
export type { GameResult, OptionResult, Solution } from './analysis/solve.js';
export type { Tuning } from './analysis/tune.js';
export * as odnd from './engine/odnd/lore.js';
export type { CheckOptions, SensitivityOptions, TuneOptions } from './node/analyses.js';
export { check, compare, odds, sensitivity, solve, tune } from './node/analyses.js';
export type { Experiment, ExperimentOptions, ReplayOptions, RunOptions } from './node/experiment.js';
export { replay, run } from './node/experiment.js';
export type { WriteOptions } from './node/publish.js';
export { writeReport } from './node/publish.js';
export type { Figure, Findings, Reportable } from './node/report-on.js';
export { reportOn } from './node/report-on.js';
export { readResults } from './node/results-file.js';
export type { Problem } from './sim/input/problems.js';
export { InputError } from './sim/input/problems.js';
export type { Estimate } from './sim/intervals.js';
export type { Replay } from './sim/replay.js';
export type { CellResult, Results } from './sim/results.js';
export type { Progress } from './sim/schedule.js';
export type { Engine } from './sim/simulate.js';
export { VERSION } from './version.js';
