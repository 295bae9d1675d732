// A duel as a control-flow graph, cut into stages. A stage runs from one position to the next, and holds the decisions
// that are made without sight of one another.

import { A, MUTUAL, STALEMATE, TIMEOUT, win } from '../../endings.js';
import type { Block, Decision, Statement } from '../code.js';
import { blocksOf, nodesOf, rewritten, statementsOf } from '../code.js';
import { withLateRolls } from '../general/late-rolls.js';
import type { Graph } from '../graph.js';
import type { Node, Variable } from '../node.js';
import { INT32, walk } from '../node.js';
import type { Pruned } from '../prune.js';
import { prune, variablesOf } from '../prune.js';
import { withRoundsWrapped } from './period.js';
import { CLOCK } from './rows.js';

export type Assignment = Statement & { readonly kind: 'set' };

/** `next` has the points that can follow. Of an `if`, they are for yes and for no. */
export type Point = { next: Point[]; live: Set<Variable> } & (
  | { readonly kind: 'plain'; readonly statement?: Statement }
  | { readonly kind: 'roll'; readonly statement: Assignment }
  | { readonly kind: 'decide'; readonly statement: Decision }
  | { readonly kind: 'if'; readonly condition: Node }
  | { readonly kind: 'end'; readonly ending: Node }
  /** The day goes on, from a position that holds only `carried`. */
  | { readonly kind: 'next fight'; readonly carried: readonly Variable[] }
  /** No die is read on both sides of it. */
  | { readonly kind: 'new dice'; readonly isRound: boolean }
  /** Play stops at a position here, if `when` holds. */
  | { readonly kind: 'cut'; when: Node }
);

export interface Flow {
  readonly points: readonly Point[];
  /** Where a stage can begin. The first is the start of the duel. */
  readonly cuts: readonly Point[];
  /** What a position holds beside its cut. */
  readonly variables: readonly Variable[];
  /** Of one stage, and 0 as it begins: a round in which nothing happened has ended; what A spent less what B did. */
  readonly notes: readonly [quiet: Variable, spent: Variable];
  /** Positions hold the number of rounds played, and the duel ends at its limit. */
  readonly hasClock: boolean;
  readonly firstSlot?: Node;
}

/** A's columns of the counts. B's follow them. */
export interface Columns {
  readonly attacks: number;
  readonly spent: number;
}

/** What the code of a game is told, and no position holds: its limit of rounds, whether it follows a duel, and whether that has been drawn. */
export const TOLD = { limit: 'limit of rounds', follows: 'follows a duel', isDrawn: 'the duel is drawn' };
export const isTold = ({ name }: Variable): boolean => Object.values(TOLD).includes(name);

type Made = Point extends infer Each ? (Each extends Point ? Omit<Each, 'next' | 'live'> : never) : never;

const isPlain = (statement: Statement): boolean =>
  (statement.kind === 'set' || statement.kind === 'if') &&
  !nodesOf(statement).some(({ rolls }) => rolls) &&
  blocksOf(statement).every((block) => block.every(isPlain));

/** A short game has a clock, and no stalls to note. A long one has a clock if that is asked for, or if its rules count the rounds. */
export type Length = 'short' | 'long' | 'long, with a clock';

