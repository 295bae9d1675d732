// `require` and `warn`: what must hold of each combatant, and what to say if it does not.
import type { Fields } from '../../engine/fields.js';
import { group, optional, text } from '../../engine/fields.js';
import { parseFormula } from '../../engine/language/parse.js';
import type { Source } from '../../engine/language/syntax.js';
import { RuleError } from '../../engine/language/syntax.js';
import { findName } from '../../engine/names.js';
import type { Check } from '../../engine/ruleset.js';
import { unknownName } from '../../engine/suggest.js';
import type { Node } from './node.js';
import type { Reader } from './reader.js';
import { problemOf, sourceOf } from './rule-text.js';

export const CHECK_KINDS = ['require', 'warn'] as const;

export const CHECK = group('A check', {
  field: optional(text('The field at fault')),
  that: text('A formula that must hold, which calls the combatant `me`'),
  else: text('What to say otherwise, with any formulas in braces'),
});

/** A formula, or a sentence that is typed without its quotes. Its names are checked once the rules are whole. */
export function readExpression(
  reader: Reader,
  node: Node,
  path: string,
  isSentence = false,
): Source | undefined {
  if (node.kind !== 'scalar') return undefined;
  const typed = sourceOf(node);
  const line = typed.text.trimEnd().replaceAll('\n', ' ');
  const source = isSentence
    ? { ...typed, text: `"${line.replace(/"(.*?)"/g, '“$1”')}"`, column: typed.column && typed.column - 1 }
    : { ...typed, text: typed.text.trimEnd() };
  try {
    parseFormula(source);
    reader.texts.add(path, source);
    return source;
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    reader.options.problems.add(problemOf(error, path));
    return undefined;
  }
}

/** `sheet` is a combatant's fields. */
export function readChecks(reader: Reader, node: Node, kind: Check['kind'], sheet: Fields): Check[] {
  return (node.kind === 'list' ? node.items : node.kind === 'null' ? [] : [node]).flatMap((item) => {
    const { field = '' } = reader.read(item, CHECK, kind) as { field?: string };
    if (item.kind !== 'map') return [];
    const [key = '', known] = [field?.split('.')[0], ['rules', ...Object.keys(sheet)]];
    if (field && !known.includes(key))
      reader.complain(item.place, `${kind}.field`, unknownName(key, 'a combatant’s field', known));
    const [that, otherwise] = ['that', 'else'].map((key) => {
      const value = item.entries.find((entry) => findName(entry.key, [key]))?.value;
      return value
        ? readExpression(reader, value, `${kind}.${key}`, key === 'else')
        : reader.complain(
            item.place,
            kind,
            `needs \`${key}\`, as in { that: me.level > 0, else: needs a level }`,
          );
    });
    return that && otherwise ? [{ kind, field: field ?? '', that, otherwise }] : [];
  });
}
