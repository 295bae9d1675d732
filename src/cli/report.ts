import { basename, dirname, join } from 'node:path';
import type { Command } from 'commander';
import { partsOf } from '../node/subject.js';
import { deliver } from './deliver.js';
import type { Flags } from './flags.js';
import { withOutput } from './flags.js';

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
