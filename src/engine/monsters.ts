// What every ruleset's monsters have in common.
import type { Field, FieldOf, Tree } from './fields.js';
import { group } from './fields.js';
import { findName, toId } from './names.js';
import type { Ruleset } from './ruleset.js';
import { nearest, quote } from './suggest.js';

/** A monster's id is its name in lower case with hyphens. */
export const monsterId = (name: string): string => toId(name.replace(/[()]/g, ''));

/** A combatant's fields, with `monster` first where the ruleset has any. */
export function withMonsterField({
  facts,
  monsters,
  combatantFields,
}: Pick<Ruleset, 'facts' | 'monsters' | 'combatantFields'>): Field<Tree> & FieldOf<'group'> {
  const { doc, fields } = combatantFields;
  if (monsters === undefined) return group(doc, fields);
  const words = Object.keys(monsters.byId);
  const refusal = (typed: string): string => {
    const [name, reason] =
      Object.entries(monsters.leftOut).find(([each]) => findName(typed, [each, monsterId(each)])) ?? [];
    if (name !== undefined) return `${name} is left out of ${facts.id}. ${reason}`;
    const guess = nearest(typed, words);
    const advice = guess
      ? `did you mean ${quote(guess)}?`
      : `\`psiduel rules ${facts.id} --monsters\` lists them`;
    return `${quote(typed)} is not a monster of ${facts.id}; ${advice}`;
  };
  const monster: Field = {
    kind: 'choice',
    doc: `Fills in its sheet and modes; \`psiduel rules ${facts.id} --monsters\` lists them`,
    words,
    refusal,
    optional: true,
  };
  return group(doc, { monster, ...fields });
}
