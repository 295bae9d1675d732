// What the rule text is given of a combatant, and what reports say of it.
import { startingPoints, tacticTraits } from '../combatant.js';
import type { Sheet } from '../compile/cell-data.js';
import { other } from '../endings.js';
import type { Fighter } from '../groups/roster.js';
import { isIdle, OUT_OF_RANGE, TOO_FEW_POINTS } from '../idle.js';
import { LIMITS } from '../limits.js';
import type { Profile, Remarks, Scene } from '../ruleset.js';
import type { Probe } from '../text-ruleset.js';
import type { MatrixRules, Minded } from './fields.js';

/** Far above any strength that is rolled, and low enough that no product passes 32 bits. */
const LARGEST_BOTTOM = 20_000;

/** A fraction that rounds whole numbers down as the scale does, since rule text has no decimals. */
function fractionOf(scale: number): { readonly scaleTop: number; readonly scaleBottom: number } {
  let [scaleTop, scaleBottom] = [0, 1];
  for (let bottom = 1; bottom <= LARGEST_BOTTOM && scale - scaleTop / scaleBottom > 1e-14; bottom++) {
    const top = Math.floor(bottom * scale + 1e-9);
    if (top * scaleBottom > scaleTop * bottom) [scaleTop, scaleBottom] = [top, bottom];
  }
  return { scaleTop, scaleBottom };
}

/** Without `points`, the rule text works out a psionic's strength. */
export function sharedSheet(fighter: Fighter<Minded>, points: number | undefined, remarks: Remarks): Sheet {
  const { who } = fighter;
  if (!who.psionic) return { fields: { ...who, points: 0, attack: 'none', defense: 'none' }, private: {} };
  return points === undefined
    ? { fields: who, private: { derivesPoints: true, ...fractionOf(who.pointsScale) } }
    : { fields: { ...who, points: startingPoints(points, fighter, remarks) }, private: {} };
}

/** `traitsOf` is given the most strength that it can have, before and after its scale. */
export function sharedProfile(
  { rules, teams }: Scene<MatrixRules, Minded>,
  fighter: Fighter<Minded>,
  sheet: Sheet,
  probe: Probe,
  remarks: Remarks,
  traitsOf: (unscaled: number, scaled: number) => readonly string[],
): Profile {
  const { who } = fighter;
  const foe = teams[other(fighter.side)][0]!;
  const { derivesPoints } = sheet.private;
  const most = derivesPoints
    ? Math.round(probe.average('mostRolled', fighter, foe))
    : (sheet.fields.points as number);
  const scaled = derivesPoints ? startingPoints(most, fighter, remarks) : most;
  const needs = {
    inRange: foe.who.psionic ? OUT_OF_RANGE : 'only a blast within its range can reach a non-psionic',
    mayKnow: 'it has too few powers to know those modes',
    mayBeStrongEnough: `it takes an attack strength of ${rules.blast.leastStrength} to attack a non-psionic`,
    mayAfford: TOO_FEW_POINTS,
  };
  const helm = who.helm ? ['helm of telepathy'] : [];
  return {
    traits: who.psionic
      ? [...traitsOf(most, scaled), `${who.hp} hp`, ...helm, ...tacticTraits(who, rules)]
      : [`non-psionic ${who.class}`, `Int ${who.abilities.int}`, `Wis ${who.abilities.wis}`, ...helm],
    damageUnit: 'strength points',
    idle: scaled <= LIMITS.points && isIdle(fighter, needs, probe, remarks),
  };
}