export function flowOf(
  graph: Graph,
  given: Pruned,
  columns: Columns,
  length: Length,
  isLastFight: boolean,
): Flow {
  const { day } = given;
  const isShort = length === 'short';
  const { yes, no, zero, one } = graph;
  const [quiet, spent, stirred, passed] = ['quiet', 'spent', 'stirred', 'passed'].map((name) =>
    graph.variable(`game ${name}`),
  ) as [Variable, Variable, Variable, Variable];
  const clock = graph.variable(CLOCK);
  const number = (variable: Variable): Node => graph.read(variable, { ...INT32, type: 'number' });
  const flag = (variable: Variable): Node => graph.read(variable, { low: 0, high: 1, type: 'flag' });
  const set = (variable: Variable, value: Node): Assignment => ({ kind: 'set', variable, value });
  const isOf = ({ low, high }: Node, column: number): boolean =>
    column >= 0 && low >= column && high <= column + 1;

  const counted = (each: Statement): Block =>
    each.kind !== 'count' ||
    (!each.amount.rolls && Object.values(columns).some((at) => isOf(each.column, at)))
      ? [each]
      : [];
  const [start, round] = [given.start, given.round].map((block) => rewritten(block, counted)) as [
    Block,
    Block,
  ];
  const uncounted = (block: Block): Block =>
    rewritten(block, (each) => (each.kind === 'count' ? [] : [each]));
  const pruned = prune({ ...given, start, round, finish: day ? uncounted(given.finish) : [] });
  // With no clock, a quiet round draws a day's fight, though the next round might differ.
  const wrapped = length === 'long' && !day ? withRoundsWrapped(graph, pruned) : undefined;
  const code = withLateRolls(graph, wrapped ?? pruned);
  const roundNumber = graph.variable('round');
  const hasClock = length !== 'long' || (!wrapped && code.live.betweenRounds.has(roundNumber));

  const noted = (each: Statement): Block => {
    if (each.kind === 'count' && isOf(each.column, columns.spent)) {
      const amount = graph.select(
        graph.is(each.column, columns.spent),
        each.amount,
        graph.minus(zero, each.amount),
      );
      return [set(spent, graph.plus(number(spent), amount))];
    }
    if (each.kind === 'count') return isShort ? [] : [set(stirred, yes)];
    if (isShort || each.kind !== 'set' || each.variable === roundNumber) return [each];
    if (!code.live.betweenRounds.has(each.variable)) return [each];
    const held = graph.variable(`new ${each.variable.name}`);
    const value = graph.read(held, each.value);
    const before = each.value.type === 'flag' ? flag(each.variable) : number(each.variable);
    return [
      set(held, each.value),
      set(stirred, graph.or(flag(stirred), graph.not(graph.equal(value, before)))),
      set(each.variable, value),
    ];
  };

  const points: Point[] = [];
  const point = (made: Made, ...next: Point[]): Point =>
    points[points.push({ ...made, next, live: new Set() } as Point) - 1]!;
  const chain = (block: Block, next: Point): Point =>
    block.reduceRight((rest, each) => pointOf(each, rest), next);
  /** Dice are rolled only by assignments. */
  const withValue = (node: Node, then: (value: Node) => Point): Point => {
    if (!node.rolls) return then(node);
    const variable = graph.variable(`rolled ${node.id}`);
    return pointOf(set(variable, node), then(graph.read(variable, node)));
  };

  const pointOf = (statement: Statement, next: Point): Point => {
    if (isPlain(statement)) return point({ kind: 'plain', statement }, next);
    switch (statement.kind) {
      case 'set':
        return point({ kind: 'roll', statement }, next);
      case 'decide':
        return point({ kind: 'decide', statement }, next);
      case 'reveal':
        return point({ kind: 'cut', when: yes }, next);
      case 'end':
        return withValue(statement.ending, ended);
      case 'if':
        return withValue(statement.condition, (condition) =>
          point({ kind: 'if', condition }, chain(statement.yes, next), chain(statement.no, next)),
        );
      case 'turns': {
        const second = graph.variable(`second turn ${points.length}`);
        const head = point(statement.apart ? { kind: 'new dice', isRound: false } : { kind: 'plain' });
        const after = point({ kind: 'if', condition: flag(second) }, next, pointOf(set(second, yes), head));
        const isOfA = graph.equal(graph.not(flag(second)), statement.aFirst);
        head.next = [
          point({ kind: 'if', condition: isOfA }, ...statement.bodies.map((body) => chain(body, after))),
        ];
        return pointOf(set(second, no), head);
      }
      default:
        throw new Error(`A game has no ${statement.kind}`);
    }
  };

  const [result, drawn] = [graph.variable('game ending'), graph.variable('game drawn')];
  /** A day is won only if every fight is, and a drawn fight is left behind. */
  const afterFight = (carried: readonly Variable[]): Point => {
    const ending = number(result);
    const isDecided = graph.above(ending, graph.constant(win(A, 0) - 1));
    const isOdd = graph.above(
      ending,
      graph.times(graph.divide(ending, graph.constant(2)), graph.constant(2)),
    );
    const isWon = graph.and(isDecided, win(A, 0) % 2 === 1 ? isOdd : graph.not(isOdd));
    const isOver = graph.or(graph.is(ending, MUTUAL), graph.and(isDecided, graph.not(isWon)));
    const next = isLastFight
      ? point({ kind: 'end', ending: graph.select(flag(drawn), graph.constant(STALEMATE), ending) })
      : point({ kind: 'next fight', carried: [...carried, drawn] });
    const goesOn = chain([...code.finish, set(drawn, graph.or(flag(drawn), graph.not(isWon)))], next);
    return point({ kind: 'if', condition: isOver }, point({ kind: 'end', ending }), goesOn);
  };
  const after = day && afterFight(day.carried);
  const ended = (ending: Node): Point =>
    after ? pointOf(set(result, ending), after) : point({ kind: 'end', ending });

  const head = point({ kind: 'new dice', isRound: true });
  const ends = (condition: Node, ending: number, next: Point): Point =>
    condition === no ? next : point({ kind: 'if', condition }, ended(graph.constant(ending)), next);
  const roundCut = point(
    { kind: 'cut', when: yes },
    chain([set(passed, yes), ...rewritten(code.round, noted)], head),
  );
  const opening = [
    ...(isShort ? [] : [set(quiet, graph.select(flag(stirred), number(quiet), one)), set(stirred, no)]),
    ...(hasClock ? [set(clock, graph.plus(number(clock), 1))] : []),
  ];
  const isLast = hasClock ? graph.equal(number(clock), number(graph.variable(TOLD.limit))) : no;
  // With no clock a stall would never end, and the later fights would never come. So a quiet round draws a fight.
  const isStalled = day && !hasClock ? graph.or(code.stalemate, graph.not(flag(stirred))) : code.stalemate;
  const isDrawn = day
    ? graph.select(flag(graph.variable(TOLD.follows)), flag(graph.variable(TOLD.isDrawn)), isStalled)
    : isStalled;
  head.next = [ends(isLast, TIMEOUT, ends(isDrawn, STALEMATE, chain(opening, roundCut)))];
  const first = point({ kind: 'cut', when: yes }, chain([...uncounted(code.start), set(stirred, yes)], head));

  const reached = [...reach([first], (each) => each.next)];
  for (const each of reached) if (each.kind === 'cut' && splitsDice(each, reached)) each.when = no;
  const isCut = (each: Point): boolean => each.kind === 'cut' && each.when !== no;
  // A position in the middle of an exchange holds what was chosen, which is hard to learn the worth of.
  const idle = reached.filter(
    (each) =>
      isCut(each) &&
      each !== first &&
      waysThrough(reach(each.next, (one) => (isCut(one) ? [] : one.next))) <=
        (each === roundCut ? 1 : FEW_WAYS),
  );
  // Where no decision and few dice come before the next cut, play goes on. It does so for one round at most.
  for (const each of idle) if (each.kind === 'cut') each.when = each === roundCut ? flag(passed) : no;

  const notes = [quiet, spent] as const;
  const cuts = reached.filter(isCut);
  findLive(reached, notes);
  const apart = new Set([...notes, passed]);
  const held = new Set([
    ...cuts.slice(1).flatMap(({ next }) => [...next[0]!.live]),
    ...(day ? [...day.carried, drawn] : []),
  ]);
  const variables = [...held].filter((each) => !apart.has(each) && !isTold(each));
  return { points: reached, cuts, variables, notes, hasClock, firstSlot: day?.firstSlot };
}

