// What the parts of the specialiser share.

import type { Field, ModeTable } from '../../fields.js';
import type { Defined, Program, State } from '../../language/program.js';
import type { Block, Expression, Site } from '../../language/syntax.js';
import type { Graph } from '../graph.js';
import type { Node, Variable } from '../node.js';
import type { Loop } from '../stalemate/quiet-round.js';
import type { Builder } from './builder.js';
import type { Kept, Variables } from './variables.js';

/** A word, a mode and a combatant are positions in a list, where 0 is none. State has the sheet's entry that it began as, `given`. */
export type Plain = {
  readonly node: Node;
  readonly unlimited?: Unlimited;
  readonly given?: Data;
  readonly exact?: Exact;
} & (
  | { readonly kind: 'number' | 'flag' | 'text' | 'word' | 'combatant' | 'none' }
  | { readonly kind: 'mode'; readonly table: ModeTable }
);

/** Its bottom is above 0. */
export interface Fraction {
  readonly top: Node;
  readonly bottom: Node;
}

/** What a number is before any rounding. That counts only where a fraction `isKept` in the calculation. */
interface Exact {
  readonly isKept: boolean;
  fraction(): Fraction;
}

/** When a number is without limit, upward and downward, because it comes from unlimited points. */
export type Unlimited = readonly [up: Node, down: Node];

/** A part of the rules or of a sheet, which has not been read yet. */
export interface Data {
  readonly kind: 'data';
  readonly node: Node;
  readonly field: Field;
  /** Its path, but for the keys that a table was looked up by, which are `keys`. */
  readonly name: string;
  readonly keys: readonly Node[];
  readonly mode?: Plain & { readonly kind: 'mode' };
  readonly owner?: Node;
}

export interface List {
  readonly kind: 'list';
  /** Its members are listed in the code, or in groups run from one position to another. */
  readonly members:
    | readonly Plain[]
    | { readonly from: Node; readonly to: Node; readonly at: (position: Node) => Node };
  /** Whether a member counts, at the moment that it is come to. */
  readonly holds: (member: Node) => Node;
  readonly isOrder?: boolean;
  /** Each member has dice of its own. */
  readonly rollsEach?: boolean;
  /** For a list of modes, the member that stands for none. */
  readonly none?: Plain;
  /** The same members in any order, where the code for that is shorter. */
  readonly unordered?: List;
}

export type Value = Plain | Data | List | { readonly kind: 'sheet'; readonly node: Node };

/** What a turn has at hand. A block that names one of these has a copy of its own. */
export interface Turn {
  attacker?: Node;
  target?: Node;
  attack?: Node;
  defense?: Node;
  /** Whose attack is under way, and a number that none of that one's other attacks has in this round: 0 outside any. */
  owner: Node;
  number: Node;
  /** The attack under way has met its defense. */
  isAnswered?: boolean;
}

/** What working out one line of a step gave rise to. */
export interface Line {
  /** The dice that are rolled afresh for it, and so must be counted. */
  readonly rolled: Map<string, { readonly times: Kept; readonly who: Node; when: Node }>;
  /** For a replay, what house rules did in it. */
  readonly notes: { readonly text: Node; readonly when: Node }[];
}

export interface Scope {
  readonly locals: ReadonlyMap<
    string,
    Plain | { readonly kind: 'let'; readonly kept: Kept; readonly like: Plain }
  >;
  readonly turn: Turn;
  readonly within?: Defined;
  /** The house rule's line that led here, or else the ruleset's. */
  readonly site: Site;
  readonly depth: number;
  /** Tells apart the runs of a step that one definition runs from several lines, which saves counting them. */
  readonly path: string;
  /** What the dice written here are known by, and the combatant whose they are. */
  readonly dice: {
    readonly name: string;
    readonly inStep?: boolean;
    readonly owner?: Node;
    /** The owner is the attacker or the target, whom an attack's dice go by in any case. */
    readonly isOfTurn?: boolean;
    readonly entry?: Data;
  };
  readonly line?: Line;
  /** Within its line, when this is worked out at all. */
  readonly when: Node;
  /** The state whose first value is being worked out, and for whom. All other state then reads as it begins. */
  readonly starting?: { readonly name: string; readonly who: Node };
  /** For a replay, gathers the words for what a house rule reads. */
  readonly shown?: { readonly parts: Node[]; readonly diceOnly: boolean };
  readonly atOnce?: boolean;
  readonly secret?: boolean;
  readonly inTactic?: boolean;
  /** Reading a choice here decides nothing: in a replay's words, or in a formula that loops over a group. */
  readonly onlyLooks?: boolean;
  /** The strategy of a mix to follow, in the place of the one that was drawn. */
  readonly strategy?: number;
  /** Within `reroll` and `throws`: which new roll this is, and whether the ruleset's named dice keep their faces. */
  readonly again?: { readonly name: string; readonly keepsNamed?: boolean };
  /** Within step `resolve`, whose attack it is. */
  readonly resolving?: Node;
  /** For a tactic's condition: that it reads the copy of the state, or where to note what state it reads. */
  readonly seen?: 'copy' | Map<string, Kept>;
  /** Within `for each … in order`. */
  readonly inOrder?: boolean;
  /** In groups, the combatants that the loops around here are at. */
  readonly loops: readonly Node[];
}

