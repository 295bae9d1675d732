/**
 * As the experiment file has it: `none`, one mode, lines in order of preference, modes by weight, or modes to
 * counter with. A bare `counter` and `all` have been spelt out as every mode by the time that a ruleset sees it.
 */
export type Tactic = string | readonly string[] | Readonly<Record<string, number>> | Counter;

export interface Counter {
  readonly counter: readonly string[];
}

/** Among modes, it stands for waiting, or for raising no defense. */
export const NONE = 'none';

/** A whole tactic: every mode that the combatant knows, picked at random. */
export const ALL = 'all';

export function isInOrder(tactic: Tactic): tactic is readonly string[] {
  return Array.isArray(tactic);
}

export function isCounter(tactic: Tactic | undefined): tactic is Counter {
  return typeof tactic === 'object' && 'counter' in tactic;
}

/** A line is a mode, or `mode if condition`. No mode's id has a space in it. */
export function partsOf(line: string): readonly [mode: string, condition?: string] {
  const at = line.indexOf(' if ');
  return at < 0 ? [line] : [line.slice(0, at), line.slice(at + 4)];
}

/** Its lines, or for a tactic of another kind, its modes, with `none` if that has a weight. */
export function linesIn(tactic: Tactic = NONE): readonly string[] {
  if (typeof tactic === 'string') return tactic === NONE ? [] : [tactic];
  if (isInOrder(tactic)) return tactic;
  if (isCounter(tactic)) return tactic.counter;
  return Object.keys(tactic).filter((mode) => tactic[mode] !== 0);
}

/** Whether it can pass over a mode that it could use. */
export function mayPass(tactic: Tactic | undefined): boolean {
  return linesIn(tactic).some((line) => line === NONE || line.includes(' if '));
}

/** The modes that a tactic can ever choose. */
export function modesOf(tactic: Tactic | undefined): readonly string[] {
  const lines = linesIn(tactic);
  if (!mayPass(tactic)) return lines;
  return [...new Set(lines.map((line) => partsOf(line)[0]))].filter((mode) => mode !== NONE);
}
