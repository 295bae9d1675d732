// Which cell of a baseline is the same duel as a cell of today.
import { isTree, valueAt } from '../experiment/input/tree.js';
import { groupBy } from '../experiment/lists.js';
import type { CellResult, Results } from '../sim/results.js';
import { axesWhere, keyOf } from './games.js';

const shapeOf = ({ axes }: CellResult): string => JSON.stringify(Object.keys(axes).sort());

/** What a cell plays with at a path, whether or not that is one of its axes. */
function valueIn({ scenarios, rulebooks }: Results, cell: CellResult, path: string): unknown {
  const { a, b, distance, surprise, maxRounds, axes } = cell;
  const scenario = scenarios[cell.scenario]!;
  const { ruleset, tables } = rulebooks[scenario.rulebook]!;
  const [first, ...rest] = path.split('.');
  const onSheet = ({ fields }: CellResult['a']): unknown =>
    Array.isArray(fields.members)
      ? /^\d+$/.test(rest[0] ?? '')
        ? valueAt(fields.members[Number(rest[0])], rest.slice(1))
        : fields.members.map((member) => valueAt(member, rest))
      : valueAt(fields, rest);
  switch (first) {
    case 'a':
    case 'b':
      return onSheet(cell[first]);
    case 'both':
      return [onSheet(a), onSheet(b)];
    case 'case':
      return [a.fields, b.fields, distance, surprise, maxRounds];
    case 'ruleset':
      return ruleset.id;
    case 'rules': {
      const value = axes[path];
      const named = scenario.axes
        .find((axis) => axis.path === path)
        ?.houseRules?.find(({ name }) => name === value);
      const changesNothing = named
        ? named.changes.length === 0
        : isTree(value) && Object.keys(value).length === 0;
      const inTables = valueAt(tables, rest);
      return value !== undefined && !changesNothing ? value : isTree(inTables) ? {} : inTables;
    }
    default:
      return valueAt(cell, [path]) ?? axes[path];
  }
}

/**
 * For each of today's cells that has one, the baseline's. Cells match by their axes. Where only one of the two
 * has an axis, they match if the other played with that very value.
 */
export function matchCells(baseline: Results, results: Results): Map<CellResult, CellResult> {
  const byAxes = new Map(baseline.cells.map((cell) => [keyOf(cell.axes), cell]));
  const matches = new Map<CellResult, CellResult>();
  for (const cell of results.cells) {
    const was = byAxes.get(keyOf(cell.axes));
    if (was !== undefined) matches.set(cell, was);
  }
  const taken = new Set(matches.values());
  const oldShapes = groupBy(
    baseline.cells.filter((cell) => !taken.has(cell)),
    shapeOf,
  );
  const newShapes = groupBy(
    results.cells.filter((cell) => !matches.has(cell)),
    shapeOf,
  );
  for (const [shape, cells] of newShapes) {
    for (const [oldShape, oldCells] of oldShapes) {
      if (shape === oldShape) continue;
      const [now, was] = [cells[0]!.axes, oldCells[0]!.axes];
      const isShared = (path: string): boolean => path in now && path in was;
      const others = Object.keys({ ...now, ...was }).filter((path) => !isShared(path));
      const identity = (of: Results, cell: CellResult): string =>
        JSON.stringify([
          keyOf(axesWhere(cell.axes, isShared)),
          others.map((path) => valueIn(of, cell, path)),
        ]);
      const candidates = groupBy(
        oldCells.filter((cell) => !taken.has(cell)),
        (cell) => identity(baseline, cell),
      );
      for (const cell of cells.filter((each) => !matches.has(each))) {
        const twin = candidates.get(identity(results, cell))?.shift();
        if (twin === undefined) continue;
        matches.set(cell, twin);
        taken.add(twin);
      }
    }
  }
  return matches;
}
