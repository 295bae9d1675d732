// What a workbook's formatting adds to a value, or takes from it.
import { format, getFormatDateInfo, getFormatFromId, isDateFormat, isValidFormat, tokenize } from 'numfmt';
import type { Attributes, Listener } from './archive.js';

export interface Font {
  struck?: boolean;
  /** Superscript or subscript, either of which marks a footnote. */
  raised?: boolean;
}

export const isOn = (value: string | undefined): boolean => value === '1' || value === 'true';

/** Notes an element of a font, or of a run of text. */
export function addToFont(font: Font, name: string, { val }: Attributes): void {
  if (name === 'strike') font.struck = isOn(val ?? '1');
  if (name === 'vertAlign') font.raised = val !== 'baseline';
}

/** The styles of cells, by their numbers. */
export class Styles implements Listener {
  private readonly patterns = new Map<number, string>();
  private readonly fonts: Font[] = [];
  private readonly styles: { readonly pattern: number; readonly font: number }[] = [];
  private readonly writers = new Map<number, (value: number) => string>();

  /** A workbook counts its dates from 1900 or from 1904. */
  constructor(private readonly from1904: boolean) {}

  open(name: string, attributes: Attributes, parent: string | undefined): void {
    const { numFmtId = 0, fontId = 0, formatCode = '' } = attributes;
    if (parent === 'numFmts') this.patterns.set(Number(numFmtId), formatCode);
    if (parent === 'fonts') this.fonts.push({});
    if (parent === 'font' && this.styles.length === 0) addToFont(this.fonts.at(-1) ?? {}, name, attributes);
    if (parent === 'cellXfs') this.styles.push({ pattern: Number(numFmtId), font: Number(fontId) });
  }

  fontOf(style: number): Font {
    return this.fonts[this.styles[style]?.font ?? -1] ?? {};
  }

  textOf(value: number, style: number): string {
    const id = this.styles[style]?.pattern ?? 0;
    const write =
      this.writers.get(id) ?? writerOf(this.patterns.get(id) ?? getFormatFromId(id), this.from1904);
    this.writers.set(id, write);
    return write(value);
  }
}

const DAYS_TO_1904 = 1462;
const DIGITS = ['ZERO', 'HASH', 'QMARK', 'GENERAL', 'TEXT'];
const LITERALS = ['STRING', 'ESCAPED', 'CHAR', 'SPACE', 'PERCENT', 'PLUS', 'SLASH'];

/** A number keeps all its digits and its sign, however it is shown, and gains the words around it: `50 yd`, `3%`. */
function writerOf(pattern: string | undefined, from1904: boolean): (value: number) => string {
  const valid = pattern && isValidFormat(pattern) ? pattern : 'General';
  if (isDateFormat(valid)) {
    // The order of a whole date's parts goes by the reader's country.
    const { year, day } = getFormatDateInfo(valid);
    return (value) => format(year && day ? 'yyyy-mm-dd' : valid, value + (from1904 ? DAYS_TO_1904 : 0));
  }
  const all = [...tokenize(valid), { type: 'BREAK', value: '' }];
  const tokens = all.slice(
    0,
    all.findIndex(({ type }) => type === 'BREAK'),
  );
  const wordsIn = (part: typeof tokens, meaningful: RegExp): string => {
    const words = part.map(({ type, value }) => (LITERALS.includes(type) ? value : '')).join('');
    return meaningful.test(words) ? words : '';
  };
  const isDigit = ({ type }: (typeof tokens)[number]): boolean => DIGITS.includes(type);
  const hasDigits = tokens.some(isDigit);
  const before = hasDigits ? wordsIn(tokens.slice(0, tokens.findIndex(isDigit)), /\p{L}/u) : '';
  const after = hasDigits ? wordsIn(tokens.slice(tokens.findLastIndex(isDigit)), /[\p{L}%+"'′″’”]/u) : '';
  const scale = tokens.some(({ type }) => type === 'PERCENT') ? 100 : 1;
  // A formula's 3 may be stored as 3.0000000000000004.
  return (value) => `${before}${Number((value * scale).toPrecision(12))}${after}`;
}
