// The rules as a page that a table can play from.

import type { Tree } from '../../engine/fields.js';
import { isModeTable } from '../../engine/fields.js';
import { parseFormula } from '../../engine/language/parse.js';
import type { Definition, Expression } from '../../engine/language/syntax.js';
import { expressionsOf, RuleError, statementsIn } from '../../engine/language/syntax.js';
import { fieldAt, leavesOf, own, treeAt } from '../../experiment/input/tree.js';
import { groupBy } from '../../experiment/lists.js';
import type { Change, Rulebook } from '../../experiment/plan/house-rules.js';
import type { DescribedRules } from '../changes/names.js';
import { entryInWords, isFormula, tableTitle } from '../changes/names.js';
import { described, MOST_FOR_A_TABLE, newModes, ruleChangesInWords, tableOf } from '../changes/rules.js';
import type { Report, ReportPart, Section } from '../document.js';
import { list, text } from '../document.js';
import { allOf } from '../words.js';
import { monsterParts, sheetFields, sheetTable } from './combatants.js';
import { inForce } from './in-force.js';
import { partsOf } from './played.js';
import type { Rule } from './rules.js';
import { RuleWriter } from './rules.js';
import { CHANGED_MARK, handoutTables, UNSOURCED_MARK } from './tables.js';
import { FormulaWords } from './wording/formulas.js';
import type { Line } from './wording/phrase.js';
import { sentenceOf } from './wording/phrase.js';
import { quoted, termOf } from './wording/terms.js';

export interface Handout {
  readonly report: Report;
  /** For the designer, whose comment may not have been taken for its rule. */
  readonly notes: readonly string[];
}

/** What an experiment adds to its rules. */
export interface Setting {
  /** For a game that has no other. */
  readonly name?: string;
  /** Of everyone who fights in it. */
  readonly sheets?: readonly Tree[];
}

/** The last words of every handout, by which one is known again. */
const CREDIT = 'This handout was made with psiduel.';

/** An entry may be in a book's own notation, which is no formula. */
function formulaOf(entry: string): Expression[] {
  try {
    return [parseFormula({ text: entry, name: 'entry' })];
  } catch (error) {
    if (error instanceof RuleError) return [];
    throw error;
  }
}

function partsOfRule({ title, words, lines, definition }: Rule): ReportPart[] {
  const flat = (each: readonly Line[], depth: number): (readonly [string, number])[] =>
    each.flatMap((line) => [[sentenceOf(line), depth] as const, ...flat(line.under ?? [], depth + 1)]);
  const [only] = lines;
  const isProse = lines.every(({ under }) => !under) && (lines.length < 2 || definition?.kind !== 'step');
  // A rule that is one list opens it in its paragraph.
  const [said, listed] = isProse
    ? [lines, []]
    : lines.length === 1 && only?.under
      ? [lines, only.under]
      : [[], lines];
  const items = flat(listed, 0);
  const paragraph = [...(words ? [words] : []), ...said.map(sentenceOf)].join(' ');
  return [
    { kind: 'text', opening: title?.replace(/(?<![.!?])$/, '.'), text: paragraph },
    ...list(items.map(([item]) => item)).map((part) => ({
      ...part,
      depths: items.map(([, depth]) => depth),
    })),
  ];
}

