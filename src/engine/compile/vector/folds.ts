// A fold over members that are known, as one expression. It gives what the general back end's loop would.

import type { Graph, Term } from '../graph.js';
import type { Fold, Node } from '../node.js';
import { BY_TABLE } from '../node.js';
import { Unfit } from './lanes.js';

/** One whom a loop or a fold may come to, and when it does. */
export interface Member {
  readonly who: Node;
  readonly when: Node;
}

type Folded = Member & { readonly value: Node };

/** Of those values whose `when` holds. */
export const totalOf = (graph: Graph, parts: readonly Omit<Folded, 'who'>[]): Node =>
  graph.sum(parts.map(({ when, value }): Term => [graph.select(when, value, graph.zero), 1]));

export const countOf = (graph: Graph, flags: readonly Node[]): Node =>
  totalOf(
    graph,
    flags.map((when) => ({ when, value: graph.one })),
  );

/** `none` is what it gives if no member counts. */
export function foldOver(graph: Graph, kind: Fold, members: readonly Folded[], none = graph.zero): Node {
  const firstOf = (some: readonly Folded[]): Node =>
    some.reduceRight((rest, { when, value }) => graph.select(when, value, rest), none);
  switch (kind) {
    case 'any':
      return members.reduce((any, { when, value }) => graph.or(any, graph.and(when, value)), graph.no);
    case 'total':
      return totalOf(graph, members);
    case 'first':
      return firstOf(members);
    case 'nth': {
      const flags = members.map(({ when }) => when);
      const open = graph.extreme('max', countOf(graph, flags), graph.one);
      return firstOf(
        members.map(({ who, when, value }, at) => {
          const wanted = graph.minus(value, graph.times(open, graph.divide(value, open)));
          const passed = countOf(graph, flags.slice(0, at));
          return { who, when: graph.and(when, graph.equal(passed, wanted)), value: who };
        }),
      );
    }
    case 'list':
      throw new Unfit();
    default:
      return extremeOf(graph, kind, kind === 'least' ? ranked(graph, members) : members, none);
  }
}

/** Lanes hold no fractions. Where no duel changes the distances, their order serves as well. */
function ranked(graph: Graph, members: readonly Folded[]): readonly Folded[] {
  if (!members.every(({ value }) => value.fraction && value.op === 'apply' && value.stage <= BY_TABLE))
    return members;
  return members.map((own) => {
    const nearer = members.map(({ value }) => graph.above(own.value, value));
    // As one number, so that it is looked up whole.
    return {
      ...own,
      value: graph.apply('number', [countOf(graph, nearer)], { low: 0, high: members.length }),
    };
  });
}

/** The least or greatest value, or for `least`, the first member that has the least. */
function extremeOf(
  graph: Graph,
  kind: 'min' | 'max' | 'least',
  members: readonly Folded[],
  none: Node,
): Node {
  let [found, best, any] = [none, members[0]?.value ?? none, graph.no];
  for (const { who, when, value } of members) {
    const isBeyond = kind === 'max' ? graph.above(value, best) : graph.above(best, value);
    const isBetter = graph.and(when, graph.or(graph.not(any), isBeyond));
    found = graph.select(isBetter, who, found);
    best = graph.select(isBetter, value, best);
    any = graph.or(any, when);
  }
  return kind === 'least' ? found : graph.select(any, best, none);
}
