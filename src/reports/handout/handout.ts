import { treeAt } from '../../experiment/input/tree.js';
import { procedureOf } from '../../experiment/plan/declared.js';
import type { Rulebook } from '../../experiment/plan/house-rules.js';
import type { Mechanic } from '../changes/mechanics.js';
import { mechanicsIn } from '../changes/mechanics.js';
import { described, ruleChangesInWords } from '../changes/rules.js';
import type { Report, ReportPart } from '../document.js';
import { code, list } from '../document.js';
import { allOf } from '../words.js';
import { CHANGED_MARK, handoutTables, UNSOURCED_MARK } from './tables.js';

export interface Handout {
  readonly report: Report;
  /** For the designer, who may not expect players to be shown rule text. */
  readonly notes: readonly string[];
}

/** The last words of every handout, by which one is known again. */
const CREDIT = 'This handout was made with psiduel.';

/** A comment stands in for its rule's text, unless a table or a rule without a comment uses that rule by name. */
function showingText(mechanics: readonly Mechanic[], entries: readonly string[]): Mechanic[] {
  const shown = [
    ...entries,
    ...mechanics.flatMap(({ comment, text }) => (comment === undefined ? text : [])),
  ];
  const used = new Set(shown.flatMap((text) => text.replace(/"[^"\n]*"/g, '').match(/[\p{L}\d_]+/gu) ?? []));
  return mechanics.filter(
    ({ comment, names }) => comment === undefined || names.some((name) => used.has(name)),
  );
}

export function handoutOf(rulebook: Rulebook): Handout {
  const { ruleset, name, changes } = rulebook;
  const { facts } = ruleset;
  // A game of the user's own has no book to differ from.
  const isOwnGame = ruleset.provenance[''].status === 'house';
  const marked = isOwnGame ? [] : changes;
  const rules = described(facts, rulebook.tables);
  const tables = handoutTables(rules, marked, rulebook.provenance);
  const entries = tables.flatMap(({ rows }) => rows.flat());
  const mechanics = mechanicsIn(procedureOf(rulebook.tables), treeAt(rulebook.tables, 'numbers'));
  const withText = showingText(mechanics, entries);
  // A column is seen in its table, and so is a number or a field that is new.
  const listed = marked.filter(
    ({ path, from }) => !(/^(columns|numbers|sheet)\./.test(path) && from === null),
  );
  const sections = [
    { heading: 'What has changed', blocks: list(ruleChangesInWords(listed, rules)) },
    {
      heading: 'Rules of play',
      blocks: mechanics.flatMap((each): ReportPart[] => [
        { kind: 'text', opening: each.heading && `${each.heading}.`, text: each.comment ?? '' },
        ...(withText.includes(each) ? [code('', each.text)] : []),
      ]),
    },
    { heading: 'Tables', blocks: tables },
  ];
  const footnotes = [
    tables.some(({ stressed }) => stressed?.flat().includes(true)) &&
      `${CHANGED_MARK} Differs from ${facts.name}.`,
    entries.some((entry) => entry.endsWith(UNSOURCED_MARK)) &&
      `${UNSOURCED_MARK} No source gives this number.`,
    [...entries, ...withText.map(({ text }) => text)].some((text) => text.includes('/')) &&
      'Division rounds down.',
    !isOwnGame && `Based on ${facts.name}, from ${facts.source}.`,
    facts.caveat,
    CREDIT,
  ];
  const [kind, lead] =
    marked.length > 0
      ? [
          'house rules',
          `House rules for psionic combat in ${facts.name}. Whatever is not here is played as usual.`,
        ]
      : ['psionic combat', `${facts.summary}.`];
  const bare = allOf(
    [...new Set(mechanics.flatMap(({ comment, names }) => (comment ? [] : names)))].map(
      (each) => `\`${each}\``,
    ),
  );
  return {
    report: {
      title: name ?? (isOwnGame ? 'Psionic combat' : `${facts.name}: ${kind}`),
      lead: isOwnGame ? [] : [lead],
      sections: sections.filter(({ blocks }) => blocks.length > 0),
      footer: footnotes.filter(Boolean).join(' '),
    },
    notes: bare
      ? [`The handout shows ${bare} as rule text. Put a # comment above a rule, and it shows that instead.`]
      : [],
  };
}
