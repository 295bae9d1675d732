import { COMBAT_COUNTS } from '../../counts.js';
import { fromText } from '../from-text.js';
import { describe, restsOn } from './describe.js';
import type { Rules, Sheet } from './fields.js';
import { COMBATANT_FIELDS, PRIVATE_FIELDS, RULE_FIELDS } from './fields.js';
import combat from './rules/combat.rules';
import groups from './rules/groups.rules';
import openMinds from './rules/open-minds.rules';
import story from './rules/story.rules';
import tactics from './rules/tactics.rules';
import { sheetOf } from './sheet.js';
import { STARTER } from './starter.js';
import { PROVENANCE, RULES } from './tables.js';

export const darksun = fromText<Rules, Sheet>({
  facts: {
    id: 'darksun',
    name: 'Brax’s Dark Sun house rules',
    summary:
      'MTHAC0 rolls drain psp until a mind is breached; attacks can be stacked, or called to force entry',
    source: 'their author’s text, with gaps filled from revised Dark Sun',
    caveat: 'These are house rules, not AD&D 2e’s own, and most of their chart is reconstructed.',
    gaps: [
      'Movement and weapons',
      'The target’s save against a power, and what the power does',
      'Receptacles and meditation',
    ],
    surprise: 'a foe that cannot attack until the round after it notices',
    roundSeconds: 60,
    pointsUnit: 'psp',
    counts: [
      ...COMBAT_COUNTS,
      { id: 'forcedEntry', label: 'Share of duels won by forced entry', share: true },
      { id: 'hpDamage', label: 'Hit point damage' },
      { id: 'restHours', label: 'Rest in hours', minor: true },
    ],
    ways: ['breached', 'forced-open', 'overpowered', 'dead'],
  },
  ruleFields: RULE_FIELDS,
  rules: RULES,
  provenance: PROVENANCE,
  combatantFields: COMBATANT_FIELDS,
  starter: STARTER,
  oneAttack: { 'b.block': 'never', 'rules.rulings.victory': 'breach' },
  procedure: [combat, openMinds, groups, tactics],
  hidden: [story],
  privateFields: PRIVATE_FIELDS,
  sheetOf,
  describe,
  restsOn,
});
