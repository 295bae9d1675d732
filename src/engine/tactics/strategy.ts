// A strategy is all of a combatant's choices together: its attack, its defense, and any other, such as a stack.
import type { Field, FieldOf, Fields, Tree } from '../fields.js';
import { decimal, group, list, optional } from '../fields.js';
import type { Line, Tactic } from './tactic.js';
import { linesOf, modesIn, modesOf, NONE } from './tactic.js';

/** The lines of each choice, by its field. */
export type Strategy = Readonly<Record<string, readonly Line[]>>;

/** Each duel draws one of these by its share. */
export type Mix = readonly { readonly share: number; readonly strategy: Strategy }[];

/** The value of `play` that asks for a search. */
export const PLAYS = ['best', 'safe', 'simple'] as const;
export type Play = (typeof PLAYS)[number];

export const isPlay = (play: unknown): play is Play => PLAYS.includes(play as Play);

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
    'With `best`, `safe` or `simple`, psiduel works out how to play. With a list of tactics, each duel draws one',
    group('A tactic', { share, ...Object.fromEntries(choices) }),
  );
  return group(doc, {
    ...fields,
    play: { ...play, instead: PLAYS, weight: 'share', optional: true } as Field,
  });
}

/** What a yes or no, or a choice of words, can be. Lines and decisions give its answer as a position in this list. */
export const answersOf = (field: Field): readonly (string | boolean)[] | undefined =>
  field.kind === 'flag' ? [false, true] : field.kind === 'choice' ? field.words : undefined;

/** Whether a choice that is no mode has been given a formula. */
export const isWorkedOut = (field: Field, typed: unknown): typed is string =>
  typeof typed === 'string' && !answersOf(field)?.includes(typed);

function linesOfChoice(field: Field, typed: unknown): readonly Line[] {
  if (field.kind === 'tactic') return linesOf(typed as Tactic | undefined);
  if (isWorkedOut(field, typed)) return [{ pick: typed }];
  return [{ pick: answersOf(field)?.indexOf(typed as string | boolean) ?? (typed as number) }];
}

/** Whether it can hold a mode back for ever, which a ruleset's own test for a stalemate would not see. */
const mayHoldBack = (lines: readonly Line[]): boolean =>
  lines.some(
    (line, at) => line.test || line.pick === NONE || (at < lines.length - 1 && modesIn(line).includes(NONE)),
  );

/** A sheet's `play`, or else those of its choices that have conditions. Most sheets have neither. */
export function mixOf(choices: readonly [string, Field][], sheet: Tree): Mix | undefined {
  const listed = Array.isArray(sheet.play) ? (sheet.play as Tree[]) : undefined;
  const own = choices.filter(
    ([key, field]) =>
      listed?.some((each) => each[key] != null) ||
      (field.kind === 'tactic' ? mayHoldBack(linesOf(sheet[key] as Tactic)) : isWorkedOut(field, sheet[key])),
  );
  if (own.length === 0) return undefined;
  return (listed ?? [{}]).map((each: Tree) => ({
    share: Number(each.share ?? 1),
    strategy: Object.fromEntries(
      own.map(([key, field]) => [key, linesOfChoice(field, each[key] ?? sheet[key])]),
    ),
  }));
}

/** What a ruleset checks of a sheet with `play`: every mode of any of its tactics, and the largest of each number. */
export function withAllChoices(choices: readonly [string, Field][], sheet: Tree): Tree {
  if (!Array.isArray(sheet.play)) return sheet;
  const listed = sheet.play as Tree[];
  const all = choices
    .filter(([key, field]) => !answersOf(field) && listed.some((each) => each[key] != null))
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
