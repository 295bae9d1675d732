// The one reader of tables: a file in any format, to the map that could have been typed in its place.
import type { Field, Tree } from '../../../engine/fields.js';
import { fold } from '../../../engine/names.js';
import { quote } from '../../../engine/suggest.js';
import type { Opened } from '../files.js';
import { gathering } from '../files.js';
import type { MapNode, Scalar } from '../node.js';
import { Problems } from '../problems.js';
import { childField, own } from '../tree.js';
import { dateFault } from './dates.js';
import { mapOf } from './entries.js';
import { sheetsIn } from './formats.js';
import { findHeader, hits, LOWEST_HEADER, noHeader } from './header.js';
import type { Level } from './headings.js';
import { levelsOf } from './headings.js';
import { layoutOf } from './layout.js';
import type { Findings } from './messages.js';
import { TableMessages } from './messages.js';
import { NOTHING } from './notation.js';
import { reshaped } from './reshape.js';
import { nameOf, sheetHolding, sheetNamed } from './sheets.js';
import type { SpeltOut } from './short-names.js';
import { speltOut } from './short-names.js';
import type { Sign } from './sign.js';
import { signsStated } from './sign.js';
import { unitStated } from './units.js';
import type { Worksheet } from './worksheet.js';
import { filled } from './worksheet.js';

export interface Wanted {
  /** The table's key in `rules`. */
  readonly key: string;
  readonly field: Field;
  readonly rules: Tree;
  readonly sheet?: Scalar;
}

export interface Table {
  readonly node: MapNode;
  /** What a chart says of its own sign. */
  readonly sign: Sign | undefined;
}

export async function readTable(file: Opened, wanted: Wanted, findings: Findings): Promise<Table> {
  const { key, field } = wanted;
  const sheets = await sheetsIn(file, findings.signal);
  const names = [key, key.replace(/^tables\./, ''), field.label ?? key];
  const chosen = wanted.sheet
    ? sheetNamed(sheets, wanted.sheet)
    : await sheetHolding(sheets, names, (each) => fits(each, wanted), file.source);
  const sheet = await chosen.read();
  const { source } = sheet;
  const messages = new TableMessages(source, `rules.${key}`, findings);
  if (!wanted.sheet && sheets.length > 1)
    findings.notes.add(
      `${file.source}: ${key} is read from ${nameOf(chosen, sheets)}. Name another with \`sheet\`.`,
    );

  const { rows, levels, notes } = plainTable(sheet, wanted);
  for (const note of notes) messages.note(note);
  const header = findHeader(rows, levels);
  if (header === undefined) throw noHeader(rows, levels, source);
  const layout = layoutOf(header, levels, source);

  const margins = [...(sheet.prose ?? []), ...layout.titles, ...layout.spareRows];
  const isChart = field.kind === 'table' && field.higherFavours !== undefined;
  const signs = isChart ? signsStated([...margins, ...layout.spareColumns.flatMap(filled)]) : [];
  const [sign] = signs;
  const contrary = signs.find(({ higherFavours }) => higherFavours !== sign?.higherFavours);
  if (sign && contrary)
    messages.fault(
      contrary.line.place,
      `${quote(contrary.line.text)} has higher favour the ${contrary.higherFavours}, but ${quote(sign.line.text)} the ${sign.higherFavours}; keep one of them`,
    );
  const last = levels.at(-1) as Level;
  const hasDistances = layout.entries.some(
    ({ keys }) => childField(last.field, last.keyFor(keys.at(-1)?.text ?? '') ?? '')?.kind === 'distance',
  );
  const unit = hasDistances
    ? unitStated(margins, header.headings, (text) => namesRow(text, levels))
    : undefined;
  if (unit?.note) messages.note(unit.note);

  for (const line of layout.spareRows) {
    if (line === unit?.line || signs.some((each) => each.line === line)) continue;
    const isBelow = (line.place.line ?? 0) > (header.headings[0]?.place.line ?? 0);
    const fault = looksLikeRow(line, levels)
      ? `${quote(line.text)} looks like a row; put it below the headings, with the same separator as they have, or begin it with \`Note:\``
      : isBelow && levels.length > 2 && /^\d/.test(line.text) && dateFault(line.text, '1-25', '`1 to 25`');
    if (fault) messages.fault(line.place, fault);
    else messages.passOver('line', line);
  }
  for (const line of sheet.unseen) messages.passOver('struck-out or hidden text', line);
  for (const [heading] of layout.spareColumns) messages.passOver('column', heading as Scalar);
  const node = mapOf(layout, levels, sheet, unit, messages);
  messages.finish();
  return { node, sign };
}

/** Whether a file has anything that could be the table's headings. */
export async function holdsTable(file: Opened, wanted: Wanted): Promise<boolean> {
  const holds = await gathering(new Problems(), async () => {
    for (const sheet of await sheetsIn(file)) {
      const { rows, levels } = plainTable(await sheet.read(), wanted);
      if (findHeader(rows, levels)) return true;
    }
    return false;
  });
  return holds ?? false;
}

function plainTable(sheet: Worksheet, { key, field, rules }: Wanted): SpeltOut {
  const { rows, levels, notes } = speltOut(sheet, levelsOf(field, own(rules, key), rules));
  return { rows: reshaped(rows, levels), levels, notes };
}

function fits(sheet: Worksheet, wanted: Wanted): boolean {
  const { rows, levels } = plainTable(sheet, wanted);
  const cells = rows.slice(0, LOWEST_HEADER).flat();
  return levels.every((level) => hits(level, cells) > 0) && findHeader(rows, levels) !== undefined;
}

function namesRow(text: string, [first]: readonly Level[]): boolean {
  return first?.field.kind === 'table' && first.known.some((key) => fold(text).includes(fold(key)));
}

/** A key followed mostly by numbers, such as a row that was typed with another separator. */
function looksLikeRow({ text }: Scalar, levels: readonly Level[]): boolean {
  const words = text.split(/[\s,;|]+/).slice(0, 20);
  const isFigure = (word: string): boolean => /\d/.test(word) || NOTHING.test(word);
  return words.some((_, count) => {
    const rest = words.slice(count + 1);
    const least = /[a-z][,;|]\S/i.test(text) ? 1 : rest.length / 2;
    return (
      rest.some(isFigure) &&
      rest.filter(isFigure).length >= least &&
      levels.some((level) => level.keyFor(words.slice(0, count + 1).join(' ')))
    );
  });
}
