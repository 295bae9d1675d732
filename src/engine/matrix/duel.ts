import { ATTACKS, COMBAT_COUNTS, DAMAGE, HITS, POINTS_LEFT, SPENT } from '../counts.js';
import type { Dice } from '../dice/dice.js';
import { atLeast, atMost } from '../dice/dice.js';
import { seat, slot } from '../dice/slots.js';
import type { Duel, Narrator } from '../duel.js';
import type { Ending, Side } from '../endings.js';
import { A, B, ONGOING, other, win } from '../endings.js';
import { NOTHING } from '../tactics.js';
import { MIND_SIZE, Mind } from './mind.js';
import type { Attack, Sheet } from './setup.js';
import { lookUp, ROLL } from './setup.js';
import { Story } from './story.js';
import { CRUSHED, OUT_OF_HIT_POINTS } from './ways.js';

export interface MatrixSetup {
  readonly sheets: readonly [Sheet, Sheet];
  readonly surprise: Side | undefined;
}

/** One side's attack, from its declaration to its result. It is reused, and holds nothing between steps. */
export class Exchange {
  option = NOTHING;
  defense = NOTHING;
  /** The attacker's strengths before it paid, and what it could not pay. */
  total = 0;
  strength = 0;
  lacking = 0;

  constructor(
    readonly attacker: Mind,
    readonly target: Mind,
  ) {}

  get attack(): Attack | undefined {
    return this.option === NOTHING ? undefined : this.attacker.sheet.attacks.options[this.option];
  }

  slot(round: number, purpose: number): number {
    return slot(round, seat(this.attacker.side), seat(this.target.side), purpose);
  }
}

/** What OD&D and AD&D 1e share: an attack is declared, met, paid for and looked up in a matrix. They order these differently. */
export abstract class MatrixDuel<Setup extends MatrixSetup> implements Duel {
  abstract readonly turns: number;
  /** A row for each mind, and one number for the edition's own use. */
  readonly state = new Int32Array(2 * MIND_SIZE + 1);
  readonly counts = new Float64Array(2 * COMBAT_COUNTS.length);
  protected readonly minds: readonly [Mind, Mind];
  protected readonly exchanges: readonly [Exchange, Exchange];
  protected readonly story: Story | undefined;

  constructor(
    protected readonly setup: Setup,
    narrator?: Narrator,
  ) {
    const mind = (side: Side): Mind =>
      new Mind(
        setup.sheets[side],
        side,
        this.state.subarray(side * MIND_SIZE, (side + 1) * MIND_SIZE),
        setup.sheets[other(side)].defenses,
      );
    const [a, b] = [mind(A), mind(B)];
    this.minds = [a, b];
    this.exchanges = [new Exchange(a, b), new Exchange(b, a)];
    this.story = narrator && new Story(narrator);
  }

  abstract turn(dice: Dice, round: number, turn: number): Ending;
  /** Gives a mind its strength, rolling it if need be. */
  protected abstract prepare(dice: Dice, mind: Mind, slots: number): void;
  /** Takes the main matrix's damage off a mind. */
  protected abstract harm(target: Mind, damage: number): void;

  begin(dice: Dice): Ending {
    for (const mind of this.minds) this.prepare(dice, mind, slot(0, seat(mind.side), seat(mind.side), 0));
    if (this.setup.surprise === undefined) return ONGOING;
    const exchange = this.exchanges[this.setup.surprise];
    this.story?.surprise(exchange.attacker);
    if (!this.declare(dice, 0, exchange)) return ONGOING;
    this.pay(exchange, true);
    return this.resolve(dice, 0, exchange);
  }

  stalemated(): boolean {
    return this.minds[A].usableAttacks() === 0 && this.minds[B].usableAttacks() === 0;
  }

  end(): void {
    for (const { side, attackPool, defensePool } of this.minds)
      this.counts[POINTS_LEFT + side]! += attackPool + defensePool;
  }

  /** Says whether there is an attack. */
  protected declare(dice: Dice, round: number, exchange: Exchange): boolean {
    const { attacker } = exchange;
    exchange.option = attacker.chooseAttack(dice, exchange.slot(round, ROLL.attack));
    exchange.defense = NOTHING;
    exchange.total = attacker.totalStrength;
    exchange.strength = attacker.attackStrength;
    return exchange.option !== NOTHING;
  }

  protected meet(dice: Dice, round: number, exchange: Exchange): void {
    const { attacker, target } = exchange;
    if (target.sheet.psionic)
      exchange.defense = target.chooseDefense(
        dice,
        exchange.slot(round, ROLL.defense),
        attacker,
        exchange.attack!,
      );
  }

  protected pay(exchange: Exchange, surprised = false): void {
    const { attacker, target, defense } = exchange;
    const attack = exchange.attack!;
    const paid = Math.min(attack.price, attacker.attackPool - attacker.sheet.reserve);
    const upkeep = defense === NOTHING ? 0 : target.sheet.defenses[defense]!.cost;
    exchange.lacking = attack.price - paid;
    attacker.drain(paid, 0);
    target.drain(0, upkeep);
    attacker.showModes(exchange.option, target, surprised ? undefined : defense);
    this.counts[ATTACKS + attacker.side]!++;
    this.counts[SPENT + attacker.side]! += paid;
    this.counts[SPENT + target.side]! += upkeep;
    this.story?.attack(attacker, attack, paid, target, target.sheet.defenses[defense]);
  }

  protected resolve(dice: Dice, round: number, exchange: Exchange): Ending {
    const { attacker, target, defense } = exchange;
    const attack = exchange.attack!;
    if (attack.blast !== undefined) return this.blast(dice, round, exchange, attack.blast);
    const met = defense !== NOTHING && (!attack.crush || target.sheet.defenses[defense]!.stopsCrush);
    const cell = met ? lookUp(attack.matrix, exchange.total)[defense]! : undefined;
    const entry = cell?.entry ?? lookUp(lookUp(attack.defenseless, exchange.strength), target.column);
    this.story?.matrix(attacker, met, met ? exchange.total : exchange.strength);
    if (entry < 0) return this.won(attacker, ~entry);
    if (attack.crush) {
      const chance = entry - exchange.lacking;
      const kills = chance > 0 && dice.ask(exchange.slot(round, ROLL.kill), 100, atMost, chance);
      this.story?.crush(target, chance, kills);
      return kills ? this.won(attacker, CRUSHED) : ONGOING;
    }

    const damage = cell?.damage ?? entry;
    if (damage > 0) this.counts[HITS + attacker.side]!++;
    this.counts[DAMAGE + attacker.side]! += damage;
    if (met) this.harm(target, damage);
    else target.wound(damage);
    this.story?.damage(target, damage);
    return target.hp === 0 ? win(attacker.side, OUT_OF_HIT_POINTS) : ONGOING;
  }

  /** What follows when a non-psionic makes its save. */
  protected saved(_target: Mind): Ending {
    return ONGOING;
  }

  private blast(
    dice: Dice,
    round: number,
    exchange: Exchange,
    { save, effects }: NonNullable<Attack['blast']>,
  ): Ending {
    const saves = dice.ask(exchange.slot(round, ROLL.save), 20, atLeast, save);
    this.story?.save(exchange.target, save, saves);
    if (saves) return this.saved(exchange.target);
    const die = effects.entries.length > 1 ? dice.roll(exchange.slot(round, ROLL.effect), 100) : 1;
    return this.won(exchange.attacker, lookUp(effects, die));
  }

  private won({ side }: Mind, way: number): Ending {
    this.counts[HITS + side]!++;
    this.story?.beaten(this.minds[other(side)], way);
    return win(side, way);
  }
}
