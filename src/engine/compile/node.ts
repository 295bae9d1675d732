// The values that compiled rules work with.
import type { Pool, Question } from '../dice/pool.js';
import type { NativeName } from './natives.js';

/** When a value is known: as the code is compiled, as a cell is loaded, or only as a duel is played. */
export const CONSTANT = 0;
export const BY_CELL = 1;
/** It depends on the duel only through which combatant or mode is meant, so a cell can list it in a table. */
export const BY_TABLE = 2;
export const BY_DUEL = 3;

/** What a number can be. A yes or no is 0 to 1. */
export interface Range {
  readonly low: number;
  readonly high: number;
  /** Only distances have one. */
  readonly fraction?: boolean;
  /** All that it can be, for one that stands for a mode, a word, or a combatant of two. */
  readonly values?: readonly number[];
}

export interface Variable {
  readonly name: string;
  /** In groups, one for each combatant, from 1. */
  readonly each: boolean;
}

export type Fold = 'any' | 'total' | 'min' | 'max' | 'first' | 'list' | 'least' | 'nth';

/** What each operation has beside its arguments. */
interface Details {
  constant: unknown;
  /** The cell's data, an entry of some data by its key, and an item of a list by its position: true where 0 is none. */
  cell: undefined;
  get: undefined;
  at: boolean;
  apply: NativeName;
  sum: { readonly factors: readonly number[]; readonly constant: number };
  times: undefined;
  divide: undefined;
  min: undefined;
  max: undefined;
  /** A number that is one of a few, and so can choose a table's entry. */
  among: undefined;
  /** Whether a number is above 0, and whether it is the one given. */
  above: undefined;
  is: number;
  not: undefined;
  and: undefined;
  select: undefined;
  variable: Variable;
  /** Over the combatants from one to another: its arguments are those two, a condition, a value, and what an empty list gives. */
  fold: { readonly kind: Fold; readonly variable: Variable };
  /** Of dice within their round: `base`, and each argument times its step. `draw` is which of that hash's draws it is. */
  address: { readonly base: number; readonly steps: readonly number[]; readonly draw: number };
  /** An address as a number. */
  slot: undefined;
  /** The total at an address of so many dice of so many sides, `perDraw` to a draw. */
  roll: { readonly perDraw: number; readonly most: number };
  faces: undefined;
  /** Has the arguments of a `roll`, and then that of its question. `shown` gives the faces in words. */
  pool: { readonly pool: Pool; readonly question: Question | 'shown'; readonly most: number };
  /** The position of an option drawn by weight at an address, or their number if no weight is above 0. Its detail is the most that the weights add up to. */
  pick: number;
  /** These stop the run with the fault of that number: the first always, the second past 32 bits. */
  fail: number;
  fit: number;
  /** The vector back end's own. */
  lanes: string;
}

export type Op = keyof Details;

/** What a `Reading` keeps of a node, from one cell to the next. */
export interface Known {
  /** Nothing that it was worked out from has changed since. */
  holds: boolean;
  value: unknown;
  /** The paths of the rules that it was worked out from, in the order that they were read. */
  reads: readonly string[];
  /** Which entry of its table `value` is. */
  stamp: number;
  /** What has been made of its whole table, by a name for each thing. */
  wholes: Map<string, Pick<Known, 'value' | 'reads'> & { readonly size: number }> | undefined;
  /** The nodes that have been worked out with it as an argument. */
  readonly users: Node[];
}

export type Node = {
  [Name in Op]: Range & {
    readonly id: number;
    readonly op: Name;
    readonly detail: Details[Name];
    readonly args: readonly Node[];
    readonly type: 'number' | 'flag' | 'data';
    readonly stage: number;
    /** At `BY_TABLE`, the values that choose the table's entry. */
    readonly indices: readonly Node[];
    readonly rolls: boolean;
    /** Written out as a tree. */
    readonly size: number;
    readonly graph: { readonly cell: Node; loaded: object | undefined };
    known: Known | undefined;
  };
}[Op];

export type NodeOf<Name extends Op> = Extract<Node, { op: Name }>;
export type DetailOf<Name extends Op> = Details[Name];

/** The largest number in a byte. */
export const BYTE = 255;

export const INT32: Range = { low: -(2 ** 31), high: 2 ** 31 - 1 };

export const isWithin = (inner: Range, outer: Range): boolean =>
  inner.low >= outer.low && inner.high <= outer.high;

export const isInt32 = (node: Node): boolean =>
  node.type !== 'data' && !node.fraction && isWithin(node, INT32);

export const rangeOf = (values: readonly number[]): Range => ({
  low: Math.min(...values),
  high: Math.max(...values),
  values,
});

export function union(left: Range, right: Range): Range {
  const values = left.values && right.values && [...new Set([...left.values, ...right.values])];
  return {
    low: Math.min(left.low, right.low),
    high: Math.max(left.high, right.high),
    fraction: left.fraction || right.fraction,
    values: values?.sort((one, other) => one - other),
  };
}

export function product(left: Range, right: Range): Range {
  // 0 times an unbounded number is still 0.
  const corners = [left.low, left.high].flatMap((one) => [one * right.low || 0, one * right.high || 0]);
  return { low: Math.min(...corners), high: Math.max(...corners), fraction: left.fraction || right.fraction };
}

/** Of a division, rounded down, by a number that is not 0. */
export function quotient(top: Range, bottom: Range): Range {
  if (bottom.low > 0) {
    const low = Math.min(top.low / bottom.low, top.low / bottom.high || 0);
    const high = Math.max(top.high / bottom.low, top.high / bottom.high || 0);
    return { low: Math.floor(low), high: Math.floor(high) };
  }
  const most = bottom.fraction ? Infinity : Math.ceil(Math.max(-top.low, top.high));
  return { low: top.low >= 0 && bottom.low >= 0 ? 0 : -most, high: most };
}

/** Calls `visit` on each node of the duel under `root` once. */
export function walk(root: Node, visit: (node: Node) => void, seen = new Set<Node>()): void {
  if (root.stage < BY_TABLE || seen.has(root)) return;
  seen.add(root);
  visit(root);
  for (const each of root.stage === BY_TABLE ? root.indices : root.args) walk(each, visit, seen);
}

/** The most entries that a node's table can have. An index without a list of values is a combatant of a group. */
export const entriesOf = ({ indices }: Node): number =>
  indices.reduce((entries, { values, high }) => entries * (values?.length ?? high + 1), 1);

/** Past this, the parts of a node are looked up and put together as the duel is played. */
export const LARGEST_TABLE = 20_000;

/** How many entries a table keeps for an index. A group has one for each combatant and one for none. */
export const widthOf = ({ values, low, high }: Node): number | undefined =>
  values ? high - low + 1 : undefined;
