import { resolve } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../sim/input/problems.js';
import { analysisProduct, deliver } from './deliver.js';
import { EXIT, interrupted } from './exit.js';
import type { Flags } from './flags.js';
import { outFolder, path, runOptions, wholeNumber, withOutput, withSampling } from './flags.js';
import { withProgress } from './progress.js';

interface TuneFlags extends Flags {
  readonly write?: string;
  readonly budget?: number;
}

export function addTune(program: Command): void {
  const command = program
    .command('tune')
    .description('find a house rule that meets the experiment’s `expect`')
    .argument('<file>', 'the experiment')
    .option('--write <house>', 'the house-rule file to write (default: house.yaml beside the report)', path)
    .option('--budget <count>', 'the most candidate rules to try (default: 2,000)', wholeNumber);
  withOutput(withSampling(command), 'out/<file’s name>-tune').action(tune);
}

async function tune(file: string, flags: TuneFlags): Promise<void> {
  const { planToTune, runTuning } = await import('../node/tune.js');
  const { tunedHouseRule } = await import('../node/house-rules.js');
  const { checkWritable, writeWhole } = await import('../node/write.js');
  const { tuningReport } = await import('../reports/analyses/tuning.js');
  const { budget } = flags;
  const plan = await planToTune(file, { ...runOptions(flags), budget });
  const folder = outFolder(file, flags, '-tune');
  const house = flags.write ?? (folder && `${folder}/house.yaml`);
  if (house !== undefined && resolve(house) === resolve(file))
    throw new InputError('--write names the experiment itself; give another path.');
  if (house !== undefined) await checkWritable(house);

  await deliver(folder, flags, async (remark) => {
    remark(plan);
    const tuning = await withProgress(
      flags,
      (options) => runTuning(plan, { ...options, budget }),
      'candidates at most',
    );
    if (house !== undefined) await writeWhole(house, tunedHouseRule(plan, tuning, house), interrupted);
    if (!tuning.met) process.exitCode = EXIT.unmet;
    const { comparison, ...found } = tuning;
    return analysisProduct(comparison, 'tuning.json', found, (brief) => tuningReport(tuning, brief));
  });
  if (!flags.json && !flags.quiet) console.log(`House rule: ${house}`);
  else if (process.exitCode === EXIT.unmet) console.error('Not every goal was met.');
}
