// Why results differ from a baseline's, in words.
import type { Check } from '../../analysis/check.js';
import type { Drift } from '../../analysis/drift.js';
import { untestedWarning } from '../../analysis/drift.js';
import { SIDE_NAMES } from '../../engine/endings.js';
import { counted } from '../../engine/words.js';
import { valueAt } from '../../experiment/input/tree.js';
import { groupBy } from '../../experiment/lists.js';
import type { Change } from '../../experiment/plan/house-rules.js';
import type { Results, RulebookResult } from '../../sim/results.js';
import { MatchUps } from '../changes/match-ups.js';
import { changesInWords } from '../changes/rules.js';
import { allOf } from '../words.js';

const MOST_VALUES = 6;

/** Where cases play by different rules, each change is worded by rules that have it. */
export function rulesInWords(changes: readonly Change[], { rulebooks }: Results): string[] {
  const ownerOf = ({ path, to }: Change): RulebookResult =>
    rulebooks.find(({ tables }) =>
      path === 'procedure' ? 'procedure' in tables : (valueAt(tables, path.split('.')) ?? null) === to,
    ) ?? (rulebooks[0] as RulebookResult);
  return [...groupBy(changes, ownerOf)].flatMap(([rulebook, own]) => changesInWords(own, rulebook));
}

function experimentInWords({ path, from, to }: Change, words: MatchUps): string[] {
  if (/^[ab]\.members$/.test(path))
    return [`Side ${path.charAt(0).toUpperCase()} has ${counted(Number(to), 'member')}, not ${from}.`];
  if (!path.startsWith('vary.')) {
    // A side goes by its letter, since its name may come from the very thing that changed.
    const [label, was, is] = [words.label(path, SIDE_NAMES), words.value(path, from), words.value(path, to)];
    if (to === null) return [`The experiment no longer sets ${label}, which was ${was}.`];
    return [
      `The experiment ${from === null ? 'now ' : ''}sets ${label} to ${is}${from === null ? '' : `, not ${was}`}.`,
    ];
  }
  const axis = path.slice('vary.'.length);
  const label = words.label(axis);
  const only = (these: unknown, without: unknown): string => {
    const known = new Set(((without ?? []) as unknown[]).map((value) => JSON.stringify(value)));
    const own = (these as unknown[]).filter((value) => !known.has(JSON.stringify(value)));
    const more = own.length > MOST_VALUES ? [`${own.length - MOST_VALUES} more`] : [];
    return own.length === 0
      ? ''
      : allOf([...own.slice(0, MOST_VALUES).map((value) => words.value(axis, value)), ...more]);
  };
  if (to === null) return [`The experiment no longer varies ${label}.`];
  if (from === null) return [`The experiment now varies ${label}: ${only(to, from)}.`];
  const [added, gone] = [only(to, from), only(from, to)];
  return [
    added && `The experiment now also tries ${added} for ${label}.`,
    gone && `The experiment no longer tries ${gone} for ${label}.`,
  ].filter(Boolean);
}

export function causesInWords({ changes, experiment = [] }: Drift, results: Results): string[] {
  const words = new MatchUps(results);
  return [
    ...rulesInWords(changes, results),
    ...experiment.flatMap((change) => experimentInWords(change, words)),
  ];
}

/** They are kept out of the results' own warnings, which `--update` would store. */
export function againstWarnings({ against }: Check): string[] {
  if (against === undefined) return [];
  const { ref, drift, missing } = against;
  return [
    drift ? (untestedWarning(drift) ?? []) : `Nothing is compared with ${ref}, since ${missing}.`,
  ].flat();
}
