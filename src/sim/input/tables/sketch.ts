// The keys of a table that a house rule declares in a file, by which it can then be read like any other.
import type { Tree } from '../../../engine/fields.js';
import { bands, integer } from '../../../engine/fields.js';
import { findName, toId } from '../../../engine/names.js';
import { either, quote } from '../../../engine/suggest.js';
import type { Opened } from '../files.js';
import type { Scalar } from '../node.js';
import { spelt } from '../rule-text.js';
import { sheetsIn } from './formats.js';
import { Level, unmarked } from './headings.js';
import { isAside } from './layout.js';
import { filled, refusal } from './sheet.js';
import { sheetNamed } from './table.js';

const BANDS = new Level(bands('', integer('')), []);

/** Its rows' keys are in the first column, under one row of headings. With two columns it has one entry a row. */
export async function sketchOfTable(file: Opened, name: string, wanted?: Scalar): Promise<Tree> {
  const sheets = (await sheetsIn(file)).filter(({ rows }) => wanted || rows.length > 0);
  const sheet = wanted
    ? sheetNamed(sheets, wanted)
    : sheets.find((each) => sheets.length === 1 || findName(each.name ?? '', [name]));
  if (sheet === undefined && sheets.length > 1)
    throw refusal(
      { source: file.source },
      `${name} could be in ${either(sheets.map((each, index) => quote(each.name || String(index + 1))))}; say which with \`${name}: { file: …, sheet: … }\``,
    );
  const [headings, ...rows] = sheet?.rows.filter((row) => filled(row).length > 1) ?? [];
  if (headings === undefined || rows.length === 0)
    throw refusal(
      { source: file.source },
      'needs a row of headings, and under it rows that begin with a name or a band',
    );
  const columns = filled(headings.slice(1)).filter(({ text }) => !isAside(text));
  const keyOf = (text: string, spell: (words: string) => string): string =>
    BANDS.keyFor(text) ?? spell(unmarked(text));
  // A heading with a hyphen is a mode's id.
  const columnOf = (words: string): string => (words.includes('-') ? toId(words) : spelt(words));
  const row =
    columns.length < 2 ? 0 : Object.fromEntries(columns.map(({ text }) => [keyOf(text, columnOf), 0]));
  return Object.fromEntries(rows.map(([first]) => [keyOf(first?.text ?? '', toId), row]));
}
