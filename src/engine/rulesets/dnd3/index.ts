import { COMBAT_COUNTS } from '../../counts.js';
import { fromText } from '../from-text.js';
import { describe } from './describe.js';
import type { Rules, Sheet } from './fields.js';
import { COMBATANT_FIELDS, PRIVATE_FIELDS, RULE_FIELDS } from './fields.js';
import { MONSTERS } from './monsters.js';
import combat from './rules/combat.rules';
import feats from './rules/feats.rules';
import groups from './rules/groups.rules';
import story from './rules/story.rules';
import tactics from './rules/tactics.rules';
import weapons from './rules/weapons.rules';
import { sheetOf } from './sheet.js';
import { STARTER } from './starter.js';
import { PROVENANCE, RULES } from './tables.js';

export const dnd3 = fromText<Rules, Sheet>({
  facts: {
    id: 'dnd3',
    name: 'D&D 3.0',
    summary: 'Attack modes force Will saves and deal ability damage; non-psionics are stunned',
    source: 'its System Reference Document',
    gaps: [
      'Ranged weapons, full attacks, critical hits, and any move but closing in',
      'Powers, and feats beyond the four of psionic combat and flat bonuses',
      'The number of modes that a class knows at each level',
    ],
    surprise: 'a free turn against a flat-footed foe',
    roundSeconds: 6,
    counts: [
      ...COMBAT_COUNTS,
      { id: 'hpDamage', label: 'Hit point damage' },
      { id: 'recoveryDays', label: 'Recovery in days', minor: true },
    ],
    ways: ['helpless', 'dead', 'stunned', 'cut-down'],
  },
  ruleFields: RULE_FIELDS,
  rules: RULES,
  provenance: PROVENANCE,
  combatantFields: COMBATANT_FIELDS,
  monsters: MONSTERS,
  starter: STARTER,
  // A turn of its own first, so that B is not flat-footed.
  oneAttack: { surprise: 'b', 'b.weapon.damage': null, 'b.weapon.bonus': 0 },
  procedure: [combat, feats, weapons, groups, tactics],
  hidden: [story],
  privateFields: PRIVATE_FIELDS,
  sheetOf,
  describe,
});
