// What is said of best play: how far it can be beaten, the short lists that sum it up, and what each mode is worth.
import type { Side } from '../../engine/endings.js';
import { A, B, other, SIDES, signOf } from '../../engine/endings.js';
import type { FieldOf, Tree } from '../../engine/fields.js';
import type { Line } from '../../engine/tactics/tactic.js';
import { NONE } from '../../engine/tactics/tactic.js';
import type { BestPlay } from '../../experiment/plan/open-choices.js';
import { byKey } from '../../experiment/plan/open-choices.js';
import type { UseMetric } from '../../experiment/plan/use-names.js';
import type { Lists } from '../../play/lists.js';
import type { Score } from '../../play/match.js';
import type { Known, Learned } from '../../play/policy.js';
import { isLearned } from '../../play/policy.js';
import type { Ban } from '../../play/stage.js';
import type { Estimate } from '../intervals.js';
import { certain, ofRuns } from '../intervals.js';
import type { GamePlay } from './game-play.js';
import { choicesOf } from './simple/choices.js';
import { typedMix } from './simple/typed.js';

/** A reply that gains no more shows that learning has gone far enough. */
const NEAR_ENOUGH = 0.03;

const REPORTED = { isReported: true };

interface Summary extends Score {
  readonly tactics: Tree[];
}

async function summaryOf(play: GamePlay, known: Known, side: Side): Promise<Summary> {
  const { cell, game } = play;
  const choices = choicesOf(cell, side, cell.open![side]!);
  const terms = new Map(
    choices.watchable.map(({ term, variable }) => [game.variables.indexOf(variable!) + 1, term]),
  );
  terms.delete(0);
  const job = {
    known,
    side,
    words: [...terms.keys()],
    seed: play.seedFor('lists', side),
    work: 4 * play.matchWork,
  };
  const { lists, ...score } = await play.run('sumUp', job);
  const lineOf = ({ test, weights }: Lists[string][number]): Line => ({
    pick:
      weights.size === 1
        ? [...weights.keys()][0]!
        : { modes: [...weights.keys()].map(String), weights: [...weights.values()] },
    test: test && { term: terms.get(test.word)!, least: test.least, not: test.not },
  });
  const strategy = Object.fromEntries(
    choices.all.map(({ key, isAmount, picks }) => {
      const lines = (lists[key] ?? []).map(lineOf);
      const isEnded = lines.length > 0 && lines.at(-1)!.test === undefined;
      return [
        key,
        isAmount
          ? [...lines, ...(isEnded ? [] : [{ pick: picks[0]! }])]
          : lines.slice(0, lines.findLastIndex(({ pick }) => pick !== NONE) + 1),
      ];
    }),
  );
  return { ...score, tactics: typedMix([{ share: 1, strategy }], choices) };
}

/** Equal sheets are not enough, since a house rule can favour A. */
function isMirror({ cell: { sides, settings, open, fights } }: GamePlay, net: number): boolean {
  const [a, b] = sides.map(({ name: _name, play: _play, ...sheet }) => JSON.stringify(sheet));
  return (
    !fights && open!.every(Boolean) && a === b && settings.surprise === 'none' && Math.abs(net) < NEAR_ENOUGH
  );
}

/** One learner's play with `side` making its best reply, which is the play itself if the one that it learns is worse. */
export async function withBestReply(
  play: GamePlay,
  known: Learned,
  at: number,
  side: Side,
): Promise<Learned> {
  const replying = await play.withReply(known, at, side);
  const [before, after] = await Promise.all([play.netOf(known, at), play.netOf(replying, at)]);
  return signOf(side) * (after - before) > 0 ? replying : known;
}

