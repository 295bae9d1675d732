import { join } from 'node:path';
import type { Command } from 'commander';
import { Option } from 'commander';
import { either } from '../engine/suggest.js';
import { InputError } from '../experiment/input/problems.js';
import type { Rulebook } from '../experiment/plan/house-rules.js';
import { interrupted } from './exit.js';
import type { Flags } from './flags.js';
import { path } from './flags.js';
import { messagePrinter, printJson, printReport } from './output.js';

interface RulesFlags extends Flags {
  readonly export?: string;
  readonly monsters?: boolean;
}

export function addRules(program: Command): void {
  program
    .command('rules')
    .description('list the rulesets, or show one’s tables, rulings and provenance')
    .argument('[ruleset]', 'a ruleset, a house-rule file or an experiment')
    .option('--export <folder>', 'write them as an editable house rule with CSV tables', path)
    .addOption(new Option('--monsters', 'list its monsters, and those that are left out').conflicts('export'))
    .option('--force', 'with --export, replace files that are there')
    .option('--json', 'print them as JSON')
    .option('-q, --quiet', 'with --export, print nothing but errors')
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
    if (flags.monsters)
      throw new InputError(`Name the ruleset whose monsters to list: ${either(withMonsters)}.`);
    const all = RULESETS.map(({ facts }) => facts);
    return flags.json ? printJson(all) : printReport(rulesetList(all));
  }
  const { rulebook, ...messages } = await rulesIn(name);
  messagePrinter(flags)(messages);
  if (flags.export !== undefined) return exportTo(flags.export, rulebook, flags);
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
  const files = [...exportedRules(rulebook)].map(([name, content]) => [join(folder, name), content] as const);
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
