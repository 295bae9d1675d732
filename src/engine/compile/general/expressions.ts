// Nodes, as JavaScript. No name or text from the rules is ever written into it: all are numbered.

import { DRAW_BITS } from '../../dice/dice.js';
import { SPREADS } from '../../dice/hash.js';
import type { Graph, Term } from '../graph.js';
import { outcomesOf } from '../graph.js';
import type { Node, NodeOf, Variable } from '../node.js';
import { BY_CELL, BY_TABLE, entriesOf, isInt32, LARGEST_TABLE, widthOf } from '../node.js';
import { variablesOf } from '../prune.js';
import { questionFor } from './questions.js';
import { scanOfFold } from './sets.js';

/** `sample` has its dice built in. The others ask them of `Rolls`, and `exact` asks as little as will serve. */
export type Mode = 'sample' | 'exact' | 'tell';

export class Expressions {
  readonly inputs: Node[] = [];
  /** Those of the program's that this code can come to. */
  readonly faults: number[] = [];
  /** Functions for the code to call. */
  readonly helpers: string[] = [];
  /** Single inputs that the function being written keeps in constants. */
  hoisted: Set<number> | undefined;
  private readonly positions = new Map<Node, number>();
  private readonly folds = new Map<string, string>();
  /** The variables of the folds being written. The stalemate's are also those of the round, which may be packed. */
  private readonly bound: Variable[] = [];

  /** `placeOf` gives where a variable is kept, and `isInArray` whether that holds only numbers. */
  constructor(
    readonly graph: Graph,
    private readonly mode: Mode,
    private readonly placeOf: (variable: Variable) => string,
    private readonly isInArray: (variable: Variable) => boolean,
  ) {}

  protected readonly nameOf = (variable: Variable): string =>
    this.bound.includes(variable) ? `member${this.bound.lastIndexOf(variable)}` : this.placeOf(variable);

  private readonly isPacked = (variable: Variable): boolean =>
    !this.bound.includes(variable) && this.isInArray(variable);

  /** `given` names the nodes that are a question's parameters. */
  of(node: Node, given?: ReadonlyMap<Node, string>): string {
    const named = given?.get(node);
    if (named !== undefined) return named;
    if (node.op === 'constant' && node.type !== 'data') return `(${node.detail})`;
    if (node.stage <= BY_CELL) return this.input(node);
    if (
      node.stage === BY_TABLE &&
      (entriesOf(node) <= LARGEST_TABLE || node.op === 'get' || node.op === 'at')
    )
      return this.table(node);
    const asked =
      this.mode === 'exact' && node.rolls && node.type === 'flag' && !given
        ? questionFor(this, node)
        : undefined;
    return asked ?? this.operation(node, (index) => this.of(node.args[index]!, given), given);
  }

  /** Some flags as the bits of a number, the first lowest. */
  bits(flags: readonly Node[]): string {
    return flags.map((flag, at) => `(${this.of(flag)} ? ${1 << at} : 0)`).join(' | ');
  }

  /** The arguments by which `Rolls` knows a throw. */
  throwOf({ args }: NodeOf<'roll' | 'faces'>): string {
    return args.map((each) => this.of(each)).join(', ');
  }

  protected operation(node: Node, arg: (index: number) => string, given?: ReadonlyMap<Node, string>): string {
    const all = (): string => node.args.map((_, index) => arg(index)).join(', ');
    switch (node.op) {
      case 'sum':
        return this.sum(node, given);
      case 'among':
      case 'slot':
        return arg(0);
      case 'times':
        return `(${arg(0)} * ${arg(1)})`;
      case 'divide':
        return this.divide(node, arg);
      case 'min':
      case 'max':
        return (this.mode === 'exact' && !given && this.capped(node)) || `Math.${node.op}(${all()})`;
      case 'above':
        return `(${arg(0)} > 0)`;
      case 'is':
        return `(${arg(0)} === ${node.detail})`;
      case 'not':
        return `!${arg(0)}`;
      case 'and':
        return `(${arg(0)} && ${arg(1)})`;
      case 'select':
        return `(${arg(0)} ? ${arg(1)} : ${arg(2)})`;
      case 'apply':
        return `natives.${node.detail}(${all()})`;
      case 'variable': {
        const place = `${this.nameOf(node.detail)}${node.detail.each ? `[${arg(0)}]` : ''}`;
        return node.type === 'flag' && this.isPacked(node.detail) ? `(${place} !== 0)` : place;
      }
      case 'fold':
        return this.fold(node);
      case 'address':
        return this.slot(node, node.detail.draw, given);
      case 'roll':
        return this.mode === 'sample' ? this.thrown(node) : `rolls.total(${this.throwOf(node)})`;
      case 'faces':
        return `rolls.faces(${this.throwOf(node)})`;
      case 'pool': {
        const { pool, question } = node.detail;
        const name = `pool${this.helpers.length}`;
        this.helpers.push(`const ${name} = ${JSON.stringify(pool)};`);
        const asked = `${arg(0)}, ${arg(1)}, ${name}, '${question}', ${arg(3)}`;
        return this.mode === 'sample' ? `seededAnswer(key0, key1, ${asked})` : `rolls.pool(${asked})`;
      }
      case 'pick': {
        const weights = node.args
          .slice(1)
          .map((_, index) => `weights[${index}] = ${arg(index + 1)}, `)
          .join('');
        const dice = this.mode === 'sample' ? `pick(${this.drawn(node)}` : `rolls.pick(${arg(0)}`;
        return `(${weights}${dice}, weights, ${node.args.length - 1}))`;
      }
      case 'fail':
        return this.failure(node.detail);
      case 'fit':
        return `(held = ${arg(0)}, isInt32(held) ? held : ${this.failure(node.detail)})`;
      default:
        throw new Error(`The general back end has no ${node.op}`);
    }
  }

