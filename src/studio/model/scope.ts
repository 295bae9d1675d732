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
import { parsed } from './document.js';
import type { Address, Edit, Study } from './study.js';
import { baseName, filesOf, inside, partsOf, textIn, topOf, valueIn } from './study.js';
import type { Path } from './values.js';
import { isSameKey, read } from './values.js';

export interface Scope {
  /** The top of the experiment, or a case. */
  readonly part: Address;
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

/** A varied ruleset is shown by its first value. */
function rulesetAt(study: Study, part: Address): unknown {
  const [varied] = [valueIn(study, inside(part, 'vary', 'ruleset'))].flat();
  return varied === 'all' ? RULESET_IDS[0] : (varied ?? valueIn(study, inside(part, 'ruleset')));
}

/** The whole study, unless it leaves the rules to its cases. Then a case with a house rule is the one to see. */
export function firstPart(study: Study): number {
  const named = partsOf(study).map((part) => rulesetAt(study, part));
  if (named[0] !== undefined) return 0;
  const house = named.findLastIndex((each) => chainOf(study, each).files.length > 0);
  return house >= 0 ? house : Math.min(1, named.length - 1);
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

const NOT_RULES = ['extends', 'format', 'description', '$schema'];

/** `position` counts from 0 for the whole study. Gives `undefined` if no ruleset can be made out. */
export async function scopeOf(study: Study, position: number): Promise<Scope | undefined> {
  const parts = partsOf(study);
  const part = parts[position] ?? topOf(study);
  const named = [part, ...parts].map((each) => rulesetAt(study, each)).find((each) => each !== undefined);
  const { id, files } = chainOf(study, named);
  if (id === undefined) return undefined;

  const own = inside(part, 'rules');
  const inline = (part.path.length > 0 ? [inside(topOf(study), 'rules'), own] : [own]).filter(
    (each) => valueIn(study, each) !== undefined,
  );
  const layers: Address[] = [...files.map((file) => ({ file, path: [] })), ...inline];
  const editsFile =
    files.length > 0 && inline.length === 0 && valueIn(study, inside(part, 'ruleset')) === named;
  if (!editsFile && !inline.includes(own)) layers.push(own);

  const shipped = rulesetById(id);
  const context = contextOf(filesOf(study));
  const reader = new Reader({ ...context, rules: shipped.rules });
  let [below, patch, name]: [Tree, Tree, string?] = [shipped.rules, {}];
  for (const layer of layers) {
    const node = nodeAt(study, layer);
    [below, patch] = [reader.options.rules, {}];
    if (node?.kind !== 'map') continue;
    const entries = node.entries.filter(({ key }) => !NOT_RULES.includes(fold(key)));
    const applied = await gathering(new Problems(), () =>
      applyHouseRule({ ...node, entries }, shipped, reader, context),
    );
    [patch, name] = [applied?.patch ?? {}, applied?.name ?? name];
    reader.options.rules = completeTables(shipped, reader.options.rules, () => {});
  }
  const tables = reader.options.rules;
  const ruleset = { ...shipped, ...declaredFields(shipped, tables) };
  return { part, ruleset, layers, rules: layers.at(-1) as Address, patch, below, tables, name };
}

const tableOf = (path: Path): Path => path.slice(0, path[0] === 'tables' ? 2 : 1);

/** Whether the table that holds a rule is in a file, or has the other sign, so that its text is not its value. */
export function isIndirect(study: Study, { rules }: Scope, path: Path): boolean {
  const typed = valueIn(study, inside(rules, ...tableOf(path)));
  const options = ['file', 'higherFavours', 'higherFavors'];
  return isTree(typed) ? options.some((key) => read(typed, [key])) : typeof typed === 'string';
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
