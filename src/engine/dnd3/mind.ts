import type { Dice } from '../dice/dice.js';
import { seat } from '../dice/slots.js';
import type { Side } from '../endings.js';
import { other } from '../endings.js';
import { feetBetween } from '../groups/roster.js';
import { LIMITS } from '../limits.js';
import { Chooser, NOTHING } from '../tactics.js';
import { countersFor } from './counter.js';
import type { Attack, Defense, Setup, Sheet } from './setup.js';
import { bareColumn, CON, modifier } from './setup.js';

// A mind's row of the state: its six ability scores, and then these.
const POINTS = 6;
const HP = 7;
// In thousandths of a foot.
const X = 8;
const Y = 9;
const FLAT_FOOTED = 10;
// What it last saw a foe do, kept only under the `counter` tactic: an attack, and a column of the chart.
const ATTACK_SEEN = 11;
const COLUMN_SEEN = 12;
const HELPLESS = 13;
const STUN_TAKEN = 14;
const TURNS_TO_LOSE = 15;
const TOOK_OPPORTUNITY = 16;
export const MIND_SIZE = 17;

/** A combatant in a fight: its sheet, and a view of its row of the state. */
export class Mind {
  readonly seat: number;
  /** What it has raised against the attack that is being made. It is no part of the state between turns. */
  raised: Defense | undefined = undefined;
  /** The chart's column that this gives. */
  column: number;
  private readonly attackChooser: Chooser;
  private readonly defenseChooser: Chooser;
  /** The scores that its modifiers come from: its row, unless damage does not lower them. */
  private readonly scores: Int32Array;
  /** The abilities that anything in this fight can damage. */
  private readonly exposed: readonly number[];
  /** The points that it needs in hand to have an attack. */
  private readonly needs: number;

  constructor(
    readonly sheet: Sheet,
    readonly side: Side,
    readonly place: number,
    private readonly row: Int32Array,
    private readonly setup: Setup,
  ) {
    const counters = countersFor(sheet, setup.teams[other(side)], setup);
    this.seat = seat(side, place);
    this.attackChooser = new Chooser(sheet.attacks, counters.attacks);
    this.defenseChooser = new Chooser(sheet.defenses, counters.defenses);
    this.scores = setup.damageLowersModifiers ? row : Int32Array.from(sheet.scores);
    this.needs =
      sheet.strikes === NOTHING
        ? Math.min(this.attackChooser.cheapest, LIMITS.points + 1) + sheet.reserve
        : 0;
    const damaged = setup.teams
      .flat()
      .flatMap(({ attacks }) => attacks.options.map(({ damages }) => damages));
    this.exposed = [...new Set(setup.toTheDeath ? [...damaged, CON] : damaged)];
    this.column = bareColumn(sheet);
    row.set([
      ...sheet.scores,
      sheet.points,
      sheet.hp,
      Math.round(1000 * sheet.x),
      Math.round(1000 * sheet.y),
      1,
      NOTHING,
      NOTHING,
    ]);
  }

  get points(): number {
    return this.row[POINTS]!;
  }

  get hp(): number {
    return this.row[HP]!;
  }

  get x(): number {
    return this.row[X]! / 1000;
  }

  get y(): number {
    return this.row[Y]! / 1000;
  }

  get flatFooted(): boolean {
    return this.row[FLAT_FOOTED] === 1;
  }

  get helpless(): boolean {
    return this.row[HELPLESS] === 1;
  }

  get stunned(): boolean {
    return this.row[TURNS_TO_LOSE]! > 0;
  }

  get stunTaken(): number {
    return this.row[STUN_TAKEN]!;
  }

  /** The most that any one ability has lost. */
  get worstDamage(): number {
    let worst = 0;
    for (let index = 0; index < this.exposed.length; index++) {
      const ability = this.exposed[index]!;
      worst = Math.max(worst, this.sheet.scores[ability]! - this.row[ability]!);
    }
    return worst;
  }

  score(ability: number): number {
    return this.row[ability]!;
  }

  modifier(ability: number): number {
    return modifier(this.scores[ability]!);
  }

  /** What damage has done to a modifier, for figures on the sheet that already include it. */
  penalty(ability: number): number {
    return this.modifier(ability) - modifier(this.sheet.scores[ability]!);
  }