/** Every scope is a copy of this one. V8 copies them several times as fast when all have every key. */
export function topScope({ zero, yes }: Graph, site: Site): Scope {
  return {
    locals: NO_LOCALS,
    turn: {
      attacker: undefined,
      target: undefined,
      attack: undefined,
      defense: undefined,
      owner: zero,
      number: zero,
      isAnswered: false,
    },
    within: undefined,
    site,
    depth: 0,
    path: '',
    dice: { name: '' },
    line: undefined,
    when: yes,
    starting: undefined,
    shown: undefined,
    atOnce: false,
    secret: false,
    inTactic: false,
    onlyLooks: false,
    strategy: undefined,
    again: undefined,
    resolving: undefined,
    seen: undefined,
    inOrder: false,
    loops: [],
  };
}

/** A scope in which every die is a new one. */
export const again = (scope: Scope, name: string, keepsNamed?: boolean): Scope => ({
  ...scope,
  again: { name: `${scope.again?.name ?? ''} ${name}`, keepsNamed },
});

/** Where a formula only looks at the ruleset's dice, as in `if dcDie = 20`, they are not rolled again with it. */
export const looking = (scope: Scope): Scope =>
  scope.again ? { ...scope, again: { ...scope.again, keepsNamed: true } } : scope;

export const NO_LOCALS: Scope['locals'] = new Map();

export type Phase = 'start' | 'round' | 'finish';

/** Nobody moves; two move by whole feet along the line between them; or each has coordinates that change. */
export type Ground = 'still' | 'line' | 'plane';

/** One pass over the rules. Formulas and steps lead back into one another through it. */
export interface Pass {
  readonly program: Program;
  readonly graph: Graph;
  readonly builder: Builder;
  readonly variables: Variables;
  /** As earlier passes found it. */
  readonly ground: { kind: Ground };
  /** It is for a replay. */
  readonly telling: boolean;
  /** It is for best play, which must not see which tactic of its mix a foe has drawn. */
  readonly isGame: boolean;
  /** It is for a sentence of a report, where each throw is its mean. */
  readonly takesMeans: boolean;
  phase: Phase;
  /** The ruleset's formulas that have been worked out, by what was at hand, and how many dice have been come to. */
  readonly worked: Map<Defined, Map<string, Plain>>;
  /** The first values that the cell alone settles. Unlike all else, they hold for every pass. */
  readonly settled: Map<State, Map<Node, Plain>>;
  diceRead: number;
  /** A step has announced that the round ends. */
  hasRoundEnded: boolean;
  /** Nothing that a user wrote has been read. */
  isByTheBook: boolean;
  /** Between rounds, whether nothing more can happen, where `outOfAttacks` does not settle that. */
  outlook?: () => Node;
  readonly noted: Set<number>;
  /** The variables that hold a chosen attack, and a chosen target. */
  readonly attacks: Map<Variable, Node>;
  readonly targets: Map<Variable, Loop & { readonly holds: Node }>;
  roundNow(): Node;
  /** How often a die, or an attack, has come up for a combatant in this round, unless it can only once. */
  timesOf(name: string, who: Node, scope: Scope): { readonly times: Kept; readonly sofar: Node } | undefined;
  evaluate(expression: Expression, scope: Scope): Value;
  /** The same, with data read. */
  unrounded(expression: Expression, scope: Scope): Plain;
  /** The same, with any fraction rounded down. */
  plain(expression: Expression, scope: Scope): Plain;
  run(block: Block, scope: Scope): void;
}
