// A definition as a table plays it: with the rules' numbers filled in, and without what serves only reports and tactics.
import type { Tree } from '../../engine/fields.js';
import { isTurnName } from '../../engine/language/built-ins.js';
import { subjectOf } from '../../engine/language/conditions.js';
import type { Defined, Program, State } from '../../engine/language/program.js';
import type {
  Block,
  Definition,
  Expression,
  ExpressionOf,
  Operator,
  Statement,
} from '../../engine/language/syntax.js';
import { expressionsOf, statementsIn, statementsOf, wordOf } from '../../engine/language/syntax.js';
import { fieldAt, treeAt, valueAt } from '../../experiment/input/tree.js';

type Constant = number | boolean | string | null;

/** The names that a definition has for itself. Those of a formula that is written out stand for what it was given. */
type Locals = ReadonlyMap<string, Expression | undefined>;

/** A formula of no more parts than this, which only does a sum with what it is given, reads best where it is used. */
const MOST_PARTS_WRITTEN_OUT = 10;

const withLocals = (locals: Locals, names: readonly string[]): Locals =>
  new Map([...locals, ...names.map((name) => [name, undefined] as const)]);

function constantOf(expression: Expression): Constant | undefined {
  if (expression.kind === 'number' || expression.kind === 'flag') return expression.value;
  return expression.kind === 'none' ? null : wordOf(expression);
}

function literal({ site }: Expression, value: number | boolean | string): Expression {
  if (typeof value === 'string') return { site, kind: 'text', parts: [value] };
  return typeof value === 'number' ? { site, kind: 'number', value } : { site, kind: 'flag', value };
}

function compared(operator: Operator, left: Constant, right: Constant): boolean | undefined {
  if (operator === '=' || operator === '!=') return (left === right) === (operator === '=');
  if (typeof left !== 'number' || typeof right !== 'number') return undefined;
  const answers: Partial<Record<Operator, boolean>> = {
    '<': left < right,
    '<=': left <= right,
    '>': left > right,
    '>=': left >= right,
  };
  return answers[operator];
}

/** The expressions that a statement has itself, and not those of its blocks. */
export function expressionsIn(statement: Statement): Expression[] {
  return Object.values(statement)
    .flat()
    .filter((part): part is Expression => typeof part === 'object' && 'kind' in part && 'site' in part)
    .filter((part) => !blocksOf(statement).some((block) => (block as readonly unknown[]).includes(part)));
}

const blocksOf = (statement: Statement): Block[] =>
  statement.kind === 'if' ? [statement.yes, statement.no] : 'body' in statement ? [statement.body] : [];

const partsOfBlock = (block: Block): Expression[] =>
  [...statementsOf(block)].flatMap(expressionsIn).flatMap((each) => [...expressionsOf(each)]);

/** Every expression of a definition, and every one within those. */
export function partsOf(definition: Definition): Expression[] {
  if (definition.kind === 'step') return partsOfBlock(definition.body);
  return definition.kind === 'metric' ? [] : [...expressionsOf(definition.value)];
}

export const isNamed = (expression: Expression, name: string): boolean =>
  expression.kind === 'name' && expression.name === name;

/** Whether a parameter is someone or something with fields, such as a combatant. */
export const isOwner = (definition: Definition, name: string): boolean =>
  ['who', 'foe', 'ally'].includes(name) ||
  isTurnName(name) ||
  partsOf(definition).some(
    (part) =>
      ((part.kind === 'field' || part.kind === 'index') && isNamed(part.of, name)) ||
      (part.kind === 'is' && isNamed(part.who, name)),
  );

export class Played {
  private readonly made = new Map<Definition, Definition>();
  /** The fields that some step sets. */
  private readonly changed: ReadonlySet<string>;

  constructor(
    private readonly program: Program,
    private readonly tables: Tree,
    /** Whether it makes any difference to set some state. */
    private readonly matters: (state: State) => boolean,
    /** Players know the book's steps, so they must be told of one that has been emptied. */
    private readonly hasBook: boolean,
  ) {
    this.changed = new Set(
      statementsIn(program.definitions).flatMap((each) => {
        if (each.kind === 'change' && each.subject.kind === 'field') return each.subject.name;
        return each.kind === 'choose' && each.who ? 'held' : [];
      }),
    );
  }

  definitionOf(defined: Defined): Definition {
    const { definition } = defined;
    const known = this.made.get(definition);
    if (known) return known;
    // The studio may ask of rules that use themselves.
    this.made.set(definition, definition);
    const locals = withLocals(new Map(), definition.parameters);
    const played =
      definition.kind === 'step'
        ? { ...definition, body: this.block(definition.body, locals, defined) }
        : definition.kind === 'metric'
          ? definition
          : { ...definition, value: this.expression(definition.value, locals) };
    this.made.set(definition, played);
    return played;
  }

