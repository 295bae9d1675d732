// Reads a game's folder. The build reads the shipped games with it too.

import { ATTACK_COUNTS, COMBAT_COUNTS } from '../../../engine/counts.js';
import type { Field, FieldOf, Fields, Tree } from '../../../engine/fields.js';
import {
  choice,
  decimal,
  flag,
  group,
  integer,
  list,
  MODE_TABLES,
  optional,
  table,
  text,
  WORD,
} from '../../../engine/fields.js';
import type { Game } from '../../../engine/game.js';
import { FUNCTIONS, TURN_NAMES } from '../../../engine/language/built-ins.js';
import { parseProcedure } from '../../../engine/language/parse.js';
import type { Source } from '../../../engine/language/syntax.js';
import { isValue } from '../../../engine/language/syntax.js';
import { monsterId } from '../../../engine/monsters.js';
import { STATUSES } from '../../../engine/provenance.js';
import type { Monster } from '../../../engine/ruleset.js';
import { either, quote } from '../../../engine/suggest.js';
import { CHECK_KINDS, readChecks, readExpression } from '../checks.js';
import { textOf } from '../decode.js';
import type { Opened } from '../files.js';
import type { Node, Scalar } from '../node.js';
import { plainOf } from '../node.js';
import { parseText } from '../parse.js';
import { InputError } from '../problems.js';
import type { Reader } from '../reader.js';
import { isRequired } from '../reader.js';
import { PROCEDURE_PATH, readProcedure, wordsIn } from '../rule-text.js';
import { isTree, merge, own } from '../tree.js';
import { NAME, partOf, readFields, readMap, readSome } from './fields.js';
import { STANDARD_SHEET, STANDARD_TABLES } from './standard.js';

const SENTENCE = text('A sentence');
const PATHS = list('Paths into the tables', text('A path'));
const FACTS = {
  name: SENTENCE,
  summary: SENTENCE,
  source: SENTENCE,
  caveat: optional(SENTENCE),
  hasBook: optional(flag('Whether a book states its duel')),
  gaps: list('What is left out', SENTENCE),
  surprise: optional(SENTENCE),
  roundSeconds: optional(decimal('Seconds')),
  pointsUnit: optional(SENTENCE),
  ways: list('The ways to win', WORD),
  waysInWords: table('Their words', SENTENCE),
};

const APART = [
  ...['format', 'basedOn', 'procedure', 'hidden', 'fields', 'sheet', 'tables', 'counts', 'provenance'],
  ...['monsters', 'starter', 'oneAttack', 'review', 'nonPsionic', 'require', 'warn', 'unmarked', 'leftOut'],
];

/** Where a game with no `basedOn` begins. */
const NOTHING: Game = {
  facts: {
    id: '',
    name: '',
    summary: 'A game of your own',
    source: 'its designer',
    gaps: [],
    counts: [],
    ways: [],
  },
  ruleFields: group('The rules', {}),
  combatantFields: group('A combatant', {}),
  rules: {},
  provenance: { '': { status: 'house', source: 'house rule' } },
  starter: '',
  procedure: [],
  checks: [],
  unmarked: [],
};

const owned = (source: Source): Source => ({ ...source, shipped: true });

function open(reader: Reader, { text: name, place }: Scalar): Opened {
  const { files } = reader.options;
  const file = files?.open(name.trim(), place);
  if (file) return file;
  throw new InputError([
    { place, message: `there is no file ${quote(files?.resolve(name, place) ?? name)}` },
  ]);
}

/** What a key holds, or what the file that it names does. */
function inlined(reader: Reader, node: Node): Node {
  if (node.kind !== 'scalar' || !/\.(ya?ml|json)$/i.test(node.text)) return node;
  const { bytes, source } = open(reader, node);
  return parseText(textOf(bytes, source), source);
}

/** Under a list of `columns`, each row may be a list, as a book prints it. */
function withColumns(reader: Reader, node: Node, inherited?: readonly Node[]): Node {
  if (node.kind === 'list' && inherited) {
    if (node.items.length !== inherited.length)
      reader.complain(
        node.place,
        'tables',
        `has ${node.items.length} entries for ${inherited.length} columns`,
      );
    const entries = inherited.flatMap((column, index) => {
      const value = node.items[index];
      return value && column.kind === 'scalar' ? [{ key: column.text, place: value.place, value }] : [];
    });
    return { kind: 'map', place: node.place, entries };
  }
  if (node.kind !== 'map') return node;
  const heading = node.entries.find(({ key, value }) => key === 'columns' && value.kind === 'list');
  const columns = heading?.value.kind === 'list' ? heading.value.items : inherited;
  const rows = node.entries.filter((entry) => entry !== heading);
  return {
    ...node,
    entries: rows.map((row) => ({ ...row, value: withColumns(reader, row.value, columns) })),
  };
}

