// Long lists and tables, cut to what a reviewer will read.

import { grouped } from '../../engine/words.js';
import { treeAt } from '../../experiment/input/tree.js';
import type { Change } from '../../experiment/plan/house-rules.js';
import type { RulebookResult } from '../../sim/results.js';
import type { Table } from '../document.js';
import { allOf } from '../words.js';
import { mechanicsIn } from './mechanics.js';
import { described, ruleChangesInWords } from './rules.js';

export function firstOf(sentences: readonly string[], most: number): string[] {
  // One more takes no more room than to say that there is one more.
  return sentences.length <= most + 1
    ? [...sentences]
    : [...sentences.slice(0, most), `And ${grouped(sentences.length - most)} more.`];
}

export function firstRows(table: Table, most: number): Table {
  const more = table.rows.length - most;
  return more > 0
    ? {
        ...table,
        rows: table.rows.slice(0, most),
        note: `${table.note ?? ''} And ${grouped(more)} more.`.trim(),
      }
    : table;
}

/** Rules that differ, in a sentence each. `rulebook` is the one after the changes. */
export function changesInWords(changes: readonly Change[], { ruleset, tables }: RulebookResult): string[] {
  const procedures = changes.filter(({ path }) => path === 'procedure');
  return [
    ...procedures.flatMap((change) => procedureInWords(change, tables)),
    ...ruleChangesInWords(changes, described(ruleset.id, tables)),
  ];
}

function procedureInWords({ from, to }: Change, tables: RulebookResult['tables']): string[] {
  const [before = [], after = []] = [from, to].map((texts) =>
    mechanicsIn((texts ?? []) as string[], treeAt(tables, 'numbers')),
  );
  const oldNames = new Set(before.flatMap(({ names }) => names));
  const newNames = new Set(after.flatMap(({ names }) => names));
  const named = (names: readonly string[]): string => allOf(names.map((name) => `“${name}”`));
  const sentences = [
    ...after
      .filter(({ names, text }) => names.length > 0 && !before.some((old) => old.text === text))
      .map(({ names, comment }) => {
        const verb = names.some((name) => oldNames.has(name)) ? 'changes its rule' : 'has a new rule';
        return `The procedure ${verb} for ${named(names)}${comment ? `: ${comment.replace(/(?<![.!?])$/, '.')}` : '.'}`;
      }),
    ...[...oldNames]
      .filter((name) => !newNames.has(name))
      .map((name) => `The procedure no longer has its own rule for ${named([name])}.`),
  ];
  return sentences.length > 0 ? sentences : ['The text of the procedure has changed.'];
}
