// The part of a study that the forms show: the whole of it, or one case. It is read in spite of mistakes.

import type { Tree } from '../../engine/fields.js';
import { findName, fold } from '../../engine/names.js';
import type { Ruleset } from '../../engine/ruleset.js';
import { RULESET_IDS, rulesetById } from '../../engine/rulesets/index.js';
import { gathering } from '../../experiment/input/files.js';
import type { Node } from '../../experiment/input/node.js';
import { Problems } from '../../experiment/input/problems.js';
import { Reader } from '../../experiment/input/reader.js';
import { isTree } from '../../experiment/input/tree.js';
import { contextOf } from '../../experiment/plan/context.js';
import { declaredFields } from '../../experiment/plan/declared.js';
import { applyHouseRule, completeTables } from '../../experiment/plan/house-rules.js';
import { FILE_KEYS } from '../../experiment/plan/rulesets.js';
import { parsed } from './document.js';
import type { Address, Edit, Study } from './study.js';
import { baseName, filesOf, inside, listIn, partsOf, textIn, topOf, valueIn } from './study.js';
import type { Path } from './values.js';
import { isSameKey, read } from './values.js';

/** One set of a study's rules, by what `scopeOf` takes. */
export interface Rules {
  readonly study: Study;
  readonly part: number;
  readonly variant?: number;
}

export interface Scope {
  /** The top of the experiment, or a case. */
  readonly part: Address;
  readonly variants: readonly Variant[];
  /** The one of those that is shown. */
  readonly variant: Variant;
  /** As it is shipped, but with the fields that house rules declare. */
  readonly ruleset: Ruleset;
  /** Where the house rules in force are typed, in the order that they are laid on. */
  readonly layers: readonly Address[];
  /** The last of those, which edits of the rules go to. It may not be there yet. */
  readonly rules: Address;
  /** What that one sets, with any table that it keeps in a file. */
  readonly patch: Tree;
  /** The tables without it, and with it. */
  readonly below: Tree;
  readonly tables: Tree;
  readonly name?: string;
  /** For the whole study, what each case's own rules set, where its text does not say since it names a file. */
  readonly casePatches: readonly (Tree | undefined)[];
}

/** What a part's `ruleset` leads to: a shipped one, and the house-rule files over it, the innermost first. */
export function chainOf(study: Study, named: unknown): { id?: string; files: string[] } {
  const files: string[] = [];
  for (let next = named; typeof next === 'string'; ) {
    const id = findName(next, RULESET_IDS);
    const file = baseName(next);
    if (id !== undefined || files.includes(file) || textIn(study, file) === undefined) return { id, files };
    files.unshift(file);
    next = valueIn(study, { file, path: ['extends'] });
  }
  return { files };
}

/** One of the sets of rules that a part is played under. It has several if it varies `ruleset`, or whole `rules`. */
export interface Variant {
  /** Empty where there is nothing to tell it from. */
  readonly label: string;
  readonly ruleset: unknown;
  /** A house rule under `vary`, which lies over all others. */
  readonly varied?: Address;
}

/** A case has the study's, unless it has its own. */
export const inheritedAt = (study: Study, part: Address, ...path: Path): Address | undefined =>
  [part, topOf(study)]
    .map((each) => inside(each, ...path))
    .find((each) => valueIn(study, each) !== undefined);

/** Where a part's ruleset is named. An axis wins, even over a case's own. */
export const rulesetAt = (study: Study, part: Address): Address | undefined =>
  inheritedAt(study, part, 'vary', 'ruleset') ?? inheritedAt(study, part, 'ruleset');

export function variantsOf(study: Study, part: Address): Variant[] {
  const [named, axis] = [rulesetAt(study, part), inheritedAt(study, part, 'vary', 'rules')];
  const typed = named ? valueIn(study, named) : [];
  const rulesets = typed === 'all' ? RULESET_IDS : [typed].flat();
  const houseRules = (axis ? listIn(study, axis) : []).map((rule, index) => ({
    label: String(read(rule, ['name']) ?? `House rule ${index + 1}`),
    varied: inside(axis as Address, String(index)),
  }));
  return rulesets.flatMap((ruleset) => {
    const { id, files } = chainOf(study, ruleset);
    const name = files.at(-1) ?? (id === undefined ? baseName(String(ruleset)) : rulesetById(id).facts.name);
    return [{ label: houseRules.length > 0 ? 'What they all share' : '' }, ...houseRules].map((each) => ({
      ...each,
      label: [rulesets.length > 1 && name, each.label].filter(Boolean).join(': '),
      ruleset,
    }));
  });
}

const hasFile = (study: Study, { ruleset, varied }: Variant): boolean =>
  varied === undefined && chainOf(study, ruleset).files.length > 0;

