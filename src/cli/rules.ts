import type { Command } from 'commander';
import type { Flags } from './flags.js';
import { printJson, printReport } from './output.js';

export function addRules(program: Command): void {
  program
    .command('rules')
    .description('list the rulesets, or show one’s tables, rulings and provenance')
    .argument('[ruleset]')
    .option('--json', 'print them as JSON')
    .action(rules);
}

async function rules(name: string | undefined, { json }: Flags): Promise<void> {
  const { RULESETS } = await import('../engine/rulesets.js');
  const { rulebookReport, rulesetList } = await import('../reports/rulebook.js');
  const { rulebookOf } = await import('../sim/plan/house-rules.js');
  const { rulesetNamed } = await import('../sim/plan/rulesets.js');
  if (name === undefined) {
    const all = RULESETS.map(({ facts }) => facts);
    return json ? printJson(all) : printReport(rulesetList(all));
  }
  const rulebook = rulebookOf(rulesetNamed(name));
  return json
    ? printJson({ ...rulebook, ruleset: rulebook.ruleset.facts })
    : printReport(rulebookReport(rulebook));
}