  doesNothing(defined: Defined | undefined): boolean {
    if (defined === undefined) return true;
    const played = this.definitionOf(defined);
    const isEmpty = played.kind === 'step' && played.body.length === 0;
    return isEmpty && (!this.hasBook || this.doesNothing(defined.usual));
  }

  expression(typed: Expression, locals: Locals = new Map()): Expression {
    const read = (part: Expression): Expression => this.expression(part, locals);
    switch (typed.kind) {
      case 'number':
      case 'fraction':
      case 'flag':
      case 'text':
      case 'none':
        return typed;
      case 'dice': {
        const count = typeof typed.count === 'number' ? typed.count : read(typed.count);
        return { ...typed, count, many: typed.many && read(typed.many) };
      }
      case 'name':
        if (locals.has(typed.name)) return locals.get(typed.name) ?? typed;
        return this.ofRules(typed, locals) ?? this.called({ ...typed, args: typed.args.map(read) });
      case 'usual':
        return { ...typed, args: typed.args.map(read) };
      case 'field':
        return this.ofRules(typed, locals) ?? this.neverSet(typed) ?? { ...typed, of: read(typed.of) };
      case 'index':
        return { ...typed, of: read(typed.of), key: read(typed.key) };
      case 'unary': {
        const operand = read(typed.operand);
        const isKnown = typed.operator === 'not' && operand.kind === 'flag';
        return isKnown ? literal(typed, !operand.value) : { ...typed, operand };
      }
      case 'binary':
        return this.joined({ ...typed, left: read(typed.left), right: read(typed.right) });
      case 'if': {
        const condition = read(typed.condition);
        if (condition.kind === 'flag') return read(condition.value ? typed.yes : typed.no);
        return { ...typed, condition, yes: read(typed.yes), no: read(typed.no) };
      }
      case 'is':
        return { ...typed, who: read(typed.who) };
      case 'over': {
        const inner = withLocals(
          locals,
          typed.loops.map(({ name }) => name),
        );
        const within = (part: Expression): Expression => this.expression(part, inner);
        return {
          ...typed,
          value: within(typed.value),
          loops: typed.loops.map(({ name, list }) => ({ name, list: within(list) })),
          where: typed.where && within(typed.where),
          by: typed.by && within(typed.by),
        };
      }
    }
  }

  private joined(binary: ExpressionOf<'binary'>): Expression {
    const { operator, left, right } = binary;
    if (operator === 'and' || operator === 'or') {
      const [known, other] = left.kind === 'flag' ? [left, right] : [right, left];
      return known.kind !== 'flag' ? binary : known.value === (operator === 'or') ? known : other;
    }
    const [first, second] = [constantOf(left), constantOf(right)];
    const answer =
      first === undefined || second === undefined ? undefined : compared(operator, first, second);
    return answer === undefined ? binary : literal(binary, answer);
  }

  /** One of `numbers`, a ruling or the like, by its value. An entry of a table keeps its name. */
  private ofRules(typed: ExpressionOf<'name' | 'field'>, locals: Locals): Expression | undefined {
    const root = typed.kind === 'field' ? typed.of : typed;
    if (root.kind !== 'name' || locals.has(root.name)) return undefined;
    const meaning = this.program.meaningOf(root.name, root.site.source);
    if (meaning?.kind !== 'rules' || meaning.field.kind === 'table') return undefined;
    const path = typed.kind === 'field' ? [...meaning.path, typed.name] : meaning.path;
    const value = valueAt(this.tables, path);
    const field = fieldAt(this.program.vocabulary.ruleFields, path.join('.'));
    const isWord = typeof value === 'string' && field && 'words' in field && field.words.includes(value);
    return Number.isInteger(value) || typeof value === 'boolean' || isWord
      ? literal(typed, value as number | boolean | string)
      : undefined;
  }

  /** A game provides for things that its rules may never do, such as to hold a defense. */
  private neverSet({ name, site }: ExpressionOf<'field'>): Expression | undefined {
    const field = site.source.shipped ? this.program.fieldNamed(name, site.source) : undefined;
    const start =
      field?.kind === 'state' && !field.state.sheet ? field.state.start?.definition.value : undefined;
    return start?.kind === 'none' && !this.changed.has(name) ? start : undefined;
  }

