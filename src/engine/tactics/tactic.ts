// A tactic as it is typed, and the one form that all of them take: a list of lines.

/** Modes by their weights, or `{ counter: modes }`. The key `if` may hold a condition. */
export type TypedMap = Readonly<Record<string, number | string | readonly string[]>>;

/** A mode or `none`, with any `if condition` after it, or a map. */
export type TypedLine = string | TypedMap;

/** As the experiment file has it. `all` and a bare `counter` are spelt out before a ruleset sees it. */
export type Tactic = TypedLine | readonly TypedLine[];

/** Among modes, it stands for waiting, or for raising no defense. */
export const NONE = 'none';

/** Every mode that the combatant knows, picked at random, or by merit. */
export const ALL = 'all';
export const COUNTER = 'counter';

/** Among those of its modes that can be used, it picks by weight, or without weights by merit. */
export interface Several {
  readonly modes: readonly string[];
  readonly weights?: readonly number[];
}

/** It holds when `term` is at least `least`, or with `not` when it is not. A yes or no counts 1 or 0. */
export interface Test {
  readonly term: string;
  readonly least: number;
  readonly not: boolean;
}

/** The first line that holds, and has a mode that can be used, is followed. */
export interface Line {
  /** A mode, `none`, or several. Of another choice it is a number or a formula. */
  readonly pick: string | number | Several;
  readonly test?: Test;
}

/** Splits `mode if condition`. No mode's id has a space in it. */
export function partsOf(line: string): readonly [mode: string, condition?: string] {
  const at = line.indexOf(' if ');
  return at < 0 ? [line] : [line.slice(0, at), line.slice(at + 4)];
}

function partsOfMap(map: TypedMap): readonly [Line['pick'], string?] {
  const condition = typeof map.if === 'string' ? map.if : undefined;
  if (Array.isArray(map.counter)) return [{ modes: map.counter }, condition];
  const modes = Object.keys(map).filter((mode) => typeof map[mode] === 'number' && map[mode] > 0);
  return [{ modes, weights: modes.map((mode) => map[mode] as number) }, condition];
}

const typedLinesOf = (tactic: Tactic): readonly TypedLine[] =>
  Array.isArray(tactic) ? tactic : [tactic as TypedLine];

function parsed(tactic: Tactic): Line[] {
  return (tactic === NONE ? [] : typedLinesOf(tactic)).map((line) => {
    const [typed, term] = typeof line === 'string' ? partsOf(line) : partsOfMap(line);
    const pick = typeof typed === 'object' && typed.modes.length < 2 ? (typed.modes[0] ?? NONE) : typed;
    return term === undefined ? { pick } : { pick, test: { term, least: 1, not: false } };
  });
}

/** With `none`, if it has that. */
export const modesIn = ({ pick }: Line): readonly string[] =>
  typeof pick === 'object' ? pick.modes : [pick as string];

interface Read {
  readonly lines: readonly Line[];
  readonly modes: readonly string[];
}

/** Each cell of an experiment asks of its tactics many times, and most cells share them. */
const [texts, others] = [new Map<string, Read>(), new WeakMap<object, Read>()];

function read(tactic: Tactic): Read {
  const known = typeof tactic === 'string' ? texts.get(tactic) : others.get(tactic);
  if (known) return known;
  const lines = parsed(tactic);
  const made = { lines, modes: [...new Set(lines.flatMap(modesIn))].filter((mode) => mode !== NONE) };
  if (texts.size > 10_000) texts.clear();
  if (typeof tactic === 'string') texts.set(tactic, made);
  else others.set(tactic, made);
  return made;
}

export const linesOf = (tactic?: Tactic): readonly Line[] => read(tactic ?? NONE).lines;

/** The modes that a tactic can ever choose. */
export const modesOf = (tactic?: Tactic): readonly string[] => read(tactic ?? NONE).modes;

/** Whether it can pass over a mode that it could use. */
export const mayPass = (tactic: Tactic | undefined): boolean =>
  linesOf(tactic).some((line) => line.test !== undefined || modesIn(line).includes(NONE));

/** With `modes` in the place of each `all` and bare `counter`. */
export function speltOut(tactic: Tactic, modes: readonly string[]): Tactic {
  const spelt = (line: TypedLine): TypedLine => {
    const [word, condition] = typeof line === 'string' ? partsOf(line) : [];
    if (word !== ALL && word !== COUNTER) return line;
    if (modes.length < (word === ALL ? 2 : 1))
      return (modes[0] ?? NONE) + (line as string).slice(word.length);
    const map = word === ALL ? Object.fromEntries(modes.map((mode) => [mode, 1])) : { counter: modes };
    return condition === undefined ? map : { ...map, if: condition };
  };
  return Array.isArray(tactic) ? tactic.map(spelt) : spelt(tactic as TypedLine);
}
