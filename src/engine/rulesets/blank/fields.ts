import type { ValueOf } from '../../fields.js';
import { group, integer, optional, orFormula, table, tactic, text } from '../../fields.js';
import { GROUP_FIELDS } from '../../groups/roster.js';
import { ATTACK, NAME, POINT_FIELDS, pointsField } from '../common.js';

const MODE = {
  name: optional(text('Its name in reports')),
  cost: orFormula(integer('Points', { min: 0, default: 0 }), 'certain'),
};

export const RULE_FIELDS = group('The rules', {
  attacks: table('Paid for each use', group('An attack mode', MODE), { label: 'Attack modes' }),
  defenses: table('Paid for each attack that it meets', group('A defense mode', MODE), {
    label: 'Defense modes',
  }),
  chart: table(
    'By attack and defense. What is left out is 0',
    table('An attack', orFormula(integer('A modifier', { default: 0 })), { keys: { from: ['defenses'] } }),
    { label: 'Chart', keys: { from: ['attacks'] } },
  ),
});

export const COMBATANT_FIELDS = group('A combatant', {
  name: NAME,
  level: integer('Its level', { min: 1, default: 1 }),
  points: pointsField('What it pays for its modes with', { default: 0 }),
  ...POINT_FIELDS,
  attack: ATTACK,
  defense: tactic('How it answers an attack', 'defenses', { default: 'none' }),
  ...GROUP_FIELDS,
});

export type Rules = ValueOf<typeof RULE_FIELDS>;

/** A game that has non-psionics declares `psionic`. */
export type Sheet = ValueOf<typeof COMBATANT_FIELDS> & { readonly psionic?: boolean };
