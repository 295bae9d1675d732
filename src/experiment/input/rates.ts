// Rates, such as `3/round`, which to the rule language would be divisions.
import type { Field } from '../../engine/fields.js';
import { either, quote } from '../../engine/suggest.js';

export const POINTS = 'psps?|pp|(?:power |strength )?points?|pts?\\.?';

const PERIODS: Readonly<Record<string, string>> = {
  round: 'rounds?|rn?ds?|r',
  attack: 'attacks?|at[tk]|use',
  die: 'die|dice',
  day: 'day',
  hit: 'hit',
  target: 'target',
  turn: 'turn',
  segment: 'segment|seg',
  minute: 'minute|min',
  hour: 'hour|hr',
};

const PER = `(?: ?/ ?|(?: | ?\\()(?:per|an?|each|every) )(${Object.values(PERIODS).join('|')})\\b\\.?`;
const ENDING = new RegExp(`^(.+?)${PER}\\)?$`, 'i');
const ANYWHERE = new RegExp(PER, 'i');
const COUNTED = new RegExp(` ?(?:${POINTS})(?![a-z])`, 'gi');

const periodOf = (word: string): string =>
  Object.keys(PERIODS).find((period) => new RegExp(`^(?:${PERIODS[period]})$`, 'i').test(word)) ?? word;

/** `PSP/round`, `Cost (per die)`. */
export function splitRate(heading: string): { name: string; per?: string } {
  const [, name = heading, word] = ENDING.exec(heading) ?? [];
  return { name: name.trim(), per: word && periodOf(word) };
}

/** Why a field is not counted by this period, if it is not. */
export function rateFault(text: string, period: string, { per = [] }: Field): string | undefined {
  if (per === 'any' || per.includes(period)) return undefined;
  const ours = per.length > 0 ? `count it per ${either(per)}` : 'do not count it so';
  return `${quote(text)} is per ${period}, but these rules ${ours}`;
}

/** `undefined` if it is no rate. `names` are those that a formula may divide by. */
export function readRate(
  typed: string,
  field: Field,
  names: () => readonly string[],
): { amount: string; fault?: undefined } | { fault: string } | undefined {
  const text = typed.trim().replace(/\s+/g, ' ');
  const [rate, word] = ANYWHERE.exec(text) ?? [];
  if (rate === undefined || word === undefined) return undefined;
  const isDivisor = rate.includes('/') && names().includes(word);
  if (isDivisor && !['round', 'attack'].includes(word)) return undefined;
  const rest = text.replace(rate, '').replace(COUNTED, '');
  // In `max(1, 12 / round)` and `attacker.level / round`, a division is meant.
  const isRate = /^[-+−–\d\sd()]+$/i.test(rest) || (text.endsWith(rate) && !rate.startsWith(' /'));
  if (!isRate) return undefined;

  const period = periodOf(word);
  const amount = /^([-+−–]?\d+|\d*d\d+(?:[-+]\d+)?) ?\)?$/i.exec(rest)?.[1];
  const fault =
    field.per === 'any' && isDivisor ? `${quote(text)} can be read two ways` : rateFault(text, period, field);
  if (amount !== undefined && fault === undefined) return { amount };
  const [, first, more] = /^(\d+) ?\+ ?(\d+)\)?$/.exec(rest) ?? [];
  if (first && ENDING.test(text) && period === 'round' && field.formula)
    return {
      fault: `${quote(text)} can be read two ways; write \`if round = 1 then ${first} else ${more}\` for one amount in the duel’s first round and another later, or \`${first} + ${more} * (round - 1)\` for one that grows`,
    };
  const plain = `write just ${amount === undefined ? 'the amount' : quote(amount)}${Array.isArray(field.per) ? ` for each ${field.per[0]}` : ''}`;
  const formulas =
    period === 'round' && field.formula
      ? `, \`${amount ?? '…'} * round\` to multiply it by the round’s number, or \`${amount ?? '…'} / (round)\` to divide it`
      : '';
  return { fault: `${fault ?? `${quote(text)} is not one amount per ${period}`}; ${plain}${formulas}` };
}
