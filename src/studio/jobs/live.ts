// A study's results, rough at first and then more precise, ending on the very numbers that the command line gives.
import { comparePlans } from '../../analysis/compare.js';
import { oddsOf } from '../../analysis/odds.js';
import { describeProblem, InputError } from '../../experiment/input/problems.js';
import { mapPaced } from '../../experiment/pause.js';
import type { Cell } from '../../experiment/plan/cells.js';
import type { Plan } from '../../experiment/plan/plan.js';
import { fingerprintOf } from '../../experiment/plan/reads.js';
import type { Played } from '../../sim/assemble.js';
import { resultsOf } from '../../sim/assemble.js';
import { duelsOf } from '../../sim/code.js';
import { withBestPlay } from '../../sim/play/best-play.js';
import { awaitsSearch, usesLists } from '../../sim/play/related.js';
import type { Results } from '../../sim/results.js';
import type { RunContext } from '../../sim/simulate.js';
import { playCells, resampled, simulate } from '../../sim/simulate.js';
import type { Study } from '../model/study.js';
import { planOf } from '../model/study.js';
import type { View } from '../model/view.js';
import { asOpened, underTheBook } from './baseline.js';
import { lacksPlay, searchKey } from './kept-play.js';
import { MOST_CELLS, planned } from './plans.js';

export interface Wanted extends Pick<View, 'against' | 'exact'> {
  readonly study: Study;
  readonly opened: Study;
  /** The cells whose play the user has asked to have worked out, by their keys. */
  readonly searches?: ReadonlySet<string>;
}

export interface Live {
  /** None, if every cell waits for its play to be worked out. */
  readonly results?: Results;
  /** Those cells. */
  readonly waiting: readonly { readonly key: string; readonly effort: number }[];
  /** The kinds of exact figures that may be had. */
  readonly fits: readonly NonNullable<View['exact']>[];
  /** The fields of a combatant that hold tactics. */
  readonly tactics: readonly string[];
  /** What had to be assumed in taking a difference. */
  readonly notes?: readonly string[];
  /** Why what was asked for cannot be shown. */
  readonly refusal?: string;
  readonly done: boolean;
}

const FIRST_DUELS = 40_000;
/** Enough for ±0.3% at any win rate. */
const SHARP = 110_000;

/** The duels for each cell in each pass. The last is the experiment's own. */
function passesOf(cells: readonly Cell[]): number[] {
  const first = Math.max(64, Math.min(4000, Math.ceil(FIRST_DUELS / cells.length)));
  const early = [first, 8 * first, SHARP, 10 * SHARP, 100 * SHARP];
  return [
    ...early.filter((duels) =>
      cells.some((cell) => duels < (cell.settings.precision ? 10_000 : duelsOf(cell) / 1.5)),
    ),
    Number.POSITIVE_INFINITY,
  ];
}

const at = (cell: Cell, duels: number): Cell => (duels < duelsOf(cell) ? resampled(cell, duels) : cell);

/** Sets apart the cells whose search the user has yet to ask for. */
async function withTactics(
  plan: Plan,
  { searches }: Wanted,
  context: RunContext,
): Promise<{ plan: Plan; waiting: Live['waiting'] }> {
  const ready: Cell[] = [];
  const waiting: Cell[] = [];
  for (const cell of plan.cells)
    (awaitsSearch(cell) && !searches?.has(searchKey(cell)) && (await lacksPlay(cell)) ? waiting : ready).push(
      cell,
    );
  return {
    plan: { ...plan, cells: await withBestPlay(ready, { ...context, among: plan.cells }) },
    waiting: waiting.map((cell) => ({ key: searchKey(cell), effort: cell.settings.searchEffort ?? 1 })),
  };
}

/** An edit leaves most cells as they were, and those keep their precise figures. */
const remembered = new Map<string, Played & { readonly pass: number }>();

type Passes = AsyncGenerator<Pick<Live, 'results' | 'done'>>;

async function* figures(plan: Plan, context: RunContext): Passes {
  if (remembered.size > 2 * MOST_CELLS) remembered.clear();
  const keys = await mapPaced(
    plan.cells,
    context.signal,
    (cell) => JSON.stringify([cell.settings, cell.names, cell.best]) + fingerprintOf(cell),
  );
  const passOf = (key: string): number => remembered.get(key)?.pass ?? 0;
  for (const pass of passesOf(plan.cells)) {
    const done = pass === Number.POSITIVE_INFINITY;
    if (!done && keys.every((key) => passOf(key) > pass)) continue;
    const stale = keys.flatMap((key, index) =>
      passOf(key) < pass ? [{ key, cell: plan.cells[index] as Cell }] : [],
    );
    const fresh = await playCells(
      stale.map(({ cell }) => at(cell, pass)),
      context,
    );
    context.signal?.throwIfAborted();
    for (const [index, { key }] of stale.entries())
      remembered.set(key, { ...(fresh[index] as Played), pass });
    const played = keys.map((key) => remembered.get(key) as Played);
    yield { done, results: await resultsOf(plan, played, context.signal) };
  }
}

async function* differences(before: Plan, plan: Plan, context: RunContext): Passes {
  for (const pass of passesOf(plan.cells)) {
    const sampled = (each: Plan): Plan => ({ ...each, cells: each.cells.map((cell) => at(cell, pass)) });
    const results = await comparePlans(sampled(before), sampled(plan), context);
    yield { results, done: pass === Number.POSITIVE_INFINITY };
  }
}

function fitsOf({ cells }: Plan): Live['fits'] {
  const fitsExact = cells.every((cell) => !awaitsSearch(cell) || usesLists(cell));
  const fitsOdds = cells.every(
    ({ rulebook, sides, fights }) =>
      rulebook.ruleset.oneAttack && !fights && sides.every((side) => !('members' in side)),
  );
  return [...(fitsExact ? ['duels' as const] : []), ...(fitsOdds ? ['attack' as const] : [])];
}

export async function* liveResults(wanted: Wanted, context: RunContext): AsyncGenerator<Live> {
  const { study, opened, against, exact } = wanted;
  const { signal } = context;
  const whole = await planned(study, signal);
  const { plan, waiting } = await withTactics(whole, wanted, context);
  const fields = whole.cells[0]?.rulebook.ruleset.combatantFields.fields ?? {};
  const tactics = Object.keys(fields).filter((key) => fields[key]?.kind === 'tactic');
  const live = { waiting, tactics, fits: fitsOf(whole) };

  let refusal: string | undefined;
  try {
    if (exact === 'attack')
      return yield { ...live, waiting: [], results: await oddsOf(whole, context), done: true };
    if (plan.cells.length === 0) return yield { ...live, done: true };
    if (exact === 'duels')
      return yield { ...live, results: await simulate(plan, { ...context, engine: 'exact' }), done: true };
    if (against !== undefined) {
      const beside = whole.scenarios.map(({ rulebook }) => rulebook.ruleset);
      const { study: other, notes } = against === 'book' ? underTheBook(study) : asOpened(study, opened);
      const book = await planOf(other, { signal, beside, cellsOnly: true });
      const before = await withTactics(book, wanted, context);
      const both = [...waiting, ...before.waiting];
      if (both.length > 0) return yield { ...live, waiting: both, done: true };
      for await (const pass of differences(before.plan, plan, context)) yield { ...live, ...pass, notes };
      return;
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const [first = error] = error.problems;
    refusal = describeProblem({ ...first, place: undefined });
  }
  if (plan.cells.length === 0) return yield { ...live, refusal, done: true };
  for await (const pass of figures(plan, context)) yield { ...live, ...pass, refusal };
}