/** Table by table, so that a chart can name the modes. */
function readTables(reader: Reader, typed: Node, ruleFields: FieldOf<'group'>, inherited: Tree): Tree {
  const node = withColumns(reader, typed);
  const keys = Object.keys(ruleFields.fields);
  readSome(reader, node, {}, keys, 'tables');
  let rules: Tree = {};
  for (const [key, field] of Object.entries(ruleFields.fields)) {
    const given = partOf(node.kind === 'map' ? node.entries : [], key);
    const before = own(inherited, key) ?? (['group', 'table'].includes(field.kind) ? {} : field.default);
    rules = {
      ...rules,
      [key]: merge(field, before, given && reader.read(given, field, `tables.${key}`, before)),
    };
    reader.options.rules = rules;
  }
  return rules;
}

/** A map that needs all of its fields but the optional ones. */
function readWhole(
  reader: Reader,
  node: Node,
  fields: Fields,
  path: string,
  apart: readonly string[] = [],
): Tree {
  const entries = node.kind === 'map' ? node.entries : [];
  const missing = Object.keys(fields).filter(
    (key) => isRequired(fields[key] as Field) && !partOf(entries, key),
  );
  if (missing.length > 0 && node.kind === 'map')
    reader.complain(node.place, path, `needs ${either(missing, 'and')}`);
  return readSome(reader, node, fields, apart, path);
}

/** The paths into the tables that some patterns stand for, where `*` is any key. */
function pathsIn(reader: Reader, { place }: Node, patterns: readonly string[]): string[] {
  const expand = (value: unknown, [key, ...rest]: string[]): string[][] =>
    key === undefined
      ? [[]]
      : Object.keys(isTree(value) ? value : {})
          .filter((each) => key === '*' || key === each)
          .flatMap((each) => expand(own(value, each), rest).map((tail) => [each, ...tail]));
  return patterns.flatMap((pattern) => {
    const paths = expand(reader.options.rules, pattern.split('.'));
    if (paths.length === 0) reader.complain(place, '', `${quote(pattern)} is not in the tables`);
    return paths.map((keys) => keys.join('.'));
  });
}

function readMonster(reader: Reader, node: Node, sheet: Field): Monster {
  const fields = { name: SENTENCE, sources: optional(integer('', { min: 0 })), note: optional(SENTENCE) };
  const known = MODE_TABLES.filter((key) => key in reader.options.rules).map((key) => {
    const modes = list('', choice('', Object.keys(own(reader.options.rules, key) ?? {})));
    return [key, { ...modes, instead: ['all'], optional: true }];
  });
  const monster = { ...fields, fields: { ...sheet, optional: true }, ...Object.fromEntries(known) };
  return {
    sources: 0,
    fields: {},
    attacks: [],
    defenses: [],
    ...readWhole(reader, node, monster, 'monsters'),
  } as never;
}

const itemsOf = (node?: Node): readonly Node[] =>
  node === undefined || node.kind === 'null' ? [] : node.kind === 'list' ? node.items : [node];

/** The ruleset or game that a game's file is `basedOn`. */
export const parentIn = (root: Node): Node | undefined =>
  partOf(root.kind === 'map' ? root.entries : [], 'basedOn');

