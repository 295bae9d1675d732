import type { Narrator } from '../duel.js';
import type { Ending } from '../endings.js';
import { other } from '../endings.js';
import { Arena } from '../groups/arena.js';
import type { Aim } from '../groups/cone.js';
import { aimsOf } from '../groups/cone.js';
import { MIND_SIZE, Mind } from './mind.js';
import type { Attack, Setup, Sheet } from './setup.js';
import { COUNTS } from './setup.js';
import { Story } from './story.js';

/** Far more than the ways that one fight's moves usually fall out. */
const LAYOUTS_KEPT = 2000;

/** Its `shared` state is the order of the turns, as positions in `minds`. */
export class Battlefield extends Arena<Sheet, Mind> {
  readonly story: Story | undefined;
  readonly countering: boolean;
  private readonly aims = new Map<
    number,
    { readonly layout: readonly number[]; readonly aims: readonly Aim[] }
  >();
  private readonly layout: number[] = [];

  constructor(
    readonly setup: Setup,
    narrator?: Narrator,
  ) {
    const sizes = { row: MIND_SIZE, shared: setup.teams.flat().length, counts: COUNTS.length };
    super(setup.teams, sizes, (sheet, side, place, row) => new Mind(sheet, side, place, row, setup));
    this.story = narrator && new Story(narrator, this.inGroups);
    this.countering = this.minds.some(({ sheet }) => sheet.attacks.counters || sheet.defenses.counters);
  }

  override defeat(mind: Mind, way: number): Ending {
    this.story?.falls(mind);
    return super.defeat(mind, way);
  }

  renewOpportunities(): void {
    for (const mind of this.minds) mind.startRound();
  }

  lowerDefenses(): void {
    for (const mind of this.minds) if (mind.raised !== undefined) mind.lower();
  }

  /** The ways to point a cone as everyone stands now. They are kept, since the same layouts recur in duel after duel. */
  aimsFor(attacker: Mind, { range }: Attack): readonly Aim[] {
    const { layout, minds } = this;
    layout[0] = attacker.seat;
    layout[1] = range;
    for (let index = 0; index < minds.length; index++) {
      layout[2 * index + 2] = minds[index]!.x;
      layout[2 * index + 3] = minds[index]!.y;
    }
    let hash = 0;
    for (const number of layout) hash = (Math.imul(hash, 31) + 1000 * number) & 0x3fffffff;
    const known = this.aims.get(hash);
    if (known?.layout.every((number, index) => number === layout[index])) return known.aims;

    const cone = { length: range, widthAtOrigin: 0, widthAtEnd: range };
    const aims = aimsOf(cone, attacker, this.teams[other(attacker.side)], this.teams[attacker.side]);
    if (this.aims.size === LAYOUTS_KEPT) this.aims.clear();
    this.aims.set(hash, { layout: [...layout], aims });
    return aims;
  }
}
