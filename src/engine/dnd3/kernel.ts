import { slot } from '../dice/slots.js';
import { A, B, STALEMATE, TIMEOUT, win } from '../endings.js';
import type { Lanes, Outcome } from '../lanes/builder.js';
import type { LaneThrow } from '../lanes/dice.js';
import type { Kernel } from '../lanes/kernel.js';
import type { Flag, Lane, Mask, Variable } from '../lanes/lane.js';
import { LaneMind } from './lane-mind.js';
import type { Attack, Defense, Setup } from './setup.js';
import { bareColumn, CON, DEAD, DEX, HELPLESS, ROLL, STUNNED, WIS } from './setup.js';
import type { Shape } from './shape.js';
import { refusal, shapeOf, thrownAt } from './shape.js';

export const kernel: Kernel<Setup, Shape> = {
  refusal,
  shape: shapeOf,
  write: (lanes, shape) => new LaneDuel(lanes, shape).play(),
};

/** An attack under way: where each attack and each defense was chosen. */
interface Exchange {
  readonly attacker: LaneMind;
  readonly target: LaneMind;
  readonly chosen: readonly Mask[];
  readonly raised: readonly Mask[];
  readonly at: (purpose: number) => LaneThrow;
}

/** `Dnd3Duel` for eight duels at once. */
class LaneDuel {
  private readonly a: LaneMind;
  private readonly b: LaneMind;
  private readonly running: Flag;
  private readonly rounds: Variable;

  constructor(
    private readonly lanes: Lanes<Setup>,
    private readonly shape: Shape,
  ) {
    this.a = new LaneMind(lanes, shape, A);
    this.b = new LaneMind(lanes, shape, B);
    this.running = lanes.flag(lanes.always);
    this.rounds = lanes.variable();
  }

  /**
   * All lanes take B's turn together and then A's, so that each turn's code knows whose it is. Where A
   * has the initiative, the lane sits out B's first turn, and its rounds begin half a step later.
   */
  play(): Outcome {
    const { lanes, a, b, running } = this;
    const { surprise } = this.shape;
    const aFirst = this.initiative();
    const bFirst = aFirst.not();
    if (surprise === A) this.takeTurn(a, b, running, lanes.always);
    if (surprise === B) this.takeTurn(b, a, running, lanes.always);

    this.beginRound(lanes.always);
    b.dice.nextRound(bFirst);
    this.takeTurn(b, a, running.and(bFirst), surprise === A ? lanes.never : lanes.always);
    a.dice.nextRound();
    this.takeTurn(a, b, running, surprise === B ? lanes.never : aFirst);

    lanes.repeat((onlyWhile) => {
      for (const [attacker, target, opens] of [
        [b, a, bFirst],
        [a, b, aFirst],
      ] as const) {
        this.beginRound(opens);
        onlyWhile(running);
        attacker.dice.nextRound();
        this.takeTurn(attacker, target, running, lanes.never);
      }
    });
    return this.outcome();
  }

  /** Where A goes first. */
  private initiative(): Mask {
    const { lanes, a, b } = this;
    const at = (purpose: number): LaneThrow => lanes.dice.at(slot(0, a.seat, b.seat, purpose));
    const edge = lanes.number((setup) => a.sheet(setup).initiative - b.sheet(setup).initiative);
    const nimbler = lanes.number((setup) =>
      Math.sign(a.sheet(setup).scores[DEX]! - b.sheet(setup).scores[DEX]!),
    );
    const lead = at(ROLL.initiative).lead(20).plus(edge);
    const winsTie = nimbler.above(0).or(nimbler.equals(0).and(at(ROLL.coin).pips(1, 2).equals(0)));
    return lead.above(0).or(lead.equals(0).and(winsTie));
  }

  private beginRound(here: Mask): void {
    const { lanes, running, rounds } = this;
    const timeLeft = this.shape.canTimeOut
      ? rounds.below(lanes.number((setup) => setup.maxRounds))
      : lanes.always;
    running.clear(here.unless(this.a.canAttack().or(this.b.canAttack()).and(timeLeft)));
    rounds.count(running.and(here));
  }

  private takeTurn(attacker: LaneMind, target: LaneMind, acting: Mask, flatFooted: Mask): void {
    const attacking = acting.and(attacker.canAttack());
    const at = (purpose: number): LaneThrow => attacker.dice.at(slot(0, attacker.seat, target.seat, purpose));
    this.lanes.when(attacking, () => {
      const chosen = attacker.attackChooser.choose(attacker.points, attacking, at(ROLL.attack));
      attacker.points.subtract(attacker.attackChooser.cost(chosen));
      attacker.attacks.count(attacking);

      const ready = target.defenseChooser.canPay(target.points).unless(flatFooted).unless(target.helpless());
      const defending = attacking.and(ready);
      const raised = defending.isNever
        ? []
        : target.defenseChooser.choose(target.points, defending, at(ROLL.defense));
      if (raised.length > 0) target.points.subtract(target.defenseChooser.cost(raised));

      const exchange = { attacker, target, chosen, raised, at };
      const hit = attacking.and(this.saveFails(exchange));
      attacker.hits.count(hit);
      const damage = this.rollDamage(exchange).where(hit);
      attacker.damage.add(damage);
      this.harm(exchange, damage);
      this.running.clear(this.beaten(target, attacker));
    });
  }

