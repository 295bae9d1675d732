// From a table's keys and cells to the map that could have been typed in their place.
import type { Field } from '../../../engine/fields.js';
import { either, nearest, quote, unknownName } from '../../../engine/suggest.js';
import type { Entry, MapNode, Node, Scalar } from '../node.js';
import { childField } from '../tree.js';
import type { Level } from './headings.js';
import { unmarked } from './headings.js';
import type { Layout } from './layout.js';
import type { TableMessages } from './messages.js';
import { COUNTED_IN, dateFault, RANGES, readEntry } from './notation.js';
import type { Unit } from './units.js';
import { splitUnit, unitOf } from './units.js';
import type { Worksheet } from './worksheet.js';

type Growing = MapNode & { readonly entries: Entry[] };

/** `unit` is that of the distances whose heading and cell state none. */
export function mapOf(
  { entries }: Layout,
  levels: readonly Level[],
  { source, percentAsFraction = false }: Worksheet,
  unit: Unit | undefined,
  messages: TableMessages,
): MapNode {
  const last = levels.at(-1) as Level;
  const siblings = last.field.kind === 'group' ? last.field.fields : {};
  const given = new Set(entries.map(({ keys }) => last.keyFor(keys.at(-1)?.text ?? '')));
  const root: Growing = { kind: 'map', place: { source }, entries: [] };
  const maps = new Map<string, Growing>();
  const firsts = new Map<string, readonly Scalar[]>();

  for (const { keys: headings, cell } of entries) {
    const keys = levels.map((level, index) => keyOf(level, headings[index] as Scalar, given, messages));
    if (!keys.every((key) => key !== undefined)) continue;
    const first = firsts.get(keys.join('\n'));
    if (first !== undefined) {
      const index = headings.findLastIndex((each, level) => each !== first[level]);
      const { text, place } = headings.at(index) as Scalar;
      const earlier = first.at(index)?.place;
      const where =
        earlier?.line === place.line ? `in column ${earlier?.column}` : `on line ${earlier?.line}`;
      messages.fault(place, `${quote(text)} is given twice; the first is ${where}`);
      continue;
    }
    firsts.set(keys.join('\n'), headings);

    let parent = root;
    for (const [level, key] of keys.slice(0, -1).entries()) {
      const path = keys.slice(0, level + 1).join('\n');
      const { place } = headings[level] as Scalar;
      const map = maps.get(path) ?? { kind: 'map', place, entries: [] };
      if (!maps.has(path)) parent.entries.push({ key, place, value: map });
      maps.set(path, map);
      parent = map;
    }

    const key = keys.at(-1) as string;
    const field = childField(last.field, key) as Field;
    const { place } = cell;
    const own = last.field.kind === 'group' ? unitIn(headings.at(-1) as Scalar, field, messages) : undefined;
    const reading = readEntry(cell.text, { key, field, siblings, unit: own ?? unit, percentAsFraction });
    if (reading?.fault) messages.fault(place, reading.fault);
    if (reading?.warning) messages.warn(place, reading.warning);
    if (reading?.note) messages.note(reading.note);
    if (reading?.unread) messages.passOver('words', { ...cell, text: reading.unread });
    for (const [name, text] of Object.entries(reading?.values ?? { [key]: cell.text })) {
      // An optional field that is left empty is not there. Any other is a mistake, which the reader names.
      const value: Node = text
        ? { ...cell, text }
        : { kind: 'null', place, written: last.field.kind === 'group' };
      parent.entries.push({ key: name, place, value });
    }
  }
  if (last.field.kind === 'group') for (const row of [root, ...maps.values()]) tidyRow(row.entries);
  return root;
}

/** `undefined` for a heading whose row or column is not read. `given` are the innermost keys of the whole table. */
function keyOf(
  level: Level,
  heading: Scalar,
  given: ReadonlySet<string | undefined>,
  messages: TableMessages,
): string | undefined {
  const { text, place } = heading;
  const { field, known } = level;
  const key = level.keyFor(text);
  if (key === '0' && level.isPercentile) {
    messages.warn(place, 'the band `0` is read as 100, since a spreadsheet turns 00 into 0 and no roll is 0');
    return '100';
  }
  if (key !== undefined) return key;
  if (level.banded)
    return messages.fault(
      place,
      dateFault(text, '1-25', '`1 to 25`') ??
        `expected a band of numbers such as 1-25 or 126+, but found ${text === '' ? 'nothing' : quote(text)}`,
    );
  if (field.kind === 'table') {
    if (field.alsoLists?.some((name) => name.toLowerCase() === unmarked(text).toLowerCase()))
      return void messages.passOver('line', heading);
    return field.keys || text === ''
      ? messages.fault(place, unknownName(text, 'in this table', known))
      : text;
  }
  // Books print more columns than the rules read, so only a likely typo is a mistake.
  const missing = known.filter((each) => !given.has(each));
  if (nearest(text, missing) || missing.length === known.length)
    return messages.fault(place, unknownName(text, 'a field here', missing));
  const name = text === '' ? `column ${place.column}, which has no heading,` : quote(text);
  return messages.warn(place, `${name} is passed over, as the fields here are ${either(known, 'and')}`);
}

/** The unit of distance in a field's heading. Anything else that it has in brackets is named. */
function unitIn(heading: Scalar, { kind }: Field, messages: TableMessages): Unit | undefined {
  const text = unmarked(heading.text.replace(/[*†‡:]/g, ''));
  const words = /\(([^()]+)\)/.exec(text)?.[1];
  const unit = splitUnit(text).unit ?? unitOf(words ?? '');
  if (kind === 'distance' && unit !== undefined) return unit;
  if (
    unit === undefined &&
    (words === undefined || COUNTED_IN.test(words) || /^s\/m\/l$|^short\//i.test(words))
  )
    return undefined;
  const advice = kind === 'distance' ? '; distances are in feet unless they say yd or m' : '';
  return messages.warn(
    heading.place,
    `${quote(words ?? unit ?? '')} in ${quote(heading.text)} is passed over${advice}`,
  );
}

function tidyRow(entries: Entry[]): void {
  // An empty column yields to what another cell says of its field, as `60 ft. cone` does.
  const isOverruled = ({ key, value }: Entry): boolean =>
    value.kind === 'null' && entries.some((other) => other.key === key && other.value.kind !== 'null');
  entries.splice(0, entries.length, ...entries.filter((entry) => !isOverruled(entry)));

  // Books print a mode's only range under Short, and a dash under Medium and Long.
  const [short, medium, long] = RANGES.map((key) => entries.findIndex((entry) => entry.key === key)).map(
    (index) => entries[index],
  );
  const furthest = [medium, short].find((entry) => entry?.value.kind === 'scalar');
  if (long?.value.kind !== 'null' || furthest === undefined) return;
  entries[entries.indexOf(long)] = { ...long, value: furthest.value };
  entries[entries.indexOf(furthest)] = { ...furthest, value: long.value };
}
