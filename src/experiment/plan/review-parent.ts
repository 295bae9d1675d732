// The review of the rules that a house rule changes.
import { fold } from '../../engine/names.js';
import type { Node } from '../input/node.js';
import { InputError } from '../input/problems.js';
import type { PlanOptions } from './plan.js';
import type { ReviewPlan } from './review.js';
import { planReview } from './review.js';
import type { Scenario } from './scenario.js';

/** An experiment's own `rules` change its `ruleset`, and a house-rule file changes what it extends. */
export async function parentOf(
  root: Node,
  plan: ReviewPlan,
  options: PlanOptions,
): Promise<ReviewPlan | undefined> {
  const entries = root.kind === 'map' ? root.entries : [];
  const { files, ruleset } = (plan.scenarios[0] as Scenario).base;
  const others = entries.filter(({ key }) => fold(key) !== 'rules');
  const isInline = others.length < entries.length;
  const shipped = ruleset.base ?? ruleset;
  const extended =
    files?.find((file, at) => at > 0 && file !== shipped.file) ?? shipped.file ?? shipped.facts.id;
  if (!isInline && (files === undefined || files[0] === shipped.file)) return undefined;
  const settings = [...(options.settings ?? []), ...(isInline ? [] : [{ path: 'ruleset', value: extended }])];
  try {
    const parent = await planReview(
      { kind: 'map', place: root.place, entries: others },
      {
        ...options,
        settings,
        beside: plan.scenarios.slice(0, 1).map(({ rulebook }) => rulebook.ruleset),
        cellsOnly: true,
        ...(plan.levels.length > 0 && { levels: plan.levels }),
      },
    );
    // Nobody can win `blank` as it stands.
    return parent.scenarios.some(({ rulebook }) => rulebook.ruleset.facts.ways.length > 0)
      ? parent
      : undefined;
  } catch (error) {
    // The characters may be legal only under the house rule.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
