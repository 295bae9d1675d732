import { COMBAT_COUNTS } from '../../counts.js';
import { fromText } from '../from-text.js';
import { HIDDEN, PROCEDURE } from '../matrix/text.js';
import { WAYS, WAYS_IN_WORDS } from '../matrix/ways.js';
import type { Rules, Sheet } from './fields.js';
import { COMBATANT_FIELDS, PRIVATE_FIELDS, RULE_FIELDS } from './fields.js';
import { MONSTERS } from './monsters.js';
import edition from './rules/edition.rules';
import story from './rules/story.rules';
import { describe, sheetOf } from './sheet.js';
import { RULES } from './tables.js';

export const adnd1 = fromText<Rules, Sheet>({
  facts: {
    id: 'adnd1',
    name: 'AD&D 1e',
    summary: 'Both attack at once in each segment, and a matrix takes the place of the dice',
    source: 'public transcriptions of its matrices that agree',
    gaps: [
      'Attacks on an area, and defenses that cover allies',
      'Disciplines, and how many modes a character knows',
      'How long an effect lasts',
    ],
    surprise: 'one free attack on the defenseless matrix',
    roundSeconds: 6,
    counts: COMBAT_COUNTS,
    ways: WAYS,
    waysInWords: WAYS_IN_WORDS,
  },
  ruleFields: RULE_FIELDS,
  rules: RULES,
  provenance: {
    '': { status: 'attested', source: 'two public transcriptions of AD&D 1e’s tables, which agree' },
    'rulings.monsterHp': {
      status: 'project',
      source: 'a stand-in, since no source gives the monsters’ hit points',
    },
  },
  combatantFields: COMBATANT_FIELDS,
  monsters: MONSTERS,
  starter: `# A psiduel experiment. \`psiduel rules adnd1\` lists every field, mode and ruling.
name: Which attack beats which defense in AD&D 1e?
ruleset: adnd1

seed: 1
duels: 100000      # for each cell

# With fixed strengths and fixed modes, 1e rolls no dice at all. \`points: roll\` makes each duel anew.
both:
  points: roll
  abilities: { int: 17, wis: 17, cha: 14 }
  hp: 30

# A tactic is one mode, a list (the first that can be paid for), a map of weights, counter, or none.
a:
  defense: [thought-shield, mind-blank]
b:
  attack: { mind-thrust: 2, ego-whip: 1 }

# Each key is a path into this file. Every combination of values is a cell.
vary:
  a.attack: all
  b.defense: all

# rules:
#   rulings: { defenseChoice: instinct }
`,
  oneAttack: {},
  procedure: [edition, ...PROCEDURE],
  hidden: [story, ...HIDDEN],
  privateFields: PRIVATE_FIELDS,
  sheetOf,
  describe,
});
