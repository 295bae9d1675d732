import type { Command } from 'commander';
import { InputError } from '../experiment/input/problems.js';
import type { CheckOptions, PreparedCheck } from '../node/check.js';
import type { CheckOutput } from '../node/protect.js';
import { jsonWithCells } from '../reports/formats/json.js';
import type { TimedFile } from '../reports/formats/junit.js';
import { printable } from '../reports/words.js';
import { EXIT, interrupted } from './exit.js';
import type { Flags } from './flags.js';
import { pairs, path, runOptions, withForce, withPrinting, withSampling } from './flags.js';
import { messagePrinter, printJson, printReport } from './output.js';
import { withProgress } from './progress.js';

interface CheckFlags extends Flags, Pick<CheckOptions, 'against' | 'tolerance' | 'strict' | 'update'> {
  readonly baseline?: string;
  readonly junit?: string;
  readonly markdown?: string;
}

function tolerances(typed: string, earlier: CheckFlags['tolerance'] = []): CheckFlags['tolerance'] {
  return [earlier, typed.includes('=') ? pairs(typed) : typed].flat();
}

export function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description(
      'test the goals under each experiment’s `expect`, and whether its results have moved from its saved baseline',
    )
    .argument('<files...>', 'the experiments')
    .option(
      '--baseline <results>',
      'the saved results to compare with, instead of the experiment’s `baseline`',
      path,
    )
    .option(
      '--tolerance <amount>',
      'how far a result may move from the baseline: 0.02 as the default, or rounds=2% for one metric (repeatable)',
      tolerances,
    )
    .option('--against <ref>', 'also report what has moved since the baseline at a git ref')
    .option('--update', 'write new baselines, unless an expectation fails')
    .option('--strict', 'fail an expectation that is too close to call')
    .option('--junit <path>', 'also write JUnit XML', path)
    .option('--markdown <path>', 'also write a summary for a pull request', path);
  withForce(withPrinting(withSampling(command))).action(check);
}

/** Reports the mistakes of all the files together, before any is run. */
async function prepareAll(files: readonly string[], flags: CheckFlags): Promise<PreparedCheck[]> {
  const { prepareCheck } = await import('../node/check.js');
  if (flags.baseline !== undefined && files.length > 1)
    throw new InputError('--baseline is for one experiment; give each of several its own `baseline`.');
  const attempts = await Promise.allSettled(
    files.map((file) => prepareCheck(file, { ...flags, ...runOptions(flags) })),
  );
  const errors = attempts.flatMap((each) => (each.status === 'rejected' ? [each.reason] : []));
  if (errors.length > 0)
    throw (
      errors.find((error) => !(error instanceof InputError)) ??
      new InputError(errors.flatMap(({ problems }) => problems))
    );
  return attempts.flatMap((each) => (each.status === 'fulfilled' ? [each.value] : []));
}

/** A job's later steps expect the summaries, and an earlier run's must not pass for this one's. */
async function summariseFailure(error: unknown, files: readonly string[], flags: CheckFlags): Promise<void> {
  if (interrupted.aborted || (flags.junit ?? flags.markdown) === undefined) return;
  const { isFreeForSummary } = await import('../node/protect.js');
  const { writeTogether } = await import('../node/write.js');
  const { failureReport } = await import('../reports/check/report.js');
  const { junitOfFailure } = await import('../reports/formats/junit.js');
  const { toMarkdown } = await import('../reports/formats/markdown.js');
  const message = error instanceof Error ? error.message : String(error);
  const summaries = [
    [flags.junit, junitOfFailure(files, message)],
    [flags.markdown, toMarkdown(failureReport(message, error instanceof InputError))],
  ] as const;
  // The first error is the one to report, so one in writing is only mentioned.
  await writeTogether(async (stage) => {
    for (const [path, content] of summaries)
      if (path !== undefined && isFreeForSummary(path)) await stage(path, content);
  }, interrupted).catch((unwritten: Error) => console.error(printable(unwritten.message)));
}

