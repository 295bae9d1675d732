import type { Use } from '../engine/compile/uses.js';
import { columnOf } from '../engine/counts.js';
import { firstStanding } from '../engine/day.js';
import type { Ending, Side } from '../engine/endings.js';
import {
  A,
  DRAWS,
  endingCount,
  endingName,
  isSurvived,
  MUTUAL,
  SIDE_KEYS,
  SIDES,
  STALEMATE,
  TIMEOUT,
  winner,
} from '../engine/endings.js';
import type { Cell } from '../experiment/plan/cells.js';
import { ofFight } from '../experiment/plan/fight-names.js';
import { useMetricsOf, useOfPowers } from '../experiment/plan/use-names.js';
import { countMetricsOf } from './count-metrics.js';
import type { Estimate } from './intervals.js';
import { certain, negated } from './intervals.js';
import { RecordMaker } from './record-maker.js';
import type { Measures, Outcome } from './results.js';

/** What is known of a cell, and how surely. It keeps the list of metrics apart from their statistics. */
export interface Evidence {
  /** The weight of each `rounds × the number of endings + ending`. */
  readonly outcomes: ReadonlyMap<number, number>;
  /** The weight of all outcomes together. */
  readonly weight: number;
  share(weight: number): Estimate;
  /** One share less another, of duels that cannot be in both. */
  net(gained: number, lost: number): Estimate;
  rounds(): Estimate;
  /** Of the duels that somebody won. */
  roundsToWin(): Estimate | null;
  mean(column: number): Estimate;
  /** For a count that is 0 or 1. */
  countShare(column: number): Estimate;
  ratio(top: number, bottom: number): Estimate | null;
  hasAny(column: number): boolean;
  /** The share that one of a side's modes has of them all, which are not 0. */
  use(mode: number, all: number): Estimate | null;
}

const OUTCOMES: readonly Outcome[] = ['winA', 'winB', 'draw'];

const [METRICS, OF_DAYS] = [new RecordMaker(), new RecordMaker()];

export function measuresOf(evidence: Evidence, cell: Cell): Measures {
  const { rulebook, settings, names } = cell;
  const { ways } = rulebook.ruleset.facts;
  const { absent, counts, uses } = cell.compiled;
  const stride = endingCount(ways);
  const byEnding = new Map<Ending, number>([STALEMATE, TIMEOUT, MUTUAL].map((ending) => [ending, 0]));
  const weights: Record<Outcome, number[]> = { winA: [], winB: [], draw: [] };
  for (const key of Int32Array.from(evidence.outcomes.keys()).sort()) {
    const weight = evidence.outcomes.get(key)!;
    const ending = key % stride;
    const round = (key - ending) / stride;
    const list = weights[OUTCOMES[winner(ending) ?? 2] ?? 'draw'];
    while (list.length <= round) list.push(0);
    list[round] = (list[round] ?? 0) + weight;
    byEnding.set(ending, (byEnding.get(ending) ?? 0) + weight);
  }
  const weightBy = (outcome: Outcome, round = Infinity): number =>
    weights[outcome].slice(0, round + 1).reduce((sum, weight) => sum + weight, 0);
  const shareBy = (outcome: Outcome, round?: number): Estimate => evidence.share(weightBy(outcome, round));

  const ids: string[] = [];
  const estimates: (Estimate | null)[] = [];
  const add = (id: string, estimate: Estimate | null): void => {
    ids.push(id);
    estimates.push(estimate);
  };
  for (const outcome of OUTCOMES) add(outcome, shareBy(outcome));
  for (const [ending, name] of DRAWS.entries()) add(name, evidence.share(byEnding.get(ending) ?? 0));
  for (const round of settings.byRound) {
    add(`winA@${round}`, shareBy('winA', round));
    add(`winB@${round}`, shareBy('winB', round));
    add(`won@${round}`, evidence.share(weightBy('winA', round) + weightBy('winB', round)));
  }
  const net = evidence.net(weightBy('winA'), weightBy('winB'));
  add('netA', net);
  add('netB', negated(net));
  add('rounds', evidence.rounds());
  add('roundsToWin', evidence.roundsToWin());
  const { means, ratios } = countMetricsOf(counts);
  for (const { id, column, share } of means)
    add(id, absent.includes(column) ? null : share ? evidence.countShare(column) : evidence.mean(column));
  for (const { id, top, bottom } of ratios)
    add(id, absent.includes(top) || absent.includes(bottom) ? null : evidence.ratio(top, bottom));

  /** With no mode, of all its powers. */
  const useOf = (use: Use, mode?: string): Estimate | null => {
    const all = use.total ?? columnOf(counts, 'attacks', use.side);
    if (use.modes.length === 0 || !evidence.hasAny(all)) return null;
    const at = mode === undefined ? use.modes.length : use.modes.indexOf(mode);
    if (at < 0) return certain(0);
    return use.modes.length === 1 ? certain(1) : evidence.use(all + 1 + at, all);
  };
  for (const { id, side, table, mode, isMode } of useMetricsOf(rulebook).values()) {
    const use = uses.find((each) => each.side === side && each.table === table);
    if (use && (isMode || use.modes.includes(mode))) add(id, useOf(use, mode));
  }
  const metrics = METRICS.make(ids, estimates);
  for (const use of uses) if (use.powers.length > 0) metrics[useOfPowers(use.side)] ??= useOf(use);

  // A day has other foes in each fight.
  const listed = cell.fights ? [A as Side] : SIDES;
  const everyone = listed.flatMap((side) => names[side].map((name) => ({ side: SIDE_KEYS[side], name })));
  const endings = [...byEnding].sort(([left], [right]) => left - right);
  const shares = (outcome: Outcome): number[] => weights[outcome].map((weight) => weight / evidence.weight);
  return {
    metrics,
    endings: Object.fromEntries(
      endings.map(([ending, weight]) => [endingName(ending, ways), evidence.share(weight)]),
    ),
    rounds: { winA: shares('winA'), winB: shares('winB'), draw: shares('draw') },
    ...(everyone.length > listed.length && {
      standing: everyone.map((each, index) => ({
        ...each,
        share: evidence.countShare(firstStanding({ counts, uses }) + index),
      })),
    }),
  };
}

/** A day's measures with those of each fight. `weight` is that of the days that came to it. */
export function withFights(
  day: Measures,
  { share }: Evidence,
  fights: readonly { readonly evidence: Evidence; readonly measures?: Measures }[],
  { rulebook }: Cell,
): Measures {
  const stride = endingCount(rulebook.ruleset.facts.ways);
  const metrics = fights.flatMap(({ evidence: { weight, outcomes }, measures }, at) => {
    const through = [...outcomes].reduce(
      (sum, [key, days]) => sum + (isSurvived(key % stride) ? days : 0),
      0,
    );
    const own =
      measures?.metrics ??
      Object.fromEntries(Object.keys(fights[0]!.measures!.metrics).map((id) => [id, null]));
    return Object.entries({
      reached: at === 0 ? certain(1) : share(weight),
      through: share(through),
      ...own,
    }).map(([id, estimate]) => [ofFight(at + 1, id), estimate] as const);
  });
  const rough = fights.flatMap(({ measures }, at) => measures?.rough?.map((id) => ofFight(at + 1, id)) ?? []);
  const all = [...Object.entries(day.metrics), ...metrics];
  return {
    ...day,
    metrics: OF_DAYS.make(
      all.map(([id]) => id),
      all.map(([, estimate]) => estimate),
    ),
    ...(rough.length > 0 && { rough: [...(day.rough ?? []), ...rough] }),
  };
}