  private saveFails(exchange: Exchange): Mask {
    const { attacker, target, chosen, at } = exchange;
    const power = this.lanes.among(chosen, (option) => {
      const { keyedTo } = attacker.shape.attacks[option]!;
      return this.byDefense(exchange, option, (setup, attack, defense) => {
        const column = defense?.column ?? bareColumn(target.sheet(setup));
        const will = target.sheet(setup).baseWill + target.fixedModifier(setup, WIS);
        return (
          attacker.fixedModifier(setup, keyedTo) +
          attacker.sheet(setup).dcBonus +
          attack.chart[column]! -
          will
        );
      }).plus(attacker.halfScore(keyedTo) ?? 0);
    });
    const will = target.halfScore(WIS) ?? 0;
    if (!this.shape.naturalSaves) return at(ROLL.save).lead(20).plus(power).above(will);
    const [dcDie, saveDie] = at(ROLL.save).pair(20);
    return dcDie.plus(power).above(saveDie.plus(will)).unless(saveDie.equals(20)).or(saveDie.equals(1));
  }

  private rollDamage(exchange: Exchange): Lane {
    const { attacker, target, chosen, at } = exchange;
    const thrown = at(ROLL.damage);
    const rolled = this.lanes.among(chosen, (option) => {
      const { count, sides } = attacker.shape.attacks[option]!;
      return this.byDefense(exchange, option, (setup, attack, defense) => {
        const sheet = target.sheet(setup);
        const stopped = attack.ignoresHardness ? 0 : sheet.hardness + (defense?.hardness ?? 0);
        return count + thrownAt(sheet, attack).bonus - stopped;
      }).plus(thrown.pips(count, sides));
    });
    return rolled.max(0);
  }

  /** A number that depends on an attack, and on the defense that is raised against it if one is. */
  private byDefense(
    { attacker, target, raised }: Exchange,
    option: number,
    read: (setup: Setup, attack: Attack, defense?: Defense) => number,
  ): Lane {
    return this.lanes.byCase(raised, (setup, defense) =>
      read(
        setup,
        attacker.sheet(setup).attacks.options[option]!,
        target.sheet(setup).defenses.options[defense],
      ),
    );
  }

  private harm({ attacker, target, chosen }: Exchange, damage: Lane): void {
    const helpless = target.helpless();
    for (const [ability, score] of target.scores) {
      const aimed = chosen.filter((_, option) => attacker.shape.attacks[option]!.damages === ability);
      const struck = aimed.length === chosen.length ? this.lanes.always : this.lanes.any(aimed);
      score.set(score.drain(damage.where(ability === CON ? struck.or(helpless) : struck.unless(helpless))));
    }
  }

  private beaten(mind: LaneMind, foe: LaneMind): Mask {
    const { lanes, shape } = this;
    if (!mind.shape.psionic) {
      // All the damage that a non-psionic is dealt is stun.
      return shape.stunWins ? foe.damage.atLeast(lanes.number((setup) => setup.stunToWin!)) : lanes.never;
    }
    return shape.toTheDeath ? (mind.scores.get(CON)?.equals(0) ?? lanes.never) : mind.down();
  }

  /** A lane stands still once its duel is over, so its ending can be read off its state. */
  private outcome(): Outcome {
    const { lanes, a, b, rounds } = this;
    let ending = rounds.equals(lanes.number((setup) => setup.maxRounds)).select(TIMEOUT, STALEMATE);
    for (const [mind, foe] of [
      [a, b],
      [b, a],
    ] as const) {
      const psionicWay = this.shape.toTheDeath ? DEAD : HELPLESS;
      ending = this.beaten(mind, foe).select(
        win(foe.side, mind.shape.psionic ? psionicWay : STUNNED),
        ending,
      );
    }
    const columns = (mind: LaneMind): Lane[] => {
      const spent = lanes.number((setup) => mind.sheet(setup).points).minus(mind.points);
      return [
        mind.attacks,
        mind.hits,
        mind.damage,
        spent,
        mind.points,
        lanes.constant(0),
        mind.recoveryDays(),
      ];
    };
    return { ending, rounds, counts: [columns(a), columns(b)] };
  }
}
