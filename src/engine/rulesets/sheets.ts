// From a combatant as it was typed to what its rule text is given.

import type { FilledSheet } from '../compile/cell-data.js';
import type { Field, FieldOf, Fields, Tree } from '../fields.js';
import type { Game } from '../game.js';
import type { Combatant } from '../groups/roster.js';
import type { Vocabulary } from '../language/program.js';
import { LIMITS } from '../limits.js';
import { fractionOf, scalePoints } from '../points.js';
import type { Diagnostics } from '../ruleset.js';
import { rowFor } from '../tactics/options.js';
import { choicesIn, isWorkedOut, mixOf, playsOf, withAllChoices } from '../tactics/strategy.js';
import type { Tactic } from '../tactics/tactic.js';
import { modesOf, NONE } from '../tactics/tactic.js';
import { choicesInWords } from '../tactics/words.js';
import { counted } from '../words.js';

/** The paths of the fields that have no default, and that may not be left out. */
const requiredIn = (fields: Fields): string[][] =>
  Object.entries(fields).flatMap(([key, field]) => {
    if (field.optional || field.default !== undefined) return [];
    return field.kind === 'group' ? requiredIn(field.fields).map((path) => [key, ...path]) : [[key]];
  });

/** Any number of a sheet may be a formula, but for those that psiduel itself must know before a duel. */
export function withFormulas(sheet: FieldOf<'group'>): FieldOf<'group'> {
  const opened = (key: string, field: Field): Field => {
    if (field.kind === 'group') return withFormulas(field);
    const isPlain = ['integer', 'distance', 'dice'].includes(field.kind) && field.formula === undefined;
    return isPlain && key !== 'count' ? { ...field, formula: 'any', isMostlyPlain: true } : field;
  };
  const fields = Object.entries(sheet.fields).map(([key, field]) => [key, opened(key, field)]);
  return { ...sheet, fields: Object.fromEntries(fields) };
}

/** The paths of a sheet's numbers that are seldom formulas, and are here. */
function formulasIn(fields: Fields, sheet: Tree, above = ''): string[] {
  const paths: string[] = [];
  for (const key in sheet) {
    const [field, value] = [fields[key], sheet[key]];
    if (field?.kind === 'group' && value)
      paths.push(...formulasIn(field.fields, value as Tree, `${above}${key}.`));
    else if (
      typeof value === 'string' &&
      field?.isMostlyPlain &&
      'words' in field &&
      !field.words.includes(value)
    )
      paths.push(above + key);
  }
  return paths;
}

interface Layout {
  readonly choices: readonly [string, Field][];
  readonly required: readonly (readonly string[])[];
}

const layouts = new WeakMap<Vocabulary, Layout>();

function layoutOf(vocabulary: Vocabulary): Layout {
  const { fields } = vocabulary.combatantFields;
  if (!layouts.has(vocabulary))
    layouts.set(vocabulary, { choices: choicesIn(fields), required: requiredIn(fields) });
  return layouts.get(vocabulary)!;
}

const valueAt = (tree: Tree, path: readonly string[]): unknown =>
  path.reduce<unknown>((inner, key) => (inner as Tree | undefined)?.[key], tree);

function scaled({ points, pointsScale = 1 }: Tree, words: readonly string[]): unknown {
  if (pointsScale === 1 || points === undefined || words.includes(points as string)) return points;
  if (typeof points === 'number') return scalePoints(points, pointsScale as number);
  return `(${points}) * ${fractionOf(pointsScale as number).join(' / ')}`;
}

/** Its tactics hold every mode of its `play`. The rules that bear on its duels are added to `reads`. */
export function filledSheet(
  { nonPsionic, monsters }: Game,
  vocabulary: Vocabulary,
  { sheet: typed, path }: Combatant<Tree>,
  rules: Tree,
  reads: Set<string>,
  diagnostics: Diagnostics,
): FilledSheet {
  const { choices, required } = layoutOf(vocabulary);
  const { points } = vocabulary.combatantFields.fields;
  const fields: Record<string, unknown> = { ...withAllChoices(choices, typed) };
  const most: Record<string, number> = {};
  if (typed.psionic === false) Object.assign(fields, nonPsionic);

  for (const [key, field] of choices) {
    // A non-psionic keeps only what is no mode, such as a weapon.
    if (field.kind === 'tactic' && typed.psionic === false) {
      const isAction = (id: string): boolean =>
        !!field.extra?.includes(id) && !rowFor(rules, field.table, id);
      const kept = modesOf(fields[key] as Tactic).filter(isAction);
      fields[key] = kept.length > 1 ? kept : (kept[0] ?? NONE);
    }
    // A formula is the mix's to work out.
    if (field.kind !== 'tactic' && isWorkedOut(field, fields[key])) fields[key] = field.default;
    if (field.kind !== 'integer' || field.cap === undefined) continue;
    const isChosen = typeof typed[key] === 'string' || 'play' in typed;
    const cap = valueAt(rules, field.cap.split('.')) as number;
    most[key] = cap;
    if (isChosen) reads.add(field.cap);
    if ((fields[key] as number) > cap)
      diagnostics.error(
        `${path}.${key}`,
        `expected a whole number from ${field.min} to ${cap} (as ${field.cap} says), but found ${fields[key]}`,
      );
  }

  if (points?.kind === 'integer') {
    // A non-psionic has none unless it is given its own.
    fields.points =
      scaled(fields, points.words) ?? (typed.psionic === false && !points.optional ? 0 : undefined);
    if ((fields.points as number) > LIMITS.points)
      diagnostics.error(
        `${path}.pointsScale`,
        `gives ${counted(fields.points as number, 'point')}; the limit is ${counted(LIMITS.points, 'point')}`,
      );
  }
  for (const keys of required)
    if (valueAt(fields, keys) === undefined) diagnostics.error(`${path}.${keys.join('.')}`, 'is missing');
  const formulas = formulasIn(vocabulary.combatantFields.fields, fields);
  return {
    fields,
    most,
    formulas,
    waits: typed.attack === NONE,
    knows: monsters?.byId[typed.monster as string],
  };
}

/** The same sheet with the conditions of its tactics, and its `play`. */
export function withMix(vocabulary: Vocabulary, sheet: FilledSheet, typed: Tree, rules: Tree): FilledSheet {
  const mix = mixOf(layoutOf(vocabulary).choices, typed);
  if (mix === undefined) return sheet;
  const words = playsOf(typed).map((each) => choicesInWords(each, rules).join(', and '));
  return { ...sheet, mix, words };
}
