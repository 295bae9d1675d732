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
