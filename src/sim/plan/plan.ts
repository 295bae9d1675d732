import { LIMITS } from '../../engine/limits.js';
import type { Node } from '../input/node.js';
import { Problems } from '../input/problems.js';
import { valueAt } from '../input/tree.js';
import { Pacer } from '../pause.js';
import { tooManyCells } from './axes.js';
import type { Cell } from './cells.js';
import { CellMaker } from './cells.js';
import type { Outline, Part, Setting } from './outline.js';
import { outlineOf } from './outline.js';
import type { Named } from './rulesets.js';
import { rulesetsOf } from './rulesets.js';
import type { Scenario } from './scenario.js';
import { readScenario } from './scenario.js';
import { CellWarnings } from './warnings.js';

/** An experiment that has been read and found sound, as the cells that it asks for. */
export interface Plan {
  readonly name: string | undefined;
  readonly description: string | undefined;
  readonly scenarios: readonly Scenario[];
  /** In the order of the axes, the last one changing fastest. */
  readonly cells: readonly Cell[];
  readonly warnings: readonly string[];
  readonly notes: readonly string[];
}

export interface PlanOptions {
  readonly settings?: readonly Setting[];
  readonly signal?: AbortSignal;
}

interface Played extends Named {
  readonly scenario: Scenario;
}

/** Throws an `InputError` with every mistake that it finds. */
export async function planExperiment(root: Node, { settings = [], signal }: PlanOptions = {}): Promise<Plan> {
  const problems = new Problems();
  const notes = new Set<string>();
  const pacer = new Pacer(signal);
  const outline = outlineOf(root, settings, problems);

  const cases = (outline.cases.length > 0 ? outline.cases : [outline.top]).map((part) => ({
    part,
    named: rulesetsOf(outline, part, problems),
  }));
  const rulesets = [...new Set(cases.flatMap(({ named }) => named.map(({ rulebook }) => rulebook.ruleset)))];
  const played: Played[][] = [];
  let size = 0;
  for (const { part, named } of cases) {
    const scenarios = named.map((each) => ({
      ...each,
      scenario: readScenario(outline, part, each.rulebook, rulesets, { problems, notes }),
    }));
    played.push(scenarios);
    for (const { scenario } of scenarios)
      size += scenario.axes.reduce((cells, { values }) => cells * values.length, 1);
    if (size > LIMITS.cells) throw tooManyCells(size, (part.vary[0] ?? outline.top.vary[0] ?? part).place);
    if (pacer.due()) await pacer.pause();
  }

  const warnings = new CellWarnings();
  const cells: Cell[] = [];
  for (const scenarios of played) {
    for (const cell of cellsOf(scenarios, outline, problems, warnings)) {
      if (cell !== undefined) cells.push(cell);
      if (pacer.due()) await pacer.pause();
    }
  }
  problems.throwIfAny();

  const scenarios = played.flat().map(({ scenario }) => scenario);
  const heading = (key: 'name' | 'description'): string | undefined =>
    [outline.top, ...outline.overrides].findLast((part: Part) => part[key] !== undefined)?.[key];
  return {
    name: heading('name'),
    description: heading('description'),
    scenarios,
    cells,
    warnings: [...new Set(scenarios.flatMap(overriddenAxes)), ...warnings.list(cells.length)],
    notes: [...notes],
  };
}

/** One case's cells. Where `ruleset` is not its first axis, the rulesets take turns. */
function* cellsOf(
  scenarios: readonly Played[],
  { top }: Outline,
  problems: Problems,
  warnings: CellWarnings,
): Generator<Cell | undefined> {
  const runs = scenarios
    .filter(({ scenario }) => scenario.sound)
    .map(({ scenario, axis }) => {
      let axes: Record<string, unknown> = {};
      const maker = new CellMaker(scenario, problems, (message) => warnings.add(message, axes));
      const sizes = scenario.axes.map(({ values }) => values.length);
      const product = (from: number): number => sizes.slice(from).reduce((cells, size) => cells * size, 1);
      const strides = sizes.map((_, index) => product(index + 1));
      const make = (index: number): Cell | undefined => {
        const chosen = scenario.axes.map(
          ({ values }, at) => values[Math.floor(index / (strides[at] ?? 1)) % values.length],
        );
        const entries = scenario.axes.map(({ path }, at): [string, unknown] => [path, chosen[at]]);
        if (axis !== undefined) entries.splice(axis.position, 0, ['ruleset', axis.value]);
        if (scenario.part !== top) entries.unshift(['case', scenario.part.name]);
        axes = Object.fromEntries(entries);
        return maker.make(chosen, axes);
      };
      return { make, size: product(0), stretch: product(axis?.position ?? 0) };
    });
  for (let turn = 0; runs.some(({ size, stretch }) => turn * stretch < size); turn++) {
    for (const { make, size, stretch } of runs) {
      for (let index = turn * stretch; index < Math.min(size, (turn + 1) * stretch); index++)
        yield make(index);
    }
  }
}

function overriddenAxes({ axes, values, part }: Scenario): string[] {
  const sets = (side: string, keys: readonly string[]): boolean =>
    valueAt(values, [side, ...keys]) !== undefined ||
    axes.some(({ path }) => path === [side, ...keys].join('.'));
  return axes
    .filter(
      ({ field, keys: [first, ...rest] }) =>
        first === 'both' && field.kind !== 'group' && sets('a', rest) && sets('b', rest),
    )
    .map(
      ({ path }) =>
        `The axis ${path} changes nothing${part.name ? ` in “${part.name}”` : ''}: a and b both set their own.`,
    );
}
