import { fold } from '../../engine/names.js';
import { nodeOf } from '../input/node.js';
import { parseText } from '../input/parse.js';
import { Problems } from '../input/problems.js';
import { Reader } from '../input/reader.js';
import { either, quote, unknownName } from '../input/suggest.js';
import type { Cell } from './cells.js';
import type { Setting } from './outline.js';
import { isSamePath } from './scenario.js';

const show = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

/** The cells that have the given value on each given axis. Throws an `InputError` where none has. */
export function cellsWhere(cells: readonly Cell[], conditions: readonly Setting[]): readonly Cell[] {
  const problems = new Problems();
  const kept = conditions.reduce((left, condition) => {
    const place = { source: condition.source ?? `--where ${condition.path}` };
    const paths = [...new Set(left.flatMap(({ axes }) => Object.keys(axes)))];
    const path = paths.find((each) => isSamePath(condition.path, each.split('.')));
    if (path === undefined) {
      problems.add({ place, message: unknownName(condition.path, 'an axis of these cells', paths) });
      return left;
    }
    const meanings = new Map(
      [...new Set(left.map(({ scenario }) => scenario))].map((scenario) => [
        scenario,
        meaning(condition.value, path, scenario),
      ]),
    );
    const having = (same: (value: unknown, wanted: unknown) => boolean): Cell[] =>
      left.filter(({ axes, scenario }) => path in axes && same(axes[path], meanings.get(scenario)));
    const exactly = having((value, wanted) => show(value) === show(wanted));
    const matching = exactly.length > 0 ? exactly : having(isSameName);
    if (matching.length > 0) return matching;
    const values = [...new Set(left.filter(({ axes }) => path in axes).map(({ axes }) => show(axes[path])))];
    problems.add({
      place,
      message: `no cell has ${quote(show(condition.value))}; this axis has ${either(values, 'and')}`,
    });
    return left;
  }, cells);
  problems.throwIfAny();
  return kept;
}

/** A typed value as the axis would hold it, so that `Ego Whip` finds `ego-whip` and `10 yd` finds 30. */
function meaning(typed: unknown, path: string, { axes, rulebook }: Cell['scenario']): unknown {
  const field = axes.find((axis) => axis.path === path)?.field;
  if (field === undefined) return typed;
  const node =
    typeof typed === 'string' ? parseText(typed, path, { lines: false }) : nodeOf(typed, { source: path });
  return new Reader({ rules: rulebook.tables, problems: new Problems() }).read(node, field, path);
}

function isSameName(value: unknown, wanted: unknown): boolean {
  return typeof value === 'string' && typeof wanted === 'string' && fold(value) === fold(wanted);
}
