// The kinds of value that rule text has.
import type { Field, FieldOf, ModeTable } from '../fields.js';

/** How a number comes to have a fraction: it is one as written, with or without a % sign, or is worked out from one. */
type Fraction = 'percent' | 'written' | 'worked';

export type Type =
  /** `words` are those that its field takes in place of a number. */
  | { readonly kind: 'number'; readonly words?: readonly string[]; readonly fraction?: Fraction }
  /** `words` are all that it can be, where that is known. */
  | { readonly kind: 'word'; readonly words?: readonly string[] }
  | { readonly kind: 'mode'; readonly table: ModeTable }
  | { readonly kind: 'list'; readonly of: Type }
  | { readonly kind: 'table'; readonly field: FieldOf<'group' | 'table'>; readonly value: unknown }
  /** `unknown` follows from a mistake that has been reported, and fits anywhere. */
  | { readonly kind: 'flag' | 'text' | 'combatant' | 'sheet' | 'none' | 'unknown' };

export const NUMBER: Type = { kind: 'number' };
export const FLAG: Type = { kind: 'flag' };
export const TEXT: Type = { kind: 'text' };
export const COMBATANT: Type = { kind: 'combatant' };
export const COMBATANTS: Type = { kind: 'list', of: COMBATANT };
export const UNKNOWN: Type = { kind: 'unknown' };

export const fractionIn = (type: Type): Fraction | undefined =>
  type.kind === 'number' ? type.fraction : undefined;

/** Of a number that is worked out from these. */
export const calculated = (types: readonly Type[]): Type =>
  types.some(fractionIn) ? { kind: 'number', fraction: 'worked' } : NUMBER;

export const modeOf = (table: ModeTable): Type => ({ kind: 'mode', table });

/** `value` is what a table holds, from which its rows are known. */
export function typeOfField(field: Field, value?: unknown): Type {
  switch (field.kind) {
    case 'group':
    case 'table':
      return { kind: 'table', field, value };
    case 'flag':
      return FLAG;
    case 'choice':
      return { kind: 'word', words: field.words };
    case 'text':
      return { kind: 'word' };
    case 'list':
      return { kind: 'list', of: typeOfField(field.item) };
    case 'tactic':
      return { kind: 'list', of: modeOf(field.table) };
    default:
      return { kind: 'number', words: 'words' in field ? field.words : undefined };
  }
}

/** A table of words is also a list of them. */
export const listIn = (type: Type): Type =>
  type.kind === 'table' && type.field.kind === 'table' && type.field.row.kind === 'choice'
    ? { kind: 'list', of: typeOfField(type.field.row) }
    : type;

export function describeType(type: Type): string {
  if (type.kind === 'mode') return type.table === 'attacks' ? 'an attack' : 'a defense';
  if (type.kind === 'list') return `a list of ${type.of.kind}s`;
  const names = {
    flag: 'a yes or no',
    text: 'a sentence',
    none: '`none`',
    unknown: 'anything',
  };
  return names[type.kind as keyof typeof names] ?? `a ${type.kind}`;
}

/** Whether a value of one type can stand where the other is wanted. */
export function fits(given: Type, wanted: Type): boolean {
  if (given.kind === 'unknown' || wanted.kind === 'unknown') return true;
  if (given.kind === 'none') return ['none', 'mode', 'combatant'].includes(wanted.kind);
  if (given.kind === 'mode' && wanted.kind === 'mode') return given.table === wanted.table;
  return given.kind === wanted.kind || (given.kind === 'word' && wanted.kind === 'text');
}

/** What can be kept in state or a `let`, handed on, or chosen between. */
export const isPlain = ({ kind }: Type): boolean => !['list', 'table', 'sheet'].includes(kind);
