// Values that were typed to take effect, and that another part of the experiment would override.
import { SIDE_KEYS } from '../../engine/endings.js';
import type { Tree } from '../../engine/fields.js';
import { leavesOf, nest, valueAt } from '../input/tree.js';
import type { Context } from './context.js';
import type { Outline } from './outline.js';
import type { Scenario } from './scenario.js';
import { isSamePath, partsOf, varies } from './scenario.js';

const at = (tree: unknown, path: string): unknown => valueAt(tree, path.split('.'));

/** `a` and `b` win over `both`, also where that is varied or comes later. An axis that reaches one side is named for it in the results. */
function warnOfBoth(outline: Outline, scenario: Scenario, { warnings, notes }: Context): void {
  const { axes, layers, values, part, rulebook } = scenario;
  const where = part.name ? ` in “${part.name}”` : '';
  const fieldsIn = (layer: Tree): string[] =>
    layer.both ? [...leavesOf(rulebook.ruleset.combatantFields, layer.both)].map(([path]) => path) : [];
  const sidesWith = (field: string, among: readonly Tree[]): string[] =>
    SIDE_KEYS.filter((side) => {
      const path = `${side}.${field}`;
      const isTyped = at(values, path) !== undefined && among.some((layer) => at(layer, path) !== undefined);
      return isTyped || axes.some((axis) => axis.path === path);
    });
  const inVain = (what: string): unknown =>
    warnings.add(`${what} changes nothing${where}: a and b both set their own.`);

  for (const { keys, values: options } of axes.filter(({ keys }) => keys[0] === 'both')) {
    const trees = options.map((value) => nest(keys, value));
    for (const field of new Set(trees.flatMap(fieldsIn))) {
      const isVaried = new Set(trees.map(({ both }) => JSON.stringify(at(both, field)))).size > 1;
      if (isVaried && sidesWith(field, layers).length === 2) inVain(`The axis both.${field}`);
    }
  }
  const parts = partsOf(outline, part);
  for (const [depth, layer] of layers.entries()) {
    for (const field of depth === 0 ? [] : fieldsIn(layer)) {
      const [side, other] = sidesWith(field, layers.slice(0, depth));
      if (other) inVain(`both.${field}`);
      else if (side && parts[depth] !== part)
        notes.add(`both.${field} does not reach ${side}${where}, which sets its own.`);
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
  warnOfBoth(outline, scenario, context);
  checkTuned(outline, scenario, context);
}
