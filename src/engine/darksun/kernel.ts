import { slot } from '../dice/slots.js';
import { A, B, STALEMATE, TIMEOUT, win } from '../endings.js';
import type { Lanes, Outcome } from '../lanes/builder.js';
import type { LaneThrow } from '../lanes/dice.js';
import type { Kernel } from '../lanes/kernel.js';
import type { Flag, Lane, Mask, Variable } from '../lanes/lane.js';
import { LANE_MAX } from '../lanes/memory.js';
import { LaneMind } from './lane-mind.js';
import type { Attack, Setup } from './setup.js';
import { BREACHED, FORCED_OPEN, ROLL, ROUND_ROLL } from './setup.js';
import type { AttackShape, Shape } from './shape.js';
import { refusal, shapeOf } from './shape.js';

export const kernel: Kernel<Setup, Shape> = {
  refusal,
  shape: shapeOf,
  write: (lanes, shape) => new LaneDuel(lanes, shape).play(),
};

/** What one side declared for the round, and what it faces. */
interface Declared {
  readonly attacker: LaneMind;
  readonly target: LaneMind;
  readonly declaring: Mask;
  readonly chosen: readonly Mask[];
  readonly cost: Lane;
  /** MTHAC0 with its penalties, less the MAC. */
  readonly gap: Lane;
}

/** `DarkSunDuel`, one on one and to a breach, for eight duels at once. */
class LaneDuel {
  private readonly a: LaneMind;
  private readonly b: LaneMind;
  private readonly running: Flag;
  private readonly rounds: Variable;

  constructor(
    private readonly lanes: Lanes<Setup>,
    shape: Shape,
  ) {
    this.a = new LaneMind(lanes, shape, A);
    this.b = new LaneMind(lanes, shape, B);
    this.running = lanes.flag(lanes.always);
    this.rounds = lanes.variable();
  }

  play(): Outcome {
    const { lanes, a, b, running, rounds } = this;
    const even = lanes.flag(lanes.always);
    lanes.repeat((onlyWhile) => {
      const timeLeft = rounds.below(lanes.number((setup) => setup.maxRounds));
      running.set(running.and(timeLeft).and(a.canAttack().or(b.canAttack())));
      onlyWhile(running);
      rounds.count(running);
      even.set(even.not());
      lanes.dice.nextRound();
      this.playRound(even);
    });
    return this.outcome();
  }

  private playRound(even: Mask): void {
    const { lanes, a, b, running } = this;
    const [heldA, heldB] = [a.raiseDefense(running), b.raiseDefense(running)];
    const sides = [this.declare(a, b, heldB), this.declare(b, a, heldA)];
    const aFirst = lanes.dice
      .at(slot(0, a.seat, b.seat, ROUND_ROLL.initiative))
      .pips(1, 2)
      .equals(0);

    for (const [pass, part] of [ROUND_ROLL.first, ROUND_ROLL.second].entries()) {
      const due = sides.map((side) => {
        const attacks = (side?.attacker.shape.attacksInTwoRounds ?? 0) - 2 * pass;
        return side === undefined || attacks < 1
          ? lanes.never
          : side.declaring.and(attacks === 1 ? even : lanes.always);
      });
      lanes.when(lanes.any(due).and(running), () => {
        // The dice do not depend on who goes first, so each side's are rolled once, and A's used before or after B's.
        const [byA, byB] = sides.map((side, index) =>
          side && !due[index]!.isNever ? this.roll(side, part) : undefined,
        );
        byA?.(byB ? due[A]!.and(aFirst) : due[A]!);
        byB?.(due[B]!);
        if (byB) byA?.(due[A]!.unless(aFirst));
      });
    }
    for (const { shape, calledNow, calledLately } of [a, b]) {
      if (!shape.attacks.some(({ forcesEntry }) => forcesEntry)) continue;
      calledLately.set(calledNow);
      calledNow.set(0);
    }
  }

  private declare(attacker: LaneMind, target: LaneMind, held: readonly Mask[]): Declared | undefined {
    const { lanes } = this;
    const declaring = this.running.and(attacker.canAttack());
    if (declaring.isNever) return undefined;
    const chosen = attacker.declare(declaring);
    const gap = lanes.among(chosen, (option) => {
      return lanes.byCase(held, (setup, defense) => {
        const { chart, penalties } = attackOf(setup, attacker, option);
        const { fallback, defenses, mac } = target.sheet(setup);
        const called = attacker.shape.attacks[option]!.forcesEntry ? setup.calledShot : 0;
        return (
          attacker.sheet(setup).mthac0 +
          chart[(defenses.options[defense] ?? fallback).id]! +
          penalties[0]! +
          called -
          mac
        );
      });
    });
    return { attacker, target, declaring, chosen, cost: attacker.attackChooser.cost(chosen), gap };
  }

