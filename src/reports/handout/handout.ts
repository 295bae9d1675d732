// A set of rules as a page for players. Its strings are plain text, which each format escapes.
import { either } from '../../engine/suggest.js';
import { treeAt } from '../../experiment/input/tree.js';
import { procedureOf } from '../../experiment/plan/declared.js';
import type { Rulebook } from '../../experiment/plan/house-rules.js';
import type { Mechanic } from '../changes/mechanics.js';
import { mechanicsIn } from '../changes/mechanics.js';
import { described, ruleChangesInWords } from '../changes/rules.js';
import type { Entry, HandoutTable } from './tables.js';
import { CHANGED_MARK, handoutTables, UNSOURCED_MARK } from './tables.js';

export interface HandoutMechanic extends Mechanic {
  readonly showsText: boolean;
}

export interface Handout {
  readonly title: string;
  readonly lead: string;
  readonly changes: readonly string[];
  readonly mechanics: readonly HandoutMechanic[];
  readonly tables: readonly HandoutTable[];
  /** What the marks mean, and whose rules these are. */
  readonly footnotes: readonly string[];
}

export const HEADINGS = { changes: 'What has changed', mechanics: 'Rules of play', tables: 'Tables' };

/** The last words of every handout, by which one is known again. */
const CREDIT = 'This handout was made with psiduel.';

/** A comment stands in for its rule's text, unless a table or a rule without a comment uses that rule by name. */
function withTexts(mechanics: readonly Mechanic[], entries: readonly Entry[]): HandoutMechanic[] {
  const shown = [...entries, ...mechanics.filter(({ comment }) => comment === undefined)];
  const used = new Set(
    shown.flatMap(({ text }) => text.replace(/"[^"\n]*"/g, '').match(/[\p{L}\d_]+/gu) ?? []),
  );
  return mechanics.map((each) => ({
    ...each,
    showsText: each.comment === undefined || each.names.some((name) => used.has(name)),
  }));
}

export function handoutOf(rulebook: Rulebook): Handout {
  const { ruleset, name, changes } = rulebook;
  const { facts } = ruleset;
  // A game of the user's own has no book to differ from.
  const isOwnGame = ruleset.provenance[''].status === 'house';
  const marked = isOwnGame ? [] : changes;
  const rules = described(facts.id, rulebook.tables);
  const tables = handoutTables(rules, marked, rulebook.provenance);
  const entries = tables.flatMap(({ rows }) => rows.flat());
  const mechanics = withTexts(
    mechanicsIn(procedureOf(rulebook.tables), treeAt(rulebook.tables, 'numbers')),
    entries,
  );
  const lead =
    marked.length > 0
      ? `House rules for psionic combat in ${facts.name}. Whatever is not here is played as usual.`
      : `${facts.summary}.`;
  return {
    title:
      name ??
      (isOwnGame
        ? 'Psionic combat'
        : `${facts.name}: ${marked.length > 0 ? 'house rules' : 'psionic combat'}`),
    lead: isOwnGame ? '' : lead,
    // A column is seen in its table, and so is a number or a field that is new.
    changes: ruleChangesInWords(
      marked.filter(({ path, from }) => !(/^(columns|numbers|sheet)\./.test(path) && from === null)),
      rules,
    ),
    mechanics,
    tables,
    footnotes: [
      entries.some(({ changed }) => changed) && `${CHANGED_MARK} Differs from ${facts.name}.`,
      entries.some(({ unsourced }) => unsourced) && `${UNSOURCED_MARK} No source gives this number.`,
      [...entries, ...mechanics.filter(({ showsText }) => showsText)].some(({ text }) =>
        text.includes('/'),
      ) && 'Division rounds down.',
      !isOwnGame && `Based on ${facts.name}, from ${facts.source}.`,
      facts.caveat,
      CREDIT,
    ].filter((note) => typeof note === 'string'),
  };
}

/** For the designer, who may not expect players to be shown rule text. */
export function handoutNotes({ mechanics }: Handout): string[] {
  const bare = [...new Set(mechanics.flatMap(({ comment, names }) => (comment ? [] : names)))];
  if (bare.length === 0) return [];
  const names = either(
    bare.map((name) => `\`${name}\``),
    'and',
  );
  return [
    `The handout shows ${names} as rule text. Put a # comment above a rule, and it shows that instead.`,
  ];
}
