import type { Command } from 'commander';
import { jsonWithCells } from '../reports/formats/json.js';
import { interrupted } from './exit.js';
import type { Flags } from './flags.js';
import { outFolder, runOptions, withOutput, withSampling } from './flags.js';
import { printPieces, printReport, remarker } from './output.js';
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
  const options = runOptions(flags);
  const plan = await loadPlan(file, options);
  const folder = outFolder(file, flags);
  const writer = folder === undefined ? undefined : { folder, ...(await import('../node/publish.js')) };
  await writer?.checkFolder(writer.folder);
  const remark = remarker(flags);
  remark(plan);

  const unit = flags.engine === 'exact' ? 'cells' : 'duels';
  const results = await withProgress(flags, unit, (onProgress) => runPlan(plan, { ...options, onProgress }));
  const talkative = !flags.json && !flags.quiet;
  if (talkative) printReport((await import('../reports/study/report.js')).studySummary(results));
  remark(results);
  const page = await writer?.writeReport(results, writer.folder, { png: flags.png, signal: interrupted });
  if (flags.json) await printPieces(jsonWithCells(results));
  if (talkative) console.log(`\nReport: ${page}`);
}
