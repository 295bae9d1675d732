import { dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import { deliver, resultsProduct } from './deliver.js';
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
  const { readResults, resultsPath } = await import('../node/results-file.js');
  const file = await resultsPath(given);
  const product = resultsProduct(await readResults(file));
  const folder = flags.out ?? (flags.json ? undefined : dirname(file));
  // Beside the file that was read, a results.json is either that file or another run's.
  const beside = folder !== undefined && resolve(folder) === resolve(dirname(file));
  const data = async () =>
    Object.fromEntries(
      Object.entries(await product.data()).filter(([name]) => !(beside && name === 'results.json')),
    );
  await deliver(folder, flags, async () => ({ ...product, data }));
}
