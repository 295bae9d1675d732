// Units of distance, where a heading or a title states them.
import { quote } from '../../../engine/suggest.js';
import type { Cell, Row } from './worksheet.js';

const UNITS = {
  ft: "ft\\.?|feet|foot|['′’]",
  yd: 'yds?\\.?|yards?',
  m: 'm|metres?|meters?',
  in: 'in\\.?|inch(?:es)?|["″”]',
};

export type Unit = keyof typeof UNITS;

export const UNIT = Object.values(UNITS).join('|');

const UNIT_NAMES: Readonly<Record<Unit, string>> = {
  ft: 'feet',
  yd: 'yards',
  m: 'metres',
  in: 'inches',
};

export function unitOf(word: string): Unit | undefined {
  return (Object.keys(UNITS) as Unit[]).find((unit) => new RegExp(`^(?:${UNITS[unit]})$`, 'i').test(word));
}

const IN_HEADING = new RegExp(`^(.+?)(?:[ _,/]+(?:in )?(${UNIT})| ?[([](?:in )?(${UNIT})[)\\]])$`, 'i');

/** `Range (yards)`, `Range in yards`, `range_yd`. */
export function splitUnit(heading: string): { name: string; unit?: Unit } {
  const [, name = heading, bare, bracketed] = IN_HEADING.exec(heading) ?? [];
  return { name, unit: unitOf(bare ?? bracketed ?? '') };
}

/** Those that have no one length, or that no range is given in. */
const OTHER = 'squares|sq|hexes|paces|miles|km|kilomet(?:re|er)s|cm|(?:tens|10s|hundreds) of \\w+';
const WORDS = 'feet|yards|yds|metres|meters|inches';
const IN_PROSE = new RegExp(
  `(?:\\bin |\\b(?:are|is) |[:,(] ?)(${OTHER}|${WORDS})\\b(?! ?\\d)|\\bin (ft|yd|m)\\b|[([](${UNIT})[)\\]]`,
  'gi',
);
const OF_DISTANCES =
  /\b(ranges?|distances?|radius|radii|auras?|reach|units?|measure\w*|figures|numbers|values|all|everything)\b/i;

export const isOtherUnit = (words: string): boolean =>
  new RegExp(`\\b(?:${OTHER})\\b|\\d ?(?:${UNIT})$|[x×] ?\\d`, 'i').test(words);

/** The unit of distances that give none, or why there is no telling. */
export interface UsualUnit {
  readonly unit?: Unit;
  readonly doubt?: string;
}

/** What a table's titles and notes say: `All ranges are in yards`, `Attack modes (yd)`. */
export function unitStated(
  lines: Row,
  headings: Row,
  namesRow: (text: string) => boolean,
): (UsualUnit & { readonly line: Cell; readonly note?: string }) | undefined {
  const stated = lines.flatMap((line) =>
    line.text.split(/(?<=[.;]) /).flatMap((sentence) =>
      [...sentence.matchAll(IN_PROSE)].map(([, ...words]) => {
        const mark = /^[*†‡]+/.exec(line.text)?.[0];
        // `Movement is in yards` is of something else, and a footnote may be of one entry.
        const isOfAll =
          (OF_DISTANCES.test(sentence) || !/\b(is|are)\b/i.test(sentence)) &&
          !namesRow(sentence) &&
          (!mark || /\ball\b/i.test(sentence) || headings.some(({ text }) => text.includes(mark)));
        return { unit: unitOf(words.slice(0, 3).join('')), line, isOfAll };
      }),
    ),
  );
  const [first] = stated;
  if (first === undefined || stated.every(({ unit }) => unit === 'ft')) return first;
  const { unit, line } = first;
  const other = stated.find((each) => each.unit !== unit);
  if (unit && !other && stated.some(({ isOfAll }) => isOfAll))
    return {
      unit,
      line,
      note: `distances with no unit are read in ${UNIT_NAMES[unit]}, as ${quote(line.text)} says`,
    };
  const says = [...new Set([line, other?.line ?? line])].map(({ text }) => quote(text));
  return {
    line,
    doubt: `${says.join(' and ')} leave${says.length > 1 ? '' : 's'} the unit of its distances in doubt; give them in ft, yd or m, in their heading or in each cell`,
  };
}
