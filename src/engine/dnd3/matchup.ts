import { ABILITIES, idleness, tacticTraits } from '../combatant.js';
import { parseThrow } from '../dice/notation.js';
import { other } from '../endings.js';
import type { Fighter } from '../groups/roster.js';
import { counted, inWords, signed } from '../names.js';
import type { Matchup, Profile, Remarks, Scene } from '../ruleset.js';
import { eachFighter } from '../ruleset.js';
import { menuOf, modesOf, NOTHING } from '../tactics.js';
import { makeCharacter } from './character.js';
import type { Combatant, Rules } from './fields.js';
import { WEAPON } from './fields.js';
import { isStrike, Modes } from './modes.js';
import type { Setup, Sheet, Weapon } from './setup.js';
import { modifier } from './setup.js';

type Dnd3Scene = Scene<Rules, Combatant>;

const isArmed = ({ who }: Fighter<Combatant>): boolean => who.weapon.damage !== undefined;

export function setUp(scene: Dnd3Scene, remarks: Remarks): Matchup<Setup> {
  const { rulings, melee, healing } = scene.rules;
  const everyone = scene.teams.flat();
  const stuns = everyone.some(({ who }) => !who.psionic);
  const armed = everyone.some(isArmed);
  const reads = [
    ...Object.keys(rulings).flatMap((key) => (key === 'stunToWin' && !stuns ? [] : [`rulings.${key}`])),
    `healing.${rulings.care ? 'underCare' : 'perDay'}`,
    ...(armed ? ['melee'] : []),
  ];
  const teams = eachFighter(scene, (fighter) => makeSheet(scene, fighter, reads, remarks));
  return {
    setup: {
      teams,
      surprise: scene.surprise,
      maxRounds: scene.maxRounds,
      damageLowersModifiers: rulings.damageLowersModifiers,
      naturalSaves: rulings.naturalSaves,
      toTheDeath: rulings.victory === 'death',
      stunToWin: !stuns || rulings.stunToWin === 'never' ? undefined : rulings.stunToWin,
      healing: rulings.care ? healing.underCare : healing.perDay,
      melee: armed ? melee : undefined,
    },
    profiles: eachFighter(scene, (fighter) =>
      profile(scene, fighter, teams[fighter.side][fighter.place]!, remarks),
    ),
    reads,
  };
}

function makeSheet(scene: Dnd3Scene, fighter: Fighter<Combatant>, reads: string[], remarks: Remarks): Sheet {
  const { rules, teams } = scene;
  const { who, side, path } = fighter;
  const { keyAbility, points, baseWill } = makeCharacter(fighter, rules, reads, remarks);
  const keyedTo = rules.rulings.attackAbility === 'key' ? ABILITIES.indexOf(keyAbility) : undefined;
  const modes = new Modes(scene, fighter, keyedTo, reads);
  const attacks = menuOf(who.attack, (id) => modes.attack(id));
  const threatened = teams[other(side)].some(isArmed);
  if (threatened && who.hp === undefined)
    remarks.error(`${path}.hp`, 'is missing: a foe is armed, so it needs hit points');
  const aura = [...modesOf(who.defense), ...Object.keys(rules.defenses)].find(
    (id) => rules.defenses[id]!.aura !== undefined,
  );
  return {
    name: fighter.name,
    x: fighter.x,
    y: fighter.y,
    psionic: who.psionic,
    scores: ABILITIES.map((ability) => who.abilities[ability]),
    points,
    reserve: who.psionic ? who.reserve : 0,
    baseWill,
    initiative: who.initiative + modifier(who.abilities.dex),
    keyAbility: keyedTo,
    dcBonus: who.dcBonus,
    damageBonus: who.damageBonus,
    hardness: who.hardness,
    hp: threatened ? (who.hp ?? 0) : 0,
    ac: who.ac,
    speed: who.speed,
    concentration: who.concentration,
    weapon: weaponOf(fighter, remarks),
    target: who.target,
    attacks,
    strikes: attacks.options.findIndex(isStrike),
    alwaysInRange: modes.alwaysReach(attacks.options),
    defenses: menuOf(who.psionic ? who.defense : 'none', (id) => modes.defense(id)),
    guard:
      who.psionic && who.guard && aura !== undefined && teams[side].length > 1
        ? modes.defense(aura)
        : undefined,
  };
}

function weaponOf({ who, path, name }: Fighter<Combatant>, remarks: Remarks): Weapon | undefined {
  const { bonus, damage } = who.weapon;
  const used = modesOf(who.attack).includes(WEAPON);
  if (damage === undefined) {
    if (used || bonus !== 0)
      remarks.error(`${path}.weapon`, 'needs its damage, such as { bonus: 8, damage: 1d8+3 }');
    return undefined;
  }
  if (!used && !who.psionic && who.attack !== 'none')
    remarks.warn(
      `${path}.attack`,
      `${name} is armed but never strikes on its turn: write \`attack: weapon\`, or \`attack: none\` if you mean that`,
    );
  return { bonus, dice: parseThrow(damage) };
}

function profile(
  { teams, rules }: Dnd3Scene,
  fighter: Fighter<Combatant>,
  sheet: Sheet,
  remarks: Remarks,
): Profile {
  const { who } = fighter;
  const will = `Will ${signed(sheet.baseWill + modifier(who.abilities.wis))}`;
  const calling = who.class === undefined ? [] : [`level ${who.level} ${inWords(who.class)}`];
  const body = [
    ...(sheet.hp > 0 ? [`${sheet.hp} hp`, `AC ${sheet.ac}`] : []),
    ...(sheet.weapon ? [`weapon ${signed(sheet.weapon.bonus)} (${who.weapon.damage})`] : []),
  ];
  const kinds = new Set(teams[other(fighter.side)].map((foe) => foe.who.psionic));
  return {
    traits: who.psionic
      ? [
          ...calling,
          counted(sheet.points, 'point'),
          will,
          ...body,
          ...tacticTraits(who, rules),
          ...(sheet.guard ? ['guards its allies'] : []),
        ]
      : ['non-psionic', will, ...body, ...(sheet.strikes === NOTHING ? [] : ['attacks with weapon'])],
    damageUnit: kinds.size > 1 ? undefined : kinds.has(true) ? 'ability points' : 'rounds of stun',
    // Even so, a weapon can make attacks of opportunity.
    idle:
      sheet.strikes === NOTHING &&
      idleness(fighter, sheet.attacks.options, sheet.points - sheet.reserve, remarks) &&
      !sheet.weapon,
  };
}
