// The commands that do nothing but make a report: `run`, `odds`, `solve`, `compare` and `report`.

import { basename, dirname, join } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../experiment/input/problems.js';
import type { Plan } from '../experiment/plan/plan.js';
import { partsOf } from '../node/subject.js';
import { deliver } from './deliver.js';
import type { Flags } from './flags.js';
import { outFolder, runOptions, withOutput, withSampling, withSet, withThreads } from './flags.js';
import { fitHeapTo } from './heap.js';
import { withProgress } from './progress.js';

export function addRun(program: Command): void {
  const command = program
    .command('run')
    .description('run an experiment and write its report')
    .argument('<file>', 'the experiment, in YAML or JSON');
  withOutput(withSampling(command)).action(run);
}

async function run(file: string, flags: Flags): Promise<void> {
  const { plannerOf, runPlan } = await import('../node/experiment.js');
  const planner = await plannerOf(file, runOptions(flags));
  // Taken out as it is played, so that its memory is free for the report.
  const plans = [await planner({ onSize: fitHeapTo })];
  await deliver({ folder: outFolder(file, flags) }, flags, (print) => {
    const plan = plans.pop() as Plan;
    print(plan);
    return withProgress(flags, (options) => runPlan(plan, options));
  });
}

export function addOdds(program: Command): void {
  const command = program
    .command('odds')
    .description('give the exact odds of one attack, for every attack against every defense')
    .argument('<file>', 'the experiment');
  withOutput(withThreads(withSet(command)), 'out/<file’s name>-odds').action(odds);
}

async function odds(file: string, flags: Flags): Promise<void> {
  const library = await import('../node/analyses.js');
  await deliver({ folder: outFolder(file, flags, '-odds') }, flags, () =>
    withProgress({ ...flags, engine: 'exact' }, (options) => library.odds(file, options)),
  );
}

export function addSolve(program: Command): void {
  const command = program
    .command('solve')
    .description('find how often each side should pick each of the options that the experiment varies for it')
    .argument('<file>', 'the experiment');
  withOutput(withSampling(command), 'out/<file’s name>-solve').action(solve);
}

async function solve(file: string, flags: Flags): Promise<void> {
  const library = await import('../node/analyses.js');
  await deliver({ folder: outFolder(file, flags, '-solve'), analysis: 'solution' }, flags, () =>
    withProgress(flags, (options) => library.solve(file, options)),
  );
}

interface CompareFlags extends Flags {
  readonly sensitivity?: boolean;
  readonly metric?: string;
}

export function addCompare(program: Command): void {
  const command = program
    .command('compare')
    .description('show what changes when the experiment is played by other rules')
    .argument('<file>', 'the experiment')
    .argument('[other]', 'a ruleset or a house-rule file')
    .option(
      '--sensitivity',
      'instead of comparing with other rules, raise and lower each number by one step to see which matter',
    )
    .option(
      '--metric <metric>',
      'the metric that --sensitivity ranks by (default: the first under `show`, or winA)',
    );
  withOutput(withSampling(command), 'out/<file’s name>-compare').action(compare);
}

async function compare(file: string, other: string | undefined, flags: CompareFlags): Promise<void> {
  if ((other === undefined) === !flags.sensitivity)
    throw new InputError('Give either a ruleset or house-rule file to compare with, or --sensitivity.');
  const library = await import('../node/analyses.js');
  if (other === undefined) {
    await deliver({ folder: outFolder(file, flags, '-sensitivity'), analysis: 'sensitivity' }, flags, () =>
      withProgress(flags, (options) => library.sensitivity(file, { ...options, metric: flags.metric })),
    );
  } else {
    await deliver({ folder: outFolder(file, flags, '-compare') }, flags, () =>
      withProgress(flags, (options) => library.compare(file, other, options)),
    );
  }
}

export function addReport(program: Command): void {
  const command = program
    .command('report')
    .description('rebuild the reports from saved results')
    .argument('<results>', 'a results.json, or its folder');
  withOutput(command, 'beside the results').action(report);
}

async function report(given: string, flags: Flags): Promise<void> {
  const { sameFile } = await import('../node/destination.js');
  const { readSubject, resultsPath } = await import('../node/results-file.js');
  const file = await resultsPath(given);
  const subject = await readSubject(file);
  const { analysis } = partsOf(subject);
  const folder = flags.out ?? (flags.json ? undefined : dirname(file));
  // Beside the file that was read, a results.json is either that file or another run's.
  const keepJson = folder !== undefined && sameFile(join(folder, basename(file)), file);
  await deliver({ folder, analysis, keepJson, printsResults: true }, flags, async () => subject);
}
