import { bitsWhere } from '../bits.js';
import { idleness, tacticTraits } from '../combatant.js';
import { other } from '../endings.js';
import type { Fighter } from '../groups/roster.js';
import { feetBetween } from '../groups/roster.js';
import { inWords } from '../names.js';
import type { Matchup, Profile, Remarks, Scene } from '../ruleset.js';
import { eachFighter } from '../ruleset.js';
import { menuOf, modesOf } from '../tactics.js';
import { makeCharacter } from './character.js';
import type { Combatant, Rules } from './fields.js';
import { NATURAL_DEFENSE } from './fields.js';
import { hasFreeBarrier, Modes } from './modes.js';
import { powerOf } from './power.js';
import type { Setup, Sheet } from './setup.js';

type DarkSunScene = Scene<Rules, Combatant>;

export function setUp(scene: DarkSunScene, remarks: Remarks): Matchup<Setup> | undefined {
  const { rulings, modifiers, recovery, defenses } = scene.rules;
  if (defenses[NATURAL_DEFENSE] === undefined) {
    remarks.error('rules.defenses', `${NATURAL_DEFENSE} cannot be removed: every mind falls back on it`);
    return undefined;
  }
  const calling = scene.teams.flat().some(({ who }) => who.psionic && who.calledShot);
  const reads = [
    'rulings',
    'recovery',
    ...(calling ? ['modifiers.calledShot'] : []),
    ...(rulings.victory === 'breach' ? [] : ['modifiers.dazed']),
  ];
  const teams = eachFighter(scene, (fighter) => makeSheet(scene, fighter, reads, remarks));
  return {
    setup: {
      teams,
      surprise: scene.surprise,
      maxRounds: scene.maxRounds,
      victory: rulings.victory,
      forcedEntryHits: !calling || rulings.forcedEntryHits === 'never' ? undefined : rulings.forcedEntryHits,
      breachAtZero: rulings.breachAt === 'zero',
      calledShot: calling ? modifiers.calledShot : 0,
      dazed: modifiers.dazed,
      ...recovery,
    },
    profiles: eachFighter(scene, (fighter) =>
      profile(scene.rules, fighter, teams[fighter.side][fighter.place]!, remarks),
    ),
    reads,
  };
}

function makeSheet(
  { rules, teams, surprise }: DarkSunScene,
  fighter: Fighter<Combatant>,
  reads: string[],
  remarks: Remarks,
): Sheet {
  const { who, side, path, name, x, y } = fighter;
  const { victory, maxStack } = rules.rulings;
  const foes = teams[other(side)];
  const modes = new Modes(rules, fighter, teams[side], foes, reads);
  if (who.psionic && who.stack > maxStack)
    remarks.error(
      `${path}.stack`,
      `expected a whole number from 1 to ${maxStack} (the ruling maxStack), but found ${who.stack}`,
    );

  const attackers = foes.filter((foe) => foe.who.psionic && modesOf(foe.who.attack).length > 0);
  const isSubtle = ({ who: foe }: Fighter<Combatant>): boolean =>
    foe.calledShot && modesOf(foe.attack).some((id) => rules.attacks[id]!.special === 'subtle');
  const needs = {
    save:
      (victory !== 'breach' && attackers.length > 0) ||
      (surprise === other(side) && attackers.some(isSubtle)),
    hp: victory === 'death' && attackers.length > 0,
  };
  const attacks = menuOf(who.psionic ? who.attack : 'none', (id) => modes.attack(id));

  const block = (): Sheet['block'] => {
    const id = Object.keys(rules.attacks).find((each) => rules.attacks[each]!.special === 'block');
    if (id === undefined) remarks.error(`${path}.block`, 'these rules have no attack mode that can block');
    return id === undefined ? undefined : { ...modes.reach(id), when: who.block };
  };
  const power = (): Sheet['power'] => ({
    ...powerOf(fighter, remarks),
    reaches: bitsWhere(
      foes,
      (foe) => feetBetween(fighter, foe) <= (who.power.range ?? Number.POSITIVE_INFINITY),
    ),
  });
  return {
    name,
    x,
    y,
    psionic: who.psionic,
    ...makeCharacter(fighter, rules, needs, reads, remarks),
    reserve: who.reserve,
    stack: who.psionic ? who.stack : 1,
    calledShot: who.psionic && who.calledShot,
    target: who.target,
    attacks,
    defenses: menuOf(who.psionic ? who.defense : 'none', (id) => modes.defense(id)),
    fallback: modes.fallback(),
    block: who.psionic && who.block !== 'never' ? block() : undefined,
    power: victory === 'power' && attacks.options.length > 0 ? power() : undefined,
  };
}

function profile(rules: Rules, fighter: Fighter<Combatant>, sheet: Sheet, remarks: Remarks): Profile {
  const { who } = fighter;
  const mind = [`MAC ${sheet.mac}`, `${sheet.points} psp`, ...(sheet.hp > 0 ? [`${sheet.hp} hp`] : [])];
  const defense = who.defense === 'none' && hasFreeBarrier(who, rules) ? NATURAL_DEFENSE : who.defense;
  const habits = [
    sheet.stack > 1 && `stacks ×${sheet.stack}`,
    sheet.calledShot && 'calls its shots',
    sheet.block && `blocks ${who.block === 'always' ? 'always' : 'stacked attacks'}`,
    sheet.power && `power of MAC ${sheet.power.mac} and cost ${sheet.power.cost}`,
  ].filter((habit) => typeof habit === 'string');
  return {
    traits: who.psionic
      ? [
          `level ${who.level} ${inWords(who.class)}`,
          `MTHAC0 ${sheet.mthac0}`,
          ...mind,
          ...tacticTraits({ ...who, defense }, rules),
          ...habits,
        ]
      : ['non-psionic', ...mind],
    damageUnit: 'psp',
    idle: idleness(fighter, sheet.attacks.options, sheet.points - sheet.reserve, remarks),
  };
}
