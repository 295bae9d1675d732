import { bitsWhere } from '../bits.js';
import type { Dice } from '../dice/dice.js';
import { seat } from '../dice/slots.js';
import type { Side } from '../endings.js';
import { other } from '../endings.js';
import { affordable, Chooser, NOTHING } from '../tactics.js';
import { countersFor } from './counter.js';
import type { Attack, Defense, Setup, Sheet } from './setup.js';

// A mind's row of the state. Those that name a mode or a foe hold `NOTHING` for none.
const POINTS = 0;
const HP = 1;
const AWARE = 2;
const BREACHED = 3;
const SHORTED_OUT = 4;
const CALLED_HITS = 5;
const CALLED_HITS_BEFORE = 6;
const ATTACKS_LEFT = 7;
// Rounds left of each.
const RESEAL_IN = 8;
const DAZED = 9;
const TURMOIL = 10;
const HELD = 11;
const MODE = 12;
const TARGET = 13;
const CALLED_ON = 14;
const FORCED_BY = 15;
const CRUSHED_BY = 16;
const COMPELLED_BY = 17;
const ATTACK_SEEN = 18;
const DEFENSE_SEEN = 19;
export const MIND_SIZE = 20;

/** A combatant in a fight: its sheet, and a view of its row of the state. Foes are named by their `place`. */
export class Mind {
  readonly seat: number;
  readonly x: number;
  readonly y: number;
  private readonly attackChooser: Chooser;
  private readonly defenseChooser: Chooser;
  /** For each foe, the attacks that reach it. These are bit sets of its menu. */
  private readonly reaching: readonly number[];
  /** What it keeps to against a breached mind. */
  private readonly invading: number;

  constructor(
    readonly sheet: Sheet,
    readonly side: Side,
    readonly place: number,
    private readonly row: Int32Array,
    { teams, surprise, victory }: Setup,
  ) {
    const { options } = sheet.attacks;
    const foes = teams[other(side)];
    const counters = countersFor(sheet, foes);
    this.seat = seat(side, place);
    this.x = sheet.x;
    this.y = sheet.y;
    this.attackChooser = new Chooser(sheet.attacks, counters.attacks);
    this.defenseChooser = new Chooser(sheet.defenses, counters.defenses);
    this.reaching = foes.map((_, foe) => bitsWhere(options, ({ reaches }) => ((reaches >> foe) & 1) === 1));
    this.invading = (victory === 'death' && bitsWhere(options, ({ invades }) => invades === 'wounds')) || -1;
    row.fill(NOTHING, HELD).set([sheet.points, sheet.hp, Number(surprise !== other(side))], POINTS);
  }

  get points(): number {
    return this.row[POINTS]!;
  }

  get hp(): number {
    return this.row[HP]!;
  }

  /** For the `weakest` target: a breached mind, by its hit points, comes before any that still defends. */
  strengthOf(foe: Mind): number {
    return foe.breached ? -1 / (1 + foe.hp) : foe.points;
  }

  get aware(): boolean {
    return this.row[AWARE] === 1;
  }

  get breached(): boolean {
    return this.row[BREACHED] === 1;
  }

  get dazed(): boolean {
    return this.row[DAZED]! > 0;
  }

  get inTurmoil(): boolean {
    return this.row[TURMOIL]! > 0;
  }

  get attacksLeft(): number {
    return this.row[ATTACKS_LEFT]!;
  }

  get defense(): Defense {
    return this.row[HELD] === NOTHING ? this.sheet.fallback : this.sheet.defenses.options[this.row[HELD]!]!;
  }

  /** The attack mode that it declared this round. */
  get mode(): Attack | undefined {
    return this.row[MODE] === NOTHING ? undefined : this.sheet.attacks.options[this.row[MODE]!];
  }

  get target(): number {
    return this.row[TARGET]!;
  }

  /** The foe that may try a power on it at this round's end, unless it attacks that foe first. */
  get compelledBy(): number {
    return this.row[COMPELLED_BY]!;
  }

  /** The attacks that it could declare against a foe. */
  usableOn(foe: Mind): number {
    return affordable(this.sheet.attacks.options, this.points - this.sheet.reserve) & this.allowedOn(foe);
  }

  /** Whether the mode that it declared can be used against a foe. */
  modeFits(foe: Mind): boolean {
    return this.row[MODE] !== NOTHING && ((this.allowedOn(foe) >> this.row[MODE]!) & 1) === 1;
  }

  canTryPowerOn(foe: Mind): boolean {
    const { power } = this.sheet;
    return (
      power !== undefined &&
      this.points >= power.cost &&
      ((power.reaches >> foe.place) & 1) === 1 &&
      this.row[SHORTED_OUT] === 0
    );
  }

