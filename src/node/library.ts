// The library's functions as a program meets them: they refuse an option that they do not know, and what they
// give is the caller's own to change.

import type { Check } from '../analysis/check.js';
import type { Sensitivity } from '../analysis/sensitivity.js';
import type { Solution } from '../analysis/solve.js';
import type { Tuning } from '../analysis/tune.js';
import { unknownName } from '../engine/suggest.js';
import { InputError } from '../experiment/input/problems.js';
import { mapPaced } from '../experiment/pause.js';
import type { Review } from '../reports/review/report.js';
import type { Replay } from '../sim/replay.js';
import type { Results } from '../sim/results.js';
import * as analyses from './analyses.js';
import * as tuning from './analyses.js';
import * as checking from './check.js';
import type { Experiment, ExperimentOptions, RunOptions } from './experiment.js';
import * as running from './experiment.js';
import type { WriteOptions } from './publish.js';
import { checkFolder, publish } from './publish.js';
import * as replaying from './replay.js';
import { documentOf } from './report-on.js';
import type { ReviewOptions } from './review.js';
import { prepareReview } from './review.js';
import type { Reportable } from './subject.js';
import { partsOf, subjectOf } from './subject.js';

/** As a record, so that the compiler holds each list of options to its type. */
type Names<Options> = Readonly<Record<keyof Options, true>>;

const EXPERIMENT: Names<ExperimentOptions> = {
  seed: true,
  duels: true,
  precision: true,
  set: true,
  signal: true,
};
const RUN: Names<RunOptions> = { ...EXPERIMENT, threads: true, engine: true, onProgress: true };

const OWN = {
  sensitivity: { ...RUN, metric: true },
  tune: { ...RUN, budget: true },
  review: { ...RUN, levels: true, parent: true, evidence: true },
  check: { ...RUN, baseline: true, against: true, tolerance: true, strict: true, update: true },
  // A run's options are accepted and ignored, since it is natural to replay a run with them.
  replay: { ...RUN, where: true },
  writeReport: { png: true, force: true, signal: true },
} as const;

function warn(message: string): void {
  process.emitWarning(message, 'PsiduelWarning');
}

/** One object may hold the options of several functions. A name that none of them has is a mistake. */
function warnOfUnknown<Options extends object>(options: Options, known: NoInfer<Names<Options>>): string[] {
  const others = Object.keys(options).filter((name) => !Object.hasOwn(known, name));
  const said = (name: string): string => unknownName(name, 'an option of this function', Object.keys(known));
  const unknown = others.filter((name) => !Object.values(OWN).some((names) => Object.hasOwn(names, name)));
  if (unknown.length > 0) throw new InputError(unknown.map((name) => ({ message: said(name) })));
  const warnings = others.map((name) => `Ignored: ${said(name)}`);
  for (const message of warnings) warn(message);
  return warnings;
}

/** Unlike `structuredClone`, it gives a copy for each place that holds the same object, as many cells may. */
function ownCopy<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(ownCopy) as Value;
  if (Object.getPrototypeOf(value) !== Object.prototype) return structuredClone(value);
  const copy = { ...value } as Record<string, unknown>;
  for (const key in copy) if (typeof copy[key] === 'object') copy[key] = ownCopy(copy[key]);
  return copy as Value;
}

/** A copy that shares nothing with the built-in tables or with other runs, and no part of which is in two places. */
async function handOver<Subject extends Reportable, Options extends RunOptions>(
  options: Options,
  known: NoInfer<Names<Options>>,
  work: () => Promise<Subject>,
): Promise<Subject> {
  const warnings = warnOfUnknown(options, known);
  const { results, ...analysis } = partsOf(await work());
  const cells = await mapPaced(results.cells, options.signal, ownCopy);
  const head = ownCopy({ ...results, warnings: [...warnings, ...results.warnings], cells: [] });
  return subjectOf({ ...ownCopy(analysis), results: { ...head, cells } }) as Subject;
}

/** Runs every cell of an experiment. Bad input rejects with an `InputError` before any duel is played. */
export function run(experiment: Experiment, options: RunOptions = {}): Promise<Results> {
  return handOver(options, RUN, () => running.run(experiment, options));
}

/** One attack, exactly, for every attack against every defense. See `hitRateA`, `damagePerAttackA` and `damagePerPointA`. */
export function odds(experiment: Experiment, options: RunOptions = {}): Promise<Results> {
  return handOver(options, RUN, () => analyses.odds(experiment, options));
}

/** Best play, where A picks among the `a.*` axes and B among the `b.*` axes, with the results that it rests on. */
export function solve(
  experiment: Experiment,
  options: RunOptions = {},
): Promise<Solution & { readonly results: Results }> {
  return handOver(options, RUN, () => analyses.solve(experiment, options));
}

/** What changes when `other`, a ruleset's id or a house-rule file, takes the place of the experiment's `ruleset`. */
export function compare(experiment: Experiment, other: string, options: RunOptions = {}): Promise<Results> {
  return handOver(options, RUN, () => analyses.compare(experiment, other, options));
}

/** What each number of the rules does to a metric when it is moved one step either way. */
export function sensitivity(
  experiment: Experiment,
  options: analyses.SensitivityOptions = {},
): Promise<Sensitivity & { readonly results: Results }> {
  return handOver(options, OWN.sensitivity, () => analyses.sensitivity(experiment, options));
}

/** Searches the experiment's `tune` ranges for a small change that meets its `expect`. */
export function tune(experiment: Experiment, options: tuning.TuneOptions = {}): Promise<Tuning> {
  return handOver(options, OWN.tune, async () =>
    tuning.runTuning(await tuning.planToTune(experiment, options), options),
  );
}

/** Tests the experiment's `expect`, and its drift from a baseline. */
export function check(experiment: Experiment, options: checking.CheckOptions = {}): Promise<Check> {
  return handOver(options, OWN.check, async () =>
    (await checking.prepareCheck(experiment, options)).run(options),
  );
}

/** What is wrong with some rules under best play. `rules` is a ruleset's id, a game's folder, a house-rule file or an experiment. */
export function review(rules: Experiment, options: ReviewOptions = {}): Promise<Review> {
  return handOver(options, OWN.review, async () => (await prepareReview(rules, options)).run(options));
}

/** Tells one duel roll by roll. Duels are numbered from 1, and each is the very duel that `run` counts. */
export async function replay(
  experiment: Experiment,
  duel: number,
  options: replaying.ReplayOptions = {},
): Promise<Replay> {
  warnOfUnknown(options, OWN.replay);
  return replaying.replay(experiment, duel, options);
}

/** Writes the report and the results into `folder`, as the commands do, and gives the path of `report.html`. */
export async function writeReport(
  subject: Reportable,
  folder: string,
  options: WriteOptions = {},
): Promise<string> {
  warnOfUnknown(options, OWN.writeReport);
  const { png, force, signal } = options;
  const parts = partsOf(subject);
  await checkFolder(folder, parts.analysis, { force });
  const { page, warnings } = await publish(documentOf(subject), parts, folder, { png, force, signal });
  for (const message of warnings) warn(message);
  return page;
}
