// What one axis does to one metric. Each claim is judged row by row, since an average can hide or reverse it.
import { groupBy, maxBy } from '../../experiment/lists.js';
import type { Estimate } from '../../sim/intervals.js';
import type { CellResult } from '../../sim/results.js';
import type { Axis, Panel } from '../panel.js';
import { placeOn } from '../panel.js';
import type { SideName } from './figures.js';
import { estimateOf, HARDLY_ANY, isAbove, ranked, shareWon, tiedForBest } from './figures.js';
import { isUnusable } from './usable.js';

export interface Question {
  readonly panel: Panel;
  readonly axis: Axis;
  readonly id: string;
  readonly unit?: string;
  /** Ask for the lowest, where the highest is the default. */
  readonly lowest?: boolean;
  /** Where the metric is a side's wins less its defeats. */
  readonly record?: { readonly side: SideName; readonly round?: number };
}

export interface Entry {
  /** On the axis. */
  readonly position: number;
  readonly cell: CellResult;
  readonly estimate: Estimate;
}

/** The cells that differ only on the axis, in its order. */
export type Row = readonly Entry[];

/** Two cells of one row. */
export type Step = readonly [Entry, Entry];

export interface Answer {
  readonly row: Row;
  /** The positions that no other clearly beats. There are none where hardly any duel is won. */
  readonly leaders: readonly number[];
}

export interface Mean {
  readonly position: number;
  readonly estimate: Estimate;
}

type Verdict =
  /** Hardly any duel is won, in any cell. */
  | { readonly kind: 'undecided' }
  /** No row moves by more than noise, or by more than `gap`. */
  | { readonly kind: 'level'; readonly gap: number }
  /** Nothing clearly passes the leaders in any row but the exceptions. With `last`, nothing falls below them. */
  | {
      readonly kind: 'leads';
      readonly last: boolean;
      readonly leaders: readonly number[];
      readonly exceptions: readonly Answer[];
      /** In some other row, another value is level with them. */
      readonly shared: boolean;
      readonly means: readonly Mean[];
    }
  | { readonly kind: 'depends'; readonly answers: readonly Answer[]; readonly means: readonly Mean[] }
  /** Each row but the flat ones moves this way, and none moves back by more than `dip`. */
  | {
      readonly kind: 'trend';
      readonly rises: boolean;
      readonly flat: readonly Row[];
      readonly dip: number;
      readonly widest: Step;
    }
  | { readonly kind: 'bothWays'; readonly rise: Step; readonly fall: Step };

export type AxisClaim = Question & Verdict & { readonly rows: readonly Row[] };

/** For a share: a gap up to this is too small to rank by, and a dip up to this does not break a trend. */
const SLIGHT = 0.01;
/** The time that a ranking takes grows with the square of this. */
const MOST_RANKED = 500;

export function rowsOf({ panel, axis, id }: Question): Row[] {
  const others = panel.axes.filter((each) => each !== axis);
  const entries: Entry[] = [];
  for (const cell of panel.cells) {
    const estimate = estimateOf(cell, id);
    if (estimate) entries.push({ position: axis.positionOf(cell), cell, estimate });
  }
  const order = ({ position }: Entry): number => axis.numbers?.[position] ?? position;
  return [...groupBy(entries, ({ cell }) => placeOn(others, cell)).values()]
    .filter(({ length }) => length > 1)
    .map((row) => row.sort((left, right) => order(left) - order(right)));
}

const isFlat = (row: Row): boolean => tiedForBest(row).length === row.length;

function spanOf(row: Row): number {
  const order = ranked(row);
  return (order[0]?.estimate.value ?? 0) - (order.at(-1)?.estimate.value ?? 0);
}

const isUndecided = ({ record }: Question, row: Row): boolean =>
  record !== undefined && row.every(({ cell }) => shareWon(cell, record.round) < HARDLY_ANY);

export function axisClaim(question: Question): AxisClaim | undefined {
  const rows = rowsOf(question);
  const verdict = rows.length > 0 ? verdictOn(question, rows) : undefined;
  return verdict && { ...question, ...verdict, rows };
}

function verdictOn(question: Question, rows: readonly Row[]): Verdict | undefined {
  if (rows.every((row) => isUndecided(question, row))) return { kind: 'undecided' };
  if (rows.every(isFlat)) return { kind: 'level', gap: 0 };
  // Among many seeds, luck alone sets one above another.
  if (question.axis.path === 'seed') return undefined;
  const slight = question.panel.metric(question.id).quantity === 'amount' ? 0 : SLIGHT;
  const gap = rows.reduce((most, row) => Math.max(most, spanOf(row)), 0);
  if (gap <= slight) return { kind: 'level', gap };
  return question.axis.numbers ? trend(rows, slight) : ranking(question, rows);
}

