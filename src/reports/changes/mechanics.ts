// The rules of a house rule's procedure, so that two procedures can be told apart.
import type { Tree } from '../../engine/fields.js';
import { parseProcedure } from '../../engine/language/parse.js';
import type { Passage } from './comments.js';
import { isBookkeeping, passagesIn, wordsIn } from './comments.js';

export interface Mechanic {
  /** What it defines. */
  readonly names: readonly string[];
  /** What its author says of it to players. */
  readonly comment?: string;
  /** Its rule text, without the comment. */
  readonly text: string;
}

type Rule = Passage['rules'][number];

const keepsUsual = ({ lines }: Rule): boolean =>
  /\busual\b/.test(lines.join('\n').replace(/"[^"\n]*"|#.*/g, ''));

/** Metrics and traits serve only reports. */
const isPlayed = ({ definition }: Rule): boolean =>
  definition.kind !== 'metric' && definition.name !== 'traits';

/** `texts` are stacked procedures, of which a rule that a later one replaces outright is left out. */
export function mechanicsIn(texts: readonly string[], numbers: Tree = {}): Mechanic[] {
  const passages = texts.flatMap((text) => {
    const source = { text, name: 'procedure' };
    return passagesIn(source, parseProcedure(source).definitions);
  });
  const all = passages.flatMap(({ rules }) => rules);
  const isReplaced = (rule: Rule): boolean =>
    !rule.definition.private &&
    !('event' in rule.definition) &&
    all
      .slice(all.indexOf(rule) + 1)
      .some(
        (later) =>
          later.definition.name === rule.definition.name &&
          later.definition.kind === rule.definition.kind &&
          !later.definition.private &&
          !keepsUsual(later),
      );

  return passages.flatMap((passage): Mechanic[] => {
    const comment = wordsIn(passage, numbers)?.text;
    const rules = passage.rules.filter((rule) => isPlayed(rule) && !isReplaced(rule));
    const definitions = rules.map(({ definition }) => definition);
    if (rules.length === 0 || (comment === undefined && definitions.every(isBookkeeping))) return [];
    const text = rules.flatMap(({ lines }) => lines).join('\n');
    return [{ names: definitions.map(({ name }) => name), comment, text }];
  });
}