  /** What the cell alone settles is added up beforehand, and so is what one table can hold. */
  private sum(node: NodeOf<'sum'>, given?: ReadonlyMap<Node, string>): string {
    const { terms, constant } = this.graph.termsOf(node);
    const tables = new Map<string, Term[]>();
    const played: Term[] = [];
    for (const term of terms) {
      const key = term[0].indices.map(({ id }) => id).join();
      if (term[0].stage > BY_TABLE || node.stage === BY_TABLE || given) played.push(term);
      else tables.set(key, [...(tables.get(key) ?? []), term]);
    }
    const [first = [], ...rest] = [...tables].flatMap(([key, parts]) => (key === '' ? [] : [parts]));
    const fixed = [
      this.graph.sum([...first, ...(tables.get('') ?? [])], constant),
      ...rest.map((parts) => this.graph.sum(parts)),
    ];
    const parts = [
      ...played,
      ...fixed.filter((each) => each !== this.graph.zero).map((each): Term => [each, 1]),
    ];
    const written = parts.map(
      ([term, factor]) =>
        `${factor < 0 ? '-' : '+'} ${Math.abs(factor) === 1 ? '' : `${Math.abs(factor)} * `}${this.of(term, given)}`,
    );
    // From 0, since −0 would take V8 off its whole numbers.
    return `(${written.join(' ').replace(/^\+ /, '').replace(/^-/, '0 -')})`;
  }

  /** For `min(most, x + y + …)`: once the sum has reached its cap, the exact engine need not branch on more dice. */
  private capped({ op, args }: Node): string | undefined {
    const [sum, cap] = args[0]!.rolls ? (args as [Node, Node]) : (args.toReversed() as [Node, Node]);
    if (op !== 'min' || cap.rolls || sum.op !== 'sum') return undefined;
    const { terms, constant } = this.graph.termsOf(sum);
    if (terms.length < 3 || terms.some(([term, factor]) => factor < 0 || term.low < 0)) return undefined;
    const adding = terms.map(([term, factor]) => `if (sum < cap) sum += ${factor} * ${this.of(term)};`);
    return `((cap, sum) => { ${adding.join(' ')} return Math.min(cap, sum); })(${this.of(cap)}, ${constant})`;
  }

  private failure(fault: number): string {
    if (!this.faults.includes(fault)) this.faults.push(fault);
    return `fail(${this.faults.indexOf(fault)})`;
  }

  private divide(node: Node, arg: (index: number) => string): string {
    const [top, bottom] = node.args as [Node, Node];
    const bits = bottom.op === 'constant' ? Math.log2(bottom.low) : Number.NaN;
    if (Number.isInteger(bits) && bits > 0 && bits < 32 && isInt32(top)) return `(${arg(0)} >> ${bits})`;
    // V8 makes a multiplication of this.
    if (bits > 0 && top.low >= 0 && isInt32(top)) return `(${arg(0)} / ${arg(1)} | 0)`;
    return `divide(${arg(0)}, ${arg(1)})`;
  }

  private slot(
    { args, detail: { base, steps } }: NodeOf<'address'>,
    draw: number,
    given?: ReadonlyMap<Node, string>,
  ): string {
    const merged = new Map<Node, number>();
    for (const [index, part] of args.entries())
      merged.set(part, ((merged.get(part) ?? 0) + steps[index]!) | 0);
    const parts = [...merged]
      .map(([part, step]) => ` + Math.imul(${this.of(part, given)}, ${step})`)
      .join('');
    return `(at + ${base + draw}${parts} | 0)`;
  }

  /** The hash stands by itself, so that V8 works it out once for the dice that share it. */
  protected drawn({ args }: Node): string {
    const address = args[0] as NodeOf<'address'>;
    return `(Math.imul(${this.hash(this.slot(address, 0))}, ${SPREADS[address.detail.draw]}) >>> ${32 - DRAW_BITS})`;
  }

