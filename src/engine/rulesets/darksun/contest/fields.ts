import type { ValueOf } from '../../../fields.js';
import { dice, flag, group, integer, list, optional, orFormula } from '../../../fields.js';
import { NAME, POINT_FIELDS, pointsField } from '../../common.js';
import { MTHAC0, POWER_FIELDS } from '../power.js';

export const RULE_FIELDS = group('The rules', {
  contest: group('Locks and criticals', {
    backlash: orFormula(dice('Psp lost by a mind that cannot pay in a lock')),
    criticalFaces: list(
      'The faces of the d20 that make a success a critical, and a failure a fumble',
      integer('A face', { min: 1, max: 20 }),
    ),
    criticalCost: integer('The psp that a critical costs, under the ruling cheapCritical', { min: 0 }),
  }),
  rulings: group('What the source leaves for your group to decide', {
    cheapCritical: flag('Whether a critical outside a lock costs only criticalCost'),
  }),
});

export const COMBATANT_FIELDS = group('A contestant', {
  name: NAME,
  mthac0: optional(integer('Mental THAC0; required', MTHAC0)),
  points: optional(pointsField('Psp; required', { label: 'psp' })),
  ...POINT_FIELDS,
  power: POWER_FIELDS,
});

export type Rules = ValueOf<typeof RULE_FIELDS>;
export type Sheet = ValueOf<typeof COMBATANT_FIELDS>;
