import type { Command } from 'commander';
import { deliver } from './deliver.js';
import type { Flags } from './flags.js';
import { outFolder, runOptions, withOutput, withSampling } from './flags.js';
import { withProgress } from './progress.js';

export function addRun(program: Command): void {
  const command = program
    .command('run')
    .description('run an experiment and write its report')
    .argument('<file>', 'the experiment, in YAML or JSON');
  withOutput(withSampling(command)).action(run);
}

async function run(file: string, flags: Flags): Promise<void> {
  const { loadPlan, runPlan } = await import('../node/experiment.js');
  const plan = await loadPlan(file, runOptions(flags));
  await deliver({ folder: outFolder(file, flags) }, flags, (print) => {
    print(plan);
    return withProgress(flags, (options) => runPlan(plan, options));
  });
}
