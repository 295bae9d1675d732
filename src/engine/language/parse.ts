// Rule text to definitions.
import type { SyntaxNode } from '@lezer/common';
import { LIMITS } from '../limits.js';
import { grouped } from '../words.js';
import { childrenOf, ExpressionReader, firstError, plainly, treeOf } from './parse-expression.js';
import type { Block, Definition, Expression, Mistake, Source, Statement, StatementOf } from './syntax.js';
import { counterOf, FOR_PLAYERS, RuleError, wordOf } from './syntax.js';
import { explain } from './syntax-errors.js';

export interface Parsed {
  readonly definitions: readonly Definition[];
  readonly mistakes: readonly Mistake[];
}

/** A line, with those that are indented under it. */
interface Line {
  readonly node: SyntaxNode;
  readonly indent: number;
  readonly under: Line[];
}

const MOST_MISTAKES = 20;

function refuseLong(source: Source): void {
  if (source.text.length > LIMITS.ruleText)
    throw new RuleError(
      { source, from: 0, to: 0 },
      `this rule text is longer than the limit of ${grouped(LIMITS.ruleText)} characters`,
    );
}

/** A formula that stands alone, as in a table entry. Throws a `RuleError`. */
export function parseFormula(source: Source): Expression {
  refuseLong(source);
  return new ExpressionReader(source, plainly(source.text)).whole();
}

export function parseProcedure(source: Source): Parsed {
  const mistakes: Mistake[] = [];
  const attempt = <Made>(make: () => Made[]): Made[] => {
    try {
      return mistakes.length < MOST_MISTAKES ? make() : [];
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      mistakes.push(error);
      return [];
    }
  };
  const text = plainly(source.text);
  const lines = attempt(() => {
    refuseLong(source);
    const topNode = treeOf('Procedure', text, { source, from: 0, to: 0 });
    mistakes.push(...syntaxErrors(topNode, source, text));
    return mistakes.length > 0 ? [] : nested(topNode.getChildren('Line'), source, text);
  });
  const definitions = lines.flatMap((line) => attempt(() => [new LineReader(source, text).definition(line)]));
  return { definitions, mistakes };
}

/** The first of each line, since the parser says more than it knows once it is lost. */
function syntaxErrors(top: SyntaxNode, source: Source, text: string): Mistake[] {
  const found = new Map<number, Mistake>();
  for (let line = top.firstChild; line !== null && found.size < MOST_MISTAKES; line = line.nextSibling) {
    const error = firstError(line);
    if (error === undefined) continue;
    const start = text.lastIndexOf('\n', Math.max(0, error.from - 1));
    const site = { source, from: error.from, to: error.to };
    if (!found.has(start)) found.set(start, { site, message: explain(error, text) });
  }
  return [...found.values()];
}

function nested(nodes: readonly SyntaxNode[], source: Source, text: string): Line[] {
  const top: Line[] = [];
  const open: Line[] = [];
  for (const node of nodes) {
    const before = text.slice(text.lastIndexOf('\n', node.from) + 1, node.from);
    const line = { node, indent: before.length, under: [] };
    const fail = (message: string): never => {
      throw new RuleError({ source, from: node.from, to: node.to }, message);
    };
    while ((open.at(-1)?.indent ?? -1) >= line.indent) open.pop();
    const siblings = open.at(-1)?.under ?? top;
    if (line.indent !== (siblings[0] ?? line).indent)
      fail('this line’s indent matches none of the lines above it');
    if (open.push(line) > LIMITS.ruleDepth) fail(`this is indented more than ${LIMITS.ruleDepth} deep`);
    siblings.push(line);
  }
  return top;
}

/** Reads one definition, with the lines under it. */
class LineReader {
  private readonly expressions: ExpressionReader;

  constructor(
    private readonly source: Source,
    private readonly text: string,
  ) {
    this.expressions = new ExpressionReader(source, text);
  }

