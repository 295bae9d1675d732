// The fields that `sheet`, `columns` and `tables` declare, from their defaults.
import { readBand } from '../../engine/bands.js';
import type { Field, Fields, Tree } from '../../engine/fields.js';
import {
  bands,
  choice,
  flag,
  group,
  integer,
  list,
  optional,
  orFormula,
  table,
  WORD,
} from '../../engine/fields.js';
import { isName } from '../../engine/names.js';
import { isTree } from '../input/tree.js';

export const DECLARED = 'Declared by a house rule';

const AMOUNT: Field = { ...integer(DECLARED), formula: 'any', per: 'any' };
const WORDS = list('Its choices, of which the first is the default', WORD);

export const mapped = <Value>(
  values: Readonly<Record<string, Value>>,
  make: (value: Value, key: string) => Field,
): Fields => Object.fromEntries(Object.entries(values).map(([key, value]) => [key, make(value, key)]));

/** The field that holds a declaration. */
export function declarationOf(value: unknown): Field {
  if (isTree(value)) return group(DECLARED, mapped(value, declarationOf));
  return Array.isArray(value) ? WORDS : typeof value === 'boolean' ? flag(DECLARED) : AMOUNT;
}

/** The field that it declares. */
function fieldOf(value: unknown): Field {
  if (isTree(value)) return group(DECLARED, mapped(value, fieldOf));
  return Array.isArray(value)
    ? choice(DECLARED, value, { default: value[0] })
    : { ...declarationOf(value), default: value };
}

export const columnsOf = (declared: Tree): Fields => mapped(declared, (value) => optional(fieldOf(value)));

/** On a sheet, `{ from: 1, to: 5 }` declares a choice that a tactic makes. */
function choiceOf(value: unknown): Field | undefined {
  const { from, to, ...others } = isTree(value) ? value : ({} as Tree);
  if (typeof from !== 'number' || typeof to !== 'number' || Object.keys(others).length > 0) return undefined;
  return orFormula(
    integer(DECLARED, { min: Math.min(from, to), max: Math.max(from, to), default: from }),
    'choice',
  );
}

/** A field that a combatant has already only gets a new default. */
export function sheetFieldsOf(inherited: Fields, declared: Tree): Fields {
  const own = mapped(declared, (value, key) =>
    Object.hasOwn(inherited, key)
      ? { ...(inherited[key] as Field), optional: false, default: value }
      : (choiceOf(value) ?? fieldOf(value)),
  );
  return { ...inherited, ...own };
}

/** One field for all of `values`, which are a table, or the rows of one. Only a table has a `label`. */
export function tableOf(
  values: readonly unknown[],
  label?: string,
  isBand = (key: string): boolean => readBand(key) !== undefined,
): Field {
  const maps = values.filter(isTree);
  if (maps.length === 0 && label === undefined) return AMOUNT;
  const keys = [...new Set(maps.flatMap(Object.keys))];
  if (label === undefined && keys.length > 0 && keys.every(isName))
    return group(DECLARED, Object.fromEntries(keys.map((key) => [key, AMOUNT])));
  return (keys.some(isBand) ? bands : table)(
    DECLARED,
    tableOf(maps.flatMap(Object.values), undefined, isBand),
    { label },
  );
}
