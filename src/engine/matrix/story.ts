import type { Narrator } from '../duel.js';
import { counted, inWords } from '../names.js';
import type { Mind } from './mind.js';
import type { Attack, Defense } from './setup.js';
import { WAYS, WAYS_IN_WORDS } from './ways.js';

/** Puts a duel's events into words. */
export class Story {
  private lookedUp = '';

  constructor(private readonly narrator: Narrator) {}

  /** `how` ends the sentence, given the dice that made the mind. */
  rolled({ sheet, attackPool }: Mind, how: (faces: readonly number[]) => string): void {
    this.narrator.say(`${sheet.name} has attack strength ${attackPool}, ${how(this.narrator.faces())}.`);
  }

  surprise({ sheet }: Mind): void {
    this.narrator.say(`${sheet.name} has surprise, and a free attack.`);
  }

  initiative(minds: readonly Mind[], first: Mind): void {
    const faces = this.narrator.faces();
    const rolls = minds.map(
      ({ sheet, totalStrength }, side) =>
        `${sheet.name} ${faces[side]! + totalStrength} (d100 ${faces[side]} +${totalStrength})`,
    );
    this.narrator.say(
      `Initiative: ${rolls.join(', ')}. ${first.sheet.name} goes first${faces.length > 2 ? ', on a coin' : ''}.`,
    );
  }

  attack(attacker: Mind, attack: Attack, paid: number, target: Mind, defense: Defense | undefined): void {
    this.narrator.say(
      `${attacker.sheet.name} attacks with ${attack.name} for ${counted(paid, 'point')} (${attacker.attackPool} left).`,
    );
    if (defense !== undefined)
      this.detail(
        `${target.sheet.name} raises ${defense.name} for ${counted(defense.cost, 'point')} (${target.defensePool} left).`,
      );
    else if (target.sheet.psionic) this.detail(`${target.sheet.name} raises nothing.`);
  }

  matrix({ sheet }: Mind, main: boolean, strength: number): void {
    this.lookedUp = `The ${main ? 'main matrix, at total' : 'defenseless matrix, at attack'} strength ${strength}, gives ${sheet.name}`;
  }

  crush({ sheet }: Mind, chance: number, kills: boolean): void {
    const [die] = this.narrator.faces();
    this.detail(
      die === undefined
        ? `${this.lookedUp} no chance to kill.`
        : `${this.lookedUp} ${chance}% to kill: d100 ${die}${kills ? '' : `, and ${sheet.name} lives`}.`,
    );
    this.lookedUp = '';
  }

  damage({ sheet, attackPool, defensePool, hp }: Mind, damage: number): void {
    const wounded = hp < sheet.hp ? `, and ${hp} hp` : '';
    this.detail(
      `${this.lookedUp} ${damage} damage: ${sheet.name} has ${attackPool} attack and ${defensePool} defense strength${wounded}.`,
    );
  }

  save({ sheet }: Mind, least: number, saves: boolean): void {
    this.lookedUp = '';
    this.detail(
      `${sheet.name} ${saves ? 'makes' : 'fails'} its save (d20 ${this.narrator.faces()}, needing ${least}).`,
    );
  }

  beaten({ sheet }: Mind, way: number): void {
    const [die] = this.narrator.faces();
    const cause =
      this.lookedUp === ''
        ? die === undefined
          ? ''
          : `On a d100 of ${die}: `
        : `${this.lookedUp} a letter: `;
    this.detail(`${cause}${sheet.name} is ${WAYS_IN_WORDS[WAYS[way]!] ?? inWords(WAYS[way]!)}.`);
  }

  private detail(line: string): void {
    this.narrator.say(`  ${line}`);
  }
}
