// One use of an attack mode, from paying for it to the harm that it does.
import { ATTACKS, DAMAGE, HITS } from '../counts.js';
import type { Dice } from '../dice/dice.js';
import { slot } from '../dice/slots.js';
import type { Ending } from '../endings.js';
import { ONGOING, other } from '../endings.js';
import { bestAim } from '../groups/cone.js';
import { auraOver, raiseGuards } from './aura.js';
import type { Battlefield } from './battlefield.js';
import type { Mind } from './mind.js';
import { loneSaveFails, naturalLoneSaveFails, naturalSaveFails, saveFails } from './save.js';
import type { Attack } from './setup.js';
import { CON, DEAD, HELPLESS, ROLL, STUNNED, WIS } from './setup.js';
import { drawOpportunities, INTERRUPTED } from './weapons.js';

/** `slots` are the attacker's against the target in this round. */
export function useMode(
  field: Battlefield,
  dice: Dice,
  round: number,
  slots: number,
  attacker: Mind,
  attack: Attack,
  target: Mind,
): Ending {
  attacker.pay(attack.cost);
  field.counts[ATTACKS + attacker.side]!++;
  field.story?.attack(attacker, attack, target);
  if (field.setup.melee !== undefined) {
    const ending = drawOpportunities(field, dice, round, attacker, attack);
    if (ending !== ONGOING) return ending === INTERRUPTED ? ONGOING : ending;
  }
  if (field.inGroups) {
    field.lowerDefenses();
    if (attack.cone) return blast(field, dice, round, attacker, attack, target);
  }
  answer(field, dice, slots, attacker, attack, target);
  if (field.inGroups) raiseGuards(field, target.side, 1 << target.place);
  return forceSave(field, dice, slots, attacker, attack, target);
}

function forceSave(
  field: Battlefield,
  dice: Dice,
  slots: number,
  attacker: Mind,
  attack: Attack,
  target: Mind,
): Ending {
  const edge = edgeOver(attacker, attack, target);
  const hit = field.setup.naturalSaves
    ? dice.askPair(slots + ROLL.save, 20, naturalSaveFails, edge)
    : dice.askPair(slots + ROLL.save, 20, saveFails, edge);
  field.story?.save(attacker, attack, target, hit);
  if (!hit) return ONGOING;
  field.counts[HITS + attacker.side]!++;
  return land(field, dice, slots, attacker, attack, target);
}

/** One attack with one DC die, on everyone in the cone. It is one hit if any foe fails its save. */
function blast(
  field: Battlefield,
  dice: Dice,
  round: number,
  attacker: Mind,
  attack: Attack,
  target: Mind,
): Ending {
  const { side } = attacker;
  const aim = bestAim(
    field.aimsFor(attacker, attack),
    field.standing(other(side)),
    field.standing(side),
    target.place,
  );
  const foes = aim.foes & field.standing(other(side));
  const allies = aim.allies & field.standing(side);
  for (const mind of field.minds) {
    if (isAmong(mind, mind.side === side ? allies : foes))
      answer(field, dice, slot(round, attacker.seat, mind.seat, 0), attacker, attack, mind);
  }
  raiseGuards(field, other(side), foes);
  raiseGuards(field, side, allies, attacker);

  const dcDie = dice.roll(slot(round, attacker.seat, attacker.seat, ROLL.save), 20);
  const fails = field.setup.naturalSaves ? naturalLoneSaveFails : loneSaveFails;
  let ending = ONGOING;
  let hitAFoe = false;
  for (const mind of field.minds) {
    if (!isAmong(mind, mind.side === side ? allies : foes)) continue;
    const slots = slot(round, attacker.seat, mind.seat, 0);
    const hit = dice.ask(slots + ROLL.save, 20, fails, dcDie + edgeOver(attacker, attack, mind));
    field.story?.save(attacker, attack, mind, hit, dcDie);
    if (!hit) continue;
    hitAFoe ||= mind.side !== side;
    const after = land(field, dice, slots, attacker, attack, mind);
    if (after !== ONGOING) ending = after;
  }
  if (hitAFoe) field.counts[HITS + side]!++;
  return ending;
}

function isAmong({ place }: Mind, places: number): boolean {
  return ((places >> place) & 1) === 1;
}

function answer(
  field: Battlefield,
  dice: Dice,
  slots: number,
  attacker: Mind,
  attack: Attack,
  target: Mind,
): void {
  target.defend(dice, slots + ROLL.defense);
  field.story?.defense(target);
  if (field.countering && attacker.side !== target.side) attacker.showModes(attack, target);
}

/** What the attacker adds to the DC's die, less what the target adds to its save. */
function edgeOver(attacker: Mind, attack: Attack, target: Mind): number {
  const power = attacker.modifier(attack.keyedTo) + attacker.sheet.dcBonus + attack.chart[target.column]!;
  return power - target.sheet.baseWill - target.modifier(WIS);
}

function land(
  field: Battlefield,
  dice: Dice,
  slots: number,
  attacker: Mind,
  attack: Attack,
  target: Mind,
): Ending {
  const { sheet, raised } = target;
  const hardness = attack.ignoresHardness
    ? 0
    : sheet.hardness + (raised?.hardness ?? 0) + (field.inGroups ? auraOver(field, target) : 0);
  const thrown = sheet.psionic ? attack.dice : attack.stun;
  const damage = Math.max(0, dice.sum(slots + ROLL.damage, thrown) - hardness);
  if (attacker.side !== target.side) field.counts[DAMAGE + attacker.side]! += damage;
  field.story?.damage(thrown, hardness, damage);
  return sheet.psionic ? harm(field, attack, target, damage) : stun(field, target, damage);
}

function harm(field: Battlefield, attack: Attack, target: Mind, damage: number): Ending {
  const ability = target.helpless ? CON : attack.damages;
  target.takeDamage(ability, damage);
  field.story?.harmed(target, ability, damage);
  if (field.setup.toTheDeath) return target.score(CON) === 0 ? field.defeat(target, DEAD) : ONGOING;
  return target.helpless ? field.defeat(target, HELPLESS) : ONGOING;
}

function stun(field: Battlefield, target: Mind, rounds: number): Ending {
  const { stunToWin } = field.setup;
  target.takeStun(rounds);
  field.story?.stunned(target, rounds, stunToWin);
  return stunToWin !== undefined && target.stunTaken >= stunToWin ? field.defeat(target, STUNNED) : ONGOING;
}