const FEW_WAYS = 16;

/** At most how many ways the dice of these points can fall. A decision counts as too many. */
function waysThrough(points: Iterable<Point>): number {
  let ways = 1;
  for (const point of points) {
    if (point.kind === 'decide' && !point.statement.answer) return Infinity;
    if (point.kind !== 'roll') continue;
    const { values, low, high } = point.statement.value;
    ways *= Math.max(2, values?.length ?? high - low + 1);
  }
  return ways;
}

function reach(from: readonly Point[], next: (point: Point) => readonly Point[]): Set<Point> {
  const found = new Set(from);
  for (const point of found) for (const each of next(point)) found.add(each);
  return found;
}

/** A position holds no dice, so there can be none where a die has been read and is read again. */
function splitsDice(cut: Point, points: readonly Point[]): boolean {
  const diceOf = (some: Iterable<Point>): Set<Node> => {
    const dice = new Set<Node>();
    for (const point of some)
      if (point.kind === 'roll')
        walk(point.statement.value, (node) => node.op === 'address' && dice.add(node));
    return dice;
  };
  const onward = (point: Point): readonly Point[] => (point.kind === 'new dice' ? [] : point.next);
  const later = diceOf(reach([cut], onward));
  return points.some(
    (point) =>
      point.kind === 'roll' &&
      [...diceOf([point])].some((die) => later.has(die)) &&
      reach([point], onward).has(cut),
  );
}

/** Turns `live` from what is read after a statement into what is read before it. */
function liveBefore(statement: Statement, live: Set<Variable>): Set<Variable> {
  const before =
    statement.kind === 'if'
      ? new Set(
          blocksOf(statement).flatMap((block) => [
            ...block.reduceRight((after, each) => liveBefore(each, after), new Set(live)),
          ]),
        )
      : live;
  if ('variable' in statement) before.delete(statement.variable);
  for (const variable of nodesOf(statement).flatMap(variablesOf)) before.add(variable);
  return before;
}

/** Liveness, to its fixed point. */
function findLive(points: readonly Point[], notes: readonly Variable[]): void {
  for (let grew = true; grew; ) {
    grew = false;
    for (const point of points.toReversed()) {
      let live = new Set([
        ...notes,
        ...('carried' in point ? point.carried : point.next.flatMap((each) => [...each.live])),
      ]);
      if ('statement' in point && point.statement) live = liveBefore(point.statement, live);
      const read = point.kind === 'if' ? point.condition : point.kind === 'end' ? point.ending : undefined;
      for (const node of [read ?? [], point.kind === 'cut' ? point.when : []].flat())
        for (const variable of variablesOf(node)) live.add(variable);
      grew ||= live.size > point.live.size;
      point.live = live;
    }
  }
}

export const variablesSetBy = (statement: Statement): Variable[] =>
  [...statementsOf([statement])].flatMap((each) => (each.kind === 'set' ? [each.variable] : []));
