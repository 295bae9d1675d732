// Goals and drift, in words.
import type { Move } from '../../analysis/drift.js';
import type { Verdict } from '../../analysis/judge.js';
import { isNet, isShare } from '../../experiment/plan/metric-names.js';
import { nameCell } from '../../experiment/plan/warnings.js';
import type { Estimate } from '../../sim/intervals.js';
import { halfWidth } from '../../sim/intervals.js';
import type { Quantity } from '../numbers.js';
import { measured, plain } from '../numbers.js';
import { payoff } from './best-play.js';

export const quantityOf = (metric: string): Quantity =>
  isShare(metric) ? 'share' : isNet(metric) ? 'net' : 'amount';

export function figureOf(metric: string, estimate: Estimate | null): string {
  return metric === 'loss' && estimate
    ? payoff(estimate.value, halfWidth(estimate))
    : measured(estimate, quantityOf(metric));
}

export function amountOf(metric: string, amount: number): string {
  return isShare(metric) ? `${plain(100 * amount)}%` : plain(Number(amount.toPrecision(4)));
}

export function requestOf({ metric, min, max }: Verdict): string {
  if (min !== undefined && max !== undefined) return `${amountOf(metric, min)} to ${amountOf(metric, max)}`;
  return min === undefined ? `at most ${amountOf(metric, max ?? 0)}` : `at least ${amountOf(metric, min)}`;
}

export function subjectOf({ subject, axes }: Pick<Verdict, 'subject' | 'axes'>): string {
  return [subject, nameCell(axes)].filter(Boolean).join(' where ');
}

export function outcomeOf({ met, close }: Verdict): string {
  return `${met ? 'met' : 'NOT MET'}${close ? ', too close to call' : ''}`;
}

export function verdictInWords(verdict: Verdict): string {
  return `${subjectOf(verdict)} is ${figureOf(verdict.metric, verdict.estimate)}; expected ${requestOf(verdict)}${verdict.close ? ' (too close to call)' : ''}`;
}

export function moveInWords({ metric, axes, before, after, tolerance }: Move): string {
  return `${subjectOf({ subject: metric, axes })} moved from ${figureOf(metric, before)} to ${figureOf(metric, after)}; the tolerance is ${amountOf(metric, tolerance)}`;
}