/** A game with no book is told in parts. Its winning is spread over its steps, so what they come to is said once. */
function gameSections(rules: readonly Rule[], played: readonly Definition[]): Section[] {
  const partOf = ({ definition }: Rule): string => {
    if (definition?.kind === 'formula') return definition.name === 'stalemate' ? 'end' : 'formulas';
    return definition === undefined || definition.kind === 'step' ? 'steps' : 'state';
  };
  const parts = groupBy(rules, partOf);
  const blocksOf = (part: string): ReportPart[] => (parts.get(part) ?? []).flatMap(partsOfRule);
  const where = (kind: 'wins' | 'beaten'): string =>
    allOf([
      ...new Set(
        rules.flatMap(({ definition, title = '' }) =>
          definition && statementsIn([definition]).some((each) => each.kind === kind) ? quoted(title) : [],
        ),
      ),
    ]);
  const statements = statementsIn(played);
  const has = (kind: string): boolean => statements.some((each) => each.kind === kind);
  const see = (kind: 'wins' | 'beaten'): string => where(kind) && ` (see ${where(kind)})`;
  const escapes = statements.some(
    (each) => each.kind === 'run' && 'name' in each.step && each.step.name === 'escape',
  );
  const endings = [
    has('beaten') &&
      `A beaten combatant is out of the fight${see('beaten')}. A side wins when all of its foes are beaten.`,
    has('wins') && `The duel ends at once when a combatant wins it${see('wins')}, and its side wins with it.`,
    has('beaten') && has('at once') && 'If the last of both sides are beaten at once, the duel is a draw.',
    escapes && 'If a side has nobody left, and any of it left the fight unbeaten, the duel is a draw.',
  ].filter(Boolean);
  const winning = endings.join(' ') || 'These rules give no way to win.';
  return [
    { heading: 'How to play', blocks: blocksOf('steps') },
    { heading: 'Winning', blocks: [text(winning), ...blocksOf('end')] },
    { heading: 'Rolls and terms', blocks: blocksOf('formulas') },
    { heading: 'What to keep track of', blocks: blocksOf('state') },
  ];
}

/** What is plain from a table is not said again: a new column, number or field, or many changes to the modes. */
function changeList(changes: readonly Change[], rules: DescribedRules): string[] {
  const added = newModes(changes);
  const listed = changes.filter(
    ({ path, from }) => !(/^(columns|numbers|sheet)\./.test(path) && from === null),
  );
  const isEntry = ({ path }: Change): boolean =>
    isModeTable(tableOf(path)) &&
    ![undefined, 'name'].includes(path.split('.')[2]) &&
    !added.some((mode) => path.startsWith(`${mode}.`));
  const crowded = [...groupBy(listed.filter(isEntry), ({ path }) => tableOf(path))].filter(
    ([, own]) => own.length > MOST_FOR_A_TABLE,
  );
  const counted = new Set(crowded.flatMap(([, own]) => own));
  return [
    ...crowded.map(
      ([table, own]) =>
        `${own.length} entries of the table ${quoted(tableTitle(rules, table))} have changed.`,
    ),
    ...ruleChangesInWords(
      listed.filter((each) => !counted.has(each)),
      rules,
    ),
  ];
}

/** A house rule's page has only those that it changes. One about tactics is no rule for a table. */
const rulingsIn = (rules: DescribedRules): string[] =>
  Object.entries(treeAt(rules.tables, 'rulings')).flatMap(([key, value]) => {
    const { doc = '' } = fieldAt(rules.fields, `rulings.${key}`) ?? {};
    return /\btactic/.test(doc) ? [] : `${doc}: ${entryInWords(rules, ['rulings', key], value)}.`;
  });

