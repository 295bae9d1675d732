import { formatThrow, parseThrow, readThrow } from '../engine/dice/notation.js';
import type { Field } from '../engine/fields.js';
import { isFormula } from '../experiment/input/rule-text.js';

const FEET_IN_A_STEP = 5;

/** The next value of a rule, down or up. `undefined` if there is none. */
export function stepped(field: Field | undefined, value: unknown, by: -1 | 1): unknown {
  if (value === undefined || value === null) return undefined;
  if (isFormula(field, value)) return `(${value}) ${by < 0 ? '-' : '+'} 1`;
  if (field?.kind === 'dice' || (field?.formula && typeof value === 'string' && readThrow(value))) {
    const dice = parseThrow(String(value));
    return dice.count === 0 && dice.bonus + by < 0
      ? undefined
      : formatThrow({ ...dice, bonus: dice.bonus + by });
  }
  if (typeof value !== 'number') return undefined;
  const moved = value + by * (field?.kind === 'distance' ? FEET_IN_A_STEP : 1);
  return moved < (field?.kind === 'integer' ? field.min : 0) ||
    (field?.kind === 'integer' && moved > field.max)
    ? undefined
    : moved;
}

/** A rule's value, in order with those up to so many steps below and above it. */
export function stepsAround(field: Field | undefined, value: unknown, steps: number): unknown[] {
  const beyond = (from: unknown, by: -1 | 1, left = steps): unknown[] => {
    const next = left > 0 ? stepped(field, from, by) : undefined;
    return next === undefined ? [] : [next, ...beyond(next, by, left - 1)];
  };
  return [...beyond(value, -1).reverse(), value, ...beyond(value, 1)];
}