  definition({ node: line, under }: Line): Definition {
    const node = childrenOf(line)[0]!;
    const parts = childrenOf(node);
    const value = (): Expression => this.expressions.read(parts.at(-1)!);
    const heading = (
      named: SyntaxNode,
      parameters = node.getChild('Parameters')?.getChildren('Name') ?? [],
    ) => ({
      site: this.expressions.siteOf(named),
      name: this.expressions.textOf(named),
      parameters: parameters.map((each) => this.expressions.textOf(each)),
      private: line.firstChild!.name === 'private',
      inner: line.firstChild!.name === 'inner',
      doc: this.docAbove(line),
    });
    if (node.name === 'Step') return { ...heading(parts[0]!), kind: 'step', body: this.body(node, under, 0) };
    if (node.name === 'When') {
      const [head, event] = [heading(parts[0]!), this.eventIn(node)];
      if (head.private || head.inner)
        this.fail(line, 'a `when` replaces nothing, so it cannot be private or inner');
      return { ...head, name: `when ${event}`, kind: 'step', event, body: this.body(node, under, 0) };
    }
    if (node.name === 'State')
      return {
        ...heading(parts[0]!),
        kind: node.firstChild!.name === 'each' ? 'each' : 'duel',
        value: this.expressions.read(parts[1]!),
        lasts: this.unitIn(
          node,
          'Lifetime',
          'state lasts `this round` or `this turn`, or from fight to fight, `this day`; for less, use `let`',
          'day',
        ),
      };
    if (node.name === 'Condition') {
      const [head, { name, words }] = [heading(parts[0]!), this.expressions.suchIn(node)];
      const advice = `write \`each can be ${words}, losing its turns\``;
      const lost = this.unitIn(node, 'Losing', advice);
      if (lost === 'round') this.fail(node, advice);
      const zero = { site: head.site, kind: 'number', value: 0 } as const;
      return {
        ...head,
        name: counterOf(name),
        kind: 'each',
        value: zero,
        condition: words,
        costsTurns: !!lost,
      };
    }
    if (node.name === 'Metric') {
      const label = wordOf(value())?.trim() || this.fail(parts[1]!, 'a metric’s label is a few plain words');
      return { ...heading(parts[0]!), kind: 'metric', label };
    }
    if (node.name === 'Change' && this.expressions.textOf(parts[1]!) === '=') {
      const [named, ...parameters] = parts[0]!.name === 'Call' ? childrenOf(parts[0]!) : [parts[0]!];
      if ([named!, ...parameters].every(({ name }) => name === 'Name'))
        return { ...heading(named!, parameters), kind: 'formula', value: value() };
    }
    if (node.name === 'Change' && parts[0]!.name === 'Name') {
      const name = this.expressions.textOf(parts[0]!);
      return this.fail(node, `outside a step, define it again, as in \`${name} = usual + 1\``);
    }
    return this.fail(node, 'this belongs in a step, indented under a line such as `step hit:`');
  }

  private eventIn(node: SyntaxNode): string {
    return this.expressions.textOf(node.getChild('Event')!).replace(/\s+/g, ' ');
  }

  /** The last word of a clause, if the line has that clause. */
  private unitIn<More extends string = never>(
    node: SyntaxNode,
    clause: string,
    advice: string,
    ...more: More[]
  ): 'round' | 'turn' | NoInfer<More> | undefined {
    const word = node.getChild(clause)?.getChildren('Name').at(-1);
    if (word === undefined) return undefined;
    const unit = this.expressions.textOf(word).replace(/s$/, '');
    return (['round', 'turn', ...more] as const).find((each) => each === unit) ?? this.fail(word, advice);
  }