export function handoutOf(rulebook: Rulebook, setting: Setting = {}): Handout {
  const { ruleset, name, changes, tables } = rulebook;
  const { facts, file, monsters } = ruleset;
  // A game of the user's own has no book to differ from.
  const isShipped = file === undefined && ruleset.provenance[''].status !== 'house';
  const hasBook = isShipped && facts.hasBook !== false;
  const marked = isShipped ? changes : [];
  const program = ruleset.text.program();
  const { fields } = described(facts, tables);
  const shownMonsters = Object.entries(monsters?.byId ?? {}).flatMap(([id, monster]) =>
    !hasBook || setting.sheets?.some((sheet) => sheet.monster === id) ? monster : [],
  );

  const entries = [
    ...[...leavesOf(fields, tables, '')]
      .filter(([path, value]) => isFormula(fieldAt(fields, path), value))
      .map(([, value]) => value),
    ...Object.values(ruleset.combatantFields.fields).map(
      (field) => isFormula(field, field.default) && field.default,
    ),
  ].flatMap((entry) => (typeof entry === 'string' ? formulaOf(entry) : []));
  const requirements = rulebook.texts.checks.flatMap(({ kind, that }) =>
    kind === 'require' ? formulaOf(that.text) : [],
  );
  const force = inForce(program, tables, [...entries, ...requirements], hasBook);
  const words = new FormulaWords(program, tables);
  const formulaInWords = (entry: string): string =>
    formulaOf(entry).map((each) => words.text(force.played.expression(each)))[0] ?? entry;
  const describedRules = { fields, tables, formulaInWords, termOf };
  const sheets = { fields: ruleset.combatantFields, tables, formulaInWords };

  const rules = new RuleWriter(program, tables, force, hasBook).rules();
  const told = [...force.users.keys()].filter(
    ({ definition }) => !hasBook || !definition.site.source.shipped,
  );
  const played = told.map((each) => force.played.definitionOf(each));
  const read = told.flatMap((each) => force.tables.get(each) ?? []);
  const hasPowers = !hasBook && own(tables, 'powers') !== undefined;
  const allTables = [
    ...handoutTables(describedRules, marked, rulebook.provenance, hasPowers ? [...read, 'powers'] : read),
    ...sheetTable(
      sheetFields(ruleset, tables, hasBook ? [] : force.states),
      sheets,
      file !== undefined,
      setting.sheets,
    ),
  ];
  const required = requirements.map((each) =>
    sentenceOf({ text: words.clause(force.played.expression(each)) }),
  );
  const sections: Section[] = [
    { heading: 'What has changed', blocks: list(changeList(marked, describedRules)) },
    ...(hasBook
      ? [{ heading: 'Rules of play', blocks: rules.flatMap(partsOfRule) }]
      : gameSections(rules, played)),
    {
      heading: 'Rulings',
      blocks: hasBook && marked.length === 0 ? list(rulingsIn(describedRules)) : [],
    },
    { heading: 'What must be true of every combatant', blocks: list(required) },
    { heading: 'Tables', blocks: allTables },
    { heading: 'Monsters', blocks: monsterParts(shownMonsters, sheets) },
  ];

  const parts = [
    ...played.flatMap(partsOf),
    ...(marked.length > 0 || !hasBook ? entries : []).flatMap((each) => [...expressionsOf(each)]),
  ];
  const footnotes = [
    allTables.some(({ stressed }) => stressed?.flat().includes(true)) &&
      `${CHANGED_MARK} Differs from ${facts.name}.`,
    allTables.some(({ rows }) => rows.flat().some((entry) => entry.endsWith(UNSOURCED_MARK))) &&
      `${UNSOURCED_MARK} No source gives this number.`,
    parts.some((part) => part.kind === 'binary' && part.operator === '/') && 'Division rounds down.',
    parts.some((part) => part.kind === 'fraction' || ('isFraction' in part && part.isFraction)) &&
      'A calculation with a fraction in it is rounded down only once, at its end.',
    played.some((each) => each.kind === 'formula' && partsOf(each).some(({ kind }) => kind === 'dice')) &&
      'A roll that has a name is made once for each attack, however often the rules use it.',
    statementsIn(played).some((each) => each.kind === 'change' && each.operator === 'loses') &&
      'Whatever is lost stops at 0.',
    isShipped && `Based on ${facts.name}, from ${facts.source}.`,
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
  const ownName = file === undefined ? (setting.name ?? facts.name) : facts.name;
  return {
    report: {
      title: name ?? (isShipped ? `${facts.name}: ${kind}` : ownName),
      lead: isShipped || (file !== undefined && facts.summary) ? [lead] : [],
      sections: sections.filter(({ blocks }) => blocks.length > 0),
      footer: footnotes.filter(Boolean).join(' '),
    },
    notes: rules.flatMap(({ note }) => note ?? []),
  };
}
