// From what was typed under `a`, `b` and `both` to the combatants of a cell, each in its place.
import type { Side } from '../../engine/endings.js';
import { SIDE_KEYS, SIDE_NAMES } from '../../engine/endings.js';
import type { Field, Tree } from '../../engine/fields.js';
import type { Fighter } from '../../engine/groups/roster.js';
import { inFormation } from '../../engine/groups/roster.js';
import { counted } from '../../engine/names.js';
import type { Profile } from '../../engine/ruleset.js';
import { groupBy } from '../group.js';
import { isIndex, isTree, merge, own } from '../input/tree.js';

/** One entry of a side, which `count` can make several combatants. */
export interface Entry {
  readonly who: Tree;
  readonly path: string;
}

/**
 * `layers` are the file, the case, the command line and the axes, in the order that they are laid on.
 * Also gives the positions that were set and that the side does not have.
 */
export function entriesOf(
  field: Field,
  blank: unknown,
  layers: readonly Tree[],
  key: string,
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
    const patches = [...layers.map(({ both }) => both), member, ...over];
    const who = patches.reduce((merged, patch) => merge(field, merged, patch), blank) as Tree;
    return {
      who: withoutNulls(inheritsPoints(who, patches) ? { ...who, points: null } : who),
      path: listed < 0 ? key : `${key}.${index}`,
    };
  });
  const strays = later.flatMap(Object.keys).filter((name) => isIndex(name) && Number(name) >= members.length);
  return { entries, strays };
}

/** A non-psionic keeps points only if they were given with `psionic: false`, or over it. */
function inheritsPoints(who: Tree, patches: readonly unknown[]): boolean {
  const last = (key: string): number => patches.findLastIndex((patch) => own(patch, key) !== undefined);
  return who.psionic === false && last('points') < last('psionic');
}

/** `null` takes back an optional value that was inherited. */
export function withoutNulls(tree: Tree): Tree {
  const hasNull = (value: unknown): boolean =>
    value === null || (isTree(value) && Object.values(value).some(hasNull));
  if (!hasNull(tree)) return tree;
  const kept = Object.entries(tree).filter(([, value]) => value !== null);
  return Object.fromEntries(kept.map(([key, value]) => [key, isTree(value) ? withoutNulls(value) : value]));
}

const countOf = ({ who }: Entry): number => Number(who.count ?? 1);

/** Those with no `at` form ranks, A's from the origin and B's from `distance` away. Copies of one with `at` form up on it. */
export function teamOf(entries: readonly Entry[], side: Side, distance: number): Fighter<Tree>[] {
  const size = entries.reduce((total, entry) => total + countOf(entry), 0);
  const team: Fighter<Tree>[] = [];
  let ranked = 0;
  for (const entry of entries) {
    const { who, path } = entry;
    const [x, y] = (who.at ?? []) as number[];
    for (let copy = 0; copy < countOf(entry); copy++) {
      const spot =
        x === undefined || y === undefined
          ? inFormation({ x: side * distance, y: 0 }, side, ranked++)
          : inFormation({ x, y }, side, copy);
      const unnamed = SIDE_NAMES[side] + (size > 1 ? team.length + 1 : '');
      const name =
        who.name === undefined ? unnamed : `${who.name}${countOf(entry) > 1 ? ` ${copy + 1}` : ''}`;
      team.push({ who, side, place: team.length, name, path, ...spot });
    }
  }
  return team;
}

/** What results keep of a side: its one entry's fields, or all of theirs. */
export function fieldsOf(entries: readonly Entry[]): Tree {
  return entries.length === 1 ? (entries[0] as Entry).who : { members: entries.map(({ who }) => who) };
}

/** A side as a whole. Traits that only some of it have are given with their names. */
export function sideProfile(team: readonly Fighter<Tree>[], profiles: readonly Profile[]): Profile {
  const [first] = profiles as [Profile];
  if (team.length === 1) return first;
  const common = first.traits.filter((trait) => profiles.every(({ traits }) => traits.includes(trait)));
  const kinds = [...groupBy(team, ({ path }) => path).values()].map((copies) => {
    const [{ who, name, place, side }] = copies as [Fighter<Tree>];
    const traits = (profiles[place] as Profile).traits.filter((trait) => !common.includes(trait));
    const label =
      copies.length > 1 ? `${copies.length} × ${who.name ?? SIDE_KEYS[side].toUpperCase()}` : name;
    return traits.length === 0 ? '' : `${label} (${traits.join(', ')})`;
  });
  return {
    traits: [counted(team.length, 'combatant'), ...common, ...kinds.filter(Boolean)],
    damageUnit: first.damageUnit,
    idle: profiles.every(({ idle }) => idle),
  };
}
