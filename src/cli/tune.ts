import { join, parse } from 'node:path';
import type { Command } from 'commander';
import type { Tuning } from '../analysis/tune.js';
import type { Tree } from '../engine/fields.js';
import type { Plan } from '../experiment/plan/plan.js';
import { printable } from '../reports/words.js';
import { deliver } from './deliver.js';
import { EXIT, finishBeforeExit, interrupted } from './exit.js';
import type { Flags } from './flags.js';
import { outFolder, path, runOptions, wholeNumber, withOutput, withSampling } from './flags.js';
import { withProgress, withProgressLog } from './progress.js';

interface TuneFlags extends Flags {
  readonly write?: string;
  readonly budget?: number;
}

export function addTune(program: Command): void {
  const command = program
    .command('tune')
    .description('find a house rule that meets the goals under the experiment’s `expect`')
    .argument('<file>', 'the experiment')
    .option('--write <house>', 'the house-rule file to write (default: house.yaml beside the report)', path)
    .option('--budget <count>', 'the most candidate rules to try (default: 2,000)', wholeNumber);
  withOutput(withSampling(command), 'out/<file’s name>-tune').action(tune);
}

const UNIT = 'candidates at most';

async function search(plan: Plan, flags: TuneFlags, onBest: (rules: Tree) => void): Promise<Tuning> {
  const { runTuning } = await import('../node/analyses.js');
  const { budget } = flags;
  if (flags.quiet || process.stderr.isTTY)
    return withProgress(flags, (options) => runTuning(plan, { ...options, budget }, onBest), UNIT);
  return withProgressLog(UNIT, console.error, (onProgress) =>
    runTuning(plan, { ...runOptions(flags), budget, onProgress }, onBest),
  );
}

/** Beside the file that was asked for, and under a name that no file has. */
async function saveBestSoFar(plan: Plan, rules: Tree, house: string): Promise<void> {
  const { destinationOf, freePath } = await import('../node/destination.js');
  const { tunedHouseRule } = await import('../node/tuned-file.js');
  const { writeWhole } = await import('../node/write.js');
  try {
    const { dir, name } = parse(destinationOf(house).kind === 'file' ? house : 'house');
    const path = freePath(join(dir, `${name}.yaml`), 'best-so-far');
    await writeWhole(path, tunedHouseRule(plan, rules, 'unfinished', path));
    console.error(`The best house rule so far is in ${path}.`);
  } catch (error) {
    console.error(`The best house rule so far was not saved: ${(error as Error).message}`);
  }
}

async function tune(file: string, flags: TuneFlags): Promise<void> {
  const { checkWritable, sameFile, textAt } = await import('../node/destination.js');
  const { refuseToReplace } = await import('../node/protect.js');
  const { planToTune } = await import('../node/analyses.js');
  const { overruledIn, protectHouseRule, tunedHouseRule } = await import('../node/tuned-file.js');
  const plan = await planToTune(file, { ...runOptions(flags), budget: flags.budget });
  const folder = outFolder(file, flags, '-tune');
  const house = flags.write ?? (folder && join(folder, 'house.yaml'));
  const checkHouse = (path: string): void => {
    checkWritable(path);
    if (flags.force) return;
    if (sameFile(path, file)) refuseToReplace([[path, 'is the experiment itself']]);
    if (flags.write === undefined) protectHouseRule(path);
  };
  if (house !== undefined) checkHouse(house);
  let isKept = false;
  const content = (found: Tuning, path: string): string | undefined => {
    // A search that found nothing has no reason to replace what is there.
    isKept = !found.met && found.changes.length === 0 && textAt(path) !== undefined;
    if (isKept) return undefined;
    // Again, since the user may have edited it during a long search.
    checkHouse(path);
    return tunedHouseRule(plan, found.rules, found.met ? 'met' : 'unmet', path);
  };

  let best: Tree | undefined;
  let saving: Promise<void> | undefined;
  const saveBest = (): void => {
    if (best === undefined || house === undefined) return;
    saving ??= saveBestSoFar(plan, best, house);
    finishBeforeExit(saving);
  };
  // At once, since the search may be slow to stop.
  interrupted.addEventListener('abort', saveBest);
  try {
    const extra =
      house === undefined ? undefined : { path: house, content: (found: Tuning) => content(found, house) };
    const found = await deliver({ folder, analysis: 'tuning', extra }, flags, (print) => {
      print(plan);
      return search(plan, flags, (rules) => {
        best = rules;
      });
    });
    const { met, rules } = found;
    if (!met) process.exitCode = EXIT.unmet;
    const overruled = [...new Set(overruledIn(plan, rules).map(({ path }) => path))].join(', ');
    const advice = `\nTo play by it, name it as \`ruleset\` and take ${overruled} out of the experiment’s own \`rules\`.`;
    if (isKept)
      console.error(
        printable(`No change did better than the rules as they are, so ${house} is left as it was.`),
      );
    else if (!flags.json && !flags.quiet)
      console.log(`House rule: ${printable(house ?? '')}${overruled && advice}`);
    else if (!met) console.error('Not every goal was met.');
  } catch (error) {
    // A dead worker or a locked file should not lose the best rules so far either.
    saveBest();
    await saving;
    throw error;
  } finally {
    interrupted.removeEventListener('abort', saveBest);
  }
}
