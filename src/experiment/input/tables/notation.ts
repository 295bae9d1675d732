// From an entry as a book prints it to the text that could have been typed in its place.
import { formatThrow } from '../../../engine/dice/notation.js';
import type { Field, FieldOf, Fields } from '../../../engine/fields.js';
import { either, quote } from '../../../engine/suggest.js';
import { validatorOf } from '../leaves.js';
import { readNumber } from '../numbers.js';
import { POINTS } from '../rates.js';
import { dateFault, undated } from './dates.js';
import { idOf, unmarked } from './headings.js';
import type { Unit, UsualUnit } from './units.js';
import { UNIT, unitOf } from './units.js';

export const NOTHING = /^(?:[-‐-―−]{1,4}|none|nil)$/i;

export interface Column {
  readonly key: string;
  readonly field: Field;
  /** The row's fields, some of which a book prints in one cell. */
  readonly siblings: Fields;
  readonly unit: UsualUnit | undefined;
  /** It is among entries that a workbook holds as bare fractions, such as 0.03 for 3%. */
  readonly amongFractions: boolean;
}

export interface Reading {
  /** By key. `null` is an optional field that is not there. */
  readonly values: Readonly<Record<string, string | null>>;
  readonly unread?: string;
  readonly note?: string;
  readonly fault?: string;
}

/** The fields that `40/80/120` gives. */
export const RANGES = ['shortRange', 'mediumRange', 'range'] as const;

/** A unit after a number, which adds nothing to the column's heading. */
export const COUNTED_IN = new RegExp(`^(?:${POINTS}|rounds?|dice|%)$`, 'i');

export const FRACTION = /^-?0\.\d\d?$/;

const AMOUNT = `\\d[\\d.,]*(?:[ -]?(?:${UNIT}))?`;
const LEADING: Partial<Record<Field['kind'], RegExp>> = {
  integer: /^([-+−–]?\d+) (.+)$/,
  dice: /^(\d*d\d+(?: ?[-+−–] ?\d+)?|\d+(?:[-–]\d+)?) (.+)$/i,
  distance: new RegExp(`^(${AMOUNT}),? (.+)$`, 'i'),
};

/** `undefined` where the entry is in no book's notation. */
export function readEntry(typed: string, column: Column): Reading | undefined {
  const { key, field } = column;
  if (field.kind === 'text') return undefined;
  const text = unmarked(typed);
  const reading = readAlone(text, column) ?? readWithMore(text, column);
  return reading ?? (text === typed ? undefined : { values: { [key]: text } });
}

