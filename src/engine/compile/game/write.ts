// The game back end: JavaScript that plays one stage from a position, either in every way at once or on seeded dice.
import { ROUND_STRIDE } from '../../dice/slots.js';
import type { Decision, Statement } from '../code.js';
import { statementsOf } from '../code.js';
import { Expressions } from '../general/expressions.js';
import { canFail } from '../general/questions.js';
import type { Written } from '../general/write.js';
import type { Graph, Term } from '../graph.js';
import type { Node, Variable } from '../node.js';
import { BY_CELL, BY_TABLE, isInt32 } from '../node.js';
import type { Flow, Point } from './flow.js';
import { isTold, TOLD, variablesSetBy } from './flow.js';
import { MOST_OPTIONS, MOST_OUTCOMES, NOTES, widthOf } from './rows.js';

/** The code's name for each variable. A name is never given a second value, so each branch keeps its own. */
type Names = Map<Variable, string>;

/** How many of each the earlier fights of a day have, which this one's are numbered after. */
export interface Before {
  readonly cuts: number;
  readonly decisions: number;
}

/**
 * The code gives `{ play(position, from), throws }`. `play` writes a row into `rows` for each outcome, and gives their
 * number. With `everyWay`, it also writes their `chances`, and `throws` has a function for each line that rolls dice.
 */
export function writeGame(graph: Graph, flow: Flow, everyWay: boolean, before: Before): Written {
  const writer = new GameWriter(graph, flow, everyWay, before);
  const body = writer.all();
  const { helpers, inputs, faults } = writer.expressions;
  return { source: [...helpers, body].join('\n'), inputs, faults, decisions: writer.decisions };
}

/** So many statements are written out at each place that leads to them. A call would cost more than they do. */
const COPIED = 200;

class GameWriter {
  readonly expressions: Expressions;
  readonly decisions: Decision[];
  private names: Names = new Map();
  private named = 0;
  /** The points that several lead to, and so are functions. */
  private readonly joins: Point[];
  private readonly throws: string[] = [];
  /** Of the way taken so far: its chance, its last fall of the dice, and each side's last choice. */
  private readonly way: readonly Variable[];

  constructor(
    private readonly graph: Graph,
    private readonly flow: Flow,
    private readonly everyWay: boolean,
    private readonly before: Before,
  ) {
    const told = new Map([
      [TOLD.limit, 'maxRounds'],
      [TOLD.follows, everyWay ? '0' : '1'],
      [TOLD.isDrawn, everyWay ? '0' : '(keys[3] === keys[4] ? 1 : 0)'],
    ]);
    const nameOf = (variable: Variable): string => told.get(variable.name) ?? this.names.get(variable) ?? '0';
    this.expressions = new Expressions(graph, everyWay ? 'exact' : 'sample', nameOf, () => true);
    const { points, cuts } = flow;
    this.decisions = points.flatMap((point) => (point.kind === 'decide' ? [point.statement] : []));
    const led = [
      ...points.flatMap((point) => (point.kind === 'cut' && point.when === graph.yes ? [] : point.next)),
      ...cuts.map(({ next }) => next[0]!),
    ];
    const shared = new Set(led.filter((point, at) => led.indexOf(point) < at));
    this.joins = [...shared].filter((point) => !everyWay || this.sizeFrom(point) > COPIED);
    this.way = everyWay
      ? ['chance', 'fall', 'of A', 'of B'].map((name) => graph.variable(`way ${name}`))
      : [];
  }

  all(): string {
    const { cuts, variables, firstSlot } = this.flow;
    const stages = cuts.map(({ next: [first] }, cut) => {
      this.names = new Map(this.way.slice(0, 1).map((chance) => [chance, '1']));
      const loads = variables.map((each, at) =>
        (cut > 0 || firstSlot) && first!.live.has(each)
          ? this.define(each, `position[from + ${at + 1}]`)
          : '',
      );
      const opening =
        cut === 0 && firstSlot && !this.everyWay ? `keys[2] = at = ${this.of(firstSlot)}; keys[3] = 0;` : '';
      return `function stage${cut}(position, from) { let drawn = 0, held = 0; ${opening} ${loads.join(' ')} ${this.goTo(first!)} }`;
    });
    const functions = this.joins.map((point, index) => {
      const parameters = this.parametersOf(point);
      this.names = new Map(parameters.map((each) => [each, this.fresh()]));
      return `function join${index}(${[...this.names.values()]}) { let drawn = 0, held = 0; ${this.write(point)} }`;
    });
    return `let outcomes = 0, at = 0, key0 = 0, key1 = 0;
      ${[...functions, ...stages].join('\n')}
      return { throws: [${this.throws.join(',\n')}], play(position, from) {
        outcomes = 0; ${this.everyWay ? '' : 'key0 = keys[0]; key1 = keys[1]; at = keys[2];'}
        switch (position[from]) { ${cuts.map((_, cut) => `case ${this.before.cuts + cut}: stage${cut}(position, from); break;`).join(' ')} }
        return outcomes;
      } };`;
  }

