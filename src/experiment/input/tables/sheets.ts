// Which of a file's sheets is meant.
import { findName, fold } from '../../../engine/names.js';
import { either, quote, unknownName } from '../../../engine/suggest.js';
import type { Scalar } from '../node.js';
import { InputError } from '../problems.js';
import type { Sheet, Worksheet } from './worksheet.js';
import { refusal } from './worksheet.js';

export const nameOf = (sheet: Sheet, all: readonly Sheet[]): string =>
  sheet.name ? quote(sheet.name) : `table ${all.indexOf(sheet) + 1}`;

/** By its name, or its number from 1. */
export function sheetNamed(sheets: readonly Sheet[], { text, place }: Scalar): Sheet {
  const exact = sheets.filter(({ name }) => name === text);
  const named = exact.length > 0 ? exact : sheets.filter(({ name }) => name && fold(name) === fold(text));
  if (named.length > 1)
    throw refusal(
      place,
      `${quote(text)} could be sheet ${either(named.map((each) => String(sheets.indexOf(each) + 1)))}; give its number`,
    );
  const sheet = named[0] ?? (/^\d+$/.test(text) ? sheets[Number(text) - 1] : undefined);
  if (sheet !== undefined) return sheet;
  throw refusal(
    place,
    unknownName(
      text,
      'a sheet of that file',
      sheets.map(({ name }, index) => name || String(index + 1)),
    ),
  );
}

/** The only sheet that `fits`, or of several the one that has one of the table's names. Its key is the first. */
export async function sheetHolding(
  sheets: readonly Sheet[],
  names: readonly string[],
  fits: (worksheet: Worksheet) => boolean,
  source: string,
): Promise<Sheet> {
  if (sheets.length === 1) return sheets[0] as Sheet;
  const named = sheets.filter(({ name }) => name && findName(name, names));
  const written: Sheet[] = [];
  const fitting: Sheet[] = [];
  // One at a time and none kept, so that a huge sheet does not stand in the way of another.
  for (const group of [named, sheets.filter((sheet) => !named.includes(sheet))]) {
    for (const sheet of group) {
      const worksheet = await sheet.read().catch((error: unknown) => {
        if (!(error instanceof InputError) || group === named) throw error;
      });
      if (worksheet?.rows.length === 0) continue;
      written.push(sheet);
      if (worksheet && fits(worksheet)) fitting.push(sheet);
    }
    if (fitting.length > 0) break;
  }
  const [candidates = sheets.slice(0, 1)] = [
    fitting,
    written.filter((sheet) => named.includes(sheet)),
    written,
  ].filter(({ length }) => length > 0);
  if (candidates.length === 1) return candidates[0] as Sheet;
  const [key] = names;
  throw refusal(
    { source },
    `${key} could be in ${either(candidates.map((sheet) => nameOf(sheet, sheets)))}; say which with \`${key}: { file: …, sheet: … }\``,
  );
}
