import { ABILITIES } from '../combatant.js';
import type { Dice } from '../dice/dice.js';
import { seat } from '../dice/slots.js';
import type { Side } from '../endings.js';
import { Chooser, NOTHING } from '../tactics.js';
import type { Counters } from './counter.js';
import type { Sheet } from './setup.js';
import { modifier } from './setup.js';

// A mind's row of the state: its ability scores, and then these.
const POINTS = ABILITIES.length;
const FLAT_FOOTED = POINTS + 1;
const HELPLESS = POINTS + 2;
const STUN_TAKEN = POINTS + 3;
// What it last saw the foe do, kept only under the `counter` tactic: an attack, and a column of the chart.
const ATTACK_SEEN = POINTS + 4;
const COLUMN_SEEN = POINTS + 5;
export const MIND_SIZE = POINTS + 6;

/** A combatant in a duel: its sheet, and a view of its row of the duel's state. */
export class Mind {
  readonly seat: number;
  private readonly attackChooser: Chooser;
  private readonly defenseChooser: Chooser;

  constructor(
    readonly sheet: Sheet,
    readonly side: Side,
    private readonly row: Int32Array,
    private readonly damageLowersModifiers: boolean,
    counters: Counters | undefined,
  ) {
    this.seat = seat(side);
    this.attackChooser = new Chooser(sheet.attacks, counters?.attacks);
    this.defenseChooser = new Chooser(sheet.defenses, counters?.defenses);
  }

  reset(): void {
    const { row, sheet } = this;
    for (let ability = 0; ability < POINTS; ability++) row[ability] = sheet.scores[ability]!;
    row[POINTS] = sheet.points;
    row[FLAT_FOOTED] = 1;
    row[HELPLESS] = 0;
    row[STUN_TAKEN] = 0;
    row[ATTACK_SEEN] = NOTHING;
    row[COLUMN_SEEN] = NOTHING;
  }

  get points(): number {
    return this.row[POINTS]!;
  }

  get flatFooted(): boolean {
    return this.row[FLAT_FOOTED] === 1;
  }

  get helpless(): boolean {
    return this.row[HELPLESS] === 1;
  }

  get stunTaken(): number {
    return this.row[STUN_TAKEN]!;
  }

  score(ability: number): number {
    return this.row[ability]!;
  }

  modifier(ability: number): number {
    return modifier(this.damageLowersModifiers ? this.row[ability]! : this.sheet.scores[ability]!);
  }

  canAttack(): boolean {
    return this.points - this.sheet.reserve >= this.attackChooser.cheapest && !this.helpless;
  }

  chooseAttack(dice: Dice, slot: number): number {
    if (this.helpless) return NOTHING;
    return this.attackChooser.choose(this.points - this.sheet.reserve, dice, slot, this.row[COLUMN_SEEN]);
  }

  chooseDefense(dice: Dice, slot: number): number {
    if (this.flatFooted || this.helpless) return NOTHING;
    return this.defenseChooser.choose(this.points, dice, slot, this.row[ATTACK_SEEN]);
  }

  seeAttack(attack: number): void {
    if (this.sheet.defenses.counters) this.row[ATTACK_SEEN] = attack;
  }

  /** A flat-footed foe shows nothing of how it defends. A non-psionic shows its buffer all the same. */
  seeDefense(foe: Mind, raised: number): void {
    if (this.sheet.attacks.counters && !(foe.flatFooted && foe.sheet.psionic))
      this.row[COLUMN_SEEN] = raised + 1;
  }

  startTurn(): void {
    this.row[FLAT_FOOTED] = 0;
  }

  pay(cost: number): void {
    this.row[POINTS]! -= cost;
  }

  takeDamage(ability: number, damage: number): void {
    this.row[ability] = Math.max(0, this.score(ability) - damage);
    if (this.row[ability] === 0) this.row[HELPLESS] = 1;
  }

  takeStun(rounds: number): void {
    this.row[STUN_TAKEN]! += rounds;
  }
}
