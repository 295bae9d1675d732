// A ruleset's procedure, specialised to one shape of cell. The back ends start from this.
import type { ModeTable } from '../fields.js';
import type { Node, Variable } from './node.js';

/** A moment of choice. Its player sees the duel as it was at the last `reveal`, its own choices since, and `legal`. */
export interface Decision {
  readonly kind: 'decide';
  readonly variable: Variable;
  readonly who: Node;
  /** The field of the sheet that holds the tactic. With a `table`, its options are the positions of modes. */
  readonly key: string;
  readonly table?: ModeTable;
  /** What a typed tactic chooses. Without one the decision is open, and best play answers it. */
  readonly answer?: Node;
  /** Of an open decision. The first is always legal. */
  readonly options: readonly number[];
  readonly legal: readonly Node[];
  /** Where a cell has open decisions: what this one is known by in its round, in any code of those rules. */
  readonly address?: Node;
}

export type Statement =
  | { readonly kind: 'set'; readonly variable: Variable; readonly index?: Node; readonly value: Node }
  | Decision
  /** All that has been chosen so far is in the open. Only where a cell has open decisions. */
  | { readonly kind: 'reveal' }
  | { readonly kind: 'count'; readonly column: Node; readonly amount: Node }
  | { readonly kind: 'end'; readonly ending: Node }
  | { readonly kind: 'say'; readonly text: Node }
  | { readonly kind: 'if'; readonly condition: Node; readonly yes: Block; readonly no: Block }
  /** One against one: A's turn and B's, in the order that `aFirst` gives. */
  | {
      readonly kind: 'turns';
      readonly aFirst: Node;
      readonly bodies: readonly [Block, Block];
      readonly apart: boolean;
    }
  /** In groups, over one whole side or both. `apart` turns share no dice with what surrounds them, so each can be a step of the exact engine. */
  | {
      readonly kind: 'loop';
      readonly variable: Variable;
      readonly from: Node;
      readonly to: Node;
      readonly body: Block;
      readonly apart: boolean;
      /** A list of which it sets every entry. */
      readonly fills?: Variable;
    }
  /** In groups, geometry and sorting: it fills `into` from a value for each combatant in each of `lists`. */
  | {
      readonly kind: 'cone' | 'order';
      readonly into: Variable;
      readonly lists: readonly Variable[];
      readonly args: readonly Node[];
    };

export type Block = readonly Statement[];

export interface Code {
  readonly inGroups: boolean;
  /** In groups, the position at which B's side begins. */
  readonly firstB?: Node;
  readonly start: Block;
  /** Asked before each round. */
  readonly stalemate: Node;
  readonly round: Block;
  /** Counts what is read off the final state. */
  readonly finish: Block;
  /** Two for each metric, and then those for the use of modes. In groups, one for each combatant follows. */
  readonly columns: number;
  /** The columns of hits and damage that a house rule's losses can add to, where the ruleset counts those for it. */
  readonly noted: ReadonlySet<number>;
  readonly day?: OfDay;
}

/** What one fight of a day has beyond a duel. */
export interface OfDay {
  /** These are given as it begins, and handed on as it ends. The first says whether the day has come so far. */
  readonly carried: readonly Variable[];
  /** For compiling the next fight: what those hold, as JSON. */
  readonly carries: string;
  /** It is added to the address of each die and decision. */
  readonly firstSlot: Node;
}

/** The nodes that a statement itself works out. */
export function nodesOf(statement: Statement): readonly Node[] {
  switch (statement.kind) {
    case 'set':
      return statement.index ? [statement.index, statement.value] : [statement.value];
    case 'decide':
      return [statement.answer ?? [], statement.legal, statement.address ?? []].flat();
    case 'reveal':
      return [];
    case 'count':
      return [statement.column, statement.amount];
    case 'end':
      return [statement.ending];
    case 'say':
      return [statement.text];
    case 'if':
      return [statement.condition];
    case 'turns':
      return [statement.aFirst];
    case 'loop':
      return [statement.from, statement.to];
    default:
      return statement.args;
  }
}

export function blocksOf(statement: Statement): readonly Block[] {
  if (statement.kind === 'if') return [statement.yes, statement.no];
  return statement.kind === 'turns' ? statement.bodies : statement.kind === 'loop' ? [statement.body] : [];
}

export function* statementsOf(block: Block): Generator<Statement> {
  for (const statement of block) {
    yield statement;
    for (const inner of blocksOf(statement)) yield* statementsOf(inner);
  }
}

/** The variables that a block may change. */
export const changesIn = (block: Block): Variable[] =>
  [...statementsOf(block)].flatMap((each) =>
    'variable' in each ? [each.variable] : 'into' in each ? [each.into] : [],
  );

/** A block with what `change` gives in the place of each statement. Inner blocks are changed first. */
export function rewritten(block: Block, change: (statement: Statement) => Block): Block {
  const inner = (statements: Block): Block => rewritten(statements, change);
  return block.flatMap((statement) => {
    if (statement.kind === 'if')
      return change({ ...statement, yes: inner(statement.yes), no: inner(statement.no) });
    if (statement.kind === 'loop') return change({ ...statement, body: inner(statement.body) });
    if (statement.kind !== 'turns') return change(statement);
    return change({ ...statement, bodies: [inner(statement.bodies[0]), inner(statement.bodies[1])] });
  });
}

/** Inlines typed tactics, so that they cost nothing. Best play must hear of each answer that has an address. */
export function withTacticsInlined(code: Code): Code {
  const inline = (each: Statement): Block =>
    each.kind === 'decide' && each.answer && !each.address
      ? [{ kind: 'set', variable: each.variable, value: each.answer }]
      : [each];
  return { ...code, start: rewritten(code.start, inline), round: rewritten(code.round, inline) };
}
