// A wide search. Climbing from the best tactic sticks on the nearest hill, so this keeps the best tactic for each
// kind of duel, short or long and won or drawn, and breeds from them all.
import type { Strategy } from '../../engine/tactics/strategy.js';
import { keyOf } from './choices.js';
import type { Moves } from './moves.js';
import type { Reply } from './reply.js';
import type { Score } from './trial-duels.js';

/** Duels for a first look at a tactic, and for one that may be the best of its kind. */
const GLANCE = 192;
const LOOK = 1536;
const BROOD = 96;
/** The share of a brood that owes nothing to a parent. */
const FRESH = 0.1;
/** A line must gain this much to pay for itself, so that lines which do nothing leave room for others. */
const LINE_PRICE = 0.002;
const MOST_KINDS = 24;

interface Kept {
  readonly strategy: Strategy;
  readonly glance: number;
  readonly worth: number;
}

/** By the picks of its first choice, and how long its duels last. */
function kindOf(strategy: Strategy, { rounds }: Score): string {
  const picks = new Set(Object.values(strategy)[0]!.map(({ pick }) => pick));
  return `${[...picks].sort()} ${Math.round(3 * Math.log(1 + rounds))}`;
}

export class Explorer {
  private best: Strategy[] = [];
  private runs = 0;

  constructor(
    private readonly moves: Moves,
    private readonly random: () => number,
  ) {}

  /** The best of each kind, the best first. It goes on from those of the last run, and from `known`. */
  async explore(reply: Reply, known: readonly Strategy[], mayGoOn: () => boolean): Promise<Strategy[]> {
    const dice = `explore ${this.runs++}`;
    const kinds = new Map<string, Kept>();
    const seen = new Set<string>();
    const consider = async (given: readonly Strategy[]): Promise<void> => {
      const fresh = given.filter((each) => !seen.has(keyOf(each)) && seen.add(keyOf(each)));
      const glances = await reply.scores(fresh, GLANCE, `${dice} glance`);
      const hopeful = fresh
        .map((strategy, at) => ({ strategy, glance: glances[at]! }))
        .filter(
          ({ strategy, glance }) =>
            glance.net >
            (kinds.get(kindOf(strategy, glance))?.glance ?? -Infinity) - Math.sqrt(glance.won / GLANCE) / 2,
        )
        .filter(({ glance }) => !seen.has(glance.fingerprint) && seen.add(glance.fingerprint))
        .sort((left, right) => right.glance.net - left.glance.net)
        .slice(0, Math.max(MOST_KINDS / 2, given.length / 4));
      const looks = await reply.scores(
        hopeful.map(({ strategy }) => strategy),
        LOOK,
        dice,
      );
      for (const [at, { strategy, glance }] of hopeful.entries()) {
        const worth = looks[at]!.net - LINE_PRICE * Object.values(strategy).flat().length;
        const kind = kindOf(strategy, looks[at]!);
        if (worth > (kinds.get(kind)?.worth ?? -Infinity))
          kinds.set(kind, { strategy, glance: glance.net, worth });
      }
      this.best = [...kinds.values()]
        .sort((left, right) => right.worth - left.worth)
        .slice(0, MOST_KINDS)
        .map(({ strategy }) => strategy);
    };
    await consider([...this.best, ...known]);
    await this.findMoving(reply, dice);
    do await consider(Array.from({ length: BROOD }, () => this.child()));
    while (mayGoOn());
    return this.best;
  }

  remember(strategy: Strategy): void {
    this.best.push(strategy);
  }

  /** Most terms stay as they began under any one tactic. A line that asks whether one has moved shows which do. */
  private async findMoving(reply: Reply, dice: string): Promise<void> {
    const probes = this.best
      .slice(0, 3)
      .flatMap((strategy) => [{ strategy, term: '' }, ...this.moves.probes(strategy)]);
    const scores = await reply.scores(
      probes.map(({ strategy }) => strategy),
      32,
      dice,
    );
    const plain = new Set(
      scores.filter((_, at) => probes[at]!.term === '').map(({ fingerprint }) => fingerprint),
    );
    this.moves.moving = new Set(
      probes.filter((_, at) => !plain.has(scores[at]!.fingerprint)).map(({ term }) => term),
    );
  }

  private child(): Strategy {
    if (this.random() < FRESH) return this.moves.fresh();
    const parent = this.best[Math.floor(this.best.length * this.random() ** 2)]!;
    return this.moves.near(parent, 1, this.best.slice(0, 8))[0] ?? parent;
  }
}
