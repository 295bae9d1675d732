import { seat } from '../dice/slots.js';
import type { Side } from '../endings.js';
import type { Teams } from '../groups/arena.js';
import type { Menu, Priced } from '../tactics.js';
import type { Lanes } from './builder.js';
import type { Variable } from './lane.js';
import type { MenuShape } from './tactics.js';
import { LaneChooser } from './tactics.js';

interface Sheet {
  readonly points: number;
  readonly reserve: number;
  readonly attacks: Menu<Priced>;
  readonly defenses: Menu<Priced>;
}

interface Menus {
  readonly attackMenu: MenuShape;
  readonly defenseMenu: MenuShape;
}

/** One side of eight duels, as far as any ruleset with points and modes has it. */
export class LaneCombatant<Setup extends { readonly teams: Teams<Sheet> }, Shape extends Menus> {
  readonly seat: number;
  readonly attackChooser: LaneChooser<Setup>;
  readonly defenseChooser: LaneChooser<Setup>;
  readonly points: Variable;
  readonly attacks: Variable;
  readonly hits: Variable;
  readonly damage: Variable;

  constructor(
    protected readonly lanes: Lanes<Setup>,
    readonly shape: Shape,
    readonly side: Side,
  ) {
    const { sheet } = this;
    this.seat = seat(side);
    this.attackChooser = new LaneChooser(
      lanes,
      shape.attackMenu,
      (setup) => sheet(setup).attacks,
      (setup) => sheet(setup).reserve,
    );
    this.defenseChooser = new LaneChooser(lanes, shape.defenseMenu, (setup) => sheet(setup).defenses);
    this.points = lanes.variable(lanes.number((setup) => sheet(setup).points));
    this.attacks = lanes.variable();
    this.hits = lanes.variable();
    this.damage = lanes.variable();
  }

  readonly sheet = (setup: Setup): Setup['teams'][Side][number] => setup.teams[this.side][0]!;
}