  private docAbove({ from }: SyntaxNode): string {
    const above = this.source.text
      .slice(Math.max(0, from - 1000), from)
      .split('\n')
      .slice(0, -1);
    const comment = above
      .slice(above.findLastIndex((line) => !/^\s*#/.test(line)) + 1)
      .map((line) => line.replace(/^\s*#\s*/, '').trim())
      .join(' ');
    const [remark, forPlayers = ''] = comment.split(FOR_PLAYERS).map((part) => part.trim());
    return remark || forPlayers;
  }

  /** What follows a colon, on its line or under it. */
  private body(node: SyntaxNode, under: readonly Line[], depth: number): Block {
    if (depth > LIMITS.ruleDepth) this.fail(node, `this is nested more than ${LIMITS.ruleDepth} deep`);
    const inline = node.getChild('Inline');
    if (inline !== null) return this.block([{ node: inline, indent: 0, under: [...under] }], depth + 1);
    if (under.length === 0)
      this.fail(
        node,
        'nothing follows this colon; indent the lines that belong to it, or write `do nothing`',
      );
    return this.block(under, depth + 1);
  }

  private block(lines: readonly Line[], depth: number): Block {
    const statements: Statement[] = [];
    /** Where an `else` would put its statements. */
    let otherwise: Statement[] | undefined;
    let chained = 0;
    for (const { node: line, under } of lines) {
      let node = childrenOf(line)[0]!;
      let into = statements;
      const mark = line.firstChild!.name;
      if (mark === 'private' || mark === 'inner') this.fail(line, `only a definition can be ${mark}`);
      if (node.name === 'Else') {
        into = otherwise ?? this.fail(node, 'this `else` has no `if` above it at the same indent');
        node = node.getChild('If') ?? node;
      }
      chained = into === statements ? 0 : chained + 1;
      otherwise = node.name === 'If' ? [] : undefined;
      if (node.name === 'Else') into.push(...this.body(node, under, depth + chained));
      else if (node.name !== 'Nothing')
        into.push(this.statement(node, under, otherwise ?? [], depth + chained));
    }
    return statements;
  }

  private statement(node: SyntaxNode, under: readonly Line[], no: Block, depth: number): Statement {
    const { expressions } = this;
    const site = expressions.siteOf(node);
    const parts = childrenOf(node);
    const part = (index: number): Expression => expressions.read(parts[index]!);
    const word = (index: number): string => expressions.textOf(parts[index]!);
    const body = (): Block => this.body(node, under, depth);
    switch (node.name) {
      case 'Let':
        return { site, kind: 'let', name: word(0), value: part(1) };
      case 'Change': {
        const operator = word(1) as StatementOf<'change'>['operator'];
        return { site, kind: 'change', subject: part(0), operator, value: part(2) };
      }
      case 'Wins':
      case 'Beaten':
        return { site, kind: node.name === 'Wins' ? 'wins' : 'beaten', who: part(0), way: part(1) };
      case 'Becomes': {
        const unit = this.unitIn(node, 'Length', 'a condition lasts some `rounds` or `turns`');
        const holds = node.getChild('Not') === null;
        const countsThis = node.getChild('Length')?.getChild('Counting') ? true : undefined;
        if (unit && !holds) this.fail(node, 'a condition that is ended has no length; leave out `for …`');
        if (countsThis && unit === 'turn') this.fail(node, 'only rounds can count this one');
        const [who, amount] = [part(0), expressions.clause(node, 'Length')];
        return {
          site,
          kind: 'becomes',
          who,
          ...expressions.suchIn(node),
          holds,
          amount,
          unit: unit && `${unit}s`,
          countsThis,
        };
      }
      case 'Announce':
        return {
          site,
          kind: 'announce',
          event: this.eventIn(node),
          args: parts.slice(1).map((_, at) => part(at + 1)),
        };
      case 'Run': {
        const step = part(0);
        if (step.kind === 'name' || step.kind === 'usual') return { site, kind: 'run', step };
        return this.fail(node, 'this does nothing; to change it, go on with `=`, `+=`, `-=` or `loses`');
      }
      case 'If':
        return { site, kind: 'if', condition: part(0), yes: body(), no };
      case 'ForEach': {
        const list = node.getChild('in') === null ? undefined : part(1);
        return {
          site,
          kind: 'for',
          name: word(0),
          list,
          where: expressions.clause(node, 'Where'),
          body: body(),
        };
      }
      case 'AtOnce':
        return { site, kind: 'at once', body: body() };
      case 'InSecret':
        return { site, kind: 'in secret', body: body() };
      case 'Choose':
        return {
          site,
          kind: 'choose',
          name: word(0),
          who: expressions.clause(node, 'For'),
          where: expressions.clause(node, 'Where'),
          by: expressions.clause(node, 'By'),
        };
      case 'Count':
        return { site, kind: 'count', metric: word(0), who: part(1), amount: parts[3] && part(3) };
      case 'Say':
        return { site, kind: 'say', text: part(0) };
      default:
        return this.fail(node, 'a definition cannot stand inside a step; take its indent away');
    }
  }

  private fail(node: SyntaxNode, message: string): never {
    throw new RuleError(this.expressions.siteOf(node), message);
  }
}
