// The notations that a game's file can give a field.
import type { Field, Notation } from './fields.js';
import { LIMITS } from './limits.js';

/** Ranks from 1 up, with no top and no bottom. A value stays as it was typed: a number, `good` or `legendary+2`. */
function ladder(rungs: readonly string[]): Notation<number | string> {
  const readRank = (typed: string): number | undefined => {
    const text = typed.trim().toLowerCase().replace(/[−–]/, '-');
    const [, name, step] = /^(\p{L}+(?:[- ]\p{L}+)*)? ?([+-]? ?\d+)?$/u.exec(text) ?? [];
    const rung = rungs.indexOf(name?.replaceAll(' ', '-') ?? '') + 1;
    if (name === undefined ? step === undefined : rung === 0 || /^ ?\d/.test(step ?? '')) return undefined;
    const rank = rung + Number(step?.replace(' ', '') ?? 0);
    return Math.abs(rank) <= LIMITS.gameNumber ? rank : undefined;
  };
  const at = (rank: number): string => {
    const rung = Math.max(1, Math.min(rungs.length, rank));
    return rungs[rung - 1]! + (rank === rung ? '' : `${rank > rung ? '+' : ''}${rank - rung}`);
  };
  return {
    expects: `a rank (${rungs.join(', ')}), a number, or a form such as ${rungs.at(-1)}+2`,
    known: rungs,
    scale: { numberOf: (rank) => (typeof rank === 'number' ? rank : readRank(rank)!), at },
    read: (typed) => {
      const rank = readRank(typed);
      return rank !== undefined && /\p{L}/u.test(typed) ? at(rank) : rank;
    },
  };
}

/** A whole number from 0, or a letter, which reads as 0. */
function lettered(words: readonly string[]): Notation<number | string> {
  const letters = words.map((word) => word.toUpperCase());
  return {
    expects: `a whole number from 0, or one of the letters ${letters.join(', ')}`,
    read: (typed) => {
      const entry = typed.trim().toUpperCase().replace(/ ?%$/, '');
      if (letters.includes(entry)) return entry;
      return /^\d+$/.test(entry) && Number(entry) <= LIMITS.gameNumber ? Number(entry) : undefined;
    },
  };
}

export const NOTATIONS = { ladder, lettered };

/** A field with the functions of its notations, which JSON does not keep. */
export function withNotations<Own extends Field>(field: Own): Own {
  if (field.kind === 'table') return { ...field, row: withNotations(field.row) };
  if (field.kind === 'list') return { ...field, item: withNotations(field.item) };
  if (field.kind === 'notation' && field.form)
    return { ...field, notation: NOTATIONS[field.form.name](field.form.words) };
  if (field.kind !== 'group') return field;
  const fields = Object.entries(field.fields).map(([key, inner]) => [key, withNotations(inner)]);
  return { ...field, fields: Object.fromEntries(fields) };
}
