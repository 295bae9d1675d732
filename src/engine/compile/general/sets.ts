// Loops over a group that visit only those whom their conditions can hold of. A set of combatants is a word of bits
// for each side. A list that a loop asks about keeps such a set for each of its values.

import { LIMITS } from '../../limits.js';
import type { Statement } from '../code.js';
import { nodesOf, statementsOf } from '../code.js';
import type { Graph } from '../graph.js';
import { SLACK } from '../natives.js';
import type { Node, NodeOf, Variable } from '../node.js';
import { BY_TABLE, LARGEST_TABLE, walk, widthOf } from '../node.js';
import { variablesOf } from '../prune.js';

/** A loop or a fold, with all that must hold of a member. It goes through one whole side, or both. */
export interface Scan {
  readonly variable: Variable;
  readonly from: Node;
  readonly to: Node;
  readonly conditions: readonly Node[];
}

/** Those of whom a condition holds. */
export type Members =
  | { readonly kind: 'all if' | 'only'; readonly node: Node }
  | { readonly kind: 'table'; readonly table: Node; readonly member: Node }
  /** Their distance, less so many feet, is at most so many. */
  | {
      readonly kind: 'within';
      readonly from: Apart;
      readonly less: Node;
      readonly most: Node;
      readonly slack: number;
    }
  | { readonly kind: 'holding'; readonly list: Variable; readonly value: Node }
  | { readonly kind: 'not'; readonly of: Members }
  | { readonly kind: 'and' | 'or'; readonly of: readonly Members[] };

/** The lists of two coordinates, and the one from whom each member's distance is taken. */
export interface Apart {
  readonly x: Variable;
  readonly y: Variable;
  readonly who: Node;
}

export interface Sieve {
  readonly members: readonly Members[];
  /** What those depend on. */
  readonly reads: ReadonlySet<Variable>;
  /** The conditions that are still to be asked of each. */
  readonly rest: readonly Node[];
}

/** The largest value that a list keeps a set for. */
export const HIGHEST = 2 * LIMITS.combatants;

/** A condition is written out for each value of a list, so both must be small. */
const MOST_VALUES = 8;
const LARGEST_CONDITION = 40;

function has(root: Node, isMeant: (node: Node) => boolean): boolean {
  let found = false;
  walk(root, (node) => {
    found ||= isMeant(node);
  });
  return found;
}

const mayFail = (root: Node): boolean => has(root, ({ op }) => op === 'fail' || op === 'fit');

const partsOf = (flag: Node): Node[] =>
  flag.op === 'and' && flag.stage > BY_TABLE ? flag.args.flatMap(partsOf) : [flag];

export function scanOfFold({ detail, args }: NodeOf<'fold'>): Scan {
  const [from, to, when, value] = args as [Node, Node, Node, Node];
  return { variable: detail.variable, from, to, conditions: detail.kind === 'any' ? [when, value] : [when] };
}

/** `body` is what is left inside the conditions. */
export function scanOfLoop(loop: Statement & { kind: 'loop' }): Scan & Pick<typeof loop, 'body'> {
  const conditions: Node[] = [];
  let { body } = loop;
  for (let [only] = body; body.length === 1 && only?.kind === 'if' && only.no.length === 0; [only] = body) {
    conditions.push(only.condition);
    body = only.yes;
  }
  return { ...loop, conditions, body };
}

/** Nothing, if no condition can be asked of a whole side at once. */
export function sieveOf(graph: Graph, { variable, from, conditions }: Scan): Sieve | undefined {
  const members: Members[] = [];
  const reads = new Set<Variable>();
  const rest: Node[] = [];
  for (const part of conditions.flatMap(partsOf)) {
    if (part === graph.yes) continue;
    // A rule must stop the run for the same members as before, so nothing is asked ahead of it.
    const found = [...rest, part].some(mayFail) ? undefined : membersOf(graph, part, variable);
    if (found === undefined) rest.push(part);
    else {
      members.push(found);
      for (const each of variablesOf(part)) reads.add(each);
    }
  }
  return from.low < 1 || members.length === 0 ? undefined : { members, reads, rest };
}

const isShared = (node: Node, who: Variable): boolean => !variablesOf(node).includes(who);
const isMember = (node: Node | undefined, who: Variable): boolean =>
  node?.op === 'variable' && node.detail === who;
const isSmall = ({ low, high, fraction }: Node): boolean => !fraction && low >= 0 && high <= HIGHEST;
const isEntry = (node: Node, who: Variable): node is NodeOf<'variable'> =>
  node.op === 'variable' && isMember(node.args[0], who) && isSmall(node);
const holding = ({ detail }: NodeOf<'variable'>, value: Node): Members => ({
  kind: 'holding',
  list: detail,
  value,
});

/** How many entries a table has in the largest group. */
export const roomFor = ({ indices }: Node): number =>
  indices.reduce((entries, index) => entries * (widthOf(index) ?? HIGHEST + 1), 1);

