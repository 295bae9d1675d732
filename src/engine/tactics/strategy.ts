// A strategy is all of a combatant's choices together: its attack, its defense, and any other, such as a stack.
import type { Field, FieldOf, Fields, Tree } from '../fields.js';
import { decimal, group, list, optional } from '../fields.js';
import type { Tactic } from './tactic.js';
import { isInOrder, linesIn, mayPass, modesOf, NONE, partsOf } from './tactic.js';

/** It holds when `term` is at least `least`, or with `below` when it is not. A term that is yes or no counts 1 or 0. */
export interface Test {
  readonly term: string;
  readonly least: number;
  readonly below: boolean;
}

/** `pick` is a mode or `none`. Of another choice it is a number, or a formula. */
export interface Line {
  readonly pick: string | number;
  readonly test?: Test;
}

/** The lines of each choice, by its field. The first that holds, and can be paid for, is followed. */
export type Strategy = Readonly<Record<string, readonly Line[]>>;

/** Each duel draws one of these by its share. */
export type Mix = readonly { readonly share: number; readonly strategy: Strategy }[];

/** The value of `play` that asks for a search. */
export const BEST = 'best';

export const isChoice = (field: Field): boolean => field.kind === 'tactic' || field.formula === 'choice';

export const choicesIn = (fields: Fields): [string, Field][] =>
  Object.entries(fields).filter(([, field]) => isChoice(field));

/** A combatant's fields, with `play` where it has any choice to make. */
export function withPlayField({
  doc,
  fields: { play: _old, ...fields },
}: FieldOf<'group'>): Field<Tree> & FieldOf<'group'> {
  const choices = choicesIn(fields).map(([key, field]) => [key, { ...optional(field), default: undefined }]);
  if (choices.length === 0) return group(doc, fields);
  const share = optional(decimal('How often it is drawn, against the others'));
  const play = list(
    'With `best`, psiduel searches for good tactics. With a list of tactics, each duel draws one',
    group('A tactic', { share, ...Object.fromEntries(choices) }),
  );
  return group(doc, {
    ...fields,
    play: { ...play, instead: BEST, weight: 'share', optional: true } as Field,
  });
}

/** Weights and `counter` have no lines. */
export const hasLines = (tactic: unknown): boolean =>
  typeof tactic !== 'object' || isInOrder(tactic as Tactic);

function linesOf(field: Field, typed: unknown): Line[] {
  if (field.kind !== 'tactic') return [{ pick: typed as number | string }];
  return linesIn(typed as Tactic | undefined).map((line) => {
    const [pick, term] = partsOf(line);
    return term === undefined ? { pick } : { pick, test: { term, least: 1, below: false } };
  });
}

/** A sheet's `play`, or else those of its choices that have conditions. Most sheets have neither. */
export function mixOf(choices: readonly [string, Field][], sheet: Tree): Mix | undefined {
  const listed = Array.isArray(sheet.play) ? (sheet.play as Tree[]) : undefined;
  const own = choices.filter(
    ([key, { kind }]) =>
      listed?.some((each) => each[key] != null) ||
      (kind === 'tactic'
        ? hasLines(sheet[key]) && mayPass(sheet[key] as Tactic)
        : typeof sheet[key] === 'string'),
  );
  if (own.length === 0) return undefined;
  return (listed ?? [{}]).map((each: Tree) => ({
    share: Number(each.share ?? 1),
    strategy: Object.fromEntries(own.map(([key, field]) => [key, linesOf(field, each[key] ?? sheet[key])])),
  }));
}

/** What a ruleset checks of a sheet with `play`: every mode of any of its tactics, and the largest of each number. */
export function withAllChoices(choices: readonly [string, Field][], sheet: Tree): Tree {
  if (!Array.isArray(sheet.play)) return sheet;
  const listed = sheet.play as Tree[];
  const all = choices
    .filter(([key]) => listed.some((each) => each[key] != null))
    .map(([key, field]) => {
      const values = listed.map((each) => each[key] ?? sheet[key]);
      if (field.kind !== 'tactic')
        return [key, Math.max(Number(field.default), ...values.filter((each) => typeof each === 'number'))];
      const modes = new Set(values.flatMap((each) => modesOf(each as Tactic | undefined)));
      return [key, modes.size === 0 ? NONE : [...modes, NONE]];
    });
  return { ...sheet, ...Object.fromEntries(all) };
}

/** The choices of each tactic that a sheet's `play` lists. */
export const playsOf = ({ play }: Tree): Tree[] =>
  (Array.isArray(play) ? (play as Tree[]) : []).map((each) =>
    Object.fromEntries(Object.entries(each).filter(([key, value]) => key !== 'share' && value !== null)),
  );
