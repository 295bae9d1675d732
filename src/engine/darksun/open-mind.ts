// What can be done to a mind that is breached or forced open, and how it closes again.
import type { Dice } from '../dice/dice.js';
import { atLeast } from '../dice/dice.js';
import type { Ending } from '../endings.js';
import { ONGOING } from '../endings.js';
import type { Mind } from './mind.js';
import type { Mindscape } from './mindscape.js';
import { leastToHit } from './power.js';
import { DEAD, FORCED_ENTRY, FORCED_OPEN, HP_DAMAGE, OVERPOWERED, ROLL, ROUND_ROLL } from './setup.js';

export function savesAgainstSpells(
  arena: Mindscape,
  dice: Dice,
  slot: number,
  mind: Mind,
  purpose: string,
  bonus = 0,
): boolean {
  const modifier = bonus + (mind.dazed ? arena.setup.dazed : 0);
  const saved = dice.ask(slot, 20, atLeast, mind.sheet.save - modifier);
  arena.story?.save(mind, purpose, modifier, saved);
  return saved;
}

/** Counts a called hit on a defending mind, and forces entry if it is the last that was needed. */
export function forceEntry(
  arena: Mindscape,
  dice: Dice,
  slots: number,
  attacker: Mind,
  target: Mind,
): Ending {
  const { forcedEntryHits, victory } = arena.setup;
  if (forcedEntryHits === undefined) return ONGOING;
  const hits = attacker.scoreCalledHit(target);
  arena.story?.calledHit(attacker, hits, forcedEntryHits);
  if (hits < forcedEntryHits) return ONGOING;
  attacker.forceOpen(target);
  if (victory === 'breach') return byForcedEntry(arena, attacker, arena.defeat(target, FORCED_OPEN));
  const atOnce = attacker.attacksLeft === 0 && attacker.canTryPowerOn(target);
  return atOnce ? tryPower(arena, dice, slots + ROLL.power, attacker, target) : ONGOING;
}

function byForcedEntry(arena: Mindscape, winner: Mind, ending: Ending): Ending {
  if (ending !== ONGOING) arena.counts[FORCED_ENTRY + winner.side]!++;
  return ending;
}

export function tryPower(arena: Mindscape, dice: Dice, slot: number, user: Mind, target: Mind): Ending {
  const power = user.sheet.power!;
  const penalty = user.dazed ? -arena.setup.dazed : 0;
  const works = dice.ask(slot, 20, atLeast, leastToHit(user.sheet.mthac0 + penalty - power.mac));
  arena.pay(user, works ? power.cost : power.failCost);
  arena.story?.power(user, target, penalty, works);
  if (!works) return ONGOING;
  const ending = arena.defeat(target, OVERPOWERED);
  return target.isOpenTo(user) && !target.breached ? byForcedEntry(arena, user, ending) : ending;
}

/** A hit on a breached mind. Only wounds are multiplied by the stack. */
export function invade(
  arena: Mindscape,
  dice: Dice,
  slot: number,
  attacker: Mind,
  target: Mind,
  units: number,
): Ending {
  const { invades, invadeDice } = attacker.mode!;
  if (invades === undefined) return ONGOING;
  const wounds = invades === 'wounds';
  const amount =
    invades === 'shorts-out' ? 0 : Math.max(0, dice.sum(slot, invadeDice)) * (wounds ? units : 1);
  target.suffer(invades, amount);
  arena.story?.invaded(target, invades, invadeDice, wounds ? units : 1, amount);
  if (!wounds) return ONGOING;
  if (attacker.side !== target.side) arena.counts[HP_DAMAGE + attacker.side]! += amount;
  return arena.setup.victory === 'death' && target.hp === 0 ? arena.defeat(target, DEAD) : ONGOING;
}

export function startResealTimer(arena: Mindscape, dice: Dice, slot: number, mind: Mind): void {
  const rounds = dice.roll(slot, arena.setup.resealDie);
  mind.resealIn(rounds);
  arena.story?.resealTimer(mind, rounds);
}

export function tryToReseal(arena: Mindscape, dice: Dice, slots: number, mind: Mind): void {
  if (savesAgainstSpells(arena, dice, slots + ROUND_ROLL.reseal, mind, 'to reseal')) mind.reseal();
  else startResealTimer(arena, dice, slots + ROUND_ROLL.timer, mind);
}