  private called(call: ExpressionOf<'name'>): Expression {
    const { name, args, site } = call;
    const meaning = this.program.meaningOf(name, site.source);
    if (meaning?.kind === 'built-in' && name === 'isPower' && this.isEmpty('powers'))
      return literal(call, false);
    if (meaning?.kind === 'built-in' && name === 'unchanged')
      return literal(
        call,
        !args.some((each) => each.kind === 'name' && this.program.isChanged(each.name, site.source)),
      );
    if (meaning?.kind !== 'formula' || args.length === 0) return call;
    const { definition, usual } = meaning.formula;
    const parts = partsOf(definition);
    const isSum = (part: Expression): boolean =>
      part.kind === 'name'
        ? part.args.length === 0 || ['min', 'max', 'abs'].includes(part.name)
        : !['dice', 'over', 'usual'].includes(part.kind);
    const isWrittenOut =
      !usual &&
      definition.site.source.parsed === undefined &&
      parts.length <= MOST_PARTS_WRITTEN_OUT &&
      parts.every(isSum) &&
      !definition.parameters.some((each) => isOwner(definition, each)) &&
      // Dice that were written twice would read as two rolls.
      args.every((each) => [...expressionsOf(each)].every(({ kind }, at) => kind !== 'dice' && at < 3));
    if (!isWrittenOut) return call;
    return this.expression(
      definition.value,
      new Map(definition.parameters.map((each, at) => [each, args[at]])),
    );
  }

  private isEmpty(table: string): boolean {
    return Object.keys(treeAt(this.tables, table)).length === 0;
  }

  private block(block: Block, outer: Locals, within: Defined): Block {
    let locals = outer;
    const statements = block.flatMap((each) => {
      const played = this.statement(each, locals, within);
      if (each.kind === 'let') locals = withLocals(locals, [each.name]);
      return played;
    });
    const kept: Statement[] = [];
    for (const each of statements.toReversed())
      if (each.kind !== 'let' || partsOfBlock(kept).some((part) => isNamed(part, each.name)))
        kept.unshift(each);
    return kept;
  }

  private statement(typed: Statement, locals: Locals, within: Defined): Block {
    const read = (part: Expression): Expression => this.expression(part, locals);
    const { source } = typed.site;
    switch (typed.kind) {
      case 'say':
      case 'count':
        return [];
      case 'let':
        return [{ ...typed, value: read(typed.value) }];
      case 'change': {
        const { subject } = typed;
        const meaning =
          subject.kind === 'field'
            ? this.program.fieldNamed(subject.name, source)
            : subject.kind === 'name' && !locals.has(subject.name)
              ? this.program.meaningOf(subject.name, source)
              : undefined;
        if (meaning?.kind === 'state' && !this.matters(meaning.state)) return [];
        return [{ ...typed, subject: read(subject), value: read(typed.value) }];
      }
      case 'wins':
      case 'beaten':
        return [{ ...typed, who: read(typed.who), way: read(typed.way) }];
      case 'becomes': {
        const state = subjectOf(this.program, typed.name, source)?.state;
        if (state && !this.matters(state)) return [];
        return [{ ...typed, who: read(typed.who), amount: typed.amount && read(typed.amount) }];
      }
      case 'announce':
        return this.program.events.answersTo(typed.event).every((each) => this.doesNothing(each))
          ? []
          : [{ ...typed, args: typed.args.map(read) }];
      case 'run': {
        const { step } = typed;
        const meant = step.kind === 'usual' ? within.usual : this.program.stepNamed(step.name, source);
        if (meant === 'countUse' || (typeof meant !== 'string' && this.doesNothing(meant))) return [];
        // The rest of what `chooseTarget` is given is for tactics.
        const args = (meant === 'chooseTarget' ? step.args.slice(0, 1) : step.args).map(read);
        const isAboutNoDefense =
          typeof meant === 'object' &&
          meant.definition.site.source.shipped &&
          this.isEmpty('defenses') &&
          args.some((each) => each.kind === 'field' && isNamed(each.of, 'defense'));
        return isAboutNoDefense ? [] : [{ ...typed, step: { ...step, args } }];
      }
      case 'if': {
        const condition = read(typed.condition);
        const [yes, no] = [this.block(typed.yes, locals, within), this.block(typed.no, locals, within)];
        if (condition.kind === 'flag') return condition.value ? yes : no;
        return yes.length + no.length === 0 ? [] : [{ ...typed, condition, yes, no }];
      }
      case 'for': {
        const inner = withLocals(locals, [typed.name]);
        const body = this.block(typed.body, inner, within);
        const [list, where] = [
          typed.list && read(typed.list),
          typed.where && this.expression(typed.where, inner),
        ];
        return body.length === 0 ? [] : [{ ...typed, list, where, body }];
      }
      case 'at once':
      case 'in secret': {
        const body = this.block(typed.body, locals, within);
        return body.length === 0 ? [] : [{ ...typed, body }];
      }
      case 'choose':
        if (typed.name === 'defense' && this.isEmpty('defenses')) return [];
        return [
          {
            ...typed,
            who: typed.who && read(typed.who),
            where: typed.where && read(typed.where),
            by: undefined,
          },
        ];
    }
  }
}
