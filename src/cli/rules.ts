import { join } from 'node:path';
import type { Command } from 'commander';
import { Option } from 'commander';
import { either } from '../engine/suggest.js';
import { InputError } from '../experiment/input/problems.js';
import type { Rulebook } from '../experiment/plan/house-rules.js';
import type { Setting } from '../reports/handout/handout.js';
import { printable } from '../reports/words.js';
import { interrupted } from './exit.js';
import type { Flags } from './flags.js';
import { path } from './flags.js';
import { messagePrinter, printJson, printReport } from './output.js';

interface RulesFlags extends Flags {
  readonly export?: string;
  readonly handout?: string;
  readonly monsters?: boolean;
}

export function addRules(program: Command): void {
  program
    .command('rules')
    .description('list the rulesets, or show one ruleset’s tables, rulings, sources and rule text')
    .argument('[ruleset]', 'a ruleset, a house-rule file or an experiment')
    .option(
      '--export <folder>',
      'write the rules as a house rule that you can edit, with tables in CSV',
      path,
    )
    .addOption(
      new Option('--monsters', 'list the ruleset’s monsters, and those that it leaves out').conflicts(
        'export',
      ),
    )
    .addOption(
      new Option('--handout <file>', 'write the rules as a page for players, in a .html or .md file')
        .argParser(path)
        .conflicts(['export', 'monsters']),
    )
    .option('--force', 'with --export or --handout, replace existing files')
    .option('--json', 'print the rules as JSON')
    .option('-q, --quiet', 'with --export or --handout, print nothing but errors')
    .action(rules);
}

async function rules(name: string | undefined, flags: RulesFlags): Promise<void> {
  const { RULESETS } = await import('../engine/rulesets/index.js');
  const { rulebookReport, rulesetList } = await import('../reports/rulebook.js');
  const { rulesIn } = await import('../node/house-rules.js');
  const { rulebookResult } = await import('../sim/assemble.js');
  const withMonsters = RULESETS.filter(({ monsters }) => monsters).map(({ facts }) => facts.id);
  if (name === undefined) {
    if (flags.export !== undefined)
      throw new InputError('Name the ruleset to export, as in `psiduel rules dnd3 --export house`.');
    if (flags.handout !== undefined)
      throw new InputError(
        'Name the rules for the handout, as in `psiduel rules house.yaml --handout handout.html`.',
      );
    if (flags.monsters)
      throw new InputError(`Name the ruleset whose monsters to list: ${either(withMonsters)}.`);
    const all = RULESETS.map(({ facts }) => facts);
    return flags.json ? printJson(all) : printReport(rulesetList(all));
  }
  const { recordingOpened } = await import('../node/files.js');
  const inputs = [name];
  const { rulebook, setting, ...messages } = await rulesIn(name, recordingOpened(inputs));
  messagePrinter(flags)(messages);
  if (flags.export !== undefined) return exportTo(flags.export, rulebook, flags);
  if (flags.handout !== undefined) return writeHandout(flags.handout, rulebook, setting, inputs, flags);
  if (flags.monsters) {
    const { facts, monsters } = rulebook.ruleset;
    if (monsters === undefined)
      throw new InputError(`${facts.id} has no monsters; ${either(withMonsters, 'and')} have them.`);
    const { monsterList } = await import('../reports/monsters.js');
    return flags.json ? printJson(monsters) : printReport(monsterList(rulebook.ruleset, monsters));
  }
  return flags.json ? printJson(rulebookResult(rulebook)) : printReport(rulebookReport(rulebook));
}

async function exportTo(
  folder: string,
  rulebook: Rulebook,
  { force, quiet, json }: RulesFlags,
): Promise<void> {
  const { exportedRules } = await import('../reports/formats/house-rule.js');
  const { checkAllWritable } = await import('../node/destination.js');
  const { protectExisting } = await import('../node/protect.js');
  const { writeTogether } = await import('../node/write.js');
  const { linkTo } = await import('../node/house-rules.js');
  const game = rulebook.ruleset.file;
  const files = [...exportedRules(rulebook, game && linkTo(game, folder))].map(
    ([name, content]) => [join(folder, name), content] as const,
  );
  const paths = files.map(([file]) => file);
  checkAllWritable(paths);
  if (!force) protectExisting(paths);
  await writeTogether(async (stage) => {
    for (const [file, content] of files) await stage(file, content);
  }, interrupted);
  if (json) printJson({ files: paths });
  else if (!quiet)
    console.log(
      `Wrote ${files[0]?.[0]}${files.length > 1 ? ' and its tables' : ''}. Name it as an experiment’s \`ruleset\`, or give it to \`psiduel compare\`.`,
    );
}

async function writeHandout(
  file: string,
  rulebook: Rulebook,
  setting: Setting | undefined,
  inputs: readonly string[],
  flags: RulesFlags,
): Promise<void> {
  const { toMarkdown } = await import('../reports/formats/markdown.js');
  const { handoutHtml } = await import('../reports/handout/html.js');
  const { handoutOf } = await import('../reports/handout/handout.js');
  const { checkAllWritable } = await import('../node/destination.js');
  const { protectFromHandout } = await import('../node/protect.js');
  const { writeWhole } = await import('../node/write.js');
  const isHtml = /\.html?$/i.test(file);
  if (!isHtml && !/\.(md|markdown)$/i.test(file))
    throw new InputError([
      {
        place: { source: file },
        message: 'a handout’s name ends in .html or .md. For a PDF, print the .html from a browser.',
      },
    ]);
  checkAllWritable([file]);
  if (!flags.force) protectFromHandout(file, inputs);
  const handout = handoutOf(rulebook, setting);
  await writeWhole(file, isHtml ? handoutHtml(handout) : toMarkdown(handout.report), interrupted);
  messagePrinter(flags)({ warnings: [], notes: handout.notes });
  if (flags.json) printJson({ files: [file] });
  else if (!flags.quiet) console.log(`Wrote ${printable(file)}.`);
}
