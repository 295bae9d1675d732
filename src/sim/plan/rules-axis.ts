// An axis whose values are whole house rules.
import { fold } from '../../engine/names.js';
import type { Ruleset } from '../../engine/ruleset.js';
import type { Entry } from '../input/node.js';
import type { Place } from '../input/problems.js';
import type { Reader } from '../input/reader.js';
import type { Axis } from './axes.js';
import type { Context } from './context.js';
import { ruleFieldsOf } from './file-fields.js';
import { applyHouseRule } from './house-rules.js';

export const isRulesAxis = ({ key, value }: Entry): boolean =>
  fold(key) === 'rules' && value.kind === 'list' && value.items.length > 0;

/** Each value is laid over the reader's rules, and may have a `name` for reports to call it by. */
export async function readRulesAxis(
  { place, value }: Entry,
  ruleset: Ruleset,
  reader: Reader,
  context: Context,
): Promise<Axis> {
  const { rules } = reader.options;
  const seen = new Map<string, Place>();
  const values: unknown[] = [];
  for (const node of value.kind === 'list' ? value.items : []) {
    const { name, patch } = await applyHouseRule(node, ruleset, reader, context);
    reader.options.rules = rules;
    const shown = name ?? JSON.stringify(patch);
    if (!reader.isRepeated(seen, shown, node.place, `rules = ${shown}`))
      values.push(name === undefined ? patch : { name, ...patch });
  }
  return { path: 'rules', keys: ['rules'], field: ruleFieldsOf(ruleset), place, values };
}
