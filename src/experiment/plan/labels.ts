// `labels`: what a report calls an axis, its values or a metric.
import type { Field } from '../../engine/fields.js';
import { text } from '../../engine/fields.js';
import { findName } from '../../engine/names.js';
import { quote, unknownName } from '../../engine/suggest.js';
import type { Entry, Node } from '../input/node.js';
import type { Place } from '../input/problems.js';
import { Problems } from '../input/problems.js';
import { Reader } from '../input/reader.js';
import type { Cell } from './cells.js';
import type { Context } from './context.js';
import { METRIC } from './metric-names.js';
import { cellsWhere, pathNamed, pathsOf } from './where.js';

/** By an axis's path or a metric's id. `values` are keyed by their JSON. */
export type Labels = Readonly<
  Record<string, { readonly name?: string; readonly values?: Readonly<Record<string, string>> }>
>;

const LABEL: Field = text('What a report calls it');

export function readLabels(
  node: Node | undefined,
  cells: readonly Cell[],
  { problems, words }: Context,
): Labels {
  const reader = new Reader({ rules: {}, problems, words });
  const seen = new Map<string, Place>();
  const labels = (node ? reader.entriesOf(node, 'labels') : []).flatMap((entry) => {
    const path = pathNamed(cells, entry.key);
    const key = path ?? metricNamed(entry, words);
    if (key === undefined) {
      const message = unknownName(entry.key, 'an axis of this experiment, nor a metric', pathsOf(cells));
      return reader.complain(entry.place, 'labels', message) ?? [];
    }
    if (reader.isRepeated(seen, key, entry.place, `labels.${key}`)) return [];
    const isMap = path !== undefined && entry.value.kind === 'map';
    return [
      [
        key,
        isMap
          ? axisLabels(entry, key, cells, reader)
          : { name: reader.read(entry.value, LABEL, `labels.${key}`) },
      ],
    ];
  });
  return Object.fromEntries(labels);
}

function metricNamed({ key, place }: Entry, words: Context['words']): string | undefined {
  const problems = new Problems();
  const id = new Reader({ rules: {}, problems, words }).read(
    { kind: 'scalar', place, text: key },
    METRIC,
    'labels',
  );
  return problems.count === 0 ? (id as string) : undefined;
}

const AXIS_KEYS = ['name', 'values'];

function axisLabels({ value }: Entry, path: string, cells: readonly Cell[], reader: Reader): Labels[string] {
  const field = `labels.${path}`;
  const entries = reader.entriesOf(value, field);
  for (const { key, place } of entries)
    if (!findName(key, AXIS_KEYS))
      reader.complain(
        place,
        field,
        `${quote(key)} is neither \`name\` nor \`values\`; a value’s label goes under \`values\``,
      );
  const [name, values] = AXIS_KEYS.map((key) => entries.find((entry) => findName(entry.key, [key]))?.value);
  const labelled = (values ? reader.entriesOf(values, `${field}.values`) : []).flatMap(
    ({ key, place, value: label }) => {
      const before = reader.options.problems.count;
      const value: Node =
        key === 'null' ? { kind: 'null', place, written: true } : { kind: 'scalar', place, text: key };
      const condition: Entry = { key: path, place, value };
      const [cell] = cellsWhere(cells, [condition], `${field}.values`, reader.options.problems);
      const words = reader.read(label, LABEL, `${field}.values`);
      return reader.options.problems.count > before ? [] : [[JSON.stringify(cell?.axes[path]), words]];
    },
  );
  return {
    ...(name && { name: reader.read(name, LABEL, `${field}.name`) as string }),
    ...(values && { values: Object.fromEntries(labelled) }),
  };
}
