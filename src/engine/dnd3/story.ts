import { ABILITIES, ABILITY_NAMES } from '../combatant.js';
import type { Throw } from '../dice/notation.js';
import { showThrow } from '../dice/notation.js';
import type { Narrator } from '../duel.js';
import { feetBetween } from '../groups/roster.js';
import { counted, minus, signed } from '../names.js';
import type { Mind } from './mind.js';
import type { Attack, Defense } from './setup.js';
import { DEX, STR, WIS } from './setup.js';

/** Puts a fight's events into words. */
export class Story {
  private opportune = false;

  constructor(
    private readonly narrator: Narrator,
    private readonly inGroups: boolean,
  ) {}

  /** Each mind with its die, in the order of their turns. */
  initiative(order: readonly (readonly [Mind, number])[]): void {
    this.narrator.faces();
    const totals = order.map(([{ sheet }, die]) => die + sheet.initiative);
    const rolls = order.map(
      ([{ sheet }, die], index) =>
        `${sheet.name} ${minus(totals[index]!)} (d20 ${die} ${signed(sheet.initiative)})`,
    );
    const [first, second] = order.map(([mind]) => mind) as [Mind, Mind];
    const tieBreak = first.score(DEX) === second.score(DEX) ? ', on a coin' : ', on Dexterity';
    this.narrator.say(
      `Initiative: ${rolls.join(', ')}. ${first.sheet.name} goes first${totals[0] === totals[1] ? tieBreak : ''}.`,
    );
  }

  surprise({ sheet }: Mind): void {
    this.narrator.say(`${sheet.name} has surprise, and a free turn.`);
  }

  noAttack(mind: Mind, acts: boolean): void {
    const { name, attacks } = mind.sheet;
    if (!acts) this.narrator.say(`${name} is stunned, and loses its turn.`);
    else if (mind.helpless) this.narrator.say(`${name} lies helpless.`);
    else if (mind.canPayToAttack()) this.narrator.say(`${name} has no foe in range.`);
    else if (attacks.options.length > 0) this.narrator.say(`${name} has no points to spare for an attack.`);
  }

  attack(attacker: Mind, attack: Attack, target: Mind): void {
    const whom = this.inGroups && !attack.cone ? ` ${target.sheet.name}` : '';
    this.narrator.say(
      `${attacker.sheet.name} attacks${whom} with ${attack.name} ${price(attacker, attack)}.`,
    );
  }

  defense(target: Mind): void {
    const { raised, sheet } = target;
    const { name } = sheet;
    if (raised !== undefined) this.detail(`${name} raises ${raised.name} ${price(target, raised)}.`);
    else if (!sheet.psionic) this.detail(`${name} has the non-psionic buffer.`);
    else if (target.helpless) this.detail(`${name} is helpless, and raises nothing.`);
    else if (target.flatFooted) this.detail(`${name} is flat-footed, and raises nothing.`);
    else this.detail(`${name} has no defense to raise.`);
  }

  guards(guard: Mind, ally: Mind): void {
    this.detail(
      `${guard.sheet.name} raises ${guard.raised!.name} over ${ally.sheet.name} ${price(guard, guard.raised!)}.`,
    );
  }

  /** `shared` is the DC's die, if it was rolled for several. */
  save(attacker: Mind, attack: Attack, target: Mind, failed: boolean, shared?: number): void {
    const faces = this.narrator.faces();
    const [dcDie, saveDie] = [shared ?? faces[0]!, faces.at(-1)!];
    const power = attacker.modifier(attack.keyedTo) + attacker.sheet.dcBonus;
    const entry = attack.chart[target.column]!;
    const will = target.sheet.baseWill + target.modifier(WIS);
    const dc = dcDie + power + entry;
    const natural = failed === saveDie + will < dc ? '' : ` on a natural ${saveDie}`;
    this.detail(
      `DC ${minus(dc)} (d20 ${dcDie} ${signed(power)}, chart ${signed(entry)}) against a Will save of ${minus(saveDie + will)} ` +
        `(d20 ${saveDie} ${signed(will)}): ${target.sheet.name} ${failed ? 'fails' : 'saves'}${natural}.`,
    );
  }

  damage(thrown: Throw, hardness: number, damage: number): void {
    const less = hardness === 0 ? '' : `, less hardness ${hardness}`;
    this.detail(`Damage ${damage} (${showThrow(thrown, this.narrator.faces())}${less}).`);
  }

  harmed(target: Mind, ability: number, damage: number): void {
    if (damage > 0)
      this.detail(
        `${target.sheet.name}’s ${ABILITY_NAMES[ABILITIES[ability]!]} falls to ${target.score(ability)}.`,
      );
  }

  stunned(target: Mind, rounds: number, stunToWin: number | undefined): void {
    const total = stunToWin === undefined ? '' : ` (${target.stunTaken} in all; ${stunToWin} to win)`;
    if (rounds > 0) this.detail(`${target.sheet.name} is stunned for ${counted(rounds, 'round')}${total}.`);
  }

  moves(mover: Mind, target: Mind, feet: number): void {
    const left = Math.round(feetBetween(mover, target));
    this.narrator.say(
      `${mover.sheet.name} moves ${Math.round(feet)} ft toward ${target.sheet.name}, and is ${left} ft away.`,
    );
  }

  opportunity({ sheet }: Mind): void {
    this.detail(`That gives ${sheet.name} an attack of opportunity.`);
    this.opportune = true;
  }

  strike(attacker: Mind, target: Mind, bonus: number, ac: number, hit: boolean): void {
    const [die = 0] = this.narrator.faces();
    const state = target.stunned
      ? ', stunned'
      : target.helpless
        ? ', helpless'
        : target.flatFooted
          ? ', flat-footed'
          : '';
    const natural = hit === die + bonus >= ac ? '' : ` on a natural ${die}`;
    const roll = `${minus(die + bonus)} (d20 ${die} ${signed(bonus)}) against AC ${minus(ac)}${state}`;
    this.narrator.say(
      `${this.opportune ? '  ' : ''}${attacker.sheet.name} strikes at ${target.sheet.name}: ${roll}, ${hit ? 'a hit' : 'a miss'}${natural}.`,
    );
    this.opportune = false;
  }

  wounded(attacker: Mind, target: Mind, damage: number): void {
    const weakened =
      attacker.penalty(STR) === 0 ? '' : `, ${signed(attacker.penalty(STR))} for lost Strength`;
    const thrown = showThrow(attacker.sheet.weapon!.dice, this.narrator.faces());
    this.detail(`Damage ${damage} (${thrown}${weakened}): ${target.sheet.name} has ${target.hp} hp left.`);
  }

  concentrates({ sheet }: Mind, dc: number, kept: boolean): void {
    const [die = 0] = this.narrator.faces();
    const roll = `${minus(die + sheet.concentration)} (d20 ${die} ${signed(sheet.concentration)})`;
    this.detail(`Concentration ${roll} against DC ${dc}: the attack ${kept ? 'goes on' : 'is lost'}.`);
  }

  falls({ sheet }: Mind): void {
    if (this.inGroups) this.detail(`${sheet.name} is out of the fight.`);
  }

  private detail(line: string): void {
    this.narrator.say(`  ${line}`);
  }
}

function price(mind: Mind, { cost }: Attack | Defense): string {
  return `for ${counted(cost, 'point')} (${mind.points} left)`;
}
