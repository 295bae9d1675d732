import { modeName } from '../words.js';
import type { Tactic } from './tactic.js';
import { isCounter, isInOrder, modesOf } from './tactic.js';

/** A tactic as it stands in a sentence. `modes` is the table that its modes come from. */
export function tacticInWords(
  tactic: Tactic,
  modes: Readonly<Record<string, { readonly name?: string }>>,
): string {
  const ids = modesOf(tactic);
  const names = ids.map((id) => modeName(id, Object.hasOwn(modes, id) ? modes[id] : undefined));
  if (tactic === 'counter' || (isCounter(tactic) && ids.length === Object.keys(modes).length))
    return 'counter';
  if (isCounter(tactic)) return `counter (${names.join(' or ')})`;
  if (typeof tactic === 'string' || isInOrder(tactic) || ids.length === 1)
    return names.join(' then ') || 'none';
  const weights = ids.map((id) => tactic[id]);
  if (new Set(weights).size > 1) return `${names.join(' or ')} (${weights.join(':')})`;
  return ids.length === Object.keys(modes).length ? 'any mode at random' : `${names.join(' or ')} at random`;
}
