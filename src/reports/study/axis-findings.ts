// What one axis does to one metric, in words.

import { either } from '../../engine/suggest.js';
import type { Estimate } from '../../sim/intervals.js';
import { overlap } from '../../sim/intervals.js';
import type { Finding } from '../document.js';
import type { Metric } from '../metrics.js';
import { isMonsterAxis } from '../monsters.js';
import { measured } from '../numbers.js';
import type { Axis, Panel } from '../panel.js';
import { capital } from '../words.js';

export interface Ranked {
  readonly label: string;
  readonly position: number;
  readonly estimate: Estimate;
}

/** Each of an axis's values with its mean over the other axes, in the axis's order. */
export function meansAlong(panel: Panel, axis: Axis, id: string): Ranked[] {
  return panel.along(axis).flatMap((cells, position) => {
    const estimate = panel.mean(id, cells);
    return estimate === null ? [] : [{ label: axis.labels[position] ?? '', position, estimate }];
  });
}

export function highestFirst(means: readonly Ranked[]): Ranked[] {
  return means.toSorted((left, right) => right.estimate.value - left.estimate.value);
}

/** Those within noise of the first, which is one of them. */
export function levelWithFirst(ranked: readonly Ranked[]): Ranked[] {
  return ranked.filter(({ estimate }) => overlap(estimate, (ranked[0] as Ranked).estimate));
}

const MOST_NAMED = 4;

export function namesOf(group: readonly Pick<Ranked, 'label'>[], last = 'and'): string {
  const labels = group.map(({ label }) => label);
  return either(
    labels.length > MOST_NAMED + 1
      ? [...labels.slice(0, MOST_NAMED), `${labels.length - MOST_NAMED} more`]
      : labels,
    last,
  );
}

/** Whether the metric is a gain for the foe of the side that the axis belongs to, which then wants it low. */
export function harms({ gainer }: Metric, { path }: Axis): boolean {
  return gainer !== undefined && path.startsWith(gainer === 'a' ? 'b.' : 'a.');
}

export interface Question {
  readonly panel: Panel;
  readonly axis: Axis;
  readonly metric: Metric;
  readonly unit?: string;
  /** Ask for the lowest, where the highest is the default. */
  readonly lowest?: boolean;
  /** Words the claim, given the leaders' names and whether there are several. */
  readonly claim?: (leaders: string, several: boolean) => string;
}

export function axisFinding(question: Question): Finding | undefined {
  const { panel, axis, metric } = question;
  const means = meansAlong(panel, axis, metric.id);
  const ranked = question.lowest ? highestFirst(means).reverse() : highestFirst(means);
  const [first, last] = [ranked[0], ranked.at(-1)];
  if (first === undefined || last === undefined || first === last) return undefined;
  if (!overlap(first.estimate, last.estimate))
    return axis.numbers ? trend(question, means) : ranking(question, ranked);
  const same = first.estimate.value === last.estimate.value;
  const span = same
    ? `is ${shown(question, first)} throughout`
    : `stays between ${shown(question, last)} and ${shown(question, first)}, which is within noise`;
  return {
    claim: `${capital(axis.label)} makes no ${same ? '' : 'clear '}difference to ${metric.noun}.`,
    evidence: `It ${span}${panel.averagedOver(axis)}.`,
  };
}

function shown({ metric, unit }: Question, { estimate }: Ranked, withUnit = false): string {
  return measured(estimate, metric.quantity) + (withUnit && unit ? ` ${unit}` : '');
}

const areExact = (group: readonly Ranked[]): boolean =>
  group.every(({ estimate }) => estimate.low === estimate.high);

function ranking(question: Question, ranked: readonly Ranked[]): Finding {
  const { panel, axis, metric, lowest } = question;
  const leaders = levelWithFirst(ranked);
  const [first] = leaders as [Ranked];
  const trailers = levelWithFirst(ranked.toReversed()).filter((each) => !leaders.includes(each));
  const [last] = trailers as [Ranked];
  const second = ranked[leaders.length] as Ranked;
  const several = leaders.length > 1;
  const where = isMonsterAxis(axis)
    ? `${harms(metric, axis) ? 'against' : 'for'} ${namesOf(leaders)}`
    : `where ${axis.path === 'case' ? 'the case' : axis.label} is ${namesOf(leaders, 'or')}`;
  const rest = [
    !trailers.includes(second) && `${second.label} is next with ${shown(question, second)}`,
    trailers.length === 1
      ? `${last.label} ${ranked.length === 2 ? 'gives' : 'is last with'} ${shown(question, last)}`
      : `${namesOf(trailers)} are last${areExact(trailers) ? ' with' : ', within noise of'} ${shown(question, last)}`,
  ].filter(Boolean);
  const noise =
    several && !areExact(leaders)
      ? ` They are within noise of ${leaders.length === 2 ? 'each other' : 'the first'}.`
      : '';
  return {
    claim:
      question.claim?.(namesOf(leaders), several) ??
      `${capital(metric.noun)} is ${lowest ? 'lowest' : 'highest'} ${where}.`,
    evidence: `${question.claim ? capital(metric.noun) : 'It'} is ${shown(question, first, true)}${panel.averagedOver(axis)}.${noise} ${capital(rest.join(', and '))}.`,
  };
}

function trend(question: Question, means: readonly Ranked[]): Finding {
  const { panel, axis, metric } = question;
  const line = means.toSorted(
    (left, right) => (axis.numbers?.[left.position] ?? 0) - (axis.numbers?.[right.position] ?? 0),
  );
  const [start, end] = [line[0], line.at(-1)] as [Ranked, Ranked];
  const ranked = highestFirst(line);
  const [peak, trough] = [ranked[0], ranked.at(-1)] as [Ranked, Ranked];
  const at = (point: Ranked, withUnit = false): string =>
    `${shown(question, point, withUnit)} at ${point.label}`;
  const over = panel.averagedOver(axis);
  const spans = (low: Ranked, high: Ranked): boolean =>
    overlap(low.estimate, trough.estimate) && overlap(high.estimate, peak.estimate);

  if (!spans(start, end) && !spans(end, start)) {
    const turn = [start, end].some(({ estimate }) => overlap(estimate, peak.estimate)) ? trough : peak;
    return {
      claim: `${capital(metric.noun)} is ${turn === peak ? 'highest' : 'lowest'} where ${axis.label} is ${turn.label}.`,
      evidence: `It is ${at(turn, true)}, against ${at(start)} and ${at(end)}${over}.`,
    };
  }
  const rises = spans(start, end);
  const side = ({ estimate }: Ranked): boolean => estimate.value >= 0.5;
  const half =
    metric.quantity === 'share' && line.length > 2
      ? line.findIndex((point) => side(point) !== side(start))
      : -1;
  const stays = half > 0 && line.slice(half).every((point) => side(point) === side(end));
  const crossing = stays ? ` It is ${rises ? 'above' : 'below'} one half from ${line[half]?.label} on.` : '';
  return {
    claim: `${capital(metric.noun)} ${rises ? 'rises' : 'falls'} with ${axis.label}.`,
    evidence: `It goes from ${at(start, true)} to ${at(end)}${over}.${crossing}`,
  };
}
