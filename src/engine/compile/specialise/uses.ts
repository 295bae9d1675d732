// Counting the use of each mode.
import type { ModeTable } from '../../fields.js';
import type { Node } from '../node.js';
import type { CountedUse } from '../uses.js';
import { sideOf } from './combatants.js';
import type { Pass, Scope } from './pass.js';

export function usesIn({ graph, builder, program }: Pass): CountedUse[] {
  const first = graph.constant(2 * program.counts.length);
  return JSON.parse(builder.decide(graph.apply('countedUses', [graph.cell, first], 'data')) as string);
}

/** For `count attacks`. A blow that another strikes in the attacker's turn is no use of the attacker's mode. */
export function countAttack(pass: Pass, who: Node, amount: Node, { turn }: Scope): void {
  const { graph } = pass;
  if (turn.attacker === undefined || turn.attack === undefined) return;
  const isOwn = who === turn.attacker ? graph.yes : graph.equal(who, turn.attacker);
  countUse(pass, 'attacks', who, turn.attack, amount, isOwn);
}

export function countDefense(pass: Pass, who: Node, defense: Node): void {
  countUse(pass, 'defenses', who, defense, pass.graph.one, pass.graph.yes);
}

function countUse(pass: Pass, table: ModeTable, who: Node, mode: Node, amount: Node, when: Node): void {
  const { graph, builder } = pass;
  const count = (column: number, holds: Node): void => {
    if (holds === graph.no) return;
    builder.emit({
      kind: 'count',
      column: graph.constant(column),
      amount: graph.select(holds, amount, graph.zero),
    });
  };
  const anyOf = (flags: readonly Node[]): Node => flags.reduce((any, each) => graph.or(any, each), graph.no);
  for (const { side, total, positions } of usesIn(pass).filter((use) => use.table === table)) {
    builder.when(graph.and(when, graph.is(sideOf(pass, who), side)), () => {
      const isEach = positions.map((own) => anyOf(own.map((position) => graph.is(mode, position))));
      for (const [index, holds] of isEach.entries()) count(total + 1 + index, holds);
      // The modes' shares must add up to 1, even where a house rule has a side use a mode of its foe's.
      const isOwnOrNone =
        positions.length === 0 ||
        mode.values?.every((value) => value === 0 || positions.flat().includes(value));
      count(total, isOwnOrNone ? graph.not(graph.is(mode, 0)) : anyOf(isEach));
    });
  }
}
