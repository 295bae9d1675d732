import { COMBAT_COUNTS } from '../../../counts.js';
import { fromText } from '../../from-text.js';
import { SOURCE } from '../power.js';
import type { Rules, Sheet } from './fields.js';
import { COMBATANT_FIELDS, RULE_FIELDS } from './fields.js';
import contest from './rules/contest.rules';
import story from './rules/story.rules';
import { describe, sheetOf } from './sheet.js';

export const darksunContest = fromText<Rules, Sheet>({
  facts: {
    id: 'darksun-contest',
    name: 'Brax’s Dark Sun psychic contests',
    summary: 'Two minds use a power on one object; the lower successful die wins, and equal dice lock',
    source: 'their author’s text',
    caveat:
      'These are house rules. That a backlash loses, and that two failures go on, are psiduel’s rulings.',
    gaps: ['What a critical or a fumble does to each power', 'Surprise, which changes nothing'],
    counts: [
      ...COMBAT_COUNTS,
      { id: 'backlash', label: 'Mean number of backlashes' },
      { id: 'critical', label: 'Criticals', minor: true },
      { id: 'fumble', label: 'Fumbles', minor: true },
    ],
    ways: ['outdone', 'struck-by-backlash'],
  },
  ruleFields: RULE_FIELDS,
  rules: {
    contest: { backlash: '4d4', criticalFaces: [5, 10, 15], criticalCost: 1 },
    rulings: { cheapCritical: false },
  },
  provenance: { '': { status: 'attested', source: SOURCE } },
  combatantFields: COMBATANT_FIELDS,
  starter: `# A psiduel experiment. \`psiduel rules darksun-contest\` lists every field and ruling.
name: How much is a better MTHAC0 worth in a contest?
ruleset: darksun-contest

seed: 1
duels: 100000      # for each cell

# What A and B share. A roll succeeds when MTHAC0 − d20 is at most the power's MAC.
both:
  mthac0: 16
  points: 20
  power: { mac: 10, cost: 6, failCost: 1 }

# Each key is a path into this file. Every combination of values is a cell.
vary:
  a.mthac0: { from: 8, to: 20, step: 2 }

# rules:
#   rulings: { cheapCritical: true }
`,
  procedure: [contest],
  hidden: [story],
  privateFields: {},
  sheetOf,
  describe,
});
