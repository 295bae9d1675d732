// The one reader of tables: a file in any format, to the map that could have been typed in its place.
import type { Field, Tree } from '../../../engine/fields.js';
import { findName, fold } from '../../../engine/names.js';
import { either, quote, unknownName } from '../../../engine/suggest.js';
import type { Opened } from '../files.js';
import { gathering } from '../files.js';
import type { MapNode, Scalar } from '../node.js';
import { Problems } from '../problems.js';
import { childField, own } from '../tree.js';
import { mapOf } from './entries.js';
import { sheetsIn } from './formats.js';
import { findHeader, hits, LOWEST_HEADER, noHeader } from './header.js';
import type { Level } from './headings.js';
import { levelsOf } from './headings.js';
import { layoutOf } from './layout.js';
import type { Findings } from './messages.js';
import { TableMessages } from './messages.js';
import { reshaped } from './reshape.js';
import type { Sign } from './sign.js';
import { signsStated } from './sign.js';
import type { Unit } from './units.js';
import { UNIT_NAMES, unitsStated } from './units.js';
import type { Row, Worksheet } from './worksheet.js';
import { filled, refusal } from './worksheet.js';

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
  const { key, field, rules } = wanted;
  const levels = levelsOf(field, own(rules, key), rules);
  const sheets = await sheetsIn(file);
  const sheet = wanted.sheet
    ? sheetNamed(sheets, wanted.sheet)
    : sheetHolding(sheets, wanted, levels, file.source);
  const { source } = sheet;
  const messages = new TableMessages(source, `rules.${key}`, findings);
  if (!wanted.sheet && sheets.length > 1)
    findings.notes.add(
      `${file.source}: ${key} is read from ${nameOf(sheet, sheets)}. Name another with \`sheet\`.`,
    );

  const rows = reshaped(sheet.rows, levels);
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
  const unit = hasDistances ? unitIn(margins, messages) : undefined;

  for (const line of layout.spareRows) {
    if (line === unit?.line || signs.some((each) => each.line === line)) continue;
    if (looksLikeRow(line, levels))
      messages.warn(
        line.place,
        `${quote(line.text)} is passed over; if it is a row, put it below the headings, with the same separator as they have`,
      );
    else messages.passOver('line', line);
  }
  for (const [heading] of layout.spareColumns) messages.passOver('column', heading as Scalar);
  const node = mapOf(layout, levels, sheet, unit?.unit, messages);
  messages.finish();
  return { node, sign };
}

/** Whether a file has anything that could be the table's headings. */
export async function holdsTable(file: Opened, { key, field, rules }: Wanted): Promise<boolean> {
  const levels = levelsOf(field, own(rules, key), rules);
  const sheets = await gathering(new Problems(), () => sheetsIn(file));
  return sheets?.some(({ rows }) => findHeader(reshaped(rows, levels), levels)) ?? false;
}

const nameOf = (sheet: Worksheet, all: readonly Worksheet[]): string =>
  sheet.name ? quote(sheet.name) : `table ${all.indexOf(sheet) + 1}`;

/** By its name, or its number from 1. */
export function sheetNamed(sheets: readonly Worksheet[], { text, place }: Scalar): Worksheet {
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

/** The only sheet that has the table's keys, or of several the one that has its name. */
function sheetHolding(
  sheets: readonly Worksheet[],
  { key, field }: Wanted,
  levels: readonly Level[],
  source: string,
): Worksheet {
  const written = sheets.filter(({ rows }) => rows.length > 0);
  if (written.length < 2) return (written[0] ?? sheets[0]) as Worksheet;
  const fitting = written.filter(
    ({ rows }) =>
      levels.every((level) => hits(level, rows.slice(0, LOWEST_HEADER).flat()) > 0) &&
      findHeader(reshaped(rows, levels), levels),
  );
  const candidates = fitting.length > 0 ? fitting : written;
  const named = candidates.filter(({ name }) => name && findName(name, [key, field.label ?? key]));
  const [only, another] = named.length > 0 ? named : candidates;
  if (only && !another) return only;
  const names = either(candidates.map((sheet) => nameOf(sheet, sheets)));
  throw refusal({ source }, `${key} could be in ${names}; say which with \`${key}: { file: …, sheet: … }\``);
}

/** The unit that a title or a note gives to all distances. */
function unitIn(lines: Row, messages: TableMessages): { unit: Unit; line: Scalar } | undefined {
  const [first, ...more] = lines.flatMap((line) => unitsStated(line.text).map((unit) => ({ unit, line })));
  if (first === undefined) return undefined;
  const other = more.find(({ unit }) => unit !== first.unit);
  if (other)
    return messages.warn(
      other.line.place,
      `distances could be in ${UNIT_NAMES[first.unit]} or ${UNIT_NAMES[other.unit]}, and are read in feet; put the unit in each heading`,
    );
  if (first.unit !== 'ft')
    messages.note(
      `distances with no unit are read in ${UNIT_NAMES[first.unit]}, as ${quote(first.line.text)} says`,
    );
  return first;
}

/** A key and then figures, such as a row that was typed with another separator. */
function looksLikeRow({ text }: Scalar, levels: readonly Level[]): boolean {
  const words = text.split(/[\s,;|]+/).slice(0, 8);
  return (
    words.slice(1).some((word) => /\d/.test(word)) &&
    words.some((_, count) => levels.some((level) => level.keyFor(words.slice(0, count + 1).join(' '))))
  );
}
