import { ATTACKS, HITS } from '../counts.js';
import type { Dice } from '../dice/dice.js';
import { atLeast } from '../dice/dice.js';
import { slot } from '../dice/slots.js';
import type { Ending } from '../endings.js';
import { ONGOING } from '../endings.js';
import { feetBetween } from '../groups/roster.js';
import type { Battlefield } from './battlefield.js';
import type { Mind } from './mind.js';
import type { Attack } from './setup.js';
import { CUT_DOWN, DEX, HP_DAMAGE, ROLL, STR } from './setup.js';

/** The fight goes on, but the attack that was being made is lost. */
export const INTERRUPTED: Ending = -2;

/** Positions are rounded to thousandths of a foot, which must not leave one that has closed out of reach. */
const SLACK = 0.003;

/** It moves straight at its target, and strikes if one move brings it within reach. If not, it moves again. */
export function closeAndStrike(
  field: Battlefield,
  dice: Dice,
  slots: number,
  attacker: Mind,
  target: Mind,
): Ending {
  const { speed } = attacker.sheet;
  const gap = feetBetween(attacker, target) - field.setup.melee!.reach;
  if (gap > SLACK) {
    const feet = Math.min(gap, 2 * speed);
    attacker.moveToward(target, feet);
    field.story?.moves(attacker, target, feet);
  }
  return gap > speed + SLACK
    ? ONGOING
    : strike(field, dice, slots + ROLL.save, slots + ROLL.damage, attacker, target);
}

function strike(
  field: Battlefield,
  dice: Dice,
  hitSlot: number,
  damageSlot: number,
  attacker: Mind,
  target: Mind,
): Ending {
  const { counts } = field;
  const weapon = attacker.sheet.weapon!;
  const reeling = target.stunned || target.helpless;
  const bonus = weapon.bonus + attacker.penalty(STR) + (reeling ? field.setup.melee!.stunnedBonus : 0);
  const ac =
    target.sheet.ac +
    target.penalty(DEX) -
    (reeling || target.flatFooted ? Math.max(0, target.modifier(DEX)) : 0);
  // A natural 1 misses and a natural 20 hits.
  const hit = dice.ask(hitSlot, 20, atLeast, Math.max(2, Math.min(20, ac - bonus)));
  counts[ATTACKS + attacker.side]!++;
  field.story?.strike(attacker, target, bonus, ac, hit);
  if (!hit) return ONGOING;
  const damage = Math.max(1, dice.sum(damageSlot, weapon.dice) + attacker.penalty(STR));
  counts[HITS + attacker.side]!++;
  counts[HP_DAMAGE + attacker.side]! += damage;
  target.takeWound(damage);
  field.story?.wounded(attacker, target, damage);
  return target.hp === 0 ? field.defeat(target, CUT_DOWN) : ONGOING;
}

/** Each armed foe within reach may strike at one that uses a mode, and each wound tests its Concentration. */
export function drawOpportunities(
  field: Battlefield,
  dice: Dice,
  round: number,
  user: Mind,
  attack: Attack,
): Ending {
  const { reach, concentrationDc } = field.setup.melee!;
  let outcome = ONGOING;
  for (const foe of field.foesOf(user)) {
    if (!field.stands(foe) || feetBetween(foe, user) > reach + SLACK || !foe.seizesOpportunity()) continue;
    const slots = slot(round, foe.seat, user.seat, 0);
    const before = user.hp;
    field.story?.opportunity(foe);
    const ending = strike(field, dice, slots + ROLL.opportunity, slots + ROLL.opportunityDamage, foe, user);
    if (!field.stands(user)) return ending === ONGOING ? INTERRUPTED : ending;
    if (user.hp === before || outcome === INTERRUPTED) continue;
    const dc = concentrationDc + before - user.hp + attack.level;
    const kept = dice.ask(slots + ROLL.concentration, 20, atLeast, dc - user.sheet.concentration);
    field.story?.concentrates(user, dc, kept);
    if (!kept) outcome = INTERRUPTED;
  }
  return outcome;
}