/** The whole study, unless it leaves the rules to its cases. Then a case with a house rule is the one to see. */
export function firstPart(study: Study): number {
  const all = partsOf(study).map((part) => variantsOf(study, part));
  if (all[0]?.length) return 0;
  const house = all.findLastIndex((variants) => variants.some((each) => hasFile(study, each)));
  return house >= 0 ? house : Math.min(1, all.length - 1);
}

export function nodeAt(study: Study, { file, path }: Address): Node | undefined {
  return path.reduce<Node | undefined>(
    (node, key) => {
      if (node?.kind === 'list') return node.items[Number(key)];
      return node?.kind === 'map' ? node.entries.find((each) => isSameKey(each.key, key))?.value : undefined;
    },
    parsed(textIn(study, file) ?? '')?.root,
  );
}

/**
 * `position` counts from 0 for the whole study. Unless a variant is `picked`, one with a house rule is the one to see.
 * Gives `undefined` if no ruleset can be made out.
 */
export async function scopeOf(study: Study, position: number, picked = -1): Promise<Scope | undefined> {
  const parts = partsOf(study);
  const part = parts[position] ?? topOf(study);
  const variants =
    [part, ...parts].map((each) => variantsOf(study, each)).find(({ length }) => length > 0) ?? [];
  const variant = variants[picked] ?? variants.find((each) => hasFile(study, each)) ?? variants[0];
  const { id, files } = chainOf(study, variant?.ruleset);
  if (id === undefined || variant === undefined) return undefined;

  const own = inside(part, 'rules');
  const inline = (part.path.length > 0 ? [inside(topOf(study), 'rules'), own] : [own]).filter(
    (each) => valueIn(study, each) !== undefined,
  );
  const layers: Address[] = [...files.map((file) => ({ file, path: [] })), ...inline];
  const namesIt = (rulesetAt(study, part)?.path[0] === 'cases') === part.path.length > 0;
  const editsFile =
    files.length > 0 && inline.length === 0 && rulesetAt(study, part) !== undefined && namesIt;
  if (variant.varied) layers.push(variant.varied);
  else if (!editsFile && !inline.includes(own)) layers.push(own);

  const shipped = rulesetById(id);
  const context = contextOf(filesOf(study));
  const reader = new Reader({ ...context, rules: shipped.rules });
  let [below, patch, name]: [Tree, Tree, string?] = [shipped.rules, {}];
  for (const layer of layers) {
    const node = nodeAt(study, layer);
    [below, patch] = [reader.options.rules, {}];
    if (node?.kind !== 'map') continue;
    const entries = node.entries.filter(({ key }) => !FILE_KEYS.includes(fold(key)));
    const applied = await gathering(new Problems(), () =>
      applyHouseRule({ ...node, entries }, shipped, reader, context),
    );
    [patch, name] = [applied?.patch ?? {}, applied?.name ?? name];
    reader.options.rules = completeTables(shipped, reader.options.rules, () => {});
  }
  const casePatches: (Tree | undefined)[] = [];
  for (const [index, each] of (part.path.length === 0 ? parts.slice(1) : []).entries()) {
    const rules = inside(each, 'rules');
    const namesFile = Object.keys(shipped.rules).some((table) => isIndirect(study, { rules }, [table]));
    casePatches.push(namesFile ? (await scopeOf(study, index + 1))?.patch : undefined);
  }
  const tables = reader.options.rules;
  const ruleset = { ...shipped, ...declaredFields(shipped, tables) };
  return {
    part,
    variants,
    variant,
    ruleset,
    layers,
    rules: layers.at(-1) as Address,
    patch,
    below,
    tables,
    name,
    casePatches,
  };
}

const tableOf = (path: Path): Path => path.slice(0, path[0] === 'tables' ? 2 : 1);

/** Whether the table that holds a rule is in a file, is a list, or has the other sign, so that its text is not its value. */
export function isIndirect(study: Study, { rules }: Pick<Scope, 'rules'>, path: Path): boolean {
  const typed = valueIn(study, inside(rules, ...tableOf(path)));
  const options = ['file', 'higherFavours', 'higherFavors'];
  return isTree(typed)
    ? options.some((key) => read(typed, [key]))
    : typeof typed === 'string' || (path[0] === 'tables' && Array.isArray(typed));
}

/** Edits of the rules. A table that is in a file is first written out in its place. */
export function ruleEdits(
  study: Study,
  scope: Scope,
  changes: readonly (readonly [Path, unknown])[],
): Edit[] {
  const indirect = changes.flatMap(([path]) => (isIndirect(study, scope, path) ? [tableOf(path)] : []));
  return [...indirect.map((table) => [table, read(scope.patch, table)] as const), ...changes].map(
    ([path, value]) => [inside(scope.rules, ...path), value],
  );
}
