// The validators of fields that hold one value.
import { z } from 'zod';
import { formatThrow, readThrow } from '../../engine/dice/notation.js';
import type { FieldOf } from '../../engine/fields.js';
import { LIMITS } from '../../engine/limits.js';
import { findName } from '../../engine/names.js';
import { readFeet, readFlag, readNumber, readWhole } from './numbers.js';
import { either } from './suggest.js';

export type Leaf = FieldOf<
  'integer' | 'decimal' | 'distance' | 'choice' | 'flag' | 'text' | 'dice' | 'notation'
>;

interface Validator {
  /** What would be right, for a message. */
  readonly expects: string;
  /** From the text as typed to the value as stored. */
  readonly schema: z.ZodType;
}

const validators = new WeakMap<Leaf, Validator>();

export function validatorOf(field: Leaf): Validator {
  const validator = validators.get(field) ?? makeValidator(field);
  validators.set(field, validator);
  return validator;
}

const shown = (limit: number): string => limit.toLocaleString('en-US', { maximumFractionDigits: 9 });

function makeValidator(field: Leaf): Validator {
  const words = 'words' in field ? field.words : [];
  const validator = (expects: string, read: (text: string) => unknown, value: z.ZodType): Validator => ({
    expects: [expects, either(words)].filter(Boolean).join(', or '),
    schema: z.preprocess(
      (text: string) => findName(text, words) ?? read(text),
      words.length === 0 ? value : z.union([value, z.enum(words)]),
    ),
  });

  switch (field.kind) {
    case 'integer':
      return validator(
        `a whole number from ${shown(field.min)} to ${shown(field.max)}`,
        readWhole,
        z.int().min(field.min).max(field.max),
      );
    case 'decimal':
      return validator(
        `a number from ${shown(field.min)} to ${shown(field.max)}`,
        readNumber,
        z.number().min(field.min).max(field.max),
      );
    case 'distance':
      return validator(
        `a distance from 0 to ${shown(LIMITS.gameNumber)} ft, such as 20, "80 yd" or "10 m"`,
        readFeet,
        z.number().min(0).max(LIMITS.gameNumber),
      );
    case 'choice':
      return validator('', () => undefined, z.never());
    case 'flag':
      return validator('true or false', readFlag, z.boolean());
    case 'text':
      return validator('some text', (text) => text.trim(), z.string().min(1));
    case 'dice':
      return validator(
        `dice such as 2d4+1 (at most ${LIMITS.dice} dice of ${shown(LIMITS.sides)} sides, and a bonus within ±${shown(LIMITS.gameNumber)})`,
        readDice,
        z.string(),
      );
    case 'notation':
      return validator(field.notation.expects, field.notation.read, z.union([z.number(), z.string()]));
  }
}

function readDice(text: string): string | undefined {
  const dice = readThrow(text);
  if (dice === undefined) return undefined;
  const withinLimits =
    dice.count <= LIMITS.dice && dice.sides <= LIMITS.sides && Math.abs(dice.bonus) <= LIMITS.gameNumber;
  return withinLimits ? formatThrow(dice) : undefined;
}
