import { A, B } from '../endings.js';
import type { Matchup, Remarks, Ruleset, Scene } from '../ruleset.js';
import { eachFighter } from '../ruleset.js';
import type { Setup, Sheet } from './duel.js';
import { COUNTS, OtherSpaceDuel, WAYS } from './duel.js';
import type { Combatant, Rules } from './fields.js';
import { COMBATANT_FIELDS, pointsOf, RULE_FIELDS, rankName } from './fields.js';

function setUp(scene: Scene<Rules, Combatant>, remarks: Remarks): Matchup<Setup> {
  const { rolls, rulings } = scene.rules;
  const sheets = eachFighter(scene, ({ who, name, path }): Sheet => {
    if (who.psionic && who.effect === undefined)
      remarks.error(`${path}.effect`, 'is missing: give the target points of its effect, or psionic: false');
    const [skill, psi, resist] = [who.skill, who.psi, who.resist].map(pointsOf) as [number, number, number];
    return { name, psionic: who.psionic, skill, psi: psi - who.injury, effect: who.effect ?? 0, resist };
  });
  return {
    setup: {
      sheets: [sheets[A][0]!, sheets[B][0]!],
      surprise: scene.surprise,
      fudge: { count: rolls.fudgeDice, sides: 3, bonus: -2 * rolls.fudgeDice },
      backlashAt: rolls.backlashAt,
      toResist: pointsOf(rolls.toResist),
      backlashLoses: rulings.backlash === 'loses',
    },
    profiles: eachFighter(scene, ({ who }) => {
      const [skill, psi, resist] = [who.skill, who.psi, who.resist].map((rank) => rankName(pointsOf(rank)));
      const powers = [
        `${skill} skill`,
        `${psi} Psi`,
        ...(who.injury > 0 ? [`injury ${who.injury}`] : []),
        `an effect of ${who.effect}`,
      ];
      return {
        traits: [...(who.psionic ? powers : ['non-psionic']), `${resist} resistance`],
        idle: !who.psionic,
      };
    }),
    reads: ['rolls', 'rulings'],
  };
}

export const otherspace: Ruleset<Rules, Combatant, Setup> = {
  facts: {
    id: 'otherspace',
    name: 'OtherSpace',
    summary: 'A Fudge roll plus Psi must reach an effect’s points; the excess weakens the resistance',
    source: 'its page on psionic points',
    caveat: 'The source defines one use of a power. The duel around it is psiduel’s own framing.',
    gaps: ['What each skill’s effects cost, and what its backlash does'],
    surprise: 'the first turn',
    counts: COUNTS,
    ways: WAYS,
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
  setUp,
  duel: (setup, narrator) => new OtherSpaceDuel(setup, narrator),
};
