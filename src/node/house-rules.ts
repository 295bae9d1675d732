import { contextOf } from '../experiment/plan/context.js';
import type { Rulebook } from '../experiment/plan/house-rules.js';
import { rulebookAlone } from '../experiment/plan/rulesets.js';
import { DISK } from './files.js';

/** A ruleset by its id, or a house-rule file by its path. */
export async function readRulebook(
  name: string,
): Promise<{ rulebook: Rulebook; warnings: readonly string[]; notes: readonly string[] }> {
  const context = contextOf(DISK);
  const rulebook = await rulebookAlone(name, context);
  return { rulebook, warnings: [...context.warnings], notes: [...context.notes] };
}
