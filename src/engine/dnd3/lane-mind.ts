import { seat } from '../dice/slots.js';
import type { Side } from '../endings.js';
import { other } from '../endings.js';
import type { Lanes } from '../lanes/builder.js';
import type { LaneDice } from '../lanes/dice.js';
import type { Lane, Mask, Variable } from '../lanes/lane.js';
import { LaneChooser } from '../lanes/tactics.js';
import type { Setup, Sheet } from './setup.js';
import { CON } from './setup.js';
import type { MindShape, Shape } from './shape.js';
import { sheetOf } from './shape.js';

/** One side of eight duels. */
export class LaneMind {
  readonly shape: MindShape;
  readonly seat: number;
  readonly dice: LaneDice;
  readonly attackChooser: LaneChooser<Setup>;
  readonly defenseChooser: LaneChooser<Setup>;
  readonly points: Variable;
  /** Only the scores that the foe can damage; the rest are the cell's numbers. */
  readonly scores = new Map<number, Variable>();
  readonly attacks: Variable;
  readonly hits: Variable;
  readonly damage: Variable;

  constructor(
    private readonly lanes: Lanes<Setup>,
    private readonly duel: Shape,
    readonly side: Side,
  ) {
    const { sheet } = this;
    this.shape = duel.minds[side];
    this.seat = seat(side);
    this.dice = lanes.dice.fork();
    this.attackChooser = new LaneChooser(
      lanes,
      this.shape.attackMenu,
      (setup) => sheet(setup).attacks,
      (setup) => sheet(setup).reserve,
    );
    this.defenseChooser = new LaneChooser(lanes, this.shape.defenseMenu, (setup) => sheet(setup).defenses);
    this.points = lanes.variable(lanes.number((setup) => sheet(setup).points));
    this.attacks = lanes.variable();
    this.hits = lanes.variable();
    this.damage = lanes.variable();

    const damaged = this.shape.psionic ? duel.minds[other(side)].attacks.map(({ damages }) => damages) : [];
    if (duel.toTheDeath && damaged.length > 0) damaged.push(CON);
    for (const ability of new Set(damaged)) {
      this.scores.set(ability, lanes.variable(lanes.number((setup) => sheet(setup).scores[ability]!)));
    }
  }

  readonly sheet = (setup: Setup): Sheet => sheetOf(setup, this.side);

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
