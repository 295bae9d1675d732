// What combatants have in common across the rulesets with points and modes.
import type { Ability } from '../abilities.js';
import { ABILITIES, ABILITY_NAMES } from '../abilities.js';
import type { Field, FieldOf, Tree } from '../fields.js';
import { decimal, flag, group, integer, optional, orFormula, tactic, text } from '../fields.js';
import type { Combatant } from '../groups/roster.js';
import { LIMITS, UNLIMITED } from '../limits.js';
import type { Diagnostics } from '../ruleset.js';
import { BEST, playsOf } from '../tactics/strategy.js';
import { NONE } from '../tactics/tactic.js';
import { choicesInWords } from '../tactics/words.js';
import { counted } from '../words.js';

export const NAME = optional(text('What reports and replays call it'));

export const PSIONIC = flag('Whether it has psionics; a non-psionic ignores its points and tactics', {
  default: true,
  label: 'mind',
});

/** Left out, it never attacks and gets a warning; `none` says that this is meant. */
export const ATTACK = optional(tactic('How it attacks', 'attacks'));

export const POINT_FIELDS = {
  pointsScale: decimal('Multiplies its points; the result is rounded down', { default: 1 }),
  reserve: integer('Points that it keeps back: it makes no attack that would leave it fewer', {
    min: 0,
    max: LIMITS.points,
    default: 0,
  }),
};

/** `words` may stand in a score's place. */
export function abilityScores<const Word extends string = never>(
  words: readonly Word[] = [],
): Field<Readonly<Record<Ability, number | Word>>> & FieldOf<'group'> {
  const scores = ABILITIES.map((ability) => {
    const label = ABILITY_NAMES[ability];
    return [ability, integer(label, { min: 1, default: 10, label, words })];
  });
  return group('Ability scores', Object.fromEntries(scores) as Record<Ability, Field<number | Word>>);
}

export const ABILITY_SCORES = abilityScores();

function scalePoints(points: number, scale: number): number {
  // In binary 100 × 0.29 falls just short of 29.
  return Math.floor(points * scale + 1e-9);
}

/** Far above any strength that is rolled, and low enough that no product passes 32 bits. */
const LARGEST_BOTTOM = 20_000;

/** A fraction that rounds whole numbers down as the scale does, since rule text has no decimals. */
export function fractionOf(scale: number): { readonly scaleTop: number; readonly scaleBottom: number } {
  let [scaleTop, scaleBottom] = [0, 1];
  for (let bottom = 1; bottom <= LARGEST_BOTTOM && scale - scaleTop / scaleBottom > 1e-14; bottom++) {
    const top = Math.floor(bottom * scale + 1e-9);
    if (top * scaleBottom > scaleTop * bottom) [scaleTop, scaleBottom] = [top, bottom];
  }
  return { scaleTop, scaleBottom };
}

/** A combatant's `points`: a number, a range, a formula, or `unlimited`. */
export function pointsField<const Word extends string = never>(
  doc: string,
  options: {
    readonly label?: string;
    readonly words?: readonly Word[];
    readonly default?: number | NoInfer<Word>;
  } = {},
): Field<number | string> {
  const words = [...(options.words ?? []), UNLIMITED];
  return orFormula(integer(doc, { min: 0, max: LIMITS.points, ...options, words, ranged: true }));
}

/** `52 points`, `unlimited psp`, `d100 + 110 points`. */
export function pointsInWords(points: unknown, unit = 'points'): string {
  return typeof points === 'number' && unit === 'points' ? counted(points, 'point') : `${points} ${unit}`;
}

/** Scales a combatant's points, and refuses a product past the limit. */
export function startingPoints(
  points: number | string,
  { sheet, path }: Combatant<{ readonly pointsScale: number }>,
  diagnostics: Diagnostics,
): number | string {
  if (typeof points === 'string') {
    const { scaleTop, scaleBottom } = fractionOf(sheet.pointsScale);
    return points === UNLIMITED || sheet.pointsScale === 1
      ? points
      : `(${points}) * ${scaleTop} / ${scaleBottom}`;
  }
  const scaled = scalePoints(points, sheet.pointsScale);
  if (scaled > LIMITS.points)
    diagnostics.error(
      `${path}.pointsScale`,
      `gives ${counted(scaled, 'point')}; the limit is ${counted(LIMITS.points, 'point')}`,
    );
  return scaled;
}

/** A psionic's tactics, for its description. */
export function tacticTraits(sheet: Tree, rules: Tree): string[] {
  const { attack = NONE, defense, play } = sheet;
  if (play === BEST) return ['plays as well as a search could find'];
  const [only, ...more] = playsOf(sheet);
  if (more.length > 0) return [`draws one of ${more.length + 1} tactics for each duel`];
  return choicesInWords({ attack, defense, ...only }, rules);
}
