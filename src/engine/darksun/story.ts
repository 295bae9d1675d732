import type { Throw } from '../dice/notation.js';
import { showThrow } from '../dice/notation.js';
import type { Narrator } from '../duel.js';
import type { Side } from '../endings.js';
import { SIDE_NAMES } from '../endings.js';
import { counted, minus, signed } from '../names.js';
import type { Mind } from './mind.js';
import type { Attack } from './setup.js';

/** Puts a fight's events into words. */
export class Story {
  constructor(
    private readonly narrator: Narrator,
    private readonly inGroups: boolean,
  ) {}

  unaware(team: readonly Mind[]): void {
    for (const { sheet } of team) this.narrator.say(`${sheet.name} is unaware.`);
  }

  holds({ sheet, defense, points }: Mind): void {
    this.narrator.say(
      `${sheet.name} holds ${defense.name}${defense.cost === 0 ? '' : ` ${price(defense.cost, points)}`}.`,
    );
  }

  initiative(team: readonly Mind[], side: Side): void {
    const how = this.narrator.faces().length === 0 ? ', as its foe is in turmoil' : '';
    this.narrator.say(
      `${team.length > 1 ? `Side ${SIDE_NAMES[side]}` : team[0]!.sheet.name} goes first${how}.`,
    );
  }

  holdsBack({ sheet }: Mind): void {
    this.narrator.say(`${sheet.name} holds an attack back to block with.`);
  }

  attack({ sheet, points }: Mind, target: Mind, mode: Attack, stack: number, called: boolean): void {
    const manner = [
      stack > 1 && `stacked ×${stack}`,
      called && (mode.special === 'subtle' ? 'subtle' : 'a called shot'),
    ].filter(Boolean);
    const whom = this.inGroups && mode.aims === undefined ? ` ${target.sheet.name}` : '';
    const verb = target.breached ? 'invades' : 'attacks';
    this.narrator.say(
      `${sheet.name} ${verb}${whom} with ${mode.name}${manner.length > 0 ? `, ${manner.join(', ')},` : ''} ${price(mode.cost * stack, points)}.`,
    );
  }

  /** `shared` is the die, if it was rolled for several. */
  toHit(attacker: Mind, { sheet }: Mind, penalty: number, hit: boolean, shared = 0): void {
    const [die = shared] = this.narrator.faces();
    this.detail(
      `${struck(attacker, die, penalty)} against ${sheet.name}’s ${minus(sheet.mac)}: ${hit ? 'a hit' : 'a miss'}.`,
    );
  }

  block(blocker: Mind, attacker: Mind, penalty: number, blockDie: number, attackDie: number): void {
    const { name, block } = blocker.sheet;
    const [die = 0] = this.narrator.faces();
    const lower =
      blockDie < attackDie
        ? 'its die is the lower, and the attack is blocked'
        : 'its die is not the lower, and the attack stands';
    const verdict = blockDie === 0 ? 'a miss' : attackDie === 0 ? 'a hit, though it was not needed' : lower;
    this.detail(`${name} blocks with ${block!.name} ${price(block!.cost, blocker.points)}.`);
    this.detail(`${struck(blocker, die, penalty)} against ${minus(attacker.sheet.mac)}: ${verdict}.`);
  }

  damage({ sheet, points }: Mind, dice: Throw, units: number, damage: number, breached: boolean): void {
    this.detail(
      `Damage ${damage} (${this.thrown(dice, units)}): ${sheet.name} ${breached ? 'is breached' : `has ${points} psp left`}.`,
    );
  }

  calledHit({ sheet }: Mind, hits: number, needed: number): void {
    this.detail(
      `Called hit ${hits} of ${needed} in two rounds${hits < needed ? '' : `: ${sheet.name} forces entry`}.`,
    );
  }

  notices({ sheet }: Mind): void {
    this.detail(`${sheet.name} notices.`);
  }

  save({ sheet }: Mind, purpose: string, modifier: number, saved: boolean): void {
    const roll = `d20 ${this.narrator.faces()[0]}${modifier === 0 ? '' : ` ${signed(modifier)}`}`;
    this.detail(
      `${sheet.name} ${saved ? 'makes' : 'fails'} its save ${purpose} (${roll}, needing ${sheet.save}).`,
    );
  }

  resealTimer({ sheet }: Mind, rounds: number): void {
    this.narrator.faces();
    this.detail(`${sheet.name} can try to reseal after ${counted(rounds, 'round')}.`);
  }

  unanswered({ sheet }: Mind, crusher: Mind): void {
    this.narrator.say(`${sheet.name} has not answered ${crusher.sheet.name}’s crush, and lies open.`);
  }

  power(user: Mind, target: Mind, penalty: number, works: boolean): void {
    const [die = 0] = this.narrator.faces();
    this.narrator.say(`${user.sheet.name} tries its power on ${target.sheet.name}.`);
    this.detail(
      `${struck(user, die, penalty)} against the power’s ${minus(user.sheet.power!.mac)}: it ${works ? 'lands' : 'fails'} (${user.points} psp left).`,
    );
  }

  invaded({ sheet, hp }: Mind, effect: Attack['invades'], dice: Throw, units: number, amount: number): void {
    if (effect === 'shorts-out') {
      this.detail(
        sheet.psionic
          ? `One of ${sheet.name}’s powers is shorted out for days.`
          : `${sheet.name} has no power to short out.`,
      );
    } else if (effect === 'wounds') {
      this.detail(
        `${sheet.name} loses ${amount} hp (${this.thrown(dice, units)})${sheet.hp > 0 ? `, and has ${hp} left` : ''}.`,
      );
    } else {
      this.detail(
        `${sheet.name} is ${effect === 'dazes' ? 'dazed' : 'in turmoil'} for ${counted(amount, 'round')} (${this.thrown(dice, 1)}).`,
      );
    }
  }

  private thrown(dice: Throw, units: number): string {
    return showThrow(dice, this.narrator.faces()) + (units > 1 ? `, ×${units}` : '');
  }

  private detail(line: string): void {
    this.narrator.say(`  ${line}`);
  }
}

function price(cost: number, left: number): string {
  return `for ${cost} psp (${left} left)`;
}

function struck({ sheet }: Mind, die: number, penalty: number): string {
  const natural = die === 1 || die === 20 ? 'a natural ' : '';
  const adjusted = penalty === 0 ? '' : `, adjusted by ${signed(penalty)}`;
  return `MAC ${minus(sheet.mthac0 - die + penalty)} (MTHAC0 ${minus(sheet.mthac0)} less ${natural}${die}${adjusted})`;
}