/** The most that `side` gains on one learner's play, by a reply that it learns or by keeping to fixed picks. */
async function gainOf(
  play: GamePlay,
  known: Learned,
  at: number,
  side: Side,
  even = play.netOf(known, at, REPORTED),
): Promise<number> {
  const nets = await Promise.all([
    even,
    play
      .run('bestFixed', { known, side, seed: play.seedFor('fixed', side), work: 2 * play.matchWork })
      .then(({ net }) => net),
    // Against a typed tactic, the play is such a reply already.
    ...(play.cell.open![other(side)]
      ? [play.withReply(known, at, side).then((replying) => play.netOf(replying, at, REPORTED))]
      : []),
  ]);
  return Math.max(...nets.map((net) => signOf(side) * (net - nets[0]!)));
}

export async function appraised(play: GamePlay, all: readonly Known[]): Promise<Required<BestPlay>> {
  const [known] = all as [Known];
  const isOpen = (side: Side): boolean => play.cell.open![side] !== undefined;
  const even = play.netOf(known, 0, REPORTED);
  const attacks = SIDES.map((side) => {
    if (!isLearned(known)) return known.solution.beatenBy[other(side)];
    const at = side % all.length;
    return isOpen(side) ? gainOf(play, all[at] as Learned, at, side, at === 0 ? even : undefined) : 0;
  });
  const summing = even.then(async (net) => {
    const mirrored = isMirror(play, net);
    const [a, b] = await Promise.all(
      SIDES.map((side) =>
        isOpen(side) && !(mirrored && side === B) ? summaryOf(play, known, side) : undefined,
      ),
    );
    return { net, summaries: [a, mirrored ? { ...a!, net: 2 * net - a!.net } : b] };
  });
  const [{ net, summaries }, ...gains] = await Promise.all([summing, ...attacks]);
  const lost = SIDES.map((side) => summaries[side] && signOf(side) * (net - summaries[side].net));
  // The lists are a reply too, where they do better than the play that they sum up.
  const gain = (side: Side): number => Math.max(gains[side]!, isLearned(known) ? -(lost[side] ?? 0) : 0);
  return {
    play: {
      ...(isLearned(known) ? { method: 'learned' } : { method: 'solved', value: net }),
      beatenBy: byKey((side) => gain(other(side))),
      tacticsLose: byKey((side) => (isOpen(side) ? Math.max(0, lost[side]!) : undefined)),
    },
    tactics: byKey((side) => summaries[side]?.tactics),
    search: {
      duels: all.reduce((total, each) => total + (isLearned(each) ? each.duels : 0), 0),
      converged: Math.max(gain(A), gain(B)) <= NEAR_ENOUGH,
      gain: byKey((side) => (isOpen(side) ? gain(side) : undefined)),
    },
  };
}

/** What a side's net wins fall by when it may not use a mode, and both sides know it. */
export async function worthsOf(
  play: GamePlay,
  all: readonly Known[],
  metrics: readonly UseMetric[],
): Promise<Record<string, Estimate | null>> {
  const { fields } = play.cell.rulebook.ruleset.combatantFields;
  // Learning goes on with no ban too, so that the ban is all that differs.
  const netsUnder = (ban?: Ban): Promise<(number | undefined)[]> =>
    Promise.all(
      all.map(async (known, at) =>
        isLearned(known)
          ? play.netOf(await play.withBan(known, at, ban), at, { ban })
          : (await play.solution(ban))?.value,
      ),
    );
  const before = metrics.length > 0 ? await netsUnder() : [];
  const worths = metrics.map(async ({ id, side, table, mode }) => {
    const key = Object.keys(play.cell.open![side]!.modes).find(
      (each) => (fields[each] as FieldOf<'tactic'>).table === table,
    )!;
    const falls = (await netsUnder({ side, key, mode })).map(
      (net, at) => signOf(side) * (before[at]! - net!),
    );
    if (falls.some(Number.isNaN)) return [id, null];
    // An option is never worth less than nothing, so a figure below 0 is only noise.
    const { value, low, high } = falls.length > 1 ? ofRuns(falls) : certain(Number(falls[0]!.toFixed(9)));
    return [id, { value: Math.max(0, value), low: Math.max(0, low), high: Math.max(0, high) }];
  });
  return Object.fromEntries(await Promise.all(worths));
}
