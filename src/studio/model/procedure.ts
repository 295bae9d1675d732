// The rule text that the Procedure tab edits, and what is known about the names in it.

import type { Fields } from '../../engine/fields.js';
import { BUILT_INS, COMBATANT_BUILT_INS, TURN_NAMES } from '../../engine/language/built-ins.js';
import { parseProcedure } from '../../engine/language/parse.js';
import { headingOf } from '../../engine/language/program.js';
import type { Definition } from '../../engine/language/syntax.js';
import { namesFile } from '../../experiment/input/rule-text.js';
import { treeAt } from '../../experiment/input/tree.js';
import { procedureOf, rowFieldsOf } from '../../experiment/plan/declared.js';
import type { Fault } from './faults.js';
import { isWithin } from './faults.js';
import type { Scope } from './scope.js';
import { nodeAt } from './scope.js';
import type { Address, Study } from './study.js';
import { baseName, inside, textIn, valueIn } from './study.js';

/** A mistake, by line and column of the text that is being edited. */
export interface Mark {
  readonly line: number;
  readonly column: number;
  readonly message: string;
}

/** Of a list of texts it is the last. One that is a `.rules` file is edited in that file. */
export function procedureIn(study: Study, { rules }: Scope): { address: Address; text: string } {
  const whole = inside(rules, 'procedure');
  const typed = valueIn(study, whole);
  const address = Array.isArray(typed) ? inside(whole, String(Math.max(0, typed.length - 1))) : whole;
  const text = String(valueIn(study, address) ?? '');
  const inFile = namesFile(text) ? textIn(study, baseName(text)) : undefined;
  return inFile === undefined
    ? { address, text }
    : { address: { file: baseName(text), path: [] }, text: inFile };
}

export function marksIn(study: Study, address: Address, faults: readonly Fault[]): Mark[] {
  const node = address.path.length > 0 ? nodeAt(study, address) : undefined;
  const start = node?.kind === 'scalar' ? node.start : undefined;
  return faults
    .filter((fault) => isWithin(fault, address))
    .map(({ place, message }) => {
      const { line = 1, column = 1 } = place ?? {};
      return start && place?.source === address.file
        ? { line: line - start.line + 1, column: column - start.column + 1, message }
        : { line, column, message };
    });
}

/** A definition that changes nothing yet, to start from. */
export function redefinition(definition: Definition): string {
  const { kind, site } = definition;
  if (kind === 'step') return `${headingOf(definition)}:\n  usual`;
  if (kind === 'formula') return `${headingOf(definition)} = usual`;
  const { text } = site.source;
  const end = 'value' in definition ? definition.value.site.to : site.to;
  return text.slice(text.lastIndexOf('\n', site.from) + 1, `${text}\n`.indexOf('\n', end));
}

export const definitionsIn = (text: string): readonly Definition[] =>
  parseProcedure({ text, name: '' }).definitions;

export interface Name {
  readonly label: string;
  readonly info?: string;
}

const documented = (table: Readonly<Record<string, object>>): Name[] =>
  Object.entries(table).flatMap(([label, each]) =>
    'doc' in each ? [{ label, info: String(each.doc) }] : [],
  );

/** What can be written: alone, or after the name `before` and a dot. */
export function namesAfter({ ruleset, tables }: Scope, before: string | undefined): Name[] {
  const definitions = [
    ...ruleset.text.program().definitions.filter((each) => !each.private && !each.inner),
    ...procedureOf(tables).flatMap(definitionsIn),
  ];
  const defined = (...kinds: Definition['kind'][]): Name[] =>
    definitions
      .filter((each) => kinds.includes(each.kind) && !('event' in each))
      .map(({ name, doc }) => ({ label: name, info: doc || undefined }));
  const fieldsOf = (field: Fields[string] | undefined): Name[] =>
    field?.kind === 'group' ? documented(field.fields) : [];
  const {
    procedure: _text,
    sheet: _sheet,
    columns: _columns,
    numbers: _numbers,
    tables: _own,
    ...parts
  } = ruleset.ruleFields.fields;
  if (before === undefined)
    return [
      ...defined('formula', 'step', 'duel', 'metric'),
      ...definitions.flatMap((each) =>
        each.kind === 'each' && each.condition
          ? [{ label: each.condition, info: each.doc || undefined }]
          : [],
      ),
      ...ruleset.text.program().events.names.map((label) => ({ label, info: 'An event, for `when`' })),
      ...documented(BUILT_INS),
      ...documented(parts),
      ...[TURN_NAMES, treeAt(tables, 'numbers'), treeAt(tables, 'tables')]
        .flatMap(Object.keys)
        .map((label) => ({ label })),
    ];
  const row = rowFieldsOf(ruleset).get(`${before}s`);
  if (row) return documented(row);
  if (Object.hasOwn(parts, before)) return fieldsOf(parts[before]);
  const { abilities, ...sheet } = ruleset.combatantFields.fields;
  return [
    ...documented(sheet),
    ...fieldsOf(abilities),
    ...defined('each'),
    ...documented(COMBATANT_BUILT_INS),
  ];
}
