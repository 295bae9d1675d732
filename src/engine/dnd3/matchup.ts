import { ABILITIES, tacticTraits, warnIdle } from '../combatant.js';
import { parseThrow } from '../dice/notation.js';
import type { Side } from '../endings.js';
import { A, B, other, SIDE_NAMES } from '../endings.js';
import { counted, inWords, modeName, signed } from '../names.js';
import type { Matchup, Profile, Remarks, Scene } from '../ruleset.js';
import { affordable, menuOf, modesOf } from '../tactics.js';
import { makeCharacter } from './character.js';
import type { Combatant, Rules } from './fields.js';
import { NONPSIONIC, UNANSWERED } from './fields.js';
import type { Attack, Defense, Setup, Sheet } from './setup.js';
import { modifier } from './setup.js';

type Dnd3Scene = Scene<Rules, Combatant>;

export function setUp(scene: Dnd3Scene, remarks: Remarks): Matchup<Setup> {
  const { rulings } = scene.rules;
  const reads = ['attackAbility', 'damageLowersModifiers', 'naturalSaves', 'victory'].map(
    (key) => `rulings.${key}`,
  );
  if (scene.sides.some((who) => !who.psionic)) reads.push('rulings.stunToWin');
  const sheets = [makeSheet(scene, A, reads, remarks), makeSheet(scene, B, reads, remarks)] as const;
  return {
    setup: {
      sheets,
      surprise: scene.surprise,
      maxRounds: scene.maxRounds,
      damageLowersModifiers: rulings.damageLowersModifiers,
      naturalSaves: rulings.naturalSaves,
      toTheDeath: rulings.victory === 'death',
      stunToWin: rulings.stunToWin === 'never' ? undefined : rulings.stunToWin,
    },
    sides: [profile(scene, A, sheets[A], remarks), profile(scene, B, sheets[B], remarks)],
    reads,
  };
}

function makeSheet(
  { rules, sides, distance }: Dnd3Scene,
  side: Side,
  reads: string[],
  remarks: Remarks,
): Sheet {
  const who = sides[side];
  const foe = sides[other(side)];
  const { keyAbility, points, baseWill } = makeCharacter(who, side, rules, reads, remarks);
  const keyedTo = rules.rulings.attackAbility === 'key' ? ABILITIES.indexOf(keyAbility) : undefined;
  const closeRange = rules.closeRange.base + rules.closeRange.perTwoLevels * Math.floor(who.level / 2);
  const columns = foe.psionic ? [UNANSWERED, ...modesOf(foe.defense)] : [NONPSIONIC];

  const attack = (id: string): Attack | undefined => {
    const mode = rules.attacks[id]!;
    reads.push(`attacks.${id}`);
    if (mode.range === 'close') reads.push('closeRange');
    if (distance > (mode.range === 'close' ? closeRange : mode.range)) return undefined;
    for (const column of columns) reads.push(`chart.${id}.${column}`);
    const dice = parseThrow(foe.psionic ? mode.damage : (mode.stun ?? mode.damage));
    return {
      name: modeName(id, mode),
      cost: mode.cost,
      keyedTo: keyedTo ?? ABILITIES.indexOf(mode.ability),
      damages: ABILITIES.indexOf(mode.ability),
      dice: { count: dice.count, sides: dice.sides, bonus: dice.bonus + who.damageBonus },
      ignoresHardness: mode.ignoresHardness ?? false,
      chart: columns.map((column) => rules.chart[id]![column]!),
    };
  };

  const defense = (id: string): Defense => {
    const mode = rules.defenses[id]!;
    reads.push(`defenses.${id}`);
    return { name: modeName(id, mode), cost: mode.cost, hardness: mode.hardness };
  };

  return {
    name: who.name ?? SIDE_NAMES[side],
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
    attacks: menuOf(who.psionic ? who.attack : 'none', attack),
    defenses: menuOf(who.psionic ? who.defense : 'none', defense),
  };
}

function profile({ sides, rules }: Dnd3Scene, side: Side, sheet: Sheet, remarks: Remarks): Profile {
  const who = sides[side];
  const { options } = sheet.attacks;
  const idle = affordable(options, sheet.points - sheet.reserve) === 0;
  if (idle && who.psionic) {
    warnIdle(
      side,
      who.attack,
      options.length === 0 ? 'the foe is out of range' : 'it has too few points',
      remarks,
    );
  }
  const will = `Will ${signed(sheet.baseWill + modifier(who.abilities.wis))}`;
  const calling = who.class === undefined ? [] : [`level ${who.level} ${inWords(who.class)}`];
  return {
    traits: who.psionic
      ? [...calling, counted(sheet.points, 'point'), will, ...tacticTraits(who, rules)]
      : ['non-psionic', will],
    damageUnit: sides[other(side)].psionic ? 'ability points' : 'rounds of stun',
    idle,
  };
}
