// A wide search. Climbing from the best tactic sticks on the nearest hill, so this keeps the best tactic for each
// kind of duel, short or long and won or drawn, and breeds from them all.
import type { Mix, Strategy } from '../../engine/tactics/strategy.js';
import { keyOf } from './choices.js';
import type { Moves } from './moves.js';
import type { Reply } from './reply.js';
import type { Score } from './trial-duels.js';

/** Duels for a first look at a tactic, and for one that may be the best of its kind. */
const GLANCE = 192;
const LOOK = 1536;
const BROOD = 64;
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

/** By the attacks that it uses, how long its duels last, and how many are won. */
function kindOf({ attacks, rounds, won }: Score): string {
  return `${attacks} ${Math.round(2 * Math.log(1 + rounds))} ${Math.round(2 * won)}`;
}

export class Explorer {
  private best: Strategy[] = [];
  private runs = 0;
  /** Against the foe in hand, those whose every next line has been tried, and those that a climb began or ended at. */
  private readonly scanned = new Set<string>();
  private readonly climbed = new Set<string>();
  private foe: Mix | undefined;

  constructor(
    private readonly moves: Moves,
    private readonly random: () => number,
  ) {}

  /** Finds the best of each kind. It goes on from those of the last run, and from `known`. */
  async explore(reply: Reply, known: readonly Strategy[], mayGoOn: () => boolean): Promise<void> {
    const dice = `explore ${this.runs++}`;
    const kinds = new Map<string, Kept>();
    const seen = new Set<string>();
    const consider = async (given: readonly Strategy[], most = MOST_KINDS): Promise<void> => {
      const fresh = given.filter((each) => !seen.has(keyOf(each)) && seen.add(keyOf(each)));
      const glances = await reply.scores(fresh, GLANCE, `${dice} glance`);
      const hopeful = fresh
        .map((strategy, at) => ({ strategy, glance: glances[at]! }))
        .filter(
          ({ glance }) =>
            glance.net >
            (kinds.get(kindOf(glance))?.glance ?? -Infinity) - Math.sqrt(glance.won / GLANCE) / 2,
        )
        .filter(({ glance }) => !seen.has(glance.fingerprint) && seen.add(glance.fingerprint))
        .sort((left, right) => right.glance.net - left.glance.net)
        .slice(0, most);
      const looks = await reply.scores(
        hopeful.map(({ strategy }) => strategy),
        LOOK,
        dice,
      );
      for (const [at, { strategy, glance }] of hopeful.entries()) {
        const worth = looks[at]!.net - LINE_PRICE * Object.values(strategy).flat().length;
        const kind = kindOf(looks[at]!);
        if (worth > (kinds.get(kind)?.worth ?? -Infinity))
          kinds.set(kind, { strategy, glance: glance.net, worth });
      }
      this.best = [...kinds.values()]
        .sort((left, right) => right.worth - left.worth)
        .slice(0, MOST_KINDS)
        .map(({ strategy }) => strategy);
    };
    await consider([...this.best, ...known], 2 * MOST_KINDS);
    await this.findMoving(reply, dice);
    if (reply.foe !== this.foe) for (const tried of [this.scanned, this.climbed]) tried.clear();
    this.foe = reply.foe;
    do {
      const next = this.best.find((each) => !this.scanned.has(keyOf(each)));
      if (next) this.scanned.add(keyOf(next));
      if (next) await consider(this.moves.scan(next, this.best));
      await consider(
        Array.from({ length: BROOD }, () => this.child()),
        BROOD / 4,
      );
    } while (mayGoOn());
  }

  /** From the best that no climb has been at, since a lesser kind may lie on a higher hill. */
  async climb(reply: Reply, others: readonly Strategy[], mayGoOn: () => boolean): Promise<Strategy> {
    const untried = this.best.filter((each) => !this.climbed.has(keyOf(each)));
    const start = (await reply.race(untried.slice(0, 4), undefined, LOOK)) ?? this.best[0]!;
    const found = await reply.climb(start, others, mayGoOn);
    for (const each of [start, found]) this.climbed.add(keyOf(each));
    this.best.push(found);
    return found;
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
