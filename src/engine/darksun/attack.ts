// One attack, from paying for it to the breach that it may make.
import { bitCount, lowestBit } from '../bits.js';
import { ATTACKS, DAMAGE, HITS } from '../counts.js';
import type { Dice } from '../dice/dice.js';
import { atLeast } from '../dice/dice.js';
import { slot } from '../dice/slots.js';
import type { Ending } from '../endings.js';
import { ONGOING, other } from '../endings.js';
import { bestAim } from '../groups/cone.js';
import type { Mind } from './mind.js';
import type { Mindscape } from './mindscape.js';
import { forceEntry, invade, savesAgainstSpells, startResealTimer, tryPower } from './open-mind.js';
import { dieIfHit, leastToHit } from './power.js';
import type { Attack } from './setup.js';
import { BREACHED, ROLL } from './setup.js';

/** `part` is where the slots of the round's first or second attack begin. */
export function attack(
  arena: Mindscape,
  dice: Dice,
  round: number,
  part: number,
  attacker: Mind,
  target: Mind,
): Ending {
  const { mode, sheet, side } = attacker;
  if (mode === undefined) return ONGOING;
  const subtle = sheet.calledShot && mode.special === 'subtle' && !target.aware;
  const called = subtle || (sheet.calledShot && mode.special === 'forced-entry' && !target.breached);
  const stack = attacker.stackOf(mode, subtle ? 1 : sheet.stack);
  if (stack === 0) return ONGOING;
  attacker.spendAttack();
  arena.pay(attacker, mode.cost * stack);
  arena.counts[ATTACKS + side]!++;
  arena.story?.attack(attacker, target, mode, stack, called);
  if (mode.aims !== undefined) return blast(arena, dice, round, part, attacker, target, stack);

  const slots = slot(round, attacker.seat, target.seat, part);
  const hit = rollToHit(
    arena,
    dice,
    slots,
    attacker,
    target,
    stack,
    penaltyOf(arena, attacker, mode, target) + (called ? arena.setup.calledShot : 0),
  );
  if (hit) arena.counts[HITS + side]!++;
  return land(arena, dice, slots, attacker, target, hit ? stack : 0, called);
}

/** What is added to the MAC that the roll hits, but for a called shot. */
function penaltyOf(arena: Mindscape, attacker: Mind, mode: Attack, target: Mind): number {
  const range = (attacker.side === target.side ? mode.allyPenalties! : mode.penalties)[target.place]!;
  const daze = attacker.dazed ? -arena.setup.dazed : 0;
  if (target.breached) return range + daze;
  const { id, perAttacker } = target.defense;
  return (
    range + daze + mode.chart[id]! - (perAttacker === 0 ? 0 : perAttacker * severalAttackers(arena, target))
  );
}

/** How many foes have declared an attack on a mind this round, or 0 if that is not several. */
function severalAttackers(arena: Mindscape, target: Mind): number {
  let attackers = 0;
  for (const foe of arena.foesOf(target))
    if (foe.target === target.place && foe.mode !== undefined && arena.stands(foe)) attackers++;
  return attackers > 1 ? attackers : 0;
}

export function canBlock(blocker: Mind, attacker: Mind): boolean {
  const { block } = blocker.sheet;
  return (
    block !== undefined &&
    blocker.attacksLeft > 0 &&
    blocker.points >= block.cost &&
    ((block.reaches >> attacker.place) & 1) === 1
  );
}

function rollToHit(
  arena: Mindscape,
  dice: Dice,
  slots: number,
  attacker: Mind,
  target: Mind,
  stack: number,
  penalty: number,
): boolean {
  const least = leastToHit(attacker.sheet.mthac0 + penalty - target.sheet.mac);
  const { block } = target.sheet;
  if (block === undefined || (block.when === 'stacked' && stack === 1) || !canBlock(target, attacker)) {
    const hit = dice.ask(slots + ROLL.hit, 20, atLeast, least);
    arena.story?.toHit(attacker, target, penalty, hit);
    return hit;
  }
  target.spendAttack();
  arena.pay(target, block.cost);
  const attackDie = dice.ask(slots + ROLL.hit, 20, dieIfHit, least);
  arena.story?.toHit(attacker, target, penalty, attackDie > 0);
  const blockPenalty = block.penalties[attacker.place]! - (target.dazed ? arena.setup.dazed : 0);
  const blockDie = dice.ask(
    slots + ROLL.block,
    20,
    dieIfHit,
    leastToHit(target.sheet.mthac0 + blockPenalty - attacker.sheet.mac),
  );
  arena.story?.block(target, attacker, blockPenalty, blockDie, attackDie);
  return attackDie > 0 && (blockDie === 0 || attackDie <= blockDie);
}

