// What reports and replays say of a combatant, and of the numbers that a cell rests on.

import type { FilledSheet } from '../../compile/cell-data.js';
import type { Combatant } from '../../groups/roster.js';
import { feetBetween } from '../../groups/roster.js';
import type { Description, Diagnostics } from '../../ruleset.js';
import { amountChosenInWords } from '../../tactics/words.js';
import { inWords } from '../../words.js';
import { pointsInWords, tacticTraits } from '../common.js';
import type { Probe } from '../from-text.js';
import { isIdle, OUT_OF_RANGE, TOO_FEW_POINTS } from '../idle.js';
import type { Sheet } from './fields.js';
import { NATURAL_DEFENSE } from './fields.js';
import { checkPower } from './power.js';
import type { DarkSunInput } from './sheet.js';
import { hasFreeBarrier, needsOf } from './sheet.js';

export function describe(
  input: DarkSunInput,
  combatant: Combatant<Sheet>,
  { fields }: FilledSheet,
  probe: Probe,
  diagnostics: Diagnostics,
): Description {
  const { rules } = input;
  const { sheet } = combatant;
  const hasPower = rules.rulings.victory === 'power' && probe.holdsForSomeAttack('inRange', combatant);
  if (hasPower) checkPower(combatant, diagnostics);
  const mind = [
    `MAC ${fields.mac}`,
    pointsInWords(fields.points, 'psp'),
    ...(needsOf(input, combatant).hp ? [`${sheet.hp} hp`] : []),
  ];
  const defense = sheet.defense === 'none' && hasFreeBarrier(sheet, rules) ? NATURAL_DEFENSE : sheet.defense;
  const habits = [
    sheet.stack !== 1 &&
      !('play' in sheet && Array.isArray(sheet.play)) &&
      `stacks ×${amountChosenInWords(sheet.stack)}`,
    sheet.calledShot && 'calls its shots',
    sheet.block !== 'never' && `blocks ${sheet.block === 'always' ? 'always' : 'stacked attacks'}`,
    hasPower && `power of MAC ${sheet.power.mac} and cost ${sheet.power.cost}`,
  ].filter((habit) => typeof habit === 'string');
  return {
    traits: sheet.psionic
      ? [
          `level ${sheet.level} ${inWords(sheet.class)}`,
          `MTHAC0 ${fields.mthac0}`,
          ...mind,
          ...tacticTraits({ ...sheet, defense }, rules),
          ...habits,
        ]
      : ['non-psionic', ...mind],
    damageUnit: 'psp',
    idle: isIdle(combatant, { inRange: OUT_OF_RANGE, usable: TOO_FEW_POINTS }, probe, diagnostics),
  };
}

/** The ranges are borrowed, but within the shortest of all it makes no difference which mode has which. */
export function restsOn({ rules, teams: [a, b] }: DarkSunInput, reads: readonly string[]): readonly string[] {
  const close = Math.min(...Object.values(rules.attacks).map((mode) => mode.shortRange ?? mode.range));
  const isClose = a.every((one) => b.every((other) => feetBetween(one, other) <= close));
  return isClose
    ? reads.filter((path) => !/^attacks\.[^.]+\.(shortRange|mediumRange|range)$/.test(path))
    : reads;
}
