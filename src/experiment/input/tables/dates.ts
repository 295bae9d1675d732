// Entries such as `1-25` and `2-8`, which a spreadsheet takes for dates.
import { quote } from '../../../engine/suggest.js';

const MONTHS = [
  'jan',
  'feb',
  'm[aä]r',
  'apr',
  'ma[iy]',
  'jun',
  'jul',
  'aug',
  'sep',
  'o[ck]t',
  'nov',
  'de[cz]',
];
const MONTH = `(?:${MONTHS.join('|')})[a-z]*\\.?`;
const DATE = new RegExp(
  `^(?:${MONTH}[-/ ]\\d+|\\d+[-/. ]+${MONTH}(?:[-/ ]\\d+)?|\\d{4}([-/])\\d\\d?\\1\\d\\d?(?:[T ][\\d:]+)?|\\d\\d?([-/.])\\d\\d?\\2(?:19|20)\\d\\d|0\\d/\\d\\d/\\d\\d|\\d\\d/0\\d/\\d\\d)$`,
  'i',
);

/** `Jan-25` and `25-Jan` were both typed as `1-25`, since the lower number comes first. Other text is unchanged. */
export function undated(text: string): string {
  const parts = text.split('-');
  const number = parts.find((part) => /^\d\d?$/.test(part));
  const name = parts.find((part) => /^\p{L}{3}$/u.test(part));
  const month = name ? MONTHS.findIndex((each) => new RegExp(each, 'i').test(name)) + 1 : 0;
  if (parts.length !== 2 || number === undefined || month === 0) return text;
  return number === '00' || month < Number(number) ? `${month}-${number}` : `${Number(number)}-${month}`;
}

/** The complaint about a cell that a spreadsheet took for a date, if this is one. */
export function dateFault(text: string, typed: string, safe: string): string | undefined {
  return DATE.test(text)
    ? `${quote(text)} is a date, which a spreadsheet makes of an entry such as ${typed}; type it as ${safe}`
    : undefined;
}
