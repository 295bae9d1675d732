// Figures as a reader should see them: no digit that the sample cannot support, and no rounding to a certainty.

import type { Estimate } from '../sim/intervals.js';
import { halfWidth } from '../sim/intervals.js';

/** A `net` runs from −1 to 1, and is shown with its sign, as goals state it. A `netIn100` is the same in 100 duels. */
export type Quantity = 'share' | 'amount' | 'net' | 'netIn100';

/** By their decimals. Making one costs far more than using it. */
const formats: Intl.NumberFormat[] = [];

export function fixed(value: number, decimals = 0): string {
  formats[decimals] ??= new Intl.NumberFormat('en-US', {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
  // Equal exact chances can differ in their last bits, and must not round apart.
  const digits = formats[decimals].format(Math.abs(Number(value.toPrecision(12))));
  return value < 0 && /[1-9]/.test(digits) ? `−${digits}` : digits;
}

/** A number that was typed, and so has no error. */
export function plain(value: number): string {
  return value.toLocaleString('en-US', { maximumFractionDigits: 6 }).replace('-', '−');
}

type Maybe = Estimate | null | undefined;

const scaleOf = (quantity: Quantity): number => (quantity === 'share' || quantity === 'netIn100' ? 100 : 1);
const isSigned = (quantity: Quantity): boolean => quantity === 'net' || quantity === 'netIn100';

/** Down to the first digit of the interval's half-width, and no further than a reader has use for. */
function decimalsFor(estimate: Maybe, quantity: Quantity): number {
  if (!estimate) return 0;
  const size = Math.abs(estimate.value);
  const usual =
    scaleOf(quantity) === 100 || size >= 10 ? Number(size < 100) : size >= 0.1 || size === 0 ? 2 : 3;
  const useful = quantity === 'net' ? 3 : usual;
  const half = Number((halfWidth(estimate) * scaleOf(quantity)).toPrecision(1));
  return half === 0 ? useful : Math.max(0, Math.min(useful, -Math.floor(Math.log10(half) + 1e-9)));
}

const isWhole = (estimate: Estimate, quantity: Quantity): boolean =>
  quantity === 'amount' && halfWidth(estimate) === 0 && Number.isInteger(estimate.value);

/** One precision for a column or a chart: the finest that all of its figures support. */
export function commonDecimals(estimates: readonly Maybe[], quantity: Quantity): number {
  const known = estimates.filter((each) => each !== null && each !== undefined);
  if (known.every((each) => isWhole(each, quantity))) return 0;
  return known.reduce((least, each) => Math.min(least, decimalsFor(each, quantity)), 3);
}

/** `40.9%`, `>99.9%`, `1.25`. */
export function figure(
  estimate: Maybe,
  quantity: Quantity,
  decimals = commonDecimals([estimate], quantity),
): string {
  if (!estimate) return '–';
  if (isSigned(quantity)) return change(estimate, quantity, decimals);
  const { value } = estimate;
  const step = 10 ** -decimals;
  const scaled = value * scaleOf(quantity);
  const sign = quantity === 'share' ? '%' : '';
  if (value === 0 || (quantity === 'share' && value === 1)) return `${scaled}${sign}`;
  if (value > 0 && scaled < step / 2) return `<${fixed(step, decimals)}${sign}`;
  if (quantity === 'share' && value < 1 && scaled >= 100 - step / 2)
    return `>${fixed(100 - step, decimals)}%`;
  return fixed(scaled, decimals) + sign;
}

/** The half-width at the figure's last digit, rounded up so that it never claims too much. */
function margin(estimate: Estimate, quantity: Quantity, decimals = decimalsFor(estimate, quantity)): string {
  const steps = Math.ceil(halfWidth(estimate) * scaleOf(quantity) * 10 ** decimals - 1e-9);
  return fixed(Math.max(1, steps) / 10 ** decimals, decimals);
}

/** The space does not break, so a figure stays with its interval. */
function withMargin(shown: string, estimate: Estimate, quantity: Quantity, decimals?: number): string {
  return estimate.low === estimate.high ? shown : `${shown}\u00a0±${margin(estimate, quantity, decimals)}`;
}

/** A figure with its 95% interval: `40.9% ±0.1`. At 0 or 100% only the bound is given: `<0.4%`. */
export function measured(
  estimate: Maybe,
  quantity: Quantity,
  decimals = commonDecimals([estimate], quantity),
): string {
  if (!estimate) return '–';
  const shown = figure(estimate, quantity, decimals);
  if (isSigned(quantity) || estimate.low === estimate.high || !/^([<>].*|0%?|100%)$/.test(shown))
    return withMargin(shown, estimate, quantity, decimals);
  const steps = scaleOf(quantity) * 10 ** decimals;
  const sign = quantity === 'share' ? '%' : '';
  const bound = /^[<0]/.test(shown)
    ? `<${fixed(Math.ceil(estimate.high * steps) / 10 ** decimals, decimals)}${sign}`
    : `>${fixed(Math.floor(estimate.low * steps) / 10 ** decimals, decimals)}${sign}`;
  return /^(>0|<100)(\.0+)?%$/.test(bound) ? '0% to 100%' : bound;
}

export const withoutMargin = (shown: string): string => shown.replace(/\u00a0±.*/, '');

/** For a chart: the same figure as in its table, without the ±. */
export function chartLabel(estimate: Maybe, quantity: Quantity, decimals?: number): string {
  return withoutMargin(measured(estimate, quantity, decimals));
}

/** In a sentence: `41%`, `under 1%`, `7.4`. It has a ± only where that is more than 1 in its last digit. */
export function rounded(estimate: Maybe, quantity: Quantity): string {
  if (!estimate) return '–';
  const size = Math.abs(estimate.value);
  const enough = scaleOf(quantity) === 100 || size >= 10 ? 0 : size >= 1 ? 1 : 2;
  const decimals = Math.min(enough, commonDecimals([estimate], quantity));
  const shown = measured(estimate, quantity, decimals);
  const isSure = halfWidth(estimate) * scaleOf(quantity) * 10 ** decimals <= 1;
  return (isSure ? withoutMargin(shown) : shown).replace('<', 'under ').replace('>', 'over ');
}

/** A difference with its sign. That of two shares is in percentage points. */
export function change(
  estimate: Maybe,
  quantity: Quantity,
  decimals = decimalsFor(estimate, quantity),
): string {
  if (!estimate) return '–';
  const digits = fixed(Math.abs(estimate.value) * scaleOf(quantity), decimals);
  if (estimate.value === 0) return '0';
  return /[1-9]/.test(digits) ? (estimate.value < 0 ? '−' : '+') + digits : digits;
}

export function measuredChange(estimate: Estimate | null | undefined, quantity: Quantity): string {
  return estimate ? withMargin(change(estimate, quantity), estimate, quantity) : '–';
}

/** The widest of some intervals, in words for a caption. */
export function widestInterval(
  estimates: readonly (Estimate | null | undefined)[],
  quantity: Quantity,
): string {
  const widest = estimates.reduce<Estimate | undefined>(
    (found, next) => (next && halfWidth(next) > (found ? halfWidth(found) : 0) ? next : found),
    undefined,
  );
  if (widest === undefined) return '';
  return `95% intervals are within ±${margin(widest, quantity)}${quantity === 'share' ? ' in 100' : ''}.`;
}
