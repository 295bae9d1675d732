import type { Command } from 'commander';
import { InputError } from '../experiment/input/problems.js';
import type { CheckOptions, PreparedCheck } from '../node/check.js';
import type { CheckOutput } from '../node/protect.js';
import { jsonWithCells } from '../reports/formats/json.js';
import type { TimedFile } from '../reports/formats/junit.js';
import { EXIT, interrupted } from './exit.js';
import type { Flags } from './flags.js';
import { pairs, path, runOptions, withForce, withPrinting, withSampling } from './flags.js';
import { messagePrinter, printJson, printReport } from './output.js';
import { withProgress } from './progress.js';

interface CheckFlags extends Flags, Pick<CheckOptions, 'tolerance' | 'strict' | 'update'> {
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
    .description('test each experiment’s `expect`, and its drift from a baseline')
    .argument('<files...>', 'the experiments')
    .option('--baseline <results>', 'in place of the file’s own', path)
    .option(
      '--tolerance <amount>',
      'the default, such as 0.02, or one metric’s, such as rounds=2% (repeatable)',
      tolerances,
    )
    .option('--update', 'write new baselines, unless an expectation fails')
    .option('--strict', 'fail what is too close to call')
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

async function check(files: readonly string[], flags: CheckFlags): Promise<void> {
  const { checkAllWritable } = await import('../node/destination.js');
  const { protectFromCheck } = await import('../node/protect.js');
  const { writeTogether } = await import('../node/write.js');
  const { checkReport } = await import('../reports/analyses/check.js');
  const { toJunit } = await import('../reports/formats/junit.js');
  const { toMarkdown } = await import('../reports/formats/markdown.js');
  const prepared = await prepareAll(files, flags);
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
    const found = await withProgress(flags, each.run);
    print(found.results);
    done.push({ file: files[index] ?? '', ...found, seconds: (performance.now() - began) / 1000 });
  }
  const passed = done.every((file) => file.passed);
  const checked = done.map((file, index) => ({ ...file, updated: passed ? baselines[index] : undefined }));
  await writeTogether(async (stage) => {
    for (const { updated, results } of checked)
      if (updated !== undefined) await stage(updated, jsonWithCells(results));
    if (flags.junit !== undefined) await stage(flags.junit, toJunit(checked, flags.strict ?? false));
    if (flags.markdown !== undefined) await stage(flags.markdown, toMarkdown(checkReport(checked)));
  }, interrupted);

  if (flags.json)
    printJson({ passed, files: checked.map(({ results: _results, seconds: _seconds, ...file }) => file) });
  else if (!flags.quiet || !passed) printReport(checkReport(checked, true));
  if (!passed && flags.update) console.error('No baseline was written.');
  if (!passed) process.exitCode = EXIT.unmet;
}
