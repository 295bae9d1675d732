// A set of rules as a page for players. Its strings are plain text, which each format escapes.
import { either } from '../../engine/suggest.js';
import { treeAt } from '../../experiment/input/tree.js';
import { procedureOf } from '../../experiment/plan/declared.js';
import type { Rulebook } from '../../experiment/plan/house-rules.js';
import type { Mechanic } from '../changes/mechanics.js';
import { mechanicsIn } from '../changes/mechanics.js';
import { described, ruleChangesInWords } from '../changes/rules.js';
import type { HandoutTable } from './tables.js';
import { CHANGED_MARK, handoutTables, UNSOURCED_MARK } from './tables.js';

export interface Handout {
  readonly title: string;
  readonly lead: string;
  readonly changes: readonly string[];
  readonly mechanics: readonly Mechanic[];
  readonly tables: readonly HandoutTable[];
  /** What the marks mean, and whose rules these are. */
  readonly footnotes: readonly string[];
}

export const HEADINGS = { changes: 'What has changed', mechanics: 'Rules of play', tables: 'Tables' };

/** The last words of every handout, by which one is known again. */
const CREDIT = 'This handout was made with psiduel.';

export function handoutOf(rulebook: Rulebook): Handout {
  const { ruleset, name, changes } = rulebook;
  const { facts } = ruleset;
  // A game of the user's own has no book to differ from.
  const isOwnGame = ruleset.provenance[''].status === 'house';
  const marked = isOwnGame ? [] : changes;
  const rules = described(facts.id, rulebook.tables);
  const tables = handoutTables(rules, marked, rulebook.provenance);
  const entries = tables.flatMap(({ rows }) => rows.flat());
  const mechanics = mechanicsIn(procedureOf(rulebook.tables), treeAt(rulebook.tables, 'numbers'));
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
      entries.some(({ unsourced }) => unsourced) &&
        `${UNSOURCED_MARK} No source gives this number, so it was inferred or borrowed.`,
      [...entries, ...mechanics.filter(({ comment }) => !comment)].some(({ text }) => text.includes('/')) &&
        'Division rounds down.',
      !isOwnGame && `The unmarked numbers come from ${facts.source}.`,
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
