// Whether a value that the forms edit is used by any match-up, or something that is laid over it always wins.
import { SIDE_KEYS } from '../../engine/endings.js';
import { isIndex, isTree } from '../../experiment/input/tree.js';
import { HEADINGS } from '../../experiment/plan/file-fields.js';
import { monsterOf } from '../../experiment/plan/monsters.js';
import type { Scope } from './scope.js';
import { chainOf, variantsOf } from './scope.js';
import type { Address, Study } from './study.js';
import { partsOf, valueIn } from './study.js';
import type { Path } from './values.js';
import { read, startsWith, written } from './values.js';

export const VARIED = 'it is varied';
const BY_CASES = 'every case has its own';

/** The paths that set what `path` does, when they are laid over it: a side's field is set for each of its members. */
const aliasesOf = (path: Path): Path[] =>
  isIndex(path[1] ?? '') && path[0] !== 'rules' ? [path, path.toSpliced(1, 1)] : [path];

/** Whether laying `value` on leaves nothing of what was at `path` within it. A list takes the place of a whole side. */
function sets(value: unknown, path: Path): boolean {
  if (path.length === 0 || !isTree(value))
    return value !== undefined && (path.length === 0 || typeof value === 'object');
  return sets(read(value, path.slice(0, 1)), path.slice(1));
}

/** The values of the axes that lead to `path`, each with the rest of that path. */
function axesTo(parts: readonly unknown[], path: Path): { values: unknown[]; rest: Path }[] {
  const axes = Object.assign({}, ...parts.map((part) => read(part, ['vary'])));
  return Object.entries(axes).flatMap(([key, values]) => {
    const keys = key.split('.');
    return startsWith(path, keys) ? [{ values: [values].flat(), rest: path.slice(keys.length) }] : [];
  });
}

const isVaried = (parts: readonly unknown[], path: Path): boolean =>
  aliasesOf(path).some((each) =>
    axesTo(parts, each).some(({ values, rest }) => values.every((value) => sets(value, rest))),
  );

/** Whether every combatant of a side has a field of its own or of its monster's, which wins over that of `both`. */
function hasOwn({ ruleset }: Scope, parts: readonly unknown[], side: string, field: Path): boolean {
  const layers = parts.map((part) => read(part, [side]));
  const listed = layers.findLastIndex(Array.isArray);
  const members = listed < 0 ? [undefined] : (layers[listed] as unknown[]);
  return members.every((member, index) => {
    const own = [
      member,
      ...layers.slice(listed + 1).flatMap((layer) => [layer, read(layer, [String(index)])]),
    ];
    const named = [...parts.map((part) => read(part, ['both'])), ...own]
      .map((each) => read(each, ['monster']))
      .findLast(Boolean);
    const monster = monsterOf(ruleset, named);
    const ofMonster = monster && { name: monster.name, attack: true, defense: true, ...monster.fields };
    return (
      [...own, ofMonster].some((each) => read(each, field) !== undefined) ||
      isVaried(parts, [side, String(index), ...field])
    );
  });
}

/**
 * Gives a function that says why a field changes no match-up, if it does not. Its path is as an axis would have it,
 * or for an axis, `vary` and that axis's key.
 */
export function whyUnused(study: Study, scope: Scope): (path: Path) => string | undefined {
  const [top, ...cases] = partsOf(study) as [Address, ...Address[]];
  const isCase = scope.part.path.length > 0;
  const played = isCase || cases.length === 0 ? [scope.part] : cases;
  const namesFile = (part: Address): boolean =>
    variantsOf(study, part).some(({ ruleset }) => chainOf(study, ruleset).files.includes(scope.rules.file));
  const withPatch = (typed: unknown, patch: unknown): unknown =>
    patch ? written(typed, ['rules'], patch) : typed;
  const contexts = played.map((part, index) => ({
    parts: [valueIn(study, top), valueIn(study, part)],
    later:
      isCase || part.path.length === 0
        ? undefined
        : withPatch(valueIn(study, part), scope.casePatches[index]),
    skipsRules: scope.rules.path.length === 0 && !namesFile(part),
  }));
  return (path) => {
    const [first = '', ...field] = path;
    if (Object.hasOwn(HEADINGS, first) || (first === 'rules' && scope.variant.varied)) return undefined;
    const reasons = new Set<string>();
    for (const { parts, later, skipsRules } of contexts) {
      if (isVaried(parts, path)) reasons.add(VARIED);
      else if ((first === 'rules' && skipsRules) || aliasesOf(path).some((each) => sets(later, each)))
        reasons.add(BY_CASES);
      else if (first === 'both' && SIDE_KEYS.every((side) => hasOwn(scope, parts, side, field)))
        reasons.add('each side has its own');
      else return undefined;
    }
    return reasons.size === 1 ? [...reasons][0] : BY_CASES;
  };
}
