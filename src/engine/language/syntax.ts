// Rule text, parsed.
import type { Style } from '../dice/pool.js';

/** A piece of rule text, and where its first character stands. */
export interface Source {
  readonly text: string;
  /** A file, or the path of a table entry. */
  readonly name: string;
  readonly line?: number;
  /** Of every line, since YAML takes the indent off. */
  readonly column?: number;
  /** A ruleset's own text, which sees none of a house rule's new names. */
  readonly shipped?: boolean;
  /** What the build parsed it to, packed. */
  readonly parsed?: string;
}

export interface Site {
  readonly source: Source;
  readonly from: number;
  readonly to: number;
}

export interface Mistake {
  readonly site: Site;
  readonly message: string;
}

/** A mistake that stops the reading of a text, or the compiling of a cell. */
export class RuleError extends Error implements Mistake {
  constructor(
    readonly site: Site,
    message: string,
  ) {
    super(message);
  }
}

/** From a line that opens so, a comment is the rule in its author's words, for a handout. */
export const FOR_PLAYERS = 'For players:';

export const textOf = ({ source, from, to }: Site): string =>
  source.text.slice(from, to).replace(/\s+/g, ' ');

/** Where a site stands in the user's own file. */
export function placeOf({ source, from }: Site): { source: string; line?: number; column?: number } {
  if (source.line === undefined) return { source: source.name };
  const above = source.text.slice(0, from).split('\n');
  return {
    source: source.name,
    line: source.line + above.length - 1,
    column: (source.column ?? 1) + above.at(-1)!.length,
  };
}

export type Operator =
  '+' | '-' | '*' | '/' | 'mod' | '=' | '!=' | '<' | '<=' | '>' | '>=' | 'in' | 'and' | 'or';

export interface Loop {
  readonly name: string;
  readonly list: Expression;
}

/** `who is in turmoil`, whose name is `turmoil` and whose words are `in turmoil`. */
interface Such {
  readonly who: Expression;
  readonly name: string;
  readonly words: string;
}

/** The state that says how much longer a condition lasts. */
export const counterOf = (condition: string): string => `${condition}For`;

export type Expression = { readonly site: Site } & (
  | { readonly kind: 'number'; readonly value: number }
  /** `1.5` or `50%`. */
  | { readonly kind: 'fraction'; readonly top: number; readonly bottom: number }
  | { readonly kind: 'flag'; readonly value: boolean }
  /** A word such as `"dex"`, or a sentence with formulas in it. */
  | { readonly kind: 'text'; readonly parts: readonly (string | Expression)[] }
  | { readonly kind: 'none'; readonly of?: 'attack' | 'defense' | 'combatant' }
  /** `position` counts the dice of its definition. */
  | {
      readonly kind: 'dice';
      readonly count: number | Expression;
      readonly sides: number;
      readonly position: number;
      readonly style?: Style;
      /** How many dice its style keeps or drops. */
      readonly many?: Expression;
      readonly perLevel?: boolean;
    }
  | { readonly kind: 'name'; readonly name: string; readonly args: readonly Expression[] }
  | { readonly kind: 'usual'; readonly args: readonly Expression[] }
  | { readonly kind: 'field'; readonly of: Expression; readonly name: string }
  | { readonly kind: 'index'; readonly of: Expression; readonly key: Expression }
  | { readonly kind: 'unary'; readonly operator: '-' | '+' | 'not'; readonly operand: Expression }
  | {
      readonly kind: 'binary';
      readonly operator: Operator;
      readonly left: Expression;
      readonly right: Expression;
      /** A division that is plainly meant as a fraction, such as `1/2`. */
      readonly isFraction?: boolean;
    }
  | {
      readonly kind: 'if';
      readonly condition: Expression;
      readonly yes: Expression;
      readonly no: Expression;
      /** A fraction is written in one of its branches. */
      readonly isFraction?: boolean;
    }
  | ({ readonly kind: 'is' } & Such)
  /** `any(… for who in everyone where …)` and its like. */
  | {
      readonly kind: 'over';
      readonly name: string;
      readonly value: Expression;
      readonly loops: readonly Loop[];
      readonly where?: Expression;
      readonly by?: Expression;
    }
);