/** One roll against everyone in the cone, allies too. It is one hit if it hits any foe. */
function blast(
  arena: Mindscape,
  dice: Dice,
  round: number,
  part: number,
  attacker: Mind,
  target: Mind,
  stack: number,
): Ending {
  const mode = attacker.mode!;
  const exposedFoes = arena.exposed(other(attacker.side));
  const exposedAllies = arena.exposed(attacker.side);
  const aim = bestAim(mode.aims!, exposedFoes, exposedAllies, target.place);
  const foes = aim.foes & exposedFoes;
  const allies = aim.allies & exposedAllies;
  const hitSlot = slot(round, attacker.seat, target.seat, part + ROLL.hit);
  // The face matters only if there are several to compare it with.
  const die = bitCount(foes) + bitCount(allies) > 1 ? dice.roll(hitSlot, 20) : 0;
  let ending = ONGOING;
  let hitAFoe = false;
  for (const team of arena.teams) {
    const hostile = team[0]!.side !== attacker.side;
    for (let left = hostile ? foes : allies; left !== 0; left &= left - 1) {
      const victim = team[lowestBit(left)]!;
      const penalty = penaltyOf(arena, attacker, mode, victim);
      const least = leastToHit(attacker.sheet.mthac0 + penalty - victim.sheet.mac);
      const hit = die === 0 ? dice.ask(hitSlot, 20, atLeast, least) : die >= least;
      arena.story?.toHit(attacker, victim, penalty, hit, die);
      hitAFoe ||= hit && hostile;
      const after = land(
        arena,
        dice,
        slot(round, attacker.seat, victim.seat, part),
        attacker,
        victim,
        hit ? stack : 0,
        false,
      );
      if (after !== ONGOING) ending = after;
    }
  }
  if (hitAFoe) arena.counts[HITS + attacker.side]!++;
  return ending;
}

/** What an attack does to one mind. `units` is its stack if it hit, and 0 if it did not. */
function land(
  arena: Mindscape,
  dice: Dice,
  slots: number,
  attacker: Mind,
  target: Mind,
  units: number,
  called: boolean,
): Ending {
  const mode = attacker.mode!;
  const { victory } = arena.setup;
  const hostile = attacker.side !== target.side;
  const wasBreached = target.breached;
  if (hostile) attacker.closeOn(target);
  if (units > 0) {
    const ending = (wasBreached ? invade : drain)(arena, dice, slots + ROLL.damage, attacker, target, units);
    if (!arena.stands(target)) return ending;
    if (mode.special === 'compels' && attacker.sheet.power !== undefined) attacker.compel(target);
  }

  const subtle = called && mode.special === 'subtle';
  if (
    !subtle ||
    savesAgainstSpells(arena, dice, slots + ROLL.notice, target, 'to notice', target.sheet.notice)
  ) {
    if (!target.aware) arena.story?.notices(target);
    target.notice(mode);
  }
  if (target.needsResealTimer) startResealTimer(arena, dice, slots + ROLL.timer, target);
  if (units === 0 || wasBreached) return ONGOING;
  if (!target.breached)
    return called && !subtle && victory !== 'death'
      ? forceEntry(arena, dice, slots, attacker, target)
      : ONGOING;
  return mode.aims === undefined && attacker.canTryPowerOn(target)
    ? tryPower(arena, dice, slots + ROLL.power, attacker, target)
    : ONGOING;
}

function drain(
  arena: Mindscape,
  dice: Dice,
  damageSlot: number,
  attacker: Mind,
  target: Mind,
  units: number,
): Ending {
  const { breachAtZero, victory } = arena.setup;
  const thrown = attacker.mode!.dice;
  const damage = Math.max(0, dice.sum(damageSlot, thrown)) * units;
  if (attacker.side !== target.side) arena.counts[DAMAGE + attacker.side]! += damage;
  const breached = breachAtZero ? damage >= target.points : damage > target.points;
  target.lose(damage);
  arena.story?.damage(target, thrown, units, damage, breached);
  if (!breached) return ONGOING;
  target.breach();
  return victory === 'breach' ? arena.defeat(target, BREACHED) : ONGOING;
}
