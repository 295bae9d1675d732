import type { Side } from '../endings.js';
import { other } from '../endings.js';
import type { Lanes } from '../lanes/builder.js';
import { LaneCombatant } from '../lanes/combatant.js';
import type { LaneDice } from '../lanes/dice.js';
import type { Lane, Mask, Variable } from '../lanes/lane.js';
import type { Setup } from './setup.js';
import { CON } from './setup.js';
import type { MindShape, Shape } from './shape.js';

/** One side of eight duels. */
export class LaneMind extends LaneCombatant<Setup, MindShape> {
  readonly dice: LaneDice;
  /** Only the scores that the foe can damage; the rest are the cell's numbers. */
  readonly scores = new Map<number, Variable>();

  constructor(
    lanes: Lanes<Setup>,
    private readonly duel: Shape,
    side: Side,
  ) {
    super(lanes, duel.minds[side], side);
    this.dice = lanes.dice.fork();

    const damaged = this.shape.psionic ? duel.minds[other(side)].attacks.map(({ damages }) => damages) : [];
    if (duel.toTheDeath && damaged.length > 0) damaged.push(CON);
    for (const ability of new Set(damaged)) {
      this.scores.set(ability, lanes.variable(lanes.number((setup) => this.sheet(setup).scores[ability]!)));
    }
  }

  /** Where some score is at 0. */
  down(): Mask {
    return this.lanes.any([...this.scores.values()].map((score) => score.equals(0)));
  }

  /** Short of a fight to the death, a helpless mind's duel is over and it need not be asked. */
  helpless(): Mask {
    return this.duel.toTheDeath ? this.down() : this.lanes.never;
  }

  canAttack(): Mask {
    return this.attackChooser.canPay(this.points).unless(this.helpless());
  }

  recoveryDays(): Lane {
    const { lanes, duel } = this;
    const lost = [...this.scores].map(([ability, score]) =>
      lanes.number((setup) => this.sheet(setup).scores[ability]!).minus(score),
    );
    const worst = lost.reduce((most, each) => most.max(each), lanes.constant(0));
    return worst.plus(duel.healing - 1).shiftRight(Math.log2(duel.healing));
  }

  /** Half of a score whose modifier can change in the duel. */
  halfScore(ability: number): Lane | undefined {
    return this.modifierChanges(ability) ? this.scores.get(ability)!.shiftRight(1) : undefined;
  }

  /** The rest of that modifier, which is all of one that cannot change. */
  fixedModifier(setup: Setup, ability: number): number {
    return (this.modifierChanges(ability) ? 0 : this.sheet(setup).scores[ability]! >> 1) - 5;
  }

  private modifierChanges(ability: number): boolean {
    return this.duel.damageLowersModifiers && this.scores.has(ability);
  }
}
