import { ABILITIES } from '../../abilities.js';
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
  list,
  optional,
  orFormula,
  orZero,
  table,
  tactic,
  text,
} from '../../fields.js';
import { GROUP_FIELDS } from '../../groups/roster.js';
import { abilityScores, NAME, POINT_FIELDS, PSIONIC, pointsField } from '../common.js';

/** The chart's columns for a target that raises no defense mode. */
export const NONPSIONIC = 'nonpsionic';
export const UNANSWERED = 'unanswered';

/** What stands for a weapon in an `attack` tactic. */
export const WEAPON = 'weapon';

export const FEATS = ['mental-adversary', 'psychic-bastion', 'disarm-mind', 'mind-trap'] as const;

const name = optional(text('Its name in reports'));

const classTable = (label: string) =>
  bands(
    'By level',
    group('A level', {
      points: { ...integer('Power points', { min: 0 }), per: ['day'] },
      baseWill: integer('Base Will save'),
    }),
    { label },
  );

export const RULE_FIELDS = group('The rules', {
  attacks: table(
    'An attack with no stun dice stuns a non-psionic for as many rounds as its damage',
    group('An attack mode', {
      name,
      cost: cost('Power points', ['attack', 'round']),
      damage: orFormula(dice('Ability damage')),
      ability: choice('The ability that it damages and is keyed to', ABILITIES),
      stun: optional(orFormula(dice('Rounds of stun for a non-psionic, where they differ from the damage'))),
      ignoresHardness: optional(flag('Whether mental hardness is no help against it')),
      range: distance('Feet, or close range by level', {
        words: ['close'],
        standsFor: { close: 'closeFeet' },
      }),
      cone: optional(flag('Whether it fills a cone that is as wide as it is far from its origin')),
      level: orZero(
        orFormula(
          integer('The level of power that it counts as, which adds to the DC of a Concentration check', {
            min: 0,
          }),
        ),
      ),
    }),
    { label: 'Attack modes' },
  ),
  defenses: table(
    'Mental hardness comes off the damage',
    group('A defense mode', {
      name,
      cost: cost('Power points', ['attack']),
      hardness: orFormula(integer('Mental hardness', { min: 0 })),
      aura: orZero(distance('Allies within this many feet share its hardness')),
    }),
    { label: 'Defense modes', alsoLists: ['Nonpsionic buffer'] },
  ),
  chart: table(
    'Added to the save DC: higher favours the attacker',
    table('An attack', orFormula(integer('DC modifier')), {
      keys: {
        from: ['defenses'],
        extra: [NONPSIONIC, UNANSWERED],
        printed: { [NONPSIONIC]: 'Nonpsionic buffer', [UNANSWERED]: 'Flat-footed or out of power points' },
      },
    }),
    { label: 'DC modifiers', keys: { from: ['attacks'] }, higherFavours: 'attacker' },
  ),
  closeRange: group(
    'In feet',
    {
      base: distance('Close range at level 1'),
      perTwoLevels: distance('The feet that every two levels add'),
    },
    { label: 'Close range' },
  ),
  psion: classTable('Psion'),
  psychicWarrior: classTable('Psychic warrior'),
  bonusPoints: bands(
    'Rows are key ability scores, and columns are levels. A psion adds up every column that it has reached',
    bands('A band of scores', integer('Bonus power points', { min: 0 })),
    { label: 'A psion’s bonus points' },
  ),
  feats: group('For combat feats', {
    adversaryCost: integer('The cost of mental adversary, in points', { min: 0 }),
    adversaryDamage: integer('The damage that mental adversary adds', { min: 0 }),
    bastionCost: integer('The cost of psychic bastion, in points', { min: 0 }),
    bastionHardness: integer('The hardness that psychic bastion adds', { min: 0 }),
    disarmCost: integer('The cost of disarm mind, which no source gives', { min: 0 }),
    disarmPerCharisma: integer(
      'Disarm mind drains this many points, times the attacker’s Charisma modifier',
      { min: 0 },
    ),
    trapCost: integer('The cost of mind trap, in points', { min: 0 }),
    trapPoints: integer('Mind trap drains this many points, plus the defender’s Charisma modifier', {
      min: 0,
    }),
    trapDamage: integer(
      'Added to the damage that mind trap turns back on an attacker with unlimited points',
      { min: 0 },
    ),
  }),
  melee: group('For weapons', {
    reach: distance('How near a weapon must be to strike'),
    stunnedBonus: integer('The bonus to hit a stunned target'),
    concentrationDc: integer(
      'The DC of a Concentration check, before the damage and the mode’s level are added',
    ),
  }),
  healing: group('Ability points regained in a day', {
    perDay: integer('Ability points healed in a day without care', { min: 1 }),
    underCare: integer('Ability points healed in a day under care', { min: 1 }),
  }),
  rulings: group('Where the text can be read two ways', {
    attackAbility: choice(
      'Whose modifier sets the DC: the attacker’s key ability (the general text and the erratum) or the mode’s own',
      ['key', 'mode'],
    ),
    damageLowersModifiers: flag('Whether ability damage lowers attack and Will modifiers at once'),
    naturalSaves: flag('Whether a save of natural 1 always fails and a natural 20 always succeeds'),
    victory: choice('Whether a psionic is beaten when an ability is at 0, or only when Constitution is', [
      'helpless',
      'death',
    ]),
    stunToWin: integer('A non-psionic is beaten once its rounds of stun add up to this', {
      min: 1,
      words: ['never'],
    }),
    care: flag('Whether a combatant is under care while it recovers, and so heals faster'),
  }),
});

