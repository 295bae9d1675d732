// What differs between a baseline's input and today's.
import type { FieldOf, Tree } from '../engine/fields.js';
import { fieldsOf } from '../engine/rulesets/index.js';
import { isTree, isWithin, joinPath, own, treeAt } from '../experiment/input/tree.js';
import type { Change } from '../experiment/plan/house-rules.js';
import { changesOfRules } from '../experiment/plan/house-rules.js';
import type { Results, ScenarioResult } from '../sim/results.js';

/** Each edition lists a tactic's weights in the order of its own modes. */
const canonical = (value: unknown): string =>
  JSON.stringify(value, (_, inner) =>
    isTree(inner)
      ? Object.fromEntries(Object.entries(inner).sort(([left], [right]) => (left < right ? -1 : 1)))
      : inner,
  );

const distinct = <Value>(values: readonly Value[]): Value[] => [
  ...new Map(values.map((value) => [canonical(value), value])).values(),
];

/** Cells are matched by the name of a house rule on an axis, so they still match after it is edited. */
function axisChanges(was: ScenarioResult, now: ScenarioResult): Change[] {
  const houseRulesOf = ({ axes }: ScenarioResult) =>
    new Map(axes.flatMap(({ houseRules = [] }) => houseRules.map(({ name, changes }) => [name, changes])));
  const old = houseRulesOf(was);
  return [...houseRulesOf(now)].flatMap(([name, changes]) => {
    const before = old.get(name) ?? changes;
    const paths = new Map([...before, ...changes].map(({ path, from }) => [path, from]));
    return [...paths].flatMap(([path, inherited]) => {
      const [from, to] = [before, changes].map(
        (all) => (all.find((each) => each.path === path) ?? { to: inherited }).to,
      );
      return JSON.stringify(from) === JSON.stringify(to) ? [] : [{ path, from, to }];
    });
  });
}

/** A table or ruling that came after a baseline's release is no change, as long as it is the book's. */
function withLaterRules({ fields }: FieldOf<'group'>, stored: Tree, shipped: Tree): Tree {
  const later = Object.entries(fields).flatMap(([key, field]) => {
    if (field.optional || !(key in shipped)) return [];
    if (field.kind === 'group')
      return [[key, withLaterRules(field, treeAt(stored, key), treeAt(shipped, key))]];
    return key in stored ? [] : [[key, shipped[key]]];
  });
  return { ...stored, ...Object.fromEntries(later) };
}

export function ruleChanges(baseline: Results, results: Results): Change[] {
  const isAxis = [baseline, results].some(({ cells }) => cells.some(({ axes }) => 'ruleset' in axes));
  const changes = results.scenarios.flatMap((scenario) => {
    const now = results.rulebooks[scenario.rulebook]!;
    const alike = baseline.scenarios
      .filter((each) => each.case === scenario.case)
      .map(({ rulebook }) => baseline.rulebooks[rulebook]!);
    const was =
      alike.find(({ ruleset, name }) => ruleset.id === now.ruleset.id && name === now.name) ??
      alike.find(({ ruleset }) => ruleset.id === now.ruleset.id);
    if (was !== undefined) {
      const before = baseline.scenarios.find(
        (each) => each.case === scenario.case && baseline.rulebooks[each.rulebook] === was,
      )!;
      const shipped = fieldsOf(now.ruleset);
      return [
        ...changesOfRules(shipped, withLaterRules(shipped.ruleFields, was.tables, shipped.rules), now.tables),
        ...axisChanges(before, scenario),
      ];
    }
    // On an axis, one ruleset does not take another's place.
    return alike[0] && !isAxis ? [{ path: 'ruleset', from: alike[0].ruleset.id, to: now.ruleset.id }] : [];
  });
  return distinct(changes);
}

/** The changes that no duel reads. A new mode counts as read as a whole if its cost is. */
export function unreadOf(changes: readonly Change[], isRead: (path: string) => boolean): Change[] {
  const usedModes = changes.flatMap(({ path, from }) => {
    const mode = /^(?:attacks|defenses)\.([^.]+)\.cost$/.exec(path)?.[1];
    return mode !== undefined && from === null && isRead(path) ? [mode] : [];
  });
  return changes.filter(
    ({ path, from, to }) =>
      path !== 'ruleset' &&
      to !== null &&
      !path.endsWith('.name') &&
      !(from === null && path.split('.').some((key) => usedModes.includes(key))) &&
      !isRead(path),
  );
}

/** The parts of an experiment that say who fights and how. The rest says how to sample or show it. */
const PLAYED = ['both', 'a', 'b', 'distance', 'surprise', 'maxRounds'];

function settingChanges(from: unknown, to: unknown, path: string): Change[] {
  if (path.endsWith('.name') || canonical(from) === canonical(to)) return [];
  if (PLAYED.includes(path) && (Array.isArray(from) || Array.isArray(to))) {
    const [was, is] = [[from].flat(), [to].flat()];
    return [
      ...(was.length === is.length ? [] : [{ path: `${path}.members`, from: was.length, to: is.length }]),
      ...is
        .slice(0, was.length)
        .flatMap((member, index) => settingChanges(was[index], member, `${path}.${index}`)),
    ];
  }
  // A tactic's weights are one value.
  const isMaps =
    [from, to].every((each) => each === undefined || isTree(each)) && !/\.(attack|defense)$/.test(path);
  if (!isMaps) return [{ path, from: from ?? null, to: to ?? null }];
  return Object.keys({ ...(from as Tree), ...(to as Tree) }).flatMap((key) =>
    settingChanges(own(from, key), own(to, key), joinPath(path, key)),
  );
}

function axesOf({ cells }: Results): Map<string, unknown[]> {
  const paths = new Set(cells.flatMap(({ axes }) => Object.keys(axes)));
  return new Map(
    [...paths].map((path) => [
      path,
      distinct(cells.flatMap(({ axes }) => (path in axes ? [axes[path]] : []))),
    ]),
  );
}

/** By paths into the experiment. An axis is `vary.` and its path, and changes from one list of values to another.
 * `a.members` is the size of a side. */
export function experimentChanges(baseline: Results, results: Results): Change[] {
  const [old, fresh] = [axesOf(baseline), axesOf(results)];
  const paths = [...new Set([...old.keys(), ...fresh.keys()])];
  const inAnyOrder = (values: unknown[] | null): string =>
    `${values?.map((each) => JSON.stringify(each)).sort()}`;
  const axes = paths
    .map((path) => ({ path: `vary.${path}`, from: old.get(path) ?? null, to: fresh.get(path) ?? null }))
    .filter(({ from, to }) => inAnyOrder(from) !== inAnyOrder(to));
  const rulesetOf = ({ rulebooks }: Results, { rulebook }: ScenarioResult): string =>
    rulebooks[rulebook]!.ruleset.id;
  const settings = results.scenarios.flatMap((now) => {
    const alike = baseline.scenarios.filter((each) => each.case === now.case);
    const was = alike.find((each) => rulesetOf(baseline, each) === rulesetOf(results, now)) ?? alike[0];
    return was ? PLAYED.flatMap((key) => settingChanges(was.experiment[key], now.experiment[key], key)) : [];
  });
  // A field that became an axis, or stopped being one, is reported only as a change of that axis.
  const isTold = ({ path }: Change): boolean =>
    paths.some((axis) => old.has(axis) !== fresh.has(axis) && isWithin(path, axis));
  return [...distinct(settings).filter((change) => !isTold(change)), ...axes];
}
