import { dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import { jsonWithCells } from '../reports/formats/json.js';
import { interrupted } from './exit.js';
import type { Flags } from './flags.js';
import { withOutput } from './flags.js';
import { printPieces, printReport } from './output.js';

export function addReport(program: Command): void {
  const command = program
    .command('report')
    .description('rebuild the reports from saved results')
    .argument('<results>', 'a results.json, or its folder');
  withOutput(command, 'beside the results').action(report);
}

async function report(given: string, flags: Flags): Promise<void> {
  const { readResults, resultsPath } = await import('../node/results-file.js');
  const { writeReport } = await import('../node/publish.js');
  const { studySummary } = await import('../reports/study/report.js');
  const file = await resultsPath(given);
  const results = await readResults(file);
  const folder = flags.out ?? (flags.json ? undefined : dirname(file));
  // Beside the file that was read, a results.json is either that file or another run's.
  const json = folder !== undefined && resolve(folder) !== resolve(dirname(file));
  const page = folder && (await writeReport(results, folder, { png: flags.png, json, signal: interrupted }));
  if (flags.json) return printPieces(jsonWithCells(results));
  if (flags.quiet) return;
  printReport(studySummary(results));
  console.log(`\nReport: ${page}`);
}