export const COMBATANT_FIELDS = group('A combatant', {
  name: NAME,
  psionic: PSIONIC,
  abilities: abilityScores(['none']),
  class: optional(choice('Fills in points and baseWill by level', ['psion', 'psychic-warrior'])),
  level: integer('Its level, which sets its close range and what its class gives it', { min: 1, default: 1 }),
  points: optional(pointsField('Power points; required of a psionic without a class')),
  ...POINT_FIELDS,
  baseWill: optional(
    integer('Its Will save before the Wisdom modifier; by default its class’s, or else 0', {
      label: 'base Will',
    }),
  ),
  initiative: integer('Its bonus to initiative, on top of its Dexterity modifier', { default: 0 }),
  keyAbility: optional(
    choice('The ability that sets its DCs and bonus points; by default its highest', ABILITIES),
  ),
  keyScore: optional(integer('The score of whichever ability is its keyAbility', { min: 1 })),
  feats: optional(list('Its combat feats', choice('A feat', FEATS))),
  dcBonus: integer('Added to the DC of its attacks', { default: 0, label: 'DC bonus' }),
  damageBonus: integer('Added to the damage of its attacks', { default: 0 }),
  hardness: integer('Mental hardness of its own, with or without a defense', { min: 0, default: 0 }),
  attack: optional(tactic('How it attacks: with modes, or with `weapon`', 'attacks', { extra: [WEAPON] })),
  defense: tactic('How it answers an attack', 'defenses', { default: 'none' }),
  guard: flag('Whether it raises tower of iron will when only an ally within its aura is attacked', {
    default: false,
  }),
  hp: optional(integer('Hit points; required if a foe is armed', { min: 1, label: 'hit points' })),
  ac: integer('Its armor class, including its Dexterity modifier', { default: 10, label: 'AC' }),
  speed: distance('Feet in one move', { default: 30 }),
  concentration: integer('Concentration bonus', { default: 0, label: 'Concentration' }),
  weapon: group('A weapon, with Strength included', {
    bonus: integer('The weapon’s attack bonus, including Strength', { default: 0 }),
    damage: optional(dice('The weapon’s damage, including Strength; without this the combatant is unarmed')),
  }),
  ...GROUP_FIELDS,
});

/** Rule text cannot search a list of words, so each has a flag: `tookMindTrap`, `lacksStr`. */
export function flagFor(verb: 'took' | 'lacks', id: string): string {
  return `${verb}-${id}`.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** What `sheet.ts` works out for the rule text. */
export const PRIVATE_FIELDS = {
  guards: tactic('The defense that it raises for an ally', 'defenses'),
  ...Object.fromEntries(FEATS.map((feat) => [flagFor('took', feat), flag('Whether it has this feat')])),
  ...Object.fromEntries(ABILITIES.map((each) => [flagFor('lacks', each), flag('Whether its score is none')])),
};

export type Rules = ValueOf<typeof RULE_FIELDS>;
export type Sheet = ValueOf<typeof COMBATANT_FIELDS>;
