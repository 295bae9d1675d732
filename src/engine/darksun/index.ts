import type { Ruleset } from '../ruleset.js';
import { DarkSunDuel } from './duel.js';
import type { Combatant, Rules } from './fields.js';
import { COMBATANT_FIELDS, RULE_FIELDS } from './fields.js';
import { kernel } from './kernel.js';
import { setUp } from './matchup.js';
import type { Setup } from './setup.js';
import { COUNTS, WAYS } from './setup.js';
import { STARTER } from './starter.js';
import { PROVENANCE, RULES } from './tables.js';

export const darksun: Ruleset<Rules, Combatant, Setup> = {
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
    counts: COUNTS,
    ways: WAYS,
  },
  ruleFields: RULE_FIELDS,
  rules: RULES,
  provenance: PROVENANCE,
  combatantFields: COMBATANT_FIELDS,
  starter: STARTER,
  oneAttack: { 'b.block': 'never', 'rules.rulings.victory': 'breach' },
  setUp,
  duel: (setup, narrator) => new DarkSunDuel(setup, narrator),
  kernel,
};