  /** About how many statements lie between a point and the ends of the stage, were no function to share any. */
  private sizeFrom(point: Point, room = COPIED): number {
    if (room < 0 || point.kind === 'roll' || point.kind === 'decide') return Infinity;
    const stops =
      point.kind === 'end' ||
      point.kind === 'next fight' ||
      (point.kind === 'cut' && point.when !== this.graph.no);
    const own = stops
      ? this.flow.variables.length + NOTES
      : point.kind === 'plain' && point.statement
        ? [...statementsOf([point.statement])].length
        : 1;
    const next = point.kind === 'cut' && point.when === this.graph.yes ? [] : point.next;
    return next.reduce((size, each) => size + this.sizeFrom(each, room - size), own);
  }

  private fresh(): string {
    return `v${this.named++}`;
  }

  private of(node: Node): string {
    return `${this.expressions.of(node)}${node.type === 'flag' ? ' ? 1 : 0' : ''}`;
  }

  private nameOf(variable: Variable | undefined): string {
    return this.names.get(variable!) ?? '0';
  }

  private define(variable: Variable, value: string): string {
    const name = this.fresh();
    this.names.set(variable, name);
    return `let ${name} = ${value};`;
  }

  private parametersOf({ live }: Point): Variable[] {
    return [...this.way, ...[...live].filter((each) => !isTold(each))];
  }

  private goTo(point: Point): string {
    const index = this.joins.indexOf(point);
    return index < 0
      ? this.write(point)
      : `join${index}(${this.parametersOf(point).map((each) => this.nameOf(each))});`;
  }

  /** Long runs of plain statements would overflow the stack if each called for the next. */
  private write(first: Point): string {
    const parts: string[] = [];
    for (let point = first; ; point = point.next[0]!) {
      if (point !== first && this.joins.includes(point)) return parts.join(' ') + this.goTo(point);
      if (point.kind === 'plain') parts.push(point.statement ? this.plain(point.statement) : '');
      else if (point.kind === 'new dice')
        parts.push(
          point.isRound && !this.everyWay ? `keys[2] = at = at + ${ROUND_STRIDE} | 0; keys[3]++;` : '',
        );
      else if (point.kind !== 'cut' || point.when !== this.graph.no)
        return parts.join(' ') + this.last(point);
    }
  }

  private last(point: Exclude<Point, { kind: 'plain' | 'new dice' }>): string {
    const next = (at = 0): string => this.goTo(point.next[at]!);
    const either = (condition: Node, yes: () => string, no: () => string): string => {
      const { names } = this;
      const asked = this.expressions.of(condition);
      const [ifYes, ifNo] = [yes, no].map((write) => {
        this.names = new Map(names);
        return write();
      });
      return `if (${asked}) { ${ifYes} } else { ${ifNo} }`;
    };
    switch (point.kind) {
      case 'if':
        return either(point.condition, next, () => next(1));
      case 'end':
        return this.outcome(`~${this.of(point.ending)}`);
      case 'next fight':
        return this.outcome(String(this.before.cuts + this.flow.cuts.length), new Set(point.carried));
      case 'cut': {
        const stop = (): string =>
          this.outcome(String(this.before.cuts + this.flow.cuts.indexOf(point)), point.next[0]!.live);
        return point.when === this.graph.yes ? stop() : either(point.when, stop, next);
      }
      case 'roll': {
        const { variable, value } = point.statement;
        return this.everyWay
          ? this.everyFall(variable, value, next)
          : this.define(variable, this.of(value)) + next();
      }
      default:
        return this.decision(point.statement, next);
    }
  }

  private plain(statement: Statement): string {
    if (statement.kind === 'set') return this.define(statement.variable, this.of(statement.value));
    const copies = [...new Set(variablesSetBy(statement))].map((each) =>
      this.define(each, this.nameOf(each)),
    );
    const inPlace = (each: Statement): string =>
      each.kind === 'if'
        ? `if (${this.expressions.of(each.condition)}) { ${each.yes.map(inPlace).join(' ')} } else { ${each.no.map(inPlace).join(' ')} }`
        : each.kind === 'set'
          ? `${this.nameOf(each.variable)} = ${this.of(each.value)};`
          : '';
    return copies.join(' ') + inPlace(statement);
  }

