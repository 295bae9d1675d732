// What reports and replays say of a combatant, and of the numbers that a cell rests on.
import { tacticTraits } from '../combatant.js';
import type { Sheet } from '../compile/cell-data.js';
import type { Fighter } from '../groups/roster.js';
import { feetBetween } from '../groups/roster.js';
import { isIdle, OUT_OF_RANGE, TOO_FEW_POINTS } from '../idle.js';
import { inWords } from '../names.js';
import type { Profile, Remarks } from '../ruleset.js';
import type { Probe } from '../text-ruleset.js';
import type { Combatant } from './fields.js';
import { NATURAL_DEFENSE } from './fields.js';
import { checkPower } from './power.js';
import type { DarkSunScene } from './sheet.js';
import { hasFreeBarrier, needsOf } from './sheet.js';

export function profileOf(
  scene: DarkSunScene,
  fighter: Fighter<Combatant>,
  { fields }: Sheet,
  probe: Probe,
  remarks: Remarks,
): Profile {
  const { rules } = scene;
  const { who } = fighter;
  const hasPower = rules.rulings.victory === 'power' && probe.holdsForSomeAttack('inRange', fighter);
  if (hasPower) checkPower(fighter, remarks);
  const mind = [
    `MAC ${fields.mac}`,
    `${fields.points} psp`,
    ...(needsOf(scene, fighter).hp ? [`${who.hp} hp`] : []),
  ];
  const defense = who.defense === 'none' && hasFreeBarrier(who, rules) ? NATURAL_DEFENSE : who.defense;
  const habits = [
    who.stack > 1 && `stacks ×${who.stack}`,
    who.calledShot && 'calls its shots',
    who.block !== 'never' && `blocks ${who.block === 'always' ? 'always' : 'stacked attacks'}`,
    hasPower && `power of MAC ${who.power.mac} and cost ${who.power.cost}`,
  ].filter((habit) => typeof habit === 'string');
  return {
    traits: who.psionic
      ? [
          `level ${who.level} ${inWords(who.class)}`,
          `MTHAC0 ${fields.mthac0}`,
          ...mind,
          ...tacticTraits({ ...who, defense }, rules),
          ...habits,
        ]
      : ['non-psionic', ...mind],
    damageUnit: 'psp',
    idle: isIdle(fighter, { inRange: OUT_OF_RANGE, usable: TOO_FEW_POINTS }, probe, remarks),
  };
}

/** The ranges are borrowed, but within the shortest of all it makes no difference which mode has which. */
export function restsOn({ rules, teams: [a, b] }: DarkSunScene, reads: readonly string[]): readonly string[] {
  const close = Math.min(...Object.values(rules.attacks).map((mode) => mode.shortRange ?? mode.range));
  const isClose = a.every((one) => b.every((other) => feetBetween(one, other) <= close));
  return isClose
    ? reads.filter((path) => !/^attacks\.[^.]+\.(shortRange|mediumRange|range)$/.test(path))
    : reads;
}