function readAlone(text: string, column: Column): Reading | undefined {
  const { key, field } = column;
  const as = (value: string | null, more?: Omit<Reading, 'values'>): Reading => ({
    values: { [key]: value },
    ...more,
  });
  const words = 'words' in field ? field.words : [];
  const word = idOf(text, words);
  if (word !== undefined) return as(word);
  const [, before = '', gloss] = /^([^(]+) (\(.*\))$/.exec(text) ?? [];
  if (idOf(before, words)) return as(before, { unread: gloss });
  if (field.optional && (NOTHING.test(text) || /^n\/a$/i.test(text))) return as(null);

  switch (field.kind) {
    case 'distance':
      return readDistances(text, column, field);
    case 'flag':
      return /^[x✓✔]$/i.test(text) ? as('true') : NOTHING.test(text) ? as('false') : undefined;
    case 'dice':
      return readSpan(text, key) ?? (NOTHING.test(text) ? as('0') : undefined);
    case 'choice':
      return field.isOpen && NOTHING.test(text) ? as('none') : undefined;
    case 'decimal':
      return NOTHING.test(text) ? as('0') : undefined;
    case 'integer':
    case 'notation': {
      if (NOTHING.test(text) || /^±0$/.test(text)) return as('0');
      if (/^\d+(st|nd|rd|th)$/i.test(text)) return as(text.slice(0, -2));
      const dice = field.kind === 'integer' && field.formula === 'any' && readSpan(text, key);
      if (dice) return dice;
      // Spreadsheets give a column of numbers the same decimals.
      if (/^\d+\.00?%?$/.test(text)) return as(text.replace(/\.0+/, ''));
      if (validatorOf(field).read('1%') === undefined) return undefined;
      if (text === '00%') return as('100');
      if (text === '00') return { values: {}, fault: '`00` could be 0 or 100; write the one that is meant' };
      if (column.amongFractions && text === '1')
        return {
          values: {},
          fault: '`1` among fractions could be 1% or 100%; write the one that is meant, with its % sign',
        };
      if (!column.amongFractions || !FRACTION.test(text)) return undefined;
      const note = 'its fractions are read as percentages';
      return as(String(Math.round(Number(text) * 100)), { note });
    }
    default:
      return undefined;
  }
}

/** `2-8` as its dice. */
function readSpan(text: string, key: string): Reading | undefined {
  const span = undated(text);
  const dice = diceSpanning(span);
  const fault =
    dice.length > 1
      ? `${quote(text)} could be ${either(dice)}; write the dice that are meant`
      : dice.length === 0 && dateFault(text, '2-8', '2d4');
  return fault ? { values: {}, fault } : dice[0] ? { values: { [key]: dice[0] } } : undefined;
}

const SIDES = [2, 3, 4, 6, 8, 10, 12, 20, 100];

/** The dice that `2-8` can stand for, the likeliest first. */
function diceSpanning(text: string): string[] {
  const [, low, high] = (/^(\d{1,3})(?: ?[-‐-―] ?| to )(\d{1,4})$/.exec(text) ?? []).map(Number);
  if (low === undefined || high === undefined) return [];
  return SIDES.toReversed()
    .map((sides) => ({ sides, count: (high - low) / (sides - 1) }))
    .filter(
      ({ sides, count }) =>
        count === 1 || (sides > 2 && Number.isInteger(count) && count > 1 && count <= low),
    )
    .map((dice) => ({ ...dice, bonus: low - dice.count }))
    .sort((left, right) => Number(left.bonus !== 0) - Number(right.bonus !== 0))
    .map(formatThrow);
}

const ENDING_UNIT = new RegExp(`[ -]?\\(?(${UNIT})\\)?$`, 'i');

function distanceIn(text: string): { amount: string; unit: Unit | undefined } | undefined {
  const [ending = '', unit = ''] = ENDING_UNIT.exec(text) ?? [];
  const amount = text.slice(0, text.length - ending.length);
  return readNumber(amount) === undefined ? undefined : { amount, unit: unitOf(unit) };
}

/** `50`, `3"`, `40/80/120 yd`. A unit in the cell wins over the column's. */
function readDistances(
  text: string,
  { key, siblings, unit }: Column,
  { feetPerInch }: FieldOf<'distance'>,
): Reading | undefined {
  const fault = dateFault(text, '4/8/12', 'three columns, or with a unit');
  if (fault) return { values: {}, fault };
  const parts = text.split(/ ?\/ ?/).map((part) => (NOTHING.test(part) ? null : distanceIn(part)));
  const isRanges =
    parts.length === RANGES.length && key === RANGES[2] && RANGES.every((each) => each in siblings);
  if (parts.includes(undefined) || (parts.length > 1 && !isRanges)) return undefined;
  const stated = parts.findLast((part) => part?.unit)?.unit ?? unit?.unit;
  if (stated === undefined && unit?.doubt && parts.some(Boolean)) return { values: {}, fault: unit.doubt };
  if (feetPerInch === undefined && [stated, ...parts.map((part) => part?.unit)].includes('in'))
    return {
      values: {},
      fault: 'these rules have no scale for inches; give the distance in feet, yards or metres',
    };
  const feet = parts.map((part) => {
    if (!part) return null;
    const { amount, unit: its = stated } = part;
    const inches = its === 'in' ? readNumber(amount) : undefined;
    return inches === undefined ? `${amount} ${its ?? ''}`.trim() : String(inches * (feetPerInch ?? 0));
  });
  return {
    values: Object.fromEntries((isRanges ? RANGES : [key]).map((each, index) => [each, feet[index] ?? null])),
  };
}

/** A value and words after it: `3 PSPs`, `1d2 Intelligence`, `60 ft. cone`, `2 mental hardness, 10-ft. radius`. */
function readWithMore(text: string, column: Column): Reading | undefined {
  const [, value, rest] = LEADING[column.field.kind]?.exec(text) ?? [];
  if (value === undefined || rest === undefined) return undefined;
  const own = readAlone(value, column) ?? { values: { [column.key]: value } };
  const more = rest.split(', ').map((words) => readWords(words.replace(/^\((.*)\)$/, '$1'), column));
  if (more.includes(undefined)) return undefined;
  return { ...own, values: Object.assign({}, own.values, ...more) };
}

function readWords(words: string, column: Column): Reading['values'] | undefined {
  const { key, siblings } = column;
  if (COUNTED_IN.test(words) || idOf(words, [key])) return {};
  const [, amount = '', name = ''] = LEADING.distance?.exec(words) ?? [];
  for (const [other, field] of Object.entries(siblings)) {
    if (field.kind === 'flag' && idOf(words, [other])) return { [other]: 'true' };
    const word = field.kind === 'choice' ? idOf(words, field.words) : undefined;
    if (word !== undefined) return { [other]: word };
    const far =
      field.kind === 'distance' &&
      idOf(name, [other]) &&
      readDistances(amount, { ...column, key: other }, field);
    if (far && !far.fault) return far.values;
  }
  return undefined;
}