  private outcome(cut: string, live?: ReadonlySet<Variable>): string {
    const { variables, notes } = this.flow;
    const width = widthOf(variables.length);
    const [chance, , ...choices] = this.way;
    const values = live ? variables.map((each) => (live.has(each) ? this.nameOf(each) : '0')) : [];
    const beside = [choices[0], choices[1], ...notes].map((each) => this.nameOf(each));
    const store = (value: string, at: number): string => `rows[row + ${at}] = ${value};`;
    return `{ const row = (outcomes & ${MOST_OUTCOMES - 1}) * ${width + NOTES}; ${[cut, ...values].map(store).join(' ')}
      ${beside.map((value, at) => store(value, width + at)).join(' ')}
      ${this.everyWay ? `chances[outcomes & ${MOST_OUTCOMES - 1}] = ${this.nameOf(chance)};` : ''} outcomes++; }`;
  }

  private decision(statement: Decision, next: () => string): string {
    const { variable, who, answer, legal, address } = statement;
    const index = this.before.decisions + this.decisions.indexOf(statement);
    if (!this.everyWay) {
      const given = answer ? this.of(answer) : this.expressions.bits(legal);
      const asked = `players.${answer ? 'hear' : 'choose'}(${index}, ${this.of(address!)}, ${given})`;
      return `${this.define(variable, asked)} if (!players.waiting) { ${next()} }`;
    }
    if (answer) return this.define(variable, this.of(answer)) + next();
    const own = this.way[1 + who.low]!;
    const [left, choice] = [this.fresh(), this.fresh()];
    const head = `for (let ${left} = (${this.expressions.bits(legal)}) & allowed[${index}],
      ${choice} = ask(${who.low - 1}, ${this.nameOf(own)}, ${index}, ${left}); ${left} !== 0; ${left} &= ${left} - 1, ${choice}++)`;
    this.names.set(own, choice);
    return `${head} { ${this.define(variable, `options[${MOST_OPTIONS * index} + 31 - Math.clz32(${left} & -${left})]`)} ${next()} }`;
  }

  /** All of a line that needs no die is worked out first. What the dice can then give is looked up by those numbers. */
  private everyFall(variable: Variable, value: Node, next: () => string): string {
    const { graph } = this;
    const inputs: Node[] = [];
    const inputOf = (at: number): Variable => graph.variable(`input ${at}`);
    const done = new Map<Node, Node>();
    const visit = (node: Node): Node => {
      if (node.stage <= BY_CELL) return node;
      if (!done.has(node)) done.set(node, taken(node));
      return done.get(node)!;
    };
    const taken = (node: Node): Node => {
      if (!node.rolls && isInt32(node) && !canFail(node))
        return graph.read(inputOf(inputs.push(node) - 1), node);
      if (node.op !== 'sum' || node.stage <= BY_TABLE) return graph.remake(node, node.args.map(visit));
      const { terms, constant } = graph.termsOf(node);
      const rest = graph.sum(terms.filter(([term]) => !term.rolls));
      const parts =
        node.rolls && isInt32(rest) ? [...terms.filter(([term]) => term.rolls), [rest, 1] as Term] : terms;
      return graph.sum(
        parts.map(([term, factor]) => [visit(term), factor]),
        constant,
      );
    };
    const thrown = visit(value);
    const stores = inputs.map((input, at) => `inputs[${at}] = ${this.of(input)};`).join(' ');
    const { names } = this;
    this.names = new Map(inputs.map((_, at) => [inputOf(at), `given[from + ${at}]`]));
    const line = this.throws.push(`(rolls, given, from) => { let held = 0; return ${this.of(thrown)}; }`) - 1;
    this.names = names;

    const [chance, fall] = this.way as [Variable, Variable];
    const [each, end] = [this.fresh(), this.fresh()];
    const head = `${stores} for (let ${each} = falls.of(${this.nameOf(fall)}, ${this.flow.firstSlot ? 'firstLine + ' : ''}${line}, ${inputs.length}), ${end} = falls.end; ${each} < ${end} && outcomes < ${MOST_OUTCOMES}; ${each}++)`;
    this.names.set(fall, each);
    const defined =
      this.define(chance, `${this.nameOf(chance)} * odds[${each}]`) +
      this.define(variable, `values[${each}]`);
    return `${head} { ${defined} ${next()} }`;
  }
}
