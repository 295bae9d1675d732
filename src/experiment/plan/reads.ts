// What a cell's duels depend on.

import { DECLARING } from '../../engine/language/program.js';
import { isUnattested, originOf } from '../../engine/provenance.js';
import { isWithin, leavesOf, nest, valueAt } from '../input/tree.js';
import type { Cell } from './cells.js';
import type { Rulebook } from './house-rules.js';

/** Equal for two cells whose duels are the same, die for die. */
export function fingerprintOf({ rulebook, compiled, settings }: Cell): string {
  const { id, ways, counts } = rulebook.ruleset.facts;
  const { uses, fingerprint } = compiled.engines;
  return JSON.stringify([id, ways, counts, uses.map(({ modes }) => modes), settings.maxRounds, fingerprint]);
}

const unattestedUnder = new WeakMap<Rulebook, Map<string, readonly string[]>>();

/** The paths of the rules that a cell can read and that no source attests. */
export function unattestedReads({ rulebook, compiled }: Cell): string[] {
  const known = unattestedUnder.get(rulebook) ?? new Map<string, readonly string[]>();
  unattestedUnder.set(rulebook, known);
  const under = (read: string): readonly string[] => {
    const keys = read.split('.');
    const leaves = leavesOf(rulebook.ruleset.ruleFields, nest(keys, valueAt(rulebook.tables, keys)));
    const paths = [...leaves]
      .map(([path]) => path)
      .filter((path) => isUnattested(originOf(rulebook.provenance, path)));
    known.set(read, paths);
    return paths;
  };
  const inOrder = Object.keys(rulebook.tables).flatMap((key) =>
    compiled.restsOn.filter((read) => isWithin(read, key)),
  );
  return [...new Set(inOrder.flatMap((read) => known.get(read) ?? under(read)))];
}

/** Whether a cell can read a rule, or any part of it. A default is read through the fields that take it. */
export const reads = ({ compiled }: Cell, path: string): boolean =>
  DECLARING.some((key) => isWithin(path, key)) ||
  compiled.reads.some((read) => isWithin(path, read) || isWithin(read, path));
