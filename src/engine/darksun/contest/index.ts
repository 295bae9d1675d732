import { startingPoints } from '../../combatant.js';
import { parseThrow } from '../../dice/notation.js';
import { A, B } from '../../endings.js';
import type { Fighter } from '../../groups/roster.js';
import { LIMITS } from '../../limits.js';
import type { Matchup, Remarks, Ruleset, Scene } from '../../ruleset.js';
import { eachFighter } from '../../ruleset.js';
import { leastToHit, powerOf, SOURCE } from '../power.js';
import type { Contestant, Setup } from './duel.js';
import { COUNTS, Contest, WAYS } from './duel.js';
import type { Combatant, Rules } from './fields.js';
import { COMBATANT_FIELDS, RULE_FIELDS } from './fields.js';

function setUp(scene: Scene<Rules, Combatant>, remarks: Remarks): Matchup<Setup> {
  const { contest, rulings } = scene.rules;
  const contestant = (fighter: Fighter<Combatant>): Contestant => {
    const { who, name, path } = fighter;
    for (const field of ['mthac0', 'points'] as const)
      if (who[field] === undefined) remarks.error(`${path}.${field}`, 'is missing');
    const { mac, cost, failCost } = powerOf(fighter, remarks);
    const inRange = scene.distance <= (who.power.range ?? scene.distance);
    const points = startingPoints(who.points ?? 0, fighter, remarks);
    const needs = inRange ? cost + who.reserve : LIMITS.points + 1;
    if (points < needs)
      remarks.warn(
        path,
        `${name} can never use its power: ${inRange ? 'it has too few points' : 'it is out of range'}`,
      );
    const criticalCost = rulings.cheapCritical ? Math.min(cost, contest.criticalCost) : cost;
    return {
      name,
      points,
      needs,
      cost,
      failCost,
      criticalCost,
      leastToSucceed: leastToHit((who.mthac0 ?? 0) - mac),
    };
  };
  const sides = [contestant(scene.teams[A][0]!), contestant(scene.teams[B][0]!)] as const;
  return {
    setup: { sides, backlash: parseThrow(contest.backlash), criticalFaces: contest.criticalFaces },
    profiles: eachFighter(scene, ({ who, side }) => ({
      traits: [
        `MTHAC0 ${who.mthac0}`,
        `${sides[side].points} psp`,
        `power of MAC ${who.power.mac} and cost ${who.power.cost}`,
      ],
      damageUnit: 'psp',
      idle: sides[side].points < sides[side].needs,
    })),
    reads: ['contest', 'rulings'],
  };
}

export const darksunContest: Ruleset<Rules, Combatant, Setup> = {
  facts: {
    id: 'darksun-contest',
    name: 'Brax’s Dark Sun psychic contests',
    summary: 'Two minds use a power on one object; the lower successful die wins, and equal dice lock',
    source: 'their author’s text',
    caveat:
      'These are house rules. That a backlash loses, and that two failures go on, are psiduel’s rulings.',
    gaps: ['What a critical or a fumble does to each power', 'Surprise, which changes nothing'],
    counts: COUNTS,
    ways: WAYS,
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
  setUp,
  duel: (setup, narrator) => new Contest(setup, narrator),
};
