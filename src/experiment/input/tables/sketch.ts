// The keys of a table that a house rule declares in a file, by which it can then be read like any other.
import type { Tree } from '../../../engine/fields.js';
import { bands, integer } from '../../../engine/fields.js';
import { toId } from '../../../engine/names.js';
import type { Opened } from '../files.js';
import { readWord } from '../leaves.js';
import type { Scalar } from '../node.js';
import { readNumber } from '../numbers.js';
import { spelt } from '../rule-text.js';
import { sheetsIn } from './formats.js';
import { Level, unmarked } from './headings.js';
import { isAside } from './layout.js';
import { NOTHING } from './notation.js';
import { sheetHolding, sheetNamed } from './sheets.js';
import type { Row } from './worksheet.js';
import { filled, refusal, transposed } from './worksheet.js';

const BANDS = new Level(bands('', integer('')), []);

const isWords = (text: string): boolean => /^\p{L}[\p{L}\p{M} '’-]+$/u.test(text);

const isDie = (heading = ''): boolean => /^\d*d(\d+|%)$/i.test(heading);
const isBand = ({ text }: Row[number]): boolean => BANDS.keyFor(text) !== undefined;

/** A column of levels may be plain numbers, which then run on by 1. One that is headed by a die is what that rolls. */
function holdsKeys([heading, ...cells]: Row): boolean {
  if (isDie(heading?.text)) return true;
  const numbers = cells.map(({ text }) => readNumber(text));
  return numbers.includes(undefined)
    ? cells.every(({ text }) => BANDS.keyFor(text) !== undefined) || cells.every(({ text }) => isWords(text))
    : numbers.every((number, index) => number === (numbers[0] ?? 0) + index);
}

function keysAmong(columns: readonly Row[]): Row | undefined {
  const holdsWords = ([, ...cells]: Row): boolean => cells.every(({ text }) => isWords(text));
  // Beside one column of names, plain numbers under a die may be what each name needs to roll.
  const rolled = columns.find(
    ([heading, ...cells]) =>
      isDie(heading?.text) &&
      cells.every(isBand) &&
      (cells.some(({ text }) => readNumber(text) === undefined) || columns.filter(holdsWords).length > 1),
  );
  const [first, found] = [columns[0], rolled ?? columns.find(holdsKeys)];
  if (first === undefined || found === undefined) return first;
  // Bands with a gap are still the keys, so that the gap is what is refused.
  const [heading, ...cells] = first;
  const hasGaps = heading?.text && filled(cells).length < cells.length && filled(cells).every(isBand);
  return hasGaps && !rolled && !holdsWords(found) ? first : found;
}

/** Its rows' keys are in the first column that could hold them. With one other column it has one entry a row. */
export async function sketchOfTable(
  file: Opened,
  name: string,
  wanted?: Scalar,
  signal?: AbortSignal,
): Promise<Tree> {
  const sheets = await sheetsIn(file, signal);
  const sheet = wanted
    ? sheetNamed(sheets, wanted)
    : await sheetHolding(sheets, [name], () => true, file.source);
  const { rows } = await sheet.read();
  const lines = rows.filter((row) => filled(row).length > 1 && !isAside(filled(row)[0]?.text ?? ''));
  // Of headings in two rows, the lower are the columns' own.
  const [upper = [], lower = []] = lines;
  const spans = upper.slice(1).some(({ text }, index) => text === '' || text === upper[index]?.text);
  const body = lines.slice(
    spans &&
      lower.every(({ text }, at) => (at === 0 && isDie(text)) || (!/\d/.test(text) && !NOTHING.test(text)))
      ? 1
      : 0,
  );
  const columns = transposed(body).filter(
    (column) => filled(column).length > 0 && !isAside(column[0]?.text ?? ''),
  );
  const keys = keysAmong(columns);
  const others = columns.filter((column) => column !== keys);
  if (keys === undefined || others.length === 0)
    throw refusal(
      { source: file.source },
      'needs a row of headings, and under it rows with a name or a band and its entries',
    );
  const keyOf = (text: string, spell: (words: string) => string): string =>
    BANDS.keyFor(text) ?? spell(unmarked(text));
  const nameless = keys.slice(1).find(({ text }) => keyOf(text, toId) === '');
  if (nameless) throw refusal(nameless.place, 'this row has no name or band');
  // A heading with a hyphen is a mode's id.
  const columnOf = (words: string): string => (words.includes('-') ? toId(words) : spelt(words));
  const named = others.filter(([heading]) => heading?.text);
  // A column of words keeps them, since they tell it from one of formulas.
  const entryOf = ([, ...cells]: Row): ((at: number) => unknown) => {
    const texts = cells.map(({ text }) => (NOTHING.test(text) ? 'none' : unmarked(text)));
    return texts.every(readWord) && texts.some((text) => text !== 'none') ? (at) => texts[at] : () => 0;
  };
  const entries = named.map((column) => [keyOf(column[0]?.text ?? '', columnOf), entryOf(column)] as const);
  const rowAt = (at: number): unknown =>
    entries.length < 2
      ? (entries[0]?.[1](at) ?? 0)
      : Object.fromEntries(entries.map(([key, entry]) => [key, entry(at)]));
  return Object.fromEntries(keys.slice(1).map(({ text }, at) => [keyOf(text, toId), rowAt(at)]));
}
