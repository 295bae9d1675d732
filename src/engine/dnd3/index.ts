import type { Ruleset } from '../ruleset.js';
import { Dnd3Duel } from './duel.js';
import type { Combatant, Rules } from './fields.js';
import { COMBATANT_FIELDS, RULE_FIELDS } from './fields.js';
import { kernel } from './kernel.js';
import { setUp } from './matchup.js';
import type { Setup } from './setup.js';
import { COUNTS, WAYS } from './setup.js';
import { STARTER } from './starter.js';
import { PROVENANCE, RULES } from './tables.js';

export const dnd3: Ruleset<Rules, Combatant, Setup> = {
  facts: {
    id: 'dnd3',
    name: 'D&D 3.0',
    summary: 'Attack modes force Will saves and deal ability damage; non-psionics are stunned',
    source: 'its System Reference Document',
    gaps: [
      'Ranged weapons, full attacks, critical hits, and any move but closing in',
      'Feats and powers, beyond flat bonuses',
      'The number of modes that a class knows at each level',
    ],
    surprise: 'a free turn against a flat-footed foe',
    roundSeconds: 6,
    counts: COUNTS,
    ways: WAYS,
  },
  ruleFields: RULE_FIELDS,
  rules: RULES,
  provenance: PROVENANCE,
  combatantFields: COMBATANT_FIELDS,
  starter: STARTER,
  // A turn of its own first, so that B is not flat-footed.
  oneAttack: { surprise: 'b', 'b.weapon.damage': null, 'b.weapon.bonus': 0 },
  setUp,
  duel: (setup, narrator) => new Dnd3Duel(setup, narrator),
  kernel,
};
