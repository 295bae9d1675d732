// From what was typed under `a`, `b` and `both` to the combatants of a cell, each in its place.
import type { Side } from '../../engine/endings.js';
import { SIDE_KEYS, SIDE_NAMES } from '../../engine/endings.js';
import type { Field, Tree } from '../../engine/fields.js';
import type { Combatant } from '../../engine/groups/roster.js';
import { inFormation } from '../../engine/groups/roster.js';
import type { Description } from '../../engine/ruleset.js';
import { counted } from '../../engine/words.js';
import { isIndex, isTree, merge, own } from '../input/tree.js';
import { groupBy } from '../lists.js';

/** One entry of a side, which `count` can make several combatants. */
export interface Entry {
  readonly sheet: Tree;
  readonly path: string;
}

/**
 * `layers` are the file, the case, the command line and the axes, in the order that they are laid on.
 * `sheetOfMonster` gives what a monster lays between `both` and the combatant's own fields.
 * Also gives the positions that were set and that the side does not have.
 */
export function entriesOf(
  field: Field,
  blank: unknown,
  layers: readonly Tree[],
  key: string,
  sheetOfMonster: (id: unknown) => Tree | undefined,
): { entries: Entry[]; strays: string[] } {
  const typed = layers.map((layer) => layer[key]).filter((patch) => patch !== undefined);
  const listed = typed.findLastIndex(Array.isArray);
  const members = listed < 0 ? [undefined] : (typed[listed] as unknown[]);
  const later = typed.slice(listed + 1) as Tree[];
  const shared = later.map((patch) =>
    Object.fromEntries(Object.entries(patch).filter(([name]) => !isIndex(name))),
  );

  const entries = members.map((member, index) => {
    const over = later.flatMap((patch, at) => [shared[at], patch[index]]);
    const common = layers.map(({ both }) => both);
    const named = [...common, member, ...over].findLast((patch) => own(patch, 'monster') !== undefined);
    const patches = [...common, sheetOfMonster(own(named, 'monster')), member, ...over];
    const sheet = patches.reduce((merged, patch) => merge(field, merged, patch), blank) as Tree;
    return {
      sheet: withoutNulls(inheritsPoints(sheet, patches) ? { ...sheet, points: null } : sheet),
      path: listed < 0 ? key : `${key}.${index}`,
    };
  });
  const strays = later.flatMap(Object.keys).filter((name) => isIndex(name) && Number(name) >= members.length);
  return { entries, strays };
}

/** A non-psionic keeps points only if they were given with `psionic: false`, or over it. */
function inheritsPoints(sheet: Tree, patches: readonly unknown[]): boolean {
  const last = (key: string): number => patches.findLastIndex((patch) => own(patch, key) !== undefined);
  return sheet.psionic === false && last('points') < last('psionic');
}

/** `null` removes an inherited value, where the field is optional. */
export function withoutNulls(tree: Tree): Tree {
  const hasNull = (value: unknown): boolean =>
    value === null || (isTree(value) && Object.values(value).some(hasNull));
  if (!hasNull(tree)) return tree;
  const kept = Object.entries(tree).filter(([, value]) => value !== null);
  return Object.fromEntries(kept.map(([key, value]) => [key, isTree(value) ? withoutNulls(value) : value]));
}

export const countOf = ({ sheet }: Entry): number => Number(sheet.count ?? 1);

/** Those with no `at` form ranks, A's from the origin and B's from `distance` away. Copies of one with `at` form up on it. */
export function teamOf(entries: readonly Entry[], side: Side, distance: number): Combatant<Tree>[] {
  const size = entries.reduce((total, entry) => total + countOf(entry), 0);
  const team: Combatant<Tree>[] = [];
  let ranked = 0;
  for (const entry of entries) {
    const { sheet, path } = entry;
    const [x, y] = (sheet.at ?? []) as number[];
    for (let copy = 0; copy < countOf(entry); copy++) {
      const spot =
        x === undefined || y === undefined
          ? inFormation({ x: side * distance, y: 0 }, side, ranked++)
          : inFormation({ x, y }, side, copy);
      const unnamed = SIDE_NAMES[side] + (size > 1 ? team.length + 1 : '');
      const name =
        sheet.name === undefined ? unnamed : `${sheet.name}${countOf(entry) > 1 ? ` ${copy + 1}` : ''}`;
      team.push({ sheet, side, place: team.length, name, path, ...spot });
    }
  }
  return team;
}

/** What results keep of a side: its one entry's fields, or all of theirs. */
export function fieldsOf(entries: readonly Entry[]): Tree {
  return entries.length === 1 ? (entries[0] as Entry).sheet : { members: entries.map(({ sheet }) => sheet) };
}

/** A side as a whole. Traits that only some of it have are given with their names. */
export function describeSide(
  team: readonly Combatant<Tree>[],
  descriptions: readonly Description[],
): Description {
  const [first] = descriptions as [Description];
  if (team.length === 1) return first;
  const common = first.traits.filter((trait) => descriptions.every(({ traits }) => traits.includes(trait)));
  const kinds = [...groupBy(team, ({ path }) => path).values()].map((copies) => {
    const [{ sheet, name, place, side }] = copies as [Combatant<Tree>];
    const traits = (descriptions[place] as Description).traits.filter((trait) => !common.includes(trait));
    const label =
      copies.length > 1 ? `${copies.length} × ${sheet.name ?? SIDE_KEYS[side].toUpperCase()}` : name;
    return traits.length === 0 ? '' : `${label} (${traits.join(', ')})`;
  });
  return {
    traits: [counted(team.length, 'combatant'), ...common, ...kinds.filter(Boolean)],
    damageUnit: first.damageUnit,
    idle: descriptions.every(({ idle }) => idle),
  };
}

interface Fought {
  readonly sides: readonly Tree[];
  readonly fights?: readonly Fought[];
}

/** Of everyone who fights in some cells. */
export const sheetsIn = (cells: readonly Fought[]): Tree[] =>
  cells
    .flatMap((cell) => cell.fights ?? cell)
    .flatMap(({ sides }) => sides.flatMap((side) => (side.members ?? [side]) as Tree[]));
