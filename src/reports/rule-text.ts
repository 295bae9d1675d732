// A ruleset's procedure for the reference: the names that it offers to house rules, and its text.
import type { BuiltIn } from '../engine/language/built-ins.js';
import { BUILT_INS, COMBATANT_BUILT_INS, TURN_NAMES } from '../engine/language/built-ins.js';
import type { Program } from '../engine/language/program.js';
import { headingOf } from '../engine/language/program.js';
import type { Type } from '../engine/language/types.js';
import type { Ruleset } from '../engine/ruleset.js';
import type { ReportPart, Section } from './document.js';
import { code, text } from './document.js';
import { allOf } from './words.js';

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

function builtInNames(builtIns: readonly (readonly [string, BuiltIn])[], prefix: string): string[][] {
  return builtIns.map(([name, { doc, takes, form = ['', 'x', 'x, y'][takes.length] }]) => [
    `${prefix}${name}${form ? `(${form})` : ''}`,
    `${doc}.`,
  ]);
}

export function ruleTextSections({ text: ruleText, rules }: Ruleset): Section[] {
  const isOffered = (type: Type): boolean =>
    type.kind === 'list' ? isOffered(type.of) : type.kind !== 'mode' || type.table in rules;
  const ofTurn = Object.entries(TURN_NAMES).flatMap(([name, type]) => (isOffered(type) ? [name] : []));
  const ofCombatant = Object.entries(COMBATANT_BUILT_INS).filter(([, { gives }]) => isOffered(gives));
  return [
    {
      heading: 'Names for house rules',
      blocks: [
        table('Names that a house rule can use, or define again', definedNames(ruleText.program())),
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