/** The index that is the member, of a table whose others are the same for all. */
export function memberIn(table: Node, who: Variable): Node | undefined {
  if (table.stage !== BY_TABLE || roomFor(table) > LARGEST_TABLE) return undefined;
  const [own, ...others] = table.indices.filter((index) => !isShared(index, who));
  return others.length === 0 && isMember(own, who) ? own : undefined;
}

/** If a node measures how far each member is from one combatant, where they can move. */
export function apartIn(
  node: Node,
  measure: 'distance' | 'squareDistance',
  who: Variable,
): Apart | undefined {
  if (node.op !== 'apply' || node.detail !== measure) return undefined;
  const [x, y, toX, toY] = node.args as [Node, Node, Node, Node];
  if (x.op !== 'variable' || y.op !== 'variable' || toX.detail !== x.detail || toY.detail !== y.detail)
    return undefined;
  const [one, other] = [x.args[0], toX.args[0]];
  if (!one || !other || one !== y.args[0] || other !== toY.args[0]) return undefined;
  const [member, from] = isMember(one, who) ? [one, other] : [other, one];
  return isMember(member, who) && isShared(from, who) ? { x: x.detail, y: y.detail, who: from } : undefined;
}

function membersOf(graph: Graph, flag: Node, who: Variable): Members | undefined {
  if (has(flag, ({ op }) => op === 'fold') || flag.rolls) return undefined;
  if (isShared(flag, who)) return { kind: 'all if', node: flag };
  if (isEntry(flag, who)) return holding(flag, graph.one);
  const member = memberIn(flag, who);
  if (member) return { kind: 'table', table: flag, member };
  if (flag.stage > BY_TABLE && (flag.op === 'not' || flag.op === 'and')) {
    const parts = flag.args.flatMap((each) => membersOf(graph, each, who) ?? []);
    if (parts.length < flag.args.length) return undefined;
    return flag.op === 'not' ? { kind: 'not', of: parts[0]! } : { kind: 'and', of: parts };
  }
  return compared(graph, flag, who) ?? byValue(graph, flag, who);
}

/** Where something of each member's is compared with a number that is the same for all. */
function compared(graph: Graph, flag: Node, who: Variable): Members | undefined {
  const [first, less, most] = flag.args as [Node, Node, Node];
  if (flag.op === 'apply' && flag.detail === 'near') {
    const from = apartIn(first, 'distance', who);
    const isFixed = isShared(less, who) && isShared(most, who);
    return from && isFixed ? { kind: 'within', from, less, most, slack: SLACK } : undefined;
  }
  if (flag.op !== 'is' && flag.op !== 'above') return undefined;
  const { terms, constant } = graph.termsOf(first);
  const [own, ...others] = terms.filter(([term]) => !isShared(term, who));
  const [term, factor] = own!;
  if (others.length > 0 || Math.abs(factor) !== 1) return undefined;
  const value = graph.sum(
    [
      [term, 1],
      [first, -factor],
    ],
    factor * (flag.detail ?? 0),
  );
  if (flag.op === 'is') {
    if (!isSmall(value)) return undefined;
    return isMember(term, who)
      ? { kind: 'only', node: value }
      : isEntry(term, who)
        ? holding(term, value)
        : undefined;
  }
  // Fractions that are added in another order can round another way.
  const isExact = !value.fraction || (terms.length === 2 && constant === 0);
  const from = factor > 0 && isExact && apartIn(term, 'distance', who);
  return from
    ? { kind: 'not', of: { kind: 'within', from, less: graph.zero, most: value, slack: 0 } }
    : undefined;
}

/** Where a condition becomes simple once it is known which of a few values a member has in some list. */
function byValue(graph: Graph, flag: Node, who: Variable): Members | undefined {
  let entry: NodeOf<'variable'> | undefined;
  walk(flag, (node) => {
    if (isEntry(node, who) && node.values && node.values.length <= MOST_VALUES) entry ??= node;
  });
  if (entry === undefined || flag.size > LARGEST_CONDITION) return undefined;
  const cases: Members[] = [];
  for (const value of entry.values!.map((each) => graph.constant(each))) {
    const simple = graph.replace(flag, entry, value);
    // With a second such list, the cases would multiply.
    const members = has(simple, (node) => isEntry(node, who)) ? undefined : membersOf(graph, simple, who);
    if (members === undefined) return undefined;
    cases.push({ kind: 'and', of: [holding(entry, value), members] });
  }
  return { kind: 'or', of: cases };
}

/** The lists that must keep sets for the loops and folds of some code. */
export function listsAsked(graph: Graph, statements: readonly Statement[], more: Node): Set<Variable> {
  const lists = new Set<Variable>();
  const note = (members: Members): void => {
    if (members.kind === 'holding') lists.add(members.list);
    else if ('of' in members) [members.of].flat().forEach(note);
  };
  const scan = (each: Scan): void => sieveOf(graph, each)?.members.forEach(note);
  const seen = new Set<Node>();
  const visit = (root: Node): void =>
    walk(root, (node) => node.op === 'fold' && scan(scanOfFold(node)), seen);
  for (const statement of statementsOf(statements)) {
    if (statement.kind === 'loop') scan(scanOfLoop(statement));
    nodesOf(statement).forEach(visit);
  }
  visit(more);
  return lists;
}
