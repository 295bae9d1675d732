import { dirname, relative, resolve } from 'node:path';
import type { Tuning } from '../analysis/tune.js';
import type { Tree } from '../engine/fields.js';
import { patchOf, toYaml } from '../reports/formats/house-rule.js';
import { nodeOf } from '../sim/input/node.js';
import { merge } from '../sim/input/tree.js';
import { contextOf } from '../sim/plan/context.js';
import { EXPERIMENT_FORMAT } from '../sim/plan/file-fields.js';
import type { Rulebook } from '../sim/plan/house-rules.js';
import { changesBetween } from '../sim/plan/house-rules.js';
import type { Plan } from '../sim/plan/plan.js';
import { rulebookNamed } from '../sim/plan/rulesets.js';
import type { Scenario } from '../sim/plan/scenario.js';
import { DISK } from './files.js';

/** A ruleset by its id, or a house-rule file by its path. */
export async function readRulebook(
  name: string,
): Promise<{ rulebook: Rulebook; warnings: readonly string[]; notes: readonly string[] }> {
  const context = contextOf(DISK);
  const rulebook = await rulebookNamed(nodeOf(name, { source: '' }), '', context);
  context.problems.throwIfAny();
  return { rulebook: rulebook as Rulebook, warnings: [...context.warnings], notes: [...context.notes] };
}

/** The file that holds a tuning's changes, to be saved at `path`. */
export function tunedHouseRule({ scenarios }: Plan, { rules, met }: Tuning, path: string): string {
  const { base, rulebook } = scenarios[0] as Scenario;
  const { ruleFields, facts, rules: own } = base.ruleset;
  const parent = base.files?.[0];
  // A file cannot extend itself, so one that is written over keeps its own changes beside the new ones.
  const overwritten = base.files?.some((file) => resolve(file) === resolve(path));
  const inline = [...changesBetween(ruleFields, overwritten ? own : base.tables, rulebook.tables, '')];
  const shared = scenarios.every(
    (each) => JSON.stringify(each.rulebook.tables) === JSON.stringify(rulebook.tables),
  );
  const link = parent && !overwritten ? relative(dirname(path), parent).replaceAll('\\', '/') : undefined;
  const kept = patchOf(ruleFields, shared || overwritten ? inline : []);
  const house = {
    format: EXPERIMENT_FORMAT,
    extends: link === undefined ? facts.id : link.replace(/^(?!\.)/, './'),
    name: 'Tuned',
    ...(merge(ruleFields, kept, rules) as Tree),
  };
  return toYaml(
    house,
    `Found by \`psiduel tune\`. It ${met ? 'meets every goal' : 'is the best that was found, and does not meet every goal'} of its experiment.`,
  );
}
