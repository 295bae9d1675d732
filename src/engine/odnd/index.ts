import { startingPoints } from '../combatant.js';
import { COMBAT_COUNTS } from '../counts.js';
import { A, B } from '../endings.js';
import type { Fighter } from '../groups/roster.js';
import type { Prospects } from '../matrix/matchup.js';
import { makeSheet, profileOf } from '../matrix/matchup.js';
import type { Reading } from '../matrix/setup.js';
import { WAYS, WAYS_IN_WORDS } from '../matrix/ways.js';
import { counted } from '../names.js';
import type { Matchup, Remarks, Ruleset, Scene } from '../ruleset.js';
import { eachFighter } from '../ruleset.js';
import { attackModesOf, strengthOf, trainingOf } from './character.js';
import type { Character, Setup } from './duel.js';
import { OdndDuel } from './duel.js';
import type { Combatant, Rules } from './fields.js';
import { COMBATANT_FIELDS, RULE_FIELDS } from './fields.js';
import { PROVENANCE, RULES } from './tables.js';

function readingOf({ range, strength, rulings }: Rules): Reading {
  return {
    partialCrush: true,
    onlyShieldStopsCrush: rulings.crushDefense !== 'any',
    crusherUsesShield: false,
    helmStrength: strength.helm,
    damageAt: (band, entry) => Math.ceil((entry * range[band]) / 100),
    wits: ({ abilities }) => abilities.int,
  };
}

function characterOf(
  { who, path }: Fighter<Combatant>,
  rules: Rules,
  reads: string[],
  remarks: Remarks,
): Character {
  const { potential, points, powers, level, helm, pointsScale: scale } = who;
  const training = trainingOf(rules, who.class);
  if (!who.psionic) return { potential: 1, points: 0, powers: 0, level: 0, scale, helm, training };
  if (points === undefined) {
    reads.push(`classes.${who.class}`, 'strength', ...(powers === undefined ? ['potential'] : []));
    if (powers === undefined && level === undefined)
      remarks.error(
        `${path}.points`,
        'is missing: give points, or powers, or a level to roll them by, or psionic: false',
      );
    if ((powers ?? 0) > training.mostPowers)
      remarks.error(`${path}.powers`, `a ${who.class} has at most ${training.mostPowers}`);
  } else if (helm) reads.push('strength.helm');
  return { potential, points, powers, level: level ?? 0, scale, helm, training };
}

function prospectsOf(
  fighter: Fighter<Combatant>,
  { potential, points, powers, level, scale, training }: Character,
  remarks: Remarks,
): Prospects {
  const most = powers ?? Math.min(2 * level, training.mostPowers);
  const strength = startingPoints(
    points ?? strengthOf(training, potential === 'roll' ? 100 : potential, most),
    fighter,
    remarks,
  );
  const fixed = points !== undefined || (powers !== undefined && potential !== 'roll');
  const calling =
    powers === undefined
      ? `level ${level} ${fighter.who.class}, powers rolled`
      : `${fighter.who.class} with ${counted(powers, 'power')}`;
  return {
    traits: [
      ...(points === undefined ? [calling] : []),
      potential === 'roll' ? 'potential rolled' : `potential ${potential}`,
      ...(fixed ? [`attack strength ${strength}`] : scale === 1 ? [] : [`strength × ${scale}`]),
    ],
    strength,
    modes: points === undefined ? attackModesOf(training, most) : undefined,
  };
}

function setUp(scene: Scene<Rules, Combatant>, remarks: Remarks): Matchup<Setup> {
  const reads = ['rulings'];
  const made = eachFighter(scene, (fighter) => {
    const sheet = makeSheet(scene, fighter, readingOf(scene.rules), reads);
    const character = characterOf(fighter, scene.rules, reads, remarks);
    return {
      sheet,
      character,
      profile: profileOf(scene, fighter, sheet, prospectsOf(fighter, character, remarks), remarks),
    };
  });
  const [a, b] = [made[A][0]!, made[B][0]!];
  return {
    setup: { sheets: [a.sheet, b.sheet], characters: [a.character, b.character], surprise: scene.surprise },
    profiles: [[a.profile], [b.profile]],
    reads,
  };
}

export const odnd: Ruleset<Rules, Combatant, Setup> = {
  facts: {
    id: 'odnd',
    name: 'OD&D',
    summary: 'Eldritch Wizardry’s psionics: strength decides initiative, and a matrix the damage',
    source: 'a published analysis of Eldritch Wizardry',
    caveat: 'Its matrices and ranges are borrowed from AD&D 1e, and are not Eldritch Wizardry’s own.',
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
  setUp,
  duel: (setup, narrator) => new OdndDuel(setup, narrator),
};
