// What `psiduel rules` shows, built from a ruleset's own description of its fields.

import type { Field, Fields } from '../engine/fields.js';
import type { BuiltIn } from '../engine/language/built-ins.js';
import { BUILT_INS, COMBATANT_BUILT_INS, TURN_NAMES } from '../engine/language/built-ins.js';
import { isMoment, MOMENTS } from '../engine/language/events.js';
import type { Program } from '../engine/language/program.js';
import { DECLARING, headingOf } from '../engine/language/program.js';
import { statementsIn, textOf } from '../engine/language/syntax.js';
import type { Type } from '../engine/language/types.js';
import type { Status } from '../engine/provenance.js';
import { originOf } from '../engine/provenance.js';
import type { Ruleset, RulesetFacts } from '../engine/ruleset.js';
import { keyInWords, signed } from '../engine/words.js';
import { isTree, joinPath, leavesOf, own, valueAt } from '../experiment/input/tree.js';
import { groupBy } from '../experiment/lists.js';
import type { Rulebook } from '../experiment/plan/house-rules.js';
import { metricsOf } from '../experiment/plan/metric-names.js';
import { WHOLE_USES } from '../experiment/plan/use-names.js';
import type { Report, ReportPart, Section, Table } from './document.js';
import { code, list, text, warning } from './document.js';
import { changeBlocks } from './rules-in-force.js';
import { tableLayout } from './table-layout.js';
import { allOf, capital, valueInWords } from './words.js';

export function rulesetList(all: readonly RulesetFacts[]): Report {
  const rows = all.map(({ id, name, summary }) => [id, name, summary]);
  return {
    title: 'Rulesets',
    lead: [],
    sections: [
      {
        heading: '',
        blocks: [
          { kind: 'table', keys: 3, columns: ['Id', 'Name', 'In short'], rows },
          text('`psiduel rules ID` shows one’s tables, rulings and provenance.'),
        ],
      },
    ],
  };
}

export const MARKS: Readonly<Record<Status, string>> = {
  attested: '',
  inferred: '?',
  borrowed: '*',
  project: '†',
  house: '‡',
};

export function rulebookReport(rulebook: Rulebook): Report {
  const { ruleset, tables, name, files, changes } = rulebook;
  const { facts, ruleFields, combatantFields } = ruleset;
  const blocks = Object.entries(ruleFields.fields).flatMap(([key, field]): Table[] => {
    if (key === 'tables' && field.kind === 'group')
      return Object.entries(field.fields).map(([name, each]) => tableFor(rulebook, `${key}.${name}`, each));
    return DECLARING.includes(key) || !(key in tables) ? [] : [tableFor(rulebook, key, field)];
  });
  const origins = groupBy(leavesOf(ruleFields, tables), ([path]) => {
    const { status, source } = originOf(rulebook.provenance, path);
    return `${MARKS[status] || 'Unmarked:'} ${status}, ${source}`;
  });
  const provenance = [...origins].map(
    ([origin, leaves]) =>
      `${origin} (${[...new Set(leaves.map(([path]) => path.split('.')[0]))].join(', ')})`,
  );
  const fields: ReportPart = {
    kind: 'table',
    keys: 3,
    columns: ['Field', 'Default', 'Meaning'],
    rows: fieldRows(combatantFields.fields, ''),
  };
  const changed =
    changes.length > 0
      ? changeBlocks(changes, `Changes to ${facts.name}`)
      : [text(`It changes nothing in ${facts.name}.`)];
  return {
    title: `${name ?? facts.name} (${facts.id})`,
    lead: [`${facts.summary}.`],
    sections: [
      {
        heading: '',
        blocks: [
          ...(facts.caveat ? [warning(facts.caveat)] : []),
          ...(files && files[0] !== ruleset.file ? changed : []),
          ...blocks,
        ],
      },
      { heading: 'Provenance', blocks: list(provenance) },
      { heading: 'A combatant’s fields', blocks: [fields] },
      {
        heading: 'Metrics',
        blocks: [
          text(
            [...metricsOf(facts), ...('attack' in ruleset.combatantFields.fields ? WHOLE_USES : [])].join(
              ', ',
            ),
          ),
        ],
      },
      ...ruleTextSections(ruleset),
      { heading: 'Not modelled', blocks: list(facts.gaps) },
    ].filter((section) => section.blocks.length > 0),
  };
}

function withWords(field: Field): string {
  if (field.formula === 'choice') return `${field.doc} (or a formula of \`me\` and \`foe\`)`;
  if (field.kind === 'list') return withWords({ ...field.item, doc: field.doc });
  if (field.kind === 'choice' && field.refusal) return field.doc;
  return 'words' in field && field.words.length > 0
    ? `${field.doc} (${field.kind === 'choice' ? '' : 'or '}${field.words.join(', ')})`
    : field.doc;
}

