// What reports and replays say of a combatant.

import { ABILITY_NAMES } from '../../abilities.js';
import type { FilledSheet } from '../../compile/cell-data.js';
import { other } from '../../endings.js';
import type { Combatant } from '../../groups/roster.js';
import type { CellInput, Description, Diagnostics } from '../../ruleset.js';
import { inWords, signed } from '../../words.js';
import { pointsInWords, tacticTraits } from '../common.js';
import type { Probe } from '../from-text.js';
import { isIdle, OUT_OF_RANGE, TOO_FEW_POINTS } from '../idle.js';
import { scoresOf } from './abilities.js';
import type { Rules, Sheet } from './fields.js';
import { isArmed, strikes } from './sheet.js';

type Dnd3Input = CellInput<Rules, Sheet>;

export function describe(
  input: Dnd3Input,
  combatant: Combatant<Sheet>,
  filled: FilledSheet,
  probe: Probe,
  diagnostics: Diagnostics,
): Description {
  const { sheet } = combatant;
  const foes = input.teams[other(combatant.side)];
  const will = `Will ${signed(Math.round(probe.average('will', foes[0]!, combatant)))}`;
  const calling = sheet.class === undefined ? [] : [`level ${sheet.level} ${inWords(sheet.class)}`];
  const body = [
    ...scoresOf(sheet).lacking.map((ability) => `no ${ABILITY_NAMES[ability]}`),
    ...(foes.some(isArmed) ? [`${sheet.hp} hp`, `AC ${sheet.ac}`] : []),
    ...(isArmed(combatant) ? [`weapon ${signed(sheet.weapon.bonus)} (${sheet.weapon.damage})`] : []),
  ];
  const kinds = new Set(foes.map((foe) => foe.sheet.psionic));
  return {
    traits: sheet.psionic
      ? [
          ...calling,
          pointsInWords(filled.fields.points),
          will,
          ...body,
          ...new Set(sheet.feats?.map(inWords)),
          ...tacticTraits(sheet, input.rules),
          ...(filled.private.guards ? ['guards its allies'] : []),
        ]
      : ['non-psionic', will, ...body, ...(strikes(combatant) ? ['attacks with weapon'] : [])],
    damageUnit: kinds.size > 1 ? undefined : kinds.has(true) ? 'ability points' : 'rounds of stun',
    // Even one that never strikes on its turn can make attacks of opportunity.
    idle: !strikes(combatant) && neverAttacks(input, combatant, probe, diagnostics) && !isArmed(combatant),
  };
}

/** With a warning, if so. */
function neverAttacks(
  { teams }: Dnd3Input,
  combatant: Combatant<Sheet>,
  probe: Probe,
  diagnostics: Diagnostics,
): boolean {
  const someoneMoves = teams.flat().some(strikes);
  const needs = someoneMoves
    ? { affordable: TOO_FEW_POINTS }
    : { inRange: OUT_OF_RANGE, usable: TOO_FEW_POINTS };
  return isIdle(combatant, needs, probe, diagnostics);
}
