import { COMBAT_COUNTS } from '../../counts.js';
import { fromText } from '../from-text.js';
import { HIDDEN, PROCEDURE } from '../matrix/text.js';
import { WAYS, WAYS_IN_WORDS } from '../matrix/ways.js';
import type { Rules, Sheet } from './fields.js';
import { COMBATANT_FIELDS, PRIVATE_FIELDS, RULE_FIELDS } from './fields.js';
import edition from './rules/edition.rules';
import story from './rules/story.rules';
import { describe, sheetOf } from './sheet.js';
import { PROVENANCE, RULES } from './tables.js';

export const odnd = fromText<Rules, Sheet>({
  facts: {
    id: 'odnd',
    name: 'OD&D',
    summary: 'Eldritch Wizardry’s psionics: strength decides initiative, and a matrix the damage',
    source: 'a published analysis of Eldritch Wizardry',
    caveat: 'Its matrices and ranges are borrowed from AD&D 1e.',
    gaps: [
      'The book’s own matrices and their footnotes',
      'What each power does',
      'Being struck by a weapon in the middle of a duel',
    ],
    surprise: 'one free attack on the defenseless matrix',
    counts: COMBAT_COUNTS,
    ways: WAYS,
    waysInWords: WAYS_IN_WORDS,
  },
  ruleFields: RULE_FIELDS,
  rules: RULES,
  provenance: PROVENANCE,
  combatantFields: COMBATANT_FIELDS,
  starter: `# A psiduel experiment. \`psiduel rules odnd\` lists every field, mode and ruling.
name: What is a level worth in OD&D?
ruleset: odnd

seed: 1
duels: 100000      # for each cell

# With a level, each character is rolled anew for every duel. Give \`points\` or \`powers\` to fix it.
both:
  class: magic-user
  potential: roll
  level: 8
  hp: 20
  # A tactic uses only the modes that the character turns out to know.
  attack: [psychic-crush, ego-whip, mind-thrust, psionic-blast]
  defense: [thought-shield, mind-blank]

# Each key is a path into this file. Every combination of values is a cell.
vary:
  a.level: { from: 2, to: 14, step: 2 }

# The matrices are borrowed from AD&D 1e. If you own the book, give its own here.
# rules:
#   rulings: { defenseChoice: instinct, crushDefense: any }
`,
  oneAttack: {},
  procedure: [edition, ...PROCEDURE],
  hidden: [story, ...HIDDEN],
  privateFields: PRIVATE_FIELDS,
  sheetOf,
  describe,
});