function fieldRows(fields: Fields, path: string): string[][] {
  return Object.entries(fields).flatMap(([key, field]) =>
    field.kind === 'group'
      ? fieldRows(field.fields, joinPath(path, key))
      : [[joinPath(path, key), field.default === undefined ? '' : String(field.default), withWords(field)]],
  );
}

function tableFor({ provenance, tables }: Rulebook, key: string, field: Field): Table {
  const value = valueAt(tables, key.split('.'));
  const title = `${field.label ?? capital(keyInWords(key))} (${key})`;
  const shown = (entry: unknown, ...keys: string[]): string => {
    if (entry === undefined) return '';
    const words =
      key === 'chart' && typeof entry === 'number'
        ? signed(entry)
        : typeof entry === 'boolean'
          ? String(entry)
          : valueInWords(entry);
    return words + MARKS[originOf(provenance, [key, ...keys].join('.')).status];
  };
  if (field.kind !== 'table') {
    const entries = field.kind === 'group' ? Object.entries(field.fields) : [];
    const rows = entries.map(([name, child]) => [name, shown(own(value, name), name), withWords(child)]);
    return { kind: 'table', title, keys: 3, columns: ['', 'Value', 'Meaning'], rows };
  }
  const isGiven = (entry: readonly string[]): boolean => valueAt(value, entry) !== undefined;
  const { down, rows, across } = tableLayout(field, isTree(value) ? value : {}, tables, isGiven);
  const columns = [
    ...down.map(() => ''),
    ...(across?.keys.map((column) => column.replace(/(?<=[a-z])-/g, '- ')) ?? ['Value']),
  ];
  return {
    kind: 'table',
    title,
    // All of them, since a table of the rules must never lose a column to a narrow window.
    keys: columns.length,
    columns,
    rows: rows.map(({ keys, repeats, entries }) => [
      ...keys.map((name, level) => (level < repeats ? '' : name)),
      ...entries.map((each) => shown(valueAt(value, each), ...each)),
    ]),
    note: `${field.doc}.`,
  };
}

const table = (title: string, rows: readonly (readonly string[])[]): ReportPart => ({
  kind: 'table',
  title,
  keys: 2,
  columns: ['Name', 'Meaning'],
  rows,
});

/** A house rule that defines a name again without a comment leaves its meaning as it was. */
function definedNames({ defined }: Program): string[][] {
  const names = new Map<string, string>();
  for (const { definition } of defined.filter((each) => !each.definition.private && !each.definition.inner)) {
    const heading = headingOf(definition);
    names.set(heading, definition.doc || (names.get(heading) ?? ''));
  }
  return [...names];
}

/** Each as a `when` would begin, with the steps that announce it. */
function eventNames({ definitions, events }: Program): string[][] {
  const places = new Map<string, Set<string>>();
  for (const definition of definitions)
    for (const each of statementsIn([definition])) {
      if (each.kind !== 'announce' || isMoment(each.event)) continue;
      const parameters = events.answersTo(each.event)[0]?.definition.parameters ?? [];
      const args = each.args.map(({ site }, at) => parameters[at] ?? textOf(site));
      const heading = `when ${each.event}${args.length > 0 ? `(${args.join(', ')})` : ''}`;
      places.set(heading, (places.get(heading) ?? new Set()).add(definition.name));
    }
  return [
    ...MOMENTS.map((moment) => [`when ${moment}`, 'Every ruleset has it.']),
    ...[...places].map(([heading, steps]) => [heading, `Announced in ${allOf([...steps])}.`]),
  ];
}

function builtInNames(builtIns: readonly (readonly [string, BuiltIn])[], prefix: string): string[][] {
  return builtIns.map(([name, { doc, takes, form = ['', 'x', 'x, y'][takes.length] }]) => [
    `${prefix}${name}${form ? `(${form})` : ''}`,
    `${doc}.`,
  ]);
}

function ruleTextSections({ text: ruleText, rules }: Ruleset): Section[] {
  const isOffered = (type: Type): boolean =>
    type.kind === 'list' ? isOffered(type.of) : type.kind !== 'mode' || type.table in rules;
  const ofTurn = Object.entries(TURN_NAMES).flatMap(([name, type]) => (isOffered(type) ? [name] : []));
  const ofCombatant = Object.entries(COMBATANT_BUILT_INS).filter(([, { gives }]) => isOffered(gives));
  return [
    {
      heading: 'Names for house rules',
      blocks: [
        table('Names that a house rule can use, or define again', definedNames(ruleText.program())),
        table('Events that a house rule can answer', eventNames(ruleText.program())),
        table('Built-in names, in which `who` stands for any combatant', [
          ...builtInNames(Object.entries(BUILT_INS), ''),
          ...builtInNames(ofCombatant, 'who.'),
        ]),
        text(
          `Rule text also reads the tables above by their keys, a combatant’s fields, and within a turn ${allOf(ofTurn)}.`,
        ),
      ],
    },
    {
      heading: 'Procedure',
      blocks: ruleText.sources
        .filter(({ shown }) => shown)
        .map(({ name, text: source }) => code(name, source)),
    },
  ];
}
