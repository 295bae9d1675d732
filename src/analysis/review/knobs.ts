// The numbers that `tune` moves toward a review, where the file names none.
import { MODE_TABLES } from '../../engine/fields.js';
import { fieldAt, leavesOf } from '../../experiment/input/tree.js';
import type { Knob } from '../../experiment/plan/knobs.js';
import type { Plan } from '../../experiment/plan/plan.js';
import { reads } from '../../experiment/plan/reads.js';
import { stepsAround } from '../steps.js';

const STEPS = 4;

/** The costs and dice of the modes, and a house rule's own `numbers`: each a few steps either way. */
export function usualKnobs({ scenarios, cells }: Plan): Knob[] {
  const { ruleset, tables } = scenarios[0]!.rulebook;
  return [...leavesOf(ruleset.ruleFields, tables)].flatMap(([path, value]) => {
    const [table, , column] = path.split('.');
    const field = fieldAt(ruleset.ruleFields, path);
    const isOfMode =
      MODE_TABLES.some((each) => each === table) && (column === 'cost' || field?.kind === 'dice');
    if (!(isOfMode || table === 'numbers') || !cells.some((cell) => reads(cell, path))) return [];
    const values = stepsAround(field, value, STEPS);
    return values.length > 1 ? [{ path, values, start: values.indexOf(value) }] : [];
  });
}
