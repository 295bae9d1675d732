import { modeName } from './names.js';

/**
 * As the experiment file has it: `none`, one mode, modes in order of preference, modes by weight, or modes to
 * counter with. A bare `counter` has been spelt out as every mode by the time that a ruleset sees it.
 */
export type Tactic = string | readonly string[] | Readonly<Record<string, number>> | Counter;

export interface Counter {
  readonly counter: readonly string[];
}

export function isInOrder(tactic: Tactic): tactic is readonly string[] {
  return Array.isArray(tactic);
}

export function isCounter(tactic: Tactic | undefined): tactic is Counter {
  return typeof tactic === 'object' && 'counter' in tactic;
}

/** The modes that a tactic can ever choose. */
export function modesOf(tactic: Tactic = 'none'): readonly string[] {
  if (typeof tactic === 'string') return tactic === 'none' ? [] : [tactic];
  if (isInOrder(tactic)) return tactic;
  if (isCounter(tactic)) return tactic.counter;
  return Object.keys(tactic).filter((mode) => tactic[mode] !== 0);
}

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