/** What writes this file's baseline anew, with the flags that decide what is in it. */
function updateCommand(file: string, flags: CheckFlags): string {
  const quoted = (word: unknown): string =>
    /^[\w./=:,+-]+$/.test(String(word)) ? String(word) : `'${String(word).replaceAll("'", "'\\''")}'`;
  const { baseline, seed, duels, precision, engine, set = {}, tolerance = [] } = flags;
  const given = [
    ...Object.entries({ baseline, seed, duels, precision, engine: engine === 'auto' ? undefined : engine }),
    ...[tolerance]
      .flat()
      .flatMap((each) =>
        typeof each === 'object' ? Object.entries(each).map((pair) => pair.join('=')) : each,
      )
      .map((each) => ['tolerance', each]),
    ...Object.entries(set).map(([path, value]) => [
      'set',
      `${path}=${typeof value === 'string' ? value : JSON.stringify(value)}`,
    ]),
  ].flatMap(([flag, value]) => (value === undefined ? [] : [`--${flag}`, quoted(value)]));
  return ['psiduel check', quoted(file), ...given, '--update'].join(' ');
}

async function check(files: readonly string[], flags: CheckFlags): Promise<void> {
  const { checkAllWritable } = await import('../node/destination.js');
  const { protectFromCheck } = await import('../node/protect.js');
  const { writeTogether } = await import('../node/write.js');
  const { checkReport } = await import('../reports/check/report.js');
  const { againstWarnings } = await import('../reports/check/causes.js');
  const { toJunit } = await import('../reports/formats/junit.js');
  const { toMarkdown } = await import('../reports/formats/markdown.js');
  const summarised = async (error: unknown): Promise<never> => {
    await summariseFailure(error, files, flags);
    throw error;
  };
  const prepared = await prepareAll(files, flags).catch(summarised);
  const baselines = flags.update ? prepared.map(({ baseline }) => baseline) : [];
  if (new Set(baselines).size < baselines.length)
    throw new InputError('Two of these experiments name the same baseline, and each needs its own.');
  const outputsOf = (kind: CheckOutput['kind'], paths: readonly (string | undefined)[]): CheckOutput[] =>
    paths.flatMap((path) => (path === undefined ? [] : [{ kind, path }]));
  const outputs = [
    ...outputsOf('baseline', baselines),
    ...outputsOf('summary', [flags.junit, flags.markdown]),
  ];
  checkAllWritable(outputs.map(({ path }) => path));
  if (!flags.force)
    protectFromCheck(
      outputs,
      prepared.flatMap(({ inputs }) => inputs),
    );

  const print = messagePrinter(flags);
  const done: TimedFile[] = [];
  for (const [index, each] of prepared.entries()) {
    const began = performance.now();
    const found = await withProgress(flags, each.run).catch(summarised);
    print(found.results);
    print({ warnings: againstWarnings(found), notes: [] });
    done.push({ file: files[index] ?? '', ...found, seconds: (performance.now() - began) / 1000 });
  }
  const passed = done.every((file) => file.passed);
  const checked = done.map((file, index) => ({ ...file, updated: passed ? baselines[index] : undefined }));
  const command = (file: string): string => updateCommand(file, flags);
  await writeTogether(async (stage) => {
    for (const { updated, results } of checked)
      if (updated !== undefined) await stage(updated, jsonWithCells(results));
    if (flags.junit !== undefined) await stage(flags.junit, toJunit(checked, flags.strict ?? false));
    if (flags.markdown !== undefined)
      await stage(flags.markdown, toMarkdown(checkReport(checked, { command })));
  }, interrupted);

  if (flags.json)
    printJson({ passed, files: checked.map(({ results: _results, seconds: _seconds, ...file }) => file) });
  else if (!flags.quiet || !passed) await printReport(checkReport(checked, { command, brief: true }));
  if (!passed && flags.update) console.error('No baseline was written.');
  if (!passed) process.exitCode = EXIT.unmet;
}
