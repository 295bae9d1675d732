// From a table's keys and cells to the map that could have been typed in their place.
import type { Field } from '../../../engine/fields.js';
import { either, nearest, quote, unknownName } from '../../../engine/suggest.js';
import type { Entry, MapNode, Node, Scalar } from '../node.js';
import { rateFault, splitRate } from '../rates.js';
import { childField } from '../tree.js';
import { dateFault } from './dates.js';
import type { Level } from './headings.js';
import { idOf, isAlsoPrinted, unmarked } from './headings.js';
import type { Layout } from './layout.js';
import type { TableMessages } from './messages.js';
import type { Reading } from './notation.js';
import { COUNTED_IN, FRACTION, NOTHING, RANGES, readEntry } from './notation.js';
import { keysByInitials } from './short-names.js';
import type { UsualUnit } from './units.js';
import { isOtherUnit, splitUnit, unitOf } from './units.js';
import type { Cell, Row, Worksheet } from './worksheet.js';

type Growing = MapNode & { readonly entries: Entry[] };

/** `unit` is that of the distances whose heading and cell state none. */
export function mapOf(
  { entries }: Layout,
  levels: readonly Level[],
  { source, percentAsFraction = false }: Worksheet,
  unit: UsualUnit | undefined,
  messages: TableMessages,
): MapNode {
  const last = levels.at(-1) as Level;
  const siblings = last.field.kind === 'group' ? last.field.fields : {};
  const given = new Set(entries.map(({ keys }) => last.keyFor(keys.at(-1)?.text ?? '')));
  const root: Growing = { kind: 'map', place: { source }, entries: [] };
  const maps = new Map<string, Growing>();
  const firsts = new Map<string, readonly Scalar[]>();
  const rowOf = (keys: Row): string =>
    keys
      .slice(0, -1)
      .map(({ text }) => text)
      .join('\n');
  const withFractions = new Set(
    entries.flatMap(({ keys, cell }) => (percentAsFraction && FRACTION.test(cell.text) ? [rowOf(keys)] : [])),
  );
  const columns = new Map<Cell | undefined, Cell[]>(entries.map(({ keys }) => [keys.at(-1), []]));
  for (const { keys, cell } of entries) columns.get(keys.at(-1))?.push(cell);
  const found = new Map<Cell, string | undefined>();

  for (const { keys: headings, cell } of entries) {
    const keys = levels.map((level, index) => {
      const heading = headings[index] as Cell;
      if (!found.has(heading))
        found.set(heading, keyOf(level, heading, columns.get(heading) ?? [], given, messages));
      return found.get(heading);
    });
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
    const own =
      last.field.kind === 'group' ? unitIn(headings.at(-1) as Scalar, key, field, messages) : undefined;
    const amongFractions = withFractions.has(rowOf(headings));
    const reading: Reading | undefined = cell.fault
      ? { values: {}, fault: `${quote(cell.text)} ${cell.fault}` }
      : readEntry(cell.text, { key, field, siblings, unit: own ?? unit, amongFractions });
    if (reading?.fault) messages.fault(place, reading.fault);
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
  heading: Cell,
  cells: Row,
  given: ReadonlySet<string | undefined>,
  messages: TableMessages,
): string | undefined {
  const { text, place } = heading;
  const { field, known } = level;
  if (heading.fault) return messages.fault(place, `${quote(text)} ${heading.fault}`);
  const key = level.keyFor(text);
  if (key === '0' && level.isPercentile) {
    messages.note('the band `0` is read as 100, since a spreadsheet turns 00 into 0 and no roll is 0');
    return '100';
  }
  // `Novice 2` may be a name.
  const date = (level.banded ? key === undefined : /^\d/.test(text)) && dateFault(text, '1-25', '`1 to 25`');
  if (date) return messages.fault(place, date);
  if (key !== undefined) return key;
  if (level.banded)
    return messages.fault(
      place,
      `expected a band of numbers such as 1-25 or 126+, but found ${text === '' ? 'nothing' : quote(text)}`,
    );
  if (field.kind === 'table') {
    if (field.alsoLists?.some((name) => name.toLowerCase() === unmarked(text).toLowerCase()))
      return void messages.passOver('line', heading);
    const meanings = field.keys ? keysByInitials(text, level) : [];
    if (meanings.length > 1)
      return messages.fault(
        place,
        `${quote(text)} could be ${either(meanings)}; write the name, or a line such as \`${text} = ${meanings[0]}\` under the table`,
      );
    return field.keys || text === ''
      ? messages.fault(place, unknownName(text, 'in this table', known))
      : text;
  }
  // Books print more columns than the rules read, so one is a mistake only if it may be a field that the table lacks.
  const missing = known.filter((each) => !given.has(each));
  const name = text === '' ? `column ${place.column}, which has no heading,` : quote(text);
  if (!isAlsoPrinted(text)) {
    if (nearest(text, missing) || missing.length === known.length)
      return messages.fault(place, unknownName(text, 'a field here', missing));
    // `Old cost` stands beside `Cost`.
    const isBeside = text.split(/\W+/).some((word) => given.has(level.keyFor(word) ?? ''));
    const likely = missing.filter((each) => couldHold(childField(field, each) as Field, cells));
    if (likely.length > 0 && !isBeside)
      return messages.fault(
        place,
        `${name} could be ${either(likely.map(quote))}, which the table lacks; head it so, or \`Notes\` if it is not to be read`,
      );
  }
  return messages.warn(place, `${name} is passed over, as the fields here are ${either(known, 'and')}`);
}

/** Whether some cells look like the entries of a field. Any numbers would fit an optional whole number. */
function couldHold(field: Field, cells: Row): boolean {
  const texts = cells.map(({ text }) => unmarked(text)).filter((text) => text !== '' && !NOTHING.test(text));
  const looksRight = (text: string): boolean => {
    if (field.kind === 'choice') return idOf(text, field.words) !== undefined;
    if (field.kind === 'dice') return /^\d*d\d/i.test(text);
    if (field.kind === 'distance') return /^\d/.test(text) && splitUnit(text).unit !== undefined;
    return field.kind === 'integer' && !field.optional && /^[-+−–]?\d+$/.test(text);
  };
  return texts.length > 0 && texts.every(looksRight);
}

/** The unit of distance in a field's heading. Anything else that it says is checked, or named. */
function unitIn(heading: Scalar, key: string, field: Field, messages: TableMessages): UsualUnit | undefined {
  const text = unmarked(heading.text.replace(/[*†‡:]/g, ''));
  const { name, per } = splitRate(text);
  if (per !== undefined) {
    // The rate may be part of a name, as in `attacksPerRound`.
    const fault = idOf(name, [key]) && rateFault(heading.text, per, field);
    return fault ? messages.fault(heading.place, `${fault}; head it just ${quote(key)}`) : undefined;
  }
  const words = /\(([^()]+)\)/.exec(text)?.[1];
  const unit = splitUnit(text).unit ?? unitOf(words ?? '');
  if (field.kind === 'distance' && unit !== undefined) return { unit };
  if (
    unit === undefined &&
    (words === undefined || COUNTED_IN.test(words) || /^s\/m\/l$|^short\//i.test(words))
  )
    return undefined;
  const said = `${quote(words ?? unit ?? '')} in ${quote(heading.text)}`;
  if (field.kind === 'distance' && isOtherUnit(words ?? ''))
    return { doubt: `${said} is not a unit that is read; give the distances in ft, yd or m` };
  if (/^(?:per |\/|[x×] ?\d)/i.test(words ?? ''))
    return messages.fault(
      heading.place,
      `${said} is not read; write each entry in full, as a number or a formula`,
    );
  const advice = field.kind === 'distance' ? '; distances are in feet unless they say yd or m' : '';
  return messages.warn(heading.place, `${said} is passed over${advice}`);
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