  protected hash(slot: string): string {
    return `hashAt(key0, key1, ${slot})`;
  }

  private thrown(node: NodeOf<'roll'>): string {
    const { graph } = this;
    const [, count, sides] = node.args as [Node, Node, Node];
    if (count.op !== 'constant' || count.low > node.detail.perDraw)
      return `throwTotal(key0, key1, ${this.throwOf(node)})`;
    const digits = (dice: number): string =>
      `(Math.imul(drawn, ${this.of(outcomesOf(graph, sides, dice))}) >>> ${DRAW_BITS})`;
    // The dice of one draw are its digits, which add up to it less (sides − 1) times each shorter prefix.
    const shorter = Array.from(
      { length: count.low - 1 },
      (_, dice) => ` - ${this.of(graph.plus(sides, -1))} * ${digits(dice + 1)}`,
    ).join('');
    return `(drawn = ${this.drawn(node)}, ${digits(count.low)}${shorter} + ${count.low})`;
  }

  protected position(node: Node): number {
    if (!this.positions.has(node)) this.positions.set(node, this.inputs.push(node));
    return this.positions.get(node)!;
  }

  private loaded(node: Node, at: string): string {
    if (node.type === 'flag') return `(N[${at}] !== 0)`;
    return `${node.type === 'data' ? 'W' : isInt32(node) ? 'N' : 'F'}[${at}]`;
  }

  private input(node: Node): string {
    const position = this.position(node);
    if (this.hoisted === undefined || !isInt32(node) || node.type === 'flag')
      return this.loaded(node, String(position));
    this.hoisted.add(position);
    return `n${position}`;
  }

  /** Where in a table its indices point, taking the one that is `omitted` as 0. */
  protected entry({ indices }: Node, omitted?: Node): string {
    return indices.reduce((above, index) => {
      const given = index === omitted ? '0' : this.of(index);
      const own = index.values && index.low > 0 ? `${given} - ${index.low}` : given;
      return above === '' ? own : `(${above}) * ${widthOf(index) ?? '(N[0] + 1)'} + ${own}`;
    }, '');
  }

  protected table(node: Node): string {
    const entry = this.entry(node);
    return this.loaded(node, `N[${this.position(node)}] + ${entry}`);
  }

  /** A function of its own, since a loop cannot stand in an expression. */
  private fold(node: NodeOf<'fold'>): string {
    const free = variablesOf(node).filter((variable) => !this.isPacked(variable));
    const dice = node.rolls ? (this.mode === 'sample' ? ['at', 'key0', 'key1'] : ['at']) : [];
    const parameters = [...free.map(this.nameOf), ...dice].join(', ');
    const key = `${node.id} ${parameters}`;
    if (!this.folds.has(key)) {
      this.bound.push(node.detail.variable);
      const body = this.foldBody(node);
      this.bound.pop();
      this.folds.set(key, `fold${this.helpers.length}`);
      this.helpers.push(
        `function fold${this.helpers.length}(${parameters}) { let drawn = 0, held = 0; ${body} }`,
      );
    }
    return `${this.folds.get(key)}(${parameters})`;
  }

  protected get inFold(): boolean {
    return this.bound.length > 0;
  }

  protected foldBody(node: NodeOf<'fold'>): string {
    const { kind, variable } = node.detail;
    const each = (body: string): string => this.each(node, body);
    if (kind === 'any') return `${each('return true;')} return false;`;
    const [value, none] = node.args.slice(3).map((part) => this.of(part));
    const who = this.nameOf(variable);
    switch (kind) {
      case 'first':
        return `${each(`return ${value};`)} return ${none};`;
      case 'total':
        return `let total = 0; ${each(`total += ${value};`)} return total;`;
      case 'list':
        return `const parts = []; ${each(`parts.push(${value});`)} return parts.join(', ');`;
      case 'least':
        return `let found = 0, least = 0; ${each(`const value = ${value}; if (found === 0 || value < least) { found = ${who}; least = value; }`)} return found || ${none};`;
      case 'nth':
        return `let open = 0; ${each(`picked[open++] = ${who};`)} return open === 0 ? ${none} : picked[(${value} % open + open) % open];`;
      default:
        return `let found = 0, any = false; ${each(`const value = ${value}; found = any ? Math.${kind}(found, value) : value; any = true;`)} return any ? found : ${none};`;
    }
  }

  /** Runs `body` for each member that counts. */
  protected each(node: NodeOf<'fold'>, body: string): string {
    const { variable, from, to, conditions } = scanOfFold(node);
    const who = this.nameOf(variable);
    const when = conditions.map((each) => this.of(each)).join(' && ');
    return `for (let ${who} = ${this.of(from)}, last = ${this.of(to)}; ${who} <= last; ${who}++) if (${when}) { ${body} }`;
  }
}
