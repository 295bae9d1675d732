// The parent of a game that is all data and rule text: a designer's own, or one of `from-data.ts`.
import { COMBAT_COUNTS } from '../../counts.js';
import type { TextRuleset } from '../from-text.js';
import { fromText } from '../from-text.js';
import type { Rules, Sheet } from './fields.js';
import { COMBATANT_FIELDS, RULE_FIELDS } from './fields.js';
import duel from './rules/duel.rules';
import story from './rules/story.rules';
import { describe, sheetOf } from './sheet.js';
import { STARTER } from './starter.js';

export const BLANK: TextRuleset<Rules, Sheet> = {
  facts: {
    id: 'blank',
    name: 'A game of your own',
    summary: 'Turns, modes and points, and no more: the parent for a system of your own',
    source: 'its designer',
    gaps: [],
    surprise: 'the first turn',
    counts: COMBAT_COUNTS,
    ways: [],
  },
  ruleFields: RULE_FIELDS,
  rules: { attacks: {}, defenses: {}, chart: {} },
  provenance: { '': { status: 'house', source: 'house rule' } },
  combatantFields: COMBATANT_FIELDS,
  starter: STARTER,
  oneAttack: {},
  procedure: [duel],
  hidden: [story],
  privateFields: {},
  sheetOf,
  describe,
};

export const blank = fromText(BLANK);
