import { fold } from '../../engine/names.js';
import { either, unknownName } from '../../engine/suggest.js';
import type { Entry, Node } from '../input/node.js';
import { describeNode } from '../input/node.js';
import { Problems } from '../input/problems.js';
import { Reader } from '../input/reader.js';
import type { Cell } from './cells.js';
import { namesIn } from './declarations.js';
import { isSamePath } from './scenario.js';

const show = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

export function pathsOf(cells: readonly Cell[]): string[] {
  const paths = new Set<string>();
  for (const { axes } of cells) for (const path of Object.keys(axes)) paths.add(path);
  return [...paths];
}

/** The axis of these cells that a typed path means. */
export const pathNamed = (cells: readonly Cell[], typed: string): string | undefined =>
  pathsOf(cells).find((path) => isSamePath(typed, path.split('.')));

/** The same, with a message where there is none. */
export function axisNamed(
  cells: readonly Cell[],
  { key, place }: Pick<Entry, 'key' | 'place'>,
  field: string,
  problems: Problems,
): string | undefined {
  const path = pathNamed(cells, key);
  if (path === undefined)
    problems.add({ place, field, message: unknownName(key, 'an axis of these cells', pathsOf(cells)) });
  return path;
}

/** The cells that have the given value on each given axis, or one of those under `in`. Every value must match some cell. */
export function cellsWhere(
  cells: readonly Cell[],
  conditions: readonly Entry[],
  field: string,
  problems: Problems,
): readonly Cell[] {
  return conditions.reduce((left, condition) => {
    const path = axisNamed(left, condition, field, problems);
    if (path === undefined) return left;
    const { value } = condition;
    const [only, more] = value.kind === 'map' ? value.entries : [];
    const options = only && !more && fold(only.key) === 'in' ? only.value : undefined;
    const wanted = options?.kind === 'list' && options.items.length > 0 ? options.items : [options ?? value];
    const matches = new Set(wanted.flatMap((node) => having(left, path, node, field, problems)));
    return matches.size > 0 ? left.filter((cell) => matches.has(cell)) : left;
  }, cells);
}

function having(cells: readonly Cell[], path: string, node: Node, field: string, problems: Problems): Cell[] {
  const on = cells.filter(({ axes }) => path in axes);
  const meanings = new Map(
    [...new Set(on.map(({ scenario }) => scenario))].map((scenario) => [
      scenario,
      meaning(node, path, scenario),
    ]),
  );
  const where = (same: (value: unknown, wanted: unknown) => boolean): Cell[] =>
    on.filter(({ axes, scenario }) => same(axes[path], meanings.get(scenario)));
  const exactly = where((value, wanted) => show(value) === show(wanted));
  const matching = exactly.length > 0 ? exactly : where(isSameName);
  const values = [...new Set(matching.length > 0 ? [] : on.map(({ axes }) => show(axes[path])))];
  if (matching.length === 0)
    problems.add({
      place: node.place,
      field,
      message: `no cell has ${describeNode(node)}; the axis ${path} has ${either(values, 'and')}`,
    });
  return matching;
}

/** A typed value as the axis would hold it, so that `Ego Whip` finds `ego-whip` and `10 yd` finds 30. */
function meaning(node: Node, path: string, { axes, rulebook }: Cell['scenario']): unknown {
  const axis = axes.find((each) => each.path === path);
  if (axis === undefined || (axis.names && node.kind === 'scalar'))
    return node.kind === 'scalar' ? node.text : undefined;
  const { ruleset, tables } = rulebook;
  const names = (): string[] => namesIn(ruleset, tables);
  return new Reader({ rules: tables, problems: new Problems(), names }).read(node, axis.field, path);
}

function isSameName(value: unknown, wanted: unknown): boolean {
  return typeof value === 'string' && typeof wanted === 'string' && fold(value) === fold(wanted);
}