  /** For the `weakest` target: hit points to one that opens with its weapon, and else what its first mode wears down. */
  strengthOf(foe: Mind): number {
    if (this.sheet.strikes === 0) return foe.hp;
    if (foe.sheet.psionic) return foe.score(this.sheet.attacks.options[0]!.damages);
    // Where stun cannot win, it is wasted on one that is stunned already.
    return this.setup.stunToWin === undefined
      ? foe.row[TURNS_TO_LOSE]!
      : this.setup.stunToWin - foe.stunTaken;
  }

  canPayToAttack(): boolean {
    return this.row[POINTS]! >= this.needs && this.row[HELPLESS] === 0;
  }

  /** The attacks that it can pay for and that reach a foe, as a bit set. */
  usableOn(foe: Mind): number {
    const { attacks, strikes, reserve } = this.sheet;
    const feet = feetBetween(this, foe);
    let usable = 0;
    for (let option = 0; option < attacks.options.length; option++) {
      const { cost, range } = attacks.options[option]!;
      if (option === strikes || (cost <= this.points - reserve && feet <= range)) usable |= 1 << option;
    }
    return usable;
  }

  chooseAttack(dice: Dice, slot: number, target: Mind): number {
    return this.sheet.alwaysInRange
      ? this.attackChooser.choose(this.points - this.sheet.reserve, dice, slot, this.row[COLUMN_SEEN]!)
      : this.attackChooser.among(this.usableOn(target), dice, slot, this.row[COLUMN_SEEN]!);
  }

  get canDefend(): boolean {
    return (this.row[FLAT_FOOTED]! | this.row[HELPLESS]!) === 0;
  }

  /** Picks a defense by its tactic, if it can, and pays. */
  defend(dice: Dice, slot: number): void {
    const choice = this.canDefend
      ? this.defenseChooser.choose(this.points, dice, slot, this.row[ATTACK_SEEN]!)
      : NOTHING;
    if (choice === NOTHING) this.lower();
    else this.raise(this.sheet.defenses.options[choice]!);
  }

  raise(defense: Defense): void {
    this.raised = defense;
    this.column = defense.column;
    this.row[POINTS]! -= defense.cost;
  }

  lower(): void {
    this.raised = undefined;
    this.column = bareColumn(this.sheet);
  }

  /** Each learns the other's mode. A flat-footed psionic shows nothing of how it defends. */
  showModes(attack: Attack, target: Mind): void {
    if (target.sheet.defenses.counters) target.row[ATTACK_SEEN] = attack.id;
    if (this.sheet.attacks.counters && !(target.flatFooted && target.sheet.psionic))
      this.row[COLUMN_SEEN] = target.column;
  }

  /** Says whether it can act, which a stunned one cannot. */
  startTurn(): boolean {
    this.row[FLAT_FOOTED] = 0;
    if (!this.stunned) return true;
    this.row[TURNS_TO_LOSE]!--;
    return false;
  }

  /** Takes its one attack of opportunity of the round, if it is able. */
  seizesOpportunity(): boolean {
    if (
      this.sheet.weapon === undefined ||
      !this.canDefend ||
      this.stunned ||
      this.row[TOOK_OPPORTUNITY] === 1
    )
      return false;
    this.row[TOOK_OPPORTUNITY] = 1;
    return true;
  }

  startRound(): void {
    this.row[TOOK_OPPORTUNITY] = 0;
  }

  moveToward(target: Mind, feet: number): void {
    const share = feet / feetBetween(this, target);
    this.row[X]! += Math.round(share * (target.row[X]! - this.row[X]!));
    this.row[Y]! += Math.round(share * (target.row[Y]! - this.row[Y]!));
  }

  pay(cost: number): void {
    this.row[POINTS]! -= cost;
  }

  takeDamage(ability: number, damage: number): void {
    this.row[ability] = Math.max(0, this.score(ability) - damage);
    if (this.row[ability] === 0) this.row[HELPLESS] = 1;
  }

  takeWound(damage: number): void {
    this.row[HP] = Math.max(0, this.hp - damage);
  }

  /** Each part is kept only where it can matter, so that the exact engine has fewer states. */
  takeStun(rounds: number): void {
    if (this.setup.stunToWin !== undefined) this.row[STUN_TAKEN]! += rounds;
    if (this.setup.melee !== undefined) this.row[TURNS_TO_LOSE] = Math.max(this.row[TURNS_TO_LOSE]!, rounds);
  }
}
