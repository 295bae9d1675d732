// What a cell's duels depend on.

import { DECLARING } from '../../engine/language/program.js';
import { onceEach } from '../../engine/memo.js';
import { isUnattested, originOf } from '../../engine/provenance.js';
import { isWithin, leavesOf, nest, valueAt } from '../input/tree.js';
import type { Cell } from './cells.js';
import type { Rulebook } from './house-rules.js';

/** Safe play allows for all that a foe could do, and so rests on rules that its duels never read. */
export const playsSafe = (cell: Cell): boolean =>
  (cell.fights ?? [cell]).some(({ sides }) => sides.some(({ play }) => play === 'safe'));

/** Equal for two cells whose duels are the same, die for die. */
export function fingerprintOf(cell: Cell & { readonly policy?: { readonly key: string } }): string {
  const { rulebook, compiled, settings, policy } = cell;
  const { id, ways, counts } = rulebook.ruleset.facts;
  const {
    uses,
    engines: { fingerprint },
  } = compiled;
  const play = policy?.key ?? (playsSafe(cell) && rulebook.tables);
  return JSON.stringify([
    id,
    ways,
    counts,
    uses.map(({ modes }) => modes),
    settings.maxRounds,
    fingerprint,
    play,
  ]);
}

const unattestedUnder = onceEach((rulebook: Rulebook) => {
  const known = new Map<string, readonly string[]>();
  const under = (read: string): readonly string[] => {
    const keys = read.split('.');
    const leaves = leavesOf(rulebook.ruleset.ruleFields, nest(keys, valueAt(rulebook.tables, keys)));
    const paths = [...leaves]
      .map(([path]) => path)
      .filter((path) => isUnattested(originOf(rulebook.provenance, path)));
    known.set(read, paths);
    return paths;
  };
  return onceEach((restsOn: readonly string[]): readonly string[] => {
    const inOrder = Object.keys(rulebook.tables).flatMap((key) =>
      restsOn.filter((read) => isWithin(read, key)),
    );
    return [...new Set(inOrder.flatMap((read) => known.get(read) ?? under(read)))];
  });
});

/** The paths of the rules that a cell can read and that no source attests. */
export const unattestedReads = ({ rulebook, compiled }: Cell): readonly string[] =>
  unattestedUnder(rulebook)(compiled.restsOn);

/** Whether a cell can read a rule, or any part of it. A default is read through the fields that take it. */
export const reads = (cell: Cell, path: string): boolean =>
  playsSafe(cell) ||
  DECLARING.some((key) => isWithin(path, key)) ||
  cell.compiled.reads.some((read) => isWithin(path, read) || isWithin(read, path));