  isOpenTo(foe: Mind): boolean {
    return this.breached || this.row[FORCED_BY] === foe.place;
  }

  /** The largest stack, up to `most`, that it can pay for. */
  stackOf({ cost }: Attack, most: number): number {
    const spare = this.points - this.sheet.reserve;
    return spare >= cost * most ? most : Math.max(0, Math.floor(spare / cost));
  }

  raiseDefense(dice: Dice, slot: number): void {
    this.row[HELD] = this.defenseChooser.choose(this.points, dice, slot, this.row[ATTACK_SEEN]);
  }

  declare(target: Mind, dice: Dice, slot: number): void {
    this.row[TARGET] = target.place;
    this.row[MODE] = this.attackChooser.among(this.usableOn(target), dice, slot, this.row[DEFENSE_SEEN]);
  }

  turnTo(target: Mind): void {
    this.row[TARGET] = target.place;
  }

  allowAttacks(attacks: number): void {
    this.row[ATTACKS_LEFT] = attacks;
  }

  spendAttack(): void {
    this.row[ATTACKS_LEFT]!--;
  }

  /** Gives how many it had to lose. */
  lose(points: number): number {
    const lost = Math.min(points, this.points);
    this.row[POINTS]! -= lost;
    return lost;
  }

  /** Its harbinger closes on a foe: it sees the defense, and has answered that foe's psychic crush. */
  closeOn(foe: Mind): void {
    if (this.sheet.attacks.counters && !foe.breached) this.row[DEFENSE_SEEN] = foe.defense.id;
    if (this.row[COMPELLED_BY] === foe.place) this.row[COMPELLED_BY] = NOTHING;
  }

  notice(attack: Attack): void {
    this.row[AWARE] = 1;
    if (this.sheet.defenses.counters) this.row[ATTACK_SEEN] = attack.id;
  }

  /** Gives its called hits on that foe in this round and the last. */
  scoreCalledHit(foe: Mind): number {
    if (this.row[CALLED_ON] !== foe.place) this.forgetCalledHits();
    this.row[CALLED_ON] = foe.place;
    return ++this.row[CALLED_HITS]! + this.row[CALLED_HITS_BEFORE]!;
  }

  forceOpen(foe: Mind): void {
    this.forgetCalledHits();
    foe.row[FORCED_BY] = this.place;
  }

  compel(foe: Mind): void {
    foe.row[CRUSHED_BY] = this.place;
  }

  breach(): void {
    this.row[BREACHED] = 1;
    this.row[HELD] = NOTHING;
  }

  reseal(): void {
    this.row[BREACHED] = 0;
  }

  /** It knows that it is breached, and has no save coming. */
  get needsResealTimer(): boolean {
    return this.breached && this.aware && this.row[RESEAL_IN] === 0;
  }

  resealIn(rounds: number): void {
    this.row[RESEAL_IN] = rounds;
  }

  /** Counts a round off, and says whether its save is due. */
  isDueToReseal(): boolean {
    return this.row[RESEAL_IN]! > 0 && --this.row[RESEAL_IN]! === 0;
  }

  suffer(effect: NonNullable<Attack['invades']>, amount: number): void {
    const { row } = this;
    if (effect === 'wounds') row[HP] = Math.max(0, this.hp - amount);
    else if (effect === 'dazes') row[DAZED] = Math.max(row[DAZED]!, amount);
    else if (effect === 'turmoil') row[TURMOIL] = Math.max(row[TURMOIL]!, amount);
    else if (this.sheet.power !== undefined) row[SHORTED_OUT] = 1;
  }

  /** Clears what lasts a round, so that the exact engine can merge the duels that differ only in that. */
  endRound(): void {
    const { row } = this;
    row[HELD] = row[MODE] = row[TARGET] = row[FORCED_BY] = NOTHING;
    row[COMPELLED_BY] = row[CRUSHED_BY]!;
    row[CRUSHED_BY] = NOTHING;
    if (row[CALLED_HITS] === 0) row[CALLED_ON] = NOTHING;
    row[CALLED_HITS_BEFORE] = row[CALLED_HITS]!;
    row[CALLED_HITS] = row[ATTACKS_LEFT] = 0;
    if (this.dazed) row[DAZED]!--;
    if (this.inTurmoil) row[TURMOIL]!--;
  }

  private allowedOn(foe: Mind): number {
    return this.reaching[foe.place]! & (foe.breached ? this.invading : -1);
  }

  private forgetCalledHits(): void {
    this.row[CALLED_HITS] = this.row[CALLED_HITS_BEFORE] = 0;
  }
}
