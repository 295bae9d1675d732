import { SIDE_NAMES } from '../engine/endings.js';
import type { Tree } from '../engine/fields.js';
import { either } from '../engine/suggest.js';
import { isPlay } from '../engine/tactics/strategy.js';
import type { Tactic } from '../engine/tactics/tactic.js';
import { PLAY_WORDS, tacticInWords } from '../engine/tactics/words.js';
import { keyInWords } from '../engine/words.js';
import { isTree, own, treeAt } from '../experiment/input/tree.js';
import type { AxisResult } from '../sim/results.js';
import { plain } from './numbers.js';

export const allOf = (words: readonly string[]): string => either(words, 'and');

/** Only a plain word gets a capital, so that a name such as `a|b` stays as it was typed. */
export function capital(words: string): string {
  return words.replace(/^[a-z](?=[a-z-]*(?:[ ’,]|$))/, (letter) => letter.toUpperCase());
}

/** For a label of ours in the middle of a sentence. One that opens with initials keeps them. */
export function lower(label: string): string {
  return /^[A-Z][a-z]/.test(label) ? label.charAt(0).toLowerCase() + label.slice(1) : label;
}

/** Any value of a field, on one line. */
export function valueInWords(value: unknown): string {
  if (typeof value === 'number') return plain(value);
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value)) return value.map(valueInWords).join(', ') || 'none';
  if (!isTree(value)) return String(value ?? 'none');
  return Object.entries(value)
    .map(([key, inner]) => `${keyInWords(key)} ${valueInWords(inner)}`)
    .join(', ');
}

/** Where an axis's value is a whole combatant or team, the name that the user gave it. */
export function nameOfSide(path: string, value: unknown): string | undefined {
  if (!/^(a|b|both)(\.\d+)?$/.test(path)) return undefined;
  const names = [own(value, 'members') ?? value].flat().map((member) => own(member, 'name'));
  return names.every((name) => typeof name === 'string') ? allOf(names) : undefined;
}

/** `Against a psion: A wins`, or after a question only a space. */
export const headed = (heading: string | undefined, words: string): string =>
  heading === undefined ? words : `${heading}${/[?!.:]$/.test(heading) ? '' : ':'} ${words}`;

const MOST_NAMED = 4;

/** A list that ends in `and 7 more` where it would be long. */
export function someOf(names: readonly string[], last = 'and'): string {
  return either(
    names.length > MOST_NAMED + 1
      ? [...names.slice(0, MOST_NAMED), `${names.length - MOST_NAMED} more`]
      : names,
    last,
  );
}

export const isPlayAxis = ({ path }: Pick<AxisResult, 'path'>): boolean =>
  /^(a|b|both)(\.\d+)?\.play$/.test(path);

/** One of an axis's values. `tables` are the rules, which hold the names of house-ruled modes. */
export function axisValueInWords(
  { path, kind }: Pick<AxisResult, 'path' | 'kind'>,
  value: unknown,
  tables: Tree,
  names: readonly string[] = SIDE_NAMES,
): string {
  const name = nameOfSide(path, value);
  if (name !== undefined) return name;
  if (kind === 'tactic' && value !== null && ['string', 'object'].includes(typeof value)) {
    const modes = treeAt(tables, path.endsWith('defense') ? 'defenses' : 'attacks');
    return tacticInWords(value as Tactic, modes as Record<string, { name?: string }>);
  }
  if (kind === 'distance' && typeof value === 'number') return `${plain(value)} ft`;
  if (path === 'surprise') return value === 'none' ? 'neither' : (names[value === 'a' ? 0 : 1] ?? '');
  if (path.endsWith('.psionic')) return value ? 'psionic' : 'non-psionic';
  if (isPlayAxis({ path }) && !Array.isArray(value))
    return isPlay(value) ? PLAY_WORDS[value] : 'tactics as typed';
  if (path === 'seed') return String(value);
  return valueInWords(value);
}

/** Two values can read alike, such as one mode and a list of only that mode. */
export function distinct(labels: readonly string[]): string[] {
  const seen = new Map<string, number>();
  return labels.map((label) => {
    const copy = (seen.get(label) ?? 0) + 1;
    seen.set(label, copy);
    return copy === 1 ? label : `${label} (${copy})`;
  });
}

/** A user's text without the control characters that would break a line, a terminal or XML. */
export function printable(words: string): string {
  return words.replace(/[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufffe\uffff]+/gu, ' ');
}
