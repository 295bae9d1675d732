import { SIDES } from '../engine/endings.js';
import type { Tree } from '../engine/fields.js';
import { Pacer } from '../experiment/pause.js';
import { remade } from '../experiment/plan/cells.js';
import type { Goals } from '../experiment/plan/goals.js';
import { together } from '../experiment/plan/goals.js';
import type { Change } from '../experiment/plan/house-rules.js';
import type { Plan } from '../experiment/plan/plan.js';
import { duelsOf } from '../sim/code.js';
import { searchOf } from '../sim/play/lists.js';
import { awaitsSearch, usesLists } from '../sim/play/related.js';
import type { Found } from '../sim/play/simple/search.js';
import type { Results } from '../sim/results.js';
import type { RunContext } from '../sim/simulate.js';
import { resampled } from '../sim/simulate.js';
import { Sample } from './check.js';
import { comparePlans } from './compare.js';
import type { Verdict } from './judge.js';
import { withoutCells } from './judge.js';
import { usualKnobs } from './review/knobs.js';
import type { Attempts } from './search.js';
import { Search } from './search.js';
import type { Candidate, Start, Trial } from './trials.js';
import { isBetter, rulesOf, Trials } from './trials.js';

export interface Tuning {
  /** Whether every expectation held on dice that the search had not seen. */
  readonly met: boolean;
  /** The changed numbers, in the form of a house rule. */
  readonly rules: Tree;
  readonly changes: readonly Change[];
  readonly before: readonly Verdict[];
  readonly after: readonly Verdict[];
  /** How many candidates were tried. */
  readonly tried: number;
  /** They were all that the knobs allow, so a larger budget would not help. */
  readonly triedAll: boolean;
  /** The tuned rules less the experiment's own. */
  readonly comparison: Results;
}

/** The best candidate so far, with its verdicts on the search's own dice. */
export interface Best extends Pick<Tuning, 'rules' | 'changes'> {
  readonly verdicts: readonly Verdict[];
}

export const DEFAULT_BUDGET = 2000;
/** A candidate for a review is many match-ups of best play. */
const REVIEW_BUDGET = 60;

/** With no `tune`, a review has the usual numbers to move. */
export function planToTuneOf(goals: Goals): Plan {
  const plan = together(goals);
  return goals.review && plan.knobs.length === 0 ? { ...plan, knobs: usualKnobs(plan) } : plan;
}

export const budgetFor = ({ expect }: Plan): number =>
  expect.some((each) => 'review' in each) ? REVIEW_BUDGET : DEFAULT_BUDGET;

/** For one candidate, shared among its cells within these bounds. A failed confirmation doubles them. */
const DUELS = { inAll: 6_000_000, least: 2000, most: 100_000 };
const MOST_CONFIRMATIONS = 4;

/** Every pair of them is played for every candidate. */
const TACTICS_KEPT = 14;

/** Those of its mixes come first, and then the latest. */
function joined({ mixes, pool }: Found, earlier?: Found['pool']): Found['pool'] {
  const [a, b] = SIDES.map((side) => {
    const used = mixes[side]?.map(({ strategy }) => strategy);
    const all = used && [
      ...used,
      ...(earlier?.[side] ?? []).slice(0, TACTICS_KEPT / 2),
      ...pool[side]!.toReversed(),
    ];
    return (
      all && [...new Map(all.map((each) => [JSON.stringify(each), each])).values()].slice(0, TACTICS_KEPT)
    );
  });
  return [a, b];
}

