import type { ValueOf } from '../../fields.js';
import { cost, group, integer, optional, orFormula, table, tactic, text } from '../../fields.js';
import { GROUP_FIELDS } from '../../groups/roster.js';
import { ATTACK, NAME, POINT_FIELDS, pointsField } from '../common.js';

const MODE = {
  name: optional(text('Its name in reports')),
  cost: cost('Points', ['attack'], { default: 0 }),
};

export const RULE_FIELDS = group('The rules', {
  attacks: table('An attack is paid for each time that it is used', group('An attack mode', MODE), {
    label: 'Attack modes',
  }),
  defenses: table('A defense is paid for each time that it meets an attack', group('A defense mode', MODE), {
    label: 'Defense modes',
  }),
  chart: table(
    'A number for each attack against each defense. An entry that is left out is 0',
    table('An attack', orFormula(integer('A modifier', { default: 0 })), { keys: { from: ['defenses'] } }),
    { label: 'Chart', keys: { from: ['attacks'] } },
  ),
});

export const COMBATANT_FIELDS = group('A combatant', {
  name: NAME,
  level: integer('Its level', { min: 1, default: 1 }),
  points: pointsField('The points that pay for its modes', { default: 0 }),
  ...POINT_FIELDS,
  attack: ATTACK,
  defense: tactic('How it answers an attack', 'defenses', { default: 'none' }),
  ...GROUP_FIELDS,
});

export type Rules = ValueOf<typeof RULE_FIELDS>;

/** A game that has non-psionics declares `psionic`. */
export type Sheet = ValueOf<typeof COMBATANT_FIELDS> & { readonly psionic?: boolean };
