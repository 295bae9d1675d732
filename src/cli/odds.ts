import type { Command } from 'commander';
import { deliver } from './deliver.js';
import type { Flags } from './flags.js';
import { outFolder, withOutput, withSet, withThreads } from './flags.js';
import { withProgress } from './progress.js';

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
