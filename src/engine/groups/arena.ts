import type { Ending, Side } from '../endings.js';
import { A, B, ONGOING, other, win } from '../endings.js';

export type Teams<Member> = readonly [readonly Member[], readonly Member[]];

/** A combatant as the plain rules hold it. */
export interface Member {
  readonly side: Side;
  readonly place: number;
}

/** Where there are groups, a duel's counts end with a column for each combatant: 1 if it was left standing. */
export function standingColumns([a, b]: Teams<unknown>): number {
  return a.length + b.length > 2 ? a.length + b.length : 0;
}

interface Sizes {
  /** Of the state: a mind's row, and what the ruleset keeps of the fight as a whole. */
  readonly row: number;
  readonly shared: number;
  /** How many things the ruleset counts for a side. */
  readonly counts: number;
}

/** The minds of a fight, with its state and counts. The state opens with who is standing on each side. */
export class Arena<Sheet, Mind extends Member> {
  readonly state: Int32Array;
  readonly shared: Int32Array;
  readonly counts: Float64Array;
  readonly teams: Teams<Mind>;
  readonly minds: readonly Mind[];
  readonly inGroups: boolean;
  private readonly start: Int32Array;

  /** `make` fills a mind's row as a fight begins. */
  constructor(
    sheets: Teams<Sheet>,
    sizes: Sizes,
    make: (sheet: Sheet, side: Side, place: number, row: Int32Array) => Mind,
  ) {
    let used = 2 + sizes.shared;
    this.state = new Int32Array(used + sizes.row * sheets.flat().length);
    this.shared = this.state.subarray(2, used);
    this.counts = new Float64Array(2 * sizes.counts + standingColumns(sheets));
    const team = (side: Side): Mind[] =>
      sheets[side].map((sheet, place) => {
        used += sizes.row;
        return make(sheet, side, place, this.state.subarray(used - sizes.row, used));
      });
    this.teams = [team(A), team(B)];
    this.minds = this.teams.flat();
    this.inGroups = this.minds.length > 2;
    this.state.set(sheets.map(({ length }) => (1 << length) - 1));
    this.start = this.state.slice();
  }

  reset(): void {
    this.state.set(this.start);
  }

  foesOf({ side }: Member): readonly Mind[] {
    return this.teams[other(side)];
  }

  /** As a bit set of their places. */
  standing(side: Side): number {
    return this.state[side]!;
  }

  stands({ side, place }: Member): boolean {
    return ((this.state[side]! >> place) & 1) === 1;
  }

  /** Takes a mind out of the fight, which is over if that was the last of its side. */
  defeat({ side, place }: Member, way: number): Ending {
    this.state[side]! &= ~(1 << place);
    return this.state[side] === 0 ? win(other(side), way) : ONGOING;
  }

  countStanding(): void {
    if (!this.inGroups) return;
    let column = this.counts.length - this.minds.length;
    for (const mind of this.minds) this.counts[column++]! += Number(this.stands(mind));
  }
}
