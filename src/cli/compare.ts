import type { Command } from 'commander';
import { InputError } from '../experiment/input/problems.js';
import { deliver } from './deliver.js';
import type { Flags } from './flags.js';
import { outFolder, withOutput, withSampling } from './flags.js';
import { withProgress } from './progress.js';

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