  /** Rolls an attack's dice, and gives what plays it out where it is that side's turn. */
  private roll(declared: Declared, part: number): (acting: Mask) => void {
    const { lanes, running } = this;
    const { attacker, target, chosen, cost, gap } = declared;
    const at = (purpose: number): LaneThrow =>
      lanes.dice.at(slot(0, attacker.seat, target.seat, part + purpose));
    const using = (kind: keyof AttackShape): Mask =>
      lanes.any(chosen.filter((_, option) => attacker.shape.attacks[option]![kind]));
    const subtle = using('subtle').unless(target.aware);
    const least = subtle.isNever ? gap : gap.plus(lanes.number((setup) => setup.calledShot).where(subtle));
    const wouldHit = at(ROLL.hit).roll(20).atLeast(least.max(2).min(20));
    const thrown = at(ROLL.damage);
    const rolled = lanes.among(chosen, (option) => {
      const { count, sides } = attacker.shape.attacks[option]!;
      return thrown
        .pips(count, sides)
        .plus(lanes.number((setup) => count + attackOf(setup, attacker, option).dice.bonus));
    });
    const perUnit = rolled.max(0).where(wouldHit);
    const toNotice = lanes.number((setup) => target.sheet(setup).save - target.sheet(setup).notice);
    const unnoticed = subtle.isNever ? subtle : subtle.and(at(ROLL.notice).roll(20).below(toNotice));

    return (acting) => {
      const spare = attacker.points.minus(lanes.number((setup) => attacker.sheet(setup).reserve));
      const attacking = acting.and(running).and(spare.atLeast(cost));
      const stack = lanes.variable();
      stack.count(attacking);
      for (let units = 2; units <= attacker.shape.mostStack; units++)
        stack.count(attacking.unless(subtle).and(spare.atLeast(cost.times(units))));
      if (attacker.shape.mostStack > 1)
        stack.set(stack.min(lanes.number((setup) => attacker.sheet(setup).stack)));
      attacker.pay(cost.times(stack));
      attacker.attacks.count(attacking);
      target.noticed?.set(target.noticed.or(attacking.unless(unnoticed)));
      this.land(declared, attacking.and(wouldHit), perUnit.times(stack), using('forcesEntry'));
    };
  }

  private land({ attacker, target }: Declared, hit: Mask, damage: Lane, called: Mask): void {
    const { lanes, running } = this;
    attacker.hits.count(hit);
    attacker.damage.add(damage);
    const breached = hit.and(
      damage.above(target.points.minus(lanes.number((setup) => Number(setup.breachAtZero)))),
    );
    target.points.set(target.points.drain(damage));
    target.breached.set(target.breached.or(breached));
    running.clear(breached);
    if (called.isNever) return;

    const scored = hit.and(called).unless(breached);
    attacker.calledNow.count(scored);
    attacker.calledLately.count(scored);
    const forced = scored.and(
      attacker.calledLately.atLeast(lanes.number((setup) => setup.forcedEntryHits ?? LANE_MAX)),
    );
    target.forcedOpen.set(target.forcedOpen.or(forced));
    running.clear(forced);
  }

  private outcome(): Outcome {
    const { lanes, a, b, rounds } = this;
    let ending = rounds.equals(lanes.number((setup) => setup.maxRounds)).select(TIMEOUT, STALEMATE);
    for (const [mind, foe] of [
      [a, b],
      [b, a],
    ] as const) {
      ending = mind.breached.select(
        win(foe.side, BREACHED),
        mind.forcedOpen.select(win(foe.side, FORCED_OPEN), ending),
      );
    }
    const columns = (mind: LaneMind, foe: LaneMind): Lane[] => [
      mind.attacks,
      mind.hits,
      mind.damage,
      mind.spent,
      mind.points,
      foe.forcedOpen.keep(1),
      lanes.constant(0),
      mind.restHours(),
    ];
    return { ending, rounds, counts: [columns(a, b), columns(b, a)] };
  }
}

function attackOf(setup: Setup, attacker: LaneMind, option: number): Attack {
  return attacker.sheet(setup).attacks.options[option]!;
}
