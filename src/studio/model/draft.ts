// What the user is editing: one case of an experiment, in the form of its file.
import { parse, stringify } from 'yaml';
import type { Tree } from '../../engine/fields.js';
import type { Ruleset } from '../../engine/ruleset.js';
import { rulesetById } from '../../engine/rulesets/index.js';
import { isTree, own } from '../../experiment/input/tree.js';

export const TABS = ['charts', 'best-play', 'duel'] as const;

export interface Draft {
  /** Its `ruleset` is an id, and all of its house rules are under `rules`. A wrong value is kept as it was typed. */
  readonly experiment: Tree;
  /** Its `rules` before any edit, which the difference is taken from. */
  readonly unedited: Tree;
  /** What an opened file had that the studio does not edit, and saves again. */
  readonly kept: Tree;
  readonly tab: (typeof TABS)[number];
  readonly difference: boolean;
}

export type Path = readonly string[];

export const rulesetOf = ({ experiment }: Draft): Ruleset => rulesetById(String(experiment.ruleset));

/** Unlike `valueAt`, this goes into a side's list. */
export function read(value: unknown, path: Path): unknown {
  return path.reduce((inner, key) => (Array.isArray(inner) ? inner[Number(key)] : own(inner, key)), value);
}

/** A copy with one value set. `undefined` removes it, and any map that this leaves empty, except at the top level. */
export function written(tree: unknown, [key, ...rest]: Path, value: unknown, depth = 0): unknown {
  if (key === undefined) return value;
  const inner = written(read(tree, [key]), rest, value, depth + 1);
  if (Array.isArray(tree)) return tree.with(Number(key), inner ?? {});
  const entries = Object.entries({ ...(isTree(tree) ? tree : {}), [key]: inner }).filter(
    ([, each]) => each !== undefined,
  );
  return entries.length === 0 && depth > 1 ? undefined : Object.fromEntries(entries);
}

/** As a value would be typed on one line of the file. */
export function toText(value: unknown): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'object'
    ? stringify(value, { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0 }).trim()
    : String(value);
}

export function fromText(text: string): unknown {
  const typed = text.trim();
  if (String(Number(typed)) === typed && Number.isFinite(Number(typed))) return Number(typed);
  if (typed === 'true' || typed === 'false') return typed === 'true';
  try {
    return /^[[{]/.test(typed) ? parse(typed, { maxAliasCount: 0, logLevel: 'error' }) : text;
  } catch {
    // Half typed. The experiment's reader will say so at the field.
    return text;
  }
}