/** Gives `undefined` where it found a mistake, and throws an `InputError` for a file that it cannot read. */
export function readGame(reader: Reader, root: Node, id: string, parent = NOTHING): Game | undefined {
  const { problems } = reader.options;
  const before = problems.count;
  if (root.kind === 'null')
    return reader.complain(
      root.place,
      '',
      'is empty; a game needs a `procedure`, or another that it is `basedOn`',
    );
  const facts = readSome(reader, root, FACTS, APART, '');
  const part = (key: string): Node =>
    partOf(root.kind === 'map' ? root.entries : [], key) ?? {
      kind: 'null',
      place: root.place,
      written: false,
    };
  const given = <Value>(key: string, read: (node: Node) => Value): Value | undefined =>
    part(key).kind === 'null' ? undefined : read(part(key));

  reader.places.set('procedure', part('procedure').place);
  const procedure = [...parent.procedure];
  for (const key of ['procedure', 'hidden'])
    for (const each of readProcedure(reader, part(key), key) ?? [])
      procedure.push({
        ...owned(reader.texts.find(PROCEDURE_PATH, each) as Source),
        shown: key === 'procedure',
      });
  // A text that only calls `die(…)` does not make `2/die` a division.
  const names = [
    'me',
    ...Object.keys(TURN_NAMES),
    ...procedure.flatMap((source) => wordsIn(source.text)).filter((word) => !FUNCTIONS.includes(word)),
    ...procedure.flatMap((source) =>
      parseProcedure(source)
        .definitions.filter(isValue)
        .map(({ name }) => name),
    ),
  ];
  reader.options.names = () => names;

  const declared = (key: string, { doc, fields }: FieldOf<'group'>, standard: Fields): FieldOf<'group'> =>
    group(doc, readFields(reader, inlined(reader, part(key)), key, fields, standard));
  const ruleFields = declared('fields', parent.ruleFields, STANDARD_TABLES);
  if (problems.count > before) return undefined;
  names.push(...FUNCTIONS.filter((name) => name in ruleFields.fields));
  const rules = readTables(reader, inlined(reader, part('tables')), ruleFields, parent.rules);
  const combatantFields = declared('sheet', parent.combatantFields, STANDARD_SHEET);
  if (problems.count > before) return undefined;

  const mapOf = <Value>(
    key: string,
    read: (node: Node, path: string, key: string) => Value,
  ): Record<string, Value> =>
    readMap(reader, part(key), key, (entry, path) => read(entry.value, path, entry.key));
  const COUNT = {
    label: SENTENCE,
    share: optional(flag('')),
    minor: optional(flag('')),
    atEnd: optional(flag('')),
  };
  const counts = mapOf('counts', (node, path, key) => ({
    id: reader.read({ kind: 'scalar', place: node.place, text: key }, NAME, path) as string,
    ...(readWhole(reader, node, COUNT, path) as { label: string }),
  }));
  const standard = 'points' in combatantFields.fields ? COMBAT_COUNTS : ATTACK_COUNTS;
  const allCounts = [...standard, ...parent.facts.counts, ...Object.values(counts)];
  const ORIGIN = { rules: optional(PATHS), status: choice('', STATUSES), source: SENTENCE };
  const origins = itemsOf(part('provenance')).flatMap((node) => {
    const { rules: patterns, ...origin } = readWhole(reader, node, ORIGIN, 'provenance');
    return (patterns ? pathsIn(reader, node, patterns as string[]) : ['']).map((path) => [path, origin]);
  });
  const named = new Map();
  const monsters = itemsOf(inlined(reader, part('monsters'))).flatMap((node) => {
    const monster = readMonster(reader, node, combatantFields);
    const id = monster.name && monsterId(monster.name);
    return !id || reader.isRepeated(named, id, node.place, `monsters.${id}`) ? [] : [[id, monster] as const];
  });
  const leftOut = mapOf('leftOut', (node, path) => reader.read(node, SENTENCE, path) as string);

  const checks = CHECK_KINDS.flatMap((key) => readChecks(reader, part(key), key, combatantFields.fields));

  const game: Game = {
    facts: {
      ...parent.facts,
      name: id,
      ...facts,
      id,
      counts: [...new Map(allCounts.map((count) => [count.id, count])).values()],
    },
    ruleFields,
    combatantFields,
    rules,
    provenance: { ...parent.provenance, ...Object.fromEntries(origins) },
    monsters: monsters.length > 0 ? { byId: Object.fromEntries(monsters), leftOut } : parent.monsters,
    starter:
      given('starter', (node) => {
        if (node.kind !== 'scalar') return reader.expected(node, 'starter', 'the name of a file');
        const { bytes, source } = open(reader, node);
        return textOf(bytes, source).replaceAll('\r\n', '\n');
      }) ?? '',
    oneAttack:
      given('oneAttack', () =>
        mapOf('oneAttack', (node, path) =>
          node.kind === 'scalar' || node.kind === 'null'
            ? plainOf(node)
            : reader.expected(node, path, 'one value'),
        ),
      ) ?? parent.oneAttack,
    review:
      given('review', (node) => {
        const { skip } = readSome(reader, node, { skip: table('', SENTENCE) }, ['builds'], 'review');
        const typed = node.kind === 'map' ? partOf(node.entries, 'builds') : undefined;
        const builds =
          typed &&
          readMap(reader, typed, 'review.builds', ({ value }, path) => {
            reader.read(value, combatantFields, path);
            return plainOf(value);
          });
        return { ...parent.review, ...(builds && { builds }), ...(skip ? { skip } : {}) };
      }) ?? parent.review,
    nonPsionic:
      given('nonPsionic', (node) => reader.read(node, combatantFields, 'nonPsionic') as Tree) ??
      parent.nonPsionic,
    procedure,
    checks: [
      ...parent.checks,
      ...checks.map((each) => ({ ...each, that: owned(each.that), otherwise: owned(each.otherwise) })),
    ],
    unmarked: [
      ...parent.unmarked,
      ...itemsOf(part('unmarked')).flatMap((node) => {
        const read = readWhole(reader, node, { rules: PATHS, when: SENTENCE }, 'unmarked');
        const typed = partOf(node.kind === 'map' ? node.entries : [], 'when');
        const when = typed && readExpression(reader, typed, 'unmarked.when');
        return when
          ? [{ rules: pathsIn(reader, node, (read.rules ?? []) as string[]), when: owned(when) }]
          : [];
      }),
    ],
  } as Game;
  return problems.count > before ? undefined : game;
}
