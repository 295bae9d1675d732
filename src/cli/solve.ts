import type { Command } from 'commander';
import { deliver } from './deliver.js';
import type { Flags } from './flags.js';
import { outFolder, withOutput, withSampling } from './flags.js';
import { withProgress } from './progress.js';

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
