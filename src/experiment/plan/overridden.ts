// Values that were typed to take effect, and that another part of the experiment would override.
import { SIDE_KEYS } from '../../engine/endings.js';
import type { Tree } from '../../engine/fields.js';
import { either } from '../../engine/suggest.js';
import type { Place } from '../input/problems.js';
import { leavesOf, nest, valueAt } from '../input/tree.js';
import type { Context } from './context.js';
import type { Outline } from './outline.js';
import type { Scenario } from './scenario.js';
import { isSamePath, partsOf, varies } from './scenario.js';

const at = (tree: unknown, path: string): unknown => valueAt(tree, path.split('.'));

/** `a` and `b` win over `both`, also where that is varied or comes later. Only a case can mean that, by setting its own. */
function checkBoth(outline: Outline, scenario: Scenario, { problems, warnings }: Context): void {
  const { axes, layers, values, part, rulebook } = scenario;
  const parts = partsOf(outline, part);
  const fieldsIn = (layer: Tree): string[] =>
    layer.both ? [...leavesOf(rulebook.ruleset.combatantFields, layer.both)].map(([path]) => path) : [];
  const sidesWith = (field: string, among: readonly Tree[]): string[] =>
    SIDE_KEYS.filter((side) => {
      const path = `${side}.${field}`;
      const isTyped = at(values, path) !== undefined && among.some((layer) => at(layer, path) !== undefined);
      return isTyped || axes.some((axis) => axis.path === path);
    });
  const refuse = (place: Place, field: string, sides: readonly string[]): void => {
    const other = SIDE_KEYS.find((side) => !sides.includes(side));
    const own = either(
      sides.map((side) => `\`${side}.${field}\``),
      'and',
    );
    const message = other
      ? `would reach only ${other}, since ${own} wins. Take that out, or write \`${other}.${field}\` here`
      : `would change nothing, since ${own} win. Take those out`;
    problems.add({ place, field: `both.${field}`, message });
  };

  for (const { keys, place, values: options } of axes.filter(({ keys }) => keys[0] === 'both')) {
    const trees = options.map((value) => nest(keys, value));
    const depth = parts.findIndex(({ vary }) => vary.some((entry) => entry.place === place));
    for (const field of new Set(trees.flatMap(fieldsIn))) {
      if (new Set(trees.map(({ both }) => JSON.stringify(at(both, field)))).size < 2) continue;
      const sides = sidesWith(field, layers.slice(0, depth + 1));
      if (sides.length > 0) refuse(place, field, sides);
      else if (sidesWith(field, layers).length === 2)
        warnings.add(
          `The axis both.${field} changes nothing${part.name ? ` in “${part.name}”` : ''}: a and b both set their own.`,
        );
    }
  }
  for (const [depth, layer] of layers.entries()) {
    for (const field of depth === 0 ? [] : fieldsIn(layer)) {
      const sides = sidesWith(field, layers.slice(0, depth));
      // A case's `both` may be meant for the one side that the file leaves open.
      if (sides.length > (parts[depth] === part ? 1 : 0))
        refuse(scenario.placeOf(`both.${field}`), field, sides);
    }
  }
}

/** The experiment that was tuned still has its old number under `rules`, which would undo the tuning. */
function checkTuned({ overrides }: Outline, scenario: Scenario, { problems }: Context): void {
  const { base, rulebook } = scenario;
  for (const [path, old] of base.tunedFrom ?? []) {
    const field = `rules.${path}`;
    const isMeant =
      varies(scenario, field) || overrides.some((override) => isSamePath(override.path, field.split('.')));
    const tuned = String(at(base.tables, path));
    if (!isMeant && String(at(rulebook.tables, path)) === old && tuned !== old)
      problems.add({
        place: scenario.placeOf(field),
        field,
        message: `was tuned from ${old} to ${tuned} in ${base.files?.[0]}, and this would undo that. Take it out, or to keep ${old}, delete \`tunedFrom\` there`,
      });
  }
}

export function checkOverridden(outline: Outline, scenario: Scenario, context: Context): void {
  checkBoth(outline, scenario, context);
  checkTuned(outline, scenario, context);
}
