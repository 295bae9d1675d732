import { startingPoints } from '../combatant.js';
import { COMBAT_COUNTS } from '../counts.js';
import { A, B } from '../endings.js';
import type { Fighter } from '../groups/roster.js';
import { SHIELD } from '../matrix/fields.js';
import { makeSheet, profileOf } from '../matrix/matchup.js';
import type { Reading } from '../matrix/setup.js';
import { WAYS, WAYS_IN_WORDS } from '../matrix/ways.js';
import type { Matchup, Remarks, Ruleset, Scene } from '../ruleset.js';
import { eachFighter } from '../ruleset.js';
import type { Setup } from './duel.js';
import { Adnd1Duel } from './duel.js';
import type { Combatant, Rules } from './fields.js';
import { COMBATANT_FIELDS, RULE_FIELDS } from './fields.js';
import { RULES } from './tables.js';

function readingOf({ range }: Rules): Reading {
  return {
    partialCrush: false,
    onlyShieldStopsCrush: false,
    crusherUsesShield: true,
    helmStrength: 0,
    damageAt: (band, entry, weaker) => {
      if (band === 'medium') return Math.ceil((entry * range.medium) / 100);
      return weaker === undefined
        ? Math.floor((entry * range.longInFirstRow) / 100)
        : Math.ceil((weaker * range.long) / 100);
    },
    wits: ({ abilities }) => abilities.int + abilities.wis,
  };
}

function strengthBonus({ abilities: { int, wis, cha } }: Combatant, { strength }: Rules): number {
  const scores = [int, wis, cha];
  const bonus = scores.reduce((total, score) => total + Math.max(0, score - strength.bonusOver), 0);
  return (
    bonus *
    [1, 1, strength.forTwo, strength.forThree][
      scores.filter((score) => score > strength.multipliedOver).length
    ]!
  );
}

function setUp(scene: Scene<Rules, Combatant>, remarks: Remarks): Matchup<Setup> {
  const { rules } = scene;
  const reads = ['rulings'];
  const made = eachFighter(scene, (fighter: Fighter<Combatant>) => {
    const { who } = fighter;
    const sheet = makeSheet(scene, fighter, readingOf(rules), reads);
    const rolled = who.psionic && who.points === 'roll';
    const points = !who.psionic ? 0 : who.points === 'roll' ? strengthBonus(who, rules) : who.points;
    if (rolled) reads.push('strength');
    const strength = startingPoints(points + (rolled ? 100 : 0), fighter, remarks);
    const scaled = who.pointsScale === 1 ? '' : ` × ${who.pointsScale}`;
    const traits = [rolled ? `attack strength (d100 + ${points})${scaled}` : `attack strength ${strength}`];
    const shield = sheet.defenses.findIndex(({ id }) => id === Object.keys(rules.defenses).indexOf(SHIELD));
    return {
      sheet,
      character: { points, rolled, scale: who.pointsScale, shield },
      profile: profileOf(scene, fighter, sheet, { traits, strength }, remarks),
    };
  });
  const [a, b] = [made[A][0]!, made[B][0]!];
  return {
    setup: { sheets: [a.sheet, b.sheet], characters: [a.character, b.character], surprise: scene.surprise },
    profiles: [[a.profile], [b.profile]],
    reads,
  };
}

export const adnd1: Ruleset<Rules, Combatant, Setup> = {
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
  },
  combatantFields: COMBATANT_FIELDS,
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
  setUp,
  duel: (setup, narrator) => new Adnd1Duel(setup, narrator),
};
