import { ABILITIES, ABILITY_NAMES } from '../combatant.js';
import { showThrow } from '../dice/notation.js';
import type { Narrator } from '../duel.js';
import { counted, signed } from '../names.js';
import type { Mind } from './mind.js';
import type { Attack, Defense } from './setup.js';

/** Puts a duel's events into words. */
export class Story {
  constructor(private readonly narrator: Narrator) {}

  initiative(a: Mind, b: Mind, first: Mind): void {
    const faces = this.narrator.faces();
    const totals = [a, b].map(({ sheet }, index) => faces[index]! + sheet.initiative);
    const rolls = [a, b].map(
      ({ sheet }, index) =>
        `${sheet.name} ${totals[index]} (d20 ${faces[index]} ${signed(sheet.initiative)})`,
    );
    const tieBreak = faces.length > 2 ? ', on a coin' : ', on Dexterity';
    this.narrator.say(
      `Initiative: ${rolls.join(', ')}. ${first.sheet.name} goes first${totals[0] === totals[1] ? tieBreak : ''}.`,
    );
  }

  surprise({ sheet }: Mind): void {
    this.narrator.say(`${sheet.name} has surprise, and a free turn.`);
  }

  noAttack({ sheet, helpless }: Mind): void {
    if (helpless) this.narrator.say(`${sheet.name} lies helpless.`);
    else if (sheet.attacks.options.length > 0)
      this.narrator.say(`${sheet.name} has no points to spare for an attack.`);
  }

  attack(attacker: Mind, attack: Attack): void {
    this.narrator.say(`${attacker.sheet.name} attacks with ${attack.name} ${price(attacker, attack)}.`);
  }

  defense(target: Mind, defense: Defense | undefined): void {
    const { name, psionic } = target.sheet;
    if (defense !== undefined) this.detail(`${name} raises ${defense.name} ${price(target, defense)}.`);
    else if (!psionic) this.detail(`${name} has the non-psionic buffer.`);
    else if (target.helpless) this.detail(`${name} is helpless, and raises nothing.`);
    else if (target.flatFooted) this.detail(`${name} is flat-footed, and raises nothing.`);
    else this.detail(`${name} has no defense to raise.`);
  }

  save(target: Mind, power: number, entry: number, will: number, failed: boolean): void {
    const [dcDie = 0, saveDie = 0] = this.narrator.faces();
    const dc = dcDie + power + entry;
    const natural = failed === saveDie + will < dc ? '' : ` on a natural ${saveDie}`;
    this.detail(
      `DC ${dc} (d20 ${dcDie} ${signed(power)}, chart ${signed(entry)}) against a Will save of ${saveDie + will} ` +
        `(d20 ${saveDie} ${signed(will)}): ${target.sheet.name} ${failed ? 'fails' : 'saves'}${natural}.`,
    );
  }

  damage(attack: Attack, hardness: number, damage: number): void {
    const less = hardness === 0 ? '' : `, less hardness ${hardness}`;
    this.detail(`Damage ${damage} (${showThrow(attack.dice, this.narrator.faces())}${less}).`);
  }

  harmed(target: Mind, ability: number, damage: number): void {
    if (damage === 0) return;
    this.detail(
      `${target.sheet.name}’s ${ABILITY_NAMES[ABILITIES[ability]!]} falls to ${target.score(ability)}.`,
    );
  }

  stunned(target: Mind, rounds: number, stunToWin: number | undefined): void {
    if (rounds === 0) return;
    const total = stunToWin === undefined ? '' : ` (${target.stunTaken} in all; ${stunToWin} to win)`;
    this.detail(`${target.sheet.name} is stunned for ${counted(rounds, 'round')}${total}.`);
  }

  private detail(line: string): void {
    this.narrator.say(`  ${line}`);
  }
}

function price(mind: Mind, { cost }: Attack | Defense): string {
  return `for ${counted(cost, 'point')} (${mind.points} left)`;
}
