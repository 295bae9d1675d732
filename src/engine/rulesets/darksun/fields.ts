import type { ValueOf } from '../../fields.js';
import {
  bands,
  choice,
  cost,
  dice,
  distance,
  flag,
  group,
  integer,
  optional,
  orFormula,
  orZero,
  table,
  tactic,
  text,
} from '../../fields.js';
import { GROUP_FIELDS } from '../../groups/roster.js';
import { LIMITS } from '../../limits.js';
import { ATTACK, NAME, POINT_FIELDS, PSIONIC, pointsField } from '../common.js';
import { MTHAC0, POWER_FIELDS } from './power.js';

/** What a mind holds when it holds nothing else, unless a house rule prices it. */
export const NATURAL_DEFENSE = 'mental-barrier';

const name = optional(text('Its name in reports'));
const MOST_STACKED = 100;

const training = (label: string) =>
  bands(
    'By level',
    group('A band of levels', {
      attacksInTwoRounds: integer(
        'Attacks in two rounds; if the number is odd, the extra one comes in even rounds',
        { min: 1, max: 4 },
      ),
      attackModes: integer('The most attack modes that it can know', { min: 0 }),
      defenseModes: integer('The most defense modes that it can know, beside mental barrier', { min: 0 }),
    }),
    { label },
  );

export const RULE_FIELDS = group('The rules', {
  attacks: table(
    'Ranges are in feet. Stacking an attack multiplies its cost and damage',
    group('An attack mode', {
      name,
      cost: cost('Psp', ['attack']),
      damage: orFormula(dice('Psp that a defending mind loses')),
      shortRange: optional(
        distance('There is no penalty up to this distance; by default it is the mode’s whole range'),
      ),
      mediumRange: optional(distance('Beyond here it is at long range')),
      range: distance('As far as it reaches'),
      special: optional(
        choice('What else it can do', ['forced-entry', 'block', 'subtle', 'compels', 'cone']),
      ),
      invades: optional(
        choice('What it does to a breached mind', ['shorts-out', 'dazes', 'turmoil', 'wounds']),
      ),
      invadeDice: optional(
        orFormula(
          dice(
            'The rounds that its effect on a breached mind lasts, or the hit points that it takes; by default its damage',
          ),
        ),
      ),
    }),
    { label: 'Attack modes' },
  ),
  defenses: table(
    'A defense is paid for each round, and lasts the whole round',
    group('A defense mode', {
      name,
      cost: cost('Psp a round', ['round']),
      shelter: orZero(distance('Allies within this many feet cannot be attacked')),
      perAttacker: orZero(integer('When several foes attack it, the bonus to hit for each of them')),
    }),
    { label: 'Defense modes' },
  ),
  chart: table(
    'A roll hits if MTHAC0 − d20 + this entry is at most the target’s MAC, so lower favours the attacker',
    table('An attack', orFormula(integer('MAC modifier')), { keys: { from: ['defenses'] } }),
    { label: 'Psychic combat chart', keys: { from: ['attacks'] }, higherFavours: 'defender' },
  ),
  modifiers: group('Added to rolls', {
    mediumRange: integer('The penalty to hit at medium range'),
    longRange: integer('The penalty to hit at long range'),
    calledShot: integer('The penalty to hit with a called shot'),
    notice: integer('Added to the save to notice a subtle attack'),
    psionicistNotice: integer('Added to that save instead, if the target is a psionicist'),
    dazed: integer('Added to a dazed mind’s rolls'),
  }),
  cone: group('Psychic blast’s cone, in feet', {
    widthAtOrigin: distance('The cone’s width where it starts'),
    widthAtEnd: distance('The cone’s width at its full range'),
  }),
  recovery: group('After a breach, and after the duel', {
    resealDie: integer(
      'A breached mind rolls a die of this size for the rounds until it can save to reseal',
      {
        min: 1,
        max: LIMITS.sides,
      },
    ),
    restHours: integer('Hours of rest that restore all of a mind’s psp', { min: 1, max: 100 }),
  }),
  psionicist: training('Psionicist'),
  wildTalent: training('Wild talent'),
  defaults: group('For a combatant that does not give its own', {
    mac: integer('The default mental armor class'),
    mthac0: integer('A psionicist’s MTHAC0 is this less its level'),
    points: integer('A psionicist’s default psp, before adding those for its levels', { min: 0 }),
    pointsPerLevel: integer('The psp that each level adds to that default', { min: 0 }),
  }),
  saves: bands('A psionicist’s save against spells, by level', integer('The least d20 that saves')),
  rulings: group('Rules that your group may want to change', {
    victory: choice('What wins: a breach or forced entry, landing a power, or the last hit point', [
      'breach',
      'power',
      'death',
    ]),
    maxStack: integer('The largest stack', { min: 1, max: MOST_STACKED }),
    forcedEntryHits: integer('How many called shots must hit within two rounds to force entry', {
      min: 1,
      words: ['never'],
    }),
    breachAt: choice('Whether damage must exceed a mind’s psp to breach it, or only equal them', [
      'below-zero',
      'zero',
    ]),
  }),
});

export const COMBATANT_FIELDS = group('A combatant', {
  name: NAME,
  psionic: PSIONIC,
  class: choice('Sets its rate of attack, and a psionicist’s defaults', ['psionicist', 'wild-talent'], {
    default: 'psionicist',
  }),
  level: integer('Its level', { min: 1, default: 1 }),
  mthac0: optional(integer('Mental THAC0; for a psionicist 21 − level unless given', MTHAC0)),
  mac: optional(integer('Mental armor class; 10 unless given', { label: 'MAC' })),
  points: optional(pointsField('Psp; for a psionicist 12 + 10 × level unless given', { label: 'psp' })),
  ...POINT_FIELDS,
  attack: ATTACK,
  defense: tactic('Which defense it holds each round', 'defenses', { default: NATURAL_DEFENSE }),
  stack: orFormula(
    integer('How many times it stacks an attack, if it can pay; this multiplies the cost and the damage', {
      min: 1,
      max: MOST_STACKED,
      default: 1,
    }),
    'choice',
  ),
  calledShot: flag(
    'Whether it makes called shots: mind thrust then tries to force entry, and id insinuation may go unnoticed',
    { default: false },
  ),
  block: choice(
    'Which incoming attacks it blocks with ego whip, at the price of one of its own attacks',
    ['never', 'stacked', 'always'],
    { default: 'never' },
  ),
  saveVsSpell: optional(
    integer('Its save against spells, to notice an attack or reseal its mind; a psionicist’s goes by level', {
      label: 'save against spells',
    }),
  ),
  hp: optional(
    integer('Its hit points, which matter under the ruling victory: death', { min: 1, label: 'hit points' }),
  ),
  power: POWER_FIELDS,
  ...GROUP_FIELDS,
});

/** What `sheet.ts` works out for the rule text. */
export const PRIVATE_FIELDS = {
  attacksInTwoRounds: integer('By its class and level', { min: 0, max: 4 }),
  fallback: tactic('What it holds, for nothing, when its tactic gives it no defense', 'defenses'),
  blocksWith: tactic('The mode that it blocks with', 'attacks'),
  everyDefense: tactic('All those of the rules, if it can come to hold none', 'defenses'),
  fearedAttacks: tactic('Those that its foes can make, where there are cones', 'attacks'),
  isAlone: flag('Whether it has no allies'),
  isOfA: flag('Whether it is of A’s side'),
};

export type Rules = ValueOf<typeof RULE_FIELDS>;
export type Sheet = ValueOf<typeof COMBATANT_FIELDS>;
export type AttackMode = Rules['attacks'][string];
