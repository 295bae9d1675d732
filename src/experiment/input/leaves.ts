// The validators of fields that hold one value.
import { formatThrow, readThrow } from '../../engine/dice/notation.js';
import type { FieldOf } from '../../engine/fields.js';
import { LIMITS } from '../../engine/limits.js';
import { findName, isName, toId } from '../../engine/names.js';
import { either } from '../../engine/suggest.js';
import { grouped } from '../../engine/words.js';
import { readFeet, readFlag, readNumber, readWhole } from './numbers.js';
import { dieFor, readRange, withoutUnit } from './stat-block.js';

export type Leaf = FieldOf<
  'integer' | 'decimal' | 'distance' | 'choice' | 'flag' | 'text' | 'dice' | 'notation'
>;

interface Validator {
  /** What would be right, for a message. */
  readonly expects: string;
  /** From the text as typed to the value as stored, or `undefined` if it is not one. */
  read(text: string): unknown;
}

const validators = new WeakMap<Leaf, Validator>();

export function validatorOf(field: Leaf): Validator {
  const validator = validators.get(field) ?? makeValidator(field);
  validators.set(field, validator);
  return validator;
}

function makeValidator(field: Leaf): Validator {
  const words = 'words' in field ? field.words : [];
  const validator = (expects: string, read: (text: string) => unknown): Validator => ({
    expects: [expects, either(words)].filter(Boolean).join(', or '),
    read: (text) => read(text) ?? findName(text, words),
  });
  const within = (value: number | undefined, min: number, max: number): number | undefined =>
    value !== undefined && value >= min && value <= max ? value : undefined;

  switch (field.kind) {
    case 'integer': {
      const rolled = field.ranged ? ', or a range or dice such as 121-170 or 2d10+5' : '';
      return validator(
        `a whole number from ${grouped(field.min)} to ${grouped(field.max)}${rolled}`,
        (typed) => {
          const text = field.percent ? typed.replace(/% *$/, '') : field.ranged ? withoutUnit(typed) : typed;
          const range = field.ranged && readRange(text);
          if (range) return readDice(dieFor(range));
          return (
            within(readWhole(text), field.min, field.max) ??
            (field.formula === 'any' && /d/i.test(text) ? readDice(text) : undefined)
          );
        },
      );
    }
    case 'decimal':
      return validator(`a number from ${grouped(field.min)} to ${grouped(field.max)}`, (text) =>
        within(readNumber(text), field.min, field.max),
      );
    case 'distance':
      return validator(
        `a distance from 0 to ${grouped(LIMITS.gameNumber)} ft, such as 20, "80 yd" or "10 m"`,
        (text) => within(readFeet(text), 0, LIMITS.gameNumber),
      );
    case 'choice':
      return field.isOpen
        ? { expects: 'a word, as the rest of its column has', read: readWord }
        : validator('', () => undefined);
    case 'flag':
      return validator('true or false', readFlag);
    case 'text':
      return validator('some text', (text) => text.trim() || undefined);
    case 'dice':
      return validator(
        `dice such as 2d4+1 (at most ${LIMITS.dice} dice of ${grouped(LIMITS.sides)} sides, and a bonus within ±${grouped(LIMITS.gameNumber)})`,
        readDice,
      );
    case 'notation':
      return validator(field.notation.expects, field.notation.read);
  }
}

/** A word of a table, such as `wis` or `Knocked out`, as its id. A name such as `baseWill` keeps its capitals. */
export function readWord(typed: string): string | undefined {
  const text = typed.trim().normalize();
  if (!/^\p{L}[\p{L}\d_'’]*(?:[ -]\p{L}[\p{L}\d_'’]*)*$/u.test(text) || /^if |\bd\d| mod /i.test(text))
    return undefined;
  return /^\p{Ll}/u.test(text) && isName(text) ? text : toId(text);
}

function readDice(text: string): string | undefined {
  // A character sheet adds a bonus whatever its sign: `1d6 + -1`, `1d6 + (-1)`.
  const dice = readThrow(text.replace(/\+ *(?:([-+−–] *\d+)|\(([-+−–]\d+)\)) *$/, '$1$2'));
  if (dice === undefined) return undefined;
  const withinLimits =
    dice.count <= LIMITS.dice && dice.sides <= LIMITS.sides && Math.abs(dice.bonus) <= LIMITS.gameNumber;
  return withinLimits ? formatThrow(dice) : undefined;
}