export const sizeOf = (step: Step | undefined): number =>
  step ? Math.abs(step[1].estimate.value - step[0].estimate.value) : 0;

/** A row's largest clear rise or fall, from any cell to a later one. */
function largestStep(row: Row, rises: boolean): Step | undefined {
  const sign = rises ? 1 : -1;
  const start = ({ estimate }: Entry): number => (rises ? estimate.high : -estimate.low);
  let from = row[0] as Entry;
  let largest: Step | undefined;
  for (const to of row) {
    const isClear = rises ? isAbove(to.estimate, from.estimate) : isAbove(from.estimate, to.estimate);
    if (isClear && sign * (to.estimate.value - from.estimate.value) > sizeOf(largest)) largest = [from, to];
    if (start(to) <= start(from)) from = to;
  }
  return largest;
}

function trend(rows: readonly Row[], slight: number): Verdict {
  const [ups, downs] = [true, false].map((rises) => rows.map((row) => largestStep(row, rises))) as [
    (Step | undefined)[],
    (Step | undefined)[],
  ];
  const [rise, fall] = [maxBy(ups, sizeOf), maxBy(downs, sizeOf)];
  const rises = sizeOf(rise) > sizeOf(fall);
  const dip = sizeOf(rises ? fall : rise);
  if (rise && fall && dip > slight) return { kind: 'bothWays', rise, fall };
  const flat = rows.filter((_, index) => (rises ? ups : downs)[index] === undefined);
  return { kind: 'trend', rises, flat, dip, widest: (rises ? rise : fall) as Step };
}

function ranking(question: Question, rows: readonly Row[]): Verdict | undefined {
  const { panel, axis, id, record, lowest = false } = question;
  const usable = (row: Row): Row =>
    record ? row.filter(({ cell }) => !isUnusable(panel, cell, axis.path)) : row;
  const offered = new Set(rows.flatMap((row) => usable(row).map(({ position }) => position)));
  if (offered.size < 2 || offered.size > MOST_RANKED) return undefined;
  const entries = groupBy(rows.flat(), ({ position }) => position);
  const means = ranked(
    [...offered].map((position) => {
      const cells = (entries.get(position) ?? []).map(({ cell }) => cell);
      return { position, estimate: panel.mean(id, cells) as Estimate };
    }),
    lowest,
  );
  const answersFor = (last: boolean): Answer[] =>
    rows.map((row) => ({
      row,
      leaders: isUndecided(question, usable(row))
        ? []
        : tiedForBest(usable(row), lowest !== last).map(({ position }) => position),
    }));
  const claimFor = (last: boolean): Extract<Verdict, { kind: 'leads' }> | undefined => {
    const answers = answersFor(last);
    const order = last ? means.toReversed() : means;
    const leaders = leadersOf(answers, order, lowest !== last);
    if (leaders.length === 0 || leaders.length === means.length) return undefined;
    const holds = (answer: Answer): boolean => leaders.every((position) => answer.leaders.includes(position));
    const shared = answers.some((answer) => holds(answer) && answer.leaders.length > leaders.length);
    return {
      kind: 'leads',
      last,
      leaders,
      exceptions: answers.filter((answer) => !holds(answer)),
      shared,
      means: order,
    };
  };

  const first = claimFor(false);
  // If most values tie for best, naming the worst says more.
  if (first && 2 * first.leaders.length > means.length) {
    const last = claimFor(true);
    if (last && last.leaders.length < first.leaders.length) return last;
  }
  if (first) return first;
  const answers = answersFor(false);
  const decided = answers.filter(({ leaders }) => leaders.length > 0);
  const isSettled = means.some(({ position }) => decided.every(({ leaders }) => leaders.includes(position)));
  return isSettled ? undefined : { kind: 'depends', answers, means };
}

/** Those that lead in every row that has a leader, or else the one that leads on average and in most rows. */
function leadersOf(answers: readonly Answer[], means: readonly Mean[], lowest: boolean): number[] {
  const decided = answers.filter(({ leaders }) => leaders.length > 0);
  const rowsLed = (position: number): number =>
    decided.filter(({ leaders }) => leaders.includes(position)).length;
  const always = means
    .map(({ position }) => position)
    .filter((position) => rowsLed(position) === decided.length);
  if (always.length > 0) return always;
  const [top, tied] = tiedForBest(means, lowest);
  return top && !tied && 2 * rowsLed(top.position) > decided.length ? [top.position] : [];
}