/** `budget` counts candidates and not seconds, so that one seed gives one answer on any machine. */
export async function tunePlan(
  plan: Plan,
  budget: number,
  context: RunContext,
  onBest?: (best: Best) => void,
): Promise<Tuning> {
  const { knobs, cells } = plan;
  const quiet = { ...context, onProgress: undefined };
  const { seed } = cells[0]!.settings;
  const onFreshDice = async (candidate: Candidate, round: number): Promise<Plan> => {
    const fresh = cells.map((cell) =>
      resampled(cell, Math.min(duelsOf(cell), 1e6), `${cell.settings.seed}/${round}`),
    );
    const tuned = await remade(fresh, { rules: rulesOf(plan, candidate, 'moved') }, context.signal);
    return { ...plan, cells: tuned };
  };
  const starts = new Map<number, Start>();
  const confirm = async (candidate: Plan): Promise<Verdict[]> => {
    const verdicts = await (await new Sample(candidate, quiet).start()).verdicts();
    for (const [position, cell] of candidate.cells.entries()) {
      if (!awaitsSearch(cell)) continue;
      const earlier = starts.get(position);
      // What beat the lists in hand joins them, for the candidates to come.
      const pool =
        usesLists(cell) &&
        joined(await searchOf(cell, quiet), earlier && 'pool' in earlier ? earlier.pool : undefined);
      starts.set(position, pool ? { pool } : { from: cell });
    }
    return verdicts.map(withoutCells);
  };

  const changesOf = (candidate: Candidate): Change[] =>
    knobs.flatMap(({ path, values, start }, knob) =>
      candidate[knob] === start ? [] : [{ path, from: values[start], to: values[candidate[knob]!] }],
    );
  const announce = ({ candidate, verdicts }: Trial): void =>
    onBest?.({ rules: rulesOf(plan, candidate, 'moved'), changes: changesOf(candidate), verdicts });

  const pacer = new Pacer(context.signal);
  const home = knobs.map(({ start }) => start);
  const before = await confirm(await onFreshDice(home, 1));
  let [candidate, after, tried, round]: [Candidate, Verdict[], number, number] = [home, before, 0, 1];
  let triedAll = false;
  let confirmed = { candidate, after, round };
  let duels = Math.round(Math.max(DUELS.least, Math.min(DUELS.most, DUELS.inAll / cells.length)));

  for (
    let attempt = 1;
    attempt <= MOST_CONFIRMATIONS && tried < budget && after.some(({ met }) => !met);
    attempt++, duels *= 2
  ) {
    const trials = new Trials(plan, duels, quiet, starts);
    const start = await trials.of(candidate);
    let best = start;
    const consider = (trial: Trial): Trial => {
      if ((trial.shortfall - best.shortfall || trial.disruption - best.disruption) < 0) best = trial;
      if (best === trial) announce(trial);
      return trial;
    };
    consider(start);
    const seen = new Set([String(candidate)]);
    const counting: Attempts = {
      hasTriedAll: () => seen.size === knobs.reduce((all, { values }) => all * values.length, 1),
      attempt: async (candidate, near, reserve) => {
        context.signal?.throwIfAborted();
        if (tried >= budget - reserve) return undefined;
        tried++;
        seen.add(String(candidate));
        context.onProgress?.({ done: tried, total: budget });
        // A candidate whose cells are all remembered waits for nothing, and would keep Ctrl-C waiting.
        if (pacer.due()) await pacer.pause();
        return consider(await trials.of(candidate, near));
      },
    };
    const reserve = Math.floor(Math.min((budget - tried) / 5, 6 * knobs.length));
    const found: Trial = await new Search(knobs, counting, `${seed}/${attempt}`, reserve).from(start);
    [candidate, round, triedAll] = [found.candidate, attempt, counting.hasTriedAll()];
    announce(found);
    after = await confirm(await onFreshDice(candidate, round));
    // What gains on the search's dice may gain nothing on fresh ones, or under play that is found afresh.
    if (isBetter(after, confirmed.after)) confirmed = { candidate, after, round };
  }
  ({ candidate, after, round } = confirmed);

  const tuned = await onFreshDice(candidate, round);
  const rulebook = { ...tuned.cells[0]!.rulebook, name: 'tuned' };
  const named = tuned.cells.map((cell) => ({ ...cell, scenario: { ...cell.scenario, rulebook } }));
  const comparison = await comparePlans(await onFreshDice(home, round), { ...tuned, cells: named }, quiet);
  return {
    met: after.every(({ met }) => met),
    rules: rulesOf(plan, candidate, 'moved'),
    changes: changesOf(candidate),
    before,
    after,
    tried,
    triedAll,
    comparison,
  };
}
