// The numbers that `tune` moves toward a review, where the file names none.
import { MODE_TABLES } from '../../engine/fields.js';
import { fieldAt, leavesOf } from '../../experiment/input/tree.js';
import type { Knob } from '../../experiment/plan/knobs.js';
import type { Plan } from '../../experiment/plan/plan.js';
import { reads } from '../../experiment/plan/reads.js';
import { stepped } from '../steps.js';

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
    const [down, up] = ([-1, 1] as const).map((by) => {
      const values = [];
      for (
        let at = stepped(field, value, by);
        at !== undefined && values.length < STEPS;
        at = stepped(field, at, by)
      )
        values.push(at);
      return values;
    }) as [unknown[], unknown[]];
    return down.length + up.length > 0
      ? [{ path, values: [...down.reverse(), value, ...up], start: down.length }]
      : [];
  });
}
