// From the headings that books print to the keys that a table's fields describe.

import { bandsOf, readBand } from '../../../engine/bands.js';
import type { Field, Tree } from '../../../engine/fields.js';
import { findName, fold } from '../../../engine/names.js';
import { renamedTo } from '../../../engine/tactics/options.js';
import { bandKey } from '../bands.js';
import { splitRate } from '../rates.js';
import { keysOf } from '../reader.js';
import { isTree } from '../tree.js';
import { undated } from './dates.js';
import { splitUnit } from './units.js';

/** The last column's heading where a table has a row for each of its entries. */
export const VALUE_COLUMN = 'value';

/** What books call a column or a choice, in any table that has it. A table's own keys come first. */
const PRINTED: Readonly<Record<string, readonly string[]>> = {
  cost: [
    'PSP Cost',
    'PSP',
    'PSPs',
    'PP',
    'PP Cost',
    'Power Points',
    'Power Point Cost',
    'Point Cost',
    'Points',
    'Strength Point Cost',
  ],
  damage: ['PSP Damage', 'PSP Loss', 'Ability Damage', 'Damage Dice', 'Damage Die', 'Dmg'],
  ability: ['Key Ability'],
  level: ['Level Equivalent'],
  shortRange: ['Short', 'Range Short', 'S'],
  mediumRange: ['Medium', 'Range Medium', 'Med', 'M'],
  range: ['Long', 'Long Range', 'Range Long', 'L', 'Max Range', 'Maximum Range', 'Reach', 'Distance'],
  short: ['Short Range'],
  medium: ['Medium Range'],
  long: ['Long Range'],
  hardness: ['Mental Hardness', 'Secondary Protection'],
  aura: ['Radius'],
  points: ['Power Points', 'PP', 'PSP', 'PSPs'],
  base: ['PSP', 'PSPs', 'Base PSP', 'Base PSPs', 'Base Score'],
  baseWill: ['Will', 'Will Save', 'Base Will Save'],
  str: ['Strength'],
  dex: ['Dexterity'],
  con: ['Constitution'],
  int: ['Intelligence'],
  wis: ['Wisdom'],
  cha: ['Charisma'],
};

/** The one of `ids` that a book's word means. */
export function idOf(word: string, ids: readonly string[]): string | undefined {
  const folded = fold(word.replace('/', ' per '));
  return (
    findName(word, ids) ??
    ids.find((id) => Object.hasOwn(PRINTED, id) && PRINTED[id]?.some((each) => fold(each) === folded))
  );
}

/** What books print in a table of modes or of a class, whether or not these rules have a use for it. */
const ALSO_PRINTED =
  /^(?:xp|exp|experience(?:points)?|hd|hitdice|hp|hitpoints|bab|baseattack(?:bonus)?|attackbonus|m?thac0|mac|(?:fort(?:itude)?|ref(?:lex)?)(?:save)?|special|title|feats?|sciences|devotions|disciplines|powers(?:known|discovered)?|powerscore|duration|preptime|effect|area(?:ofeffect)?)$/;

export const isAlsoPrinted = (heading: string): boolean =>
  ALSO_PRINTED.test(fold(unmarked(heading))) || idOf(heading, ['cost', 'points', 'level']) !== undefined;

const MARKS = / ?(?:[*†‡§¶⁰¹²³⁴-⁹ᵃᵇᶜᵈᵉ]|\[(?:\^\w+|\d{1,2}|[a-z]|note \d+)\]){1,6}(?=$|,)/g;

/** Without footnote marks (`+4†`, `3¹`, `Range[a]`), and with full-width signs as usual ones. A star that multiplies stays. */
export function unmarked(text: string): string {
  return text.replace(/[！-～]+/g, (wide) => wide.normalize('NFKC')).replace(MARKS, '') || text;
}

/** `A. Psionic Blast`, `(F) Mind Blank`, `1 - Ego Whip`. */
const LETTER = /^\(?(?:[a-z]|\d{1,2})(?:[.):]| [-–—]|(?= )) ?/i;

/** One of the maps that lie between a table and its entries. */
export class Level {
  readonly banded: boolean;
  private readonly found = new Map<string, string | undefined>();

  constructor(
    readonly field: Field,
    readonly known: readonly string[],
    private readonly rules: Tree = {},
    private readonly shortNames?: ReadonlyMap<string, string>,
  ) {
    this.banded = field.kind === 'table' && field.banded === true;
  }

  /** With the names that one table has for some of its keys. */
  knowing(shortNames: ReadonlyMap<string, string>): Level {
    return shortNames.size > 0 ? new Level(this.field, this.known, this.rules, shortNames) : this;
  }

  /** The key that a heading means, as books print it: `Ego Whip (Dex)`, `Mind Blast†`, `1st–2nd`. */
  keyFor(heading: string): string | undefined {
    if (!this.found.has(heading))
      this.found.set(heading, this.banded ? this.band(heading) : this.name(heading));
    return this.found.get(heading);
  }

  /** Whether it is a table of d100, from 1 to 100. */
  get isPercentile(): boolean {
    const [low, high] = this.span;
    return low === 1 && high === 100;
  }

  private get span(): readonly (number | undefined)[] {
    const bands = bandsOf(Object.fromEntries(this.known.map((key) => [key, true]))).map(readBand);
    return [bands[0]?.[0], bands.at(-1)?.[1]];
  }

  private band(heading: string): string | undefined {
    const bare = undated(unmarked(heading))
      .replace(/(?<=\d)(st|nd|rd|th)\b|%/gi, '')
      .replaceAll('_', '-')
      .replace(/^(levels?|lvl\.?|strength)[ :-]*|[ -](levels?|points)$/gi, '');
    return bandKey(bare, this.known);
  }

  private name(heading: string): string | undefined {
    const { field, known } = this;
    const bare = unmarked(heading)
      .replace(/[*†‡:]+/g, '')
      .trim();
    const printed: [string, string | undefined][] =
      field.kind === 'group'
        ? Object.entries(field.fields).map(([key, { label }]) => [key, label])
        : Object.entries(field.kind === 'table' ? (field.keys?.printed ?? {}) : {});
    const forms = [bare, bare.replace(LETTER, '')].flatMap((each) => [
      each,
      unmarked(each.replace(/\([^()]*\)/, '').trim()),
      each.replace(/[()]/g, ''),
      ...(field.kind === 'group' ? [splitUnit(each).name, splitRate(each).name] : []),
    ]);
    for (const name of new Set([heading, ...forms])) {
      const key =
        idOf(name, known) ??
        renamedTo(this.rules, name, known) ??
        printed.find(([, words]) => words && fold(words) === fold(name))?.[0];
      if (key !== undefined) return key;
    }
    return this.shortNames?.get(unmarked(heading));
  }
}

/** From the outermost in, with the keys that each is known to have. */
export function levelsOf(field: Field, value: unknown, rules: Tree): Level[] {
  if (field.kind === 'group') return [new Level(field, Object.keys(field.fields))];
  if (field.kind !== 'table') return [];
  const tree = isTree(value) ? value : {};
  return [
    new Level(field, field.keys ? keysOf(field.keys, rules) : Object.keys(tree), rules),
    ...levelsOf(field.row, Object.values(tree)[0], rules),
  ];
}
