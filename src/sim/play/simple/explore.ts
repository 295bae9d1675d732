// A wide search by MAP-Elites. Hill climbing stops at a local optimum, so this keeps the best tactic (the elite) of
// each niche of duels, short or long and won or drawn, and mutates them all.
import type { Mix, Strategy } from '../../../engine/tactics/strategy.js';
import { keyOf } from './choices.js';
import type { Moves } from './moves.js';
import type { Reply } from './reply.js';
import type { Score } from './trial-duels.js';

/** Duels to screen a tactic, and to rank one that may be the best of its niche. */
const SCREENING_DUELS = 192;
const RANKING_DUELS = 1536;
const GENERATION = 64;
/** The share of a generation that is drawn at random, with no parent. */
const RANDOM_SHARE = 0.1;
/** The penalty for each line, so that lines which do nothing leave room for others. */
const LINE_PRICE = 0.002;
const MOST_NICHES = 24;

interface Elite {
  readonly strategy: Strategy;
  readonly screening: number;
  readonly worth: number;
}

/** By the attacks that it uses, how long its duels last, and how many are won. */
function nicheOf({ attacks, rounds, won }: Score): string {
  return `${attacks} ${Math.round(2 * Math.log(1 + rounds))} ${Math.round(2 * won)}`;
}

export class Explorer {
  private best: Strategy[] = [];
  private runs = 0;
  /** Against the current foe: those whose neighbours have been scanned, and those that a hill climb began or ended at. */
  private readonly scanned = new Set<string>();
  private readonly climbed = new Set<string>();
  private foe: Mix | undefined;

  constructor(
    private readonly moves: Moves,
    private readonly random: () => number,
  ) {}

  /** Finds the best of each niche. It goes on from those of the last run, and from `known`. */
  async explore(reply: Reply, known: readonly Strategy[], mayGoOn: () => boolean): Promise<void> {
    const dice = `explore ${this.runs++}`;
    const elites = new Map<string, Elite>();
    const seen = new Set<string>();
    const consider = async (given: readonly Strategy[], most = MOST_NICHES): Promise<void> => {
      const fresh = given.filter((each) => !seen.has(keyOf(each)) && seen.add(keyOf(each)));
      const screenings = await reply.scores(fresh, SCREENING_DUELS, `${dice} screening`);
      const hopeful = fresh
        .map((strategy, at) => ({ strategy, screening: screenings[at]! }))
        .filter(
          ({ screening }) =>
            screening.net >
            (elites.get(nicheOf(screening))?.screening ?? -Infinity) -
              Math.sqrt(screening.won / SCREENING_DUELS) / 2,
        )
        .filter(({ screening }) => !seen.has(screening.fingerprint) && seen.add(screening.fingerprint))
        .sort((left, right) => right.screening.net - left.screening.net)
        .slice(0, most);
      const looks = await reply.scores(
        hopeful.map(({ strategy }) => strategy),
        RANKING_DUELS,
        dice,
      );
      for (const [at, { strategy, screening }] of hopeful.entries()) {
        const worth = looks[at]!.net - LINE_PRICE * Object.values(strategy).flat().length;
        const niche = nicheOf(looks[at]!);
        if (worth > (elites.get(niche)?.worth ?? -Infinity))
          elites.set(niche, { strategy, screening: screening.net, worth });
      }
      this.best = [...elites.values()]
        .sort((left, right) => right.worth - left.worth)
        .slice(0, MOST_NICHES)
        .map(({ strategy }) => strategy);
    };
    await consider([...this.best, ...known], 2 * MOST_NICHES);
    await this.findMoving(reply, dice);
    if (reply.foe !== this.foe) for (const tried of [this.scanned, this.climbed]) tried.clear();
    this.foe = reply.foe;
    do {
      const next = this.best.find((each) => !this.scanned.has(keyOf(each)));
      if (next) this.scanned.add(keyOf(next));
      if (next) await consider(this.moves.scan(next, this.best));
      await consider(
        Array.from({ length: GENERATION }, () => this.child()),
        GENERATION / 4,
      );
    } while (mayGoOn());
  }

  /** Hill climbs from the best elite that has had no climb, since a weaker one may lead to a better local optimum. */
  async climb(reply: Reply, others: readonly Strategy[], mayGoOn: () => boolean): Promise<Strategy> {
    const untried = this.best.filter((each) => !this.climbed.has(keyOf(each)));
    const start = (await reply.race(untried.slice(0, 4), undefined, RANKING_DUELS)) ?? this.best[0]!;
    const found = await reply.climb(start, others, mayGoOn);
    for (const each of [start, found]) this.climbed.add(keyOf(each));
    this.best.push(found);
    return found;
  }

  /** Finds the terms that change in these duels: a line that tests any other leaves the duels as they were. */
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
    if (this.random() < RANDOM_SHARE) return this.moves.fresh();
    const parent = this.best[Math.floor(this.best.length * this.random() ** 2)]!;
    return this.moves.near(parent, 1, this.best.slice(0, 8))[0] ?? parent;
  }
}
