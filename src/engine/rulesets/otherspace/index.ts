import { ATTACK_COUNTS } from '../../counts.js';
import { fromText } from '../from-text.js';
import type { Rules, Sheet } from './fields.js';
import { COMBATANT_FIELDS, RULE_FIELDS } from './fields.js';
import combat from './rules/combat.rules';
import story from './rules/story.rules';
import { describe, sheetOf } from './sheet.js';

export const otherspace = fromText<Rules, Sheet>({
  facts: {
    id: 'otherspace',
    name: 'OtherSpace',
    summary: 'A Fudge roll plus Psi must reach an effect’s points; the excess weakens the resistance',
    source: 'its page on psionic points',
    caveat: 'The source defines one use of a power. The duel around it is psiduel’s own framing.',
    gaps: ['What each skill’s effects cost, and what its backlash does'],
    surprise: 'the first turn',
    counts: [...ATTACK_COUNTS, { id: 'backlash', label: 'Mean number of backlashes' }],
    ways: ['overcome', 'struck-by-backlash'],
  },
  ruleFields: RULE_FIELDS,
  rules: { rolls: { fudgeDice: 4, backlashAt: -3, toResist: 'fair' }, rulings: { backlash: 'loses' } },
  provenance: {
    '': { status: 'attested', source: 'OtherSpace’s page on psionic points' },
    'rolls.fudgeDice': {
      status: 'inferred',
      source: 'the usual dice of Fudge, which the source does not name',
    },
    'rulings.backlash': { status: 'project', source: 'the source leaves a backlash to each skill' },
  },
  combatantFields: COMBATANT_FIELDS,
  starter: `# A psiduel experiment. \`psiduel rules otherspace\` lists every field and ruling.
name: How large an effect should a psion try?
ruleset: otherspace

seed: 1
duels: 100000      # for each cell

# Ranks run terrible, poor, mediocre, fair, good, great, superb, legendary; or give a number.
both:
  psi: fair
  resist: good
  effect: 8

# Each key is a path into this file. Every combination of values is a cell.
vary:
  a.skill: { from: mediocre, to: superb }
  a.effect: { from: 6, to: 11 }

# rules:
#   rulings: { backlash: harmless }
`,
  procedure: [combat],
  hidden: [story],
  privateFields: {},
  sheetOf,
  describe,
});