export type Block = readonly Statement[];

export type Statement = { readonly site: Site } & (
  | { readonly kind: 'let'; readonly name: string; readonly value: Expression }
  | {
      readonly kind: 'change';
      readonly subject: Expression;
      readonly operator: '=' | '+=' | '-=' | 'loses';
      readonly value: Expression;
    }
  | { readonly kind: 'wins' | 'beaten'; readonly who: Expression; readonly way: Expression }
  | ({
      readonly kind: 'becomes';
      readonly holds: boolean;
      readonly amount?: Expression;
      readonly unit?: 'rounds' | 'turns';
      readonly countsThis?: boolean;
    } & Such)
  | { readonly kind: 'announce'; readonly event: string; readonly args: readonly Expression[] }
  | { readonly kind: 'run'; readonly step: ExpressionOf<'name' | 'usual'> }
  | { readonly kind: 'if'; readonly condition: Expression; readonly yes: Block; readonly no: Block }
  | {
      readonly kind: 'for';
      readonly name: string;
      readonly list?: Expression;
      readonly where?: Expression;
      readonly body: Block;
    }
  | { readonly kind: 'at once' | 'in secret'; readonly body: Block }
  | {
      readonly kind: 'choose';
      readonly name: string;
      readonly who?: Expression;
      readonly where?: Expression;
      readonly by?: Expression;
    }
  | {
      readonly kind: 'count';
      readonly metric: string;
      readonly who: Expression;
      readonly amount?: Expression;
    }
  | { readonly kind: 'say'; readonly text: Expression }
);

interface Declared {
  readonly value: Expression;
  readonly lasts?: 'round' | 'turn' | 'day';
  /** The words for the condition that it counts. */
  readonly condition?: string;
  readonly costsTurns?: boolean;
}

export type Definition = {
  readonly site: Site;
  readonly name: string;
  readonly parameters: readonly string[];
  readonly private: boolean;
  /** Only another `inner` definition replaces it, so that its name stays free for house rules. */
  readonly inner: boolean;
  /** The comment right above it. */
  readonly doc: string;
} & (
  | { readonly kind: 'formula'; readonly value: Expression }
  /** With an event, it is a `when`. */
  | { readonly kind: 'step'; readonly body: Block; readonly event?: string }
  /** `each has …` or `each can be …`, and `the duel has …`. */
  | ({ readonly kind: 'each' } & Declared)
  | ({ readonly kind: 'duel' } & Declared)
  | { readonly kind: 'metric'; readonly label: string }
);

export type ExpressionOf<Kind> = Extract<Expression, { kind: Kind }>;
export type StatementOf<Kind> = Extract<Statement, { kind: Kind }>;
export type DefinitionOf<Kind> = Extract<Definition, { kind: Kind }>;

/** The text of a word such as `"dex"`. A sentence with formulas in it has none. */
export function wordOf(expression: Expression): string | undefined {
  const plain = expression.kind === 'text' && expression.parts.every((part) => typeof part === 'string');
  return plain ? expression.parts.join('') : undefined;
}

/** Every statement of a block, and of the blocks within it. */
export function* statementsOf(block: Block): Generator<Statement> {
  for (const statement of block) {
    yield statement;
    if (statement.kind === 'if') yield* statementsOf([...statement.yes, ...statement.no]);
    if ('body' in statement) yield* statementsOf(statement.body);
  }
}

export const statementsIn = (definitions: readonly Definition[]): Statement[] =>
  definitions.flatMap((each) => (each.kind === 'step' ? [...statementsOf(each.body)] : []));

/** An expression, and every one within it. */
export function* expressionsOf(expression: Expression): Generator<Expression> {
  yield expression;
  for (const part of Object.values(expression).flat())
    if (typeof part === 'object' && ('kind' in part || 'list' in part))
      yield* expressionsOf('kind' in part ? part : part.list);
}

/** Whether a formula can use it by its bare name. */
export const isValue = ({ kind }: Definition): boolean => kind === 'formula' || kind === 'duel';
